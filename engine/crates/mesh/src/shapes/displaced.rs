//! An ellipsoid pushed in and out along its radii.

use std::f32::consts::FRAC_PI_4;

use glam::{UVec3, Vec2, Vec3};
use landloom_base::scramble;

use super::cube::{Lattice, SIDES, Side};
use crate::{GroupKind, Point, Shape, Vertex, Writer};

/// The cells a side that are tried in turn against a tolerance.
const LADDER: [u32; 14] = [2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 26, 34, 48, 64];

/// The error is sampled at least this many times across a side, and then raised by the margin.
const ERROR_SAMPLES: u32 = 64;
const ERROR_MARGIN: f32 = 1.1;

/// UVs are measured in this many steps across a side, whatever the detail.
const RULER_STEPS: usize = 12;

/// How far a faceted node is moved off the lattice, in cells. From 0.25, triangles could flip.
const JITTER: f32 = 0.22;

/// A closed solid about the origin: an ellipsoid whose radius a function scales in each direction.
///
/// The function is opaque, so the error is measured by sampling it, and normals are its central
/// differences over one cell.
#[derive(Clone, Copy)]
pub struct Displaced<F> {
    radii_m: Vec3,
    scale: F,
    is_faceted: bool,
}

impl<F: Fn(Vec3) -> f32> Displaced<F> {
    /// `scale` takes a unit vector, and returns a factor above zero.
    pub fn new(radii_m: Vec3, scale: F) -> Self {
        Self { radii_m, scale, is_faceted: false }
    }

    /// Makes every triangle flat, and their sizes uneven.
    #[must_use]
    pub fn faceted(self) -> Self {
        Self { is_faceted: true, ..self }
    }

    /// The surface in the direction `towards`, which is taken before the radii stretch it.
    fn surface_m(&self, towards: Vec3) -> Vec3 {
        let direction = towards.normalize();
        let scale = (self.scale)(direction);
        self.radii_m * direction * if scale > 0.0 { scale } else { f32::NAN }
    }

    /// A node's angles from the middle of the cube, each within an eighth of a turn.
    fn angles(&self, lattice: Lattice, node: UVec3) -> Vec3 {
        let mut at = node.as_vec3();
        if self.is_faceted {
            for axis in (0..3).filter(|&axis| !node[axis].is_multiple_of(lattice.cells)) {
                let hash = scramble(3 * lattice.identity(node) + axis as u32);
                at[axis] += JITTER * (hash as i32 as f32 / i32::MAX as f32);
            }
        }
        (at * 2.0 / lattice.cells as f32 - 1.0) * FRAC_PI_4
    }

    fn at_angles_m(&self, angles: Vec3) -> Vec3 {
        self.surface_m(angles.map(libm::tanf))
    }

    /// The largest gap along a radius between the triangles and the surface. Stops past `enough_m`.
    fn error_m(&self, lattice: Lattice, enough_m: f32) -> f32 {
        let steps = ERROR_SAMPLES.div_ceil(lattice.cells).max(4);
        let mut worst_m = 0.0_f32;
        for (side, triangle) in SIDES.iter().flat_map(|s| lattice.triangles().map(move |t| (s, t)))
        {
            let nodes = triangle.map(|at| lattice.node(*side, at));
            let [a, b, c] = nodes.map(|node| self.at_angles_m(self.angles(lattice, node)));
            for (i, j) in (0..steps).flat_map(|i| (0..=steps - i).map(move |j| (i, j))) {
                let flat_m = a + ((b - a) * i as f32 + (c - a) * j as f32) / steps as f32;
                let gap_m = flat_m.distance(self.surface_m(flat_m / self.radii_m));
                worst_m = worst_m.max(ERROR_MARGIN * gap_m);
            }
            if worst_m > enough_m {
                break;
            }
        }
        worst_m
    }

