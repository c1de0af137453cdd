//! Puffs of dust, splashes and stars, which fly out and shrink away.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Quat, Vec3};
use landloom_engine::Placement;
use landloom_engine::physics::Walker;

use super::{Piece, Sketch};

const DUST: Vec3 = Vec3::new(0.8, 0.7, 0.55);
const SPRAY: Vec3 = Vec3::new(0.95, 1.1, 1.2);

const MOST: usize = 160;
const LIFE_S: f64 = 0.55;
/// Each spark is turned from the last by this share of a circle, which never repeats.
const GOLDEN: f64 = 0.381_966;

struct Spark {
    piece: Piece,
    from: DVec3,
    velocity: DVec3,
    size: f32,
    colour: Vec3,
    age_s: f64,
}

/// Those in the air, oldest first.
#[derive(Default)]
pub struct Sparks {
    flying: VecDeque<Spark>,
    made: u32,
}

impl Sparks {
    /// The dust and the spray of a walker's last step.
    pub fn follow(&mut self, walker: &Walker) {
        if walker.landing_m_per_s().is_some_and(|impact_m_per_s| impact_m_per_s > 3.0)
            && !walker.is_wading()
        {
            self.puffs(walker.position() + DVec3::Y * 0.08, 8, 0.22, DUST);
        }
        for step in walker.footfalls().iter().filter(|step| step.water_depth_m > 0.05) {
            self.puffs(step.position + DVec3::Y * step.water_depth_m, 5, 0.11, SPRAY);
        }
    }

    /// A ring of dust or spray along the ground.
    pub fn puffs(&mut self, at: DVec3, count: u32, size: f32, colour: Vec3) {
        self.throw(Piece::Puff, at, count, DVec2::new(9.0, 3.0) * f64::from(size), size, colour);
    }

    /// Stars that leap up and out.
    pub fn stars(&mut self, at: DVec3, count: u32, colour: Vec3) {
        self.throw(Piece::Star, at, count, DVec2::new(4.0, 4.0), 0.42, colour);
    }

    fn throw(
        &mut self,
        piece: Piece,
        from: DVec3,
        count: u32,
        m_s: DVec2,
        size: f32,
        colour: Vec3,
    ) {
        for _ in 0..count {
            self.made = self.made.wrapping_add(1);
            let [turn, chance] = [GOLDEN, 0.754_878].map(|by| (f64::from(self.made) * by).fract());
            let out = DVec2::from_angle(TAU * turn) * m_s.x;
            let velocity = DVec3::new(out.x, m_s.y * (0.3 + chance), out.y);
            let size = size * (1.2 - 0.5 * chance as f32);
            self.flying.push_back(Spark { piece, from, velocity, size, colour, age_s: 0.0 });
        }
        self.flying.drain(..self.flying.len().saturating_sub(MOST));
    }

    pub fn update(&mut self, dt_s: f64) {
        self.flying.iter_mut().for_each(|spark| spark.age_s += dt_s);
        self.flying.retain(|spark| spark.age_s < LIFE_S);
    }

    pub fn sketch(&self, sketch: &mut Sketch) {
        const DRAG_PER_S: f64 = 5.0;
        for spark in &self.flying {
            let flown_s = (1.0 - (-DRAG_PER_S * spark.age_s).exp()) / DRAG_PER_S;
            let done = (spark.age_s / LIFE_S) as f32;
            let spin = Quat::from_rotation_y(spark.velocity.x as f32 + 6.0 * done);
            let size = spark.size * (0.5 + 4.0 * done).min(1.0) * (1.0 - done * done);
            let mut placement = Placement::at(spark.from + spark.velocity * flown_s);
            placement.casts_shadow = false;
            sketch.put(spark.piece, placement.turned(spin).scaled(size), spark.colour);
        }
    }
}
