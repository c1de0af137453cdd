//! What a simulation is told: the parts of a recipe and a world that it follows.

use landloom_base::Params;
use landloom_recipe::{ClimateSettings, Recipe, Sky, Weather, Wind};

/// Where neither the recipe nor the world has a latitude.
const LATITUDE_DEGREES: f32 = 45.0;

/// Every value here is within its parameter's range.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    pub sky: Sky,
    pub weather: Weather,
    pub wind: Wind,
    pub prevailing_degrees: f32,
    pub recipe_latitude_degrees: Option<f32>,
    pub world_latitude_degrees: Option<f32>,
    pub indoors: bool,
}

impl Settings {
    pub fn new(recipe: &Recipe) -> Self {
        let climate: ClimateSettings = in_range(&recipe.climate);
        Self {
            sky: in_range(&recipe.sky),
            weather: in_range(&recipe.weather),
            wind: in_range(&recipe.wind),
            prevailing_degrees: climate.wind_heading_degrees,
            recipe_latitude_degrees: climate.latitude_degrees,
            world_latitude_degrees: None,
            indoors: false,
        }
    }

    /// Whether these came from a recipe like this one. It is cheap enough for every frame.
    pub fn follow(&self, recipe: &Recipe) -> bool {
        (&self.sky, &self.weather, &self.wind) == (&recipe.sky, &recipe.weather, &recipe.wind)
            && self.prevailing_degrees == recipe.climate.wind_heading_degrees
            && self.recipe_latitude_degrees == recipe.climate.latitude_degrees
    }

    /// What the wind swings about.
    pub fn heading_degrees(&self) -> f64 {
        self.wind.heading_degrees.unwrap_or(self.prevailing_degrees).into()
    }

    /// The recipe's comes first, so that the sun moves before the climate has been rebuilt.
    pub fn latitude_degrees(&self) -> f32 {
        self.recipe_latitude_degrees.or(self.world_latitude_degrees).unwrap_or(LATITUDE_DEGREES)
    }
}

/// Rust code can assign a field any value. One that its parameter refuses becomes the default.
fn in_range<P: Params + Clone>(section: &P) -> P {
    if section.validate().is_ok() {
        return section.clone();
    }
    let mut kept = P::default();
    for (param, value) in section.values() {
        let _ = kept.set(&param.path, value);
    }
    kept
}
