//! The views of the whole world.

use glam::{DVec2, DVec3};
use landloom_world::World;

use super::{lattice, side_light};
use crate::Camera;
use crate::land::profile::{Profile, quantile};

/// Leaves a strip of sky above the horizon.
const PITCH_DEGREES: f64 = -18.5;
/// How far below the horizon the middle of the land lies.
const DEPRESSION_DEGREES: f64 = 18.5;

pub fn overview(world: &World, aspect: f64) -> Camera {
    let profile = Profile::of(&world.ground);
    let all = || lattice(world, 48).map(|[x, z]| DVec3::new(x, world.top_at(x, z), z));
    let mut land: Vec<_> = all().filter(|point| point.y > f64::from(profile.base_m)).collect();
    if land.len() < 8 {
        land = all().collect();
    }
    // An island's outline is worth seeing; land that runs off the edge should run off the picture.
    let framed_share = if profile.is_island { 0.9 } else { 0.7 };
    let centre = land.iter().sum::<DVec3>() / land.len() as f64;
    let spread_m = land.iter().map(|point| point.distance(centre)).fold(1.0, f64::max);

    let candidate = |yaw_degrees: f64| {
        let camera = framing(&land, centre, yaw_degrees, aspect, framed_share);
        // High ground belongs at the back, where it hides nothing and stands against the haze.
        let ahead = camera.forward().with_y(0.0) / spread_m;
        let rise: f64 = land.iter().map(|p| (p.y - centre.y) * (*p - centre).dot(ahead)).sum();
        let rise = rise / land.len() as f64 / f64::from(profile.relief_m);
        let nearness = spread_m / camera.position.distance(centre);
        (nearness + 6.0 * rise + 0.8 * side_light(yaw_degrees), camera)
    };
    let candidates = (1..24).map(|turn| candidate(f64::from(turn) * 15.0));
    let (_, mut camera) = candidates.fold(candidate(0.0), |a, b| if b.0 > a.0 { b } else { a });
    let below_m = world.top_at(camera.position.x, camera.position.z);
    camera.position.y = camera.position.y.max(below_m + 0.05 * spread_m);
    camera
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
