//! The vertices that smooth faces share: gathered while counting, and looked up while filling.

use glam::Vec3;

use super::held_bytes;
use crate::GroupKind;

/// Corners share a vertex only if all of this is the same, and a normal if the first two are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub identity: u32,
    pub smoothing: u32,
    pub group: (u32, GroupKind),
    pub colour: [u8; 4],
    pub chart: u32,
    pub uv_bits: [u32; 2],
    pub mirrored: bool,
}

pub struct Shared {
    key: Key,
    /// Breaks ties, so that sums are taken in one order.
    order: usize,
    pub normal: Vec3,
    pub tangent: Vec3,
    /// Its index, once it has been written.
    pub index: Option<u32>,
}

#[derive(Default)]
pub struct Smoothing(Vec<Shared>);

impl Smoothing {
    pub fn gather(&mut self, key: Key, normal: Vec3, tangent: Vec3) {
        self.0.push(Shared { key, order: self.0.len(), normal, tangent, index: None });
    }

    /// Sums what was gathered, and returns how many vertices that leaves.
    pub fn resolve(&mut self) -> usize {
        self.0.sort_unstable_by_key(|shared| (shared.key, shared.order));
        let point = |shared: &Shared| (shared.key.identity, shared.key.smoothing);
        for corners in self.0.chunk_by_mut(|a, b| point(a) == point(b)) {
            let normal = corners.iter().map(|corner| corner.normal).sum();
            corners.iter_mut().for_each(|corner| corner.normal = normal);
        }
        self.0.dedup_by(|later, kept| {
            let same = later.key == kept.key;
            if same {
                kept.tangent += later.tangent;
            }
            same
        });
        self.0.len()
    }

    pub fn find(&mut self, key: Key) -> Option<&mut Shared> {
        let at = self.0.binary_search_by_key(&key, |shared| shared.key).ok()?;
        self.0.get_mut(at)
    }

    pub fn held_bytes(&self) -> usize {
        held_bytes(&self.0)
    }
}
