//! Triangulates a patch's caps and shore.
//!
//! One constrained Delaunay triangulation, with exact predicates, holds all of the patch's outlines,
//! so a cap's holes are simply the triangles of other bands. The worst probe of each triangle is
//! then inserted until all are within tolerance (Garland and Heckbert, 1995).

use glam::DVec2;
use spade::handles::{FaceHandle, FixedFaceHandle, InnerTag};
use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation};

use crate::patch::Patch;
use crate::plan::{Plan, Point};
use crate::probes::Probes;

type Delaunay = ConstrainedDelaunayTriangulation<Point>;
type Face<'a> = FaceHandle<'a, InnerTag, Point, (), spade::CdtEdge<()>, ()>;

impl HasPosition for Point {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        Point2::new(self.at.x, self.at.y)
    }
}

/// All of a patch that is no wall.
#[derive(Default)]
pub struct Caps {
    pub points: Vec<Point>,
    /// Each triangle's band, and its points, anticlockwise from above.
    pub triangles: Vec<(usize, [usize; 3])>,
}

impl Caps {
    pub fn new(patch: &Patch, plan: &Plan) -> Self {
        // Chords never cross, and every place is a modest number, so neither can go wrong.
        let loaded =
            Delaunay::try_bulk_load_cdt(plan.points.clone(), plan.edges().collect(), |_| {});
        let Ok(mut delaunay) = loaded else { return Self::default() };
        refine(patch, &mut delaunay);
        let triangles = delaunay.inner_faces().map(|face| {
            let [a, b, c] = face.vertices().map(|vertex| vertex.fix().index());
            (band_of(patch, face), [a, c, b])
        });
        let triangles = triangles.filter(|&(band, _)| !patch.is_deep(band)).collect();
        Self { points: delaunay.vertices().map(|vertex| *vertex.data()).collect(), triangles }
    }
}

/// No outline enters a triangle, so its middle speaks for all of it.
fn band_of(patch: &Patch, face: Face) -> usize {
    patch.band_at(face.vertices().iter().map(|vertex| vertex.data().at).sum::<DVec2>() / 3.0)
}

fn refine(patch: &Patch, delaunay: &mut Delaunay) {
    let probes = Probes::new(patch);
    let mut unchecked: Vec<FixedFaceHandle<InnerTag>> = delaunay.fixed_inner_faces().collect();
    while !unchecked.is_empty() {
        let worst = |&face| worst_probe(patch, &probes, delaunay.face(face));
        let (wanted, before): (Vec<Point>, _) =
            (unchecked.iter().filter_map(worst).collect(), delaunay.num_vertices());
        for point in wanted {
            delaunay.insert(point).ok();
        }
        // Only triangles round a new point have changed.
        let edges = delaunay.vertices().skip(before).flat_map(|vertex| vertex.out_edges());
        unchecked = edges.filter_map(|edge| edge.face().fix().as_inner()).collect();
        unchecked.sort_unstable();
        unchecked.dedup();
    }
}

/// The probe that a triangle misses by most, if that is beyond the tolerance.
fn worst_probe(patch: &Patch, probes: &Probes, face: Face) -> Option<Point> {
    let band = Some(band_of(patch, face)).filter(|&band| !patch.is_deep(band))?;
    // Each edge, whether it may not be split, and the height of the corner that faces it.
    let edges = face.adjacent_edges().map(|edge| {
        let (ends, facing) = (edge.vertices().map(|end| end.data().at), edge.next().to());
        (ends, edge.is_constraint_edge(), facing.data().height_m(band))
    });
    let [a, b, c] = edges.map(|([from, _], ..)| from);
    let excess_m = |&(at, true_m): &(DVec2, f64)| {
        let (mut sum_m, mut total) = (0.0, 0.0);
        for ([from, to], is_kept, facing_m) in edges {
            let weight = (to - from).perp_dot(at - from);
            if weight < 0.0 || (weight == 0.0 && is_kept) || at == from {
                return None;
            }
            (sum_m, total) = (sum_m + weight * facing_m, total + weight);
        }
        let excess_m = (sum_m / total - true_m).abs() - patch.tolerance_m(true_m);
        (excess_m > 0.0).then_some((excess_m, Point::plain(at, true_m)))
    };
    let missed = probes.between(a.min(b).min(c), a.max(b).max(c)).filter_map(excess_m);
    missed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, point)| point)
}
