//! The water at a point.

use glam::DVec2;

use crate::World;

/// A sort of water.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WaterKind {
    /// The sea.
    Sea,
    /// A lake.
    Lake,
    /// A running river.
    River,
}

/// The water that covers a point. Its surface is the mean one, without waves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Water {
    /// What it is. Where a river meets still water, it is whichever stands higher.
    pub kind: WaterKind,
    /// The height of its surface.
    pub level_m: f64,
    /// From there down to the ground; always above zero.
    pub depth_m: f64,
    /// The velocity of its surface along x and z; zero in still water.
    pub flow_m_per_s: DVec2,
}

impl World {
    /// The surface of the sea, lake or river that covers a point, or `None` on dry ground.
    ///
    /// Until drainage has run, everything below sea level counts as sea.
    pub fn water_at(&self, x_m: f64, z_m: f64) -> Option<f64> {
        self.water_level_over(x_m, z_m).filter(|&level_m| level_m > self.height_at(x_m, z_m))
    }

    /// The height of the water, or of the ground where it is dry.
    pub fn top_at(&self, x_m: f64, z_m: f64) -> f64 {
        let ground_m = self.height_at(x_m, z_m);
        self.water_level_over(x_m, z_m).filter(|&level_m| level_m > ground_m).unwrap_or(ground_m)
    }

    /// The kind, level, depth and flow of the water that covers a point, or `None` on dry ground.
    pub fn water_sample_at(&self, x_m: f64, z_m: f64) -> Option<Water> {
        let still_m = self.still_level_near(x_m, z_m);
        let river = (self.waters.as_ref())
            .and_then(|waters| Some((waters, waters.river_level_at(x_m, z_m)?)));
        let (kind, level_m) = match (still_m, river) {
            (_, Some((_, river_m))) if still_m.is_none_or(|still_m| river_m > still_m) => {
                (WaterKind::River, river_m)
            }
            _ if still_m == self.ground.sea_level_m => (WaterKind::Sea, still_m?),
            _ => (WaterKind::Lake, still_m?),
        };
        let depth_m = f64::from(level_m) - self.height_at(x_m, z_m);
        (depth_m > 0.0).then(|| {
            let place_m = DVec2::new(x_m, z_m);
            let flow_m_per_s =
                river.map_or(DVec2::ZERO, |(waters, _)| waters.channels.velocity_at(place_m));
            Water { kind, level_m: level_m.into(), depth_m, flow_m_per_s }
        })
    }

    /// The velocity of the water's surface along x and z, in metres a second. It is zero on dry
    /// ground and in still water.
    pub fn flow_at(&self, x_m: f64, z_m: f64) -> DVec2 {
        self.water_sample_at(x_m, z_m).map_or(DVec2::ZERO, |water| water.flow_m_per_s)
    }

    /// The level of the sea or lake that wets any corner of a point's cell, even under the ground.
    #[doc(hidden)]
    pub fn still_level_near(&self, x_m: f64, z_m: f64) -> Option<f32> {
        let Some(drainage) = &self.drainage else { return self.ground.sea_level_m };
        let [columns, rows] = self.ground.spans(x_m, z_m).map(|span| span.indices);
        let corners = [(1, 1), (2, 1), (1, 2), (2, 2)];
        // `max` passes over the NaN of a dry corner.
        let level_m = (corners.iter().map(|&(c, r)| drainage.water_m[(columns[c], rows[r])]))
            .fold(f32::NAN, f32::max);
        (!level_m.is_nan()).then_some(level_m)
    }

    /// The level that water would have at a point, were the ground low enough.
    pub(crate) fn water_level_over(&self, x_m: f64, z_m: f64) -> Option<f64> {
        let river_m = self.waters.as_ref().and_then(|waters| waters.river_level_at(x_m, z_m));
        self.still_level_near(x_m, z_m).into_iter().chain(river_m).reduce(f32::max).map(f64::from)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use landloom_base::{Grid, Key, Layout};

    use super::*;
    use crate::{Distances, Drainage, Ground, River, RiverEnd, RiverPoint, Waters};

    const HEADING: DVec2 = DVec2::new(0.6, -0.8);

    /// A plain 10 m high, with a river through its middle, a lake in one corner and sea in another.
    fn world() -> World {
        let (key, layout) = (Key::builder("test").finish(), Layout::new(41, 41, [10.0; 2]));
        let corners = |sea: f32, lake: f32, rest: f32| {
            Grid::from_fn(41, 41, |x, z| match x + z {
                ..12 => sea,
                69.. => lake,
                _ => rest,
            })
        };
        let mut ground = Ground::new(key, layout, corners(-3.0, 5.0, 10.0));
        ground.sea_level_m = Some(0.0);
        let point = |step: i32| RiverPoint {
            place_m: HEADING * f64::from(step) * 8.0,
            level_m: 9.0,
            width_m: 10.0,
            depth_m: 2.0,
            wet: 1.0,
            discharge_m3_per_s: 20.0,
            speed_m_per_s: 1.5,
            bank_m: 0.5,
            reach_m: 12.0,
            hold: 1.0,
        };
        let rivers = vec![River::new((-20..20).map(point).collect(), None, RiverEnd::Edge)];
        let distances = Distances::new([(); 4].map(|()| corners(99.0, 99.0, 99.0)));
        let (direction, flow) = (Grid::from_fn(41, 41, |_, _| 8), Grid::from_fn(41, 41, |_, _| 1));
        let (filled_m, water_m) = (ground.height_m.clone(), corners(0.0, 7.0, f32::NAN));
        World {
            drainage: Some(Arc::new(Drainage::new(key, filled_m, direction, flow, water_m, 1))),
            waters: Some(Arc::new(Waters::new(key, layout, rivers, Vec::new(), distances, 9.0))),
            ..World::new(Arc::new(ground))
        }
    }

    #[test]
    fn a_river_runs_downstream_and_fastest_in_its_middle() {
        let world = world();
        for across in [0.0, 0.5, -0.9] {
            let DVec2 { x, y: z } = HEADING * 20.0 + HEADING.perp() * 5.0 * across;
            let water = world.water_sample_at(x, z).unwrap();
            assert_eq!((water.kind, water.level_m), (WaterKind::River, 9.0));
            assert!((water.depth_m - 2.0 * (1.0 - across * across)).abs() < 1e-3);
            let expected = HEADING * 1.5 * (1.0 - 0.6 * across * across);
            assert!(world.flow_at(x, z).abs_diff_eq(expected, 1e-6), "{water:?}");
        }
    }

    #[test]
    fn the_sea_and_a_lake_are_still_and_dry_ground_has_no_water() {
        let world = world();
        let still = |kind, level_m, depth_m| {
            Some(Water { kind, level_m, depth_m, flow_m_per_s: DVec2::ZERO })
        };
        assert_eq!(world.water_sample_at(-190.0, -190.0), still(WaterKind::Sea, 0.0, 3.0));
        assert_eq!(world.water_sample_at(190.0, 190.0), still(WaterKind::Lake, 7.0, 2.0));
        for at_m in [5.0, 60.0, f64::NAN] {
            assert_eq!(world.water_sample_at(at_m, at_m), None);
            assert_eq!(world.flow_at(at_m, at_m), DVec2::ZERO);
        }
    }
}
