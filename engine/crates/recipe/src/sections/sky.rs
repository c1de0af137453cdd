//! The sun, the moon, the clouds and the air.

use landloom_base::param::Params;

/// The sun, the moon, the clouds and the air. Changing these regenerates nothing.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Sky {
    /// The time of day. With even days the sun rises at 6 and sets at 18; a low sun shows the
    /// land's shape best.
    #[param(default = 16.7, range = 0.0..=24.0, unit = "h")]
    pub hour: f32,

    /// The time of year: 0 is midwinter, 0.25 spring, 0.5 midsummer and 0.75 autumn, in either
    /// hemisphere.
    #[param(default = 0.38, range = 0.0..=1.0)]
    pub season: f32,

    /// How quickly distant land fades into the sky. Zero is perfectly clear air.
    #[param(default = 1.0, range = 0.0..=8.0, slider = 0.0..=4.0)]
    pub haze: f32,

    /// How long a whole day and night take while the clock runs. At zero the hour stands still.
    #[param(default = 0.0, range = 0.0..=1440.0, slider = 0.0..=60.0, unit = "min", label = "Day length")]
    pub day_minutes: f32,

    /// The latitude that the sky is seen from; negative in the south. On auto, it is the climate's.
    #[param(default = None, range = -90.0..=90.0)]
    pub latitude_degrees: Option<f32>,

    /// Keeps sunrise due east at 6 and sunset due west at 18, so that season and latitude set only
    /// how high the sun climbs. Turn it off for true solar time: long summer days, and midnight sun.
    #[param(default = true)]
    pub even_days: bool,

    /// 0 is a new moon, 0.5 a full one, which is up all night, and 1 new again.
    #[param(default = 0.44, range = 0.0..=1.0, advanced)]
    pub moon_phase: f32,

    /// How much mist lies in the valleys around sunrise.
    #[param(default = 0.4, range = 0.0..=1.0, advanced)]
    pub dawn_mist: f32,

    /// Multiplies the size of the clouds, which otherwise follows the world's.
    #[param(default = 1.0, range = 0.25..=4.0, advanced)]
    pub cloud_size: f32,

    /// How dark the shadows of scattered clouds are.
    #[param(default = 0.75, range = 0.0..=1.0, advanced)]
    pub cloud_shadows: f32,

    /// Picks another arrangement of clouds.
    #[param(default = 0, advanced)]
    pub cloud_seed: u32,
}
