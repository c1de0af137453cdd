//! Convex outlines on the map.

use glam::DVec2;
use landloom_world::nearest_on;

/// The way out of the convex outline round some places, and how far outside it `place_m` is:
/// negative within. There is at least one place.
pub fn way_out(places_m: &mut [DVec2], place_m: DVec2) -> (DVec2, f64) {
    let outline_m = convex(places_m);
    let (mut is_within, mut nearest) = (outline_m.len() > 2, (f64::MAX, DVec2::X, DVec2::X));
    for (index, &from) in outline_m.iter().enumerate() {
        let to = outline_m[(index + 1) % outline_m.len()];
        let (outward, offset_m) = (-(to - from).perp(), nearest_on([from, to], place_m).1);
        is_within &= outward.dot(place_m - from) <= 0.0;
        if offset_m.length() < nearest.0 {
            nearest = (offset_m.length(), offset_m, outward.normalize_or(DVec2::X));
        }
    }
    let (away_m, offset_m, outward) = nearest;
    if is_within { (outward, -away_m) } else { (offset_m.normalize_or(outward), away_m) }
}

/// Andrew's monotone chain, without corners that only rounding tells apart.
fn convex(places_m: &mut [DVec2]) -> Vec<DVec2> {
    places_m.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut outline_m: Vec<DVec2> = Vec::new();
    for _ in 0..2 {
        let start = outline_m.len();
        for &next in places_m.iter() {
            while let [.., a, b] = outline_m[start..]
                && (b - a).perp_dot(next - a) <= 0.0
            {
                outline_m.pop();
            }
            outline_m.push(next);
        }
        outline_m.pop();
        places_m.reverse();
    }
    outline_m.dedup_by(|a, b| a.distance_squared(*b) < 1e-12);
    while outline_m.len() > 1
        && outline_m[0].distance_squared(outline_m[outline_m.len() - 1]) < 1e-12
    {
        outline_m.pop();
    }
    if outline_m.is_empty() { vec![places_m[0]] } else { outline_m }
}
