//! A spatial index of line segments.

use glam::{DVec2, UVec2};
use landloom_base::Layout;

/// Square buckets over a world, each listing the segments that come near it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Buckets {
    /// The buckets along x and z, from the world's north-west corner.
    pub counts: UVec2,
    /// A bucket's side.
    pub side_m: f64,
    /// Where each bucket's list starts in `items`, row by row, and where the last one ends.
    pub starts: Vec<u32>,
    /// The lists, one after another.
    pub items: Vec<u32>,
    half_size_m: DVec2,
}

impl Buckets {
    const ALONG_LONGER_SIDE: f64 = 512.0;

    /// The side of this world's buckets.
    pub fn side_m(layout: &Layout) -> f64 {
        DVec2::from(layout.size_m()).max_element() / Self::ALONG_LONGER_SIDE
    }

    /// Lists each number wherever its segment comes within its reach, in metres.
    pub fn new(layout: &Layout, segments: impl Iterator<Item = (u32, [DVec2; 2], f64)>) -> Self {
        let (size_m, side_m) = (DVec2::from(layout.size_m()), Self::side_m(layout));
        let counts = (size_m / side_m).ceil().as_uvec2().max(UVec2::ONE);
        let starts = vec![0; counts.element_product() as usize + 1];
        let mut buckets =
            Self { counts, side_m, starts, items: Vec::new(), half_size_m: size_m / 2.0 };

        let mut listed = Vec::new();
        for (number, [from, to], reach_m) in segments {
            let low = buckets.containing(from.min(to) - reach_m);
            let high = buckets.containing(from.max(to) + reach_m);
            for (row, column) in
                (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| (z, x)))
            {
                let middle =
                    (UVec2::new(column, row).as_dvec2() + 0.5) * side_m - buckets.half_size_m;
                if nearest_on([from, to], middle).1.length() <= reach_m + 0.71 * side_m {
                    listed.push((row * counts.x + column, number));
                }
            }
        }
        listed.iter().for_each(|&(bucket, _)| buckets.starts[bucket as usize] += 1);
        for bucket in 1..buckets.starts.len() {
            buckets.starts[bucket] += buckets.starts[bucket - 1];
        }
        buckets.items = vec![0; listed.len()];
        for &(bucket, number) in listed.iter().rev() {
            buckets.starts[bucket as usize] -= 1;
            buckets.items[buckets.starts[bucket as usize] as usize] = number;
        }
        buckets
    }

    /// The segments that may reach a place.
    #[inline]
    pub fn near(&self, place_m: DVec2) -> &[u32] {
        let bucket = self.containing(place_m);
        let index = (bucket.y * self.counts.x + bucket.x) as usize;
        &self.items[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    /// Whether no segment may reach any place of a rectangle.
    pub(crate) fn is_empty_between(&self, low_m: DVec2, high_m: DVec2) -> bool {
        let (low, high) = (self.containing(low_m), self.containing(high_m));
        let start = |row: u32, column: u32| self.starts[(row * self.counts.x + column) as usize];
        (low.y..=high.y).all(|row| start(row, low.x) == start(row, high.x + 1))
    }

    #[inline]
    fn containing(&self, place_m: DVec2) -> UVec2 {
        ((place_m + self.half_size_m) / self.side_m).as_uvec2().min(self.counts - 1)
    }
}

/// How far along a segment its nearest point to `place` is, and the offset from there to `place`.
#[inline]
pub fn nearest_on([from, to]: [DVec2; 2], place: DVec2) -> (f64, DVec2) {
    let (along, offset) = (to - from, place - from);
    let share = (offset.dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0);
    (share, offset - along * share)
}
