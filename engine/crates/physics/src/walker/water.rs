//! Floating, and climbing out.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::body::{Body, Stance};
use super::senses::{Senses, at_height};

/// A swimmer bobs this far above its floating height before it counts as out of the water.
const BOB_M: f64 = 0.4;
/// How far above the water, and how far ahead, it finds a hold, in its own heights.
const HOLD: [f64; 2] = [0.55, 1.5];
const CLIMB_M_PER_S: f64 = 3.0;

/// The water where a walker is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wet {
    pub level_m: f64,
    pub flow_m_per_s: DVec2,
}

impl Wet {
    pub fn at(feet: DVec3, senses: &Senses) -> Option<Self> {
        let world = senses.colliders.world();
        if let Some(spot) = world.cave_at(feet) {
            return spot.water_m.map(|level_m| Self { level_m, flow_m_per_s: DVec2::ZERO });
        }
        let water = world.water_sample_at(feet.x, feet.z)?;
        Some(Self { level_m: water.level_m, flow_m_per_s: water.flow_m_per_s })
    }
}

impl Body {
    /// Starts or stops swimming.
    pub fn float(&mut self, wet: Option<Wet>, senses: &Senses) {
        let afloat_m = wet.map_or(f64::MIN, |wet| wet.level_m - senses.options.draught_m());
        let is_deep = self.floor.y_m < afloat_m;
        match self.stance {
            Stance::Climbing(_) => {}
            Stance::Swimming if is_deep && self.feet.y < afloat_m + BOB_M => {}
            Stance::Swimming => {
                let is_near = self.feet.y - self.floor.y_m <= senses.options.step_m;
                let can_stand = is_near && self.floor.normal.y >= senses.least_up;
                self.stance = if can_stand { Stance::Standing } else { Stance::Falling };
            }
            _ if is_deep && self.feet.y < afloat_m => self.stance = Stance::Swimming,
            _ => {}
        }
    }

    /// Starts to climb, if it is in deep water and there is a bank, a rock or a deck low enough.
    pub fn seek_hold(&mut self, direction: DVec2, wet: Wet, senses: &Senses) -> Option<()> {
        let (options, way) = (&senses.options, direction.try_normalize()?);
        let depth = (wet.level_m - self.feet.y) / options.draught_m();
        (0.5..1.3).contains(&depth).then_some(())?;
        let top_m = wet.level_m + HOLD[0] * options.height_m;
        let paces = (HOLD[1] * options.height_m / options.radius_m).min(64.0) as u32;
        let place_m = |pace: u32| self.feet.xz() + way * options.radius_m * f64::from(pace);

        let mut crest_m = self.feet.y;
        for pace in
            (1..=paces).take_while(|&at| senses.bounds.nearest_to(place_m(at)) == place_m(at))
        {
            let floor = senses.floor(at_height(place_m(pace), top_m - options.step_m));
            crest_m = Some(crest_m.max(floor.y_m)).filter(|&crest_m| crest_m <= top_m)?;
            let is_out = floor.y_m > self.feet.y.max(wet.level_m - options.draught_m());
            if is_out && floor.normal.y >= senses.least_up {
                let is_clear = |pace| senses.wall(at_height(place_m(pace), crest_m)).is_none();
                let has_room = senses.headroom_m(self.feet, crest_m) >= crest_m;
                (has_room && (1..=pace).all(is_clear)).then_some(())?;
                self.stance = Stance::Climbing(at_height(place_m(pace), crest_m));
                return Some(());
            }
        }
        None
    }

    pub fn climb(&mut self, dt_s: f64, hold: DVec3) {
        let aim = if self.feet.y < hold.y { self.feet.with_y(hold.y) } else { hold };
        let feet = self.feet.move_towards(aim, CLIMB_M_PER_S * dt_s);
        (self.velocity, self.feet) = ((feet - self.feet) / dt_s, feet);
        if feet == hold {
            (self.velocity.y, self.stance) = (0.0, Stance::Standing);
        }
    }
}
