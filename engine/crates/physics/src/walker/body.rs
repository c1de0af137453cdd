//! Moves a walker's body among the colliders.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::senses::{Floor, Senses, at_height};
use crate::ProxyKind;

/// It slides only where the ground's normal is this much past the limit, so that it does not
/// flicker at the foot of a slope.
const GRIP: f64 = 0.96;
/// A sliding body keeps to ground that falls away by less than this.
const HUG_M: f64 = 0.03;
/// It steers round a trunk for this long after each touch, since it does not touch at every tick.
const BRUSH_S: f64 = 0.06;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stance {
    Falling,
    Standing,
    Sliding,
    Swimming,
    /// Hauling itself out of the water, up and then across to this point.
    Climbing(DVec3),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub feet: DVec3,
    pub velocity: DVec3,
    pub stance: Stance,
    /// What is under it, whether it touches it or not.
    pub floor: Floor,
    /// The normal of the trunk that it has just met, and how long ago.
    pub trunk: Option<(DVec2, f64)>,
}

/// What happened on a move.
#[derive(Default)]
pub struct Outcome {
    /// Whether a wall or a slope was in its way.
    pub was_stopped: bool,
    /// How far steps have lifted it at a stroke.
    pub stepped_m: f64,
    pub landing_m_per_s: Option<f64>,
}

impl Body {
    pub fn new(feet: DVec3) -> Self {
        let floor = Floor { y_m: feet.y, normal: DVec3::Y, kind: ProxyKind::Ground, friction: 1.0 };
        Self { feet, velocity: DVec3::ZERO, stance: Stance::Falling, floor, trunk: None }
    }

    /// Takes it out of the ground and out of walls, wherever it was put.
    pub fn settle(&mut self, senses: &Senses) {
        let place_m = senses.bounds.nearest_to(self.feet.xz());
        self.feet = at_height(place_m, self.feet.y);
        self.feet.y = self.feet.y.max(senses.land(self.feet).y_m);
        self.feet =
            senses.freed(self.feet).map_or_else(|| senses.free_place_near(place_m), |it| it.0);
        self.floor = senses.floor(self.feet);
        self.feet.y = self.feet.y.max(self.floor.y_m);
        if self.feet.y < self.floor.y_m + 0.1 && self.velocity.y <= 0.0 {
            let is_steep = self.floor.normal.y < GRIP * senses.least_up;
            self.stance = if is_steep { Stance::Sliding } else { Stance::Standing };
            self.feet.y = self.floor.y_m;
        }
    }

    /// Moves for `dt_s`, in pieces too short to pass through any wall or floor.
    pub fn travel(&mut self, dt_s: f64, drift_m_per_s: DVec2, senses: &Senses) -> Outcome {
        let mut outcome = Outcome::default();
        let longest_m = 0.5 * senses.options.radius_m.min(2.0 * senses.options.step_m);
        let pieces =
            ((self.velocity.length() + drift_m_per_s.length()) * dt_s / longest_m).ceil().max(1.0);
        self.trunk = self.trunk.map(|(normal, s)| (normal, s + dt_s)).filter(|it| it.1 < BRUSH_S);
        for _ in 0..pieces as u32 {
            let velocity = self.velocity + at_height(drift_m_per_s, 0.0);
            let from = self.feet;
            self.shift(velocity * dt_s / pieces, senses, &mut outcome);
            self.meet_floor(from, senses, &mut outcome);
        }
        outcome
    }

    fn stop_against(&mut self, normal: DVec3) {
        self.velocity -= normal * self.velocity.dot(normal).min(0.0);
    }

