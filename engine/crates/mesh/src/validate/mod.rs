//! The validator. It follows any arrays safely, however damaged.

mod report;
mod solids;

use glam::DVec3;

pub use report::{Check, Fault, Report};

use crate::writer::held_bytes;
use crate::{Bounds, Mesh, Vertex};

/// How far from 1 a unit length, and from 0 a right angle's cosine, may be.
const ROUNDING: f32 = 2e-3;

/// A triangle has no area if its height is under this share of its longest side.
const THINNEST: f64 = 1e-7;

impl Mesh {
    /// The UV stretch that [`Self::validate`] allows. A steeply tapering tube comes close to it.
    pub const UV_STRETCH_LIMIT: f32 = 4.0;

    /// Runs every [`Check`], and reports what the mesh costs.
    pub fn validate(&self) -> Report {
        self.validate_with(Self::UV_STRETCH_LIMIT)
    }

    /// Validates with another limit on the factor between UV distances and real ones.
    pub fn validate_with(&self, uv_stretch_limit: f32) -> Report {
        let lists =
            held_bytes(&self.vertices) + held_bytes(&self.identities) + held_bytes(&self.groups);
        let mut report = Report {
            faults: Vec::new(),
            vertices: self.vertices.len(),
            triangles: self.triangle_count(),
            index_width_bytes: self.indices.width_bytes(),
            stride_bytes: size_of::<Vertex>(),
            bytes: self.vertex_bytes().len() + self.indices.bytes().len(),
            build_time: self.build_time,
            peak_memory_bytes: lists + self.indices.bytes().len() + self.scratch_bytes,
            uv_stretch: 1.0,
        };
        self.check_vertices(&mut report);
        self.check_groups(&mut report);
        for (position, index) in self.indices.iter().enumerate() {
            if index as usize >= self.vertices.len() {
                report.note(Check::IndexOutOfRange, position);
            }
        }
        for (triangle, corners) in self.indices.triangles().enumerate() {
            let corner = |index: u32| self.vertices.get(index as usize).filter(|v| v.is_finite());
            if let [Some(a), Some(b), Some(c)] = corners.map(corner) {
                check_triangle([a, b, c], triangle, uv_stretch_limit, &mut report);
            }
        }
        solids::check(self, &mut report);
        report
    }

    fn check_vertices(&self, report: &mut Report) {
        for (index, vertex) in self.vertices.iter().enumerate() {
            let tangent = vertex.tangent_direction();
            if !vertex.is_finite() {
                report.note(Check::NotFinite, index);
            } else if (vertex.normal.length() - 1.0).abs() > ROUNDING {
                report.note(Check::NormalNotUnit, index);
            } else if (tangent.length() - 1.0).abs() > ROUNDING
                || tangent.dot(vertex.normal).abs() > ROUNDING
                || vertex.tangent[3].abs() != 1.0
            {
                report.note(Check::TangentMalformed, index);
            }
        }
        let positions = self.vertices.iter().map(|vertex| vertex.position_m);
        if positions.clone().all(|at| at.is_finite()) && self.bounds != Bounds::around(positions) {
            report.note(Check::WrongBounds, 0);
        }
    }

    fn check_groups(&self, report: &mut Report) {
        let mut covered = 0;
        for group in &self.groups {
            let (start, end) = (group.indices.start as usize, group.indices.end as usize);
            if start < covered || end < start || end > self.indices.len() {
                report.note(Check::GroupOverlap, start);
            } else if start > covered || !end.is_multiple_of(3) {
                report.note(Check::GroupGap, if start > covered { covered } else { end });
            }
            covered = covered.max(end);
        }
        if covered < self.indices.len() {
            report.note(Check::GroupGap, covered);
        }
    }
}

fn check_triangle(corners: [&Vertex; 3], triangle: usize, stretch_limit: f32, report: &mut Report) {
    let [a, b, c] = corners.map(|corner| corner.position_m.as_dvec3());
    let (to_b, to_c) = (b - a, c - a);
    let facing = to_b.cross(to_c);
    let longest = [to_b, to_c, c - b].map(DVec3::length_squared).into_iter().fold(0.0, f64::max);
    if facing.length() <= THINNEST * longest {
        return report.note(Check::NoArea, triangle);
    }
    // A right angle passes, as on a leaf card whose normals lie in its own plane.
    let opposes = |direction: DVec3, of: fn(&Vertex) -> glam::Vec3| {
        let sum: DVec3 = corners.iter().map(|corner| of(corner).as_dvec3()).sum();
        sum.dot(direction.normalize_or_zero()) < -f64::from(ROUNDING)
    };
    if opposes(facing, |corner| corner.normal) {
        report.note(Check::FacesInward, triangle);
    }

    let [uv_b, uv_c] = [1, 2].map(|k| corners[k].uv_m.as_dvec2() - corners[0].uv_m.as_dvec2());
    let uv_area = uv_b.perp_dot(uv_c);
    let mut stretch = f32::INFINITY;
    if uv_area != 0.0 {
        let along_u = (to_b * uv_c.y - to_c * uv_b.y) / uv_area;
        let along_v = (to_c * uv_b.x - to_b * uv_c.x) / uv_area;
        // On a sheared chart the bitangent follows only the part of `v` that is square to `u`.
        let across_u = along_v.reject_from(along_u);
        if opposes(along_u, Vertex::tangent_direction) || opposes(across_u, Vertex::bitangent) {
            report.note(Check::TangentFlipped, triangle);
        }
        // The singular values of the map from UVs to metres.
        let (uu, vv) = (along_u.length_squared(), along_v.length_squared());
        let most = (0.5 * (uu + vv) + libm::hypot(0.5 * (uu - vv), along_u.dot(along_v))).sqrt();
        let least = facing.length() / uv_area.abs() / most;
        stretch = most.max(1.0 / least) as f32;
    }
    report.uv_stretch = report.uv_stretch.max(stretch);
    if stretch > stretch_limit {
        report.note(Check::StretchedUvs, triangle);
    }
}
