//! Rays against the ground and the water.

use glam::DVec3;

use crate::World;

/// Where a ray meets the ground or the water.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The point on the surface.
    pub position: DVec3,
    /// How far it is from the ray's origin.
    pub distance_m: f64,
    /// The surface's upward unit normal. On water it is straight up.
    pub normal: DVec3,
    /// Whether it is on water, which only [`World::ray_cast_top`] stops at.
    pub is_water: bool,
}

impl World {
    /// Where a ray first meets the ground within the world's edges. It passes through water.
    pub fn ray_cast(&self, origin: DVec3, direction: DVec3) -> Option<Hit> {
        self.ray_cast_within(origin, direction, f64::INFINITY)
    }

    /// The same, no further than `most_m` from the origin: a line of sight. A ray that starts
    /// underground hits at no distance, and one with no direction misses.
    pub fn ray_cast_within(&self, origin: DVec3, direction: DVec3, most_m: f64) -> Option<Hit> {
        let reach_m = self.surface_reach_m();
        let (point, distance_m) = self.march(origin, direction, most_m, |point| {
            let least_m = point.y - self.ground.spline_at(point.x, point.z) - reach_m;
            if least_m > reach_m { least_m } else { point.y - self.height_at(point.x, point.z) }
        })?;
        Some(self.ground_hit(point, distance_m))
    }

    /// Where a ray first meets the ground or the water's surface, within `most_m`. One that starts
    /// under water stops at the bed, or at the surface from below.
    pub fn ray_cast_top(&self, origin: DVec3, direction: DVec3, most_m: f64) -> Option<Hit> {
        let is_diving = self.ground.layout.contains([origin.x, origin.z])
            && self.water_at(origin.x, origin.z).is_some_and(|level_m| origin.y < level_m);
        let (point, distance_m) = self.march(origin, direction, most_m, |DVec3 { x, y, z }| {
            let (ground_m, level_m) = (self.height_at(x, z), self.water_level_over(x, z));
            let top_m = level_m.map_or(ground_m, |level_m| level_m.max(ground_m));
            if is_diving { (top_m - y).min(y - ground_m) } else { y - top_m }
        })?;
        let on_ground = self.ground_hit(point, distance_m);
        let is_nearer =
            |level_m: &f64| !is_diving || level_m - point.y < point.y - on_ground.position.y;
        Some(self.water_at(point.x, point.z).filter(is_nearer).map_or(on_ground, |level_m| Hit {
            position: point.with_y(level_m),
            distance_m,
            normal: DVec3::Y,
            is_water: true,
        }))
    }

    fn ground_hit(&self, DVec3 { x, y, z }: DVec3, distance_m: f64) -> Hit {
        // A terrace's wall has every height from its toe to its top.
        let is_on_wall = distance_m > 0.0 && self.ground.cliff_clearance_m([x, z].into()) < 1e-3;
        let y = if is_on_wall { y } else { self.height_at(x, z) };
        let (position, normal) = (DVec3::new(x, y, z), self.normal_at(x, z));
        Hit { position, distance_m, normal, is_water: false }
    }

    /// The first point of a ray at which `gap_m` is not positive, and its distance. The gap is at
    /// most the height between a point and the surface, and exactly that when it is close.
    fn march(
        &self,
        origin: DVec3,
        direction: DVec3,
        most_m: f64,
        gap_m: impl Fn(DVec3) -> f64,
    ) -> Option<(DVec3, f64)> {
        const STEPS_A_CELL: f64 = 4.0;
        const BISECTIONS: u32 = 40;
        let direction = direction.try_normalize().filter(|_| origin.is_finite())?;
        let (enter_m, leave_m) = self.clip(origin, direction).filter(|span| span.0 <= most_m)?;
        let leave_m = leave_m.min(most_m);
        let gap_m = |distance_m: f64| gap_m(origin + direction * distance_m);
        let below = |distance_m: f64| gap_m(distance_m) <= 0.0;
        let [dx_m, dz_m] = self.ground.layout.spacing_m;
        let cells_a_metre = (direction.x / dx_m).abs().max((direction.z / dz_m).abs());
        let longest_m = (1.0 / (cells_a_metre * STEPS_A_CELL)).min(dx_m.max(dz_m));

        let (mut above_m, mut distance_m) = (enter_m, enter_m);
        while let gap_m = gap_m(distance_m)
            && gap_m > 0.0
        {
            // Shorter steps near the ground catch a ray that only grazes it.
            let next_m =
                (distance_m + (gap_m / 2.0).clamp(longest_m / 16.0, longest_m)).min(leave_m);
            if next_m <= distance_m {
                return None;
            }
            (above_m, distance_m) = (distance_m, next_m);
        }
        for _ in 0..BISECTIONS {
            let middle_m = (above_m + distance_m) / 2.0;
            *(if below(middle_m) { &mut distance_m } else { &mut above_m }) = middle_m;
        }
        Some((origin + direction * distance_m, distance_m))
    }

