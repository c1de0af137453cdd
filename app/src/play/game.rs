//! One game: a runtime of its own, who moves in it, and the camera behind the player.

use glam::{DVec2, DVec3, Vec3};
use landloom_engine::physics::WalkerInput;
use landloom_engine::shatter::Breakable;
use landloom_engine::{Camera, Lamp, Runtime};

use super::chase::Chase;
use super::controls::Wish;
use super::scenery::{self, Figure, Sketch, Sparks, linear};
use super::stroll::Stroll;
use crate::arena::{Arena, Controls, What};
use crate::widgets::theme;

/// A stalled frame slows the game down, rather than letting it run on unseen.
pub const LONGEST_FRAME_S: f64 = 0.25;
/// A slow frame is cut into steps no longer than this, so that it shows every landing.
const STEP_S: f64 = 1.0 / 30.0;
const STROLL_CAMERA_M: f64 = 4.2;
const MATCH_CAMERA_M: f64 = 6.5;
/// The warm light that goes with the player after dusk, and its range.
const LANTERN: Vec3 = Vec3::new(3.2, 2.2, 1.2);
const LANTERN_M: f32 = 14.0;

/// What is being played.
pub enum Mode {
    Stroll(Box<Stroll>),
    Match(Box<Arena>),
}

/// A game in progress.
pub struct Game {
    pub runtime: Runtime,
    pub mode: Mode,
    pub chase: Chase,
    /// The player's. A match of bots alone is seen through another.
    pub camera: Camera,
    /// The time since it began.
    pub clock_s: f64,
    sparks: Sparks,
}

impl Game {
    /// A walk from near a place on the map, with `props` beside the recipe's own.
    pub fn stroll(
        mut runtime: Runtime,
        at_m: DVec2,
        yaw_degrees: f64,
        props: Vec<Breakable>,
    ) -> Self {
        let stroll = Stroll::new(&mut runtime, at_m, yaw_degrees, props);
        Self::new(runtime, Mode::Stroll(stroll.into()), Chase::new(yaw_degrees, STROLL_CAMERA_M))
    }

    /// Moves a walk's figure to the floor under a point, if that is in a cave.
    pub fn enter_cave_at(&mut self, point: DVec3) {
        if let (Mode::Stroll(stroll), Some(spot)) =
            (&mut self.mode, self.runtime.world().cave_at(point))
        {
            stroll.walker.teleport(point.with_y(spot.floor_m));
        }
    }

    /// The recipe's match, with or without a player among the bots.
    pub fn contest(mut runtime: Runtime, with_player: bool) -> Self {
        let arena = Arena::new(&mut runtime, with_player);
        let yaw_degrees = arena.player().map_or(0.0, |player| player.yaw_degrees());
        Self::new(runtime, Mode::Match(arena.into()), Chase::new(yaw_degrees, MATCH_CAMERA_M))
    }

    fn new(runtime: Runtime, mode: Mode, chase: Chase) -> Self {
        let colliders = runtime.colliders.clone();
        std::thread::spawn(move || colliders.warm_up());
        let (camera, sparks) = (Camera::new(DVec3::ZERO, 0.0, 0.0), Sparks::default());
        let mut game = Self { runtime, mode, chase, camera, clock_s: 0.0, sparks };
        game.advance(0.0, &Wish::default());
        game
    }

    pub fn arena(&self) -> Option<&Arena> {
        match &self.mode {
            Mode::Match(arena) => Some(arena),
            Mode::Stroll(_) => None,
        }
    }

    /// Where the player stands, if there is one.
    pub fn player_feet(&self) -> Option<DVec3> {
        match &self.mode {
            Mode::Stroll(stroll) => Some(stroll.walker.position()),
            Mode::Match(arena) => arena.player().map(|player| player.position()),
        }
    }

    /// Moves on by a frame.
    pub fn advance(&mut self, frame_s: f64, wish: &Wish) {
        if wish.restarts {
            self.restart();
        }
        self.chase.steer(wish);
        let dt_s = frame_s.clamp(0.0, LONGEST_FRAME_S);
        let steps = (dt_s / STEP_S).ceil().max(1.0);
        (0..steps as u32).for_each(|_| self.step(dt_s / steps, wish));
        if let Some(feet) = self.player_feet() {
            self.camera = self.chase.follow(feet, dt_s, &self.runtime.colliders);
        }
    }

