//! Where the camera goes when the map is clicked.

use glam::{DVec2, DVec3};
use landloom_engine::{Camera, World};

/// A camera that looks down by less than this is looking out, and not at a place.
const LOOKING_OUT_DEGREES: f64 = 10.0;
/// The farthest that a visit looks from, as a share of the world's size.
const FARTHEST: f64 = 0.3;

/// The camera that visits a place without turning. One that looks down centres on the place; one
/// that looks out stands on it, as high above the ground as it was.
pub fn visiting(mut camera: Camera, world: &World, at_m: DVec2) -> Camera {
    let place = DVec3::new(at_m.x, world.top_at(at_m.x, at_m.y), at_m.y);
    let from = camera.position;
    let above_m = (from.y - world.top_at(from.x, from.z)).max(1.0);
    if camera.pitch_degrees > -LOOKING_OUT_DEGREES {
        camera.position = place + DVec3::Y * above_m;
        return camera;
    }
    let seen = world.ray_cast(from, camera.forward());
    let distance_m = seen.map_or(above_m / -camera.forward().y, |hit| hit.distance_m);
    let size_m = DVec2::from(world.ground.layout.size_m()).max_element();
    seeing(camera, world, place, distance_m.min(size_m * FARTHEST).max(2.0))
}

/// The camera that centres on a place from some distance. It climbs until no ridge is in the way.
pub fn seeing(mut camera: Camera, world: &World, place: DVec3, distance_m: f64) -> Camera {
    loop {
        camera.position = place - camera.forward() * distance_m;
        let hit = world.ray_cast(camera.position, camera.forward());
        if camera.pitch_degrees <= -90.0 || hit.is_none_or(|hit| hit.distance_m > 0.98 * distance_m)
        {
            return camera;
        }
        camera.pitch_degrees = (camera.pitch_degrees - 5.0).max(-90.0);
    }
}
