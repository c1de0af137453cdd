// Rock and uplift from imported ground; the twin of `erosion/appraise.rs`, which explains it.

#include "generate/level.wgsl"
#include "generate/rock.wgsl"

@compute @workgroup_size(16, 8)
fn appraise(@builtin(global_invocation_id) id: vec3u) {
    if !begin(id) { return; }
    let east = mul(f32(base[near(vec2i(2, 0))] - base[near(vec2i(-2, 0))]), level.per_run[0]);
    let south = mul(f32(base[near(vec2i(0, 2))] - base[near(vec2i(0, -2))]), level.per_run[2]);
    let uplift = min(mad(root(add(square(east), square(south))), 0.5, 0.05), 1.0);
    let even = scaled(vec2f(cell), mul(root(level.cell_area), 0.0125));
    new_pin[at] = select(FREE, base[at], base[at] < level.sea_level);
    new_uplift_rock[at] = pack_shares(mul(uplift, 0.5), rock_beds(level.world_seed, even));
    new_keep_basin[at] = 0;
}
