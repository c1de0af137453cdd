// Draws the blades of the tufts that `place.wgsl` chose.

#include "render/decals/pressed.wgsl"
#include "render/grass/tuft.wgsl"

@group(2) @binding(9) var<storage, read> tufts: array<Tuft>;
@group(2) @binding(10) var pressed_map: texture_2d<f32>;

// What a leaf multiplies the light that passes through it by, over its own colour.
const THROUGH_A_BLADE = vec3f(1.5, 1.38, 0.55);

struct BladePoint {
    @builtin(position) clip: vec4f,
    // A thin triangle would give wild values at a pixel's centre that it does not cover.
    @location(0) @interpolate(perspective, centroid) colour: vec3f,
    @location(1) @interpolate(perspective, centroid) snow: vec4f,
}

fn unpacked(halves: vec2u) -> vec4f {
    return vec4f(two_floats(halves.x), two_floats(halves.y));
}

// `up` runs from 0 at the root to 1 at the tip, `side` from -1 to 1, and `curved` from 0 for one triangle to 1.
fn blade_point(tuft: Tuft, blade: u32, up: f32, side: f32, curved: f32) -> BladePoint {
    let bits = scramble(tuft.seed + blade + 1u);
    let luck = unpack4x8unorm(bits);
    let fate = unpack4x8unorm(bits * 0x9e3779b9u);
    let sizes_m = two_floats(tuft.sizes_m);
    let out = luck.xy * 2.0 - 1.0;
    let from_middle_m = out * sizes_m.x;
    // One blade in sixty is a stalk that has gone to seed.
    let stalk = step(0.984, fate.w);
    let pressed = pressed_at(pressed_map, tuft.offset_m.xz + from_middle_m);
    let height_m = (1.0 - pressed.x) * tuft.height_m * (0.55 + 0.55 * luck.z + 0.35 * stalk);

    let bend = two_floats(tuft.bend);
    let flutter = sin(TAU * (cycle_of(state.clock_s, 1.1 + fate.z) + luck.w));
    let corn = f32(tuft.seed & 1u);
    let splay = (0.4 * out + 0.8 * (fate.xy - 0.5)) * (1.0 - 0.6 * max(stalk, corn));
    let lean = splay + bend * (0.7 + 0.5 * luck.w + 0.2 * flutter) + 0.16 * flutter * vec2f(-bend.y, bend.x);
    let toward_tip = normalize(vec3f(lean.x, 1.0, lean.y));
    // It starts under the ground, which is not quite a plane.
    let root_m = tuft.offset_m + vec3f(from_middle_m.x, dot(from_middle_m, two_floats(tuft.rise)) - 0.02, from_middle_m.y);
    let arch = curved * 1.1 * up * (1.0 - up) * (vec3f(0.0, 1.15, 0.0) - toward_tip);
    let ray = normalize(root_m);
    let flat = normalize(cross(toward_tip, ray) + vec3f(1e-4, 0.0, 0.0));
    let half_m = 0.5 * saturate(4.0 - 4.0 * pressed.x) * sizes_m.y * (0.6 + 0.7 * fate.z) * (1.0 - 0.55 * stalk) * mix(1.0 - up, mix(0.8 * (1.0 - up * up * up), select(0.16, 0.7, up > 0.5) * (1.0 - step(0.99, up)), corn), curved);
    let offset_m = root_m + (height_m + 0.02) * (up * toward_tip + arch) + side * half_m * flat;

    // Its root has the ground's colour. The rest is linear in `up`, so that both kinds of blade agree.
    let shaded = unpacked(tuft.shaded);
    let sunlit = unpacked(tuft.sunlit);
    let haze = unpacked(tuft.haze);
    let snowy = unpacked(tuft.snowy);
    let at_root = (shaded.rgb + sunlit.rgb * sunlit.a) * shaded.a;
    // A blade that leans away from the light shows it its face, and stands up into a low sun.
    let facing = max(sunlit.a, 0.5) * max(1.0 - 0.55 * dot(splay, state.key_direction.xz), 0.0);
    let behind = saturate(dot(ray, state.key_direction));
    let glow = meadow.glow * behind * behind * behind * behind;
    let hue = mix(vec3f(1.3, 1.39, 1.0), vec3f(1.9, 1.6, 1.3), stalk) * (0.72 + 0.33 * luck.z + 0.3 * fate.x);
    let at_tip = (shaded.rgb + sunlit.rgb * mix(sunlit.a, facing, haze.a)) * mix(vec3f(1.0), hue, haze.a) + sunlit.rgb * THROUGH_A_BLADE * glow * haze.a;
    return BladePoint(frame.clip_from_offset * vec4f(offset_m, 1.0), mix(at_root, at_tip, up) * (1.0 - pressed.y) + haze.rgb, vec4f(snowy.rgb + haze.rgb, snowy.a * (up + 0.25 * (1.0 - curved))));
}

// Seven vertices a blade, in pairs from the root.
@vertex
fn place_curved(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> BladePoint {
    read_params();
    let tuft = tufts[index];
    let corner = vertex % 7u;
    let up = f32(corner / 2u) / 3.0;
    let curved = 1.0 - smoothstep(0.7, 1.0, length(tuft.offset_m) / meadow.curved_m);
    return blade_point(tuft, vertex / 7u, up * (1.3 - 0.3 * up), f32(corner % 2u) * 2.0 - 1.0, curved);
}

@vertex
fn place_straight(@builtin(vertex_index) vertex: u32) -> BladePoint {
    read_params();
    let blade = vertex / 3u;
    let corner = vertex % 3u;
    let tuft = tufts[arrayLength(&tufts) - 1u - blade / BLADES_A_TUFT];
    return blade_point(tuft, blade % BLADES_A_TUFT, f32(corner / 2u), f32(corner % 2u) * 2.0 - 1.0, 0.0);
}

@fragment
fn shade_blade(point: BladePoint) -> @location(0) vec4f {
    read_params();
    return vec4f(mix(point.colour, point.snow.rgb, saturate(2.5 * point.snow.a - 1.35)), 1.0);
}
