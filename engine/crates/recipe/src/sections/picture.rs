//! Exposure, bloom and the grade.

use landloom_base::Params;

/// Exposure, bloom and the grade. Changing these regenerates nothing.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct PictureSettings {
    /// How far bright light spills over its surroundings.
    #[param(default = 0.5, range = 0.0..=2.0)]
    pub bloom: f32,
}
