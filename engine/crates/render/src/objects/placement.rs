//! Where an object stands.

use glam::{Affine3A, DVec3, Quat, Vec3, Vec4};
use landloom_mesh::Bounds;

use super::material::sane_light;
use crate::uniforms;

/// Where and how one copy of a model stands. One that is not finite, or has no size, is not drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// The model's origin in the world, in metres.
    pub position: DVec3,
    /// Applied after the scale.
    pub rotation: Quat,
    /// Along the model's own axes. It cannot mirror: signs are dropped.
    pub scale: Vec3,
    /// A linear colour that multiplies its materials' colours and glow.
    pub tint: Vec3,
    /// Whether it throws a shadow. It receives them either way.
    pub casts_shadow: bool,
}

impl Placement {
    /// Upright, at its own size and colour.
    pub fn at(position: DVec3) -> Self {
        let (rotation, scale, tint) = (Quat::IDENTITY, Vec3::ONE, Vec3::ONE);
        Self { position, rotation, scale, tint, casts_shadow: true }
    }

    /// The same, with this rotation.
    #[must_use]
    pub fn turned(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// The same, with this scale along every axis.
    #[must_use]
    pub fn scaled(self, scale: f32) -> Self {
        Self { scale: Vec3::splat(scale), ..self }
    }

    pub(super) fn posed(&self, bounds: Bounds) -> Option<Pose> {
        /// Shaders take whole metres as integers.
        const FURTHEST_M: f64 = 1e7;
        let (rotation, scale) = (Vec4::from(self.rotation).try_normalize()?, self.scale.abs());
        let linear =
            Affine3A::from_scale_rotation_translation(scale, Quat::from_vec4(rotation), Vec3::ZERO);
        let bounds = bounds.transformed(linear);
        let [low, high] = [bounds.min_m, bounds.max_m].map(|at| self.position + at.as_dvec3());
        let is_near = |at: DVec3| at.abs().cmplt(DVec3::splat(FURTHEST_M)).all();
        let instance = Instance {
            rotation,
            whole_m: self.position.floor().as_vec3(),
            rest_m: (self.position - self.position.floor()).as_vec3(),
            scale,
            tint: sane_light(self.tint),
            ..bytemuck::Zeroable::zeroed()
        };
        (is_near(low) && is_near(high) && scale.min_element() > 0.0).then_some(Pose {
            instance,
            low,
            high,
        })
    }
}

uniforms::block! {
    /// Its twin is in `shaders/render/objects/instance.wgsl`. Nothing in it depends on the camera.
    Instance {
        rotation: Vec4,
        whole_m: Vec3, spare_a: f32,
        rest_m: Vec3, spare_b: f32,
        scale: Vec3, spare_c: f32,
        tint: Vec3, spare_d: f32,
    }
}

/// A placement that can be drawn, and the box round it.
#[derive(Clone, Copy)]
pub struct Pose {
    pub instance: Instance,
    pub low: DVec3,
    pub high: DVec3,
}
