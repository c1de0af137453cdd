//! How the cover's tree density becomes woods, glades, copses and lone trees.

use glam::DVec2;

use super::chance::{ease, mix, patches};
use super::rules::Rules;

/// The densities between which the canopy closes. The ground's shader paints woods from 0.42 up.
const CLOSING: [f32; 2] = [0.24, 0.56];
/// How far the edge of a wood wanders, in density, and the size of its bays.
const RAGGED: f32 = 0.13;
const BAY_M: f32 = 42.0;
const GLADE_M: f32 = 75.0;
const COPSE_M: f32 = 60.0;
/// Trees in the open, over the cover's density: between copses, and in the heart of one.
const LONE: [f32; 2] = [0.12, 2.6];

/// The trees at one place.
#[derive(Clone, Copy, Default)]
pub struct Woods {
    /// From 0 in the open to 1 under a closed canopy.
    pub closure: f32,
    /// The share of a closed wood's trees that stand here.
    pub stocking: f32,
}

impl Woods {
    pub fn at(rules: &Rules, place_m: DVec2, trees: f32) -> Self {
        if trees <= 0.0 {
            return Self::default();
        }
        let noise = |salt: u32, size_m| patches(rules.seed ^ salt, place_m, size_m);
        let mut closure = ease(CLOSING[0], CLOSING[1], trees + RAGGED);
        if closure > 0.0 && trees - RAGGED < CLOSING[1] {
            let wander = RAGGED * (2.0 * noise(0x51, BAY_M) - 1.0);
            closure = ease(CLOSING[0], CLOSING[1], trees + wander);
        }
        let mut lone = 0.0;
        if closure < 1.0 {
            lone = lone_share(rules, trees, ease(0.72, 0.95, noise(0xc0, COPSE_M)));
        }
        let mut kept = 1.0;
        if closure > 0.0 && rules.glades > 0.0 {
            let edge = 1.0 - rules.glades;
            let glade = ease(edge - 0.06, edge + 0.02, noise(0x61a, GLADE_M));
            kept -= glade * (rules.glades / 0.02).min(1.0);
        }
        Self { closure: closure * kept, stocking: mix(lone, kept, closure) }
    }

    /// No place with this density or less has more stocking.
    #[inline]
    pub fn most_stocking(rules: &Rules, trees: f32) -> f32 {
        mix(lone_share(rules, trees, 1.0), 1.0, ease(CLOSING[0], CLOSING[1], trees + RAGGED))
    }
}

#[inline]
fn lone_share(rules: &Rules, trees: f32, copse: f32) -> f32 {
    (trees * rules.lone_trees * mix(LONE[0], LONE[1], copse)).min(0.6)
}
