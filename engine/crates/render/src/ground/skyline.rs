//! Finds ground that is hidden behind nearer ground.
//!
//! Boxes must come nearest first along every line of sight, as a quadtree gives them when each
//! node's nearer children go first.

use glam::{DVec3, Vec2, Vec3Swizzles};

/// The headings in a quarter turn.
const HEADINGS_A_QUARTER: f32 = 256.0;
const HEADINGS: usize = 4 * HEADINGS_A_QUARTER as usize;

/// For each heading, the rise over run below which every line of sight has met the ground.
pub struct Skyline {
    eye: DVec3,
    /// Twice round, so that any span of headings is one slice.
    rises: Vec<f32>,
}

/// A box as the eye sees it.
pub struct Outline {
    headings: [f32; 2],
    /// Every line of sight under the first passes below the box, and over the second above it.
    rises: [f32; 2],
}

impl Skyline {
    pub fn new(eye: DVec3) -> Self {
        Self { eye, rises: vec![f32::MIN; 2 * HEADINGS] }
    }

    /// `None` for a box straight above or below the eye.
    pub fn outline(&self, low: DVec3, high: DVec3) -> Option<Outline> {
        let (low, high) = ((low - self.eye).as_vec3(), (high - self.eye).as_vec3());
        let (west, east) = (low.xz(), high.xz());
        let near_m = Vec2::ZERO.max(west).min(east).length();
        let far_m = west.abs().max(east.abs()).length();
        if near_m <= 1e-3 * far_m {
            return None;
        }
        // Only a box that lies across the first heading needs the second time round.
        let wraps = west.x > 0.0 && west.y < 0.0 && east.y >= 0.0;
        let mut headings = [f32::MAX, f32::MIN];
        for corner in [west, east, west.with_x(east.x), east.with_x(west.x)] {
            let quarters = quarter_turns(corner) + if wraps && corner.y >= 0.0 { 4.0 } else { 0.0 };
            let heading = quarters * HEADINGS_A_QUARTER;
            headings = [headings[0].min(heading), headings[1].max(heading)];
        }
        let rises = [(low.y / near_m).min(low.y / far_m), (high.y / near_m).max(high.y / far_m)];
        Some(Outline { headings, rises })
    }

    pub fn hides(&self, &Outline { headings: [first, last], rises }: &Outline) -> bool {
        self.rises[first as usize..=last as usize].iter().all(|&rise| rise > rises[1])
    }

    /// Takes in a box whose ground is drawn.
    pub fn add(&mut self, &Outline { headings: [first, last], rises }: &Outline) {
        for heading in first.ceil() as usize..last as usize {
            let rise = self.rises[heading].max(rises[0]);
            self.rises[heading % HEADINGS] = rise;
            self.rises[heading % HEADINGS + HEADINGS] = rise;
        }
    }
}

/// Grows with the angle from east toward south, from 0 to 4, and costs no arctangent.
fn quarter_turns(toward: Vec2) -> f32 {
    let across = toward.x / (toward.x.abs() + toward.y.abs());
    if toward.y >= 0.0 { 1.0 - across } else { 3.0 + across }
}
