// Leaves, specks and puffs in the air.
//
// Nothing is stored. Each source keeps a fixed number of them, and each is a function of its
// source, the clock and the wind's travel.

#include "base/scramble.wgsl"
#include "render/lighting.wgsl"
#include "render/noise.wgsl"
#include "render/tiles.wgsl"

// As `ParticleShape` in the recipe.
const LEAF = 0u;
const SPECK = 1u;
const PUFF = 2u;
const WISP = 3u;

// One kind, in this frame. The twins are in `particles/blocks.rs`.
struct Mote {
    colour: vec3f,
    opacity: f32,
    second: vec3f,
    size_m: f32,
    // How far the wind has carried it, in spans. With no span it belongs to a plume.
    drift: vec2f,
    span_m: f32,
    // How far from its source it may start.
    spread_m: f32,
    // Its height at the start and the end of its life.
    heights_m: vec2f,
    // The clock, in lives, modulo 256.
    lives: f32,
    // The share of a source's particles that the season, the hour and the weather allow.
    share: f32,
    // How far a plume leans over a life.
    lean_m: vec2f,
    wander_m: f32,
    reach_m: f32,
    shape: u32,
    count: f32,
    growth: f32,
    glow: f32,
}

@group(1) @binding(0) var<uniform> motes: array<Mote, 16>;

struct MotePoint {
    @builtin(position) clip: vec4f,
    // From -1 to 1 across it, and its clearance from the ground in radii.
    @location(0) place: vec3f,
    @location(1) @interpolate(flat) colour: vec4f,
    // Where it reads its noise, its shape, and its glow.
    @location(2) @interpolate(flat) traits: vec4f,
}

// The ground or the water, from the camera.
fn floor_under_m(offset_m: vec3f) -> f32 {
    let source = source_of(cell_of_offset(offset_m));
    return max(settled_m(spline_m(source.cell), source) + fine_at(offset_m).rise_m, water_level(source).x) - frame.camera.y;
}

