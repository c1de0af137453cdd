// The surface of running water.
//
// Noise is carried downstream in two phases half a cycle apart, and each starts again while the
// other shows (Vlachos, 2010). So a fast middle never shears away from slow banks.

#include "render/rivers.wgsl"
#include "render/water/shine.wgsl"

// In one cycle the noise goes as far as the water does in this time.
const FLOW_CYCLE_S = 2.0;

// Noise carried `carried_m` in each cycle, on the river's own coordinates.
fn carried_noise(along_m: vec2f, carried_m: vec2f, pixel_m: f32, tile_m: f32, turn: vec2f) -> vec4f {
    let phases = fract(water_look.flow_phase + vec2f(0.0, 0.5)) - 0.5;
    let weights = 1.0 - 2.0 * abs(phases);
    let across = vec2f(pixel_m, 0.0);
    let first = noise(water_noise, Footprint(along_m - carried_m * phases.x, across, across.yx), tile_m, turn);
    let second = noise(water_noise, Footprint(along_m - carried_m * phases.y + 0.37 * tile_m, across, across.yx), tile_m, turn);
    // A plain mean of unrelated noises has less contrast than either, and would pulse.
    return (first * weights.x + second * weights.y) / length(weights);
}

// `depth_m` is down to what the pixel shows, and `floor_m` down to the channel's bed.
fn running_sheen(current: Current, crossing: Crossing, depth_m: f32, floor_m: f32) -> Sheen {
    let half_m = current.half_width_m;
    let speed = current.speed_m_per_s;
    let pixel_m = crossing.pixel_m * min(0.8 * inverseSqrt(abs(crossing.ray.y) + 1e-4), 1.5);
    var sheen: Sheen;
    sheen.depth_m = max(depth_m, 0.0);
    sheen.rough = 0.15 + 0.1 * min(speed, 3.0);

    var swirls = vec4f(0.0);
    var broad = vec4f(0.0);
    var slope = vec2f(-min(current.drop, 0.5), 0.0);
    if pixel_m < 8.0 {
        let carried_m = FLOW_CYCLE_S * (vec2f(speed, 0.0) + water_look.drift_m_per_s * saturate(1.0 - speed));
        let scales = water_look.ripple_scales;
        // Swirls are drawn out downstream, and show the flow from further off than ripples can.
        const DRAWN_OUT = vec2f(0.4, 1.0);
        swirls = carried_noise(current.along_m * DRAWN_OUT, carried_m * DRAWN_OUT, pixel_m, 23.0, vec2f(0.96, 0.28));
        broad = carried_noise(current.along_m, carried_m, pixel_m, WATER_NOISE_CELLS / scales.x, vec2f(0.8, -0.6));
        var gradient = 0.8 * scales.x * broad.gb + 1.3 * swirls.gb;
        if FINE && pixel_m * scales.y < 1.0 {
            let fine = carried_noise(current.along_m, carried_m, pixel_m, WATER_NOISE_CELLS / scales.y, vec2f(0.28, 0.96));
            gradient += 0.2 * scales.y * fine.gb;
            broad.a += 0.3 * fine.a;
        }
        slope += (water_look.ripple_m + water_look.ripple_gain * speed) * WATER_NOISE_GRADIENT * gradient;
    }
    sheen.slope = current.heading * slope.x + vec2f(-current.heading.y, current.heading.x) * slope.y;

    // Two unrelated scales, multiplied: about 1, in tongues that are torn into lace.
    let froth = max(1.0 + 1.9 * swirls.a, 0.0) * mix(max(1.7 - 4.2 * abs(broad.a), 0.1), 1.0, saturate(1.2 * pixel_m * water_look.ripple_scales.x));
    let bank = saturate(1.0 - column_m(depth_m, crossing.ray) / (water_look.bank_foam_m + 1e-9)) / (1.0 + 6.0 * pixel_m);
    let churn = water_look.drop_foam * sqrt(smoothstep(0.015, 0.6, current.drop));
    // Any quick water carries a few flecks, by which the eye follows it.
    let flecks = 0.22 * saturate(1.5 * speed);
    // It nears its cap and never meets it, so that even a fall keeps its streaks.
    let stirred = max((max(0.6 * bank, 0.95 * churn) + flecks) * froth + 0.2 * churn - 0.22, 0.0);
    sheen.foam = water_look.most_foam * stirred * stirred / (0.45 + stirred * stirred);

    // From afar it clouds sooner and shows more sky, so that a brook reads as water.
    let thread = saturate(1.5 * crossing.pixel_m / half_m);
    let deep = smoothstep(water_look.opacity_depths_m.x, max(water_look.opacity_depths_m.y, water_look.opacity_depths_m.x + 1e-3), depth_m);
    // An unbroken white line would read as a road.
    sheen.foam *= 1.0 - 0.6 * saturate(thread + 0.4 * pixel_m);
    sheen.opacity = mix(water_look.opacity * deep, 0.9, thread);
    let ramped = select(1.0, 0.55 + 0.2 * afar(crossing.distance_m), water_look.refracts > 0.0);
    let streaked = 1.0 + 0.45 * swirls.r;
    sheen.ramp = ramped * streaked * mix(water_look.river_shallow, water_look.river_deep, saturate(floor_m / water_look.river_ramp_m));
    sheen.murk = ((1.0 - ramped) * streaked + 0.8 * thread) * water_look.river_murk;
    return sheen;
}
