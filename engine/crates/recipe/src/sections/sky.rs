//! The sun and the air.

use landloom_base::param::Params;

/// The sun and the air. Changing these regenerates nothing.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Sky {
    /// The time of day. The sun rises at 6 and sets at 18; a low sun shows the land's shape best.
    #[param(default = 16.5, range = 0.0..=24.0, unit = "h")]
    pub hour: f32,
    /// How quickly distant land fades into the sky. Zero is perfectly clear air.
    #[param(default = 1.0, range = 0.0..=8.0, slider = 0.0..=4.0)]
    pub haze: f32,
}
