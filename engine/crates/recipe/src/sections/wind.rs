//! The scene's one wind.

use landloom_base::Params;

/// The scene's one wind. Changing these regenerates nothing.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Wind {
    /// Whether it blows at all.
    #[param(default = true)]
    pub enabled: bool,

    /// Multiplies its speed in every weather.
    #[param(default = 1.0, range = 0.0..=10.0, slider = 0.0..=4.0)]
    pub strength: f32,

    /// Where it blows to, clockwise from east. On auto, it is the climate's prevailing wind.
    #[param(default = None, range = -360.0..=360.0, slider = 0.0..=360.0)]
    pub heading_degrees: Option<f32>,

    /// Its speed before gusts. On auto the weather sets it, from 1.6 m/s when clear to a gale.
    #[param(default = None, range = 0.0..=60.0, slider = 0.0..=25.0)]
    pub base_speed_m_per_s: Option<f32>,

    /// 0 is a steady flow, and 2 swings hard between lulls and gusts. On auto the weather sets it.
    #[param(default = None, range = 0.0..=3.0)]
    pub gustiness: Option<f32>,

    /// How far it swings to either side of its heading.
    #[param(default = 26.8, range = 0.0..=180.0, slider = 0.0..=90.0)]
    pub wander_degrees: f32,
}
