//! Lays rivers down one at a time. Each ends where it first meets a larger one.

use std::collections::HashMap;

use glam::{DVec2, IVec2};
use landloom_world::{River, RiverEnd, RiverPoint};

use super::course::Course;
use super::network::Reach;
use super::profile::{self, Junction};
use super::site::Site;

/// A river's index, and one of its points'.
type Spot = (usize, usize);

/// The rivers so far.
pub struct Rivers<'a> {
    site: &'a Site<'a>,
    rivers: Vec<River>,
    /// The river that carries each reach's water, and the part of the reach that it left dry.
    carriers: Vec<(usize, Reach)>,
    /// Each tributary, and where it ends.
    joins: Vec<(usize, Spot)>,
    /// The points near each square of the map. It is never iterated.
    squares: HashMap<IVec2, Vec<Spot>>,
}

impl<'a> Rivers<'a> {
    pub fn new(site: &'a Site<'a>) -> Self {
        Self {
            site,
            rivers: Vec::new(),
            carriers: Vec::new(),
            joins: Vec::new(),
            squares: HashMap::new(),
        }
    }

    pub fn finish(mut self) -> Vec<River> {
        // A river may have been lowered since its tributaries were laid down.
        for (river, spot) in std::mem::take(&mut self.joins) {
            let level_m = self.point(spot).level_m;
            if let Some(last) = self.rivers[river].points.last_mut() {
                last.level_m = last.level_m.min(level_m);
            }
        }
        self.rivers
    }

    pub fn add(&mut self, mut reach: Reach) {
        let site = self.site;
        // Where the river that it would join has been captured, it takes over the abandoned bed.
        while let RiverEnd::River(other) = reach.end
            && let left = &self.carriers[other].1
            && let Some(at) = left.cells.iter().position(|cell| Some(cell) == reach.cells.last())
        {
            reach.cells.extend(&left.cells[at + 1..]);
            reach.end = left.end;
        }
        let level_m = |cell: usize| site.drainage.water_m.cells()[cell];
        let last = reach.cells[reach.cells.len() - 1];
        let source_m = reach.source_lake.map(|_| level_m(reach.cells[0]));
        let carrier = match reach.end {
            RiverEnd::River(other) => Some(self.carriers[other].0),
            _ => None,
        };
        let fate = carrier.map_or(reach.end, |river| self.fate(river));

        // The river that it joins on the grid may have wound away from the junction.
        let aim = carrier.and_then(|river| self.nearest(river, site.place_m(last)));
        let mut course = Course::plot(site, &reach, aim.map(|spot| self.point(spot).place_m));
        let may_join = |spot: Spot, place_m: DVec2| {
            let (point, other_fate) = (self.point(spot), self.fate(spot.0));
            if other_fate == fate {
                return carrier.is_some() || point.hold > 0.0;
            }
            // A river of another basin captures it only by lying lower.
            let top_m =
                source_m.unwrap_or(f32::MAX).min(site.ground_m(place_m) as f32 + point.depth_m);
            point.hold > 0.0
                && point.level_m < top_m
                && Some(other_fate) != reach.source_lake.map(RiverEnd::Lake)
        };
        let met = (1..course.places_m.len())
            .find_map(|at| Some((at, self.touched(&course, at, may_join)?)))
            .or(aim.map(|spot| (course.places_m.len() - 1, spot)));
        let kept = met.map_or(reach.cells.len(), |(at, _)| {
            let away_m = |cell: usize| site.place_m(cell).distance(course.places_m[at]).to_bits();
            let nearest = (0..reach.cells.len()).min_by_key(|&at| away_m(reach.cells[at]));
            (nearest.unwrap_or(0) + 3).min(reach.cells.len())
        });
        let abandoned = Reach { cells: reach.cells.split_off(kept), ..reach };

        let (mut end, mut junction) = (reach.end, None);
        if let Some((first, (other, at))) = met {
            if first < 4 && source_m.is_none() {
                self.carriers.push((other, abandoned));
                return;
            }
            if let Some(source_m) = source_m {
                self.lower((other, at), source_m);
            }
            // It slants downstream into the middle of the other river.
            let points = &self.rivers[other].points;
            let next = (at + 1).min(points.len() - 1);
            let (beside, middle) = (points[at], points[next]);
            self.joins.push((self.rivers.len(), (other, next)));
            course.truncate(first + 1);
            course
                .extend_to(middle.place_m, Course::step_m(site, course.discharges_m3_per_s[first]));
            (end, junction) = (RiverEnd::River(other), Some(Junction { first, beside, middle }));
        }
        let end_m = Some(level_m(last)).filter(|level_m| !level_m.is_nan() && junction.is_none());
        let points = profile::sections(site, course, end, [source_m, end_m], junction);
        self.carriers.push((self.rivers.len(), abandoned));
        self.insert(River::new(points, reach.source_lake, end));
    }

