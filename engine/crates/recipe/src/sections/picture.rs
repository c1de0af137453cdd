//! Exposure, bloom and the grade.

use landloom_base::Params;

/// Exposure, bloom and the grade. Changing these regenerates nothing.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct PictureSettings {
    /// Brightens or darkens the picture. Each stop doubles the light.
    #[param(default = 0.0, range = -6.0..=6.0, slider = -2.0..=2.0, unit = "stops")]
    pub exposure: f32,

    /// How much of the brightest light spills over its surroundings.
    #[param(default = 0.3, range = 0.0..=1.0)]
    pub bloom: f32,

    /// How much of the grade is applied: the warmth, saturation, contrast, tints and fade.
    #[param(default = 1.0, range = 0.0..=1.0)]
    pub grade_amount: f32,

    /// From cold blue to warm amber.
    #[param(default = 0.0, range = -1.0..=1.0)]
    pub warmth: f32,

    /// From grey, at 0, through the scene's own colours, at 1, to vivid.
    #[param(default = 1.03, range = 0.0..=2.0)]
    pub saturation: f32,

    /// Spreads light and dark apart, about a middle grey.
    #[param(default = 1.03, range = 0.5..=1.6)]
    pub contrast: f32,

    /// The hue that dark parts lean toward. Any grey leaves them alone.
    #[param(default = [1.0, 1.0, 1.0], range = 0.0..=1.0, color, advanced)]
    pub shadow_tint: [f32; 3],

    /// The hue that bright parts lean toward. Any grey leaves them alone.
    #[param(default = [1.0, 1.0, 1.0], range = 0.0..=1.0, color, advanced)]
    pub highlight_tint: [f32; 3],

    /// Lifts black, as in an old print.
    #[param(default = 0.0, range = 0.0..=1.0, advanced)]
    pub fade: f32,

    /// How far dim colours turn blue-grey at night, as they do to the eye.
    #[param(default = 0.5, range = 0.0..=1.0, advanced)]
    pub night_tint: f32,

    /// How much the picture brightens under the trees of a closed wood, as the eye opens there.
    #[param(default = 0.8, range = 0.0..=3.0, unit = "stops", advanced)]
    pub adaptation: f32,

    /// Smooths jagged edges at low quality. The other qualities are multisampled.
    #[param(default = true, advanced)]
    pub smooth_edges: bool,
}
