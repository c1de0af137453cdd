// Reads the scene at the picture's size, whatever the render scale.

#include "render/post/settings.wgsl"

// Catmull-Rom from five bilinear reads, held within their range so that no halo rings a highlight.
fn enlarged(uv: vec2f) -> vec3f {
    let place = uv * frame.size_px - 0.5;
    let t = fract(place);
    let before = -0.5 * t * (1.0 - t) * (1.0 - t);
    let after = -0.5 * t * t * (1.0 - t);
    let inner = 1.0 - before - after;
    let first = floor(place) + 0.5;
    let middle = (first + t * (0.5 + t * (2.0 - 1.5 * t)) / inner) / frame.size_px;
    let low = (first - 1.0) / frame.size_px;
    let high = (first + 2.0) / frame.size_px;
    let centre = scene_at(middle);
    let arms = mat4x3f(scene_at(vec2f(low.x, middle.y)), scene_at(vec2f(high.x, middle.y)), scene_at(vec2f(middle.x, low.y)), scene_at(vec2f(middle.x, high.y)));
    let weights = vec4f(before.x, after.x, before.y, after.y) * inner.yyxx;
    let own = inner.x * inner.y;
    let sharp = (centre * own + arms * weights) / (own + dot(weights, vec4f(1.0)));
    let least = min(centre, min(min(arms[0], arms[1]), min(arms[2], arms[3])));
    let most = max(centre, max(max(arms[0], arms[1]), max(arms[2], arms[3])));
    return clamp(sharp, least, most);
}

// Four reads over the pixel, weighted as they will look, so that bright edges are smooth too.
fn reduced(uv: vec2f) -> vec3f {
    let reach = 0.55 * sqrt(finishing.scale - 1.0) / frame.size_px;
    var sum = vec4f(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        let light = scene_at(uv + reach * (2.0 * vec2f(vec2u(corner & 1u, corner >> 1u)) - 1.0));
        sum += vec4f(light, 1.0) / (1.0 + brightest(light));
    }
    return sum.rgb / sum.a;
}

fn resampled(uv: vec2f) -> vec3f {
    if finishing.scale < 1.0 {
        return enlarged(uv);
    }
    if finishing.scale > 1.0 {
        return reduced(uv);
    }
    return sound(textureSampleLevel(scene, nearest, uv, 0.0).rgb);
}