@vertex
fn place_mote(
    @builtin(vertex_index) vertex: u32,
    @location(0) source_m: vec3f,
    @location(1) presence: f32,
    @location(2) identity: vec2u,
) -> MotePoint {
    read_params();
    let mote = motes[identity.y];
    let index = vertex / 6u;
    let own = scramble(identity.x + index);
    let fate = unpack4x8unorm(own);
    let lives = mote.lives + fate.x;
    let age = fract(lives);
    let bits = scramble(own + (u32(lives) & 255u));
    let luck = unpack4x8unorm(bits);
    let more = unpack4x8unorm(scramble(bits));
    // They join one by one as conditions improve, and each fades in.
    var opacity = mote.opacity * saturate(6.0 * (1.17 * presence * mote.share - (f32(index) + fate.y) / mote.count));
    if opacity == 0.0 {
        return MotePoint();
    }

    var offset_m = offset_of(floor(source_m), fract(source_m));
    var across_m = (luck.xy * 2.0 - 1.0) * mote.spread_m;
    let turn = TAU * (cycle_of(state.clock_s, 0.12 + 0.25 * fate.z) + luck.z);
    across_m += mote.wander_m * vec2f(cos(turn), sin(2.0 * turn + TAU * luck.w)) * select(age, 1.0, mote.span_m > 0.0);
    var risen = age;
    if mote.span_m > 0.0 {
        // It crosses its span with the wind, and comes back unseen.
        let along = fract(more.xy + mote.drift) - 0.5;
        let edges = saturate(6.0 * (0.5 - abs(along)));
        across_m += along * mote.span_m;
        opacity *= edges.x * edges.y * saturate(12.0 * min(age, 1.0 - age));
    } else {
        across_m += mote.lean_m * age * (0.3 + 0.7 * age);
        risen = age * (1.6 - 0.6 * age);
        opacity *= saturate(10.0 * age) * (1.0 - age) * (1.0 - 0.5 * age);
    }
    offset_m += vec3f(across_m.x, 0.0, across_m.y);
    if mote.span_m > 0.0 {
        offset_m.y = floor_under_m(offset_m);
    }
    offset_m.y += mix(mote.heights_m.x, mote.heights_m.y, risen) * (0.35 + 0.65 * more.z);

    let distance_m = length(offset_m);
    let true_m = 0.5 * mote.size_m * (0.6 + 0.8 * more.w) * mix(1.0, mote.growth, age);
    // What is smaller than a pixel is drawn a pixel wide, and fainter. What would fill the view is left out.
    let radius_m = max(true_m, select(1.0, 2.0, mote.glow > 0.0) * distance_m * frame.pixel_radians);
    opacity *= true_m / radius_m * (1.0 - smoothstep(0.55, 0.9, distance_m / mote.reach_m)) * smoothstep(1.5, 4.0, distance_m / max(true_m, 0.2));
    if mote.shape == PUFF {
        // Close to, spray and smoke are a thin veil; at full strength each puff shows as a ball.
        opacity *= mix(0.2, 1.0, smoothstep(8.0, 45.0, distance_m));
    }
    if opacity < 0.004 || dot(offset_m, frame.forward) < 0.0 {
        return MotePoint();
    }

    let ray = offset_m / distance_m;
    var wide = normalize(frame.right);
    var tall = normalize(frame.up);
    var caught = 0.6;
    if mote.shape == LEAF {
        let spin = TAU * (cycle_of(state.clock_s, 0.4 + 0.7 * fate.w) + luck.x);
        wide = vec3f(cos(turn) * 0.87, 0.5 * sin(3.0 * turn), sin(turn) * 0.87);
        tall = 0.62 * (vec3f(-sin(turn), 0.0, cos(turn)) * cos(spin) + vec3f(0.0, sin(spin), 0.0));
        caught = 0.35 + 0.6 * abs(dot(normalize(cross(wide, tall)), state.key_direction));
    } else if mote.shape == WISP {
        tall *= 0.22;
    }
    let corner = vec2f((vec2u(0x32u, 0x2cu) >> vec2u(vertex % 6u)) & vec2u(1u)) * 2.0 - 1.0;
    let corner_m = offset_m + radius_m * (corner.x * wide + corner.y * tall);
    var clearance = 1.0;
    if mote.shape >= PUFF {
        clearance = (corner_m.y - floor_under_m(corner_m)) / (radius_m * length(tall));
    }

    const UP = vec3f(0.0, 1.0, 0.0);
    let light = light_at(offset_m, UP);
    // Small things scatter light onward.
    let onward = saturate(dot(ray, state.key_direction));
    let received = irradiance(UP, Light(0.0, light.open)) + state.key * light.key * (caught + 0.8 * onward * onward * onward * onward) + lamp_light(offset_m, UP);
    let albedo = mix(mote.colour, mote.second, luck.w);
    var colour = albedo * received;
    if mote.glow > 0.0 {
        colour = albedo * mote.glow;
        opacity *= smoothstep(-0.3, 0.7, sin(TAU * (cycle_of(state.clock_s, 0.2 + 0.2 * fate.w) + fate.z)));
    }
    return MotePoint(frame.clip_from_offset * vec4f(corner_m, 1.0), vec3f(corner, clearance), vec4f(through_air(colour, offset_m, 0.0), opacity),
        vec4f(luck.zw + 0.06 * age, f32(mote.shape), mote.glow));
}

@fragment
fn shade_mote(point: MotePoint) -> @location(0) vec4f {
    read_params();
    let at = point.place.xy;
    let shape = u32(point.traits.z);
    let inside = saturate(1.0 - dot(at, at));
    var cover = saturate(2.5 * inside);
    var colour = point.colour.rgb;
    if shape == LEAF {
        cover = saturate(8.0 * ((1.0 - at.x * at.x) * (0.9 - 0.3 * at.x) - abs(at.y)));
    } else if shape >= PUFF {
        let billows = textureSampleLevel(cloud_noise, tiling, point.traits.xy + 0.11 * at, 1.0).r * 2.0 - 1.0;
        cover = inside * saturate(inside + 1.4 * billows) * saturate(2.0 * point.place.z);
        colour *= 1.0 + 0.18 * at.y + 0.2 * billows;
    } else if point.traits.w > 0.0 {
        cover = inside * inside * inside;
    }
    return vec4f(colour, point.colour.a * cover);
}
