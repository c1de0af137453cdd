// How steep the ground stands; the twin of `erosion/law.rs`, which explains it.

#include "generate/level.wgsl"

struct Rock {
    uplift: f32,
    log_strength: f32,
    talus: f32,
    keep: f32,
}

fn keep_of(kept: i32) -> f32 {
    return blend(low_share(kept), 1.0, level.least_keep);
}

fn hectares(cells: i32) -> f32 {
    return mul(f32(min(cells, 1 << 24)), level.cell_area);
}

fn rock_here(kept: i32) -> Rock {
    let uplift = mul(low_share(uplift_rock[at]), 2.0);
    let log_hardness = mul(sub(high_share(uplift_rock[at]), 0.5), level.variation);
    return Rock(uplift, mad(log_2(uplift), 1.2, log_hardness), mul(exp_2(log_hardness), level.talus), keep_of(kept));
}

fn lawful_slope(rock: Rock, drained: f32) -> f32 {
    let hill_area = mul(inverse(add(rock.uplift, 0.02)), level.hill_area);
    let log_slope = sub(rock.log_strength, mul(log_2(add(drained, hill_area)), level.concavity));
    let free = mul(exp_2(log_slope), level.steepness);
    let cap = mul(rock.talus, mad(mul(drained, inverse(add(drained, 1.0))), -0.25, 1.0));
    return mul(mul(mul(free, cap), inverse_root(add(square(free), square(cap)))), mad(rock.keep, -0.75, 1.0));
}

fn hillside(rock: Rock) -> f32 {
    return lawful_slope(rock, level.cell_area);
}

fn cut(rock: Rock, drained: f32) -> i32 {
    return to_int(mul(mul(root(root(drained)), level.carve), mul(rock.keep, clamp(rock.uplift, 0.1, 1.0))));
}

fn ceiling(rock: Rock) -> i32 {
    return min(base[at] + to_int(mul(square(square(sub(1.0, rock.keep))), f32(LIMIT))), LIMIT);
}
