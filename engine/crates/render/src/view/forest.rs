//! The view from within a wood: under its crowns, and between its trunks.

use std::f64::consts::TAU;

use glam::{DVec3, Vec3Swizzles};
use landloom_world::{InstanceClass, SizeLayer, World};

use super::choice::{Rated, best, shortlist};
use super::outlook::Outlook;
use super::scenery::{Shapes, Thing, is_shaded_by};
use super::sketch::Sketch;
use super::stance::{Stance, is_behind_a_hill};
use super::{EYE_M, lattice, side_light, usual_sun};
use crate::Camera;
use crate::land::profile::Profile;

const WOODS_TRIED: usize = 22;
/// Nothing further off than this is seen through a wood.
const REACH_M: f64 = 65.0;
/// Each wood is tried from a square of eyes, this many steps each way from its middle.
const STEPS: i32 = 6;
const STEP_M: f64 = 7.0;
/// The eyes that look all round, in each wood.
const EYES: usize = 10;
/// The cameras that get a closer look, from each wood.
const FINALISTS: usize = 6;
const PITCH_DEGREES: f64 = 5.0;

pub fn forest(world: &World, aspect: f64) -> Option<Camera> {
    let (scatter, profile) = (world.scatter.as_ref()?, Profile::of(&world.ground));
    let has_trees = |&[x, z]: &[f64; 2]| {
        let found = world.instances_in_tile(SizeLayer::Large, SizeLayer::Large.tile_at(x, z), 1.0);
        found.iter().any(|it| scatter.kinds[usize::from(it.kind)].class == InstanceClass::Tree)
    };
    let shapes = Shapes::of(world);
    let woods = woods(world).into_iter().filter(has_trees);
    let finalists = woods.flat_map(|wood| best_in(world, &shapes, wood, aspect));
    let scored = finalists.map(|(merit, camera)| {
        let seen = Outlook::from(world, &profile, &camera, aspect);
        let faults = 1.5 * seen.shaded + 5.0 * seen.water + seen.blocked;
        (merit + 1.3 * shapes.foreground(world, &camera) - faults, camera)
    });
    best(scored).map(|(_, camera)| camera)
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
        let is_shaded = is_behind_a_hill(world, here);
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

/// The best few cameras round a place.
fn best_in(world: &World, shapes: &Shapes, [x, z]: [f64; 2], aspect: f64) -> Vec<Rated> {
    let things = shapes.things(world, DVec3::new(x, 0.0, z), REACH_M, f64::from(STEPS) * STEP_M);
    let steps = || (-STEPS..=STEPS).map(|step| f64::from(step) * STEP_M);
    let places = steps().flat_map(|south_m| steps().map(move |east_m| [x + east_m, z + south_m]));
    let dry = places
        .filter(|&[x, z]| world.ground.layout.contains([x, z]) && world.water_at(x, z).is_none());
    let eyes = dry.map(|[x, z]| {
        let eye = DVec3::new(x, world.height_at(x, z) + EYE_M, z);
        let (enclosure, room) = surroundings(&things, eye);
        let sun = if is_shaded_by(&things, eye) { 0.0 } else { 0.35 };
        (enclosure + room + sun, Camera::new(eye, 0.0, PITCH_DEGREES))
    });
    let turned = shortlist(eyes.collect(), EYES).into_iter().flat_map(|(_, eye)| {
        let (things, (enclosure, _)) = (&things, surroundings(&things, eye.position));
        (0..12).map(move |turn| {
            let camera = Camera { yaw_degrees: f64::from(turn) * 30.0, ..eye };
            (3.0 * enclosure + merit(world, things, &camera, aspect), camera)
        })
    });
    shortlist(turned.collect(), FINALISTS)
}

/// From 0 to 1 each: the share of directions with a tree close by, and the room round the eye.
fn surroundings(things: &[Thing], eye: DVec3) -> (f64, f64) {
    let (mut wooded, mut room_m) = ([false; 8], 4.5_f64);
    for thing in things {
        let way = (thing.foot - eye).xz();
        if way.length_squared() < (thing.radius_m + 10.0).powi(2) {
            room_m = room_m.min(thing.clearance_m(eye));
            let octant = (way.to_angle() / TAU * 8.0 + 8.0) as usize % 8;
            wooded[octant] |= thing.class == InstanceClass::Tree;
        }
    }
    (wooded.iter().filter(|&&it| it).count() as f64 / 8.0, room_m.max(0.0) / 4.5)
}

fn merit(world: &World, things: &[Thing], camera: &Camera, aspect: f64) -> f64 {
    let (sketch, stance) = (Sketch::of(world, things, camera, aspect), Stance::of(world, camera));
    let trees = things.iter().filter(|thing| thing.class == InstanceClass::Tree);
    let ways = trees.map(|tree| (tree.foot - camera.position).xz());
    let ahead = ways.filter(|way| way.dot(camera.forward().xz()) > 0.87 * way.length());
    let trunks = |far_m| ahead.clone().filter(|way| (7.0..far_m).contains(&way.length())).count();
    1.5 * (trunks(45.0) as f64 / 14.0).min(1.0)
        + 1.5 * (trunks(18.0) as f64 / 3.0).min(1.0)
        + 1.5 * (sketch.covered(25.0) / 0.3).min(1.0)
        + 7.0 * (sketch.covered(40.0) / 0.58).min(1.0)
        + 2.5 * sketch.depth(35.0)
        + 2.0 * (stance.sun_among(things) / 0.5).min(1.0)
        + 0.08 * sketch.kinds.min(6) as f64
        + 0.6 * side_light(camera.yaw_degrees)
        - 8.0 * (sketch.largest - 0.14).max(0.0)
        - 8.0 * sketch.covered(5.0)
        - 3.0 * sketch.crowding
        - 5.0 * stance.unevenness
}
