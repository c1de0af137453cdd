//! Turns what is asked of a walker into its velocity.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::body::{Body, Stance};
use super::senses::at_height;
use super::water::Wet;
use super::{WalkerInput, WalkerOptions};

pub const FASTEST_M_PER_S: f64 = 100.0;
/// Feet have all the grip that they can use from this friction up, and never under this share.
const FULL_GRIP: [f64; 2] = [0.4, 0.1];
/// What is left of its speed in water up to its chest, and the share of the flow that takes it.
const WADING: [f64; 2] = [0.4, 0.6];
/// How fast a slide and a swim forget their speed, per second.
const SLIDE_DRAG: f64 = 1.3;
const WATER_DRAG: DVec3 = DVec3::new(3.0, 6.0, 3.0);
/// Its speed toward the surface for each metre from it, and the most, as a share of its stroke.
const BUOYANCY: [f64; 2] = [3.0, 0.75];
const HARD_STROKE: f64 = 1.5;
/// How hard it goes round a trunk, for each part that it pushes at it.
const SWERVE: f64 = 2.5;

impl Body {
    /// Changes its velocity by one tick's worth.
    pub fn strive(
        &mut self,
        dt_s: f64,
        input: WalkerInput,
        wet: Option<Wet>,
        options: &WalkerOptions,
    ) {
        let direction = self.round_trunk(input.direction) * input.speed_scale;
        let wish_m_per_s =
            direction * if input.run { options.run_m_per_s } else { options.walk_m_per_s };
        let (normal, level) = (self.floor.normal, self.velocity.xz());
        match (self.stance, wet) {
            (Stance::Standing, _) => {
                let (depth, flow_m_per_s) = wet.map_or((0.0, DVec2::ZERO), |wet| {
                    (
                        ((wet.level_m - self.feet.y) / options.draught_m()).clamp(0.0, 1.0),
                        wet.flow_m_per_s,
                    )
                });
                // Its speed is along the slope, and not on the map.
                let rise = normal.xz().dot(direction.normalize_or_zero()) / normal.y;
                let pace = (1.0 - (1.0 - WADING[0]) * depth) / (1.0 + rise * rise).sqrt();
                let aim_m_per_s = wish_m_per_s * pace + flow_m_per_s * WADING[1] * depth * depth;
                let grip = (self.floor.friction / FULL_GRIP[0]).clamp(FULL_GRIP[1], 1.0);
                let most_m_per_s = options.acceleration_m_per_s2 * grip * grip.sqrt() * dt_s;
                self.velocity =
                    at_height(level.move_towards(aim_m_per_s, most_m_per_s), self.velocity.y);
            }
            (Stance::Swimming, Some(wet)) => {
                let stroke_m_per_s =
                    options.swim_m_per_s * if input.run { HARD_STROKE } else { 1.0 };
                let under_m = wet.level_m - options.draught_m() - self.feet.y;
                let most_m_per_s = if input.jump { HARD_STROKE * stroke_m_per_s } else { 0.0 };
                let most_m_per_s = most_m_per_s.max(BUOYANCY[1] * options.swim_m_per_s.max(1.0));
                let rise_m_per_s = match input.dive && !input.jump {
                    true => -stroke_m_per_s,
                    false => (BUOYANCY[0] * under_m).min(most_m_per_s),
                };
                let aim = at_height(direction * stroke_m_per_s + wet.flow_m_per_s, rise_m_per_s);
                self.velocity += (aim - self.velocity) * WATER_DRAG * dt_s;
            }
            (stance, _) => {
                // With no input it keeps its way, so that a push or a leap carries.
                let most_m_per_s =
                    options.air_acceleration_m_per_s2 * input.direction.length() * dt_s;
                let mut steer_m_per_s = level.move_towards(wish_m_per_s, most_m_per_s) - level;
                if stance == Stance::Sliding {
                    let downhill = normal.xz().normalize_or_zero();
                    steer_m_per_s -= downhill * steer_m_per_s.dot(downhill).min(0.0);
                    self.velocity *= 1.0 - SLIDE_DRAG * dt_s;
                }
                self.velocity += at_height(steer_m_per_s, -options.gravity_m_per_s2 * dt_s);
            }
        }
        self.velocity = self.velocity.clamp_length_max(FASTEST_M_PER_S);
    }

    /// Leaves the ground, fast enough to rise by the jump's height in ticks of `dt_s`.
    pub fn jump(&mut self, dt_s: f64, options: &WalkerOptions) {
        let gravity = options.gravity_m_per_s2;
        // Running uphill, it needs some of its rise to clear the slope.
        let rise_m_per_s =
            if self.stance == Stance::Standing { self.velocity.y.max(0.0) } else { 0.0 };
        self.velocity.y =
            (2.0 * gravity * options.jump_m).sqrt() + (gravity * dt_s + rise_m_per_s) / 2.0;
        self.stance = Stance::Falling;
    }

    /// Turns a push at a trunk into a way round it.
    fn round_trunk(&self, direction: DVec2) -> DVec2 {
        let Some(inward) = self.trunk.map(|(normal, _)| -normal) else { return direction };
        let side = inward.perp() * 1.0_f64.copysign(inward.perp().dot(direction));
        let turned = direction + side * SWERVE * direction.dot(inward).max(0.0);
        turned.normalize_or_zero() * direction.length()
    }
}