    /// Moves as far as walls and ceilings allow, and finds the floor there.
    fn shift(&mut self, mut move_m: DVec3, senses: &Senses, outcome: &mut Outcome) {
        let from = self.feet;
        if self.stance == Stance::Standing {
            move_m.y = 0.0;
            let ahead =
                senses.land(at_height(senses.bounds.nearest_to((from + move_m).xz()), from.y));
            let downhill = ahead.normal.with_y(0.0).normalize_or_zero();
            let is_underfoot = self.floor.kind == ProxyKind::Ground || ahead.y_m > from.y;
            if is_underfoot && ahead.normal.y < senses.least_up && move_m.dot(downhill) < 0.0 {
                move_m -= downhill * move_m.dot(downhill);
                self.stop_against(downhill);
                outcome.was_stopped = true;
            }
        }
        let mut to = from + move_m;
        if move_m.y > 0.0
            && let most_m = senses.headroom_m(from, to.y)
            && most_m < to.y
        {
            (to.y, self.velocity.y) = (most_m.max(from.y), 0.0);
        }
        // Walls are met no lower than the floor that it is about to land on.
        let y_m = to.y.max(self.floor.y_m.min(from.y));

        // Where there is no room, it gives up the fall, or the way across, or both.
        let tries = [to.with_y(y_m), to.with_y(from.y), from.with_y(y_m), from];
        let found = (0..4).find_map(|attempt| Some((attempt, senses.freed(tries[attempt])?)));
        let Some((attempt, (feet, walls))) = found else {
            return *self = Self::new(senses.free_place_near(from.xz()));
        };
        for wall in walls {
            self.stop_against(at_height(wall.normal, 0.0));
            self.trunk = wall.is_trunk.then_some((wall.normal, 0.0)).or(self.trunk);
            outcome.was_stopped = true;
        }
        if attempt >= 2 {
            (self.velocity, outcome.was_stopped) = (self.velocity * DVec3::Y, true);
        }
        self.feet = feet.with_y(if attempt % 2 == 0 { to.y } else { from.y });
        self.floor = senses.floor(feet.with_y(feet.y.max(from.y)));
        if attempt % 2 == 1 && move_m.y < 0.0 && self.floor.y_m < from.y {
            // Wedged between two rocks, it can still walk along the gap and jump out.
            self.floor =
                Floor { y_m: from.y, normal: DVec3::Y, kind: ProxyKind::Rock, ..self.floor };
        }
        let floor_m = self.floor.y_m;
        if floor_m > feet.y && senses.headroom_m(feet, floor_m) < floor_m {
            (self.feet, self.floor) = (from, senses.floor(from));
            (self.velocity, outcome.was_stopped) = (self.velocity * DVec3::Y, true);
        }
    }

    /// Lands, steps, slides or starts to fall.
    fn meet_floor(&mut self, from: DVec3, senses: &Senses, outcome: &mut Outcome) {
        let (normal, gap_m) = (self.floor.normal, self.feet.y - self.floor.y_m);
        let closing_m_per_s = -self.velocity.dot(normal);
        let grip = if self.stance == Stance::Standing { GRIP } else { 1.0 };
        let is_steep = self.floor.kind == ProxyKind::Ground && normal.y < grip * senses.least_up;
        let reach_m = match self.stance {
            Stance::Standing if !is_steep => senses.options.step_m,
            Stance::Standing | Stance::Sliding => HUG_M,
            _ => 0.0,
        };
        if gap_m > reach_m {
            if self.stance == Stance::Standing {
                self.velocity.y = self.velocity.y.min(0.0);
            }
            if self.stance != Stance::Swimming {
                self.stance = Stance::Falling;
            }
            return;
        }

        if is_steep {
            // Out along the normal, since straight up would climb the slope for nothing.
            let out_m = normal * (normal.y * -gap_m).clamp(0.0, 0.5 * senses.options.radius_m);
            let place_m = senses.bounds.nearest_to((self.feet + out_m).xz());
            self.floor = senses.floor(at_height(place_m, self.feet.y));
            self.feet = at_height(place_m, self.floor.y_m);
            self.stop_against(normal);
            outcome.was_stopped = true;
            if self.stance != Stance::Swimming {
                self.stance = Stance::Sliding;
            }
            return;
        }

        self.feet.y = self.floor.y_m;
        let sloped_m = -normal.xz().dot((self.feet - from).xz()) / normal.y;
        let stepped_m = if self.stance == Stance::Standing {
            -gap_m - sloped_m
        } else {
            self.feet.y - from.y.max(from.y + sloped_m)
        };
        if stepped_m > HUG_M || (self.stance == Stance::Standing && stepped_m < -HUG_M) {
            outcome.stepped_m += stepped_m;
        }
        match self.stance {
            Stance::Swimming => self.stop_against(normal),
            Stance::Falling if closing_m_per_s < 0.0 && self.velocity.y > 0.0 => {
                // A ledge that it catches on the way up takes the speed that it would have cost.
                let left = self.velocity.y * self.velocity.y
                    + 2.0 * senses.options.gravity_m_per_s2 * gap_m;
                self.velocity.y = left.max(0.0).sqrt();
            }
            stance => {
                if stance != Stance::Standing {
                    outcome.landing_m_per_s = Some(closing_m_per_s.max(0.0));
                }
                self.velocity.y = -normal.xz().dot(self.velocity.xz()) / normal.y;
                self.stance = Stance::Standing;
            }
        }
    }
}
