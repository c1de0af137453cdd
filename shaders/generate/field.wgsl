// The field at a place, and the passes that sample it; the twin of `field/kernels.rs`, which
// explains it.

#include "generate/continent.wgsl"
#include "generate/rock.wgsl"
#include "generate/style.wgsl"
#include "generate/units.wgsl"
#include "hooks/field.wgsl"

@group(0) @binding(1) var<storage, read_write> new_base: array<i32>;
@group(0) @binding(2) var<storage, read_write> new_pin: array<i32>;
@group(0) @binding(3) var<storage, read_write> new_uplift_rock: array<i32>;
@group(0) @binding(4) var<storage, read_write> new_keep_basin: array<i32>;
@group(0) @binding(5) var<storage, read_write> new_height: array<i32>;
@group(0) @binding(6) var<storage, read_write> new_climate: array<i32>;
@group(0) @binding(7) var<storage, read_write> new_texture: array<i32>;
@group(0) @binding(8) var<storage, read_write> new_trend: array<i32>;

const SURREAL_KEEP: f32 = 0.92;

// What `field_hook` may change.
struct FieldPoint {
    position_m: vec2f,
    height: f32,
    uplift: f32,
    keep: f32,
}

struct Place {
    land: Continent,
    point: vec2f,
    height: f32,
    uplift: f32,
    keep: f32,
    swell: f32,
    ridge: f32,
    trend: f32,
    surreal: f32,
}

fn unhooked_place(cell: vec2u) -> Place {
    var land = continent(cell);
    let point = vec2f(mul(land.side.x, field.half_landforms.x), mul(land.side.y, field.half_landforms.y));

    var logs: array<f32, 5>;
    var push = vec2f(0.0);
    for (var index = 0; index < 5; index++) {
        if index == 2 {
            push = vec2f(sub(exp_2(logs[0]), 0.7), sub(exp_2(logs[1]), 0.7));
        }
        let layer = field.layers[index];
        let pushed = vec2f(mad(push.x, layer.warp_reach, point.x), mad(push.y, layer.warp_reach, point.y));
        logs[index] = log_value(layer, pushed);
    }
    let bands = add(add(logs[2], logs[3]), logs[4]);

    land.inland = mad(sub(exp_2(logs[2]), 1.0), 0.05, land.inland);
    let inland = land.inland;
    let running = octaves(scaled(point, field.trend_frequency), stream(field.seed, TREND), 2u, 0.4);
    let trend = saturate(mad(running, 0.8, 0.5));
    let tilt = sub(add(ease(trend, 0.8, 5.0), ease(trend, 0.0, 5.0)), 1.0);
    let relief = mul(mul(land.massif, emergence(inland)), mad(tilt, field.trend_strength, 1.0));

    let ridge = ridged(point);
    let ridges = blend(1.0, mad(ridge, 1.25, 0.25), field.ridges);
    let uplift = mul(mul(exp_2(mul(bands, mad(field.smoothness, -0.45, 1.1))), ridges), relief);
    let ashore = ease(inland, 0.0, 3.5);
    let shelf = mul(clamp(inland, 0.0, 0.3), 0.1);
    var height = mad(mul(uplift, 1.25), ashore, shelf);

    var surreal = 0.0;
    if field.surreal_share > 0.0 {
        surreal = surreal_mask(point);
        let blades = blend(1.0, mad(square(ridge), 2.2, 0.2), mad(field.sharpness, 0.7, 0.15));
        let tall = mul(mul(exp_2(mul(bands, mad(field.sharpness, 0.5, 0.8))), blades), blend(relief, 1.0, 0.3));
        let stepped = terraced(mad(mul(tall, 1.1), ashore, shelf));
        height = blend(height, mad(craters(point), ease(inland, 0.0, 8.0), stepped), surreal);
    }
    let depth = mad(exp_2(mul(min(inland, 0.0), mad(land.massif, 3.0, 1.0))), 0.35, -0.35);

    let swell = mul(exp_2(logs[2]), relief);
    return Place(land, point, add(height, depth), uplift, mul(surreal, SURREAL_KEEP), swell, ridge, trend, surreal);
}

fn place(cell: vec2u) -> Place {
    var here = unhooked_place(cell);
    let hooked = field_hook(FieldPoint(here.land.side * field.half_m, here.height, here.uplift, here.keep));
    here.height = clamp(hooked.height, -0.35, 1.6);
    here.uplift = hooked.uplift;
    here.keep = hooked.keep;
    return here;
}

