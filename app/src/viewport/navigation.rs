//! The camera's moves, as pure geometry.

use glam::{DVec2, DVec3};
use landloom_engine::{Camera, World};

/// The least height of the camera above the ground or the water.
pub const CLEARANCE_M: f64 = 1.0;
/// The camera stays within this many world sizes of the centre, so that it is never lost.
const LEASH: f64 = 12.0;
const PITCH_DEGREES: [f64; 2] = [-90.0, 80.0];

/// In a cave: what the camera keeps from the rock, how far ahead a move holds on, and how fast it flies.
const CAVE_CLEARANCE_M: f64 = 0.4;
const CAVE_REACH_M: f64 = 5.0;
const CAVE_M_PER_S: f64 = 5.0;

fn size_m(world: &World) -> f64 {
    DVec2::from(world.ground.layout.size_m()).max_element()
}

/// The point that a move holds on to: the land or water along `ray`, or failing that a point at a
/// likely distance.
pub fn anchor(camera: &Camera, world: &World, ray: DVec3) -> DVec3 {
    let to_level = |level_m: f64| Some((level_m - camera.position.y) / ray.y).filter(|&m| m > 0.0);
    let distance_m = match world.ray_cast(camera.position, ray) {
        _ if world.cave_at(camera.position).is_some() => CAVE_REACH_M,
        Some(hit) => {
            let water_m = world.water_at(hit.position.x, hit.position.z);
            water_m.and_then(to_level).unwrap_or(hit.distance_m)
        }
        None => {
            let floor_m = world.ground.sea_level_m.unwrap_or(world.ground.min_m);
            let farthest_m = camera.position.length().max(size_m(world) / 2.0) * 1.5;
            to_level(floor_m.into()).map_or(farthest_m, |distance_m| distance_m.min(farthest_m))
        }
    };
    camera.position + ray * distance_m
}

/// Turns on the spot, by degrees to the right and up.
pub fn look(mut camera: Camera, turn_degrees: DVec2) -> Camera {
    let [lowest, highest] = PITCH_DEGREES;
    camera.yaw_degrees = (camera.yaw_degrees + turn_degrees.x).rem_euclid(360.0);
    camera.pitch_degrees = (camera.pitch_degrees + turn_degrees.y).clamp(lowest, highest);
    camera
}

/// Turns about `pivot`, which keeps its place in the picture.
pub fn orbit(camera: Camera, pivot: DVec3, turn_degrees: DVec2) -> Camera {
    let axes = |camera: &Camera| [camera.right(), camera.up(), camera.forward()];
    let [across, above, ahead] = axes(&camera).map(|axis| axis.dot(pivot - camera.position));
    let mut turned = look(camera, turn_degrees);
    let [right, up, forward] = axes(&turned);
    turned.position = pivot - right * across - up * above - forward * ahead;
    turned
}

/// Slides sideways and up or down until `grabbed` lies along `ray`.
pub fn pan(mut camera: Camera, grabbed: DVec3, ray: DVec3) -> Camera {
    let ahead_m = (grabbed - camera.position).dot(camera.forward());
    camera.position = grabbed - ray * (ahead_m / ray.dot(camera.forward()));
    camera
}

/// Multiplies the distance to `target`, which keeps its place in the picture.
pub fn zoom(mut camera: Camera, target: DVec3, factor: f64) -> Camera {
    let offset = camera.position - target;
    let least_factor = (2.0 * CLEARANCE_M / offset.length()).min(1.0);
    camera.position = target + offset * factor.max(least_factor);
    camera
}

/// Flies for a time along `wish`: x to the right, y straight up and z ahead. The nearer the
/// ground, the slower.
pub fn fly(mut camera: Camera, world: &World, wish: DVec3, seconds: f64) -> Camera {
    let DVec3 { x, y, z } = camera.position;
    let speed_m_per_s = match world.cave_at(camera.position) {
        Some(_) => CAVE_M_PER_S,
        None => (y - world.top_at(x, z)).max(0.0) * 0.8 + size_m(world) / 400.0 + 3.0,
    };
    let heading = camera.right() * wish.x + DVec3::Y * wish.y + camera.forward() * wish.z;
    camera.position += heading * speed_m_per_s * seconds;
    camera
}

/// The nearest camera on the same heading that looks down on all of the land.
pub fn framed(mut camera: Camera, world: &World, aspect: f64) -> Camera {
    const DOWN_DEGREES: f64 = 34.0;
    const FILLED_SHARE: f64 = 0.94;
    const STEPS: u32 = 64;
    let extent_m = DVec2::from(world.ground.layout.size_m());
    let lattice = (0..=STEPS).flat_map(|x| (0..=STEPS).map(move |z| glam::uvec2(x, z)));
    let places = lattice.map(|step| (step.as_dvec2() / f64::from(STEPS) - 0.5) * extent_m);
    let all: Vec<_> = places.map(|at| DVec3::new(at.x, world.top_at(at.x, at.y), at.y)).collect();
    let sea_m = world.ground.sea_level_m.map_or(f64::MIN, f64::from);
    let land: Vec<_> = all.iter().copied().filter(|point| point.y > sea_m).collect();
    let points = if land.len() < 8 { all } else { land };

    camera.pitch_degrees = -DOWN_DEGREES;
    let (forward, slope) = (camera.forward(), (camera.fov_degrees.to_radians() / 2.0).tan());
    // Two opposite sides of the view, each pushed in until it touches a point, meet at an apex.
    let apex = |axis: DVec3, slope: f64| {
        let [one, other] = [axis, -axis].map(|side| {
            points.iter().map(|point| point.dot(side - forward * slope)).fold(f64::MIN, f64::max)
        });
        (axis * (one - other) / 2.0, -(one + other) / (2.0 * slope))
    };
    let (across, ahead_m) = apex(camera.right(), slope * aspect * FILLED_SHARE);
    let (above, other_ahead_m) = apex(camera.up(), slope * FILLED_SHARE);
    camera.position = across + above + forward * ahead_m.min(other_ahead_m);
    camera
}

