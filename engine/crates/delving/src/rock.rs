//! Whether there is rock enough over a passage.

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_world::{CaveNode, World};

/// How far a mesh's rough walls may stray beyond a passage's width and height.
pub const ROUGHNESS_M: f64 = 1.2;
/// The rock kept over a roof: 2 m, the roughness, and some for dips between the samples.
pub const COVER_M: f64 = 2.4 + ROUGHNESS_M;
/// The ground is sampled about this often.
const SAMPLE_M: f64 = 2.0;
/// No ground is taken to fall faster than this, so under more rock one sample is enough.
const STEEPEST: f64 = 2.5;

/// The ground, as seen from below.
#[derive(Clone, Copy)]
pub struct Rock<'a>(pub &'a World);

impl Rock<'_> {
    pub fn ground_m(self, place_m: DVec2) -> f64 {
        self.0.height_at(place_m.x, place_m.y)
    }

    /// The hillside's rise per metre along x and z, without its bumps.
    pub fn rise(self, place_m: DVec2) -> DVec2 {
        const SPAN_M: f64 = 7.0;
        let at = |place_m: DVec2| self.0.ground.spline_at(place_m.x, place_m.y);
        let along = |axis: DVec2| at(place_m + axis * SPAN_M) - at(place_m - axis * SPAN_M);
        DVec2::new(along(DVec2::X), along(DVec2::Y)) / (2.0 * SPAN_M)
    }

    /// Whether a disc lies on the world, and clear of water.
    pub fn is_dry(self, place_m: DVec2, radius_m: f64) -> bool {
        let shore = || self.0.shore_at(place_m.x, place_m.y);
        self.0.ground.layout.contains((place_m.abs() + radius_m).into())
            && shore().is_none_or(|shore| shore.distance_m > radius_m)
    }

    /// The lowest ground over a disc.
    pub fn lowest_m(self, place_m: DVec2, radius_m: f64) -> f64 {
        let rings = (radius_m / (1.5 * SAMPLE_M)).ceil();
        let round = (1..=rings as u32).flat_map(|ring| {
            let count = 2 + 8 * ring;
            headings(count).map(move |way| way * (radius_m * f64::from(ring) / rings))
        });
        round
            .map(|offset_m| self.ground_m(place_m + offset_m))
            .fold(self.ground_m(place_m), f64::min)
    }

    /// Whether the rounded end of a passage is buried.
    pub fn covers_node(self, node: &CaveNode) -> bool {
        let (place_m, radius_m) = (node.floor_m.xz(), reach_m(node));
        let spare_m = self.ground_m(place_m) - needed_m(node);
        spare_m >= 0.0
            && self.is_dry(place_m, radius_m + 1.0)
            && (spare_m > STEEPEST * radius_m || self.lowest_m(place_m, radius_m) >= needed_m(node))
    }

    /// Whether a passage from a buried node is buried too.
    pub fn covers(self, from: &CaveNode, to: &CaveNode) -> bool {
        let run_m = (to.floor_m - from.floor_m).xz();
        let (steps, across) =
            ((run_m.length() / SAMPLE_M).ceil(), run_m.normalize_or_zero().perp());
        let is_buried = |step: u32| {
            let here = between(from, to, f64::from(step) / steps);
            let (place_m, radius_m) = (here.floor_m.xz(), reach_m(&here));
            let spare_m =
                |aside_m: f64| self.ground_m(place_m + across * aside_m) - needed_m(&here);
            let (over_m, lanes) = (spare_m(0.0), (radius_m / SAMPLE_M).ceil());
            let mut aside_m = (1..=lanes as u32).map(|lane| radius_m * f64::from(lane) / lanes);
            over_m >= 0.0
                && (step % 2 == 1 || self.is_dry(place_m, radius_m + SAMPLE_M))
                && (over_m > STEEPEST * radius_m
                    || aside_m.all(|aside_m| spare_m(aside_m).min(spare_m(-aside_m)) >= 0.0))
        };
        self.covers_node(to) && (1..steps as u32).all(is_buried)
    }
}

/// The height that the ground must have over a node.
fn needed_m(node: &CaveNode) -> f64 {
    node.floor_m.y + f64::from(node.height_m) + COVER_M
}

/// How far from a node its rough walls may reach.
pub fn reach_m(node: &CaveNode) -> f64 {
    radius_m(node) + ROUGHNESS_M
}

pub fn radius_m(node: &CaveNode) -> f64 {
    f64::from(node.width_m) / 2.0
}

/// A dry node of this width and height.
pub fn node(floor_m: DVec3, [width_m, height_m]: [f64; 2]) -> CaveNode {
    let mut node = CaveNode::default();
    (node.floor_m, node.width_m, node.height_m) = (floor_m, width_m as f32, height_m as f32);
    node
}

/// The passage a `share` of the way between two nodes.
pub fn between(from: &CaveNode, to: &CaveNode, share: f64) -> CaveNode {
    let size_m = |node: &CaveNode| DVec2::new(node.width_m.into(), node.height_m.into());
    node(from.floor_m.lerp(to.floor_m, share), size_m(from).lerp(size_m(to), share).into())
}

/// The point `run_m` along a heading, on a slope that falls by `fall` a metre.
pub fn onward(from_m: DVec3, heading: DVec2, run_m: f64, fall: f64) -> DVec3 {
    from_m + DVec3::new(heading.x, -fall, heading.y) * run_m
}

pub fn turned(heading: DVec2, radians: f64) -> DVec2 {
    let (sine, cosine) = libm::sincos(radians);
    DVec2::new(cosine, sine).rotate(heading)
}

/// Evenly spread unit directions.
pub fn headings(count: u32) -> impl Iterator<Item = DVec2> {
    let step = turned(DVec2::X, std::f64::consts::TAU / f64::from(count));
    std::iter::successors(Some(DVec2::X), move |way| Some(step.rotate(*way))).take(count as usize)
}
