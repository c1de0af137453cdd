//! Where a cave meets the ground.
//!
//! The ground is left out within one round-ended strip, the hole. There the cave has a surface of
//! its own, which lies just above the ground's, and dives under it a little way out. So the two
//! overlap all round, and no gap can open between them.

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_base::Grid;
use landloom_base::maths::smoothstep;

use super::carving::{Carving, blended_max, scallop, swell};
use super::{CaveNode, Passage};
use crate::{Clearing, World, nearest_on};

/// The entrance is followed for no further than this, and sounded at this step.
const LONGEST_M: f64 = 60.0;
const STEP_M: f64 = 0.5;
/// The roof is sound once it has this much rock over its relief, for this far.
const SOUND_ROOF_M: [f64; 2] = [0.8, 4.0];
/// The portal stands where the floor is this share of the passage's height under the ground.
const PORTAL_DEPTH: f64 = 0.55;
/// The cave's surface lies this far above the ground in the hole, and this far under it outside.
const LIP_M: [f64; 2] = [0.08, 0.5];
/// How far outside the hole it ends.
pub(super) const APRON_M: f64 = 3.0;

/// A cave's entrance.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mouth {
    /// Where the ground is left out.
    pub hole: Clearing,
    /// Where the roof begins.
    pub portal: CaveNode,
    /// The unit x and z into the cave, at the portal.
    pub inward: DVec2,
    /// The portal's distance from the first node.
    pub portal_walk_m: f64,
    /// Where the passage is first wholly under the ground. All daylight passes it.
    pub throat: CaveNode,
    /// The ground at every metre from `corner_m`.
    ground_m: Grid<f32>,
    corner_m: DVec2,
}

impl Mouth {
    pub(super) fn new(world: &World, carving: &Carving, passages: &[Passage]) -> Option<Self> {
        let first = passages.first()?;
        let onward = |last: &&Passage| passages.iter().find(|next| next.nodes[0] == last.nodes[1]);
        let soundings = std::iter::successors(Some(first), onward).flat_map(|passage| {
            let steps = (passage.length_m / STEP_M).ceil() as u32;
            (0..steps).map(move |step| (passage, f64::from(step) * STEP_M))
        });
        let ground_m = |place_m: DVec2| world.height_at(place_m.x, place_m.y);
        let reach_m = |node: &CaveNode| {
            let half_m = f64::from(node.width_m) / 2.0;
            half_m + carving.relief_m(half_m)
        };

        let (mut sounded, mut open, mut portal) = (Vec::new(), 1, None);
        for (passage, along_m) in soundings.take((LONGEST_M / STEP_M) as usize) {
            let (node, walk_m) = (passage.at(along_m), passage.walk_to_m(along_m));
            let (middle_m, height_m) = (node.floor_m.xz(), f64::from(node.height_m));
            let relief_m = reach_m(&node) - f64::from(node.width_m) / 2.0;
            let cover_m = |side: f64| {
                let roof = 1.0 - 0.5 * carving.vault * side * side;
                let top_m = ground_m(middle_m + passage.axis.perp() * side * reach_m(&node));
                top_m - node.floor_m.y - roof * height_m - relief_m
            };
            sounded.push((node, passage.axis, walk_m));
            if [-1.0, -0.5, 0.0, 0.5, 1.0].into_iter().any(|side| cover_m(side) < SOUND_ROOF_M[0]) {
                open = sounded.len();
            }
            if ground_m(middle_m) - node.floor_m.y >= PORTAL_DEPTH * height_m {
                portal = portal.or(sounded.last().copied());
            }
            if (sounded.len() - open) as f64 * STEP_M >= SOUND_ROOF_M[1] {
                break;
            }
        }
        let last = *sounded.get(open - 1)?;
        let (portal, inward, portal_walk_m) = portal.unwrap_or(last);
        let ends_m = [first.ends[0].floor_m.xz(), last.0.floor_m.xz()];
        let needs_m =
            |node: &CaveNode| nearest_on(ends_m, node.floor_m.xz()).1.length() + reach_m(node);
        let radius_m = sounded[..open].iter().map(|it| needs_m(&it.0)).fold(0.0, f64::max) + 0.15;

        let corner_m = (ends_m[0].min(ends_m[1]) - radius_m - APRON_M - 1.0).floor();
        let size = (ends_m[0].max(ends_m[1]) + radius_m + APRON_M + 3.0 - corner_m).as_usizevec2();
        let ground_m = Grid::from_fn(size.x, size.y, |column, row| {
            ground_m(corner_m + DVec2::new(column as f64, row as f64)) as f32
        });
        let hole = Clearing::new(ends_m[0], ends_m[1], radius_m);
        Some(Self { hole, portal, inward, portal_walk_m, throat: last.0, ground_m, corner_m })
    }

