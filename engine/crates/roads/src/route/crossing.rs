//! Bridges: a turn to face the river, then a level straight across it.

use glam::DVec2;

use super::bends::{HEADINGS, MOST_APPROACH, turned};
use super::stride::{SLACK_M, VERGE_M};
use super::trodden::Cell;
use super::{Search, State};

/// A crossing is tried from within this of a bank, beyond a stride.
const TRIED_WITHIN_M: f64 = 12.0;
/// The sine of the most that a bridge may be skewed from square.
const MOST_SKEW: f64 = 0.3;
/// The deck runs on this far past the top of each bank.
const SEAT_M: f64 = 1.0;
/// It runs on further while the road would stand on a higher embankment than this, up to that.
const HIGHEST_RAMP_M: f64 = 2.5;
const MOST_LAND_SPAN_M: f64 = 20.0;
/// The road is straight for at least this far before and after it.
const LEAD_M: f64 = 2.0;
const PACE_M: f64 = 1.0;
/// What a bridge adds within this of another, whose road it should join instead.
const TWIN_M: f64 = 80.0;
const TWIN_COST: f64 = 700.0;
/// Between the places where it is measured, the water may stand this much higher.
const MARGIN_M: f64 = 0.1;

impl Search<'_> {
    /// The state across the nearest river from one, if the goal lies that way.
    pub(super) fn try_crossing(&mut self, at: usize) -> Option<State> {
        let (land, guide, from) = (self.land, self.errand.guide, self.states[at]);
        if from.clear_m > land.rules.step_m + TRIED_WITHIN_M {
            return None;
        }
        let bank = land.banks.nearest(from.place_m)?;
        let facing = -bank.offset_m.try_normalize()?;
        let way = self.bends.ways[from.heading];
        let beyond_m =
            from.place_m - bank.offset_m + facing * (bank.reach.half_m + land.rules.step_m);
        // The guide is blurred across a river, so a far bank that looks a little worse may not be.
        if way.dot(facing) < -0.15
            || guide.at(land, beyond_m, [from.height_m; 2])?
                > guide.at(land, from.place_m, [from.height_m; 2])? + 2.0 * land.rules.step_m
        {
            return None;
        }
        let angle = libm::atan2(way.perp_dot(facing), way.dot(facing));
        let turn = (angle * HEADINGS as f64 / std::f64::consts::TAU).round() as i32;
        let bend = self.bends.approaches.get((turn + MOST_APPROACH) as usize)?;
        let landing = Cell::new(beyond_m, turned(from.heading, turn), land.rules.step_m).landing();
        if self.seen.contains(&landing) {
            return None;
        }
        let facing = self.stride(at, bend, 0.0)?;
        let across = self.bridge(&facing)?;
        // A bridge that the road could barely be raised to should not bar a better approach.
        if (across.height_m - facing.height_m).abs() < SLACK_M / 2.0 {
            self.seen.insert(landing);
        }
        self.states.push(facing);
        Some(State { before: Some(self.states.len() as u32 - 1), ..across })
    }

    fn bridge(&self, from: &State) -> Option<State> {
        let (land, rules, way) = (self.land, &self.land.rules, self.bends.ways[from.heading]);
        let at_m = |along_m: f64| from.place_m + way * along_m;
        let [mut near_m, mut far_m] = self.wet_span_m(from.place_m, way)?;
        let least_m = self.least_deck_m(from.place_m, way, [near_m, far_m]);
        let deck_m = least_m.max(from.height_m);
        let is_high = |along_m: f64| deck_m - land.ground_m(at_m(along_m)) > HIGHEST_RAMP_M;
        let last_m = far_m + MOST_LAND_SPAN_M;
        while near_m >= LEAD_M + PACE_M && is_high(near_m) {
            near_m -= PACE_M;
        }
        while far_m < last_m && is_high(far_m) {
            far_m += PACE_M;
        }
        let least_m = self.least_deck_m(from.place_m, way, [near_m, far_m]);
        let (berth_m, mut length_m) = (self.half_width_m + VERGE_M, far_m + LEAD_M);
        while land.banks.clear_m(at_m(length_m)) < berth_m + PACE_M && length_m < far_m + berth_m {
            length_m += PACE_M;
        }
        let place_m = at_m(length_m);
        let (ground_m, clear_m) = (land.ground_m(place_m), land.banks.clear_m(place_m));

        let [ramp_m, exit_m] = [near_m, length_m - far_m].map(|run_m| rules.search_grade * run_m);
        let deck_range_m = [(from.range_m[0] - ramp_m).max(least_m), from.range_m[1] + ramp_m];
        let best_m = ground_m.max(from.height_m - ramp_m).min(from.height_m + ramp_m);
        let deck_m = best_m.max(deck_range_m[0]);
        let height_m = ground_m.max(deck_m - exit_m).min(deck_m + exit_m);
        let depths_m = [near_m, far_m].map(|along_m| (deck_m - land.ground_m(at_m(along_m))).abs());
        let digging = rules.digging_rate(depths_m[0]) * (near_m + rules.step_m)
            + rules.digging_rate(depths_m[1]) * (length_m - far_m);
        let network = self.errand.network;
        let is_twin = network
            .posts_within(at_m(near_m.midpoint(far_m)), TWIN_M)
            .any(|post| network.posts[post].is_bridged);
        let cost = from.cost
            + rules.bridge_cost(far_m - near_m)
            + digging
            + TWIN_COST * f64::from(is_twin);

        let paces = |from_m: f64, to_m: f64| {
            (0..=((to_m - from_m) / 2.0) as usize).map(move |pace| at_m(from_m + 2.0 * pace as f64))
        };
        let side_m = way.perp() * self.half_width_m;
        let is_dry = |at_m: DVec2| {
            land.floor_m(at_m, side_m) < deck_range_m[0] - exit_m.max(ramp_m)
                && [at_m - side_m, at_m + side_m].into_iter().all(|edge_m| {
                    land.banks.clear_m(edge_m) > 0.0 && land.still_water_m(edge_m).is_none()
                })
        };
        let is_sound = deck_range_m[0] <= deck_range_m[1]
            && cost.is_finite()
            && clear_m >= berth_m
            && depths_m[0].max(depths_m[1]) < rules.deepest_m(0.0)
            && land.lattice.inset_m(place_m) > berth_m
            && paces(0.0, near_m).chain(paces(far_m, length_m)).all(is_dry)
            && paces(0.0, length_m).all(|at_m| self.has_room(at_m, deck_m, None))
            && self.respects_sites(place_m, way)
            && !self.meets_itself(from, length_m, paces(0.0, length_m).step_by(3));
        is_sound.then(|| State {
            place_m,
            height_m,
            range_m: [deck_range_m[0] - exit_m, deck_range_m[1] + exit_m],
            relief_m: ground_m - land.rough_ground(place_m).0,
            clear_m,
            cost: cost + length_m * self.country(place_m),
            turn: 0,
            length_m,
            span_m: Some([near_m as f32, far_m as f32]),
            ..*from
        })
    }

    /// How far along a line the road first leaves the land and regains it, if it crosses a river
    /// squarely between.
    fn wet_span_m(&self, from_m: DVec2, way: DVec2) -> Option<[f64; 2]> {
        let (land, side_m) = (self.land, way.perp() * self.half_width_m);
        let (mut near_m, mut along_m, mut has_crossed) = (None, LEAD_M, false);
        loop {
            let at_m = from_m + way * along_m;
            let bank = land.banks.nearest(at_m)?;
            let is_edge_wet = |edge_m| {
                land.banks.clear_m(edge_m) < SEAT_M || land.still_water_m(edge_m).is_some()
            };
            let is_wet = bank.clear_m < SEAT_M
                || bank.clear_m < SEAT_M + self.half_width_m + 2.0 * VERGE_M
                    && [at_m - side_m, at_m + side_m].into_iter().any(is_edge_wet);
            match near_m {
                None if is_wet => near_m = Some(along_m - PACE_M).filter(|&m| m >= LEAD_M),
                None if along_m > land.rules.step_m + TRIED_WITHIN_M => return None,
                Some(near_m) if !is_wet => return has_crossed.then_some([near_m, along_m]),
                Some(near_m) if along_m - near_m > land.rules.longest_bridge_m => return None,
                _ => {}
            }
            if is_wet && near_m.is_none() {
                return None;
            }
            if bank.offset_m.length() < PACE_M {
                let [upstream_m, downstream_m] = bank.reach.ends_m;
                let flow = (downstream_m - upstream_m).normalize_or_zero();
                if way.dot(flow).abs() > MOST_SKEW {
                    return None;
                }
                // Past a river's end the offset runs along it, and nothing is crossed.
                has_crossed |= bank.offset_m.dot(flow).abs() < 1e-6;
            }
            let gap_m = bank.clear_m - SEAT_M - self.half_width_m;
            along_m += if near_m.is_none() { gap_m.floor().max(PACE_M) } else { PACE_M };
        }
    }

    /// The lowest that a deck may be, over the highest water under any part of it.
    pub(super) fn exact_deck_m(&self, from_m: DVec2, way: DVec2, span_m: [f64; 2]) -> f64 {
        const FINE_M: f64 = 0.5;
        let (land, side_m) = (self.land, way.perp() * (self.half_width_m + FINE_M));
        let paces = 0..=((span_m[1] - span_m[0]) / FINE_M) as usize;
        let places_m = paces
            .map(|pace| from_m + way * (span_m[0] + FINE_M * pace as f64))
            .flat_map(|at_m| [-1.0, -0.8, 0.0, 0.8, 1.0].map(|side| at_m + side_m * side));
        let levels_m = places_m.filter_map(|at_m| land.world.water_at(at_m.x, at_m.y));
        levels_m
            .map(|level_m| level_m + land.rules.clearance_m + MARGIN_M)
            .fold(self.least_deck_m(from_m, way, span_m), f64::max)
    }

    /// About the same, and quickly.
    fn least_deck_m(&self, from_m: DVec2, way: DVec2, span_m: [f64; 2]) -> f64 {
        let (land, side_m) = (self.land, way.perp() * self.half_width_m);
        let mut level_m = f64::NEG_INFINITY;
        for pace in 0..=((span_m[1] - span_m[0]) / 2.0) as usize {
            let at_m = from_m + way * (span_m[0] + 2.0 * pace as f64);
            for edge_m in [at_m - side_m, at_m + side_m] {
                let bank = land.banks.nearest(edge_m).filter(|bank| bank.clear_m < 0.0);
                let levels_m = [bank.map(|bank| bank.reach.level_m), land.still_water_m(edge_m)];
                level_m = levels_m.into_iter().flatten().fold(level_m, f64::max);
            }
        }
        level_m + land.rules.clearance_m + MARGIN_M
    }
}
