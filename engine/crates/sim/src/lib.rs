//! The sky, the weather and the wind, ticked on the CPU.

mod course;
mod settings;
mod simulation;
pub mod sky;
mod snapshot;
mod state;
mod weather;
mod wind;

pub use simulation::Simulation;
pub use sky::SkyState;
pub use snapshot::SnapshotError;
pub use state::{Moment, SceneState};
pub use weather::{Lightning, WeatherState};
pub use wind::WindState;
