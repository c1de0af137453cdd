//! Where each shadow map lies.
//!
//! A cascade covers the smallest sphere round one shell of the view, so its size does not depend on
//! where the camera looks, and it moves by whole texels, so its edges never crawl (Valient, 2008).

use glam::{DMat3, DVec2, DVec3};

use crate::Camera;
use crate::camera::Frustum;

pub const MOST_CASCADES: usize = 4;
/// The share of its reach at which a cascade starts to give way to the next.
pub const BLEND_START: f64 = 0.75;
/// A cascade moves in steps of its side over this, so that a slow camera seldom redraws it.
const STEPS_A_SIDE: f64 = 32.0;

/// What a quality spends on cascades.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    /// Along a map's side.
    pub texels: u32,
    /// The distance from the camera at which each cascade ends.
    pub ends_m: &'static [f64],
    /// How many of the nearest the ground casts into.
    pub with_ground: usize,
}

impl Plan {
    /// `level` runs from 0, which is low, to 2.
    pub fn of(level: u32) -> Self {
        match level {
            0 => Self { texels: 1024, ends_m: &[30.0, 160.0], with_ground: 0 },
            1 => Self { texels: 1536, ends_m: &[26.0, 120.0, 560.0], with_ground: 2 },
            _ => Self { texels: 2048, ends_m: &[16.0, 60.0, 230.0, 900.0], with_ground: 3 },
        }
    }
}

/// One shadow map's view: a square prism along the light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cascade {
    /// From 0, the nearest.
    pub index: usize,
    /// The prism's four sides.
    pub frustum: Frustum,
    /// Across the map, up it, and toward the light.
    pub axes: DMat3,
    /// The middle of the sphere that it shades.
    pub centre: DVec3,
    /// Half of the map's side, and the sphere's radius.
    pub half_m: f64,
    /// Nothing much smaller than this shows in it.
    pub texel_m: f64,
    /// How far from the camera it shades.
    pub end_m: f64,
}

impl Cascade {
    /// Its texels lie on a lattice through `anchor`.
    pub fn place(
        plan: Plan,
        index: usize,
        camera: &Camera,
        aspect: f64,
        toward_light: DVec3,
        anchor: DVec3,
    ) -> Self {
        let start_m = index.checked_sub(1).map_or(0.0, |before| BLEND_START * plan.ends_m[before]);
        let end_m = plan.ends_m[index];
        let (ahead_m, radius_m) = sphere(start_m, end_m, camera.half_extent(aspect).length());
        // Half a step of slack and the filter's width, then a size that a zoom changes only seldom.
        let half_m = (((1.06 * radius_m).log2() * 8.0).ceil() / 8.0).exp2();

        // With an upright map, a trunk's edges follow its columns.
        let across = DVec3::Y.cross(toward_light).try_normalize().unwrap_or(DVec3::X);
        let up = toward_light.cross(across);
        let axes = DMat3::from_cols(across, up, toward_light);
        let step_m = 2.0 * half_m / STEPS_A_SIDE;
        let wanted = axes.transpose() * (camera.position + camera.forward() * ahead_m - anchor);
        let centre = anchor + axes * ((wanted / step_m).round() * step_m);
        let sides = [across, -across, up, -up].map(|inward| (centre - inward * half_m, inward));
        let texel_m = 2.0 * half_m / f64::from(plan.texels);
        Self { index, frustum: Frustum::within(sides), axes, centre, half_m, texel_m, end_m }
    }

    /// False only if no part of the box can throw a shadow in this cascade.
    pub fn may_cast(&self, low: DVec3, high: DVec3) -> bool {
        let toward = self.axes.z_axis;
        let (middle, half) = ((low + high) / 2.0 - self.centre, (high - low) / 2.0);
        middle.dot(toward) + half.dot(toward.abs()) >= -self.half_m
            && self.frustum.may_see(low, high)
    }
}

/// How far ahead the smallest sphere round a shell of a cone lies, and its radius. `spread` is the
/// tangent of the cone's half angle.
fn sphere(start_m: f64, end_m: f64, spread: f64) -> (f64, f64) {
    let rim = DVec2::new(1.0, spread).normalize();
    let ahead_m = ((start_m + end_m) / (2.0 * rim.x)).min(end_m * rim.x);
    (ahead_m, (rim * end_m).distance(DVec2::X * ahead_m))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: DVec2 = DVec2::new(1920.0, 1080.0);

    fn cameras() -> impl Iterator<Item = Camera> {
        (0..200).map(|step| {
            let at = f64::from(step);
            let position = DVec3::new(6e4 + 0.37 * at, 900.0 + (at * 0.7).sin(), -5e4 - 0.11 * at);
            Camera::new(position, 17.3 * at, 85.0 * (at * 1.3).sin())
        })
    }

    fn placed(index: usize, camera: &Camera) -> Cascade {
        let sun = DVec3::new(0.7, 0.2, -0.4).normalize();
        Cascade::place(Plan::of(2), index, camera, SIZE.x / SIZE.y, sun, DVec3::ZERO)
    }

    #[test]
    fn a_cascade_holds_all_that_the_view_shows_of_its_shell() {
        let ends_m = Plan::of(2).ends_m;
        for (mut camera, fov) in cameras().zip([3.0, 40.0, 75.0, 150.0].into_iter().cycle()) {
            camera.fov_degrees = fov;
            for index in 0..ends_m.len() {
                let cascade = placed(index, &camera);
                let start_m = if index == 0 { 0.0 } else { BLEND_START * ends_m[index - 1] };
                for pixel in [DVec2::ZERO, SIZE, SIZE / 2.0, SIZE.with_x(0.0), SIZE.with_y(500.0)] {
                    for distance_m in [start_m, ends_m[index]] {
                        let point = camera.position + camera.ray(pixel, SIZE) * distance_m;
                        let within = cascade.axes.transpose() * (point - cascade.centre);
                        let room_m = cascade.half_m - within.abs().max_element();
                        assert!(room_m > 4.0 * cascade.texel_m, "{room_m} at {fov} degrees");
                        assert!(cascade.may_cast(point, point));
                    }
                }
            }
        }
    }

    #[test]
    fn texels_stay_on_one_lattice_however_the_camera_moves() {
        let first = placed(0, &cameras().next().unwrap());
        for cascade in cameras().map(|camera| placed(0, &camera)) {
            let texels = first.axes.transpose() * (cascade.centre - first.centre) / first.texel_m;
            assert!(texels.abs_diff_eq(texels.round(), 1e-5), "{texels}");
            assert_eq!(cascade.texel_m, first.texel_m);
        }
    }

    #[test]
    fn only_what_lies_in_the_prism_and_not_beyond_it_may_cast() {
        let cascade = placed(1, &cameras().next().unwrap());
        let casts = |halves: DVec3| {
            let point = cascade.centre + cascade.axes * halves * cascade.half_m;
            cascade.may_cast(point - 0.1, point + 0.1)
        };
        assert!(casts(DVec3::Z * 50.0));
        assert!(!casts(DVec3::Z * -1.1) && !casts(DVec3::X * 1.1) && !casts(DVec3::Y * -1.1));
    }
}