    /// The distance from the edge of a side to each of the even angles across it towards `axis`.
    /// A step is the geometric mean of its longest and shortest, which evens out the stretch.
    fn ruler_m(&self, normal: Vec3, axis: Vec3) -> Ruler {
        let angle = |mark: usize| (2.0 * mark as f32 / RULER_STEPS as f32 - 1.0) * FRAC_PI_4;
        let at_m = |mark: usize, row: usize| {
            self.at_angles_m(
                normal * FRAC_PI_4 + axis * angle(mark) + normal.cross(axis) * angle(row),
            )
        };
        let mut marks_m = [0.0; RULER_STEPS + 1];
        for mark in 0..RULER_STEPS {
            let steps_m =
                (0..=RULER_STEPS).map(|row| at_m(mark, row).distance(at_m(mark + 1, row)));
            let (least_m, most_m) =
                steps_m.fold((f32::MAX, 0.0_f32), |(least, most), m| (least.min(m), most.max(m)));
            marks_m[mark + 1] = marks_m[mark] + (least_m * most_m).sqrt();
        }
        marks_m
    }
}

type Ruler = [f32; RULER_STEPS + 1];

/// The distance along `ruler_m` from the middle of a side to `angle`.
fn read_m(ruler_m: &Ruler, angle: f32) -> f32 {
    let at = 0.5 * (angle / FRAC_PI_4 + 1.0) * RULER_STEPS as f32;
    let mark = (at as usize).min(RULER_STEPS - 1);
    let step_m = ruler_m[mark + 1] - ruler_m[mark];
    ruler_m[mark] + (at - mark as f32) * step_m - ruler_m[RULER_STEPS / 2]
}

impl<F: Fn(Vec3) -> f32> Shape for Displaced<F> {
    fn write(&self, writer: &mut Writer) {
        if !self.radii_m.to_array().iter().all(|&r| writer.positive("a solid's radius", r)) {
            return;
        }
        let (tolerance_m, segments) = (writer.tolerance_m(), writer.fixed_segments());
        let Some((cells, error_m)) = writer.search(|| {
            let measure = |cells, enough_m| (cells, self.error_m(Lattice { cells }, enough_m));
            let [coarser @ .., finest] = LADDER;
            let tried = coarser.into_iter().map(|cells| measure(cells, tolerance_m));
            match segments {
                Some(segments) => measure(segments.div_ceil(4).max(2), f32::INFINITY),
                None => { tried }
                    .find(|found| found.1 <= tolerance_m)
                    .unwrap_or_else(|| measure(finest, f32::INFINITY)),
            }
        }) else {
            return;
        };
        writer.kind(GroupKind::Solid).strays(error_m);

        let lattice = Lattice { cells };
        let rulers_m =
            SIDES.map(|side| [side.u, side.v].map(|axis| self.ruler_m(side.normal, axis)));
        let uv_m = |side: Side, angles: Vec3| {
            let number = SIDES.iter().position(|other| other.normal == side.normal).unwrap_or(0);
            let [u_m, v_m] = &rulers_m[number];
            Vec2::new(read_m(u_m, angles.dot(side.u)), read_m(v_m, angles.dot(side.v)))
        };
        if self.is_faceted {
            let first = writer.smoothing(None).new_identities(lattice.identities());
            for (side, triangle) in
                SIDES.iter().flat_map(|&s| lattice.triangles().map(move |t| (s, t)))
            {
                writer.mapped_face(&triangle.map(|at| {
                    let node = lattice.node(side, at);
                    let angles = self.angles(lattice, node);
                    let identity = first + lattice.identity(node);
                    (Point { identity, position_m: self.at_angles_m(angles) }, uv_m(side, angles))
                }));
            }
            return;
        }
        let reach = FRAC_PI_4 / cells as f32;
        lattice.write(writer, |side, node| {
            let angles = self.angles(lattice, node);
            // The differences depend on the direction alone, so that no seam shows in the normals.
            let direction = angles.map(libm::tanf).normalize();
            let change = |along: Vec3| {
                self.surface_m(direction + along * reach)
                    - self.surface_m(direction - along * reach)
            };
            let (first, second) = direction.any_orthonormal_pair();
            let normal = change(first).cross(change(second));
            let tangent = change(side.u.reject_from_normalized(direction).normalize());
            Vertex::new(self.at_angles_m(angles), normal, tangent, uv_m(side, angles))
        });
    }
}
