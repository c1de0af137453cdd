//! Axis-aligned boxes.

use glam::{Affine3A, Mat3, Vec3};

/// An axis-aligned box. The default is the origin alone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Bounds {
    /// The lowest corner.
    pub min_m: Vec3,
    /// The highest corner.
    pub max_m: Vec3,
}

impl Bounds {
    /// The smallest box that holds `points_m`, or the default if there are none.
    pub fn around(points_m: impl IntoIterator<Item = Vec3>) -> Self {
        let boxes = points_m.into_iter().map(|point| Self { min_m: point, max_m: point });
        boxes.reduce(Self::union).unwrap_or_default()
    }

    /// The smallest box that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min_m: self.min_m.min(other.min_m), max_m: self.max_m.max(other.max_m) }
    }

    /// The smallest box that holds this one after `transform`.
    #[must_use]
    pub fn transformed(self, transform: Affine3A) -> Self {
        let linear = Mat3::from(transform.matrix3);
        let centre = linear * self.centre_m() + Vec3::from(transform.translation);
        let half = linear.abs() * (0.5 * self.size_m());
        Self { min_m: centre - half, max_m: centre + half }
    }

    /// The middle.
    pub fn centre_m(&self) -> Vec3 {
        0.5 * (self.min_m + self.max_m)
    }

    /// The length of each side.
    pub fn size_m(&self) -> Vec3 {
        self.max_m - self.min_m
    }

    /// The radius of the sphere about the middle that holds the box.
    pub fn radius_m(&self) -> f32 {
        0.5 * self.size_m().length()
    }
}
