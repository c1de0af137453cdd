//! Tumbleweeds. They stand on a lattice that the wind carries over the land, and show wherever
//! the land suits them, so they need no history.

use glam::{DVec2, DVec3, IVec2, Quat, Vec3};
use landloom_base::scramble;
use landloom_recipe::ParticleKind;
use landloom_sim::WindState;
use landloom_world::World;

use super::conditions::{suits_place, within};
use super::sources::seed_of;
use crate::Plant;

/// Neighbours on one lattice would keep their distance, so there are several, each with its pace.
const PACES: [f64; 3] = [0.7, 1.0, 1.25];
const STEEPEST_DEGREES: f32 = 14.0;
/// The way from one bounce to the next, in radii.
const BOUND_RADII: f64 = 7.0;

/// One kind of them, in one frame.
pub struct Rolling<'a> {
    pub kind: &'a ParticleKind,
    pub salt: u32,
    /// About how many are within reach, where all of the land suits them.
    pub count: u32,
    /// How well the time suits them.
    pub share: f32,
}

impl Rolling<'_> {
    /// Those within reach of `eye_m`. Each one's scale is its diameter in metres.
    pub fn near(&self, world: &World, wind: &WindState, eye_m: DVec3) -> Vec<Plant> {
        let reach_m = f64::from(self.kind.reach_m.max(1.0));
        let a_lattice = f64::from(self.count.max(1)) / PACES.len() as f64;
        let spacing_m = reach_m * (std::f64::consts::PI / a_lattice).sqrt();
        let mut plants = Vec::new();
        for (pace, salt) in PACES.into_iter().zip(0..) {
            let blown_m = wind.travel_m * f64::from(self.kind.carried) * pace;
            let [low, high] = [-reach_m, reach_m].map(|out_m| {
                ((DVec2::new(eye_m.x, eye_m.z) - blown_m + out_m) / spacing_m).floor().as_ivec2()
            });
            let row = |z| (low.x..=high.x).map(move |x| IVec2::new(x, z));
            plants.extend((low.y..=high.y).flat_map(row).filter_map(|cell| {
                let seed = seed_of(cell, self.salt ^ salt);
                let [x, z, ..] = shares(seed);
                let place_m = (cell.as_dvec2() + DVec2::new(x, z)) * spacing_m + blown_m;
                self.one(world, wind, eye_m, [place_m, blown_m], seed)
            }));
        }
        plants
    }

    fn one(
        &self,
        world: &World,
        wind: &WindState,
        eye_m: DVec3,
        [place_m, blown_m]: [DVec2; 2],
        seed: u32,
    ) -> Option<Plant> {
        let (kind, [x, z]) = (self.kind, place_m.to_array());
        let suits = self.share * suits_place(kind, world, place_m);
        if suits <= 0.0 || world.water_at(x, z).is_some() {
            return None;
        }
        let foot_m = DVec3::new(x, world.height_at(x, z), z);
        // It shrinks away at the edge of its reach, on slopes and toward water.
        let way_out = foot_m.distance(eye_m) as f32 / kind.reach_m;
        let shown = (2.0 * suits).min(1.0)
            * within(Some([0.0, 0.8]), way_out, 0.2)
            * within(Some([0.0, STEEPEST_DEGREES]), world.slope_degrees_at(x, z) as f32, 12.0)
            * world.shore_at(x, z).map_or(1.0, |it| (it.distance_m as f32 / 6.0).clamp(0.0, 1.0));
        let [size, phase, spring, turn] = shares(scramble(seed));
        let radius_m = 0.5 * f64::from(kind.size_m) * (0.7 + 0.6 * size);
        let rolled = blown_m.length() / radius_m;
        let heading = blown_m.normalize_or(DVec2::X).as_vec2();
        let angle = ((rolled + 7.0 * turn) % std::f64::consts::TAU) as f32;
        let tilt = Quat::from_axis_angle(Vec3::new(heading.y, 0.0, -heading.x), angle);
        let through = (rolled / BOUND_RADII + phase).fract();
        let lively = f64::from(wind.speed_m_per_s / (wind.speed_m_per_s + 8.0));
        let hop = 4.0 * through * (1.0 - through) * (1.0 + 2.0 * spring) * lively;
        let up_m = DVec3::Y * radius_m * f64::from(shown);
        (shown > 0.02).then(|| Plant {
            scale: 2.0 * up_m.y as f32,
            variant: seed,
            tilt,
            // A model turns about its foot, and a ball about its middle.
            ..Plant::new(&kind.species, foot_m + up_m * (1.0 + hop) - tilt.as_dquat() * up_m)
        })
    }
}

fn shares(seed: u32) -> [f64; 4] {
    seed.to_le_bytes().map(|byte| f64::from(byte) / 256.0)
}
