//! The simulation.

use landloom_recipe::Recipe;
use landloom_world::World;

use crate::{Moment, SceneState, SkyState};

/// The sky, the weather and the wind over time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Simulation {
    moment: Moment,
}

impl Simulation {
    /// A world as it opens, with its weather settled.
    pub fn new(recipe: &Recipe, world: &World) -> Self {
        let latitude = world.climate.as_ref().map_or(45.0, |climate| climate.latitude_degrees);
        let mut state = SceneState::default();
        state.sky = SkyState::at(&recipe.sky, latitude, 0.0, &state.weather);
        Self { moment: Moment::still(state) }
    }

    /// What a frame drawn now shows.
    pub fn moment(&self) -> Moment {
        self.moment
    }
}
