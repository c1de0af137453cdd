//! Steering on the ground, after Reynolds, "Steering behaviors for autonomous characters" (1999).

use std::f64::consts::TAU;

use glam::DVec3;
use landloom_base::maths::{Fbm, ground_distance_m, mulberry32};
use landloom_world::World;

use crate::time::counted;

/// Something that moves over the map.
///
/// Each behaviour gives the level velocity that it would like. Add them up, with weights, and hand
/// the sum to [`tick`](Self::tick), or to a character controller of your own.
///
/// ```
/// # use glam::DVec3;
/// # use landloom_gameplay::Steering;
/// let (mut sheep, trough) = (Steering::new(DVec3::ZERO, 2.0), DVec3::new(6.0, 0.0, 8.0));
/// for _ in 0..900 {
///     sheep.tick(1.0 / 60.0, sheep.arrive(trough, 2.0), None);
/// }
/// assert!(sheep.position.distance(trough) < 0.01);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Steering {
    /// Where it is.
    pub position: DVec3,
    /// How it moves over the map. Its y is 0.
    pub velocity_m_per_s: DVec3,
    /// Its top speed.
    pub speed_m_per_s: f64,
    /// How fast its velocity can change: 20 m/s² by default.
    pub acceleration_m_per_s2: f64,
}

impl Steering {
    /// At rest, with a top speed.
    pub fn new(position: DVec3, speed_m_per_s: f64) -> Self {
        Self { position, velocity_m_per_s: DVec3::ZERO, speed_m_per_s, acceleration_m_per_s2: 20.0 }
    }

    /// Straight toward a place, at top speed.
    pub fn seek(&self, target: DVec3) -> DVec3 {
        (target - self.position).with_y(0.0).normalize_or_zero() * counted(self.speed_m_per_s)
    }

    /// Straight away from a place, at top speed. From the very spot, it goes east.
    pub fn flee(&self, threat: DVec3) -> DVec3 {
        (self.position - threat).with_y(0.0).normalize_or(DVec3::X) * counted(self.speed_m_per_s)
    }

    /// Toward a place, slowing to a halt over the last `slowing_m`.
    pub fn arrive(&self, target: DVec3, slowing_m: f64) -> DVec3 {
        let share = ground_distance_m(self.position, target) / slowing_m.max(0.0);
        self.seek(target) * share.min(1.0)
    }

    /// Along a wanderer's heading, at top speed.
    pub fn wander(&self, wander: &Wander) -> DVec3 {
        wander.heading() * counted(self.speed_m_per_s)
    }

    /// Away from the others within a radius, and harder from the nearer ones.
    ///
    /// One at its very own position is taken to be itself, so the whole flock may be passed.
    pub fn separate(&self, others: impl IntoIterator<Item = DVec3>, radius_m: f64) -> DVec3 {
        let shove = |other: DVec3| {
            let nearness = 1.0 - ground_distance_m(self.position, other) / radius_m;
            -self.seek(other) * counted(nearness)
        };
        let radius_counts = radius_m > 0.0;
        self.limit(others.into_iter().filter(|_| radius_counts).map(shove).sum())
    }

    /// Toward a route's next waypoint, ticking off those reached. It halts at an open route's end.
    pub fn follow(&self, route: &mut Route) -> DVec3 {
        route.advance(self.position);
        match route.waypoints.get(route.next) {
            Some(next) => self.seek(*next),
            None => (route.waypoints.last())
                .map_or(DVec3::ZERO, |last| self.arrive(*last, 2.0 * route.reach_m)),
        }
    }

    /// Accelerates toward a velocity, and moves. Given a world, it keeps to its ground and edges.
    pub fn tick(&mut self, dt_s: f64, desired_m_per_s: DVec3, world: Option<&World>) {
        let (dt_s, desired) = (counted(dt_s), self.limit(desired_m_per_s));
        let (before, change) = (self.velocity_m_per_s, desired - self.velocity_m_per_s);
        // Exact for a steady wish: it accelerates for part of the tick, and cruises for the rest.
        let needed_s = change.length() / self.acceleration_m_per_s2.max(0.0);
        let turning_s = dt_s.min(needed_s);
        let after = if needed_s > dt_s { before + change * (dt_s / needed_s) } else { desired };
        let moved =
            self.position + (before + after) * (turning_s / 2.0) + after * (dt_s - turning_s);
        self.velocity_m_per_s = after;
        if moved.is_finite() {
            self.position = moved;
        }
        if let Some(world) = world {
            let [east_m, south_m] = world.ground.layout.size_m().map(|side_m| side_m / 2.0);
            let DVec3 { x, z, .. } = self.position;
            let (x, z) = (x.clamp(-east_m, east_m), z.clamp(-south_m, south_m));
            self.position = DVec3::new(x, world.height_at(x, z), z);
        }
    }

    fn limit(&self, velocity_m_per_s: DVec3) -> DVec3 {
        let level = velocity_m_per_s.with_y(0.0);
        level.normalize_or_zero() * level.length().min(counted(self.speed_m_per_s))
    }
}

/// A heading that drifts smoothly. It depends only on its seed and its clock.
#[derive(Clone, Debug)]
pub struct Wander {
    noise: Fbm,
    start_radians: f64,
    time_s: f64,
}

impl Wander {
    /// A wanderer that changes its mind about every 4 s.
    pub fn new(seed: u32) -> Self {
        let mut noise = Fbm::new(seed);
        (noise.octaves, noise.scale) = (2, 0.25);
        Self { noise, start_radians: mulberry32(seed).between(0.0, TAU), time_s: 0.0 }
    }

    /// Lets time pass.
    pub fn tick(&mut self, dt_s: f64) {
        self.time_s += counted(dt_s);
    }

    /// Where it is heading: a level unit vector.
    pub fn heading(&self) -> DVec3 {
        // The slow term lets it turn right round, which the quick one alone seldom does.
        let [quick, slow] = [1.0, -0.125].map(|rate| self.noise.at(self.time_s * rate, 1.7));
        let (sin, cos) = libm::sincos(self.start_radians + 2.0 * quick + 8.0 * slow);
        DVec3::new(cos, 0.0, sin).normalize_or(DVec3::X)
    }
}

/// A path of waypoints, and how far along it a follower is.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    waypoints: Vec<DVec3>,
    reach_m: f64,
    is_loop: bool,
    next: usize,
}

impl Route {
    /// An open route. A waypoint is reached from within `reach_m` of it, on the map.
    pub fn new(waypoints: impl IntoIterator<Item = DVec3>, reach_m: f64) -> Self {
        Self { waypoints: waypoints.into_iter().collect(), reach_m, is_loop: false, next: 0 }
    }

    /// Goes on from the last waypoint to the first, for ever.
    #[must_use]
    pub fn looping(self) -> Self {
        Self { is_loop: true, ..self }
    }

    /// The index of the waypoint that is next, or `None` once the last has been reached.
    pub fn next_waypoint(&self) -> Option<usize> {
        (self.next < self.waypoints.len()).then_some(self.next)
    }

    fn advance(&mut self, position: DVec3) {
        for _ in 0..self.waypoints.len() {
            match self.waypoints.get(self.next) {
                Some(next) if ground_distance_m(position, *next) <= self.reach_m => self.next += 1,
                _ => return,
            }
            if self.is_loop {
                self.next %= self.waypoints.len();
            }
        }
    }
}

#[cfg(test)]
mod tests;
