//! Which tile is in which slot. The texels themselves are wherever the caller put them.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};

use glam::DVec3;
use landloom_base::Key;

use crate::hex::Hex;

/// Which ring and hex of which ground a tile is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub ground: Key,
    pub ring: usize,
    pub hex: Hex,
}

// Thousands are looked up in a frame, and nearly all have the same ground.
impl Hash for Place {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let (q, r) = (u64::from(self.hex.q as u32), u64::from(self.hex.r as u32));
        state.write_u64((q << 32) ^ (r << 5) ^ self.ring as u64);
    }
}

/// A tile in a slot.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub slot: usize,
    /// The surface that it samples. If only the detail or the carving has changed, it stands in
    /// until its successor is made.
    pub surface: Key,
    pub base_m: i32,
    /// How far it has faded in, from 0 to 1.
    pub shown: f32,
    /// The last frame that wanted it, and where the camera was.
    pub wanted: (u64, DVec3),
    /// How far from there the camera must go for it to be evicted.
    pub kept_within_m: f64,
}

pub struct Cache {
    pub entries: HashMap<Place, Entry>,
    /// Lowest last, so that a small view touches little memory.
    free: Vec<usize>,
}

impl Cache {
    pub fn new(slots: std::ops::Range<usize>) -> Self {
        Self { entries: HashMap::with_capacity(slots.len()), free: slots.rev().collect() }
    }

    pub fn capacity(&self) -> usize {
        self.entries.len() + self.free.len()
    }

    pub fn evict_left_behind(&mut self, eye: DVec3) {
        self.entries.retain(|_, entry| {
            let stays = eye.distance(entry.wanted.1) <= entry.kept_within_m;
            self.free.extend((!stays).then_some(entry.slot));
            stays
        });
    }

    /// Frees up to `slots`, from the tiles that were wanted longest before `frame`.
    pub fn make_room(&mut self, slots: usize, frame: u64) {
        let lacking = slots.saturating_sub(self.free.len());
        if lacking == 0 {
            return;
        }
        let mut unwanted: Vec<_> = (self.entries.iter())
            .filter(|(_, entry)| entry.wanted.0 < frame)
            .map(|(place, entry)| (entry.wanted.0, place))
            .collect();
        if lacking < unwanted.len() {
            unwanted.select_nth_unstable_by_key(lacking, |&(frame, _)| frame);
        }
        let oldest: Vec<_> = unwanted.iter().take(lacking).map(|&(_, &place)| place).collect();
        for place in oldest {
            self.free.extend(self.entries.remove(&place).map(|entry| entry.slot));
        }
    }

    pub fn take_slot(&mut self) -> Option<usize> {
        self.free.pop()
    }
}
