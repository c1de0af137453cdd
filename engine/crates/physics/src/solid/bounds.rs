//! Proves how far hulls lie from their model, by halving triangles until each is bounded.

use glam::DVec3;

use super::hull::{self, Hull};
use super::shells::Shell;
use super::split::Piece;
use crate::ErrorBounds;
use crate::triangle::{self, Triangle};

/// Covers the rounding of corners to `f32`.
const ROUNDING_M: f64 = 1e-4;

/// The worst distance so far.
struct Tally {
    /// At a point.
    found_m: f64,
    /// Over whole triangles.
    proved_m: f64,
    least_slack_m: f64,
}

impl Tally {
    /// Takes a triangle's bound, unless halving the triangle could lower the result by much.
    fn settles(&mut self, at_middle_m: f64, bound_m: f64) -> bool {
        self.found_m = self.found_m.max(at_middle_m);
        let is_tight = bound_m <= self.found_m + self.least_slack_m.max(0.15 * self.found_m);
        if is_tight {
            self.proved_m = self.proved_m.max(bound_m);
        }
        is_tight
    }
}

pub fn measure(shells: &[(Shell, Vec<Piece>)]) -> ErrorBounds {
    let pieces = || shells.iter().flat_map(|(_, pieces)| pieces);
    let [low, high] = hull::bounds(pieces().flat_map(|piece| &piece.hull.corners));
    let least_slack_m = 0.004 + 0.0003 * low.distance(high);
    // A hull is convex, so a triangle is farthest from it at a corner.
    let out_m = |piece: &Piece| {
        let corners = piece.triangles.as_flattened().iter();
        corners.map(|&corner| piece.hull.distance_m(corner)).fold(0.0, f64::max)
    };
    let proved_m = pieces().map(out_m).fold(0.0, f64::max);
    let mut tally = Tally { found_m: proved_m, proved_m, least_slack_m };
    // The cheap test goes first, since what it finds spares the other much halving.
    pieces().for_each(|piece| model_within_hull(piece, &mut tally));
    for (shell, pieces) in shells {
        pieces.iter().for_each(|piece| hull_beyond_model(&piece.hull, shell, &mut tally));
    }
    let position_m = tally.proved_m + least_slack_m;
    let least_cosine = pieces().fold(1.0, |least, piece| turned(piece, position_m, least));
    ErrorBounds::new(position_m + ROUNDING_M, libm::acos(least_cosine).to_degrees() + 0.1)
}

fn depth_m(face: &hull::Face, triangle: Triangle) -> f64 {
    triangle.iter().map(|&corner| -face.outside_m(corner)).fold(f64::MIN, f64::max)
}

fn model_within_hull(piece: &Piece, tally: &mut Tally) {
    for &whole in &piece.triangles {
        triangle::refine(whole, &mut |part| {
            let depths_m = piece.hull.faces.iter().map(|face| depth_m(face, part));
            let bound_m = depths_m.fold(f64::MAX, f64::min);
            tally.settles(-piece.hull.outside_m(triangle::middle(part)), bound_m)
        });
    }
}

fn hull_beyond_model(hull: &Hull, shell: &Shell, tally: &mut Tally) {
    let balls: Vec<(DVec3, f64)> =
        shell.triangles.iter().map(|&it| (triangle::middle(it), triangle::radius_m(it))).collect();
    let mut nearest = 0;
    for face in &hull.faces {
        triangle::refine(hull.triangle(face), &mut |part| {
            let (middle, radius_m) = (triangle::middle(part), triangle::radius_m(part));
            let mut away_m = triangle::distance_m(shell.triangles[nearest], middle);
            for (index, &(centre, reach_m)) in balls.iter().enumerate() {
                if centre.distance_squared(middle) < (away_m + reach_m) * (away_m + reach_m)
                    && let to_m = triangle::distance_m(shell.triangles[index], middle)
                    && to_m < away_m
                {
                    (nearest, away_m) = (index, to_m);
                }
            }
            let by_corners_m = part.map(|it| triangle::distance_m(shell.triangles[nearest], it));
            let by_corners_m = DVec3::from(by_corners_m).max_element();
            if tally.settles(0.0, by_corners_m.min(away_m + radius_m)) {
                return true;
            }
            let signed_m = if shell.holds(middle) { -away_m } else { away_m };
            tally.settles(signed_m, by_corners_m.min(signed_m + radius_m))
        });
    }
}

/// The least cosine, if under `least`, between a point of a piece and the face that is most like
/// it of those within `position_m`.
fn turned(piece: &Piece, position_m: f64, mut least: f64) -> f64 {
    for &whole in &piece.triangles {
        let normal = triangle::normal(whole);
        triangle::refine(whole, &mut |part| {
            let near = piece.hull.faces.iter().filter(|face| depth_m(face, part) <= position_m);
            let best = near.map(|face| face.normal.dot(normal)).reduce(f64::max);
            let radius_m = triangle::radius_m(part);
            let is_settled = match best {
                _ if normal == DVec3::ZERO => return true,
                Some(cosine) => cosine >= least || radius_m < position_m / 2.0,
                None => radius_m < ROUNDING_M,
            };
            if is_settled {
                least = least.min(best.unwrap_or(-1.0));
            }
            is_settled
        });
    }
    least.max(-1.0)
}
