// Rings of light that stand on the ground. Names that start with `ll_` come from `landloom.wgsl`.

struct Corner {
    @location(0) whole_m: vec3f,
    @location(1) rest_m: vec3f,
    // Stripes round the ring, metres above the ground, and the curtain's height.
    @location(2) place: vec3f,
    // Linear light, and how much of it there is.
    @location(3) colour: vec4f,
}

struct Point {
    @builtin(position) position: vec4f,
    @location(0) offset_m: vec3f,
    @location(1) place: vec3f,
    @location(2) colour: vec4f,
}

@vertex
fn place(corner: Corner) -> Point {
    let offset_m = ll_offset(corner.whole_m, corner.rest_m);
    return Point(ll_clip(offset_m), offset_m, corner.place, corner.colour);
}

@fragment
fn shade(point: Point) -> @location(0) vec4f {
    let height_m = point.place.z;
    let up = saturate(point.place.y / height_m);
    let fade = (1.0 - up) * (1.0 - up);

    // Chevrons that climb, and blur to their mean where they would shimmer.
    let wave = 5.0 * up - 0.5 * abs(fract(point.place.x) - 0.5) - ll_cycle(0.35);
    let blur = saturate(fwidth(5.0 * up) + 0.5 * fwidth(point.place.x));
    let line = 1.0 - smoothstep(0.06, 0.09 + blur, abs(fract(wave) - 0.5));
    let chevrons = mix(line, 0.15, saturate(3.0 * blur));

    let hem = exp(-max(point.place.y, 0.0) / (0.05 + 0.025 * height_m));
    // Near the camera only its hem is left, since it would veil the whole picture.
    let away_m = length(point.offset_m);
    let veil = fade * (0.3 + 0.35 * chevrons) * smoothstep(3.0, 9.0, away_m);
    let amount = saturate(veil + 0.7 * hem * smoothstep(0.3, 2.5, away_m)) * point.colour.a;
    let light = point.colour.rgb * (0.9 + 1.4 * hem) * ll_clearness(point.offset_m);
    return vec4f(light, 0.7 * ll_clearness(point.offset_m).g) * amount;
}
