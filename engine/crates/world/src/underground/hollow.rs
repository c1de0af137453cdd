//! A cave's shape, as one field of distances. Its meshes and its colliders are both cut from it.

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};
use landloom_base::Grid;
use landloom_base::maths::smoothstep;

use super::carving::{Carving, Holds, blended_max, swell};
use super::mouth::{APRON_M, Mouth};
use super::pool::Pool;
use super::{Cave, CaveKind, Passage};
use crate::{World, nearest_on};

/// A passage has no say further than this into the rock, and the field goes no lower.
const REACH_M: f64 = 3.5;
/// The least side of a bucket of passages, and the most along a side of the cave.
const BUCKETS: (f64, f64) = (4.0, 256.0);
/// A stream or a gutter runs this far under the floor's level, or half its depth if that is less.
const FREEBOARD_M: f64 = 0.14;
/// The share of the width that a gutter takes, and its greatest depth: one step.
const GUTTER: [f64; 2] = [0.36, 0.4];
/// The rise over run of the floor outward from the first node, which takes it up to the ground.
const APPROACH: f64 = 0.6;

/// The open space of one cave.
#[derive(Debug)]
pub struct Hollow {
    /// Its sub-biome.
    pub kind: CaveKind,
    /// What its details are drawn from.
    pub seed: u32,
    /// Its passages, by their walk from the first node.
    pub passages: Vec<Passage>,
    /// Its entrance.
    pub mouth: Mouth,
    /// Its standing water.
    pub pools: Vec<Pool>,
    /// The corners of the box that holds it.
    pub bounds_m: [DVec3; 2],
    carving: Carving,
    buckets: Grid<Vec<u32>>,
    bucket_m: f64,
}

/// What a cave is like about a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Section {
    /// About how far the point is inside the passage; negative in the rock and over the ground.
    pub inside_m: f64,
    /// The height of the floor, before its bumps and its water's bed.
    pub floor_m: f64,
    /// Half of the passage's width.
    pub half_m: f64,
    /// From the floor to the roof.
    pub height_m: f64,
    /// The level of the water that covers low enough floor here.
    pub water_m: Option<f64>,
    /// The way from the cave's first node, along the passages.
    pub walk_m: f64,
    /// From the nearest middle line, on the map.
    pub away_m: f64,
    /// Which of the passages that belongs to.
    pub passage: usize,
    room_m: f64,
}

impl Hollow {
    /// `None` for a cave with no sound passage from its first node.
    pub(super) fn new(world: &World, cave: &Cave) -> Option<Self> {
        let (passages, carving) =
            (Passage::all(cave, &world.ground.layout), Carving::of(cave.kind));
        let mouth = Mouth::new(world, &carving, &passages)?;
        let boxes = passages.iter().map(|passage| passage.bounds_m(REACH_M));
        let bounds_m = boxes.fold(mouth.bounds_m(), |a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        let size_m = (bounds_m[1] - bounds_m[0]).xz();
        let bucket_m = BUCKETS.0.max(size_m.max_element() / BUCKETS.1);
        let bucket_at = |point: DVec3| ((point - bounds_m[0]).xz() / bucket_m).as_uvec2();
        let counts = bucket_at(bounds_m[1]).as_usizevec2() + 1;
        let mut buckets = Grid::from_fn(counts.x, counts.y, |_, _| Vec::new());
        for (number, passage) in (0..).zip(&passages) {
            let [low, high] = passage.bounds_m(REACH_M).map(bucket_at);
            let half_m = f64::from(passage.ends[0].width_m.max(passage.ends[1].width_m)) / 2.0;
            for at in (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| UVec2::new(x, z)))
            {
                let middle_m = bounds_m[0].xz() + (at.as_dvec2() + 0.5) * bucket_m;
                let away_m =
                    nearest_on(passage.ends.map(|end| end.floor_m.xz()), middle_m).1.length();
                if away_m <= half_m + REACH_M + 0.71 * bucket_m {
                    buckets.cells_mut()[at.y as usize * counts.x + at.x as usize].push(number);
                }
            }
        }
        let (kind, seed, pools) = (cave.kind, cave.id.seed(), Vec::new());
        let mut hollow =
            Self { kind, seed, passages, mouth, pools, bounds_m, carving, buckets, bucket_m };
        if carving.holds == Holds::Pools {
            hollow.pools = Pool::all(&hollow);
        }
        Some(hollow)
    }

