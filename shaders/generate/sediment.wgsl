// The passes that lay sediment and lakes; the twin of `erosion/sediment.rs`, which explains them.

#include "generate/flow.wgsl"
#include "generate/resample.wgsl"

const REPOSE: f32 = 0.018;
const COVER_BITS: u32 = 8u;

@compute @workgroup_size(16, 8)
fn compose(@builtin(global_invocation_id) id: vec3u) {
    if !begin(id) { return; }
    let land = height[at] - to_int(mul(high_share(keep_basin[at]), level.sink));
    new_height[at] = select(base[at], land, pin[at] == FREE);
}

@compute @workgroup_size(16, 8)
fn supply(@builtin(global_invocation_id) id: vec3u) {
    if !begin(id) { return; }
    var fall = 0.0;
    var wall = 0.0;
    for (var way = 0; way < 8; way++) {
        let down = mul(f32(height[at] - height[toward(way)]), level.per_run[way & 3]);
        fall = max(fall, down);
        wall = max(wall, -down);
    }
    let load = mul(clamp(sub(root(hectares(area[at])), 3.0), 0.0, 20.0), level.supply);
    let banks = mul(min(mad(wall, 3.0, 0.08), 1.0), mad(keep_of(keep_basin[at]), -0.7, 1.0));
    let dropped = to_int(mul(mul(load, banks), inverse(mad(square(fall), 16.0, 1.0))));
    new_sediment[at] = select(0, dropped, pin[at] == FREE);
}

@compute @workgroup_size(16, 8)
fn spread(@builtin(global_invocation_id) id: vec3u) {
    if !begin(id) { return; }
    let own = sediment[at];
    var total = own;
    for (var way = 0; way < 8; way++) {
        let other = toward(way);
        let above = (height[other] + sediment[other]) - (height[at] + own);
        let rest = to_int(mul(level.run[way & 3], REPOSE));
        let sixty_fourths = select(3, 10, (way & 1) == 0);
        let gained = (min(max(above - rest, 0), sediment[other]) * sixty_fourths) >> 6u;
        let lost = (min(max(-above - rest, 0), own) * sixty_fourths) >> 6u;
        total += gained - lost;
    }
    new_sediment[at] = total;
}

@compute @workgroup_size(16, 8)
fn inherit(@builtin(global_invocation_id) id: vec3u) {
    if !begin(id) { return; }
    let point = on_source();
    let taps = taps_at(point);
    var lines: vec4f;
    for (var south = 0; south < 4; south++) {
        var line: vec4f;
        for (var east = 0; east < 4; east++) {
            line[east] = f32(source_sediment[source_index(taps.first + vec2i(east, south))]);
        }
        lines[south] = weighted(line, taps.across);
    }
    let depth = weighted(lines, taps.down);
    let surface = to_int(add(cubic(point), depth));
    new_sediment[at] = max(min(surface - height[at], to_int(mul(depth, 2.5))), 0);
}

fn plain_rise(code: i32) -> i32 {
    return max(to_int(mul(run_of(code), level.plain_slope)), 1);
}

@compute @workgroup_size(16, 8)
fn tilt(@builtin(global_invocation_id) id: vec3u) {
    if !begin(id) { return; }
    new_rise[at] = plain_rise(direction[at]);
    new_high[at] = LIMIT;
}

@compute @workgroup_size(16, 8)
fn flatten(@builtin(global_invocation_id) id: vec3u) {
    if !begin(id) { return; }
    var lowest = filled[at];
    for (var axis = 0; axis < 4; axis++) {
        lowest = min(lowest, min(filled[toward(axis)], filled[toward(axis + 4)]) + plain_rise(axis));
    }
    new_height[at] = max(lowest, height[at]);
}

fn silted() -> i32 {
    let basin = mul(high_share(keep_basin[at]), level.sink);
    let open = mad(basin, 1.5, mul(square(keep_of(keep_basin[at])), level.hollow));
    return within_limit(max(height[at], filled[at] - to_int(open)));
}

@compute @workgroup_size(16, 8)
fn silt(@builtin(global_invocation_id) id: vec3u) {
    if !begin(id) { return; }
    new_sediment[at] = sediment[at] + (silted() - height[at]);
}

@compute @workgroup_size(16, 8)
fn settle(@builtin(global_invocation_id) id: vec3u) {
    if !begin(id) { return; }
    let settled = silted();
    let cover = (sediment[at] + (settled - height[at])) >> 3u;
    new_height[at] = (settled << COVER_BITS) | clamp(cover, 0, 255);
}
