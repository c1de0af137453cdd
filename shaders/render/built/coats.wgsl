// Bakes a texture for each stuff, which is the pass's instance.
//
// A mesh brings its own colours, so a texel holds half of a brightness, a warmth, and the slope
// along u and v. Courses run along u, and v runs up a wall or a roof.

#include "base/scramble.wgsl"
#include "render/bindings.wgsl"
#include "render/built/stuffs.wgsl"
#include "render/screen.wgsl"

struct Coat {
    brightness: f32,
    // From -1, which is grey, to 1.
    warmth: f32,
    height_m: f32,
}

// Four numbers from -1 to 1.
fn thrown(seed: u32) -> vec4f {
    return unpack4x8unorm(scramble(seed + 91u)) * 2.0 - 1.0;
}

fn clouds(uv: vec2f, repeats: vec2f) -> vec4f {
    return textureSampleLevel(cloud_noise, tiling, uv * repeats, 0.0) * 2.0 - 1.0;
}

// Without its finer octaves.
fn swells(uv: vec2f, repeats: vec2f) -> vec4f {
    return textureSampleLevel(cloud_noise, tiling, uv * repeats, 2.0) * 2.0 - 1.0;
}

// One of `count` uneven pieces of a line that repeats.
struct Span {
    seed: u32,
    // From 0 to 1.
    within: f32,
    // As a share of the repeat.
    size: f32,
}

fn seed_of(index: f32, count: f32, seed: u32) -> u32 {
    return scramble(u32(index + 4.0 * count) % u32(count) + 1024u * seed);
}

fn span_at(at: f32, count: f32, unevenness: f32, seed: u32) -> Span {
    let joint = round(at * count);
    let middle = joint + 0.5 * unevenness * thrown(seed_of(joint, count, seed)).x;
    let onward = select(-1.0, 1.0, at * count >= middle);
    let other = joint + onward + 0.5 * unevenness * thrown(seed_of(joint + onward, count, seed)).x;
    let size = abs(other - middle);
    return Span(seed_of(joint + min(onward, 0.0), count, seed) + 7u, (at * count - min(middle, other)) / size, size / count);
}

// Stones or bricks in courses.
struct Bond {
    // Along u and v, in a repeat.
    counts: vec2f,
    unevenness: f32,
    // The share of them that are two thin ones.
    split: f32,
    wander_m: f32,
    corner_m: f32,
    joint_m: f32,
    bevel_m: f32,
    // The mortar's brightness.
    mortar: f32,
    // How far they differ in colour.
    variety: f32,
}

fn bond_of(stuff: u32) -> Bond {
    switch stuff {
        case ASHLAR: { return Bond(vec2f(6.0, 11.0), 0.55, 0.0, 0.014, 0.035, 0.006, 0.035, 0.62, 0.7); }
        case BRICK: { return Bond(vec2f(9.0, 24.0), 0.08, 0.0, 0.006, 0.012, 0.006, 0.012, 1.5, 0.9); }
        case COBBLE: { return Bond(vec2f(11.0, 15.0), 0.5, 0.0, 0.03, 0.055, 0.006, 0.05, 0.55, 0.9); }
        default: { return Bond(vec2f(7.0, 11.0), 0.75, 0.3, 0.06, 0.075, 0.008, 0.055, 0.6, 1.0); }
    }
}

