//! Which tiles a camera wants, and in what order.

use glam::{DVec2, DVec3};
use landloom_base::Key;
use landloom_world::{Ground, World};

use crate::hex::{HALF_STEPS, Hex};
use crate::roughness::Roughness;
use crate::streamer::{PAGES_A_SIDE, page_index};
use crate::{Bounds, Rings};

/// Tiles are made this far beyond a ring's range, so that they are there when it arrives.
const LEAD: f64 = 1.2;
/// A tile this many steps out of view may still lift a corner of a triangle that is in it.
const MARGIN_STEPS: f64 = 8.0;
/// Nothing out of view is made for a ring whose range the camera would cross in this many frames.
const HURRIED_FRAMES: f64 = 1000.0;

/// A camera over a world.
pub struct Viewpoint<'a> {
    /// The world, whole or partial.
    pub world: &'a World,
    /// The ranges of its ground's heights.
    pub bounds: &'a Bounds,
    /// The rings for this world and picture.
    pub rings: Rings,
    /// Where the camera is.
    pub eye: DVec3,
    /// False only if nothing between these corners can be seen.
    pub may_see: &'a dyn Fn(DVec3, DVec3) -> bool,
    /// Whether to spend spare time and memory on what a turn of the camera would show.
    pub looks_around: bool,
}

/// How soon a tile is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// The picture shows it.
    Now,
    /// It is in view, just out of range.
    Ahead,
    /// It is out of view.
    Aside,
}

/// A tile that is wanted.
#[derive(Clone, Copy, Debug)]
pub struct Want {
    pub ring: usize,
    pub hex: Hex,
    pub need: Need,
    urgency: u32,
}

/// What the grid says of a hex before its tile is made.
#[derive(Clone, Copy)]
struct Extent {
    hex: Hex,
    heights_m: [f32; 2],
    range_share: f32,
}

/// What is known of one ground.
pub struct Plan {
    pub ground: Key,
    pub roughness: Roughness,
    /// Laid out as the page table is.
    extents: Vec<Option<Extent>>,
    last_eye: DVec3,
}

impl Plan {
    pub fn new(ground: &Ground) -> Self {
        let roughness = Roughness::of(ground);
        Self { ground: ground.key, roughness, extents: Vec::new(), last_eye: DVec3::ZERO }
    }

    /// The tiles wanted, most urgent first.
    pub fn wants(&mut self, view: &Viewpoint) -> Vec<Want> {
        self.extents.resize(view.rings.count * PAGES_A_SIDE * PAGES_A_SIDE, None);
        let (reach_m, mut wants) = (view.world.surface_reach_m(), Vec::new());
        for ring in 0..view.rings.count {
            self.add_ring(view, ring, reach_m, &mut wants);
        }
        self.last_eye = view.eye;
        wants.sort_unstable_by_key(|want| (want.need, want.urgency));
        wants
    }

    fn add_ring(&mut self, view: &Viewpoint, ring: usize, reach_m: f64, wants: &mut Vec<Want>) {
        let (ground, layout) = (&view.world.ground, &view.world.ground.layout);
        let (step_cells, range_m) = (view.rings.step_cells(ring), view.rings.get(ring).range_m);
        let step_m = step_cells * DVec2::from(layout.spacing_m);
        let corner_m = DVec2::from(layout.world_from_grid([0.0, 0.0]));
        let eye = (DVec2::new(view.eye.x, view.eye.z) - corner_m) / step_m;
        let around = LEAD * range_m / step_m;
        let (low, high) =
            ((eye - around).max(DVec2::ZERO), (eye + around).min(-2.0 * corner_m / step_m));
        let over_m = view.eye.y - f64::from(view.bounds.whole()[1]) - reach_m;
        if !view.eye.is_finite() || !low.cmple(high).all() || over_m > LEAD * range_m {
            return;
        }

        let looks_around =
            view.looks_around && HURRIED_FRAMES * view.eye.distance(self.last_eye) < range_m;
        for hex in Hex::covering(low, high) {
            let corners = [-HALF_STEPS, HALF_STEPS].map(|out| (hex.centre() + out).as_dvec2());
            let known = &mut self.extents[page_index(ring, hex)];
            known.take_if(|known| known.hex != hex);
            let extent = known.get_or_insert_with(|| {
                let [low, high] = corners.map(|corner| corner * step_cells);
                let heights_m = view.bounds.closely_between(&ground.height_m, low, high);
                Extent { hex, heights_m, range_share: self.roughness.most_between(low, high) }
            });
            let [low_m, high_m] = corners.map(|corner| corner_m + corner * step_m);
            let low = DVec3::new(low_m.x, f64::from(extent.heights_m[0]) - reach_m, low_m.y);
            let high = DVec3::new(high_m.x, f64::from(extent.heights_m[1]) + reach_m, high_m.y);
            let way_out = view.eye.distance(view.eye.max(low).min(high))
                / (range_m * f64::from(extent.range_share));
            if way_out > LEAD {
                continue;
            }
            let margin_m = MARGIN_STEPS * step_m.max_element();
            let need = match (view.may_see)(low - margin_m, high + margin_m) {
                true if way_out <= 1.0 => Need::Now,
                true => Need::Ahead,
                false if looks_around && way_out <= 1.0 => Need::Aside,
                false => continue,
            };
            // Coarse rings go first, since they stand in for finer ones.
            let finer = if need == Need::Now { view.rings.count - ring } else { 0 };
            let urgency = ((finer as f64 + way_out) * 65_536.0) as u32;
            wants.push(Want { ring, hex, need, urgency });
        }
    }
}
