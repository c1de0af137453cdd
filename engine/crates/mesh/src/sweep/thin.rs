//! Dropping the rings that a tolerance does not need, by Douglas and Peucker's splitting.

use glam::Vec3;

use super::frames::{Link, Ring};

/// One band may bend or roll by no more than the angle with this cosine, whatever the tolerance.
const STRAIGHT_COSINE: f32 = 0.85;

/// The sizes of a profile that errors scale with.
#[derive(Clone, Copy)]
pub struct Extent {
    /// The distance of its farthest point from the path.
    pub reach_m: f32,
    pub longest_edge_m: f32,
}

/// The most that a map with these two axes lengthens any vector.
pub fn magnification([x, y]: [Vec3; 2]) -> f32 {
    let (xx, yy) = (x.length_squared(), y.length_squared());
    (0.5 * (xx + yy) + libm::hypotf(0.5 * (xx - yy), x.dot(y))).sqrt()
}

/// Marks the rings to keep, and returns how far the surface strays without the others.
pub fn thin(rings: &mut [Ring], extent: Extent, tolerance_m: f32) -> f32 {
    let mut error_m = 0.0_f32;
    for run in rings.chunk_by_mut(|_, next| next.link == Link::Band) {
        let last = run.len() - 1;
        if tolerance_m > 0.0 {
            run.iter_mut().take(last).skip(1).for_each(|ring| ring.is_kept = false);
        }
        let mut start = 0;
        while start < last {
            let end = (start + 1..last).find(|&ring| run[ring].is_kept).unwrap_or(last);
            let span = &run[start..=end];
            let (worst, gap_m) = farthest(span, extent.reach_m);
            let strays_m = gap_m + warp_m(&run[start], &run[end], extent.longest_edge_m);
            if end == start + 1 || (strays_m <= tolerance_m && is_straight(span, extent.reach_m)) {
                error_m = error_m.max(strays_m);
                start = end;
            } else {
                let split = if gap_m > tolerance_m { worst } else { span.len() / 2 };
                run[start + split].is_kept = true;
            }
        }
    }
    error_m
}

/// The inner ring that lies farthest from one band across `span`, and how far that is.
fn farthest(span: &[Ring], reach_m: f32) -> (usize, f32) {
    let (from, to) = (&span[0], &span[span.len() - 1]);
    let gaps = (1..span.len() - 1).map(|number| {
        let ring = &span[number];
        let share = (ring.along_m - from.along_m) / (to.along_m - from.along_m);
        let axes = [0, 1].map(|k| ring.axes[k] - from.axes[k].lerp(to.axes[k], share));
        let centre_m = ring.centre_m.distance(from.centre_m.lerp(to.centre_m, share));
        (number, centre_m + reach_m * magnification(axes))
    });
    gaps.fold((1, 0.0), |worst, gap| if gap.1 > worst.1 { gap } else { worst })
}

/// How far two triangles lie from the saddle between rings that have rolled.
fn warp_m(from: &Ring, to: &Ring, edge_m: f32) -> f32 {
    let roll = 0.5 * (from.frame[0].dot(to.frame[1]) - from.frame[1].dot(to.frame[0]));
    0.25 * roll.abs() * edge_m * from.scale.max(to.scale)
}

/// Whether one band across `span` would neither fold, pinch nor lie flat.
fn is_straight(span: &[Ring], reach_m: f32) -> bool {
    let (from, to) = (&span[0], &span[span.len() - 1]);
    let (chord, length_m) = (to.centre_m - from.centre_m).normalize_and_length();
    let lean_m = |ring: &Ring| reach_m * ring.scale * ring.frame[2].cross(chord).length();
    from.scale + to.scale > 0.0
        && [from, to].iter().all(|ring| ring.frame[2].dot(chord) > STRAIGHT_COSINE)
        && span.iter().all(|ring| ring.frame[1].dot(from.frame[1]) > STRAIGHT_COSINE)
        && length_m > 2.0 * (lean_m(from) + lean_m(to))
}
