//! The slow sway of a road on easy ground, where nothing else would bend it.

use glam::DVec2;
use landloom_base::maths::Fbm;

use crate::route::Errand;

/// The most that a road is moved aside, and the length of its usual bend.
const MOST_M: f64 = 16.0;
const BEND_M: f64 = 130.0;
/// It is moved no further up or down a slope than this.
const CLIMB_M: f64 = 0.7;
/// The sway grows by no more than this in a metre along the road.
const ONSET: f64 = 0.12;

/// Moves each point of a line aside, unless it `is_held`, by as much as there is room for.
pub fn sway(errand: &Errand, line_m: &mut [DVec2], is_held: impl Fn(usize) -> bool) {
    let last = line_m.len() - 1;
    let room = |(at, &place_m)| if is_held(at) { 0.0 } else { room_m(errand, place_m) };
    let mut rooms_m: Vec<_> = line_m.iter().enumerate().map(room).collect();
    let gaps = (1..=last).map(|at| (at - 1, at));
    for (from, to) in gaps.clone().chain(gaps.rev().map(|(before, after)| (after, before))) {
        rooms_m[to] = rooms_m[to].min(rooms_m[from] + ONSET * line_m[from].distance(line_m[to]));
    }
    let mut noise = Fbm::new(errand.land.seed ^ 0x5a7);
    (noise.octaves, noise.gain, noise.scale) = (2, 0.35, 1.0 / BEND_M);
    let mut before_m = line_m[0];
    for at in 1..last {
        let (here_m, aside) = (line_m[at], (line_m[at + 1] - before_m).normalize_or_zero().perp());
        let lean = 3.0 * noise.at(here_m.x, here_m.y);
        line_m[at] += aside * (rooms_m[at] * lean / (1.0 + lean * lean).sqrt());
        before_m = here_m;
    }
}

/// How far a road may be moved at a place: half of the way to anything else.
fn room_m(errand: &Errand, place_m: DVec2) -> f64 {
    let (land, network) = (errand.land, errand.network);
    let (nearby, start_m) = (network.near(place_m), errand.start.position_m);
    let posts = nearby.posts.iter().map(|&post| network.posts[post as usize].place_m());
    let castles = nearby.sites.iter().map(|&site| &network.sites[site as usize]);
    let castles = castles.filter(|site| site.is_castle());
    let clears_m = [
        land.banks.clear_m(place_m),
        land.lattice.inset_m(place_m),
        land.shore_m(place_m),
        place_m.distance(DVec2::new(start_m.x, start_m.z)),
    ];
    let clear_m = (posts.map(|post_m| post_m.distance(place_m)))
        .chain(castles.map(|site| site.place_m().distance(place_m) - site.radius_m()))
        .chain(clears_m)
        .fold(f64::MAX, f64::min);
    let free_m = (clear_m - land.rules.width_m(errand.rank)).max(0.0) / 2.0;
    free_m.min(MOST_M).min(CLIMB_M / land.rough_ground(place_m).1.max(1e-3))
}