fn masonry(uv: vec2f, side_m: f32, bond: Bond) -> Coat {
    let at = uv + bond.wander_m / side_m * (swells(uv, vec2f(1.0)).ra + 0.1 * clouds(uv, vec2f(3.0)).ar);
    let course = span_at(at.y, bond.counts.y, 0.8 * bond.unevenness, 1u);
    let stagger = 0.5 * floor(at.y * bond.counts.y) * step(bond.unevenness, 0.1) + 4.0 * bond.unevenness * thrown(course.seed).y;
    let stone = span_at(at.x + stagger / bond.counts.x, bond.counts.x, bond.unevenness, course.seed);
    var within = vec2f(stone.within, course.within);
    var size_m = vec2f(stone.size, course.size) * side_m;
    var dice = thrown(stone.seed);
    if 0.5 + 0.5 * dice.w < bond.split && size_m.y > 0.26 {
        dice = thrown(stone.seed + 1u + u32(2.0 * within.y));
        within.y = fract(2.0 * within.y);
        size_m.y *= 0.5;
    }
    let place_m = (within - 0.5) * size_m;
    let corner_m = min(bond.corner_m * (1.0 + 0.5 * thrown(stone.seed + u32(dot(step(vec2f(0.5), within), vec2f(3.0, 6.0)))).x), 0.45 * min(size_m.x, size_m.y));
    let past_m = abs(place_m) - 0.5 * size_m + corner_m + bond.joint_m;
    let inside_m = corner_m - length(max(past_m, vec2f(0.0))) - min(max(past_m.x, past_m.y), 0.0);
    let shoulder = 1.0 - saturate(inside_m / bond.bevel_m);
    let face = smoothstep(-0.004, 0.006, inside_m);
    // Each face is chipped in a few broad planes.
    let chips = swells(uv + dice.xy, vec2f(3.0, 4.0));
    let grit = clouds(uv + dice.zw, vec2f(6.0));
    let height_m = (0.45 * bond.bevel_m + 0.1 * dot(dice.zw, place_m) + 0.012 * abs(chips.r) + 0.002 * grit.r) * (1.0 - shoulder * shoulder);
    // Worn upper edges are paler.
    let worn = shoulder * (0.04 + 0.14 * sign(place_m.y));
    let brightness = 1.0 + bond.variety * (0.17 * dice.x + 0.08 * dice.x * dice.x * dice.x) + 0.12 * chips.a + 0.07 * grit.a + worn;
    return Coat(mix(bond.mortar * (1.0 + 0.15 * grit.r), brightness, face), mix(min(1.0 - bond.mortar, 0.0) * 3.0, 0.5 * bond.variety * dice.y + 0.25 * chips.r, face), height_m);
}

// Tiles, slates or straws, in rows that overlap.
struct Lap {
    counts: vec2f,
    unevenness: f32,
    // In rows: how far a lower edge curves, and how far one hangs below the next.
    curve: f32,
    ragged: f32,
    thickness_m: f32,
    camber_m: f32,
    // How dark it is under an edge, and between neighbours.
    shade: vec2f,
    variety: f32,
    grain: f32,
}

fn lap_of(stuff: u32) -> Lap {
    switch stuff {
        case TILE: { return Lap(vec2f(10.0, 9.0), 0.06, 0.3, 0.07, 0.03, 0.014, vec2f(0.5, 0.35), 1.0, 0.03); }
        case SLATE: { return Lap(vec2f(8.0, 10.0), 0.55, 0.04, 0.16, 0.018, 0.001, vec2f(0.5, 0.45), 0.9, 0.05); }
        case SHINGLE: { return Lap(vec2f(13.0, 8.0), 0.7, 0.07, 0.22, 0.025, 0.003, vec2f(0.5, 0.5), 0.9, 0.2); }
        default: { return Lap(vec2f(110.0, 5.0), 0.9, 0.02, 0.42, 0.03, 0.003, vec2f(0.24, 0.14), 0.55, 0.22); }
    }
}

