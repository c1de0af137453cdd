//! How steep the ground stands where uplift and erosion balance. The twin of
//! `shaders/generate/law.wgsl`.
//!
//! Stream power gives `slope = steepness * uplift^1.2 / area^concavity`, and the talus angle caps
//! that softly. Land that keeps its shape follows the law only in how it departs from that shape.

use super::level::{LIMIT, Level};
use crate::maths::*;

pub struct Rock {
    pub uplift: Floats,
    /// The base-2 logarithm of hardness times uplift's effect.
    log_strength: Floats,
    /// The steepest slope that it holds.
    pub talus: Floats,
    /// How much of its shape the land keeps.
    pub keep: Floats,
}

#[inline(always)]
pub fn keep_of(level: &Level, keep_basin: Ints) -> Floats {
    blend(low_share(keep_basin), 1.0, level.least_keep)
}

/// The area of a number of cells, in hectares of the reference world.
#[inline(always)]
pub fn hectares(level: &Level, cells: Ints) -> Floats {
    cells.min(1 << 24).float() * level.cell_area
}

impl Rock {
    #[inline(always)]
    pub fn new(level: &Level, uplift_rock: Ints, keep_basin: Ints) -> Self {
        let uplift = low_share(uplift_rock) * 2.0;
        let log_hardness = (high_share(uplift_rock) - 0.5) * level.variation;
        Self {
            uplift,
            log_strength: log_2(uplift) * 1.2 + log_hardness,
            talus: exp_2(log_hardness) * level.talus,
            keep: keep_of(level, keep_basin),
        }
    }

    /// The slope of ground that drains `area` hectares.
    #[inline(always)]
    pub fn slope(&self, level: &Level, area: Floats) -> Floats {
        // Land that rises slowly has fewer channels, and so longer, rounder hillsides.
        let hill_area = inverse(self.uplift + 0.02) * level.hill_area;
        let log_slope = self.log_strength - log_2(area + hill_area) * level.concavity;
        let free = exp_2(log_slope) * level.steepness;
        // Gullies stand less steep than the spurs between them, even on the steepest face.
        let cap = self.talus * ((area * inverse(area + 1.0)) * -0.25 + 1.0);
        ((free * cap) * inverse_root(free * free + cap * cap)) * (self.keep * -0.75 + 1.0)
    }

    /// The slope of ground that drains only itself.
    #[inline(always)]
    pub fn hillside(&self, level: &Level) -> Floats {
        self.slope(level, level.cell_area.into())
    }

    /// How deep a river that drains `area` hectares cuts into kept land.
    #[inline(always)]
    pub fn cut(&self, level: &Level, area: Floats) -> Ints {
        to_int((root(root(area)) * level.carve) * (self.keep * self.uplift.clamp(0.1, 1.0)))
    }

    /// The highest that the ground may stand before that cut: kept land is never raised.
    #[inline(always)]
    pub fn ceiling(&self, base: Ints) -> Ints {
        let lost = 1.0 - self.keep;
        (base + to_int(((lost * lost) * (lost * lost)) * LIMIT as f32)).min(LIMIT)
    }
}
