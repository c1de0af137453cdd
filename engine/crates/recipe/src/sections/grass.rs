//! Blades of grass near the camera.

use landloom_base::Params;

/// Blades of grass near the camera. They grow on grounds whose pattern is `blades`, and have the
/// ground's colour. Changing these regenerates nothing.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Grass {
    /// Whether they are drawn.
    #[param(default = true)]
    pub enabled: bool,

    /// Multiplies their height.
    #[param(default = 1.0, range = 0.1..=4.0, slider = 0.2..=3.0)]
    pub height: f32,

    /// Multiplies their number.
    #[param(default = 1.0, range = 0.1..=2.0)]
    pub density: f32,

    /// Multiplies how far the wind bends them, and the sheen of gusts on distant grass.
    #[param(default = 1.0, range = 0.0..=2.0)]
    pub sway: f32,

    /// Multiplies how far away they are drawn.
    #[param(default = 1.0, range = 0.25..=2.0)]
    pub draw_distance: f32,

    /// Multiplies their width.
    #[param(default = 1.0, range = 0.25..=4.0, log, advanced)]
    pub width: f32,

    /// Multiplies the light that shines through them when it is behind them.
    #[param(default = 1.0, range = 0.0..=3.0, advanced)]
    pub glow: f32,
}
