//! Transforms that keep shapes, and so keep UVs in metres.

use glam::{Affine3A, Mat3, Vec3};

use crate::{MeshError, Vertex};

/// How far from square the axes may be, which lets rounding through.
const SKEW: f32 = 1e-3;

/// A similarity, in glam's scalar types, which round alike on every processor.
#[derive(Clone, Copy)]
pub struct Place {
    turn: Mat3,
    shift_m: Vec3,
    pub scale: f32,
    pub mirrored: bool,
}

impl Place {
    pub const IDENTITY: Self =
        Self { turn: Mat3::IDENTITY, shift_m: Vec3::ZERO, scale: 1.0, mirrored: false };

    pub fn new(transform: Affine3A) -> Result<Self, MeshError> {
        let linear = Mat3::from(transform.matrix3);
        let scale = linear.x_axis.length();
        let turn = linear / scale;
        if !transform.is_finite() || !(turn.transpose() * turn).abs_diff_eq(Mat3::IDENTITY, SKEW) {
            return Err(MeshError::Transform);
        }
        let mirrored = turn.determinant() < 0.0;
        Ok(Self { turn, shift_m: transform.translation.into(), scale, mirrored })
    }

    /// `inner` first, and then this.
    pub fn around(&self, inner: &Self) -> Self {
        Self {
            turn: self.turn * inner.turn,
            shift_m: self.point(inner.shift_m),
            scale: self.scale * inner.scale,
            mirrored: self.mirrored != inner.mirrored,
        }
    }

    fn point(&self, point_m: Vec3) -> Vec3 {
        self.turn * point_m * self.scale + self.shift_m
    }

    pub fn vertex(&self, vertex: Vertex) -> Vertex {
        let handedness = if self.mirrored { -vertex.tangent[3] } else { vertex.tangent[3] };
        Vertex {
            position_m: self.point(vertex.position_m),
            normal: self.turn * vertex.normal,
            tangent: (self.turn * vertex.tangent_direction()).extend(handedness).to_array(),
            uv_m: vertex.uv_m * self.scale,
            colour: vertex.colour,
        }
    }
}