    /// About how far a point is from the rock, or negative by how far it is in it, to 3.5 m. Over
    /// the ground it counts only round the mouth, and is negative elsewhere.
    pub fn air_m(&self, point: DVec3) -> f64 {
        let section = self.section_at(point);
        let inside_m = section.map_or(-REACH_M, |section| section.inside_m);
        if self.mouth.outside_m(point.xz()) > APRON_M + 1.0 {
            return inside_m;
        }
        let room_m = section.map_or(-REACH_M, |section| section.room_m);
        let open_m = self.mouth.open_m(&self.carving, self.seed, point, room_m);
        blended_max(inside_m, open_m.max(-REACH_M), 0.3 * self.carving.fillet_m)
    }

    /// How far a point is inside the plain walls and roof, with no relief, floor or mouth. It is
    /// several times cheaper than [`Hollow::air_m`].
    pub fn room_m(&self, point: DVec3) -> f64 {
        let near =
            self.passages_at(point.xz()).iter().map(|&number| &self.passages[number as usize]);
        near.map(|passage| passage.within(&self.carving, point).room_m).fold(-REACH_M, f64::max)
    }

    /// Whether the surface of [`Hollow::air_m`] at a point is rock, and not just the field's edge.
    pub fn is_real(&self, point: DVec3) -> bool {
        !(APRON_M - 0.6..APRON_M + 1.0).contains(&self.mouth.outside_m(point.xz()))
            || self.section_at(point).is_some_and(|section| section.inside_m > -0.4)
    }

    /// False where all is rock over and under a place, and for a metre round.
    pub fn may_open(&self, place_m: DVec2) -> bool {
        let is_near = |&number: &u32| {
            let Passage { ends, .. } = self.passages[number as usize];
            let half_m = f64::from(ends[0].width_m.max(ends[1].width_m)) / 2.0;
            let away_m = nearest_on(ends.map(|end| end.floor_m.xz()), place_m).1.length();
            away_m < half_m + self.relief_m(half_m) + 2.0 * self.carving.blend_m + 1.0
        };
        self.mouth.outside_m(place_m) < APRON_M + 1.0
            || self.passages_at(place_m).iter().any(is_near)
    }

    /// The passages that may shape the rock over or under a place.
    #[inline]
    pub fn passages_at(&self, place_m: DVec2) -> &[u32] {
        let at = (place_m - self.bounds_m[0].xz()) / self.bucket_m;
        let (column, row) = (at.x as usize, at.y as usize);
        match at.min_element() >= 0.0
            && column < self.buckets.width()
            && row < self.buckets.height()
        {
            true => &self.buckets.row(row)[column],
            false => &[],
        }
    }

