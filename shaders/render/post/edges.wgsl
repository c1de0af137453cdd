// Smooths jagged edges where there is no multisampling, in the manner of Lottes's FXAA: it finds
// how far an edge's step runs each way, and from that how much of the pixel the edge covers.

#include "render/post/settings.wgsl"

// About as bright as the light will look.
fn shade_of(light: vec3f) -> f32 {
    let exposed = dot(light, vec3f(0.3, 0.55, 0.15)) * finishing.exposure_gain;
    return sqrt(exposed / (exposed + 0.6));
}

fn light_beside(pixel: vec2f, offset: vec2i) -> vec3f {
    return sound(textureLoad(scene, clamp(vec2i(pixel) + offset, vec2i(0), vec2i(frame.size_px) - 1), 0).rgb);
}

// How far along the border between two rows its shade holds, and how it differs where that ends.
fn end_of_step(border: vec2f, along: vec2f, shade: f32, tolerance: f32) -> vec2f {
    var reach = 0.0;
    var change = 0.0;
    for (var stride = 0.5; stride < 3.2 && abs(change) < tolerance; stride += 0.5) {
        reach += max(stride, 1.0);
        change = shade_of(scene_at((border + along * reach) / frame.size_px)) - shade;
    }
    return vec2f(reach - 0.5, change);
}

@fragment
fn smooth_edges(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    const FAINTEST_EDGE = 0.07;
    let pixel = point.pixel.xy;
    let light = light_beside(pixel, vec2i(0));
    let own = shade_of(light);
    let west = light_beside(pixel, vec2i(-1, 0));
    let east = light_beside(pixel, vec2i(1, 0));
    let north = light_beside(pixel, vec2i(0, -1));
    let south = light_beside(pixel, vec2i(0, 1));
    let steps = vec4f(shade_of(west), shade_of(east), shade_of(north), shade_of(south)) - own;
    let sizes = abs(steps);
    let largest = max(max(sizes.x, sizes.y), max(sizes.z, sizes.w));
    if largest < FAINTEST_EDGE {
        return vec4f(light, 1.0);
    }

    // At a step's corner both ways are edges: the one whose border holds further is the true one.
    let side = select(vec2f(-1.0), vec2f(1.0), sizes.yw > sizes.xz);
    let beside = select(west, east, side.x > 0.0);
    let over = select(north, south, side.y > 0.0);
    let behind = vec2f(shade_of(light_beside(pixel, vec2i(vec2f(side.x, -side.y)))), shade_of(light_beside(pixel, vec2i(vec2f(-side.x, side.y)))));
    let strengths = max(sizes.xz, sizes.yw) + abs(behind - own - select(steps.yw, steps.xz, side > vec2f(0.0)).yx);
    let is_level = strengths.y >= strengths.x;
    let other = select(beside, over, is_level);
    let across = select(vec2f(side.x, 0.0), vec2f(0.0, side.y), is_level);

    let border_shade = shade_of(0.5 * (light + other));
    let tolerance = 0.55 * min(abs(border_shade - own), abs(border_shade - shade_of(other)));
    let ahead = end_of_step(pixel + 0.5 * across, across.yx, border_shade, tolerance);
    let back = end_of_step(pixel + 0.5 * across, -across.yx, border_shade, tolerance);
    let nearer = select(ahead, back, back.x < ahead.x);
    // Only the end at which the other side takes over cuts into this pixel.
    let is_cut = nearer.y * (shade_of(other) - own) > 0.0;
    let covered = select(0.0, 0.5 - nearer.x / (ahead.x + back.x), is_cut);
    // A lone pixel has no edge to follow, and is only softened.
    let lone = 0.3 * smoothstep(0.5, 1.0, abs(dot(steps, vec4f(0.25))) / largest);
    // Weighted as they will look, or a bright neighbour would swamp the pixel.
    let share = max(covered, lone);
    let weights = vec2f(1.0 - share, share) / (1.0 + vec2f(brightest(light), brightest(other)));
    return vec4f((light * weights.x + other * weights.y) / (weights.x + weights.y), 1.0);
}
