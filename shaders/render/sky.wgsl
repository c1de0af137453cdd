// Whatever the ground left uncovered: the sky above the horizon, and the backdrop below it.

#include "render/backdrop.wgsl"
#include "render/screen.wgsl"
#include "render/sky/bodies.wgsl"

// The clouds in view, premultiplied.
@group(0) @binding(26) var cloud_view: texture_2d<f32>;

// Four taps smooth the march's grain, and the texels of a view that is smaller than the screen.
fn clouds_at(uv: vec2f) -> vec4f {
    let reach = vec2f(0.5, 0.2) / vec2f(textureDimensions(cloud_view));
    let across = vec2f(-reach.y, reach.x) * vec2f(frame.size_px.y / frame.size_px.x, frame.size_px.x / frame.size_px.y);
    return 0.25 * (textureSampleLevel(cloud_view, bilinear, uv + reach, 0.0) + textureSampleLevel(cloud_view, bilinear, uv - reach, 0.0)
        + textureSampleLevel(cloud_view, bilinear, uv + across, 0.0) + textureSampleLevel(cloud_view, bilinear, uv - across, 0.0));
}

@fragment
fn shade_sky(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    let ray = normalize(ray_through(point.uv * frame.size_px));
    if ray.y + frame.horizon_dip <= 0.0 {
        return vec4f(backdrop(ray, has_open_sea()), 1.0);
    }
    let sky = read_table(sky_view, sky_view_uv(ray));
    let clouds = clouds_at(point.uv);
    let clear = 1.0 - clouds.a;
    return vec4f((sky.rgb + flash_in_air() + bodies(ray) * (sky.a * clear)) * clear + clouds.rgb, 1.0);
}