// Readies the exact arithmetic, and says whether an invocation has a sample to work on.
fn begin(id: vec3u) -> bool {
    opaque_zero = field.zero;
    return all(id.xy < field.size);
}

@compute @workgroup_size(16, 8)
fn survey(@builtin(global_invocation_id) id: vec3u) {
    if !begin(id) { return; }
    let here = place(id.xy);
    let land = here.land;

    let old_shore = mad(square(land.massif), -0.025, -0.0003);
    let at_sea = here.height < old_shore && land.inland < 0.0;
    let on_border = any(id.xy == vec2u(0u)) || any(id.xy + 1u == field.size);
    var pin = FREE;
    if field.has_sea != 0u {
        pin = select(pin, to_int(mul(old_shore, UNITS_PER_PEAK)), at_sea || on_border);
    } else if field.reach > 1.0 {
        pin = select(pin, to_int(mul(mad(land.massif, 0.15, 0.01), UNITS_PER_PEAK)), on_border);
    }
    let hollows = octaves(scaled(land.square, 4.2), stream(field.seed, BASINS), 2u, 0.4);
    let basin = mul(mul(ease(hollows, 0.1, 1.5), ease(land.inland, 0.08, 5.0)), min(mad(here.swell, 1.5, 0.05), 1.0));

    let index = id.y * field.size.x + id.x;
    new_base[index] = to_int(mul(here.height, UNITS_PER_PEAK));
    new_pin[index] = pin;
    new_uplift_rock[index] = pack_shares(mul(here.uplift, 0.5), rock_beds(field.seed, land.square));
    new_keep_basin[index] = pack_shares(here.keep, basin);
}

@compute @workgroup_size(16, 8)
fn sketch(@builtin(global_invocation_id) id: vec3u) {
    if !begin(id) { return; }
    // A hook's sliders must not move the main rivers, any more than ours do.
    let here = unhooked_place(id.xy);
    let land = here.land;
    let inland = land.inland;
    let uplift = mul(mul(here.uplift, blend(0.1, 1.0, ease(inland, -0.1, 10.0))), 1.3);
    let tilt = select(0.6, 0.1, field.has_sea != 0u);
    let pits = low_share(lattice_hash(vec2i(id.xy), stream(field.seed, PRIMORDIAL)));
    let height = mad(uplift, tilt, mad(min(inland, 0.15), 0.3, mul(pits, 0.08)));

    let index = id.y * field.size.x + id.x;
    new_base[index] = to_int(mul(height, UNITS_PER_PEAK));
    new_pin[index] = FREE;
    new_uplift_rock[index] = pack_shares(mul(uplift, 0.5), rock_beds(field.seed, land.square));
    new_keep_basin[index] = 0;
}

fn climate(point: vec2f, first_stream: u32, share: f32) -> f32 {
    let broad = octaves(scaled(point, 0.6), stream(field.seed, first_stream), 2u, 0.5);
    let fine = octaves(scaled(point, 1.7), stream(field.seed, first_stream + 1u), 3u, 0.5);
    return mul(blend(broad, fine, share), 0.4);
}

@compute @workgroup_size(16, 8)
fn traits(@builtin(global_invocation_id) id: vec3u) {
    if !begin(id) { return; }
    let here = place(id.xy);
    let uplift = mul(here.uplift, field.fractal_share);
    let region = scaled(here.point, field.climate_frequency);
    let mask = noise(scaled(region, 0.5), stream(field.seed, CLIMATE_MASK));
    let heat = add(climate(region, HEAT, min(here.ridge, 1.0)), field.heat);
    let moisture = add(climate(region, MOISTURE, ease(mask, -0.5, 1.0)), field.moisture);
    let uneven = mad(noise(scaled(here.point, 4.0), stream(field.seed, ROUGHNESS)), 0.25, 0.3);
    let roughness = mul(mad(uplift, 0.7, uneven), mul(field.roughness, 2.0));
    let rockiness = mul(mad(uplift, 0.5, mul(rock_beds(field.seed, here.land.square), 0.7)), mul(field.rockiness, 2.0));

    let index = id.y * field.size.x + id.x;
    new_height[index] = pack_shares(here.height, uplift);
    new_climate[index] = pack_shares(heat, moisture);
    new_texture[index] = pack_shares(roughness, rockiness);
    new_trend[index] = pack_shares(here.trend, mul(here.surreal, field.fractal_share));
}
