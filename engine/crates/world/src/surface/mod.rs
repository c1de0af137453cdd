//! The surface: a spline through the grid, plus fine detail, plus carving.

mod detail;
mod spline;

use glam::DVec3;
use landloom_base::Key;

pub use detail::Detail;

use crate::World;

/// Normals are measured across this, which is far finer than any detail.
const NORMAL_SPAN_M: f64 = 0.05;

impl World {
    /// The height of the ground, under water too, as samples `footprint_m` apart should see it:
    /// whatever is too fine for them is faded out.
    pub fn surface_at(&self, x_m: f64, z_m: f64, footprint_m: f64) -> f64 {
        let spline_m = self.ground.spline_at(x_m, z_m);
        let mut detail_m = self.detail.at(&self.ground, x_m, z_m, footprint_m);
        let Some(waters) = &self.waters else { return spline_m + detail_m };
        if detail_m != 0.0 {
            detail_m = waters.calmed(x_m, z_m, spline_m, detail_m);
        }
        waters.carve(x_m, z_m, footprint_m, spline_m + detail_m)
    }

    /// The height of the ground, under water too.
    pub fn height_at(&self, x_m: f64, z_m: f64) -> f64 {
        self.surface_at(x_m, z_m, 0.0)
    }

    /// The ground's upward unit normal.
    pub fn normal_at(&self, x_m: f64, z_m: f64) -> DVec3 {
        // Both samples stay on the world, so that a slope keeps its angle at the edge.
        let [half_x_m, half_z_m] =
            self.ground.layout.size_m().map(|side_m| (side_m - NORMAL_SPAN_M).max(0.0) / 2.0);
        let (x_m, z_m) = (x_m.clamp(-half_x_m, half_x_m), z_m.clamp(-half_z_m, half_z_m));
        let fall_m = |east: f64, south: f64| {
            let (east_m, south_m) = (east * NORMAL_SPAN_M / 2.0, south * NORMAL_SPAN_M / 2.0);
            self.height_at(x_m - east_m, z_m - south_m)
                - self.height_at(x_m + east_m, z_m + south_m)
        };
        DVec3::new(fall_m(1.0, 0.0), NORMAL_SPAN_M, fall_m(0.0, 1.0)).normalize()
    }

    /// The ground's angle from level.
    pub fn slope_degrees_at(&self, x_m: f64, z_m: f64) -> f64 {
        let normal = self.normal_at(x_m, z_m);
        libm::atan2(libm::hypot(normal.x, normal.z), normal.y).to_degrees()
    }

    /// Equal keys mean equal surfaces.
    pub fn surface_key(&self) -> Key {
        let key = Key::builder("surface").key(self.ground.key).key(self.detail.key());
        self.waters.iter().fold(key, |key, waters| key.key(waters.key)).finish()
    }

    /// The furthest that the surface lies above or below the spline.
    pub fn surface_reach_m(&self) -> f64 {
        let carved_m = self.waters.as_ref().map_or(0.0, |waters| waters.carve_limit_m);
        self.detail.reach_m(&self.ground.layout) + f64::from(carved_m)
    }
}
