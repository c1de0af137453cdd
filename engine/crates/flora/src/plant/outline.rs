//! The crown's outline, and the places on it that boughs grow to.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec3};
use landloom_recipe::{Leaf, Species};

use super::{GOLDEN_ANGLE, compass};
use crate::random::Random;

/// The slices in which the outline's area is summed.
const SLICES: usize = 32;

/// A solid of revolution about a leaning axis.
pub struct Outline {
    pub height_m: f32,
    pub radius_m: f32,
    /// The lowest and highest that a bough's tip may be.
    pub span_m: [f32; 2],
    /// The radius of a clump of leaves.
    pub clump_m: f32,
    /// How far from the y axis tips lie where it is widest.
    reach_m: f32,
    lean_m: Vec3,
    widest: f32,
    fullness: f32,
}

impl Outline {
    pub fn new(species: &Species, mut random: Random) -> Self {
        let (crown, sprays) = (&species.crown, &species.sprays);
        let height_m = species.height_m;
        let radius_m = 0.5 * crown.width * height_m;
        let clump_m = sprays.clump * height_m;
        let inset_m = match species.leaf {
            Leaf::Needles | Leaf::Frond => 0.0,
            _ => 0.9 * clump_m,
        };
        let rise_m = (inset_m * (1.0 - sprays.flatness)).min(0.45 * height_m);
        let base_m = crown.base * height_m;
        let top_m = height_m - rise_m;

        Self {
            height_m,
            radius_m,
            span_m: [(base_m + 0.8 * rise_m).clamp(0.04 * height_m, 0.95 * top_m), top_m],
            clump_m,
            reach_m: (radius_m - inset_m).max(0.3 * radius_m),
            lean_m: compass(TAU * random.unit()) * species.trunk.lean * height_m,
            widest: crown.widest,
            fullness: crown.fullness,
        }
    }

    /// The axis at a height. It leans most near the ground, and turns up towards the light.
    pub fn axis_m(&self, height_m: f32) -> Vec3 {
        let share = (height_m / self.height_m).clamp(0.0, 1.0);
        (self.lean_m * share * (1.75 - 0.75 * share * share)).with_y(height_m)
    }

    /// How far up the crown a height is, from 0 to 1.
    pub fn share_at(&self, height_m: f32) -> f32 {
        f32::inverse_lerp(self.span_m[0], self.span_m[1], height_m).clamp(0.0, 1.0)
    }

    /// The way out of the crown, as if it were one smooth ball.
    pub fn normal_at(&self, position_m: Vec3) -> Vec3 {
        let [low_m, high_m] = self.span_m;
        let half_height_m = 0.5 * (high_m - low_m) + self.clump_m;
        let offset_m = position_m - self.axis_m(low_m.lerp(high_m, 0.3));
        (offset_m / Vec3::new(self.radius_m, half_height_m, self.radius_m)).normalize_or(Vec3::Y)
    }

    /// The share of the full reach at a share of the way up. The underside is left open.
    fn profile(&self, share: f32) -> f32 {
        if share < self.widest {
            let below = 1.0 - share / self.widest;
            return (1.0 - 0.6 * below * below).sqrt();
        }
        let above = (share - self.widest) / (1.0 - self.widest);
        libm::powf((1.0 - libm::powf(above, self.fullness)).max(0.0), 1.0 / self.fullness)
    }

    /// How far from the axis tips lie at a height.
    pub fn reach_at_m(&self, height_m: f32) -> f32 {
        self.reach_m * self.profile(self.share_at(height_m))
    }

    /// The place on the outline at a share of the way up, `out` of the way from the axis.
    pub fn place_m(&self, share: f32, angle: f32, out: f32) -> Vec3 {
        let axis_m = self.axis_m(self.span_m[0].lerp(self.span_m[1], share));
        axis_m + compass(angle) * self.reach_m * self.profile(share) * out
    }

    /// The boughs' tips from the lowest up, on a spiral that gives each the same area.
    pub fn tips_m(&self, species: &Species, mut random: Random) -> Vec<Vec3> {
        let (count, ragged) = (species.boughs.count, species.crown.raggedness);
        let slice_m = (self.span_m[1] - self.span_m[0]) / SLICES as f32;
        let mut area = 0.0;
        let areas: [f32; SLICES] = std::array::from_fn(|slice| {
            let [low, high] = [slice, slice + 1].map(|k| self.profile(k as f32 / SLICES as f32));
            // The constant keeps a spire from going bare.
            area += (low + high + 0.45) * libm::hypotf(slice_m, (high - low) * self.reach_m);
            area
        });
        let [start, side, twist] = [(); 3].map(|()| TAU * random.unit());
        let tip = |number: u32| {
            let wanted = area * (number as f32 + 0.5) / (count as f32 + 0.5);
            let slice = areas.partition_point(|&below| below < wanted).min(SLICES - 1);
            let below = if slice == 0 { 0.0 } else { areas[slice - 1] };
            let share = (slice as f32 + (wanted - below) / (areas[slice] - below)) / SLICES as f32;
            let angle = start + number as f32 * GOLDEN_ANGLE + 0.35 * ragged * random.signed();
            // Broad lobes make the crown lopsided, and the rest is each bough's own luck.
            let lobes = libm::sinf(angle + side + 4.0 * share) + libm::sinf(2.0 * angle + twist);
            let out = 1.0 + ragged * (0.14 * lobes + 0.3 * random.signed());
            let mut tip_m = self.place_m(share, angle, out);
            let tiers = species.crown.tiers as f32;
            if tiers > 0.0 {
                let tier = ((share * tiers).floor() + 0.4) / tiers;
                tip_m.y = self.span_m[0].lerp(self.span_m[1], share.lerp(tier, 0.8));
            }
            let stray_m = ragged * random.signed() * slice_m * 2.5 / (1.0 + 0.25 * tiers);
            tip_m.with_y((tip_m.y + stray_m).clamp(0.03 * self.height_m, self.span_m[1]))
        };
        (0..count).map(tip).collect()
    }
}
