//! The search for one road's line: hybrid A* (Dolgov et al. 2008) in a beam.
//!
//! A state is a place, a heading and the heights that the road can have reached there. Its moves are
//! arcs, hairpins and bridges, so whatever it finds can be built: switchbacks are simply the cheapest
//! way up. States are sorted into bands by the [`Guide`]'s cost, and a sweep takes only the best few
//! of each, which keeps the time in proportion to the road. Where a sweep dies out it backs up and
//! takes the next best.

mod bends;
mod crossing;
mod junction;
mod stride;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_world::{RoadRank, SettlementKind};

pub use bends::Leg;
use bends::{Bends, HEADINGS};

use crate::guide::Guide;
use crate::land::Land;
use crate::network::Network;

/// A band's range of costs, in strides.
const BAND_STRIDES: f64 = 1.5;
/// A search gives up after this many sweeps that get no further.
const MOST_STALLS: usize = 24;
/// Roads are level this far from a junction.
const JUNCTION_LEVEL_M: f64 = 5.0;

/// Where a road starts.
#[derive(Clone, Copy)]
pub struct Start {
    pub position_m: DVec3,
    /// The settlement that is there, or will be, and its radius.
    pub site: Option<(SettlementKind, f64)>,
}

/// A road to find.
#[derive(Clone, Copy)]
pub struct Errand<'a> {
    pub land: &'a Land<'a>,
    pub network: &'a Network,
    pub guide: &'a Guide,
    pub rank: RoadRank,
    pub start: Start,
    /// What ending at a post costs, if it may end there.
    pub toll: &'a dyn Fn(usize) -> Option<f64>,
    /// It is not wanted if it costs more.
    pub most_cost: f64,
}

/// A road's line, before it is smoothed and graded.
pub struct Route {
    pub legs: Vec<Leg>,
    /// The post that it ends at.
    pub end: usize,
    /// How far it is level from its start and from its end.
    pub level_m: [f64; 2],
}

/// The end of a road so far.
#[derive(Clone, Copy)]
struct State {
    place_m: DVec2,
    heading: usize,
    /// The height that it would best have, and the lowest and highest that it can.
    height_m: f64,
    range_m: [f64; 2],
    /// How far the surface lies above the grid here.
    relief_m: f64,
    /// The distance to the nearest bank.
    clear_m: f64,
    cost: f64,
    /// How much it has turned lately, in steps of heading.
    winding: f64,
    /// The state before it, unless it is the first.
    before: Option<u32>,
    /// How it came from there: its turn in steps of heading, its length, and a bridge's two ends.
    turn: i32,
    length_m: f64,
    span_m: Option<[f32; 2]>,
}

/// A move that has been priced but not yet checked: its priority, its state and its bend.
type Offer = Reverse<(u32, u32, u8)>;

struct Search<'a> {
    errand: Errand<'a>,
    land: &'a Land<'a>,
    bends: &'a Bends,
    half_width_m: f64,
    states: Vec<State>,
    bands: Vec<BinaryHeap<Offer>>,
    seen: HashSet<u64, BuildHasherDefault<CellHasher>>,
    best: Option<junction::Ending>,
}

/// Finds a route, trying `beam` states in each band.
pub fn find(errand: Errand, beam: usize) -> Option<Route> {
    let bends = Bends::new(errand.land.rules.step_m, errand.rank);
    let mut search = Search {
        errand,
        land: errand.land,
        bends: &bends,
        half_width_m: errand.land.rules.width_m(errand.rank) / 2.0,
        states: Vec::new(),
        bands: Vec::new(),
        seen: HashSet::default(),
        best: None,
    };
    search.set_out();
    let (mut from, mut front, mut stalls) = (usize::MAX, usize::MAX, 0);
    while stalls < MOST_STALLS && search.best.is_none() {
        let reached = search.sweep(from, beam).unwrap_or(front);
        stalls = if reached.saturating_add(2) < front { 0 } else { stalls + 1 };
        front = front.min(reached);
        from = front.saturating_add(4 + stalls * (2 + stalls / 4));
    }
    search.route()
}

/// How far roads are level from the middle of a site, or from a junction.
fn level_m(site: Option<(SettlementKind, f64)>) -> f64 {
    match site {
        Some((SettlementKind::City, radius_m)) => (radius_m / 4.0).min(30.0),
        Some((SettlementKind::Town, radius_m)) => (radius_m / 4.0).min(20.0),
        Some((SettlementKind::Castle, _)) => 15.0,
        Some(_) => 8.0,
        None => JUNCTION_LEVEL_M,
    }
}

