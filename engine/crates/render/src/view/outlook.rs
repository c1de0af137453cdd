//! A quick estimate of what a camera would see, for comparing thousands of them.

use glam::{DVec2, DVec3};
use landloom_base::Layout;
use landloom_world::World;

use crate::Camera;
use crate::land::profile::Profile;

const COLUMNS: u32 = 9;
const STEPS: usize = 48;
const BANDS: usize = 6;
/// The height of closed woods, which stand in for trees too far off to be counted.
const CANOPY_M: f32 = 17.0;

/// Shares of the picture, each from 0 to 1.
#[derive(Default)]
pub struct Outlook {
    pub water: f64,
    /// Distant ground, weighted by the square of its height above the lowest ground before it.
    pub heights: f64,
    /// Ground that rises above the camera close in front of it.
    pub blocked: f64,
    /// Ground and water in each band of distance.
    bands: [f64; BANDS],
    /// Columns whose skyline is the world's edge or the open sea, below the camera.
    pub empty: f64,
    /// Ground with the default sun kept off it.
    pub shaded: f64,
    /// How much the skyline rises and falls.
    pub skyline: f64,
}

impl Outlook {
    /// Walks outward along a few columns of the picture, as a height-field ray caster does.
    pub fn from(world: &World, profile: &Profile, camera: &Camera, aspect: f64) -> Self {
        let (layout, size_m) = (&world.ground.layout, f64::from(profile.size_m));
        let half = camera.half_extent(aspect);
        let tilt = camera.pitch_degrees.to_radians().tan();
        let ahead = camera.forward().with_y(0.0).normalize();
        let growth = 1000_f64.powf(1.0 / STEPS as f64);
        let sun = super::usual_sun();
        let mut outlook = Self::default();
        let mut last_skyline: Option<f64> = None;
        for column in 0..COLUMNS {
            let across = (f64::from(column) / f64::from(COLUMNS - 1) * 2.0 - 1.0) * half.x;
            let heading = ahead + camera.right() * across;
            let (mut covered, mut distance_m) = (0.0, size_m / 1000.0);
            let mut lowest_m = f32::MAX;
            for step in 0..STEPS {
                distance_m *= growth;
                let DVec3 { x, y, z } = camera.position + heading * distance_m;
                if !layout.contains([x, z]) {
                    break;
                }
                let (top_m, wet) = top(world, [x, z]);
                let is_far = distance_m > super::choice::REACH_M;
                let top_m = top_m + if is_far { canopy_m(world, [x, z]) } else { 0.0 };
                let rise = (f64::from(top_m) - y) / distance_m;
                let reached = (0.5 + (rise - tilt) / half.y / 2.0).min(1.0);
                let share = (reached - covered).max(0.0) / f64::from(COLUMNS);
                covered = reached.max(covered);
                let band = step * BANDS / STEPS;
                outlook.bands[band] += share;
                let hides_sun = |away: f64| {
                    let ray = DVec3::new(x, top_m.into(), z) + sun * away * size_m;
                    f64::from(top(world, [ray.x, ray.z]).0) > ray.y
                };
                if share > 0.0 && [0.005, 0.03, 0.1].into_iter().any(hides_sun) {
                    outlook.shaded += share;
                }
                outlook.water += if wet { share } else { 0.0 };
                outlook.blocked += if band < BANDS / 2 && rise > 0.0 { share } else { 0.0 };
                lowest_m = lowest_m.min(top_m);
                let altitude = f64::from((top_m - lowest_m) / profile.relief_m);
                outlook.heights += if band >= BANDS - 2 { share * altitude.powi(2) } else { 0.0 };
            }
            // A skyline that leaves the top of the picture is no skyline.
            outlook.blocked += if covered > 0.92 { 0.5 / f64::from(COLUMNS) } else { 0.0 };
            let level = 0.5 - tilt / half.y / 2.0;
            outlook.empty += if covered < level - 0.03 { 1.0 / f64::from(COLUMNS) } else { 0.0 };
            let before = last_skyline.replace(covered).unwrap_or(covered);
            outlook.skyline += (covered - before).abs().min(0.08) / f64::from(COLUMNS);
        }
        outlook
    }

    /// Ground that is close enough to show the grid's coarseness.
    pub fn near(&self) -> f64 {
        self.bands[..BANDS / 2].iter().sum()
    }

    /// From 0 to 1: highest when foreground, middle distance and background share the picture.
    pub fn depth(&self) -> f64 {
        self.bands[2..].iter().map(|share| share.sqrt()).sum::<f64>() / 2.0
    }
}

/// The height of the ground or water at the sample nearest a place, and whether it is water.
fn top(world: &World, place: [f64; 2]) -> (f32, bool) {
    let sample = nearest_sample(&world.ground.layout, place);
    let ground_m = world.ground.height_m[sample];
    let water_m = match &world.drainage {
        Some(drainage) => drainage.water_m[sample],
        None => world.ground.sea_level_m.unwrap_or(f32::NAN),
    };
    (ground_m.max(water_m), water_m > ground_m)
}

fn canopy_m(world: &World, place: [f64; 2]) -> f32 {
    let Some(cover) = &world.cover else { return 0.0 };
    let trees = f32::from(cover.trees[nearest_sample(&cover.layout, place)]) / 255.0;
    CANOPY_M * (4.0 * trees - 0.8).clamp(0.0, 1.0)
}

pub fn nearest_sample(layout: &Layout, place: [f64; 2]) -> (usize, usize) {
    let nearest = (DVec2::from(layout.grid_from_world(place)) + 0.5).as_usizevec2();
    (nearest.x.min(layout.width - 1), nearest.y.min(layout.height - 1))
}
