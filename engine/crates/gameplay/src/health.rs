//! Hit points, death and respawning.

use crate::time::{counted, run_down};

/// What came of a blow.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Damage {
    /// Nothing: the target is dead, invulnerable or unknown, or the amount was not positive.
    Ignored,
    /// The target lives, with fewer points.
    Hurt,
    /// This blow took the last point.
    Killed,
}

/// The hit points of anything that can die. Amounts that are negative or NaN count as 0.
///
/// ```
/// # use landloom_gameplay::{Damage, Health};
/// let mut health = Health::new(100.0).with_respawn(3.0, 2.0);
/// assert_eq!(health.damage(120.0), Damage::Killed);
/// assert!(health.tick(4.0));
/// assert_eq!((health.points(), health.invulnerable_s()), (100.0, 1.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Health {
    points: f64,
    full: f64,
    invulnerable_s: f64,
    respawn_in_s: f64,
    respawn_s: f64,
    respawn_grace_s: f64,
    hit_grace_s: f64,
}

impl Health {
    /// Alive, with all of its points, and with no respawn of its own accord.
    pub fn new(full: f64) -> Self {
        let full = if full > 0.0 { full.min(f64::MAX) } else { f64::MIN_POSITIVE };
        Self {
            points: full,
            full,
            invulnerable_s: 0.0,
            respawn_in_s: f64::INFINITY,
            respawn_s: f64::INFINITY,
            respawn_grace_s: 0.0,
            hit_grace_s: 0.0,
        }
    }

    /// Respawns `after_s` after each death, and is then invulnerable for a spell.
    #[must_use]
    pub fn with_respawn(self, after_s: f64, invulnerable_s: f64) -> Self {
        Self { respawn_s: after_s.max(0.0), respawn_grace_s: invulnerable_s.max(0.0), ..self }
    }

    /// Is invulnerable for a spell after each blow that hurts.
    #[must_use]
    pub fn with_grace(self, invulnerable_s: f64) -> Self {
        Self { hit_grace_s: invulnerable_s.max(0.0), ..self }
    }

    /// The points that are left.
    pub fn points(&self) -> f64 {
        self.points
    }

    /// The points that it has when it is whole.
    pub fn full(&self) -> f64 {
        self.full
    }

    /// The share of its points that is left, from 0 to 1.
    pub fn share(&self) -> f64 {
        self.points / self.full
    }

    /// Whether any points are left.
    pub fn is_alive(&self) -> bool {
        self.points > 0.0
    }

    /// Whether blows are ignored for now.
    pub fn is_invulnerable(&self) -> bool {
        self.invulnerable_s > 0.0
    }

    /// What is left of its spell of invulnerability.
    pub fn invulnerable_s(&self) -> f64 {
        self.invulnerable_s
    }

    /// How long until it respawns, if it is dead and will.
    pub fn respawn_in_s(&self) -> Option<f64> {
        (!self.is_alive() && self.respawn_in_s.is_finite()).then_some(self.respawn_in_s)
    }

    /// Takes points away.
    pub fn damage(&mut self, points: f64) -> Damage {
        let points = points.max(0.0);
        if points == 0.0 || self.is_invulnerable() || !self.is_alive() {
            Damage::Ignored
        } else if points >= self.points {
            self.kill();
            Damage::Killed
        } else {
            (self.points, self.invulnerable_s) = (self.points - points, self.hit_grace_s);
            Damage::Hurt
        }
    }

    /// Gives points back, up to the full amount, and says how many. The dead are not healed.
    pub fn heal(&mut self, points: f64) -> f64 {
        let before = self.points;
        if self.is_alive() {
            self.points = (before + points.max(0.0)).min(self.full);
        }
        self.points - before
    }

    /// Ignores blows for a spell. It never shortens one that is running.
    pub fn make_invulnerable(&mut self, duration_s: f64) {
        if self.is_alive() {
            self.invulnerable_s = self.invulnerable_s.max(duration_s);
        }
    }

    /// Kills it, even if it is invulnerable.
    pub fn kill(&mut self) {
        if self.is_alive() {
            (self.points, self.invulnerable_s, self.respawn_in_s) = (0.0, 0.0, self.respawn_s);
        }
    }

    /// Makes it whole now, dead or alive, with the invulnerability of a respawn.
    pub fn respawn(&mut self) {
        (self.points, self.invulnerable_s) = (self.full, self.respawn_grace_s);
    }

    /// Lets time pass, and says whether it respawned.
    pub fn tick(&mut self, dt_s: f64) -> bool {
        let (mut dt_s, was_dead) = (counted(dt_s), !self.is_alive());
        if was_dead {
            let Some(over_s) = run_down(&mut self.respawn_in_s, dt_s) else { return false };
            self.respawn();
            dt_s = over_s;
        }
        run_down(&mut self.invulnerable_s, dt_s);
        was_dead
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_stay_between_none_and_all_and_death_comes_once() {
        let mut health = Health::new(100.0);
        assert_eq!((health.damage(30.0), health.share()), (Damage::Hurt, 0.7));
        assert_eq!((health.heal(50.0), health.points()), (30.0, health.full()));
        assert_eq!([100.0, 1.0].map(|blow| health.damage(blow)), [Damage::Killed, Damage::Ignored]);
        assert_eq!((health.heal(50.0), health.points(), health.respawn_in_s()), (0.0, 0.0, None));
        assert!(!health.tick(1e9));
        health.respawn();
        assert_eq!(health.points(), 100.0);
    }

    #[test]
    fn invulnerability_turns_blows_until_it_runs_out() {
        let mut health = Health::new(10.0).with_grace(0.5);
        health.make_invulnerable(2.0);
        health.make_invulnerable(1.0);
        health.tick(1.5);
        assert_eq!(health.damage(1.0), Damage::Ignored);
        health.tick(0.5);
        assert_eq!([1.0, 1.0].map(|blow| health.damage(blow)), [Damage::Hurt, Damage::Ignored]);
        assert_eq!(health.invulnerable_s(), 0.5);
        health.kill();
        assert!(!health.is_alive() && !health.is_invulnerable());
    }

    #[test]
    fn a_long_tick_runs_through_the_respawn_into_its_invulnerability() {
        for ticks in [1, 7, 270] {
            let mut health = Health::new(10.0).with_respawn(3.0, 2.0);
            health.kill();
            assert_eq!(health.respawn_in_s(), Some(3.0));
            assert_eq!((0..ticks).filter(|_| health.tick(4.5 / f64::from(ticks))).count(), 1);
            assert!((health.invulnerable_s() - 0.5).abs() < 1e-8);
        }
    }

    #[test]
    fn senseless_amounts_change_nothing() {
        let mut health = Health::new(10.0);
        health.damage(4.0);
        let before = health.clone();
        for bad in [f64::NAN, -5.0, f64::NEG_INFINITY] {
            assert_eq!((health.damage(bad), health.heal(bad)), (Damage::Ignored, 0.0));
            health.make_invulnerable(bad);
            health.tick(bad);
            assert_eq!(Health::new(bad).share(), 1.0);
        }
        assert_eq!(health, before);
        assert_eq!(health.damage(f64::INFINITY), Damage::Killed);
    }
}
