//! Cuts a shell of triangles into pieces that are nearly convex.

use glam::DVec3;

use super::hull::{self, Hull};
use crate::triangle::{self, Triangle};

const MOST_PIECES: usize = 16;
const MOST_CORNERS: usize = 48;
/// The share of the gap by which a hull may fall short of its piece.
const SLACK: f64 = 0.2;
/// A piece is not cut across a side that is shorter than this share of its longest.
const SHORTEST_SIDE: f64 = 0.3;

/// A part of a shell, and its hull.
pub struct Piece {
    pub triangles: Vec<Triangle>,
    pub hull: Hull,
    /// The axis and the place of each plane that it was cut along.
    cuts: Vec<(usize, f64)>,
}

impl Piece {
    fn new(triangles: Vec<Triangle>, cuts: Vec<(usize, f64)>, gap_m: f64) -> Self {
        let mut points = triangles.as_flattened().to_vec();
        points.sort_by_key(|point| point.to_array().map(f64::to_bits));
        points.dedup();
        let mut hull = Hull::of(&points, SLACK * gap_m, MOST_CORNERS);
        for face in &mut hull.faces {
            let corners = face.corners.map(|corner| hull.corners[corner as usize]);
            face.is_cut = (cuts.iter())
                .any(|&(axis, at_m)| corners.iter().all(|it| (it[axis] - at_m).abs() < 1e-8));
        }
        Self { triangles, hull, cuts }
    }

    /// The farthest that the middle of an outer face, or of its edges, stands from the triangles.
    fn gap_m(&self) -> f64 {
        let (mut gap_m, mut start) = (0.0_f64, 0);
        for face in self.hull.faces.iter().filter(|face| !face.is_cut) {
            let [a, b, c] = self.hull.triangle(face);
            for point in [triangle::middle([a, b, c]), a.midpoint(b)] {
                // The triangle that was near enough to the last point is often near this one.
                let mut nearest_m = f64::MAX;
                for index in (start..self.triangles.len()).chain(0..start) {
                    nearest_m = nearest_m.min(triangle::distance_m(self.triangles[index], point));
                    if nearest_m <= gap_m {
                        start = index;
                        break;
                    }
                }
                gap_m = gap_m.max(nearest_m);
            }
        }
        gap_m
    }

    /// The halves, along whichever axis leaves the least volume.
    fn halves(&self, gap_m: f64) -> Option<[Self; 2]> {
        let [low, high] = hull::bounds(self.triangles.as_flattened());
        let size_m = high - low;
        let axes = (0..3).filter(|&axis| size_m[axis] >= SHORTEST_SIDE * size_m.max_element());
        let cut = |axis: usize| {
            let at_m = low[axis].midpoint(high[axis]);
            let cuts = [self.cuts.as_slice(), &[(axis, at_m)]].concat();
            let sides = [-1.0, 1.0]
                .map(|side| clipped(&self.triangles, |point: DVec3| side * (point[axis] - at_m)));
            (sides.iter().all(|side| !side.is_empty()))
                .then(|| sides.map(|side| Self::new(side, cuts.clone(), gap_m)))
        };
        let volume_m3 = |[a, b]: &[Self; 2]| a.hull.volume_m3() + b.hull.volume_m3();
        axes.filter_map(cut).min_by(|a, b| volume_m3(a).total_cmp(&volume_m3(b)))
    }
}

/// The worst piece is halved until each is within `gap_m` of its hull, or there are enough.
pub fn pieces(shell: &[Triangle], gap_m: f64) -> Vec<Piece> {
    let measured = |piece: Piece| (piece.gap_m(), piece);
    let mut pieces = vec![measured(Piece::new(shell.to_vec(), Vec::new(), gap_m))];
    while pieces.len() < MOST_PIECES
        && let Some(worst) = pieces.iter_mut().max_by(|a, b| a.0.total_cmp(&b.0))
        && worst.0 > gap_m
        && let Some([first, second]) = worst.1.halves(gap_m)
    {
        *worst = measured(first);
        pieces.push(measured(second));
    }
    pieces.into_iter().map(|(_, piece)| piece).collect()
}

/// What lies where `beyond_m` is not negative.
fn clipped(triangles: &[Triangle], beyond_m: impl Fn(DVec3) -> f64) -> Vec<Triangle> {
    let (mut kept, mut outline) = (Vec::new(), Vec::new());
    for &triangle in triangles {
        outline.clear();
        for [from, to] in triangle::edges(triangle) {
            outline.extend((beyond_m(from) >= 0.0).then_some(from));
            // Both triangles of an edge find the same point, since both start from its kept end.
            let [near, far] = if beyond_m(from) > 0.0 { [from, to] } else { [to, from] };
            if beyond_m(near) > 0.0 && beyond_m(far) < 0.0 {
                outline.push(near.lerp(far, beyond_m(near) / (beyond_m(near) - beyond_m(far))));
            }
        }
        kept.extend((2..outline.len()).map(|last| [outline[0], outline[last - 1], outline[last]]));
    }
    kept
}
