// Ice on the sea, on lakes and on rivers.

#include "render/paints.wgsl"
#include "render/water.wgsl"
#include "render/water/noise.wgsl"

// For water that is frozen by the recipe, and not by its cover.
const BARE_ICE = vec3f(0.3, 0.45, 0.55);
const SNOW_ON_ICE = vec3f(0.78, 0.8, 0.84);

// How far the water at a place is frozen, from 0 to 1; then the ground that floats there, or -1.
fn ice_share(place_m: vec2f) -> vec2f {
    if look.has_ice == 0.0 {
        return vec2f(water_look.ice, -1.0);
    }
    let source = source_of(cell_at(place_m));
    let blend = blend_at(source.cell);
    let paints = blend.paints;
    let floating = blend.shares * vec4f(look.paints[paints.x].floats, look.paints[paints.y].floats, look.paints[paints.z].floats, look.paints[paints.w].floats);
    // The pack thins out toward a round edge, so that the world's square does not show.
    let share = dot(floating, vec4f(1.0)) * saturate(4.0 - 2.6 * length(place_m / land.half_size_m)) * saturate(1.0 - 25.0 * source.beyond_m / land.size_m);
    let ice = select(select(select(paints.w, paints.z, floating.z > 0.0), paints.y, floating.y > 0.0), paints.x, floating.x > 0.0);
    return select(vec2f(water_look.ice, -1.0), vec2f(share, f32(ice)), share > water_look.ice);
}

// The lit colour of the floes, and the share of the water that they cover.
fn ice_at(offset_m: vec3f, light: Light) -> vec4f {
    let place_m = frame.camera.xz + offset_m.xz;
    let frozen = ice_share(place_m);
    let share = frozen.x;
    if share < 0.05 {
        return vec4f(0.0);
    }
    let pixel_m = length(offset_m) * frame.pixel_radians;
    let long_m = pixel_m * length(offset_m) / max(abs(offset_m.y), 0.01);
    let print = Footprint(place_m, vec2f(pixel_m, 0.0), vec2f(0.0, min(long_m, 8.0 * pixel_m)));
    let packs = noise(cloud_noise, print, 0.37 * land.size_m, vec2f(0.8, -0.6));
    let floes = noise(crag_noise, Footprint(place_m, 2.0 * print.across, 2.0 * print.down), clamp(0.11 * land.size_m, 200.0, 4000.0), vec2f(0.28, 0.96));
    let drifts = noise(cloud_noise, print, 47.0, vec2f(0.96, 0.28));
    // Leads open along the creases between floes, and widen as the ice thins.
    let thickness = 1.5 * share - 0.85 + 0.55 * packs.r + 0.6 * floes.r + 0.03 * drifts.a;
    let snowy = 0.75 * saturate(0.1 + 0.8 * thickness + 0.6 * floes.a + 1.3 * drifts.r);
    let closed = smoothstep(0.9, 1.0, water_look.ice);
    var albedo = mix(BARE_ICE, SNOW_ON_ICE, 0.6 * snowy);
    if frozen.y >= 0.0 {
        let ice = u32(frozen.y);
        albedo = mix(look.paints[ice].colour, look.paints[ice].accent, snowy * look.paints[ice].varied);
    }
    var tilt = 0.22 * drifts.gb + 0.08 * floes.gb;
    if pixel_m < 0.5 {
        // Close up it has cracks, a crust, and a white lip round each lead.
        let plates = noise(water_noise, print, 83.0, vec2f(0.6, 0.8));
        let crust = noise(water_noise, print, 3.7, vec2f(0.8, -0.6));
        let width = 0.006 + 0.06 * pixel_m;
        let crack = saturate(1.0 - abs(plates.r + 0.03 * crust.r) / width) * saturate(0.5 + 3.0 * plates.a);
        let lip = saturate(1.0 - thickness / (0.012 + 0.012 * crust.a));
        let close = look.texture * (1.0 - 2.0 * pixel_m);
        albedo = mix(albedo * (1.0 + close * (0.1 * crust.a - crack * vec3f(0.55, 0.35, 0.25))), SNOW_ON_ICE, close * lip * (1.0 - closed));
        tilt += 0.15 * close * crust.gb;
    }
    albedo = mix(graded(albedo), SNOW_ON_ICE, saturate(state.snow_cover * (1.3 + drifts.r)));
    tilt *= look.texture;
    let floe = albedo * irradiance(normalize(vec3f(-tilt.x, 1.0, -tilt.y)), light);
    return vec4f(floe, edge(thickness + closed, 0.004 + min(0.004 * pixel_m, 0.05)) * smoothstep(0.05, 0.15, share));
}
