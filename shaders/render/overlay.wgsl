// Paints an overlay's colours on plain relief. Level ground shows exactly the legend's colour.

#include "render/backdrop.wgsl"
#include "render/patches.wgsl"
#include "render/srgb.wgsl"

const CLAY = vec3f(0.42, 0.42, 0.41);
const CHART_WATER = vec3f(0.12, 0.2, 0.3);

@fragment
fn shade_overlay(point: GroundPoint) -> @location(0) vec4f {
    read_params();
    let position_m = frame.camera + point.offset_m;
    let print = Footprint(position_m.xz, dpdx(point.offset_m.xz), dpdy(point.offset_m.xz));
    let source = source_of(cell_at(position_m.xz));
    let fine = fine_at(point.offset_m);
    let shape = with_fine(shape_at(source, print), fine);
    let on_world = source.beyond_m == 0.0;

    var colour = CLAY;
    // The map's alpha says whether water is drawn over it.
    var water_shown = 1.0;
    if on_world && frame.overlay_shown > 0.0 {
        let uv_per_m = 0.5 / land.half_size_m;
        let texel = textureSampleGrad(overlay_map, clamped, map_uv(overlay_map, source.cell), print.across * uv_per_m, print.down * uv_per_m);
        colour = linear_from_srgb(texel.rgb);
        water_shown = texel.a;
    }
    if on_world && rings.overlay > 0.0 {
        colour = linear_from_srgb(ring_colour(point.offset_m, print.across, print.down, vec3f(0.5)));
    }
    let height_m = settled_m(bilinear_m(source.cell), source) + fine.rise_m;
    if on_world && frame.contour_m > 0.0 {
        let contours = height_m / frame.contour_m;
        let per_pixel = length(vec2f(dot(shape.xy, print.across), dot(shape.xy, print.down))) / frame.contour_m;
        let line = saturate(1.0 - abs(contours - round(contours)) / max(per_pixel, 1e-6));
        colour *= 1.0 - 0.45 * line * saturate(1.3 - 3.0 * per_pixel) * step(1e-5, per_pixel);
    }

    // Lit from the picture's upper left whatever the hour, as maps are.
    let lamp = normalize(frame.up).xz + frame.forward.xz - 1.2 * normalize(frame.right).xz;
    let normal = normalize(vec3f(-shape.x, 1.0, -shape.y));
    colour *= min(normal.y + 0.55 * dot(normal.xz, normalize(lamp)), 1.1) * 0.75 + 0.25;

    let water = water_level(source);
    let ray = normalize(point.offset_m);
    let rise_m = abs(dot(shape.xy, print.across)) + abs(dot(shape.xy, print.down));
    let wet = water_shown * saturate((water.x - height_m) / (rise_m + 1e-3) + 0.5);
    let is_sea = land.has_sea > 0.0 && water.x == land.sea_level_m;
    colour = mix(colour, CHART_WATER, select(0.45, 0.85, is_sea) * wet);
    // The surroundings carry no data, and fade into what the sky's pass draws beyond them.
    colour = into_haze(colour, ray, 2.0 * mist_beyond(source.beyond_m));
    if is_sea && wet > 0.0 && has_open_sea() {
        return vec4f(mix(colour, backdrop(ray, true), wet), 1.0);
    }
    return vec4f(into_backdrop(colour, ray, point.offset_m, source.beyond_m), 1.0);
}