impl Search<'_> {
    /// Leaves the start in a straight line, on every heading. A castle's road goes so to its gate.
    fn set_out(&mut self) {
        let Start { position_m, site } = self.errand.start;
        let level_m = level_m(site);
        let length_m = match site {
            Some((SettlementKind::Castle, radius_m)) => radius_m + stride::CASTLE_BERTH_M + 2.0,
            _ => level_m.max(10.0) + 6.0,
        };
        for heading in 0..HEADINGS {
            let first = State {
                place_m: position_m.xz(),
                heading,
                height_m: position_m.y,
                range_m: [position_m.y; 2],
                relief_m: 0.0,
                clear_m: 0.0,
                cost: 0.0,
                winding: 0.0,
                before: None,
                turn: 0,
                length_m: 0.0,
                span_m: None,
            };
            if self.is_fork_wide(first.place_m, self.bends.ways[heading]) {
                self.states.push(first);
                let bend = bends::Bend::new(0, length_m, 0.0);
                if let Some(state) = self.stride(self.states.len() - 1, &bend, level_m) {
                    self.settle(state);
                }
            }
        }
    }

    /// Works down through the bands from one, and returns the lowest that had a way on.
    fn sweep(&mut self, from: usize, beam: usize) -> Option<usize> {
        let mut lowest = None;
        for band in (0..self.bands.len().min(from.saturating_add(1))).rev() {
            let mut left = beam;
            while left > 0
                && let Some(Reverse((priority, state, bend))) = self.bands[band].pop()
            {
                let most = self.best.as_ref().map_or(self.errand.most_cost, |best| best.cost);
                if f64::from(f32::from_bits(priority)) > most {
                    self.bands[band].clear();
                    break;
                }
                let (bend, before) = (&self.bends.onward[bend as usize], state as usize);
                let from = &self.states[before];
                let place_m = from.place_m + self.bends.ways[from.heading].rotate(bend.end_m);
                let cell = self.cell(place_m, bends::turned(from.heading, bend.turn));
                if !self.seen.contains(&cell)
                    && let Some(state) = self.stride(before, bend, 0.0)
                {
                    self.seen.insert(cell);
                    self.settle(state);
                    (left, lowest) = (left - 1, Some(band));
                }
            }
        }
        lowest
    }

    /// States in one cell count as the same.
    fn cell(&self, place_m: DVec2, heading: usize) -> u64 {
        const CELL_STRIDES: f64 = 0.55;
        let at = (place_m / (CELL_STRIDES * self.land.rules.step_m) + 8e6).as_uvec2();
        u64::from(at.x) << 36 | u64::from(at.y) << 8 | heading as u64 / 2
    }

    /// Keeps a state, and offers every way on from it.
    fn settle(&mut self, state: State) {
        let at = self.states.len();
        self.states.push(state);
        self.try_junctions(at);
        self.offer_bends(at);
        if state.span_m.is_none()
            && let Some(across) = self.try_crossing(at)
        {
            self.settle(across);
        }
    }

    fn offer(&mut self, offer: (usize, usize), priority: f64, ahead: f64) {
        // The guide's costs have no bound, but nothing so far behind the start is of use.
        const MOST_BANDS: usize = 1 << 17;
        let band = (ahead / (BAND_STRIDES * self.land.rules.step_m)) as usize;
        if band < MOST_BANDS {
            if band >= self.bands.len() {
                self.bands.resize_with(band + 1, BinaryHeap::new);
            }
            let (state, bend) = offer;
            self.bands[band].push(Reverse(((priority as f32).to_bits(), state as u32, bend as u8)));
        }
    }

    fn route(&self) -> Option<Route> {
        let best = self.best.as_ref()?;
        let (mut legs, mut state) = (vec![best.leg], &self.states[best.state]);
        while let Some(before) = state.before {
            let from = &self.states[before as usize];
            let (from_m, way) = (from.place_m, self.bends.ways[from.heading]);
            let turn_radians = bends::radians(state.turn);
            let leg = |start_m: f64, end_m: f64, deck_m| Leg {
                from_m: from_m + way * start_m,
                way,
                turn_radians,
                length_m: end_m - start_m,
                is_fixed: state.span_m.is_some() || from.before.is_none(),
                deck_m,
            };
            match state.span_m.map(|span_m| span_m.map(f64::from)) {
                None => legs.push(leg(0.0, state.length_m, None)),
                Some([near_m, far_m]) => legs.extend([
                    leg(far_m, state.length_m, None),
                    leg(near_m, far_m, Some(self.least_deck_m(from_m, way, [near_m, far_m]))),
                    leg(0.0, near_m, None),
                ]),
            }
            state = from;
        }
        legs.reverse();
        Some(Route {
            legs,
            end: best.post,
            level_m: [level_m(self.errand.start.site), best.level_m],
        })
    }
}

/// Hashes one number quickly.
#[derive(Default)]
struct CellHasher(u64);

impl Hasher for CellHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, number: u64) {
        let product = u128::from(self.0 ^ number) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }
}