/// The nearest camera that is above the ground or in a cave, and within sight of the world.
pub fn confined(mut camera: Camera, world: &World) -> Camera {
    let heart = DVec3::Y * f64::from(world.ground.max_m);
    let leash_m = LEASH * size_m(world).max((world.ground.max_m - world.ground.min_m).into());
    if camera.position.distance(heart) > leash_m {
        camera.position = heart + (camera.position - heart).clamp_length_max(leash_m);
    }
    if let Some(position) = world.within_cave(camera.position, CAVE_CLEARANCE_M) {
        camera.position = position;
        return camera;
    }
    let floor_m = world.top_at(camera.position.x, camera.position.z) + CLEARANCE_M;
    camera.position.y = camera.position.y.max(floor_m);
    camera
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use landloom_engine::internal::scramble;
    use landloom_engine::{Grid, Ground, Key, Layout};

    use super::*;

    const SIZE: DVec2 = DVec2::new(900.0, 600.0);
    const CURSOR: DVec2 = DVec2::new(610.0, 420.0);

    fn hills() -> World {
        let height_m = |x: usize, z: usize| 80.0 * (x as f32 / 5.0).sin() * (z as f32 / 7.0).cos();
        let (layout, heights) = (Layout::new(65, 65, [20.0; 2]), Grid::from_fn(65, 65, height_m));
        World::new(Arc::new(Ground::new(Key::builder("hills").finish(), layout, heights)))
    }

    fn start() -> (Camera, DVec3) {
        let camera = Camera::looking_at(DVec3::new(700.0, 600.0, 900.0), DVec3::ZERO);
        (camera, anchor(&camera, &hills(), camera.ray(CURSOR, SIZE)))
    }

    fn shows(camera: Camera, point: DVec3, pixel: DVec2) -> bool {
        camera.project(point, SIZE).is_some_and(|at| at.abs_diff_eq(pixel, 1e-3))
    }

    #[test]
    fn the_anchor_is_the_ground_under_the_cursor() {
        let (camera, point) = start();
        assert!((point.y - hills().height_at(point.x, point.z)).abs() < 1e-3);
        assert!(shows(camera, point, CURSOR));
    }

    #[test]
    fn orbiting_and_zooming_keep_the_point_under_the_cursor() {
        let (camera, point) = start();
        let distance_m = camera.position.distance(point);

        let turned = orbit(camera, point, DVec2::new(70.0, -25.0));
        assert!(shows(turned, point, CURSOR) && turned.position.y > camera.position.y);
        assert!((turned.position.distance(point) - distance_m).abs() < 1e-6);

        let nearer = zoom(camera, point, 0.25);
        assert!(shows(nearer, point, CURSOR));
        assert!((nearer.position.distance(point) - distance_m / 4.0).abs() < 1e-6);
    }

    #[test]
    fn panning_carries_the_point_with_the_cursor() {
        let (camera, point) = start();
        let moved_to = DVec2::new(100.0, 250.0);
        assert!(shows(pan(camera, point, camera.ray(moved_to, SIZE)), point, moved_to));
    }

    #[test]
    fn a_framed_world_is_all_in_the_picture_and_fills_it() {
        let world = hills();
        for size in [SIZE, DVec2::new(300.0, 800.0), DVec2::new(2000.0, 300.0)] {
            let camera = framed(start().0, &world, size.x / size.y);
            let off_centre = |sample: u32| {
                let [x, z] = [sample % 65, sample / 65].map(|at| f64::from(at) * 20.0 - 640.0);
                let at = camera.project(DVec3::new(x, world.height_at(x, z), z), size).unwrap();
                (at / size * 2.0 - 1.0).abs().max_element()
            };
            let farthest = (0..65 * 65).map(off_centre).fold(0.0, f64::max);
            assert!((0.9..1.0).contains(&farthest), "{farthest} at {size}");
        }
    }

    #[test]
    fn no_series_of_moves_ends_under_the_ground_or_out_of_sight() {
        let (world, mut camera) = (hills(), start().0);
        for step in 0..3000 {
            let random = |lane: u32| f64::from(scramble(step * 8 + lane)) / f64::from(u32::MAX);
            let signed = DVec3::new(random(0), random(1), random(2)) * 2.0 - 1.0;
            let ray = camera.ray(DVec2::new(random(3), random(4)) * SIZE, SIZE);
            let point = anchor(&camera, &world, ray);
            let moved = match step % 4 {
                0 => orbit(camera, point, signed.truncate() * 120.0),
                1 => pan(camera, point, camera.ray(SIZE * random(5), SIZE)),
                2 => zoom(camera, point, (signed.x * 5.0).exp()),
                _ => fly(camera, &world, signed, 3.0),
            };
            camera = confined(moved, &world);
            let DVec3 { x, y, z } = camera.position;
            assert!(
                y > world.height_at(x, z) && camera.position.length() < 20_000.0,
                "step {step}"
            );
        }
    }
}
