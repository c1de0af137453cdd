// The passes that build land up from its rivers; the twin of `erosion/grade.rs`, which explains them.

#include "generate/flow.wgsl"

const FIRM: f32 = 1e9;

@compute @workgroup_size(16, 8)
fn mould(@builtin(global_invocation_id) id: vec3u) {
    if !begin(id) { return; }
    let whole = select(pin[at], base[at], pin[at] == FREE);
    new_shape[at] = to_int(mul(f32(whole), keep_of(keep_basin[at])));
}

@compute @workgroup_size(16, 8)
fn brace(@builtin(global_invocation_id) id: vec3u) {
    if !begin(id) { return; }
    new_slope[at] = select(mul(hillside(rock_here(0)), 1.3), FIRM, on_border());
}

@compute @workgroup_size(16, 8)
fn grade(@builtin(global_invocation_id) id: vec3u) {
    if !begin(id) { return; }
    let drained = hectares(area[at]);
    let rock = rock_here(keep_basin[at]);
    let lawful = lawful_slope(rock, drained);
    let pinned = pin[at] != FREE;
    new_slope[at] = select(lawful, FIRM, pinned);
    new_rise[at] = max(to_int(mul(lawful, run_of(direction[at]))), 1);
    new_low[at] = select(-4 * LIMIT, pin[at] - shape[at], pinned);
    new_high[at] = select(ceiling(rock) - cut(rock, drained), pin[at], pinned) - shape[at];
}

@compute @workgroup_size(16, 8)
fn slump(@builtin(global_invocation_id) id: vec3u) {
    if !begin(id) { return; }
    var lowest = height[at];
    for (var axis = 0; axis < 4; axis++) {
        let lower = min(height[toward(axis)], height[toward(axis + 4)]);
        lowest = min(lowest, lower + max(to_int(mul(slope[at], level.run[axis])), 1));
    }
    new_height[at] = lowest;
}

@compute @workgroup_size(16, 8)
fn sum(@builtin(global_invocation_id) id: vec3u) {
    if !begin(id) { return; }
    new_height[at] = within_limit(height[at] + shape[at]);
}

@compute @workgroup_size(16, 8)
fn depart(@builtin(global_invocation_id) id: vec3u) {
    if !begin(id) { return; }
    new_height[at] = height[at] - shape[at];
}
