//! Rectangles on the map.

use glam::DVec2;
use landloom_world::World;

/// A rectangle on the map, along x and z.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Area {
    /// The x and z of its north-west corner.
    pub min_m: DVec2,
    /// The x and z of its south-east corner.
    pub max_m: DVec2,
}

impl Area {
    /// The rectangle between its north-west and south-east corners.
    pub fn new(min_m: DVec2, max_m: DVec2) -> Self {
        Self { min_m, max_m }
    }

    /// The square that reaches `reach_m` each way from a place.
    pub fn around(x_m: f64, z_m: f64, reach_m: f64) -> Self {
        Self::about(DVec2::new(x_m, z_m), DVec2::splat(reach_m))
    }

    /// Whether a place lies in it, edges included.
    pub fn contains(&self, x_m: f64, z_m: f64) -> bool {
        self.overlaps(&Self::around(x_m, z_m, 0.0))
    }

    /// Whether the two share any place.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min_m.cmple(other.max_m).all() && other.min_m.cmple(self.max_m).all()
    }

    pub(crate) fn about(middle_m: DVec2, half_m: DVec2) -> Self {
        Self::new(middle_m - half_m, middle_m + half_m)
    }

    pub(crate) fn of(world: &World) -> Self {
        Self::about(DVec2::ZERO, DVec2::from(world.ground.layout.size_m()) / 2.0)
    }

    pub(crate) fn within(&self, other: &Self) -> Self {
        Self::new(self.min_m.max(other.min_m), self.max_m.min(other.max_m))
    }

    pub(crate) fn middle_m(&self) -> DVec2 {
        self.min_m.midpoint(self.max_m)
    }

    pub(crate) fn nearest_to(&self, place_m: DVec2) -> DVec2 {
        place_m.max(self.min_m).min(self.max_m)
    }
}
