//! Every river's sections and their index, as `shaders/render/rivers.wgsl` reads them.

use landloom_world::{Buckets, RiverPoint, World};

/// The words before the buckets' starts.
const HEADER_WORDS: u32 = 4;
const WORDS_A_POINT: u32 = 10;

/// The header, where each bucket's list starts, the lists, and the points. All places in it count
/// words from its start.
pub fn channels(world: &World) -> Vec<u32> {
    let Some(waters) = world.waters.as_ref().filter(|waters| !waters.rivers.is_empty()) else {
        return vec![0; HEADER_WORDS as usize];
    };
    let layout = &world.ground.layout;
    // A distant pixel this wide can still find a stream that passes through it.
    let margin_m = 0.5 * Buckets::side_m(layout);
    let (mut points, mut segments) = (Vec::new(), Vec::new());
    for (index, river) in waters.rivers.iter().enumerate() {
        let shares = waters.surface_shares(index);
        let mut along_m = 0.0;
        for (at, point) in river.points.iter().enumerate() {
            let RiverPoint { place_m, width_m, level_m, depth_m, wet, speed_m_per_s, .. } = *point;
            let share = if waters.is_carved() { shares[at] } else { 0.0 };
            let [x_m, z_m] = place_m.as_vec2().to_array();
            let number = points.len() as u32;
            let words: [f32; WORDS_A_POINT as usize] = [
                x_m,
                z_m,
                width_m / 2.0,
                level_m,
                depth_m,
                wet,
                speed_m_per_s,
                along_m,
                share,
                river.drop_at(at),
            ];
            points.extend(words.map(f32::to_bits));
            if let Some(next) = river.points.get(at + 1) {
                let reach_m = f64::from(1.1 * width_m.max(next.width_m)) + margin_m;
                segments.push((number, [place_m, next.place_m], reach_m));
                along_m += place_m.distance(next.place_m) as f32;
            }
        }
    }
    let buckets = Buckets::new(layout, segments.into_iter());
    let lists = HEADER_WORDS + buckets.starts.len() as u32;
    let first_point = lists + buckets.items.len() as u32;
    let [side_m, margin_m] = [buckets.side_m, margin_m].map(|metres| (metres as f32).to_bits());
    ([buckets.counts.x, buckets.counts.y, side_m, margin_m].into_iter())
        .chain(buckets.starts.iter().map(|start| lists + start))
        .chain(buckets.items.iter().map(|point| first_point + point))
        .chain(points)
        .collect()
}
