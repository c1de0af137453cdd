//! The wood's centre lines and radii.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec3};
use landloom_recipe::{Leaf, Species};

use super::outline::Outline;
use super::{Stream, boughs, compass, roots};
use crate::random::Random;

/// The shares of a trunk's height at which it has knots: closer where it flares.
const TRUNK_KNOTS: [f32; 15] =
    [0.0, 0.025, 0.06, 0.12, 0.2, 0.28, 0.36, 0.44, 0.52, 0.6, 0.68, 0.76, 0.84, 0.92, 1.0];

/// What a limb is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Trunk,
    Bough,
    Twig,
    Stilt,
}

/// One unbranched run of wood.
pub struct Limb {
    pub order: Order,
    /// The limb that it grows from, which is earlier, and the leg of that limb.
    pub parent: Option<(usize, usize)>,
    pub path_m: Vec<Vec3>,
    pub radii_m: Vec<f32>,
}

impl Limb {
    pub fn new(order: Order, parent: Option<(usize, usize)>, path_m: Vec<Vec3>) -> Self {
        Self { order, parent, radii_m: vec![0.0; path_m.len()], path_m }
    }

    pub fn tip_m(&self) -> Vec3 {
        self.path_m[self.path_m.len() - 1]
    }

    pub fn length_m(&self) -> f32 {
        self.path_m.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
    }

    /// The middle of a trunk at a height, and its radius there.
    pub fn at_height(&self, height_m: f32) -> (Vec3, f32) {
        let above = self.path_m.partition_point(|knot| knot.y < height_m);
        let leg = above.clamp(1, self.path_m.len() - 1) - 1;
        let (from_m, to_m) = (self.path_m[leg], self.path_m[leg + 1]);
        let share = f32::inverse_lerp(from_m.y, to_m.y, height_m).clamp(0.0, 1.0);
        (from_m.lerp(to_m, share), self.radii_m[leg].lerp(self.radii_m[leg + 1], share))
    }

    /// The place and the direction at a share of the way through its knots.
    pub fn at(&self, share: f32) -> (Vec3, Vec3) {
        let knots = share * (self.path_m.len() - 1) as f32;
        let leg = (knots as usize).min(self.path_m.len() - 2);
        let (from_m, to_m) = (self.path_m[leg], self.path_m[leg + 1]);
        (from_m.lerp(to_m, knots - leg as f32), (to_m - from_m).normalize_or(Vec3::Y))
    }
}

/// The trunks, then the boughs, the twigs and the stilts.
pub struct Skeleton {
    pub limbs: Vec<Limb>,
}

impl Skeleton {
    pub fn grow(species: &Species, outline: &Outline, random: &Random) -> Self {
        let mut limbs = trunks(species, outline, Stream::Trunks.of(random));
        let tips_m = outline.tips_m(species, Stream::Tips.of(random));
        boughs::add_boughs(&mut limbs, species, outline, &tips_m, Stream::Boughs.of(random));
        boughs::add_twigs(&mut limbs, species, outline, Stream::Twigs.of(random));
        thicken(&mut limbs, species, outline.height_m);
        roots::add_stilts(&mut limbs, species, outline.height_m, Stream::Roots.of(random));
        Self { limbs }
    }

    /// The limbs that bear leaves: trunks and boughs.
    pub fn bearers(&self) -> impl Iterator<Item = &Limb> + Clone {
        self.limbs.iter().take_while(|limb| matches!(limb.order, Order::Trunk | Order::Bough))
    }
}

/// How far wood goes on under the ground, so that it stands on a slope.
pub fn depth_m(species: &Species, height_m: f32) -> f32 {
    height_m * (0.025 + 1.2 * species.trunk.radius)
}

fn trunks(species: &Species, outline: &Outline, mut random: Random) -> Vec<Limb> {
    let (trunk, height_m) = (&species.trunk, outline.height_m);
    let start = TAU * random.unit();
    let stem = |number: u32| {
        let angle = start + TAU * (number as f32 + 0.25 * random.signed()) / trunk.stems as f32;
        let share = if number == 0 { 1.0 } else { random.between(0.55, 0.85) };
        let mut top_m = outline.place_m(share, angle, 0.8);
        let aside_m = top_m - outline.axis_m(top_m.y);
        if species.leaf == Leaf::Frond {
            top_m.y = trunk.clear.max(0.05) * height_m * share;
        }
        let foot_m = compass(angle) * trunk.radius * height_m * (trunk.stems - 1).min(2) as f32;
        let mut drift = Vec3::ZERO;
        let mut wander_m = Vec3::ZERO;
        let knot = |(index, &share): (usize, &f32)| {
            // It kinks more above the first boughs, where it is thinner.
            let is_clear = share * top_m.y < trunk.clear * height_m;
            let step = share - TRUNK_KNOTS[index.saturating_sub(1)];
            let kink = trunk.crookedness * if is_clear { 0.16 } else { 0.42 };
            drift = 0.45 * drift + random.direction().with_y(0.0) * kink;
            wander_m = 0.85 * wander_m + drift * step * top_m.y;
            outline.axis_m(share * top_m.y) + foot_m.lerp(aside_m, share) + wander_m
        };
        let above_m = TRUNK_KNOTS.iter().enumerate().map(knot);
        let under_m = foot_m.with_y(-depth_m(species, height_m));
        Limb::new(Order::Trunk, None, std::iter::once(under_m).chain(above_m).collect())
    };
    (0..trunk.stems).map(stem).collect()
}

/// Leonardo's rule, with the length of wood beyond a knot as its load.
fn thicken(limbs: &mut [Limb], species: &Species, height_m: f32) {
    // Each radius first holds the load that joins in the leg above its knot.
    for index in (0..limbs.len()).rev() {
        let limb = &mut limbs[index];
        let mut load_m = 0.006 * height_m;
        for knot in (0..limb.path_m.len()).rev() {
            let leg_m = limb.path_m.get(knot + 1).map(|next| next.distance(limb.path_m[knot]));
            load_m += limb.radii_m[knot] + leg_m.unwrap_or(0.0);
            limb.radii_m[knot] = load_m;
        }
        if let Some((parent, leg)) = limb.parent {
            // Fronds all weigh on the very top, which keeps a palm stout to its crown.
            let on_top = usize::from(species.leaf == Leaf::Frond);
            limbs[parent].radii_m[leg + on_top] += load_m;
        }
    }
    let trunk = &species.trunk;
    let whole_m = limbs.iter().map(|limb| limb.radii_m[0]).fold(0.0, f32::max);
    for index in 0..limbs.len() {
        let room_m = limbs[index].parent.map_or(f32::INFINITY, |(parent, leg)| {
            0.88 * limbs[parent].radii_m[leg].lerp(limbs[parent].radii_m[leg + 1], 0.5)
        });
        let limb = &mut limbs[index];
        for (radius_m, place_m) in limb.radii_m.iter_mut().zip(&limb.path_m) {
            let up = (place_m.y / height_m).max(0.0);
            let slimming = 1.0 - 0.6 * trunk.taper * up.min(1.0).sqrt();
            let flare = if limb.order == Order::Trunk { trunk.flare } else { 0.0 };
            let swelling = 1.0 + flare * libm::expf(-28.0 * up);
            let share = libm::powf(*radius_m / whole_m, trunk.taper) * slimming * swelling;
            *radius_m = (trunk.radius * height_m * share).min(room_m);
        }
    }
}
