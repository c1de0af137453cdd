// Fields and gardens through the year: furrows, green shoots, standing corn and stubble.

#include "render/ground.wgsl"
#include "render/works/laid.wgsl"

const YOUNG_CORN = vec3f(0.11, 0.18, 0.042);
const WHEAT = vec3f(0.31, 0.228, 0.066);
const BARLEY = vec3f(0.3, 0.26, 0.11);
const STUBBLE = vec3f(0.25, 0.205, 0.1);
const CABBAGES = vec3f(0.068, 0.145, 0.055);
const BEANS = vec3f(0.125, 0.215, 0.03);
const BEET = vec3f(0.115, 0.06, 0.055);
const SHOOTS_M = 0.08;
const STUBBLE_M = 0.14;
const CORN_M = 0.95;
const GREENS_M = 0.3;
// From one furrow to the next, and from one strip of them to the next.
const FURROW_M = 0.85;
const STRIP_M = 6.8;
// The plough turns on this much of each end.
const HEADLAND_M = 2.2;

struct Crop {
    // The plants' colour, and how much of the soil they hide.
    albedo: vec3f,
    share: f32,
    // Multiplies the soil's colour, and the slope of its furrows.
    soil: f32,
    tilt: vec2f,
    blades: Sward,
    // 1 for corn, whose blades are stalks with ears, and -1 for broad leaves.
    habit: f32,
}

// A wave across the rows, which fades before it is too fine to see: its height, and its slope.
fn row_wave(rows: Rows, period_m: f32, wobble_m: f32) -> vec2f {
    let angle = TAU * (rows.across_m + wobble_m) / period_m;
    return vec2f(-cos(angle), sin(angle)) * (1.0 - smoothstep(0.15, 0.5, rows.filter_m / period_m));
}

// `shares` are of grain, greens and ploughland, and sum to 1. `clods` is a fine noise.
fn crop_at(shares: vec3f, luck: vec4f, rows: Rows, mottle: Mottle, clods: f32) -> Crop {
    // Each field is a few weeks early or late. Where there is no winter, each keeps to a time of its own.
    let season = mix(fract(state.season + 0.13 * (luck.x - 0.4)), 0.3 + 0.42 * luck.x, luck.w);
    let wobble_m = select(0.45 * mottle.thicket.a + 0.14 * mottle.field.r, 0.0, rows.is_garden) + 0.09 * mottle.step.r + 0.12 * clods;
    let in_field = select(smoothstep(0.6 * HEADLAND_M, HEADLAND_M, rows.end_m), 1.0, rows.is_garden);
    let furrow = row_wave(rows, FURROW_M, wobble_m) * in_field;
    let strip = row_wave(rows, STRIP_M * (0.7 + 0.6 * luck.z), wobble_m).x * in_field * f32(!rows.is_garden);
    let vigour = 0.5 * mottle.thicket.r + 0.45 * mottle.field.a + 0.3 * mottle.step.a;

    // Wheat is sown in autumn, and lies green through the winter. Barley waits for spring.
    let barley = smoothstep(0.3, 0.7, luck.y);
    let overwintering = 0.55 * (1.0 - barley);
    let is_resown = season > 0.9;
    let sprouted = select(max(smoothstep(0.13, 0.3, season + 0.04 * vigour), overwintering), overwintering * smoothstep(0.9, 0.98, season), is_resown);
    let reaped = f32(season > 0.64 && !is_resown);
    let ripe = smoothstep(0.29, 0.41, season - 0.06 * vigour) * f32(!is_resown);
    let corn = mix(mix(YOUNG_CORN, mix(WHEAT, BARLEY, barley), ripe), STUBBLE, reaped);
    let standing = sprouted * (1.0 - reaped * smoothstep(0.84, 0.9, season));
    let corn_share = saturate(standing * mix(1.25, 0.8, reaped) + furrow.x * standing * mix(1.1 - sprouted, 0.25, reaped));

    // Each row of a garden has a plant of its own.
    let row = floor((rows.across_m + wobble_m) / (2.0 * FURROW_M));
    let sort = select(luck.y * 0.8, mix(0.5, fract(luck.y + 0.38 * row), saturate(2.0 - 2.0 * rows.filter_m)), rows.is_garden);
    let greens = mix(mix(CABBAGES, BEANS, smoothstep(0.2, 0.6, sort)), BEET, smoothstep(0.84, 0.88, sort));
    let leafy = smoothstep(0.18, 0.38, season + 0.05 * vigour) * (1.0 - smoothstep(0.76, 0.86, season));
    let resolved = saturate(length(furrow));
    let in_row = smoothstep(-0.3, 0.3, furrow.x + 0.8 * leafy - 1.05 + 0.7 * mottle.step.r) * saturate(4.0 * leafy);
    let greens_share = mix(0.62 * leafy, in_row, resolved);

    var crop: Crop;
    let plants = shares.xy * vec2f(corn_share, greens_share);
    crop.share = plants.x + plants.y;
    crop.albedo = mix(corn * (1.0 + 0.07 * furrow.x), greens, (plants.y + 1e-3 * shares.y) / (crop.share + 1e-3));
    crop.albedo *= (0.88 + 0.24 * luck.z) * (1.0 + 0.065 * strip + 0.3 * vigour * look.variation);
    crop.soil = (0.72 + 0.4 * luck.z) * (1.0 + 0.2 * furrow.x + 0.09 * strip + 0.25 * vigour * look.variation);
    crop.tilt = rows.aside * furrow.y * (0.3 + 0.35 * mottle.step.a) * (1.0 - 0.85 * crop.share);
    let corn_m = mix(mix(SHOOTS_M, CORN_M, smoothstep(0.12, 0.36, season) * f32(!is_resown)), STUBBLE_M, reaped);
    crop.blades = Sward(smoothstep(0.3, 0.9, crop.share), dot(shares.xy, vec2f(corn_m, GREENS_M * leafy)) * (1.0 + 0.25 * vigour));
    crop.habit = shares.x * f32(season <= 0.64) * smoothstep(0.27, 0.34, season) - shares.y;
    return crop;
}
