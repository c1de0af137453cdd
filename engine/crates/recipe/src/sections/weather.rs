//! Cloud, rain, snow and fog.

use landloom_base::param::{Choice, Params};

/// Cloud, rain, snow and fog. Changing these regenerates nothing.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Weather {
    /// The weather. It sets the wind, and every value here that is on auto.
    #[param(default = WeatherKind::Clear)]
    pub kind: WeatherKind,

    /// The share of the sky that clouds cover. Below 0.9, nothing falls and no lightning strikes.
    #[param(default = None, range = 0.0..=1.0)]
    pub cloudiness: Option<f32>,

    /// How dark and heavy the clouds are.
    #[param(default = None, range = 0.0..=1.0)]
    pub gloom: Option<f32>,

    /// How thickly fog lies.
    #[param(default = None, range = 0.0..=1.0)]
    pub fog: Option<f32>,

    /// How hard it rains. The first drop waits for an overcast sky.
    #[param(default = None, range = 0.0..=1.0)]
    pub rain: Option<f32>,

    /// How hard it snows. The first flake waits for an overcast sky.
    #[param(default = None, range = 0.0..=1.0)]
    pub snowfall: Option<f32>,

    /// Holds the ground this wet. On auto, rain soaks it and it dries slowly.
    #[param(default = None, range = 0.0..=1.0)]
    pub wetness: Option<f32>,

    /// Holds this much fresh snow on the ground. On auto, it builds up and melts.
    #[param(default = None, range = 0.0..=1.0)]
    pub snow_cover: Option<f32>,

    /// Whether storms have lightning. Switch it off if flashes are unwelcome.
    #[param(default = true)]
    pub lightning: bool,

    /// Whether the weather changes by itself, starting from the chosen kind.
    #[param(default = false, label = "Automatic cycle")]
    pub cycle: bool,

    /// How long the cycle keeps one kind of weather, on average.
    #[param(default = 120.0, range = 5.0..=86400.0, slider = 20.0..=1200.0, log, label = "Spell length")]
    pub spell_s: f32,

    /// How long a change of weather takes.
    #[param(default = 10.0, range = 0.0..=3600.0, slider = 0.0..=60.0)]
    pub transition_s: f32,

    /// How often lightning strikes, on average.
    #[param(default = None, range = 0.0..=30.0, advanced)]
    pub strikes_per_minute: Option<f32>,

    /// How long steady rain takes to soak dry ground.
    #[param(default = 15.0, range = 1.0..=86400.0, slider = 2.0..=300.0, log, advanced)]
    pub soaking_s: f32,

    /// How long soaked ground takes to dry.
    #[param(default = 180.0, range = 1.0..=604800.0, slider = 10.0..=3600.0, log, advanced)]
    pub drying_s: f32,

    /// How long steady snow takes to cover bare ground.
    #[param(default = 60.0, range = 1.0..=604800.0, slider = 10.0..=3600.0, log, advanced)]
    pub snow_build_up_s: f32,

    /// How long a full cover of snow takes to melt. Rain melts it up to three times as fast.
    #[param(default = 240.0, range = 1.0..=604800.0, slider = 10.0..=3600.0, log, advanced)]
    pub melting_s: f32,

    /// The share of the cycle's wet spells that bring snow. On auto, it rises from none at a
    /// latitude of 35 degrees to all at 70.
    #[param(default = None, range = 0.0..=1.0, advanced)]
    pub snow_share: Option<f32>,

    /// Picks the cycle's order, and when and where lightning strikes.
    #[param(default = 1, advanced, label = "Weather seed")]
    pub seed: u32,
}

/// A set of targets for cloud, fog, rain, snow and wind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Choice)]
#[non_exhaustive]
pub enum WeatherKind {
    /// Sun, a few fair clouds and light air.
    Clear,
    /// Broken cloud on a breeze.
    Cloudy,
    /// A closed, grey sky.
    Overcast,
    /// Steady rain.
    Rain,
    /// A downpour, a gale and lightning.
    Storm,
    /// Falling snow.
    Snow,
    /// Thick fog in still air.
    Fog,
}
