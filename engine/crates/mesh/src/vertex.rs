//! The one vertex layout.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

/// A corner of a triangle, as the GPU reads it: 52 bytes, with no padding.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct Vertex {
    /// Where it is, from the mesh's origin.
    pub position_m: Vec3,
    /// The unit vector out of the surface.
    pub normal: Vec3,
    /// The unit vector along which `u` grows, then the handedness: 1, or -1 on a mirrored chart.
    pub tangent: [f32; 4],
    /// Distances along the surface. Seen from outside, `v` grows upward when `u` grows rightward.
    pub uv_m: Vec2,
    /// Linear RGBA that multiplies the material. Alpha may hold baked occlusion, 255 being none.
    pub colour: [u8; 4],
}

impl Vertex {
    /// The colour that leaves a material as it is.
    pub const WHITE: [u8; 4] = [255; 4];

    /// A white, right-handed vertex. `normal` is made unit, and `tangent` unit and square to it.
    pub fn new(position_m: Vec3, normal: Vec3, tangent: Vec3, uv_m: Vec2) -> Self {
        let normal = normal.normalize_or_zero();
        let tangent = square_to(normal, tangent).extend(1.0).to_array();
        Self { position_m, normal, tangent, uv_m, colour: Self::WHITE }
    }

    /// The same vertex with the other handedness.
    #[must_use]
    pub fn mirrored(mut self) -> Self {
        self.tangent[3] = -self.tangent[3];
        self
    }

    /// The tangent without its handedness.
    pub fn tangent_direction(&self) -> Vec3 {
        Vec3::from_slice(&self.tangent)
    }

    /// The unit vector square to the normal and the tangent, on the side where `v` grows.
    pub fn bitangent(&self) -> Vec3 {
        self.normal.cross(self.tangent_direction()) * self.tangent[3]
    }

    pub(crate) fn is_finite(&self) -> bool {
        let vectors = [self.position_m, self.normal, self.tangent_direction()];
        vectors.iter().all(|v| v.is_finite())
            && self.tangent[3].is_finite()
            && self.uv_m.is_finite()
    }

    pub(crate) fn tinted(mut self, tint: [u8; 4]) -> Self {
        for (channel, tint) in self.colour.iter_mut().zip(tint) {
            *channel = ((u16::from(*channel) * u16::from(tint) + 127) / 255) as u8;
        }
        self
    }
}

/// The unit vector square to the unit `axis` that is nearest to `wanted`, or any if none is.
pub(crate) fn square_to(axis: Vec3, wanted: Vec3) -> Vec3 {
    let across = axis.cross(wanted.normalize_or_zero());
    if across.length_squared() > 1e-10 {
        across.cross(axis).normalize_or_zero()
    } else {
        axis.any_orthogonal_vector().normalize_or_zero()
    }
}

/// The unit vector square to the unit `axis` that is nearest to up, or to north if `axis` is upright.
pub(crate) fn up_along(axis: Vec3) -> Vec3 {
    let is_upright = axis.x.abs().max(axis.z.abs()) < 1e-4;
    square_to(axis, if is_upright { Vec3::NEG_Z } else { Vec3::Y })
}
