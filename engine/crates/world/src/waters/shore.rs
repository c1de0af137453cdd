//! The one shoreline of the sea, the lakes and the rivers.

use glam::{DVec2, IVec2};
use landloom_base::Grid;

use super::{Waters, ease, mix};
use crate::World;

/// The distances from a shore, in cells, between which fine relief comes back.
pub const CALM_CELLS: [f32; 2] = [1.6, 3.5];

/// Where a place lies from the nearest water's edge.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shore {
    /// The distance to the edge: positive on land and negative over water.
    pub distance_m: f64,
    /// The unit x and z in which that distance grows; zero where there is no one such way.
    pub inland: DVec2,
    /// The depth of the water; 0 on land.
    pub depth_m: f64,
}

impl World {
    /// The nearest shore of the sea, a lake or a running river. A preview has none.
    pub fn shore_at(&self, x_m: f64, z_m: f64) -> Option<Shore> {
        let (waters, place_m) = (self.waters.as_ref()?, DVec2::new(x_m, z_m));
        let standing = waters.between_samples(&waters.distances.shore_m, place_m);
        // The grid is too coarse for a stream, so the channel itself answers within its reach.
        let running = (waters.section_at(place_m).and_then(|section| section.waterline))
            .unwrap_or_else(|| waters.between_samples(&waters.distances.river_m, place_m));
        let (distance_m, inland) = if running.0 < standing.0 { running } else { standing };
        let depth_m = self.water_at(x_m, z_m).map(|level_m| level_m - self.height_at(x_m, z_m));
        Some(Shore {
            // The surface has the last word on which side of the edge a place is.
            distance_m: f64::from(distance_m).copysign(if depth_m.is_some() { -1.0 } else { 1.0 }),
            inland: inland.normalize_or_zero(),
            depth_m: depth_m.unwrap_or(0.0),
        })
    }
}

impl Waters {
    /// What is left of `detail_m` of fine relief on ground at `height_m`: near the sea or a lake,
    /// never enough to cross the water's level and so move the shore.
    pub fn calmed(&self, x_m: f64, z_m: f64, height_m: f64, detail_m: f64) -> f64 {
        let place_m = DVec2::new(x_m, z_m);
        let cell_m = DVec2::from(self.layout.spacing_m).max_element() as f32;
        let away_m = self.between_samples(&self.distances.shore_m, place_m).0.abs();
        let mut left = ease(CALM_CELLS[0], CALM_CELLS[1], away_m / cell_m);
        if left < 1.0 {
            let level_m = self.between_samples(&self.distances.shore_level_m, place_m).0;
            let room_m = (height_m - f64::from(level_m)).abs() * 0.8;
            left = mix((room_m / (room_m + detail_m.abs() + 1e-9)) as f32, 1.0, left);
        }
        // Carving replaces the ground in a channel. Without it, detail would dam the river.
        if !self.is_carved()
            && let Some(section) = self.section_at(place_m)
        {
            left *= ease(1.0, 2.0, section.across);
        }
        detail_m * f64::from(left)
    }

    /// A grid's value at a place, and its rise per metre along x and z.
    #[inline(always)]
    fn between_samples(&self, grid: &Grid<f32>, place_m: DVec2) -> (f32, DVec2) {
        let last = IVec2::new(grid.width() as i32, grid.height() as i32).as_dvec2() - 1.0;
        let at =
            DVec2::from(self.layout.grid_from_world(place_m.into())).max(DVec2::ZERO).min(last);
        let corner = at.min(last - 1.0).as_ivec2();
        let [east, south] = (at - corner.as_dvec2()).as_vec2().to_array();
        let sample = |x: i32, z: i32| grid[((corner.x + x) as usize, (corner.y + z) as usize)];
        let [nw, ne, sw, se] = [sample(0, 0), sample(1, 0), sample(0, 1), sample(1, 1)];
        let (north_row, south_row) = (mix(nw, ne, east), mix(sw, se, east));
        let rise = DVec2::new(mix(ne - nw, se - sw, south).into(), (south_row - north_row).into());
        (mix(north_row, south_row, south), rise / DVec2::from(self.layout.spacing_m))
    }
}