    /// The stretch of a ray that lies over the world, and not above all of its ground and water.
    fn clip(&self, origin: DVec3, direction: DVec3) -> Option<(f64, f64)> {
        let ground = &self.ground;
        let [half_x_m, half_z_m] = ground.layout.size_m().map(|side_m| side_m / 2.0);
        // The spline overshoots its samples by under a third of their range.
        let overshoot_m =
            f64::from(ground.max_m - ground.min_m) / 3.0 + self.surface_reach_m() + 1.0;
        let low = DVec3::new(-half_x_m, f64::NEG_INFINITY, -half_z_m);
        let top_m = ground.max_m.max(ground.sea_level_m.unwrap_or(f32::MIN));
        let high = DVec3::new(half_x_m, f64::from(top_m) + overshoot_m, half_z_m);
        let (mut enter_m, mut leave_m) = (0.0, f64::INFINITY);
        for axis in 0..3 {
            if direction[axis] != 0.0 {
                let [a, b] = [low, high].map(|side| (side[axis] - origin[axis]) / direction[axis]);
                (enter_m, leave_m) = (a.min(b).max(enter_m), a.max(b).min(leave_m));
            } else if !(low[axis]..=high[axis]).contains(&origin[axis]) {
                return None;
            }
        }
        (enter_m <= leave_m).then_some((enter_m, leave_m))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use landloom_base::{Grid, Key, Layout, scramble};

    use super::*;
    use crate::{Drainage, Ground};

    fn world(height_m: impl Fn(f64, f64) -> f64) -> World {
        let layout = Layout::new(41, 28, [10.0, 16.0]);
        let grid = Grid::from_fn(layout.width, layout.height, |column, row| {
            let [x, z] = layout.world_from_grid([column as f64, row as f64]);
            height_m(x, z) as f32
        });
        World::new(Arc::new(Ground::new(Key::builder("test").finish(), layout, grid)))
    }

    fn signed(seed: u32) -> f64 {
        f64::from(scramble(seed)) / f64::from(u32::MAX) * 2.0 - 1.0
    }

    #[test]
    fn the_surface_passes_through_every_sample() {
        let world = world(|x, z| 100.0 * signed((x * 7.0 + z * 1e3).abs() as u32));
        for (column, row) in (0..41).flat_map(|column| (0..28).map(move |row| (column, row))) {
            let [x, z] = world.ground.layout.world_from_grid([column as f64, row as f64]);
            assert_eq!(world.height_at(x, z) as f32, world.ground.height_m[(column, row)]);
        }
    }

    #[test]
    fn a_plane_keeps_its_slope_out_to_the_corners() {
        let world = world(|x, z| 0.75 * x - z);
        for (x, z) in [(0.0, 0.0), (-200.0, -216.0), (197.0, 213.0), (33.3, -210.0)] {
            assert!((world.height_at(x, z) - (0.75 * x - z)).abs() < 1e-9);
            assert!(
                world.normal_at(x, z).abs_diff_eq(DVec3::new(-0.75, 1.0, 1.0).normalize(), 1e-9)
            );
            assert!((world.slope_degrees_at(x, z) - 1.25_f64.atan().to_degrees()).abs() < 1e-9);
            assert!(world.ground.curvature_at(x, z).abs() < 1e-9);
        }
    }

    #[test]
    fn a_dome_has_the_curvature_of_its_formula() {
        let world = world(|x, z| -0.002 * x * x - 0.001 * z * z);
        assert!((world.ground.curvature_at(37.0, -51.0) - 0.006).abs() < 1e-6);
        assert!((world.height_at(37.0, -51.0) + 2.738 + 2.601).abs() < 1e-5);
    }

    #[test]
    fn a_lake_is_level_and_ends_at_its_bank() {
        let mut world = world(|x, z| x.hypot(z) / 10.0);
        assert_eq!(world.water_at(0.0, 0.0), None);
        let heights = &world.ground.height_m;
        let water =
            Grid::from_fn(41, 28, |c, r| if heights[(c, r)] < 8.5 { 8.5 } else { f32::NAN });
        let (direction, flow) = (Grid::from_fn(41, 28, |_, _| 8), Grid::from_fn(41, 28, |_, _| 1));
        let drainage = Drainage::new(world.ground.key, heights.clone(), direction, flow, water, 1);
        world.drainage = Some(Arc::new(drainage));
        assert_eq!(world.water_at(84.0, 0.0), Some(8.5));
        assert_eq!(world.water_at(86.0, 0.0), None);
        assert_eq!(world.top_at(3.0, 20.0), 8.5);
    }

    #[test]
    fn rays_stop_where_a_fine_march_does() {
        let world = world(|x, z| 40.0 * (x / 31.0).sin() * (z / 47.0).cos());
        let mut hits = 0;
        for ray in 0..200 {
            let random = |lane: u32| signed(ray * 8 + lane);
            let origin = DVec3::new(400.0 * random(0), 100.0 + 40.0 * random(1), 400.0 * random(2));
            let aim = DVec3::new(260.0 * random(3), 60.0 * random(4), 260.0 * random(5));
            let direction = (aim - origin).normalize();
            let marched_m = (0..30_000).map(|step| f64::from(step) * 0.05).find(|&along_m| {
                let DVec3 { x, y, z } = origin + direction * along_m;
                world.ground.layout.contains([x, z]) && y <= world.height_at(x, z)
            });
            match (world.ray_cast(origin, direction * 3.0), marched_m) {
                (Some(hit), Some(marched_m)) => {
                    assert!((hit.distance_m - marched_m).abs() < 0.06, "ray {ray}");
                    hits += 1;
                }
                (None, None) => {}
                disagreement => panic!("ray {ray}: {disagreement:?}"),
            }
        }
        assert!((50..200).contains(&hits), "{hits} rays hit");
    }

    #[test]
    fn a_ray_ends_at_its_limit_and_reports_the_normal() {
        let (world, origin) = (world(|x, _| x / 2.0), DVec3::new(0.0, 10.0, 5.0));
        let hit = world.ray_cast_within(origin, DVec3::X, 20.01).unwrap();
        assert!(hit.normal.abs_diff_eq(DVec3::new(-1.0, 2.0, 0.0).normalize(), 1e-9));
        assert!((hit.distance_m - 20.0).abs() < 1e-6 && !hit.is_water);
        for most_m in [19.99, 0.0, -1.0, f64::NAN] {
            assert_eq!(world.ray_cast_within(origin, DVec3::X, most_m), None);
        }
    }

    #[test]
    fn a_ray_stops_at_the_water_from_either_side() {
        let mut world = world(|x, _| x / 2.0);
        Arc::get_mut(&mut world.ground).unwrap().sea_level_m = Some(0.0);
        let cast = |from: [f64; 3], to: [f64; 3]| {
            let (from, to) = (DVec3::from(from), DVec3::from(to));
            let hit = world.ray_cast_top(from, to - from, 1e3).unwrap();
            assert!(hit.position.abs_diff_eq(to, 1e-6), "{hit:?}");
            assert!((hit.distance_m - from.distance(to)).abs() < 1e-6);
            hit.is_water
        };
        assert!(cast([-90.0, 30.0, 0.0], [-40.0, 0.0, 7.0]));
        assert!(cast([-90.0, -20.0, 0.0], [-40.0, 0.0, 7.0]));
        assert!(!cast([-90.0, -20.0, 0.0], [-40.0, -20.0, 7.0]));
        assert!(!cast([-90.0, 30.0, 0.0], [40.0, 20.0, 7.0]));
    }

    #[test]
    fn a_plumb_line_hits_and_a_ray_with_no_direction_misses() {
        let world = world(|x, _| x / 2.0);
        let origin = DVec3::new(30.0, 900.0, 5.0);
        assert!((world.ray_cast(origin, DVec3::NEG_Y).unwrap().distance_m - 885.0).abs() < 1e-6);
        for direction in [DVec3::Y, DVec3::ZERO, DVec3::NAN] {
            assert_eq!(world.ray_cast(origin, direction), None);
        }
    }
}
