//! The slots of a tile: points in an order such that the first few, however many, are blue noise.
//!
//! They come from dart throwing with a shrinking radius (McCool and Fiume 1992). A tile takes one
//! of several patterns. All have the same points along their edges, so any two fit side by side.

use std::sync::LazyLock;

use glam::IVec2;
use landloom_base::scramble;

pub const SLOTS: usize = 1024;
/// A tile's side, in the units of its points.
pub const SIDE: i32 = 1 << 14;
const PATTERNS: usize = 32;
const BUCKETS: i32 = 32;
const BUCKET: i32 = SIDE / BUCKETS;
/// No two slots are nearer than this: 0.62 of their mean spacing. More would look like an orchard.
const GAP: i32 = BUCKET * 62 / 100;
/// The earliest slots keep off the shared edges, or lone trees would stand on a lattice.
const UNSHARED: usize = 64;

pub struct Pattern {
    pub points: Vec<IVec2>,
    /// The slots in each bucket, row by row.
    buckets: Vec<Vec<u16>>,
}

static ALL: LazyLock<Vec<Pattern>> = LazyLock::new(|| {
    let first = Pattern::throw(0, None);
    let mut all: Vec<_> = (1..PATTERNS).map(|n| Pattern::throw(n as u32, Some(&first))).collect();
    all.push(first);
    all
});

impl Pattern {
    pub fn pick(hash: u32) -> &'static Self {
        &ALL[hash as usize % PATTERNS]
    }

    /// The slots within a rectangle of the tile, and some that are near it.
    pub fn slots_about(&self, low: IVec2, high: IVec2) -> impl Iterator<Item = usize> {
        let [low, high] =
            [low, high].map(|at| (at / BUCKET).clamp(IVec2::ZERO, IVec2::splat(BUCKETS - 1)));
        let buckets = (low.y..=high.y).flat_map(move |row| {
            &self.buckets[(row * BUCKETS + low.x) as usize..=(row * BUCKETS + high.x) as usize]
        });
        buckets.flatten().map(|&slot| usize::from(slot))
    }

    /// A pattern that has the points along the edges of `model`, if there is one.
    fn throw(seed: u32, model: Option<&Self>) -> Self {
        let buckets = vec![Vec::new(); (BUCKETS * BUCKETS) as usize];
        let mut pattern = Self { points: vec![IVec2::ZERO; SLOTS], buckets };
        let shared = |slot: usize| model.map(|m| m.points[slot]).filter(|&point| on_edge(point));
        for slot in 0..SLOTS {
            if let Some(point) = shared(slot) {
                pattern.put(slot, point);
            }
        }
        let mut darts = (0_u32..).map(|dart| {
            let hash = scramble(scramble(seed + 1) ^ dart) as i32;
            IVec2::new(hash & (SIDE - 1), (hash >> 16) & (SIDE - 1))
        });
        for slot in (0..SLOTS).filter(|&slot| shared(slot).is_none()) {
            let may_share = model.is_none() && slot >= UNSHARED;
            let point = darts.find(|&at| (may_share || !on_edge(at)) && pattern.has_room(slot, at));
            pattern.put(slot, point.unwrap_or_default());
        }
        pattern
    }

    fn put(&mut self, slot: usize, point: IVec2) {
        self.points[slot] = point;
        self.buckets[(point.y / BUCKET * BUCKETS + point.x / BUCKET) as usize].push(slot as u16);
    }

    /// Two slots keep as far apart as the later one needs, with the tile wrapped into a torus.
    fn has_room(&self, slot: usize, point: IVec2) -> bool {
        let gap_squared = |slot: usize| GAP * GAP * SLOTS as i32 / (slot as i32 + 1).max(4);
        let reach = gap_squared(slot).isqrt() + 1;
        let [low, high] = [-reach, reach].map(|side| (point + side + SIDE) / BUCKET);
        (low.y..=high.y).all(|row| {
            (low.x..=high.x).all(|column| {
                let bucket = &self.buckets[(row % BUCKETS * BUCKETS + column % BUCKETS) as usize];
                bucket.iter().map(|&other| usize::from(other)).all(|other| {
                    let apart = (self.points[other] - point).abs();
                    apart.min(SIDE - apart).length_squared() >= gap_squared(slot.max(other))
                })
            })
        })
    }
}

fn on_edge(point: IVec2) -> bool {
    point.min_element() < GAP || point.max_element() >= SIDE - GAP
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slots_keep_their_gap_within_a_tile_and_across_its_edges() {
        let (ours, theirs) = (&Pattern::pick(3).points, &Pattern::pick(20).points);
        assert!(ours.iter().zip(theirs).filter(|(a, b)| a == b).count() < SLOTS / 8);
        for (slot, a) in ours.iter().enumerate() {
            assert!(ours[..slot].iter().all(|b| a.distance_squared(*b) >= GAP * GAP));
            for step in [IVec2::X, IVec2::Y, IVec2::ONE, IVec2::new(1, -1)] {
                let apart = |b: &IVec2| (*b + step * SIDE - *a).as_dvec2().length();
                assert!(theirs.iter().all(|b| apart(b) >= f64::from(GAP)));
            }
        }
    }

    /// Rows would show as a peak in the spectrum. White noise has a mean power of 1 everywhere.
    #[test]
    fn every_prefix_is_even_and_has_no_rows() {
        for count in [64, 256, SLOTS] {
            let power = |east: i32, south: i32| {
                let of = |pattern: &Pattern| {
                    let waves = pattern.points[..count].iter().map(|point| {
                        let turns = f64::from(point.dot(IVec2::new(east, south))) / f64::from(SIDE);
                        glam::DVec2::from_angle(turns * std::f64::consts::TAU)
                    });
                    waves.sum::<glam::DVec2>().length_squared() / count as f64
                };
                ALL[..12].iter().map(of).sum::<f64>() / 12.0
            };
            assert!(power(1, 1) + power(2, -1) + power(1, 2) < 1.5, "{count} slots clump");
            for waves in 1..48 {
                assert!(power(waves, 0).max(power(0, waves)).max(power(waves, waves)) < 4.0);
            }
        }
    }
}
