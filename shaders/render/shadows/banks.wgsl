// Draws the patches of `shadows/banks.rs` into a cascade.

#include "render/shadows/cascades.wgsl"

@group(1) @binding(0) var<storage, read> bank_heights_m: array<f32>;

const BANK_CORNERS = 17u;

// `bank` is the patch's corner, a quad's side and its slot.
@vertex
fn cast_bank(@builtin(vertex_index) index: u32, @location(0) bank: vec4f) -> @builtin(position) vec4f {
    let corner = vec2u(index & 0xffu, index >> 8u);
    let place_m = bank.xy + vec2f(corner) * bank.z;
    let height_m = bank_heights_m[(u32(bank.w) * BANK_CORNERS + corner.y) * BANK_CORNERS + corner.x];
    let point_m = vec3f(place_m.x, height_m, place_m.y);
    return cascade_clip(offset_of(floor(point_m), fract(point_m)));
}
