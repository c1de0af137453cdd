//! One vein's body.
//!
//! It is a ball whose radius solid noise sets in each direction, then bent by more noise and
//! stretched. The ball holds the line from its centre to each of its points, and bending and
//! stretching tear nothing, so the body is always in one piece.

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_base::maths::Mulberry32;

use super::Resource;
use super::noise::solid;
use super::rules::Form;
use crate::PlaceId;

/// The least that noise leaves of the ball's radius.
const WAIST: f64 = 0.45;
/// How far the sheet bends to either side, in half thicknesses.
const BEND: f64 = 1.6;
/// A drill is tried at this many places across the box that holds the body.
const STEPS: u32 = 40;

/// A connected body of one resource. Any part of it above the ground has been worn away.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vein<'a> {
    /// Its id.
    pub id: PlaceId,
    /// What it holds.
    pub resource: &'a Resource,
    /// Its centre, where it is richest.
    pub centre_m: DVec3,
    /// No part of it lies further than this from its centre.
    pub radius_m: f64,
    /// The share of the rock at its centre that is the resource, from 0 to 1.
    pub richness: f32,
    /// Its length, breadth and thickness: each a direction over half that extent.
    axes: [DVec3; 3],
    bend: f64,
}

impl<'a> Vein<'a> {
    /// A vein of the resource's form. It runs near `strike`, and a seam lies on a plane of `rise`.
    pub(super) fn new(
        id: PlaceId,
        resource: &'a Resource,
        (centre_m, radius_m): (DVec3, f64),
        [strike, rise]: [DVec2; 2],
        dice: &mut Mulberry32,
    ) -> Self {
        let astray = DVec2::new(dice.between(-0.4, 0.4), dice.between(-0.4, 0.4));
        let strike = (strike + astray).normalize_or(DVec2::X);
        let lying = DVec3::new(-rise.x, 1.0, -rise.y);
        let (normal, [breadth, thickness], bend) = match resource.rule.form {
            Form::Lode => {
                (DVec3::new(-strike.y, dice.between(0.35, 1.3), strike.x), [0.65, 0.11], BEND)
            }
            Form::Seam => (lying, [0.75, 0.075], 0.6 * BEND),
            _ => (lying, [0.8, 0.65], 0.0),
        };
        let normal = normal.normalize();
        let across = normal.cross(DVec3::new(strike.x, 0.0, strike.y)).normalize_or(DVec3::Z);
        let thickness = thickness * dice.between(0.7, 1.3);
        // Bending carries the rim out of the sheet's plane, and it must stay within the radius.
        let long_m = radius_m / (1.0 + bend * thickness * (1.0 + bend) * thickness);
        let axes = [
            across.cross(normal) / long_m,
            across / (long_m * breadth),
            normal / (long_m * thickness),
        ];
        let richness = (0.15 + 0.85 * dice.next_f64() * dice.next_f64().sqrt()) as f32;
        Self { id, resource, centre_m, radius_m, richness, axes, bend }
    }

    /// The share of the rock at a point that is the resource: 0 outside the vein.
    pub fn grade_at(&self, point_m: DVec3) -> f32 {
        self.grade(self.local(point_m - self.centre_m))
    }

    /// The stretches of an upright line that lie in it, from the highest down: the height of each
    /// one's top and bottom, and its best grade.
    pub fn crossings(&self, x_m: f64, z_m: f64) -> Vec<([f64; 2], f32)> {
        let offset_m = DVec2::new(x_m, z_m) - self.centre_m.xz();
        let mut found = Vec::new();
        let start = self.local(DVec3::new(offset_m.x, 0.0, offset_m.y));
        let up = self.local(DVec3::Y);
        let Some([low_m, high_m]) = self.clip(start, up) else { return found };
        let grade = |above_m: f64| self.grade(start + up * above_m);
        let edge_m = |mut inside_m: f64, mut outside_m: f64| {
            for _ in 0..10 {
                let middle_m = (inside_m + outside_m) / 2.0;
                *(if grade(middle_m) > 0.0 { &mut inside_m } else { &mut outside_m }) = middle_m;
            }
            self.centre_m.y + inside_m
        };
        let (step_m, mut open) = ((high_m - low_m) / f64::from(STEPS), None);
        for step in 0..=STEPS + 1 {
            let above_m = high_m - f64::from(step) * step_m;
            open = match (open, grade(above_m)) {
                (None, here) if here > 0.0 => Some((edge_m(above_m, above_m + step_m), here)),
                (Some((top_m, best)), here) if here > 0.0 => Some((top_m, here.max(best))),
                (Some((top_m, best)), _) => {
                    found.push(([top_m, edge_m(above_m + step_m, above_m)], best));
                    None
                }
                (None, _) => None,
            };
        }
        found
    }

    /// About how thick its resource would lie under a place, were it pure. It is quicker than
    /// [`Self::crossings`].
    pub fn amount_m(&self, x_m: f64, z_m: f64) -> f64 {
        const PROBES: u32 = 8;
        let start = self.local(DVec3::new(x_m, self.centre_m.y, z_m) - self.centre_m);
        let up = self.local(DVec3::Y);
        let Some([low_m, high_m]) = self.clip(start, up) else { return 0.0 };
        let step_m = (high_m - low_m) / f64::from(PROBES);
        let grade = |probe| self.grade(start + up * (low_m + (f64::from(probe) + 0.5) * step_m));
        f64::from((0..PROBES).map(grade).sum::<f32>()) * step_m
    }

    fn local(&self, offset_m: DVec3) -> DVec3 {
        DVec3::from(self.axes.map(|axis| axis.dot(offset_m)))
    }

    /// Where a line enters and leaves the spheroid that holds the body.
    fn clip(&self, start: DVec3, along: DVec3) -> Option<[f64; 2]> {
        let slack =
            DVec3::new(1.0, 1.0, 1.0 + self.bend) * if self.bend > 0.0 { 1.25 } else { 1.0 };
        let (start, along) = (start / slack, along / slack);
        let (a, b) = (along.length_squared(), start.dot(along));
        let room = b * b - a * (start.length_squared() - 1.0);
        (room > 0.0).then(|| [(-b - room.sqrt()) / a, (-b + room.sqrt()) / a])
    }

    fn grade(&self, mut local: DVec3) -> f32 {
        let (seed, out) = (self.id.seed(), local.xy().length_squared());
        if out >= 1.0 || local.z.abs() >= 1.0 + self.bend {
            return 0.0;
        }
        let wave = 2.0 * solid(!seed, local.with_z(0.0) * 2.2 + 0.5) - 1.0;
        local.z -= self.bend * wave * (4.0 * out).min(1.0);
        let (toward, away) = local.normalize_and_length();
        if away >= 1.0 {
            return 0.0;
        }
        let lumps = 0.7 * solid(seed, toward * 1.7 + 0.5) + 0.3 * solid(seed ^ 1, toward * 4.3);
        let within = away / (WAIST + (1.0 - WAIST) * (1.35 * lumps).min(1.0));
        self.richness * (1.0 - within * within).max(0.0) as f32
    }
}