    fn point(&self, (river, at): Spot) -> &RiverPoint {
        &self.rivers[river].points[at]
    }

    /// A river, the one that it runs into, and so on.
    fn downstream(&self, river: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(river), |&river| match self.rivers[river].end {
            RiverEnd::River(next) => Some(next),
            _ => None,
        })
    }

    /// What a river's water reaches in the end.
    fn fate(&self, river: usize) -> RiverEnd {
        self.rivers[self.downstream(river).last().unwrap_or(river)].end
    }

    /// Keeps the water from a spot onward no higher than a lake whose outflow joins it there.
    fn lower(&mut self, mut spot: Spot, level_m: f32) {
        while self.point(spot).level_m > level_m {
            let points = &mut self.rivers[spot.0].points[spot.1..];
            points.iter_mut().for_each(|point| point.level_m = point.level_m.min(level_m));
            match self.joins.iter().find(|join| join.0 == spot.0) {
                Some(&(_, below)) => spot = below,
                None => return,
            }
        }
    }

    /// The point nearest a place, on a river or those below it.
    fn nearest(&self, river: usize, place_m: DVec2) -> Option<Spot> {
        (self.downstream(river))
            .flat_map(|river| (0..self.rivers[river].points.len()).map(move |at| (river, at)))
            .min_by_key(|&spot| self.point(spot).place_m.distance_squared(place_m).to_bits())
    }

    /// The nearest point of an earlier river that is `allowed`, and whose bank a course's own runs into.
    fn touched(
        &self,
        course: &Course,
        at: usize,
        allowed: impl Fn(Spot, DVec2) -> bool,
    ) -> Option<Spot> {
        let place_m = course.places_m[at];
        let spots = self.squares.get(&self.square(place_m))?.iter().copied();
        let own_m = self.site.width_m(course.discharges_m3_per_s[at]);
        let away_m = |spot| self.point(spot).place_m.distance(place_m);
        spots
            .filter(|&spot| away_m(spot) < self.berth_m(self.point(spot), own_m))
            .filter(|&spot| allowed(spot, place_m))
            .min_by_key(|&spot| away_m(spot).to_bits())
    }

    /// How near a point the middle of a river `width_m` wide may come without joining it.
    fn berth_m(&self, point: &RiverPoint, width_m: f64) -> f64 {
        let banks_m = f64::from(0.5 * point.width_m + 1.5 * point.bank_run_m()) + 0.6 * width_m;
        banks_m.max(Course::step_m(self.site, point.discharge_m3_per_s.into()))
    }

    fn square(&self, place_m: DVec2) -> IVec2 {
        (place_m * 200.0 / self.site.side_m).floor().as_ivec2()
    }

    fn insert(&mut self, river: River) {
        for (at, point) in river.points.iter().enumerate() {
            let berth_m = self.berth_m(point, 2.0 * f64::from(point.width_m));
            let [low, high] = [-berth_m, berth_m].map(|by_m| self.square(point.place_m + by_m));
            for (x, z) in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |z| (x, z))) {
                self.squares.entry(IVec2::new(x, z)).or_default().push((self.rivers.len(), at));
            }
        }
        self.rivers.push(river);
    }
}