fn roofing(uv: vec2f, side_m: f32, lap: Lap) -> Coat {
    let sag = swells(uv, vec2f(1.0));
    let rows = uv.y * lap.counts.y + 0.16 * sag.r;
    var under = 9.0;
    var piece: Span;
    var up = 0.0;
    // From the row above, down to the first that covers the point.
    for (var row = floor(rows) + 1.0; row >= floor(rows) - 1.0; row -= 1.0) {
        let seed = seed_of(row, lap.counts.y, 2u);
        let stagger = select(0.5 * row + 0.5 * row / lap.counts.y, 3.0 * thrown(seed).x, lap.unevenness > 0.1);
        piece = span_at(uv.x + (stagger + 0.012 * lap.counts.x * sag.a * lap.grain) / lap.counts.x, lap.counts.x, lap.unevenness, seed);
        let aside = 2.0 * piece.within - 1.0;
        let dice = thrown(piece.seed + 1u);
        up = rows - row - lap.curve * aside * aside * abs(aside) - lap.ragged * (0.5 + 0.5 * dice.x + 0.15 * dice.y * aside);
        if up >= 0.0 {
            break;
        }
        under = -up;
    }
    let dice = thrown(piece.seed);
    let aside = 2.0 * piece.within - 1.0;
    let gap = 1.0 - smoothstep(0.0, 0.012, (0.5 - 0.5 * abs(aside)) * piece.size * side_m);
    let grain = clouds(uv + dice.zw, vec2f(14.0, 1.0)).r;
    let blots = clouds(uv + dice.wz, vec2f(3.0)).a;
    let shade = (1.0 - lap.shade.x * (1.0 - smoothstep(0.0, 0.3, under))) * (1.0 - lap.shade.y * gap);
    let brightness = 1.0 + lap.variety * (0.13 * dice.x + 0.12 * dice.x * dice.x * dice.x) + lap.grain * grain + 0.1 * blots + 0.14 * (1.0 - smoothstep(0.0, 0.25, up));
    let height_m = lap.thickness_m * (1.0 - 0.8 * up) * smoothstep(-0.06, 0.08, up) + lap.camber_m * (1.0 - aside * aside) + 0.08 * lap.thickness_m * dice.z * aside + 0.006 * lap.grain * grain;
    return Coat(brightness * shade, lap.variety * (0.33 * dice.y + 0.1) + 0.15 * blots, height_m);
}

// Beams, boards, logs and canes, all running along v.
fn woodwork(uv: vec2f, side_m: f32, stuff: u32) -> Coat {
    var count = 12.0;
    var roundness = 0.0;
    if stuff == LOGS {
        count = 8.0;
        roundness = 1.0;
    } else if stuff == CANE {
        count = 36.0;
        roundness = 0.8;
    }
    let wander = swells(uv, vec2f(2.0, 1.0));
    let board = span_at(uv.x + 0.004 * wander.r, count, select(0.3, 0.12, stuff == LOGS), 3u);
    let is_whole = stuff == TIMBER;
    let dice = select(thrown(board.seed), vec4f(0.0), is_whole);
    let bent = uv + dice.zw + vec2f(0.012 * swells(uv + dice.zw, vec2f(3.0, 1.0)).a, 0.0);
    let grain = clouds(bent, vec2f(select(12.0, 6.0, is_whole), 1.0));
    let crack = smoothstep(0.42, 0.6, clouds(bent, vec2f(select(22.0, 9.0, is_whole), 1.0)).a);
    var coat = Coat(1.0 + 0.15 * dice.x + select(0.26, 0.42, is_whole) * grain.r + 0.14 * wander.a - 0.35 * crack, 0.35 * dice.y + 0.4 * grain.a, 0.0016 * grain.r - 0.002 * crack);
    if !is_whole {
        let aside = 2.0 * board.within - 1.0;
        let width_m = board.size * side_m;
        let gap = 1.0 - smoothstep(0.002, 0.013, (0.5 - 0.5 * abs(aside)) * width_m);
        // A cane's nodes, or a board's ends.
        let piece = span_at(uv.y + dice.z, select(1.0, 6.0, stuff == CANE), 0.5, board.seed);
        let node = (1.0 - smoothstep(0.002, 0.014, (0.5 - abs(piece.within - 0.5)) * piece.size * side_m)) * f32(stuff != LOGS);
        coat.brightness *= (1.0 - 0.55 * gap) * (1.0 - 0.35 * node) * (1.0 - 0.5 * roundness * pow(abs(aside), 4.0));
        coat.height_m += 0.3 * roundness * width_m * (1.0 - aside * aside) - 0.005 * gap + 0.002 * (dice.z * aside - node);
    }
    return coat;
}

