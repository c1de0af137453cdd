// One triangle that covers the target, at the far plane.

struct ScreenPoint {
    @builtin(position) pixel: vec4f,
    // From 0 at the top left to 1 at the bottom right.
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) instance: u32,
}

@vertex
fn cover_screen(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> ScreenPoint {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return ScreenPoint(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv, instance);
}
