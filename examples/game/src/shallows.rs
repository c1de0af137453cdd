//! Finding knee-deep water, and staying in it.

use landloom_engine::prelude::*;

const KNEE_M: f64 = 0.45;

fn depth_m(world: &World, place_m: DVec2) -> f64 {
    world.top_at(place_m.x, place_m.y) - world.height_at(place_m.x, place_m.y)
}

/// The knee-deep place nearest to the world's view of a shore or river; dry ground if it has none.
pub fn start(world: &World) -> DVec3 {
    let views = [View::Shore, View::River, View::Ground].into_iter();
    let view = views.filter_map(|view| view.camera(world, 16.0 / 9.0).ok()).next();
    let middle_m = view.map_or(DVec2::ZERO, |view| DVec2::new(view.position.x, view.position.z));
    // A sunflower's spiral covers the ground evenly, from the middle out.
    let mut spiral = (0..400_000).map(|index| {
        middle_m + DVec2::from_angle(f64::from(index) * 2.399_963) * f64::from(index).sqrt() / 2.0
    });
    let found = spiral.find(|&place_m| (depth_m(world, place_m) - KNEE_M).abs() < 0.05);
    let DVec2 { x, y: z } = found.unwrap_or(middle_m);
    DVec3::new(x, world.height_at(x, z), z)
}

/// The way along the shore with the land on the left, bending back to where it is knee-deep.
pub fn way(world: &World, feet: DVec3) -> DVec2 {
    let place_m = DVec2::new(feet.x, feet.z);
    let height_m = |step_m: DVec2| world.height_at(place_m.x + step_m.x, place_m.y + step_m.y);
    let rise_m = |axis: DVec2| height_m(axis * 2.0) - height_m(axis * -2.0);
    let uphill = DVec2::new(rise_m(DVec2::X), rise_m(DVec2::Y)).normalize_or(DVec2::X);
    let too_deep = ((depth_m(world, place_m) - KNEE_M) * 4.0).clamp(-1.0, 1.0);
    (uphill.perp() + uphill * too_deep).normalize()
}