    /// Stands a walk's props up again, or starts a match again once it is over.
    fn restart(&mut self) {
        match &mut self.mode {
            Mode::Stroll(stroll) => stroll.stand_props(&mut self.runtime),
            Mode::Match(arena) if super::hud::is_over(arena) => {
                arena.close(&mut self.runtime);
                **arena = Arena::new(&mut self.runtime, arena.player().is_some());
                arena.player().inspect(|player| self.chase.yaw_degrees = player.yaw_degrees());
            }
            Mode::Match(_) => {}
        }
    }

    fn step(&mut self, dt_s: f64, wish: &Wish) {
        let Self { runtime, sparks, chase, .. } = self;
        self.clock_s += dt_s;
        runtime.tick(dt_s);
        sparks.update(dt_s);
        let walk = WalkerInput::relative(chase.yaw_degrees, wish.stride.y, wish.stride.x);
        let walk = walk.running(wish.runs).jumping(wish.jumps);
        let aim_degrees = wish.strikes.then_some(chase.yaw_degrees);
        match &mut self.mode {
            Mode::Stroll(stroll) => {
                stroll.tick(dt_s, runtime, walk, aim_degrees);
                sparks.follow(&stroll.walker);
            }
            Mode::Match(arena) => {
                let before_s = arena.time_s();
                arena.tick(dt_s, runtime, Controls { walk, strike: wish.strikes, aim_degrees });
                if arena.time_s() > before_s {
                    arena.fighters().iter().for_each(|fighter| sparks.follow(&fighter.walker));
                }
                for event in arena.events().iter().filter(|event| event.time_s > before_s) {
                    mark(&event.what, arena, sparks);
                    if let (What::Respawn { who: 0 }, Some(player)) = (&event.what, arena.player())
                    {
                        chase.yaw_degrees = player.yaw_degrees();
                    }
                }
            }
        }
    }

    /// All that it adds to a picture from `camera`.
    pub fn sketch(&self, camera: &Camera) -> Sketch {
        let mut sketch = Sketch::default();
        let figures: Vec<Option<Figure>> = match &self.mode {
            Mode::Stroll(stroll) => vec![Some(stroll.figure(self.clock_s))],
            Mode::Match(arena) => {
                let state = self.runtime.simulation.state();
                scenery::sketch_course(arena, camera.position, state, self.clock_s, &mut sketch);
                let figure = |index| scenery::fighter_figure(arena, index, self.clock_s);
                (0..arena.fighters().len()).map(figure).collect()
            }
        };
        let is_inside = self.player_feet().is_some() && self.chase.is_inside_figure();
        for (index, figure) in figures.iter().enumerate() {
            match figure {
                Some(own) if index == 0 && is_inside => {
                    scenery::held_mallet(own, camera, &mut sketch)
                }
                Some(figure) => figure.sketch(&mut sketch),
                None => {}
            }
        }
        self.sparks.sketch(&mut sketch);
        let dark = 1.0 - self.runtime.simulation.state().sky.dayness;
        if let Some(feet) = self.player_feet().filter(|_| dark > 0.0) {
            let behind = feet + DVec3::Y * 2.6 - camera.forward().with_y(0.0);
            sketch.lamps.insert(0, Lamp::point(behind, LANTERN * dark, LANTERN_M));
        }
        sketch
    }
}

/// Throws the sparks of something that happened in a match.
fn mark(what: &What, arena: &Arena, sparks: &mut Sparks) {
    let above = |who: usize, up_m: f64| arena.fighters()[who].position() + DVec3::Y * up_m;
    match *what {
        What::Hit { target, .. } => sparks.stars(above(target, 1.3), 4, linear(theme::PICKUPS[1])),
        What::Knockout { target, .. } => {
            let colour = scenery::colour(arena.fighters()[target].colour);
            sparks.stars(above(target, 1.0), 10, linear(colour));
        }
        What::Respawn { who } => sparks.puffs(above(who, 0.4), 12, 0.45, Vec3::splat(1.2)),
        What::Pickup { who, kind } => {
            sparks.stars(above(who, 1.0), 6, linear(scenery::pickup_colour(kind)));
        }
        What::Checkpoint { who, .. } => sparks.stars(above(who, 1.6), 6, linear(theme::CHECKPOINT)),
        _ => {}
    }
}
