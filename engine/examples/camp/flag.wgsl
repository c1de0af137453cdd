// A flag and a fire. Names that start with `ll_` come from `landloom.wgsl`.

const TAU = 6.2831853;

struct Place {
    @location(0) whole_m: vec3f,
    @location(1) rest_m: vec3f,
}

struct Point {
    @builtin(position) position: vec4f,
    @location(0) offset_m: vec3f,
    @location(1) uv: vec2f,
}

// The colour pass and the shadow pass share this, so that they cannot disagree.
fn on_flag(index: u32, masthead: Place) -> Point {
    let uv = vec2f(f32(index / 2u) / 32.0, f32(index % 2u));
    let downwind = normalize(ll_wind_m_per_s() + vec3f(1e-3, 0.0, 0.0));
    let wave_m = (0.06 + 0.12 * ll_gust()) * sqrt(uv.x) * sin(TAU * (2.0 * uv.x + 0.15 * uv.y - ll_cycle(1.2)));
    let cloth_m = downwind * 2.0 * uv.x + vec3f(-downwind.z * wave_m, -0.45 - 0.9 * (uv.y - 0.5) * (1.0 - 0.95 * uv.x) - 0.2 * uv.x * uv.x, downwind.x * wave_m);
    let offset_m = ll_offset(masthead.whole_m, masthead.rest_m) + cloth_m;
    return Point(ll_clip(offset_m), offset_m, uv);
}

@vertex
fn place_flag(@builtin(vertex_index) index: u32, masthead: Place) -> Point {
    return on_flag(index, masthead);
}

@vertex
fn cast_flag(@builtin(vertex_index) index: u32, masthead: Place) -> @builtin(position) vec4f {
    return ll_shadow_clip(on_flag(index, masthead).offset_m);
}

@fragment
fn shade_flag(point: Point) -> @location(0) vec4f {
    let normal = normalize(cross(dpdy(point.offset_m), dpdx(point.offset_m)));
    let dye = mix(vec3f(0.8, 0.75, 0.6), vec3f(0.5, 0.06, 0.03), smoothstep(0.19, 0.2, point.uv.x));
    let cloth = ll_weathered(LlSurface(dye, normal, 0.0, vec3f(0.0)), point.offset_m);
    let through = 0.4 * dye * ll_sun_light() * ll_sun_share(point.offset_m, normal) * saturate(-dot(normal, ll_sun_direction()));
    return vec4f(ll_fogged(ll_lit(cloth, point.offset_m) + through, point.offset_m), 1.0);
}

@vertex
fn place_fire(@builtin(vertex_index) index: u32, hearth: Place) -> Point {
    let uv = vec2f(f32(index / 2u) * 2.0 - 1.0, f32(index % 2u));
    let offset_m = ll_offset(hearth.whole_m, hearth.rest_m) + ll_camera_axes()[0] * 0.5 * uv.x + vec3f(0.0, 1.2 * uv.y, 0.0);
    return Point(ll_clip(offset_m), offset_m, uv);
}

@fragment
fn shade_fire(point: Point) -> @location(0) vec4f {
    let up = point.uv.y;
    let across = point.uv.x + 0.16 * up * sin(TAU * (1.6 * up - ll_cycle(2.0)));
    let tongues = 0.1 * sin(17.0 * across + TAU * ll_cycle(3.0));
    let heat = saturate(0.9 - up * (1.0 + 2.0 * tongues) - 1.7 * across * across - 0.5 * abs(across) * up);
    let soft = saturate(ll_behind_m(point.position) / 0.3);
    let light = vec3f(9.0, 1.0 + 4.0 * heat, 1.2 * heat * heat) * heat * ll_clearness(point.offset_m);
    return vec4f(light, saturate(4.0 * heat)) * soft;
}
