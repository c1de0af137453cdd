//! Joining tips to the wood that is already there.
//!
//! A join costs its own length, plus the way back to the ground times the cosine of the species'
//! angle. The cheapest join leaves a straight parent at just that angle.

use glam::{FloatExt, Vec3};
use landloom_recipe::{Leaf, Species};

use super::outline::Outline;
use super::skeleton::{Limb, Order};
use crate::random::Random;

const BOUGH_LEGS: usize = 6;
const TWIG_LEGS: usize = 2;

/// The legs of a frond or a ribbed arm, whose whole curve is in plain sight.
const SMOOTH_LEGS: usize = 8;

/// Where a limb leaves its parent.
#[derive(Clone, Copy)]
struct Join {
    limb: usize,
    leg: usize,
    place_m: Vec3,
    direction: Vec3,
    /// The length of wood from here back to the ground.
    along_m: f32,
    cost_m: f32,
}

/// What a tip asks of its join.
struct Wish {
    tip_m: Vec3,
    /// The sine and cosine of the angle.
    angle: (f32, f32),
    /// No join is lower on a trunk.
    clear_m: f32,
}

impl Wish {
    /// The cheapest join on a limb that starts `along_m` from the ground.
    fn join_on(&self, index: usize, limb: &Limb, mut along_m: f32) -> Option<Join> {
        let (sine, cosine) = self.angle;
        let legs = limb.path_m.len() - 1;
        let mut best: Option<Join> = None;
        for (leg, ends_m) in limb.path_m.windows(2).enumerate() {
            let (direction, length_m) = (ends_m[1] - ends_m[0]).normalize_and_length();
            let start_m = along_m;
            along_m += length_m;
            let first = match limb.order {
                Order::Trunk => f32::inverse_lerp(ends_m[0].y, ends_m[1].y, self.clear_m).max(0.0),
                // A bough's ends are left alone, or it would fork in its parent or at its tip.
                _ if leg == 0 || leg + 1 == legs => continue,
                _ => 0.0,
            };
            if first > 1.0 && leg + 1 < legs {
                continue;
            }
            let offset_m = self.tip_m - ends_m[0];
            let ideal_m =
                offset_m.dot(direction) - offset_m.cross(direction).length() * cosine / sine;
            let run_m = ideal_m.max(first * length_m).min(0.95 * length_m);
            let (place_m, along_m) = (ends_m[0] + direction * run_m, start_m + run_m);
            let cost_m = place_m.distance(self.tip_m) + cosine * along_m;
            if best.is_none_or(|best| cost_m < best.cost_m) {
                best = Some(Join { limb: index, leg, place_m, direction, along_m, cost_m });
            }
        }
        best
    }
}

fn cheapest(joins: impl Iterator<Item = Option<Join>>) -> Option<Join> {
    joins.flatten().min_by(|a, b| a.cost_m.total_cmp(&b.cost_m))
}

/// Grows a bough to each of `tips_m`.
pub fn add_boughs(
    limbs: &mut Vec<Limb>,
    species: &Species,
    outline: &Outline,
    tips_m: &[Vec3],
    mut random: Random,
) {
    let (boughs, trunks) = (&species.boughs, limbs.len());
    let from_trunks = ((1.0 - boughs.forking) * tips_m.len() as f32).ceil() as usize;
    let mut starts_m = vec![0.0; trunks];
    for (number, tip_m) in spread_first(tips_m, limbs[0].tip_m(), from_trunks).enumerate() {
        let [low, high] = boughs.angle_degrees;
        let degrees = low.lerp(high, outline.share_at(tip_m.y)) + 5.0 * random.signed();
        // Boughs that would all leave at the lowest fork are staggered.
        let fork_m = species.trunk.clear * outline.height_m;
        let clear_m = fork_m + 0.22 * random.unit() * (tip_m.y - fork_m).max(0.0);
        let wish = Wish { tip_m, angle: libm::sincosf(degrees.to_radians()), clear_m };
        let parents = if number < from_trunks { trunks } else { limbs.len() };
        let join = match species.leaf {
            Leaf::Frond => {
                let (index, clear_m) = (number % trunks, f32::INFINITY);
                Wish { clear_m, ..wish }.join_on(index, &limbs[index], 0.0)
            }
            _ => cheapest((0..parents).map(|k| wish.join_on(k, &limbs[k], starts_m[k]))),
        };
        let Some(join) = join else { continue };
        // A lesser trunk's fronds keep their places about its top.
        let tip_m = match species.leaf {
            Leaf::Frond => tip_m + limbs[join.limb].tip_m() - limbs[0].tip_m(),
            _ => tip_m,
        };
        let shortest_m = 0.02 * outline.height_m;
        let tip_m = match tip_m - join.place_m {
            chord_m if chord_m.length() >= shortest_m => tip_m,
            chord_m => join.place_m + chord_m.normalize_or(Vec3::X) * shortest_m,
        };
        let bend = (boughs.arch, species.trunk.crookedness);
        let legs = if species.leaf == Leaf::Frond || species.trunk.ribs > 0 {
            SMOOTH_LEGS
        } else {
            BOUGH_LEGS
        };
        let path_m = curve_m(&join, tip_m, bend, legs, &mut random);
        limbs.push(Limb::new(Order::Bough, Some((join.limb, join.leg)), path_m));
        starts_m.push(join.along_m);
    }
}

