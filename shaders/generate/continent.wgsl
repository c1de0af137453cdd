// The big shape: coast, mountains and plains; the twin of `field/continent.rs`, which explains it.

#include "generate/field_uniform.wgsl"
#include "generate/noise.wgsl"

const PLAINS_RELIEF: f32 = 0.11;
const FAR_INLAND: f32 = 0.4;

struct Continent {
    side: vec2f,
    square: vec2f,
    inland: f32,
    massif: f32,
}

fn soft_sign(x: f32) -> f32 {
    return mul(x, inverse_root(mad(x, x, 1.0)));
}

fn continent(cell: vec2u) -> Continent {
    let side = vec2f(mad(f32(cell.x), field.side_per_cell.x, -field.reach), mad(f32(cell.y), field.side_per_cell.y, -field.reach));
    let even = vec2f(mul(side.x, field.half_square.x), mul(side.y, field.half_square.y));

    let bent = vec2f(
        mad(noise(scaled(even, 1.1), stream(field.seed, BEND_X)), 0.25, side.x),
        mad(noise(scaled(even, 1.1), stream(field.seed, BEND_Z)), 0.25, side.y),
    );
    let along = mad(bent.x, field.uphill.x, mul(bent.y, field.uphill.y));
    let wander = octaves(scaled(even, 1.6), stream(field.seed, MASSIF), 2u, 0.5);
    let massif = blend(PLAINS_RELIEF, 1.0, ease(mad(wander, 0.3, along), field.mountain_front, 1.35));

    var inland = FAR_INLAND;
    if field.has_sea != 0u {
        let xx = square(side.x);
        let zz = square(side.y);
        let radius = root(blend(add(xx, zz), root(add(square(xx), square(zz))), 0.4));
        let rim = scaled(even, mad(inverse(add(radius, 0.25)), 0.8, 1.15));
        let bays = octaves(rim, stream(field.seed, BAYS), 4u, 0.45);
        let bay = mad(soft_sign(mad(bays, 1.6, mad(massif, -0.35, -0.2))), 0.5, 0.5);
        let coves = octaves(scaled(even, 9.0), stream(field.seed, COVES), 4u, 0.55);
        let cove = mad(soft_sign(coves), 0.05, 0.05);
        inland = sub(sub(field.shore, radius), mul(mad(bay, bay, cove), field.bay_depth));
        let winding = vec2f(mul(bent.x, field.half_square.x), mul(bent.y, field.half_square.y));
        let strait = noise(scaled(winding, 2.1), stream(field.seed, STRAITS));
        inland = min(inland, sub(abs(mad(strait, 0.5, mul(coves, 0.04))), field.strait_width));
    }
    return Continent(side, even, inland, massif);
}

fn emergence(inland: f32) -> f32 {
    return blend(0.3, 1.0, ease(inland, -0.05, 3.5));
}
