//! Barks.

use glam::Vec3;

use super::{Canvas, noise};

pub fn furrowed() -> Canvas {
    Canvas::filled(|place| Vec3::splat(0.5 + noise(place, [16, 3], 1)))
}
