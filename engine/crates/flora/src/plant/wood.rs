//! The limbs that a level keeps, as tubes.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};
use landloom_mesh::{Detail, Knot, MeshError, Profile, Shape, Sweep, Writer};
use landloom_recipe::Leaf;

use super::Plant;
use super::levels::Level;
use super::parts::{BARK, bytes, wood_tint};
use super::shade::Shade;
use super::skeleton::{Limb, Order};

const FEWEST_RIBS: u32 = 5;

/// The radius in the grooves between ribs, as a share of that on them.
const GROOVE: f32 = 0.84;

/// Only the thickest limbs have ribs, which cost many triangles.
const MOST_RIBBED: usize = 8;

/// A tip that is thicker than this share of the height is a dome, and any other a point.
const BLUNT: f32 = 0.008;

/// The knots of a dome: how far along each is from its base, and its radius, in the base's radii.
const DOME: [(f32, f32); 3] = [(0.55, 0.84), (1.0, 0.48), (1.3, 0.0)];

pub struct Wood {
    /// From the thickest down, each with its tolerance.
    tubes: Vec<(Vec<Knot>, f32)>,
    ribs: Option<Profile>,
    /// The thickness of the stoutest limb that was left out.
    dropped_m: f32,
}

impl Wood {
    pub fn new(plant: &Plant, level: &Level, shade: &Shade) -> Result<Self, MeshError> {
        let species = plant.species;
        let is_wood = |limb: &&Limb| species.leaf != Leaf::Frond || limb.order != Order::Bough;
        let mut limbs: Vec<&Limb> = plant.skeleton.limbs.iter().filter(is_wood).collect();
        // Nothing hides stilts, so they outlast boughs. No limb is thicker than its parent.
        let worth =
            |limb: &Limb| limb.radii_m[0] * if limb.order == Order::Stilt { 1.6 } else { 1.0 };
        limbs.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        // Evergreen sprays hide their boughs all year.
        let is_hidden = species.leaf == Leaf::Needles && !species.deciduous && level.number > 0;
        let most = if is_hidden { species.trunk.stems as usize } else { level.most_limbs };
        let dropped = limbs.split_off(most.min(limbs.len()));
        let dropped_m = dropped.iter().map(|limb| 2.0 * limb.radii_m[0]).fold(0.0, f32::max);

        let tube = |limb: &Limb| {
            // Trunks are seen from nearest, and a thin one must not stray by more than its width.
            let tolerance_m = match limb.order {
                Order::Trunk => {
                    (0.7 * level.tolerance_m).min(limb.radii_m[0] * [0.1, 0.3, 0.6][level.number])
                }
                Order::Twig => 3.0 * level.tolerance_m,
                _ => 1.5 * level.tolerance_m,
            };
            (knots(plant, limb, shade), tolerance_m)
        };
        let has_ribs = species.trunk.ribs >= FEWEST_RIBS && level.number == 0;
        Ok(Self {
            tubes: limbs.into_iter().map(tube).collect(),
            ribs: has_ribs.then(|| ribbed(species.trunk.ribs)).transpose()?,
            dropped_m,
        })
    }
}

impl Shape for Wood {
    fn write(&self, writer: &mut Writer) {
        writer.material(BARK).strays(self.dropped_m);
        for (number, (knots, tolerance_m)) in self.tubes.iter().enumerate() {
            match self.ribs.as_ref().filter(|_| number < MOST_RIBBED) {
                Some(ribs) => {
                    writer.detail(Detail::WithinM(0.2 * tolerance_m)).add(Sweep::new(ribs, knots))
                }
                None => writer.detail(Detail::WithinM(*tolerance_m)).add(Sweep::tube(knots)),
            };
        }
    }
}

fn knots(plant: &Plant, limb: &Limb, shade: &Shade) -> Vec<Knot> {
    let knot = |position_m: Vec3, radius_m: f32, tint_radius_m: f32| {
        let tint = wood_tint(plant, position_m, tint_radius_m);
        Knot::new(position_m, radius_m).coloured(bytes(tint, shade.openness_at(position_m)))
    };
    let places = limb.path_m.iter().zip(&limb.radii_m);
    let mut knots: Vec<Knot> =
        places.map(|(&at_m, &radius_m)| knot(at_m, radius_m, radius_m)).collect();
    let (last, (tip_m, heading)) = (knots.len() - 1, limb.at(1.0));
    let radius_m = knots[last].scale;
    if radius_m > BLUNT * plant.height_m {
        let dome = DOME
            .map(|(on, share)| knot(tip_m + heading * on * radius_m, share * radius_m, radius_m));
        knots.extend(dome);
    } else {
        knots[last].scale = 0.0;
    }
    knots
}

fn ribbed(ribs: u32) -> Result<Profile, MeshError> {
    let point = |point: u32| {
        let (sine, cosine) = libm::sincosf(PI * point as f32 / ribs as f32);
        Vec2::new(cosine, sine) * if point.is_multiple_of(2) { 1.05 } else { GROOVE }
    };
    Profile::polygon((0..2 * ribs).map(point))
}
