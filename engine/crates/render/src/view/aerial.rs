//! The views of the whole world.

use glam::{DVec2, DVec3};
use landloom_world::World;

use super::{lattice, side_light, usual_sun};
use crate::Camera;
use crate::land::profile::{Profile, quantile};

/// Leaves a strip of sky above the horizon.
const PITCH_DEGREES: f64 = -17.0;
/// How far below the horizon the middle of the land lies.
const DEPRESSION_DEGREES: f64 = 15.0;

pub fn overview(world: &World, aspect: f64) -> Camera {
    let profile = Profile::of(&world.ground);
    let all = || lattice(world, 48).map(|[x, z]| DVec3::new(x, world.top_at(x, z), z));
    let mut land: Vec<_> = all().filter(|point| point.y > f64::from(profile.base_m)).collect();
    if land.len() < 8 {
        land = all().collect();
    }
    // An island's outline is worth seeing; land that runs off the edge should run off the picture.
    let framed_share = if profile.is_island { 0.88 } else { 0.65 };
    let centre = land.iter().sum::<DVec3>() / land.len() as f64;
    let spread_m = land.iter().map(|point| point.distance(centre)).fold(1.0, f64::max);

    let slopes: Vec<_> = (land.iter())
        .map(|point| (world.normal_at(point.x, point.z), point.y - f64::from(profile.base_m)))
        .collect();

    let candidate = |yaw_degrees: f64| {
        let camera = framing(&land, centre, yaw_degrees, aspect, framed_share);
        // High ground belongs at the back, where it hides nothing and stands against the haze.
        let ahead = camera.forward().with_y(0.0) / spread_m;
        let rise: f64 = land.iter().map(|p| (p.y - centre.y) * (*p - centre).dot(ahead)).sum();
        let rise = rise / land.len() as f64 / f64::from(profile.relief_m);
        let nearness = spread_m / camera.position.distance(centre);
        let light = 2.0 * sunlit(&slopes, &camera).min(0.7) + side_light(yaw_degrees);
        (nearness + 4.0 * rise + light, camera)
    };
    let candidates = (1..24).map(|turn| candidate(f64::from(turn) * 15.0));
    let (_, mut camera) = candidates.fold(candidate(0.0), |a, b| if b.0 > a.0 { b } else { a });
    let below_m = world.top_at(camera.position.x, camera.position.z);
    camera.position.y = camera.position.y.max(below_m + 0.05 * spread_m);
    camera
}

/// How much of the high ground that faces a camera is in the sun, from 0 to 1. Each slope is a
/// normal and a height.
fn sunlit(slopes: &[(DVec3, f64)], camera: &Camera) -> f64 {
    let (sun, back) = (usual_sun(), -camera.forward());
    let (mut lit, mut all) = (0.0, 1e-9);
    for &(normal, height_m) in slopes {
        let weight = normal.dot(back).max(0.0) * height_m.max(0.0);
        lit += weight * (2.5 * normal.dot(sun)).clamp(0.0, 1.0);
        all += weight;
    }
    lit / all
}

/// The nearest camera on a heading that has `share` of the points in its picture.
fn framing(points: &[DVec3], centre: DVec3, yaw_degrees: f64, aspect: f64, share: f32) -> Camera {
    let mut camera = Camera::new(centre, yaw_degrees, PITCH_DEGREES);
    let (forward, right, up) = (camera.forward(), camera.right(), camera.up());
    let back = -Camera::new(centre, yaw_degrees, -DEPRESSION_DEGREES).forward();
    let half = camera.half_extent(aspect) * 0.97;
    let sides =
        [right / half.x, -right / half.x, up / half.y, -up / half.y].map(|side| side - forward);
    let needed_m = |point: &DVec3| {
        sides.iter().map(|side| (*point - centre).dot(*side) / back.dot(*side)).fold(1.0, f64::max)
            as f32
    };
    let distance_m = quantile(&mut points.iter().map(needed_m).collect::<Vec<_>>(), share);
    camera.position += back * f64::from(distance_m);
    camera
}

pub fn map(world: &World, aspect: f64) -> Camera {
    let profile = Profile::of(&world.ground);
    let mut camera = Camera::new(DVec3::ZERO, 0.0, -90.0);
    let half_m = DVec2::from(world.ground.layout.size_m()) / 2.0;
    let above_m = (half_m / camera.half_extent(aspect)).max_element();
    let rim_m = if profile.is_island { profile.base_m } else { world.ground.max_m };
    camera.position.y =
        (f64::from(rim_m) + above_m).max(f64::from(world.ground.max_m) + above_m / 2.0);
    camera
}
