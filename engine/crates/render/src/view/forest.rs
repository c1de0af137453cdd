//! The view from within a wood: between trunks, and across a glade to the trees beyond.

use glam::DVec3;
use landloom_world::{InstanceClass, SizeLayer, World};

use super::on_foot::EYE_M;
use super::outlook::Outlook;
use super::panorama::{Obstacle, Panorama, REACH_M};
use super::{lattice, side_light};
use crate::Camera;
use crate::land::profile::Profile;

const WOODS_TRIED: usize = 20;
/// Each wood is tried from a square of eyes, this many steps each way from its middle.
const STEPS: i32 = 5;
const STEP_M: f64 = 11.0;
/// The cameras that get a closer look, from each wood.
const FINALISTS: usize = 3;
const PITCH_DEGREES: f64 = 5.0;

pub fn forest(world: &World, aspect: f64) -> Option<Camera> {
    let (scatter, profile) = (world.scatter.as_ref()?, Profile::of(&world.ground));
    let has_trees = |&[x, z]: &[f64; 2]| {
        let found = world.instances_in_tile(SizeLayer::Large, SizeLayer::Large.tile_at(x, z), 1.0);
        found.iter().any(|it| scatter.kinds[usize::from(it.kind)].class == InstanceClass::Tree)
    };
    let finalists =
        woods(world).into_iter().filter(has_trees).flat_map(|wood| best_in(world, wood));
    let scored = finalists.map(|camera| {
        let seen = Outlook::from(world, &profile, &camera, aspect);
        let ahead = camera.position + 9.0 * camera.forward();
        let cover = world.instances_near(SizeLayer::Small, ahead.x, ahead.z, 6.0).len();
        let around = Panorama::at(world, camera.position);
        let score = merit(world, &around, &camera) + (cover as f64 / 100.0).min(0.5);
        (score - 1.5 * seen.shaded - seen.blocked, camera)
    });
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, camera)| camera)
}

/// A fair spread of the places where trees grow thickest on gentle ground.
fn woods(world: &World) -> Vec<[f64; 2]> {
    let rated = lattice(world, 96).filter_map(|[x, z]| {
        let trees = f64::from(world.cover_at(x, z)?.trees).min(0.7);
        let steep = (world.ground.slope_degrees_at(x, z) / 12.0).max(1.0);
        (trees > 0.0).then_some((trees / steep, [x, z]))
    });
    let mut rated: Vec<_> = rated.collect();
    let most = rated.iter().map(|(rating, _)| *rating).fold(0.0, f64::max);
    rated.retain(|(rating, _)| *rating >= 0.8 * most);
    let stride = rated.len().div_ceil(WOODS_TRIED).max(1);
    rated.into_iter().step_by(stride).map(|(_, place)| place).collect()
}

/// The best few cameras round a place, judged by its trees alone.
fn best_in(world: &World, [x, z]: [f64; 2]) -> Vec<Camera> {
    let reach_m = REACH_M + f64::from(STEPS) * STEP_M;
    let obstacles = Obstacle::near(world, SizeLayer::Large, DVec3::new(x, 0.0, z), reach_m);
    let steps = || (-STEPS..=STEPS).map(|step| f64::from(step) * STEP_M);
    let places = steps().flat_map(|south_m| steps().map(move |east_m| [x + east_m, z + south_m]));
    let dry = places
        .filter(|&[x, z]| world.ground.layout.contains([x, z]) && world.water_at(x, z).is_none());
    let scored = dry.filter_map(|[x, z]| {
        let eye = DVec3::new(x, world.height_at(x, z) + EYE_M, z);
        let around = Panorama::among(&obstacles, eye);
        let turns = (0..18).map(|turn| Camera::new(eye, f64::from(turn) * 20.0, PITCH_DEGREES));
        turns
            .map(|camera| (merit(world, &around, &camera), camera))
            .max_by(|a, b| a.0.total_cmp(&b.0))
    });
    let mut scored: Vec<_> = scored.collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().take(FINALISTS).map(|(_, camera)| camera).collect()
}

fn merit(world: &World, around: &Panorama, camera: &Camera) -> f64 {
    let yaw = camera.yaw_degrees;
    let wooded = |clear_m: f64| (4.0 - 4.0 * clear_m / REACH_M).min(1.0);
    let enclosed = around.mean(yaw, 40.0, wooded) + around.mean(yaw, 180.0, wooded);
    let depth = around.mean(yaw, 15.0, |clear_m| (clear_m / 32.0).min(1.0));
    let variety = 0.12 * around.kinds(yaw).min(4) as f64;
    // A bank hides the wood, and a drop hides its floor.
    let ahead = camera.position + 20.0 * camera.forward();
    let rise = (world.ground.spline_at(ahead.x, ahead.z) + EYE_M - camera.position.y) / 20.0;
    1.5 * enclosed + 1.5 * depth + around.framing(yaw, 24.0) + variety + 0.7 * side_light(yaw)
        - 3.0 * around.crowding(yaw)
        - 0.7 * around.shade()
        - 4.0 * (rise - 0.03).abs()
}