// Plaster or mud, laid on in overlapping strokes.
fn daub(uv: vec2f, roughness: f32) -> Coat {
    let broad = swells(uv, vec2f(1.0));
    let fine = clouds(uv, vec2f(7.0));
    let bent = uv + 0.035 * swells(uv, vec2f(2.0)).ra + 0.004 * fine.ra;
    let stroke = textureSampleLevel(cell_noise, tiling, bent, 0.0) * 2.0 - 1.0;
    let skim = smoothstep(-0.03, 0.03, clouds(uv, vec2f(1.0, 2.0)).a - 0.18);
    let brightness = 1.0 + roughness * (0.06 * broad.r + 0.018 * stroke.a + 0.025 * fine.a - 0.04 * skim);
    let height_m = roughness * (0.012 * broad.a + 0.0005 * stroke.a + 0.0007 * fine.r - 0.0016 * skim);
    return Coat(brightness, 0.22 * broad.a + 0.16 * skim, height_m);
}

fn greenery(uv: vec2f) -> Coat {
    let clumps = swells(uv, vec2f(2.0));
    let leaf = textureSampleLevel(cell_noise, tiling, uv + 0.01 * clouds(uv, vec2f(4.0)).ra, 0.0) * 2.0 - 1.0;
    let blades = clouds(uv, vec2f(16.0, 3.0)).r;
    return Coat(1.0 + 0.3 * clumps.r + 0.2 * leaf.a - 0.2 * leaf.r + 0.3 * blades, 0.35 + 0.7 * clumps.a + 0.2 * leaf.a, 0.04 * clumps.r - 0.008 * leaf.r + 0.004 * blades);
}

// Cloth, metal and old glass are a little wavy, and no more.
fn sheeting(uv: vec2f, stuff: u32) -> Coat {
    let folds = swells(uv, vec2f(select(1.0, 2.0, stuff == CLOTH || stuff == SAIL), 1.0));
    return Coat(1.0 + 0.08 * folds.a + 0.04 * clouds(uv, vec2f(9.0)).r, 0.2 * folds.r, select(0.008, 0.003, stuff == GLASS) * folds.r);
}

fn coat_at(uv: vec2f, stuff: u32) -> Coat {
    let side_m = repeat_m(stuff);
    switch stuff {
        case PLASTER, ADOBE: { return daub(uv, select(1.0, 1.7, stuff == ADOBE)); }
        case TIMBER, PLANKS, LOGS, CANE: { return woodwork(select(uv, uv.yx, stuff == LOGS), side_m, stuff); }
        case RUBBLE, ASHLAR, BRICK, COBBLE: { return masonry(uv, side_m, bond_of(stuff)); }
        case TILE, SLATE, SHINGLE, THATCH: { return roofing(uv, side_m, lap_of(stuff)); }
        case TURF, LEAVES: { return greenery(uv); }
        default: { return sheeting(uv, stuff); }
    }
}

@fragment
fn bake_coat(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    let texel = dpdx(point.uv.x);
    var sum = vec4f(0.0);
    // The texel's corners smooth its edges, and give its slope.
    for (var corner = 0u; corner < 4u; corner++) {
        let side = vec2f(vec2u(corner & 1u, corner >> 1u)) - 0.5;
        let coat = coat_at(point.uv + side * texel, point.instance);
        sum += vec4f(0.25 * coat.brightness, 0.25 * coat.warmth, side * coat.height_m);
    }
    let slope = sum.zw / (texel * repeat_m(point.instance) * STEEPEST_COAT);
    return vec4f(0.5 * sum.x, 128.0 / 255.0 + 0.5 * vec3f(sum.y, slope / max(1.0, length(slope))));
}
