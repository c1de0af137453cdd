//! The editor's clock, and the simulation that it drives. Neither is part of the document.

use landloom_engine::{Moment, Recipe, Simulation, World};

/// The speeds on offer.
pub const SPEEDS: [f64; 6] = [0.25, 1.0, 2.0, 5.0, 15.0, 60.0];
/// A stalled frame must not skip the weather that it was about to show.
const LONGEST_FRAME_S: f64 = 1.0;

/// Time in the open world.
pub struct Timeline {
    /// Whether time passes.
    pub playing: bool,
    /// Simulated seconds a second.
    pub speed: f64,
    simulation: Simulation,
    /// The recipe that the simulation follows.
    recipe: Recipe,
    reached_s: f64,
}

impl Timeline {
    /// A paused world as it opens.
    pub(super) fn new(recipe: &Recipe) -> Self {
        let simulation = Simulation::without_world(recipe);
        Self { playing: false, speed: 1.0, simulation, recipe: recipe.clone(), reached_s: 0.0 }
    }

    /// Starts again for another document, playing or paused as before.
    pub(super) fn reopen(&mut self, recipe: &Recipe) {
        *self = Self { playing: self.playing, speed: self.speed, ..Self::new(recipe) };
    }

    /// The sky, the weather and the wind.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// The time since the world opened.
    pub fn clock_s(&self) -> f64 {
        self.simulation.state().clock_s
    }

    /// The latest time that has been seen.
    pub fn reached_s(&self) -> f64 {
        self.reached_s
    }

    /// Moves on by one frame, which took this long.
    pub fn advance(&mut self, frame_s: f64) {
        let moment = self.simulation.moment();
        if self.playing {
            self.simulation.tick(frame_s.min(LONGEST_FRAME_S) * self.speed);
        } else if moment.previous != moment.current {
            self.simulation.tick(0.0);
        }
        self.reached_s = self.reached_s.max(self.clock_s());
    }

    /// Goes to a time as `landloom render --time` does: by replaying from the opening.
    pub fn scrub(&mut self, clock_s: f64) {
        self.simulation.replay(clock_s);
        self.reached_s = self.reached_s.max(self.clock_s());
    }

    /// Brings the recipe's own kind of weather back, where the cycle has moved on from it.
    pub fn start_spell(&mut self) {
        self.simulation.set_kind(self.recipe.weather.kind);
        if !self.playing {
            self.simulation.settle();
        }
    }

    /// What this instant would look like under another recipe.
    pub fn moment_under(&self, recipe: &Recipe) -> Moment {
        let mut other = self.simulation.clone();
        other.set_recipe(recipe);
        if !same_weather(recipe, &self.recipe) {
            other.settle();
        }
        other.moment()
    }

    pub(super) fn set_world(&mut self, world: &World) {
        self.simulation.set_world(world);
    }

    /// Takes up an edit. It eases in, unless that would hide it: while paused or under a slider.
    pub(super) fn follow(&mut self, recipe: &Recipe, dragged: bool) {
        let before = self.simulation.state().weather;
        self.simulation.set_recipe(recipe);
        if !same_weather(recipe, &self.recipe) && (dragged || !self.playing) {
            self.simulation.settle();
            if self.playing {
                // The ground goes on soaking, drying and melting at its own pace.
                let mut weather = self.simulation.state().weather;
                weather.wetness = recipe.weather.wetness.unwrap_or(before.wetness);
                weather.snow_cover = recipe.weather.snow_cover.unwrap_or(before.snow_cover);
                self.simulation.set_weather(&weather);
            }
        }
        self.recipe.clone_from(recipe);
    }
}

/// Whether two recipes agree on everything that eases.
fn same_weather(a: &Recipe, b: &Recipe) -> bool {
    let eased = |it: &Recipe| (it.wind.base_speed_m_per_s, it.wind.gustiness);
    a.weather == b.weather && eased(a) == eased(b)
}
