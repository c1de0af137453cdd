//! The limbs that a level can afford, as tubes.

use std::f32::consts::PI;

use glam::{FloatExt, Vec2, Vec3};
use landloom_mesh::{Detail, Knot, MeshError, Profile, Shape, Sweep, Writer};
use landloom_recipe::Leaf;

use super::Plant;
use super::levels::Level;
use super::parts::{BARK, bytes, wood_tint};
use super::shade::Shade;
use super::skeleton::{Limb, Order};

const FEWEST_RIBS: u32 = 5;

/// The radii on the ribs and in the grooves between them, as shares of a round limb's.
const RIB_RADII: [f32; 2] = [1.05, 0.88];

/// The sides of a trunk at each level. Thinner limbs have fewer, down to three.
const TRUNK_SIDES: [f32; 3] = [11.0, 6.0, 4.0];

/// A tip that is thicker than this share of the height is a dome, and any other a point.
const BLUNT: f32 = 0.008;

/// The knots of a dome: how far along each is from its base, and its radius, in the base's radii.
const DOME: [(f32, f32); 3] = [(0.6, 0.84), (1.08, 0.5), (1.5, 0.0)];

struct Tube {
    knots: Vec<Knot>,
    /// None if it is ribbed.
    sides: Option<u32>,
}

/// A level's wood. It drops rings itself, since it must know each limb's cost to meet a budget.
pub struct Wood {
    tubes: Vec<Tube>,
    ribs: Option<Profile>,
    error_m: f32,
}

impl Wood {
    pub fn new(plant: &Plant, level: &Level, shade: &Shade) -> Result<Self, MeshError> {
        let (species, ribs) = (plant.species, plant.species.trunk.ribs);
        let is_wood = |limb: &&Limb| species.leaf != Leaf::Frond || limb.order != Order::Bough;
        let mut limbs: Vec<&Limb> = plant.skeleton.limbs.iter().filter(is_wood).collect();
        // No limb is thicker than its parent, so none is kept without it.
        let worth = |limb: &Limb| match limb.order {
            Order::Trunk => f32::INFINITY,
            Order::Stilt => 0.9 * limb.radii_m[0],
            _ => limb.radii_m[0],
        };
        limbs.sort_by(|a, b| worth(b).total_cmp(&worth(a)));

        let stout_m = species.trunk.radius * plant.height_m;
        let has_ribs = ribs >= FEWEST_RIBS && level.number < 2;
        let (mut tubes, mut triangles, mut error_m) = (Vec::new(), 0, 0.0_f32);
        for limb in limbs {
            let girth = (limb.radii_m[0] / stout_m).min(1.0);
            let is_ribbed = has_ribs && girth > 0.5;
            if ribs >= FEWEST_RIBS && !is_ribbed {
                error_m = error_m.max((1.0 - RIB_RADII[1]) * limb.radii_m[0]);
            }
            let sides = (TRUNK_SIDES[level.number] * level.roundness * girth.sqrt()).round() as u32;
            let sides = if is_ribbed { 2 * ribs } else { sides.max(3) };
            // Stout wood is what the eye follows.
            let tolerance_m = level.tolerance_m * (1.0 - 0.6 * girth)
                / 1.0.lerp(level.roundness.powi(3), girth * girth);
            let (knots, strays_m) = thinned(&knots(plant, limb), tolerance_m);
            triangles += sides * (2 * knots.len() as u32 - 2) - 2;
            if triangles > level.wood_triangles && limb.order != Order::Trunk {
                // Where no leaves stand in for a limb, the outline falls back too.
                let gap_m =
                    if species.leaf == Leaf::Leafless { 0.3 * limb.length_m() } else { 0.0 };
                error_m = error_m.max(2.0 * limb.radii_m[0]).max(gap_m);
                break;
            }
            error_m = error_m.max(strays_m);
            // A polygon is on average narrower than its circle, so it is widened to match.
            let widening = PI / sides as f32 / libm::sinf(PI / sides as f32);
            let coloured = |&(position_m, radius_m): &(Vec3, f32)| {
                let tint = wood_tint(plant, position_m, radius_m.max(0.15 * limb.radii_m[0]));
                Knot::new(position_m, radius_m * widening)
                    .coloured(bytes(tint, shade.openness_at(position_m)))
            };
            let knots = knots.iter().map(coloured).collect();
            tubes.push(Tube { knots, sides: (!is_ribbed).then_some(sides) });
        }
        Ok(Self { tubes, ribs: has_ribs.then(|| ribbed(ribs)).transpose()?, error_m })
    }
}

impl Shape for Wood {
    fn write(&self, writer: &mut Writer) {
        writer.material(BARK).strays(self.error_m);
        for Tube { knots, sides } in &self.tubes {
            writer.detail(Detail::Segments(sides.unwrap_or(0)));
            match self.ribs.as_ref().filter(|_| sides.is_none()) {
                Some(ribs) => writer.add(Sweep::new(ribs, knots)),
                None => writer.add(Sweep::tube(knots)),
            };
        }
    }
}

/// A limb's places and radii, with its end closed.
fn knots(plant: &Plant, limb: &Limb) -> Vec<(Vec3, f32)> {
    let mut knots: Vec<_> = limb.path_m.iter().copied().zip(limb.radii_m.iter().copied()).collect();
    if plant.species.leaf == Leaf::Needles && limb.order == Order::Bough {
        // The last spray has a stalk of its own, and wood would stick out of it.
        knots.truncate(knots.len() - 2);
    }
    let (last, (tip_m, heading)) = (knots.len() - 1, limb.at(1.0));
    let radius_m = knots[last].1;
    // A stilt ends under the ground.
    if limb.order == Order::Stilt {
        return knots;
    }
    if radius_m > BLUNT * plant.height_m {
        knots.extend(DOME.map(|(on, share)| (tip_m + heading * on * radius_m, share * radius_m)));
    } else {
        knots[last].1 = 0.0;
    }
    knots
}

/// The knots that a tolerance needs, by Douglas and Peucker's splitting, and how far the rest lie.
fn thinned(knots: &[(Vec3, f32)], tolerance_m: f32) -> (Vec<(Vec3, f32)>, f32) {
    let (mut kept, mut ends, mut error_m) = (vec![knots[0]], vec![knots.len() - 1], 0.0_f32);
    let mut start = 0;
    while let Some(&end) = ends.last() {
        let ((from_m, from_radius_m), (to_m, to_radius_m)) = (knots[start], knots[end]);
        let gap = |knot: usize| {
            let (place_m, radius_m) = knots[knot];
            let share = (place_m - from_m).dot(to_m - from_m) / from_m.distance_squared(to_m);
            let thinning_m = radius_m - from_radius_m - (to_radius_m - from_radius_m) * share;
            (knot, place_m.distance(from_m.lerp(to_m, share)) + thinning_m.abs())
        };
        match (start + 1..end).map(gap).max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((worst, gap_m)) if gap_m > tolerance_m => ends.push(worst),
            worst => {
                error_m = error_m.max(worst.map_or(0.0, |(_, gap_m)| gap_m));
                kept.push(knots[end]);
                start = end;
                ends.pop();
            }
        }
    }
    (kept, error_m)
}

fn ribbed(ribs: u32) -> Result<Profile, MeshError> {
    let point = |point: u32| {
        let (sine, cosine) = libm::sincosf(PI * point as f32 / ribs as f32);
        Vec2::new(cosine, sine) * RIB_RADII[point as usize % 2]
    };
    Profile::polygon((0..2 * ribs).map(point))
}
