//! An ellipsoid pushed in and out along its radii.

use std::f32::consts::FRAC_PI_4;

use glam::{UVec3, Vec2, Vec3};
use landloom_base::scramble;

use super::cube::{Lattice, SIDES, Side};
use super::facets;
use crate::writer::held_bytes;
use crate::{Chart, GroupKind, Point, Shape, Vertex, Writer};

/// The cells a side that are tried in turn against a tolerance.
const LADDER: [u32; 14] = [2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 26, 34, 48, 64];

/// The error is sampled at least this densely, and then raised by the margin.
const SAMPLES_A_RADIAN: f32 = 32.0;
const ERROR_MARGIN: f32 = 1.1;

/// UVs are measured in this many steps across a side, whatever the detail.
const RULER_STEPS: usize = 12;

/// How far a faceted node is moved off the lattice, in cells. From 0.25, triangles could flip.
const JITTER: f32 = 0.22;

/// The share of the tolerance that the lattice may use before it is merged into facets.
const LATTICE_SHARE: f32 = 0.6;

/// How a solid is cut into triangles at one level of detail.
#[derive(Default)]
pub struct Cut {
    cells: u32,
    error_m: f32,
    /// These two are empty unless it is faceted. Points are listed by identity.
    points_m: Vec<Vec3>,
    facets: Vec<[u32; 3]>,
    /// The memory that finding it took.
    pub bytes: usize,
}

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

    /// Makes every triangle flat. Within a tolerance, they merge into facets that follow the ridges.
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

    /// The largest gap along a radius between a triangle and the surface. Stops past `enough_m`.
    fn gap_m(&self, [a, b, c]: [Vec3; 3], enough_m: f32) -> f32 {
        let [p, q, r] = [a, b, c].map(|corner_m| (corner_m / self.radii_m).normalize());
        let widest = p.distance(q).max(q.distance(r)).max(r.distance(p));
        let steps = ((widest * SAMPLES_A_RADIAN) as u32).max(4);
        let mut worst_m = 0.0_f32;
        for (i, j) in (0..steps).flat_map(|i| (0..=steps - i).map(move |j| (i, j))) {
            let flat_m = a + ((b - a) * i as f32 + (c - a) * j as f32) / steps as f32;
            let gap_m = flat_m.distance(self.surface_m(flat_m / self.radii_m));
            worst_m = worst_m.max(ERROR_MARGIN * gap_m);
            if worst_m > enough_m {
                break;
            }
        }
        worst_m
    }

    /// The lattice of `cells` a side, unless it strays by more than `enough_m`.
    fn lattice_within(&self, cells: u32, enough_m: f32) -> Option<Cut> {
        let lattice = Lattice { cells };
        let error_m = lattice.all_triangles().try_fold(0.0_f32, |worst_m, nodes| {
            let corners_m = nodes.map(|node| self.at_angles_m(self.angles(lattice, node)));
            Some(worst_m.max(self.gap_m(corners_m, enough_m))).filter(|&m| m <= enough_m)
        })?;
        Some(Cut { cells, error_m, bytes: size_of::<Cut>(), ..Cut::default() })
    }

    fn cut(&self, segments: Option<u32>, tolerance_m: f32) -> Cut {
        let lattice_m = tolerance_m * if self.is_faceted { LATTICE_SHARE } else { 1.0 };
        let [coarser @ .., finest] = LADDER;
        let ladder = coarser.into_iter().filter(|_| segments.is_none());
        let cells = segments.map_or(finest, |segments| segments.div_ceil(4).max(2));
        let tries = ladder.map(|cells| (cells, lattice_m)).chain([(cells, f32::INFINITY)]);
        let found = tries.into_iter().find_map(|(cells, m)| self.lattice_within(cells, m));
        let mut cut = found.unwrap_or(Cut { cells, ..Cut::default() });
        if self.is_faceted {
            let lattice = Lattice { cells: cut.cells };
            cut.points_m = vec![Vec3::ZERO; lattice.identities() as usize];
            for node in
                SIDES.iter().flat_map(|&s| lattice.places().map(move |at| lattice.node(s, at)))
            {
                cut.points_m[lattice.identity(node) as usize] =
                    self.at_angles_m(self.angles(lattice, node));
            }
            cut.facets =
                lattice.all_triangles().map(|t| t.map(|node| lattice.identity(node))).collect();
            let gap_m = |facet, enough_m| self.gap_m(facet, enough_m);
            cut.bytes += held_bytes(&cut.points_m)
                + facets::merge(&cut.points_m, &mut cut.facets, tolerance_m, gap_m);
            let facets = cut.facets.iter().map(|facet| facet.map(|k| cut.points_m[k as usize]));
            cut.error_m = facets.map(|facet| gap_m(facet, f32::INFINITY)).fold(0.0, f32::max);
        }
        cut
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
        let Some(cut) = writer.search(|| self.cut(segments, tolerance_m)) else { return };
        writer.kind(GroupKind::Solid).strays(cut.error_m);
        let lattice = Lattice { cells: cut.cells };
        if self.is_faceted {
            let first =
                writer.smoothing(None).chart(Chart::PerFace).new_identities(lattice.identities());
            let point =
                |k: u32| Point { identity: first + k, position_m: cut.points_m[k as usize] };
            for facet in &cut.facets {
                writer.face(&facet.map(point));
            }
            return;
        }
        let rulers_m =
            SIDES.map(|side| [side.u, side.v].map(|axis| self.ruler_m(side.normal, axis)));
        let uv_m = |side: Side, angles: Vec3| {
            let number = SIDES.iter().position(|other| other.normal == side.normal).unwrap_or(0);
            let [u_m, v_m] = &rulers_m[number];
            Vec2::new(read_m(u_m, angles.dot(side.u)), read_m(v_m, angles.dot(side.v)))
        };
        let reach = FRAC_PI_4 / cut.cells as f32;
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
