//! The field at a place, and the passes that sample it. The twin of `shaders/generate/field.wgsl`.

use super::continent::{Continent, continent, emergence};
use super::layer::log_value;
use super::rock::rock_beds;
use super::style;
use super::uniform::{FieldUniform, streams};
use crate::erosion::{FREE, UNITS_PER_PEAK};
use crate::machine::{Block, Entry, pass};
use crate::maths::*;

pass!(SURVEY: FieldUniform = survey() -> (new_base, new_pin, new_uplift_rock, new_keep_basin));
pass!(SKETCH: FieldUniform = sketch() -> (new_base, new_pin, new_uplift_rock, new_keep_basin));
pass!(TRAITS: FieldUniform = traits() -> (new_height, new_climate, new_texture, new_trend));

pub const ENTRIES: [Entry; 3] = [SURVEY.entry, SKETCH.entry, TRAITS.entry];

/// How much of its shape surreal land keeps through erosion.
const SURREAL_KEEP: f32 = 0.92;

struct Place {
    continent: Continent,
    /// The position in landforms.
    point: Point,
    /// In peak heights, with the sea's surface at 0.
    height: Floats,
    uplift: Floats,
    /// The uplift of the ranges alone, without their finer shapes.
    swell: Floats,
    ridge: Floats,
    trend: Floats,
    surreal: Floats,
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
#[inline(never)]
fn place(field: &FieldUniform, at: Block) -> Place {
    let mut continent = continent(field, at);
    let Continent { side, massif, .. } = continent;
    let point = Point { x: side.x * field.half_landforms[0], z: side.z * field.half_landforms[1] };

    let mut logs = [Floats::from(0.0); 5];
    let mut push = Point { x: 0.0.into(), z: 0.0.into() };
    for (index, layer) in field.layers.iter().enumerate() {
        if index == 2 {
            push = Point { x: exp_2(logs[0]) - 0.7, z: exp_2(logs[1]) - 0.7 };
        }
        let reach = layer.warp_reach;
        logs[index] =
            log_value(layer, Point { x: push.x * reach + point.x, z: push.z * reach + point.z });
    }
    let bands = (logs[2] + logs[3]) + logs[4];

    // Ranges run out to sea as capes.
    continent.inland += (exp_2(logs[2]) - 1.0) * 0.05;
    let inland = continent.inland;
    let running =
        octaves(point.scaled(field.trend_frequency), stream(field.seed, streams::TREND), 2, 0.4);
    let trend = (running * 0.8 + 0.5).clamp(0.0, 1.0);
    let tilt = (ease(trend, 0.8, 5.0) + ease(trend, 0.0, 5.0)) - 1.0;
    let relief = (massif * emergence(inland)) * (tilt * field.trend_strength + 1.0);

    let ridge = style::ridged(field, point);
    let ridges = blend(1.0, ridge * 1.25 + 0.25, field.ridges);
    let uplift = (exp_2(bands * (field.smoothness * -0.45 + 1.1)) * ridges) * relief;
    let ashore = ease(inland, 0.0, 3.5);
    let shelf = inland.clamp(0.0, 0.3) * 0.1;
    let mut height = (uplift * 1.25) * ashore + shelf;

    let mut surreal = Floats::from(0.0);
    if field.surreal_share > 0.0 {
        surreal = style::surreal_mask(field, point);
        let blades = blend(1.0, (ridge * ridge) * 2.2 + 0.2, field.sharpness * 0.7 + 0.15);
        let tall =
            (exp_2(bands * (field.sharpness * 0.5 + 0.8)) * blades) * blend(relief, 1.0, 0.3);
        let stepped = style::terraced(field, (tall * 1.1) * ashore + shelf);
        let cratered = style::craters(field, point) * ease(inland, 0.0, 8.0) + stepped;
        height = blend(height, cratered, surreal);
    }
    // The seabed falls faster off mountains than off plains.
    let depth = exp_2(inland.min(0.0) * (massif * 3.0 + 1.0)) * 0.35 + -0.35;
    let height = (height + depth).clamp(-0.35, 1.6);
    Place {
        continent,
        point,
        height,
        uplift,
        swell: exp_2(logs[2]) * relief,
        ridge,
        trend,
        surreal,
    }
}

/// What erosion takes.
#[inline(always)]
fn survey(field: &FieldUniform, at: Block, []: [&[i32]; 0]) -> [Ints; 4] {
    let Place { continent, height, uplift, swell, surreal, .. } = place(field, at);
    let Continent { square, inland, massif, .. } = continent;

    // Rivers grade to a shore below today's, so that the sea floods their mouths.
    let old_shore = (massif * massif) * -0.025 + -0.0003;
    let mut pin = Ints::from(FREE);
    if field.has_sea != 0 {
        let at_sea = height.below(old_shore) & inland.below(0.0);
        pin = pin.unless(at_sea | at.on_border(), to_int(old_shore * UNITS_PER_PEAK));
    } else if field.reach > 1.0 {
        pin = pin.unless(at.on_border(), to_int((massif * 0.15 + 0.01) * UNITS_PER_PEAK));
    }
    let hollows = octaves(square.scaled(4.2), stream(field.seed, streams::BASINS), 2, 0.4);
    let basin = (ease(hollows, 0.1, 1.5) * ease(inland, 0.08, 5.0)) * (swell * 1.5 + 0.05).min(1.0);
    [
        to_int(height * UNITS_PER_PEAK),
        pin,
        pack_shares(uplift * 0.5, rock_beds(field.seed, square)),
        pack_shares(surreal * SURREAL_KEEP, basin),
    ]
}

/// The land that the river network first forms on: low, pitted, and with no sea.
#[inline(always)]
fn sketch(field: &FieldUniform, at: Block, []: [&[i32]; 0]) -> [Ints; 4] {
    let Place { continent: Continent { square, inland, .. }, uplift, .. } = place(field, at);
    let uplift = (uplift * blend(0.1, 1.0, ease(inland, -0.1, 10.0))) * 1.3;
    let tilt = if field.has_sea != 0 { 0.1 } else { 0.6 };
    let pits =
        low_share(lattice_hash(at.columns(), at.rows(), stream(field.seed, streams::PRIMORDIAL)));
    let height = uplift * tilt + (inland.min(0.15) * 0.3 + pits * 0.08);
    let uplift_rock = pack_shares(uplift * 0.5, rock_beds(field.seed, square));
    [to_int(height * UNITS_PER_PEAK), FREE.into(), uplift_rock, 0.into()]
}

/// Two layers of noise, mixed by `share`.
#[inline(always)]
fn climate(field: &FieldUniform, point: Point, first_stream: u32, share: Floats) -> Floats {
    let broad = octaves(point.scaled(0.6), stream(field.seed, first_stream), 2, 0.5);
    let fine = octaves(point.scaled(1.7), stream(field.seed, first_stream + 1), 3, 0.5);
    blend(broad, fine, share) * 0.4
}

/// What a world keeps of the field, in the order of `FieldSample`.
#[inline(always)]
fn traits(field: &FieldUniform, at: Block, []: [&[i32]; 0]) -> [Ints; 4] {
    let Place { continent, point, height, uplift, ridge, trend, surreal, .. } = place(field, at);
    let (uplift, surreal) = (uplift * field.fractal_share, surreal * field.fractal_share);
    let region = point.scaled(field.climate_frequency);
    let mask = noise(region.scaled(0.5), stream(field.seed, streams::CLIMATE_MASK));
    let heat = climate(field, region, streams::HEAT, ridge.min(1.0)) + field.heat;
    let moisture =
        climate(field, region, streams::MOISTURE, ease(mask, -0.5, 1.0)) + field.moisture;
    let uneven = noise(point.scaled(4.0), stream(field.seed, streams::ROUGHNESS)) * 0.25 + 0.3;
    let roughness = (uplift * 0.7 + uneven) * (field.roughness * 2.0);
    let rockiness =
        (uplift * 0.5 + rock_beds(field.seed, continent.square) * 0.7) * (field.rockiness * 2.0);
    [
        pack_shares(height, uplift),
        pack_shares(heat, moisture),
        pack_shares(roughness, rockiness),
        pack_shares(trend, surreal),
    ]
}
