//! A stand, and the list of those that a frame may draw.

use landloom_base::Key;

use super::blocks::{PAGE_PLANTS, VIEWS};
use super::sowing::Presence;

/// The plants of one plot, in the pool.
pub struct Stand {
    /// The key of the scatter that it came from. An older one stays on show until it is replaced.
    pub source: Option<Key>,
    pub count: usize,
    /// Too few for `count` if the pool had no room.
    pub pages: Vec<u16>,
    pub present: Vec<Presence>,
    pub shown: f32,
    pub last_wanted: u64,
}

impl Stand {
    pub fn pages_needed(&self) -> usize {
        self.count.div_ceil(PAGE_PLANTS)
    }

    pub fn is_held(&self) -> bool {
        self.pages.len() == self.pages_needed()
    }
}

/// How one view may show one species.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Showing {
    /// The least of distance over scale.
    pub nearest_m: f32,
    pub scales: [f32; 2],
}

/// What a frame may draw.
#[derive(Default)]
pub struct Listing {
    /// As `listed` in `cull.wgsl`, nearest first.
    pub pages: Vec<u32>,
    /// By species, and then by view.
    pub showings: Vec<[Option<Showing>; VIEWS]>,
}

impl Listing {
    pub fn add(&mut self, stand: &Stand, views: u8, distance_m: f64, shown: f32) {
        let shown = ((shown * 255.0) as u32) << 24;
        self.pages.extend((0..).zip(&stand.pages).map(|(index, &page)| {
            let count = (stand.count - index * PAGE_PLANTS).min(PAGE_PLANTS) as u32;
            u32::from(page) | count << 16 | shown
        }));
        for &Presence { species, scales: [low, high] } in &stand.present {
            let nearest_m = distance_m as f32 / high;
            for view in (0..VIEWS).filter(|view| views >> view & 1 == 1) {
                let new = Showing { nearest_m, scales: [low, high] };
                let all = self.showings[usize::from(species)][view].get_or_insert(new);
                all.nearest_m = all.nearest_m.min(nearest_m);
                all.scales = [all.scales[0].min(low), all.scales[1].max(high)];
            }
        }
    }
}
