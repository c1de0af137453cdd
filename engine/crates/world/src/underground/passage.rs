//! A straight stretch of a cave, between two nodes.

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_base::Layout;

use super::carving::Carving;
use super::{Cave, CaveNode};

/// Anything longer, wider or higher, or further from level 0, is taken for damage and left out.
const MOST_LENGTH_M: f64 = 500.0;
const MOST_SIZE_M: f32 = 80.0;
const MOST_ALTITUDE_M: f64 = 1e5;
const MOST_WATER_M: f32 = 3.0;

/// A straight stretch of a cave.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Passage {
    /// The numbers of its nodes. The one that is the shorter walk from the mouth comes first.
    pub nodes: [u32; 2],
    /// Those nodes.
    pub ends: [CaveNode; 2],
    /// How far each is from the cave's first node, along the passages on the map.
    pub walk_m: [f64; 2],
    /// The unit x and z from the first end to the second.
    pub axis: DVec2,
    /// Its length on the map.
    pub length_m: f64,
}

/// Where a point lies in one passage.
#[derive(Clone, Copy)]
pub(super) struct Within {
    /// Inside its plain walls and roof; negative beyond them.
    pub room_m: f64,
    /// From its middle line, on the map.
    pub away_m: f64,
    /// Along it from the first end, past the ends too.
    pub along_m: f64,
    pub floor_m: f64,
    pub half_m: f64,
    pub height_m: f64,
    pub water_depth_m: f64,
}

impl Passage {
    /// The sound passages that can be reached from a cave's first node, by the walk to each.
    pub(super) fn all(cave: &Cave, layout: &Layout) -> Vec<Self> {
        let node = |number: u32| {
            let node = *cave.nodes.get(number as usize)?;
            let is_sound = layout.contains(node.floor_m.xz().into())
                && node.floor_m.y.abs() < MOST_ALTITUDE_M
                && [node.width_m, node.height_m].iter().all(|m| (0.5..=MOST_SIZE_M).contains(m));
            let water_depth_m = node.water_depth_m.max(0.0);
            is_sound.then_some(CaveNode { water_depth_m: water_depth_m.min(MOST_WATER_M), ..node })
        };
        let sound = |&nodes: &[u32; 2]| {
            let ends = [node(nodes[0])?, node(nodes[1])?];
            let span_m = ends[1].floor_m - ends[0].floor_m;
            let (axis, length_m) = (span_m.xz().try_normalize()?, span_m.xz().length());
            let passage = Self { nodes, ends, walk_m: [f64::INFINITY; 2], axis, length_m };
            (span_m.length() <= MOST_LENGTH_M).then_some(passage)
        };
        let mut all: Vec<_> = cave.passages.iter().filter_map(sound).collect();
        let mut walks_m = vec![f64::INFINITY; cave.nodes.len().max(1)];
        walks_m[0] = 0.0;
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            for Self { nodes: [a, b], length_m, .. } in &all {
                for (from, to) in [(*a as usize, *b as usize), (*b as usize, *a as usize)] {
                    if walks_m[from] + length_m < walks_m[to] {
                        (walks_m[to], is_settled) = (walks_m[from] + length_m, false);
                    }
                }
            }
        }
        for passage in &mut all {
            passage.walk_m = passage.nodes.map(|number| walks_m[number as usize]);
            if passage.walk_m[0] > passage.walk_m[1] {
                passage.nodes.reverse();
                passage.ends.reverse();
                passage.walk_m.reverse();
                passage.axis = -passage.axis;
            }
        }
        all.retain(|passage| passage.walk_m[0].is_finite());
        all.sort_by(|a, b| a.walk_m[0].total_cmp(&b.walk_m[0]));
        all
    }

    /// The floor and the size at a distance from the first end, held to the ends.
    #[inline]
    pub fn at(&self, along_m: f64) -> CaveNode {
        let ([from, to], share) = (self.ends, (along_m / self.length_m).clamp(0.0, 1.0));
        let mix = |from: f32, to: f32| from + (to - from) * share as f32;
        CaveNode {
            floor_m: from.floor_m + (to.floor_m - from.floor_m) * share,
            width_m: mix(from.width_m, to.width_m),
            height_m: mix(from.height_m, to.height_m),
            water_depth_m: mix(from.water_depth_m, to.water_depth_m),
        }
    }

    /// The walk from the cave's first node to a distance along it, by whichever end is nearer.
    pub fn walk_to_m(&self, along_m: f64) -> f64 {
        (self.walk_m[0] + along_m).min(self.walk_m[1] + (self.length_m - along_m).abs())
    }

    /// The corners of the box that holds it, grown by `margin_m`.
    pub fn bounds_m(&self, margin_m: f64) -> [DVec3; 2] {
        let [a, b] = self.ends.map(|CaveNode { floor_m, width_m, height_m, water_depth_m }| {
            let half_m = f64::from(width_m) / 2.0;
            let below_m = footing_m(half_m, water_depth_m.into());
            let reach_m = |y_m: f64| DVec3::new(half_m, y_m, half_m) + margin_m;
            [floor_m - reach_m(below_m), floor_m + reach_m(height_m.into())]
        });
        [a[0].min(b[0]), a[1].max(b[1])]
    }

    #[inline(always)]
    pub(super) fn within(&self, carving: &Carving, point: DVec3) -> Within {
        let along_m = (point - self.ends[0].floor_m).xz().dot(self.axis);
        let node = self.at(along_m);
        let (half_m, height_m) = (f64::from(node.width_m) / 2.0, f64::from(node.height_m));
        let (away_m, up_m) = (point.xz().distance(node.floor_m.xz()), point.y - node.floor_m.y);

        // Upright walls, under a quarter of an ellipse on either side of the flat of the roof.
        let radii_m = DVec2::new(half_m * (1.0 - carving.flat), height_m * carving.vault);
        let out_m = DVec2::new(away_m - half_m, up_m - height_m) + radii_m;
        let out = out_m.max(DVec2::ZERO) / radii_m;
        let room_m = match out.length() {
            _ if out.y == 0.0 && out.x >= 1.0 => half_m - away_m,
            size if size > 1.0 => size * (1.0 - size) / (out / radii_m).length(),
            size => (1.0 - size) * radii_m.min_element() - out_m.max_element().min(0.0),
        };
        let water_depth_m = f64::from(node.water_depth_m);
        let room_m = room_m.min(up_m + footing_m(half_m, water_depth_m));
        Within { room_m, away_m, along_m, floor_m: node.floor_m.y, half_m, height_m, water_depth_m }
    }
}

/// How far a passage's walls run on under its floor, for where a neighbour's floor draws it down.
fn footing_m(half_m: f64, water_depth_m: f64) -> f64 {
    1.2 + 0.3 * half_m + water_depth_m
}