    /// How far a place is outside the hole; negative in it.
    #[inline]
    pub fn outside_m(&self, place_m: DVec2) -> f64 {
        nearest_on(self.hole.ends_m, place_m).1.length() - self.hole.radius_m
    }

    /// How far a place is behind the portal's face; negative before it.
    pub fn behind_m(&self, place_m: DVec2) -> f64 {
        (place_m - self.portal.floor_m.xz()).dot(self.inward)
    }

    /// The height of the ground at a place in or beside the hole, as if it had not been cut.
    pub fn ground_at(&self, place_m: DVec2) -> f64 {
        let at = place_m - self.corner_m;
        let (cell, share) = (at.floor(), at - at.floor());
        let row = |south: isize| {
            let row = (cell.y as i32) as isize + south;
            let [west, east] =
                [0, 1].map(|by| self.ground_m.clamped((cell.x as i32) as isize + by, row));
            f64::from(west) + f64::from(east - west) * share.x
        };
        row(0) + (row(1) - row(0)) * share.y
    }

    /// The corners of the box that holds the cave's own surface.
    pub fn bounds_m(&self) -> [DVec3; 2] {
        /// The most that the rock round the portal stands over its roof.
        const HOOD_M: f64 = 4.0;
        let ([from_m, to_m], reach_m) = (self.hole.ends_m, self.hole.radius_m + APRON_M);
        let heights_m = self.ground_m.cells().iter().map(|&m| f64::from(m));
        let roof_m =
            self.portal.floor_m.y + f64::from(self.portal.height_m.max(self.throat.height_m));
        let low_m = heights_m.clone().fold(self.throat.floor_m.y, f64::min) - 2.0 * LIP_M[1];
        let high_m = heights_m.fold(roof_m, f64::max) + HOOD_M;
        [
            (from_m.min(to_m) - reach_m).extend(low_m).xzy(),
            (from_m.max(to_m) + reach_m).extend(high_m).xzy(),
        ]
    }

    /// How far a point is out in the open, over the ground and the rock round the portal.
    /// `room_m` is how far it is inside the passage's plain walls.
    pub(super) fn open_m(&self, carving: &Carving, seed: u32, point: DVec3, room_m: f64) -> f64 {
        let (outside_m, behind_m) = (self.outside_m(point.xz()), self.behind_m(point.xz()));
        let (ragged, crags) = match carving.is_masonry() {
            true => (0.0, 0.0),
            false => (swell(seed, point.with_y(0.0) / 1.7), lumps(seed, point)),
        };
        let sunk = smoothstep(0.3, 1.3, outside_m - 0.6 * ragged);
        // The banks of the cutting grow rocky toward the portal.
        let bank_m = 0.8 * crags * smoothstep(-3.5, 0.0, behind_m) * smoothstep(0.0, -0.8, room_m);
        let top_m =
            self.ground_at(point.xz()) + (LIP_M[0] + bank_m) * (1.0 - sunk) - LIP_M[1] * sunk;

        // The rock over the portal is a knoll, which is thickest at its foot.
        let relief_m = carving.relief_m(f64::from(self.portal.width_m) / 2.0);
        let up_m = point.y - self.portal.floor_m.y;
        let foot =
            carving.relief.min(0.7) * smoothstep(1.4, 0.5, up_m / f64::from(self.portal.height_m));
        let thick_m = relief_m + 0.45 + 0.75 * crags + 0.9 * foot;
        let thick_m = thick_m * (1.0 - smoothstep(0.8, APRON_M - 0.3, outside_m));
        // A face of rock leans back, and one of masonry is plumb.
        let face_m = carving.relief * (0.15 * up_m - 0.3 - 0.9 * crags) - behind_m;
        let hood_m = blended_max(-room_m - thick_m, face_m, 0.7 * carving.relief);
        let open_m = -blended_max(top_m - point.y, -hood_m, 0.5 * carving.fillet_m);
        open_m.min(APRON_M - outside_m)
    }
}

/// From 0 to 1: weathered blocks, wider than they are high, with clefts between.
fn lumps(seed: u32, point: DVec3) -> f64 {
    const BLOCK_M: DVec3 = DVec3::new(2.4, 1.5, 2.4);
    (1.35 * scallop(seed, point / BLOCK_M)).min(1.0)
}
