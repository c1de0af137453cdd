//! The game's state, which needs no window.

use landloom_engine::maths::lerp_angle;
use landloom_engine::physics::Foot;
use landloom_engine::prelude::*;

use crate::controls::Controls;
use crate::shallows;

const BOOM_M: f64 = 4.6;

pub struct Game {
    pub runtime: Runtime,
    pub walker: Walker,
    yaw_degrees: f64,
    pitch_degrees: f64,
}

impl Game {
    pub fn new(mut runtime: Runtime) -> Self {
        let mut recipe = runtime.recipe().clone();
        recipe.weather.kind = WeatherKind::Rain;
        recipe.sky.hour = 17.0;
        runtime.set_recipe(&recipe);
        runtime.simulation.settle();
        let colliders = runtime.colliders.clone();
        std::thread::spawn(move || colliders.warm_up());

        let mut walker = Walker::new(shallows::start(runtime.world()));
        let way = shallows::way(runtime.world(), walker.position());
        let heading_degrees = way.x.atan2(-way.y).to_degrees();
        walker.face(heading_degrees);
        Self { runtime, walker, yaw_degrees: heading_degrees - 110.0, pitch_degrees: -12.0 }
    }

    pub fn tick(&mut self, dt_s: f64, controls: &mut Controls) {
        let turn_degrees = controls.take_turn_degrees();
        self.yaw_degrees += turn_degrees.x;
        self.pitch_degrees = (self.pitch_degrees - turn_degrees.y).clamp(-70.0, 30.0);
        let input = controls.input(self.yaw_degrees).unwrap_or_else(|| {
            // The camera keeps out to sea, a little ahead of her.
            let beside = (self.walker.heading_degrees() - 110.0).to_radians();
            self.yaw_degrees =
                lerp_angle(self.yaw_degrees.to_radians(), beside, 0.3 * dt_s).to_degrees();
            WalkerInput::toward(shallows::way(self.runtime.world(), self.walker.position()) * 0.7)
        });

        // Left to itself, rain closes the sky. Holding the clouds open gives her a shadow.
        let mut shower = self.runtime.simulation.state().weather;
        (shower.cloudiness, shower.gloom, shower.rain) = (0.3, 0.25, 0.6);
        self.runtime.simulation.set_weather(&shower);
        self.runtime.tick(dt_s);
        self.walker.step(dt_s, input, &self.runtime.colliders);
        for step in self.walker.footfalls() {
            if step.on == ProxyKind::Ground && step.water_depth_m == 0.0 {
                let options = DecalOptions::new().rotation_degrees(step.heading_degrees);
                let options = options.mirrored(step.foot == Foot::Left);
                self.runtime.decals.add_with("footprint", step.position, step.normal, options);
            }
        }
    }

    /// Behind her, but never inside a hill or a trunk.
    pub fn camera(&self) -> Camera {
        let chest = self.walker.position() + DVec3::Y * 1.25;
        let mut camera = Camera::new(chest, self.yaw_degrees, self.pitch_degrees);
        let hit = self.runtime.colliders.ray_cast(chest, -camera.forward(), BOOM_M + 0.3);
        camera.position -= camera.forward() * hit.map_or(BOOM_M, |hit| hit.distance_m - 0.3);
        camera
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use landloom_engine::{Grid, Ground, Key, Layout};

    use super::*;

    #[test]
    fn left_alone_she_wades_round_an_island_in_the_rain() {
        let layout = Layout::new(129, 129, [2.0; 2]);
        let cone =
            Grid::from_fn(129, 129, |x, z| 6.0 - (x as f32 - 64.0).hypot(z as f32 - 64.0) / 5.0);
        let mut ground = Ground::new(Key::builder("cone").finish(), layout, cone);
        ground.sea_level_m = Some(0.0);
        let mut game = Game::new(Runtime::new(World::new(Arc::new(ground)), Recipe::default()));

        let (start, mut controls) = (game.walker.position(), Controls::default());
        for _ in 0..600 {
            game.tick(0.05, &mut controls);
            assert!(game.walker.is_wading(), "at {}", game.walker.position());
        }
        assert!(game.walker.position().distance(start) > 20.0);
        assert!(game.runtime.simulation.state().weather.rain > 0.3);
    }
}