    /// `None` deep in the rock.
    ///
    /// Walls and roofs are the union of the passages'. Floors are their mean, weighted so that each
    /// is exact on its own middle line: a union of floors would leave steps round every junction.
    pub fn section_at(&self, point: DVec3) -> Option<Section> {
        let carving = &self.carving;
        let mut mean = Section { room_m: -REACH_M, ..Section::default() };
        let (mut weights, mut heaviest, mut depth_m, mut bed) = (0.0, 0.0, 0.0, f64::MIN);
        for &number in self.passages_at(point.xz()) {
            let passage = &self.passages[number as usize];
            let it = passage.within(carving, point);
            if it.room_m <= -REACH_M || it.away_m >= it.half_m + REACH_M {
                continue;
            }
            mean.room_m = blended_max(mean.room_m, it.room_m, carving.blend_m);
            let (say, aside) = ((1.0 + it.room_m / REACH_M).min(1.0), it.away_m / it.half_m);
            let root = say * say / (aside * aside + 0.02);
            let weight = root * root + 1e-12;
            let approach_m =
                if passage.nodes[0] == 0 { APPROACH * (-it.along_m).max(0.0) } else { 0.0 };
            weights += weight;
            mean.floor_m += weight * (it.floor_m + approach_m);
            mean.half_m += weight * it.half_m;
            mean.height_m += weight * it.height_m;
            mean.walk_m += weight * passage.walk_to_m(it.along_m);
            depth_m += weight * it.water_depth_m;
            if weight > heaviest {
                (heaviest, mean.passage, mean.away_m) = (weight, number as usize, it.away_m);
            }
            if it.room_m > -1.0 && passage.ends.iter().any(|end| end.water_depth_m > 0.0) {
                bed = bed.max(match carving.holds {
                    Holds::Gutter => self.gutter_m(it.half_m) - it.away_m,
                    _ => 1.0 - aside,
                });
            }
        }
        if weights == 0.0 {
            return None;
        }
        for sum in [&mut mean.floor_m, &mut mean.half_m, &mut mean.height_m, &mut mean.walk_m] {
            *sum /= weights;
        }

        let relief_m = carving.relief_m(mean.half_m);
        let fillet_m = carving.fillet_m.min(0.6 * mean.half_m);
        let over_floor_m = self.over_floor_m(&mut mean, point, depth_m / weights, bed);
        // The relief is costly, and matters only near the walls.
        let is_near =
            relief_m > 0.0 && over_floor_m > -1.0 && (-relief_m - 0.8..1.5).contains(&mean.room_m);
        let cut = if is_near { carving.cut(self.seed, point) } else { 0.5 };
        let cut = cut + (0.5 - cut) * smoothstep(0.8, 1.5, mean.room_m);
        let inside_m = -blended_max(-mean.room_m - relief_m * cut, -over_floor_m, fillet_m);
        Some(Section { inside_m: inside_m.max(-REACH_M), ..mean })
    }

    /// Also fills in the section's water. `bed` is how far into the water's bed the point is: in
    /// metres for a gutter, and otherwise from 0 at the wall to 1 on the middle line.
    fn over_floor_m(&self, section: &mut Section, point: DVec3, depth_m: f64, bed: f64) -> f64 {
        const BUMPS_M: f64 = 0.16;
        /// The most that a stream's depth may be of the half width, so that its banks can be climbed.
        const STEEPEST_BED: f64 = 0.22;
        let (over_m, level) = (point.y - section.floor_m, point.with_y(0.0));
        let mut fill = |depth_m: f64| {
            let level_m = section.floor_m - FREEBOARD_M.min(depth_m / 2.0);
            section.water_m = (depth_m > 0.02).then_some(level_m);
        };
        if self.carving.holds == Holds::Gutter {
            let depth_m = depth_m.min(GUTTER[1]);
            fill(depth_m);
            return over_m.max(bed.min(over_m + depth_m));
        }
        let mut sunk_m = 0.0;
        if self.carving.holds == Holds::Stream {
            let depth_m =
                (depth_m + FREEBOARD_M.min(depth_m)).min(STEEPEST_BED * section.half_m + 0.1);
            fill(depth_m);
            sunk_m = depth_m
                * smoothstep(0.3, 0.85, bed + 0.45 * (swell(!self.seed, level / 3.7) - 0.5));
        }
        let relief = self.carving.relief * self.carving.relief;
        let bumps = if over_m.abs() < 2.2 { swell(self.seed, level / 1.9) } else { 0.5 };
        let mut floor_m = section.floor_m - sunk_m + BUMPS_M * relief * bumps;
        for pool in &self.pools {
            if let Some(bed_m) = pool.bed_m(self.seed, point, floor_m) {
                (floor_m, section.water_m) = (bed_m, Some(pool.middle_m.y));
            }
        }
        point.y - floor_m
    }

    /// How far the walls may lie beyond a passage of this half width.
    pub fn relief_m(&self, half_m: f64) -> f64 {
        self.carving.relief_m(half_m)
    }

    /// Half the width of the gutter in a sewer of this half width.
    pub fn gutter_m(&self, half_m: f64) -> f64 {
        (GUTTER[0] * half_m).min(1.5)
    }

    /// The share of a passage's height that its roof's curve takes.
    pub fn vault(&self) -> f64 {
        self.carving.vault
    }

    /// How shut off from the sky a point is that far along the passages: from 0 before the portal
    /// to 1 well within.
    pub fn shelter(&self, walk_m: f64) -> f64 {
        const TWILIGHT_M: [f64; 2] = [-1.0, 11.0];
        smoothstep(TWILIGHT_M[0], TWILIGHT_M[1], walk_m - self.mouth.portal_walk_m)
    }
}
