//! Lines and dots, kept as each texel's distance to the nearest.

use glam::Vec2;
use landloom_base::Grid;
use landloom_base::maths::{Mulberry32, mulberry32};

use super::{SIDE, TEXEL, point_of};

pub struct Strokes {
    distances: Grid<f32>,
    /// No distance is kept beyond this.
    reach: f32,
    /// Strokes that come this near run together, as liquid does.
    pub merging: f32,
}

impl Strokes {
    pub fn new(reach: f32) -> Self {
        Self { distances: Grid::from_fn(SIDE, SIDE, |_, _| reach), reach, merging: 0.0 }
    }

    /// A line with round ends, each with its own radius.
    pub fn line(&mut self, (from, first): (Vec2, f32), (to, last): (Vec2, f32)) {
        let margin = first.max(last) + self.reach;
        let texel = |along: f32| (((along + 1.0) / TEXEL) as usize).min(SIDE - 1);
        let (low, high, along) = (from.min(to) - margin, from.max(to) + margin, to - from);
        let per_length = along / along.length_squared().max(1e-12);
        for row in texel(-high.y)..=texel(-low.y) {
            for column in texel(low.x)..=texel(high.x) {
                let offset = point_of(column, row) - from;
                let share = offset.dot(per_length).clamp(0.0, 1.0);
                let own = offset.distance(along * share) - (first + (last - first) * share);
                let kept = &mut self.distances[(column, row)];
                let overlap = (self.merging - (own - *kept).abs()).max(0.0);
                let near = (1.0 - own / self.reach).clamp(0.0, 1.0);
                *kept = kept.min(own) - near * overlap * overlap / (4.0 * self.merging + 1e-9);
            }
        }
    }

    pub fn dot(&mut self, at: Vec2, radius: f32) {
        self.line((at, radius), (at, radius));
    }

    /// The distance from a point to the nearest stroke: negative inside one.
    pub fn distance(&self, at: Vec2) -> f32 {
        let place = ((Vec2::new(at.x, -at.y) + 1.0) / TEXEL - 0.5).max(Vec2::ZERO);
        let (x, y) = (place.x as isize, place.y as isize);
        let share = place - Vec2::new(x as f32, y as f32);
        let row = |y| {
            self.distances.clamped(x, y) * (1.0 - share.x)
                + self.distances.clamped(x + 1, y) * share.x
        };
        row(y) * (1.0 - share.y) + row(y + 1) * share.y
    }
}

pub struct Dice(Mulberry32);

impl Dice {
    pub fn new(seed: u32) -> Self {
        Self(mulberry32(seed))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0.between(low.into(), high.into()) as f32
    }
}
