//! Where the picture is taken from.

use glam::{DVec2, DVec3, DVec4, Mat4, Vec4};

/// A pinhole camera that never rolls.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Where it is, in metres: x east, y up, z south.
    pub position: DVec3,
    /// Its compass heading: 0 is north and 90 is east.
    pub yaw_degrees: f64,
    /// How far it looks above the horizon: -90 is straight down.
    pub pitch_degrees: f64,
    /// The angle from the picture's top to its bottom.
    pub fov_degrees: f64,
}

impl Camera {
    /// A camera with the usual lens.
    pub fn new(position: DVec3, yaw_degrees: f64, pitch_degrees: f64) -> Self {
        Self { position, yaw_degrees, pitch_degrees, fov_degrees: 40.0 }
    }

    /// A camera with `target` in the middle of its picture.
    pub fn looking_at(position: DVec3, target: DVec3) -> Self {
        let to = target - position;
        // Subtracting from zero gives +0 for a plumb line, which then faces north.
        let yaw = to.x.atan2(0.0 - to.z);
        Self::new(position, yaw.to_degrees(), to.y.atan2(to.x.hypot(to.z)).to_degrees())
    }

    /// The unit vector through the middle of the picture.
    pub fn forward(&self) -> DVec3 {
        let (yaw, pitch) = (self.yaw_degrees.to_radians(), self.pitch_degrees.to_radians());
        DVec3::new(yaw.sin() * pitch.cos(), pitch.sin(), -yaw.cos() * pitch.cos())
    }

    /// The unit vector toward the picture's right.
    pub fn right(&self) -> DVec3 {
        let yaw = self.yaw_degrees.to_radians();
        DVec3::new(yaw.cos(), 0.0, yaw.sin())
    }

    /// The unit vector toward the picture's top.
    pub fn up(&self) -> DVec3 {
        self.right().cross(self.forward())
    }

    /// The unit direction through `pixel`, counted from the top left of a picture of `size`.
    pub fn ray(&self, pixel: DVec2, size: DVec2) -> DVec3 {
        let offset = (pixel - size / 2.0) / self.focal_length_px(size.y);
        (self.forward() + self.right() * offset.x - self.up() * offset.y).normalize()
    }

    /// The pixel that shows `point`, which may be off the picture; `None` behind the camera.
    pub fn project(&self, point: DVec3, size: DVec2) -> Option<DVec2> {
        let to = point - self.position;
        let ahead_m = to.dot(self.forward());
        let across_m = DVec2::new(to.dot(self.right()), -to.dot(self.up()));
        (ahead_m > 0.0).then(|| size / 2.0 + across_m / ahead_m * self.focal_length_px(size.y))
    }

    /// What a picture of `size` shows.
    pub fn frustum(&self, size: DVec2) -> Frustum {
        let half = self.half_extent(size.x / size.y);
        let (wide, tall) = (self.forward() * half.x, self.forward() * half.y);
        let (right, up) = (self.right(), self.up());
        let inward = [wide + right, wide - right, tall + up, tall - up];
        Frustum::within(inward.map(|normal| (self.position, normal)))
    }

    pub(crate) fn focal_length_px(&self, height_px: f64) -> f64 {
        height_px / 2.0 / self.half_extent(1.0).y
    }

    /// The tangents of the half angles across and up the picture.
    pub(crate) fn half_extent(&self, aspect: f64) -> DVec2 {
        DVec2::new(aspect, 1.0) * (self.fov_degrees.clamp(1.0, 170.0).to_radians() / 2.0).tan()
    }

    /// Projects offsets from the camera, with depth 1 at the near plane and 0 at infinity.
    pub(crate) fn clip_from_offset(&self, aspect: f64) -> Mat4 {
        const NEAR_M: f32 = 0.05;
        let half = self.half_extent(aspect);
        let row = |axis: DVec3| axis.as_vec3().extend(0.0);
        let [x, y, w] = [self.right() / half.x, self.up() / half.y, self.forward()].map(row);
        Mat4::from_cols(x, y, Vec4::W * NEAR_M, w).transpose()
    }
}

/// The four sides of what a view sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frustum {
    /// Each is a normal that points inward, and an offset.
    planes: [DVec4; 4],
}

impl Frustum {
    /// The space inside four planes, each given by a point on it and a normal that points inward.
    pub(crate) fn within(sides: [(DVec3, DVec3); 4]) -> Self {
        Self { planes: sides.map(|(point, inward)| inward.extend(-inward.dot(point))) }
    }

    /// False only if no part of the box between two corners can be seen.
    pub fn may_see(&self, low: DVec3, high: DVec3) -> bool {
        let (centre, half) = ((low + high) / 2.0, (high - low) / 2.0);
        let reaches_in =
            |p: &DVec4| p.dot(centre.extend(1.0)) + p.truncate().abs().dot(half) >= 0.0;
        self.planes.iter().all(reaches_in)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn yaw_is_a_compass_heading() {
        let facing = |yaw, pitch| Camera::new(DVec3::ZERO, yaw, pitch);
        assert!(facing(0.0, 0.0).forward().abs_diff_eq(DVec3::NEG_Z, 1e-12));
        assert!(facing(90.0, 0.0).forward().abs_diff_eq(DVec3::X, 1e-12));
        assert!(facing(0.0, -90.0).up().abs_diff_eq(DVec3::NEG_Z, 1e-12));
    }

    #[test]
    fn rays_projection_and_the_matrix_agree() {
        let camera = Camera::looking_at(DVec3::new(9e3, 700.0, -4e3), DVec3::new(1.0, 2.0, 3.0));
        let size = DVec2::new(800.0, 500.0);
        assert!(
            camera.project(DVec3::new(1.0, 2.0, 3.0), size).unwrap().abs_diff_eq(size / 2.0, 1e-6)
        );

        let pixel = DVec2::new(600.0, 125.0);
        let offset = camera.ray(pixel, size) * 321.0;
        assert!(camera.project(camera.position + offset, size).unwrap().abs_diff_eq(pixel, 1e-6));
        assert_eq!(camera.project(camera.position - offset, size), None);
        let clip = camera.clip_from_offset(1.6) * offset.as_vec3().extend(1.0);
        assert!((clip.x / clip.w - 0.5).abs() < 1e-5 && (clip.y / clip.w - 0.5).abs() < 1e-5);
    }
}
