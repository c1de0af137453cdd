//! Sewers: tunnels under a city's streets, and a ramp down to them from free ground.

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_base::maths::Mulberry32;
use landloom_world::{Cave, CaveNode, Settlement};

use crate::mouth::Mouth;
use crate::network::{Network, STEEPEST};
use crate::plan::Plan;
use crate::rock::{COVER_M, Rock, between, headings, node, reach_m};

/// The least distance between two nodes.
const APART_M: f64 = 11.0;
/// The steepest gutter, as rise over run.
const GUTTER: f64 = 0.09;
/// How far from a tunnel the top of its ramp may be.
const RAMP_M: [f64; 6] = [28.0, 35.0, 44.0, 56.0, 72.0, 95.0];
/// A ramp that opens beside a street may be this much further from the tunnels.
const STREETSIDE_M: f64 = 45.0;
/// A ramp's least fall, whatever the recipe says: a gentler one would never get underground.
const LEAST_FALL: f64 = 0.3;

/// Where tunnels could run.
struct Streets {
    nodes: Vec<CaveNode>,
    links: Vec<[usize; 2]>,
}

pub fn dig<'a>(
    rock: Rock<'a>,
    caves: &'a [Cave],
    plan: &Plan,
    city: &Settlement,
    dice: &mut Mulberry32,
) -> Option<Network<'a>> {
    let streets = Streets::under(rock, plan, city, dice);
    let is_whole =
        |network: &Network| network.length_m() >= 0.4 * plan.length_m.min(f64::from(city.radius_m));
    ramps(rock, plan, city, &streets).into_iter().take(24).find_map(|(mouth, foot)| {
        let mut network = Network::new(rock, caves, &mouth)?;
        let (from, to) = (mouth.nodes[1], streets.nodes[foot]);
        let steps = (from.floor_m.distance(to.floor_m) / APART_M).round().max(1.0) as u32;
        let mut last = 1;
        for step in 1..steps {
            let floor_m = between(&from, &to, f64::from(step) / f64::from(steps)).floor_m;
            last = network.extend(last, node(floor_m, plan.mouth_m()))?;
        }
        let start = network.extend(last, to)?;
        streets.spread(&mut network, plan, city.position_m.xz(), [foot, start]);
        Some(network).filter(is_whole)
    })
}

impl Streets {
    fn under(rock: Rock, plan: &Plan, city: &Settlement, dice: &mut Mulberry32) -> Self {
        let centre_m = city.position_m.xz();
        let is_within = |place_m: &DVec2| place_m.distance(centre_m) <= f64::from(city.radius_m);
        let roads = rock.0.places.iter().flat_map(|places| &places.works().roads);
        let lines: Vec<Vec<DVec2>> = roads
            .map(|road| road.points.iter().map(|point| point.position_m.xz()).collect::<Vec<_>>())
            .filter(|line| line.iter().any(is_within))
            .collect();
        // Streets end at junctions, so their ends choose first.
        let ends = lines.iter().flat_map(|line| line.first().into_iter().chain(line.last()));
        let mut places_m = vec![centre_m];
        for &place_m in ends.chain(lines.iter().flatten()).filter(|it| is_within(it)) {
            if places_m.iter().all(|other_m| other_m.distance_squared(place_m) >= APART_M * APART_M)
            {
                places_m.push(place_m);
            }
        }
        let nearest = |place_m: &DVec2| {
            let away = |index: &usize| places_m[*index].distance_squared(*place_m);
            (0..places_m.len()).min_by(|a, b| away(a).total_cmp(&away(b))).unwrap_or(0)
        };
        let mut links = Vec::new();
        for line in &lines {
            let passed: Vec<_> = line.iter().map(|it| is_within(it).then(|| nearest(it))).collect();
            let pairs = passed.windows(2).filter_map(|pair| Some([pair[0]?, pair[1]?]));
            links.extend(pairs.filter(|[a, b]| a != b).map(|[a, b]| [a.min(b), a.max(b)]));
        }
        // Streets may stop at the edge of the square.
        let is_end = |index: &usize| links.iter().filter(|link| link.contains(index)).count() == 1;
        let is_central = |index: &usize| places_m[*index].distance(centre_m) < 3.5 * APART_M;
        let spokes: Vec<_> = (1..places_m.len()).filter(is_central).filter(is_end).collect();
        links.extend(spokes.into_iter().map(|index| [0, index]));
        links.sort_unstable();
        links.dedup();

        let sunk = |(index, place_m): (usize, &DVec2)| {
            let is_junction = links.iter().filter(|link| link.contains(&index)).count() > 2;
            let is_cistern = is_junction && dice.next_f64() < f64::from(plan.row.halls);
            let size_m =
                if is_cistern { plan.hall_m(dice) } else { plan.passage_m(dice.next_f64()) };
            let mut sunk = node(DVec3::new(place_m.x, 0.0, place_m.y), size_m);
            sunk.floor_m.y =
                rock.lowest_m(*place_m, reach_m(&sunk) + 3.0) - COVER_M - size_m[1] - 0.5;
            sunk.water_depth_m = plan.row.water_depth_m;
            sunk
        };
        let mut streets = Self { nodes: places_m.iter().enumerate().map(sunk).collect(), links };
        streets.grade();
        streets
    }

