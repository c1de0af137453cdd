//! What sets one decal apart from the others of its kind.

/// What sets one decal apart from the others of its kind. The default changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DecalOptions {
    /// Multiplies its size.
    pub scale: f64,
    /// Multiplies its kind's tint: linear red, green and blue.
    pub color: [f32; 3],
    /// Its turn, in place of its kind's. On the ground this is the compass heading of the image's
    /// top, as a camera's yaw is: 0 is north and 90 is east. On a wall, 0 is upright.
    pub rotation_degrees: Option<f64>,
    /// Whether its left and right are swapped, as for a left foot.
    pub mirrored: bool,
}

impl Default for DecalOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl DecalOptions {
    /// Options that change nothing.
    pub const fn new() -> Self {
        Self { scale: 1.0, color: [1.0; 3], rotation_degrees: None, mirrored: false }
    }

    /// Multiplies its size.
    #[must_use]
    pub const fn scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// Multiplies its kind's tint.
    #[must_use]
    pub const fn color(self, color: [f32; 3]) -> Self {
        Self { color, ..self }
    }

    /// Turns it clockwise, whatever its kind says.
    #[must_use]
    pub const fn rotation_degrees(self, degrees: f64) -> Self {
        Self { rotation_degrees: Some(degrees), ..self }
    }

    /// Swaps its left and right.
    #[must_use]
    pub const fn mirrored(self, mirrored: bool) -> Self {
        Self { mirrored, ..self }
    }

    /// With the default in place of whatever is no number, and nothing negative or enormous.
    pub(crate) fn checked(self) -> Self {
        const LARGEST: f32 = 1000.0;
        let factor = |factor: f32| if factor.is_nan() { 1.0 } else { factor.clamp(0.0, LARGEST) };
        Self {
            scale: if self.scale.is_nan() { 1.0 } else { self.scale.clamp(0.0, LARGEST.into()) },
            color: self.color.map(factor),
            rotation_degrees: self.rotation_degrees.filter(|degrees| degrees.is_finite()),
            mirrored: self.mirrored,
        }
    }
}
