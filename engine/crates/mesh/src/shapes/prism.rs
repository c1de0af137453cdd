//! A profile extruded upward.

use glam::Vec3;

use crate::{Knot, Profile, Shape, Sweep, Writer};

/// A ground plan raised from y = 0. The profile's x is east and its y is north (-z).
///
/// A closed profile is capped, and an open one makes a sheet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prism<'a> {
    profile: &'a Profile,
    height_m: f32,
}

impl<'a> Prism<'a> {
    /// `profile`, raised to `height_m`.
    pub fn new(profile: &'a Profile, height_m: f32) -> Self {
        Self { profile, height_m }
    }
}

impl Shape for Prism<'_> {
    fn write(&self, writer: &mut Writer) {
        if writer.positive("a prism's height_m", self.height_m) {
            let path = [Vec3::ZERO, Vec3::Y * self.height_m].map(Knot::from);
            Sweep::new(self.profile, &path).write(writer);
        }
    }
}