    /// Lowers nodes until no gutter is too steep.
    fn grade(&mut self) {
        for _ in 0..self.nodes.len() {
            let mut is_settled = true;
            for [high, low] in self.links.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
                let (high_m, low_m) = (self.nodes[high].floor_m, self.nodes[low].floor_m);
                let most_m = low_m.y + GUTTER * high_m.xz().distance(low_m.xz());
                if high_m.y > most_m {
                    (self.nodes[high].floor_m.y, is_settled) = (most_m, false);
                }
            }
            if is_settled {
                return;
            }
        }
    }

    /// Digs from one street node, which the network already has, toward the city's centre and then
    /// outward from that.
    fn spread(&self, network: &mut Network, plan: &Plan, centre_m: DVec2, start: [usize; 2]) {
        let mut dug = vec![None; self.nodes.len()];
        dug[start[0]] = Some(start[1]);
        let mut links: Vec<_> = self.links.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).collect();
        let away_m = |index: usize| self.nodes[index].floor_m.xz().distance(centre_m);
        links.sort_by(|a, b| away_m(a[1]).total_cmp(&away_m(b[1])));
        // A loop here is one short link, and the rest of it is tunnel that is dug anyway.
        let mut loops = (f64::from(plan.row.loops) * plan.length_m / (4.0 * APART_M)).ceil();
        while network.length_m() < plan.length_m
            && let Some(next) = links.iter().position(|&[from, _]| dug[from].is_some())
        {
            let [from, to] = links.remove(next);
            match (dug[from], dug[to]) {
                (Some(from), None) => dug[to] = network.extend(from, self.nodes[to]),
                (Some(from), Some(to)) if loops > 0.0 && network.join(from, to) => loops -= 1.0,
                _ => {}
            }
        }
    }
}

/// Ramps that could lead to a street node, and that node: the handiest first.
fn ramps(rock: Rock, plan: &Plan, city: &Settlement, streets: &Streets) -> Vec<(Mouth, usize)> {
    const MOST: usize = 48;
    let Some(places) = &rock.0.places else { return Vec::new() };
    let mut tops = Vec::new();
    for (foot, tunnel) in streets.nodes.iter().enumerate() {
        for (way, away_m) in headings(12).flat_map(|way| RAMP_M.map(|away_m| (way, away_m))) {
            let top_m = tunnel.floor_m.xz() + way * away_m;
            let is_free = |inward_m: f64| places.clearance_m(top_m - way * inward_m) > 3.0;
            if [0.0, 8.0, 16.0].into_iter().all(is_free) {
                let street_m = top_m + way * 7.0;
                let detour_m = rock.0.road_at(street_m.x, street_m.y).map_or(STREETSIDE_M, |_| 0.0);
                let remote_m = 0.2 * top_m.distance(city.position_m.xz());
                tops.push((away_m + detour_m + remote_m, top_m, -way, foot));
            }
        }
    }
    tops.sort_by(|a, b| a.0.total_cmp(&b.0));
    let ramp = |(_, top_m, heading, foot): (f64, DVec2, DVec2, usize)| {
        let mouth = Mouth::new(rock, top_m, heading, plan.mouth_m(), plan.fall.max(LEAST_FALL))?;
        let left_m = streets.nodes[foot].floor_m - mouth.nodes[1].floor_m;
        let run_m = left_m.xz().dot(heading);
        // It meets the tunnel gently, so that the two floors agree.
        (run_m > 7.0 && left_m.y.abs() < 0.45 * STEEPEST * run_m).then_some((mouth, foot))
    };
    tops.into_iter().take(1500).filter_map(ramp).take(MOST).collect()
}