/// Orders tips so that each of the first `count` is the farthest from those before it. They become
/// the main boughs, and the rest fork from them, the outermost first.
fn spread_first(tips_m: &[Vec3], top_m: Vec3, count: usize) -> impl Iterator<Item = Vec3> {
    let mut tips: Vec<(Vec3, f32)> = tips_m.iter().map(|&at| (at, at.distance(top_m))).collect();
    for done in 0..count.min(tips.len()) {
        let farthest = (done..tips.len()).max_by(|&a, &b| tips[a].1.total_cmp(&tips[b].1));
        tips.swap(done, farthest.unwrap_or(done));
        let last_m = tips[done].0;
        tips[done + 1..].iter_mut().for_each(|(at, gap)| *gap = gap.min(at.distance(last_m)));
    }
    let forks = count.min(tips.len());
    tips[forks..].sort_by(|a, b| b.1.total_cmp(&a.1));
    tips.into_iter().map(|(tip_m, _)| tip_m)
}

/// Grows twigs from each trunk and bough into the clump at its tip.
pub fn add_twigs(limbs: &mut Vec<Limb>, species: &Species, outline: &Outline, mut random: Random) {
    if species.leaf == Leaf::Frond {
        return;
    }
    let squash = Vec3::new(1.0, 1.0 - species.sprays.flatness, 1.0);
    for index in 0..limbs.len() {
        for _ in 0..species.boughs.twigs {
            let (end_m, heading) = limbs[index].at(1.0);
            let aside = random.direction().reject_from_normalized(heading).normalize_or(Vec3::X);
            let out = aside + heading * random.between(-0.7, 0.7) + Vec3::Y * 0.25;
            let tip_m = end_m + out.normalize_or(aside) * squash * 0.85 * outline.clump_m;
            let angle = libm::sincosf(random.between(28.0, 48.0).to_radians());
            let wish = Wish { tip_m, angle, clear_m: species.trunk.clear * outline.height_m };
            let join = wish.join_on(index, &limbs[index], 0.0);
            let is_long = |join: &Join| join.place_m.distance(tip_m) > 0.005 * outline.height_m;
            if let Some(join) = join.filter(is_long) {
                let bend = (0.4 * species.sprays.droop - 0.2, species.trunk.crookedness);
                let path_m = curve_m(&join, tip_m, bend, TWIG_LEGS, &mut random);
                limbs.push(Limb::new(Order::Twig, Some((index, join.leg)), path_m));
            }
        }
    }
}

/// A cubic from a join to a tip, bowed by the arch and shaken by the crookedness.
fn curve_m(
    join: &Join,
    tip_m: Vec3,
    (arch, crookedness): (f32, f32),
    legs: usize,
    random: &mut Random,
) -> Vec<Vec3> {
    let (from_m, chord_m) = (join.place_m, tip_m - join.place_m);
    let (heading, length_m) = chord_m.normalize_and_length();
    // This has the length of the chord's level part, so an upright limb does not bow.
    let bow_m = Vec3::Y.reject_from_normalized(heading) * length_m * 0.55 * arch;
    let mut swerve_m =
        || random.direction().reject_from_normalized(heading) * length_m * crookedness;
    let follow_m = join.direction.reject_from_normalized(heading) * length_m * 0.05;
    let near_m = from_m + chord_m / 3.0 + bow_m + follow_m + 0.14 * swerve_m();
    let far_m = tip_m - chord_m / 3.0 + bow_m + 0.2 * swerve_m();
    let knot = |knot: usize| {
        let kink = if knot == 0 || knot == legs { 0.0 } else { 0.24 / legs as f32 };
        cubic([from_m, near_m, far_m, tip_m], knot as f32 / legs as f32) + kink * swerve_m()
    };
    (0..=legs).map(knot).collect()
}

/// A point on a Bézier curve.
pub fn cubic([a, b, c, d]: [Vec3; 4], share: f32) -> Vec3 {
    let rest = 1.0 - share;
    (a * rest + b * 3.0 * share) * rest * rest + (c * 3.0 * rest + d * share) * share * share
}
