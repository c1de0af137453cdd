//! The simulation, as a game or a server uses it.

mod ground;
mod saving;
mod time;
mod weather;
mod wind;

use landloom_base::param::Choice;
use landloom_recipe::{Recipe, WeatherKind};
use landloom_sim::{SceneState, Simulation};

const WEEK_S: f64 = 7.0 * 86_400.0;

/// The default recipe after `PATH=VALUE` settings, separated by spaces.
fn recipe(settings: &str) -> Recipe {
    let mut recipe = Recipe::default();
    for (path, value) in settings.split_whitespace().map(|it| it.split_once('=').unwrap()) {
        recipe.set_text(path, value).unwrap();
    }
    recipe
}

fn open(settings: &str) -> Simulation {
    Simulation::without_world(&recipe(settings))
}

fn kinds() -> impl Iterator<Item = WeatherKind> {
    WeatherKind::VARIANTS.iter().map(|variant| WeatherKind::from_name(variant.name).unwrap())
}

/// The state now and after each tick of a run.
fn run(simulation: &mut Simulation, seconds: f64, frames_per_s: f64) -> Vec<SceneState> {
    let mut states = vec![*simulation.state()];
    for _ in 0..(seconds * frames_per_s).round() as u32 {
        simulation.tick(1.0 / frames_per_s);
        states.push(*simulation.state());
    }
    states
}
