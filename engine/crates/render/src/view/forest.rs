//! The view from within a wood: between trunks, and across a glade to the trees beyond.

use glam::DVec3;
use landloom_world::{InstanceClass, SizeLayer, World};

use super::on_foot::EYE_M;
use super::outlook::Outlook;
use super::panorama::{Obstacle, Panorama, REACH_M, foreground};
use super::{lattice, side_light, usual_sun};
use crate::Camera;
use crate::land::profile::Profile;

const WOODS_TRIED: usize = 20;
/// Each wood is tried from a square of eyes, this many steps each way from its middle.
const STEPS: i32 = 5;
const STEP_M: f64 = 11.0;
/// The cameras that get a closer look, from each wood.
const FINALISTS: usize = 4;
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
        // The eye may be in shade, but what it looks at should be in the sun.
        let glade = Panorama::at(world, camera.position + 18.0 * camera.forward().with_y(0.0));
        let score = merit(world, &Panorama::at(world, camera.position), &camera);
        let faults = 1.5 * seen.shaded + 5.0 * seen.water + seen.blocked + 1.2 * glade.shade();
        (score + 0.5 * foreground(world, &camera) - faults, camera)
    });
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, camera)| camera)
}

/// A fair spread of the places where trees grow thickest, on gentle ground that the sun reaches.
fn woods(world: &World) -> Vec<[f64; 2]> {
    let trees_at =
        |at: DVec3| world.cover_at(at.x, at.z).map_or(0.0, |it| f64::from(it.trees).min(0.7));
    let rated = lattice(world, 128).filter_map(|[x, z]| {
        let here = DVec3::new(x, world.ground.spline_at(x, z), z);
        let trees = Some(trees_at(here)).filter(|&trees| trees > 0.0)?;
        let steep = (world.ground.slope_degrees_at(x, z) / 12.0).max(1.0);
        let sunward = |away_m: f64| here + usual_sun() * away_m;
        let is_shaded = [60.0, 150.0, 400.0, 900.0, 2000.0]
            .map(sunward)
            .iter()
            .any(|ray| world.ground.spline_at(ray.x, ray.z) > ray.y);
        // A low sun gets in among the trunks only on the side of a wood that faces it.
        let light = if is_shaded { 0.2 } else { 1.0 - 0.7 * trees_at(sunward(70.0)) };
        // The edge of the world and the water's edge make views of their own.
        let is_inland = world.ground.layout.contains([1.1 * x, 1.1 * z])
            && world.shore_at(x, z).is_none_or(|shore| shore.distance_m > REACH_M + 50.0);
        let inland = if is_inland { 1.0 } else { 0.3 };
        Some((trees * light * inland / steep, [x, z]))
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
    let within = |reach_m: f64| move |clear_m: f64| (2.0 - 2.0 * clear_m / reach_m).clamp(0.0, 1.0);
    let enclosed = around.mean(yaw, 35.0, within(REACH_M)) + around.mean(yaw, 180.0, within(30.0));
    let depth = around.mean(yaw, 12.0, |clear_m| (clear_m / 30.0).min(1.0));
    let variety = 0.06 * around.kinds(yaw).min(4) as f64;
    // A bank hides the wood, a drop hides its floor, and a hillside tips the picture.
    let level = camera.forward().with_y(0.0);
    let unevenness =
        [(20.0, 0.0), (50.0, 0.0), (10.0, 10.0), (10.0, -10.0)].map(|(on_m, right_m)| {
            let way = level * on_m + camera.right() * right_m;
            let DVec3 { x, y, z } = camera.position + way;
            ((world.ground.spline_at(x, z) + EYE_M - y) / way.length() - 0.02).abs()
        });
    1.5 * enclosed
        + 1.5 * depth
        + 1.5 * around.framing(yaw, 18.0)
        + variety
        + 0.7 * side_light(yaw)
        + 2.5 * (f64::from(around.count(yaw)) / 45.0).min(1.0)
        - 3.0 * around.crowding(yaw)
        - 2.0 * around.shade()
        - 4.0 * unevenness.iter().sum::<f64>()
}
