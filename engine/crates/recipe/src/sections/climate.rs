//! Heat and moisture.

use landloom_base::Params;

/// How latitude, altitude, water and wind change the field's heat and moisture.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct ClimateSettings {
    /// The latitude of the world's centre; negative in the south. On auto, it is an imported
    /// file's own, or else 45.
    #[param(default = None, range = -90.0..=90.0)]
    pub latitude_degrees: Option<f32>,

    /// Warms or cools the whole world.
    #[param(default = 0.0, range = -40.0..=40.0, slider = -15.0..=15.0, label = "Warmth", unit = "°C")]
    pub warmth_celsius: f32,

    /// Makes the whole world wetter or drier.
    #[param(default = 0.0, range = -1.0..=1.0, slider = -0.6..=0.6)]
    pub rainfall: f32,

    /// How many metres of climate one metre of height counts for. Higher values bring the trees
    /// and the snow down. On auto, it is 1 for imported ground, and more for small made-up worlds.
    #[param(default = None, range = 0.0..=200.0, slider = 0.0..=20.0)]
    pub altitude_scale: Option<f32>,

    /// Where the prevailing wind blows to, clockwise from east.
    #[param(default = 40.0, range = -360.0..=360.0, slider = 0.0..=360.0)]
    pub wind_heading_degrees: f32,

    /// How much rain mountains wring from the wind, and how dry they leave the land behind them.
    #[param(default = 0.5, range = 0.0..=1.0)]
    pub rain_shadow: f32,

    /// How much the sea, lakes and rivers moisten the land near them, and the sea tempers it.
    #[param(default = 0.5, range = 0.0..=1.0)]
    pub water_influence: f32,

    /// How strongly the field's warm, cool, wet and dry regions differ.
    #[param(default = 0.5, range = 0.0..=2.0)]
    pub variation: f32,

    /// How much latitude the world spans from north to south. On auto, it is what its size spans
    /// on the Earth.
    #[param(default = None, range = 0.0..=180.0, slider = 0.0..=120.0)]
    pub latitude_span_degrees: Option<f32>,
}
