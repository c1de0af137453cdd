// Ice on the sea, on lakes and on rivers.

#include "render/lighting.wgsl"
#include "render/paints.wgsl"

// Lays floes over water's lit colour, where the cover has a ground that floats.
fn frozen(water: vec3f, offset_m: vec3f) -> vec3f {
    if look.has_ice == 0.0 {
        return water;
    }
    let place_m = frame.camera.xz + offset_m.xz;
    let source = source_of(cell_at(place_m));
    let blend = blend_at(source.cell);
    let paints = blend.paints;
    let floating = blend.shares * vec4f(look.paints[paints.x].floats, look.paints[paints.y].floats, look.paints[paints.z].floats, look.paints[paints.w].floats);
    // The pack thins out toward a round edge, so that the world's square does not show.
    let share = dot(floating, vec4f(1.0)) * saturate(4.0 - 2.6 * length(place_m / land.half_size_m)) * saturate(1.0 - 25.0 * source.beyond_m / land.size_m);
    if share < 0.05 {
        return water;
    }
    let ice = select(select(select(paints.w, paints.z, floating.z > 0.0), paints.y, floating.y > 0.0), paints.x, floating.x > 0.0);
    let pixel_m = length(offset_m) * frame.pixel_radians;
    let long_m = pixel_m * length(offset_m) / max(abs(offset_m.y), 0.01);
    let print = Footprint(place_m, vec2f(pixel_m, 0.0), vec2f(0.0, min(long_m, 8.0 * pixel_m)));
    let packs = noise(cloud_noise, print, 0.37 * land.size_m, vec2f(0.8, -0.6));
    let floes = noise(crag_noise, Footprint(place_m, 2.0 * print.across, 2.0 * print.down), clamp(0.11 * land.size_m, 200.0, 4000.0), vec2f(0.28, 0.96));
    let drifts = noise(cloud_noise, print, 47.0, vec2f(0.96, 0.28));
    // Leads open along the creases between floes, and widen as the ice thins.
    let thickness = 1.5 * share - 0.85 + 0.55 * packs.r + 0.6 * floes.r + 0.03 * drifts.a;
    let snowy = saturate(0.1 + 0.8 * thickness + 0.6 * floes.a + 1.3 * drifts.r);
    let albedo = graded(mix(look.paints[ice].colour, look.paints[ice].accent, 0.75 * snowy * look.paints[ice].varied));
    let tilt = look.texture * (0.22 * drifts.gb + 0.08 * floes.gb);
    let floe = albedo * irradiance(normalize(vec3f(-tilt.x, 1.0, -tilt.y)), light_at(offset_m, vec3f(0.0, 1.0, 0.0)));
    return mix(water, floe, edge(thickness, 0.004 + min(0.004 * pixel_m, 0.05)) * smoothstep(0.05, 0.15, share));
}
