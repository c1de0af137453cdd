//! The hillsides in which natural caves may open, and how well each suits each kind.

use glam::DVec2;
use landloom_base::maths::{mulberry32, smoothstep};
use landloom_world::{CaveKind, Column, Landform, PlaceId, World};
use rayon::prelude::*;

use crate::mouth::HILLSIDE;
use crate::plan::Plan;
use crate::rock::Rock;

/// Hillsides are looked for on a shaken lattice, with this many places along the longer side.
const PLACES_A_SIDE: f64 = 72.0;
const CLOSEST_M: f64 = 14.0;
/// The rock is judged this far into the hill, between these depths.
const INWARD_M: f64 = 30.0;
const DEPTH_M: [f64; 2] = [4.0, 44.0];
/// The least share of that rock which must be of a favoured kind.
const LEAST_ROCK: f64 = 0.35;
/// Over this share of 255, a landform counts.
const PRESENT: u8 = 70;
/// A stream needs a water table within this depth, or a buried river.
const WET_M: f64 = 12.0;

pub struct Hillside<'a> {
    /// Its place in the lattice, which names a cave that opens in it.
    pub number: u64,
    pub place_m: DVec2,
    slope: f64,
    moisture: f32,
    landform: Landform,
    column: Option<Column<'a>>,
}

pub fn survey(world: &World, id: PlaceId) -> Vec<Hillside<'_>> {
    let (rock, layout) = (Rock(world), &world.ground.layout);
    let size_m = DVec2::from(layout.size_m());
    let counts = (size_m / (size_m.max_element() / PLACES_A_SIDE).max(CLOSEST_M)).ceil();
    let hillside = |number: u64| {
        let mut dice = mulberry32(id.child("hillside", number).seed());
        let cell = DVec2::new((number % counts.x as u64) as f64, (number / counts.x as u64) as f64);
        let place_m =
            ((cell + DVec2::new(dice.next_f64(), dice.next_f64())) / counts - 0.5) * size_m;
        let (uphill, slope) = rock.rise(place_m).normalize_and_length();
        if slope < HILLSIDE || !rock.is_dry(place_m, 8.0) {
            return None;
        }
        let [column, row] = layout.grid_from_world(place_m.into()).map(|at| at.round() as isize);
        let landforms = world.ground.landforms.as_ref();
        let DVec2 { x, y: z } = place_m + uphill * INWARD_M;
        Some(Hillside {
            number,
            place_m,
            slope,
            moisture: world.climate_at(x, z).map_or(0.5, |[_, moisture]| moisture),
            landform: landforms.map(|grid| grid.clamped(column, row)).unwrap_or_default(),
            column: world.strata_at(x, z),
        })
    };
    (0..counts.element_product() as u64).into_par_iter().filter_map(hillside).collect()
}

impl Hillside<'_> {
    /// How well it suits a plan; `None` if it does not.
    pub fn fitness(&self, plan: &Plan) -> Option<f64> {
        let Landform { dune, ice, volcanic, lava, .. } = self.landform;
        let is_tube = plan.kind == CaveKind::LavaTubes;
        let is_damp = |[a, b]: [f32; 2]| (a.min(b)..=a.max(b)).contains(&self.moisture);
        let rock = self.column.as_ref().map_or(1.0, |column| favoured_share(column, plan));
        let water = match &self.column {
            Some(column) if plan.kind == CaveKind::SubterraneanRiver => {
                let has_channel = column.aquifers.iter().any(|it| it.water.is_channel());
                f64::from(u8::from(has_channel)) + (1.0 - column.water_table_m / WET_M).max(0.0)
            }
            _ => 1.0,
        };
        let suits = dune.max(ice) < PRESENT
            && is_tube == (volcanic >= PRESENT)
            && plan.row.moisture.is_none_or(is_damp)
            && rock >= LEAST_ROCK
            && water > 0.0;
        // A mouth looks best in a steep face, but someone must be able to walk up to it.
        let face = smoothstep(0.1, 0.45, self.slope) * (1.05 - smoothstep(0.6, 0.9, self.slope));
        let flow = if is_tube { 1.0 + f64::from(lava.min(128)) / 255.0 } else { 1.0 };
        let luck = mulberry32(plan.id.child("luck", self.number).seed()).between(0.5, 1.0);
        suits.then_some(rock * water * face * flow * luck)
    }
}

fn favoured_share(column: &Column, plan: &Plan) -> f64 {
    let [top_m, bottom_m] = DEPTH_M;
    let favoured = column.layers.iter().filter(|layer| plan.favours(layer.material));
    let within_m = favoured.map(|it| (it.bottom_m.min(bottom_m) - it.top_m.max(top_m)).max(0.0));
    within_m.sum::<f64>() / (bottom_m - top_m)
}
