//! One prop that stands whole.

use std::sync::Arc;

use glam::{DQuat, DVec3};

use crate::Template;
use crate::debris::turn_by;
use crate::kind::Kind;

/// Names a prop in its [`Breakables`](crate::Breakables), which never uses it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BreakableId(pub(crate) u64);

/// A prop that stands whole, and upright.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Breakable {
    /// Its name while it stands.
    pub id: BreakableId,
    /// The middle of its foot.
    pub position: DVec3,
    /// Its turn, anticlockwise from above.
    pub yaw_degrees: f64,
    /// Multiplies its kind's size.
    pub scale: f64,
    /// Half of its width, at that scale.
    pub radius_m: f64,
    /// Its height, at that scale.
    pub height_m: f64,
    pub(crate) kind: Arc<Kind>,
}

/// Where a ray meets a prop.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BreakableHit {
    /// The prop.
    pub id: BreakableId,
    /// The place on its surface.
    pub position: DVec3,
    /// From the ray's origin.
    pub distance_m: f64,
}

impl Breakable {
    /// The name of its kind.
    pub fn kind(&self) -> &str {
        &self.kind.name
    }

    /// Its geometry, which all of its kind share.
    pub fn template(&self) -> &Template {
        self.kind.whole()
    }

    /// Its yaw, as a rotation.
    pub fn rotation(&self) -> DQuat {
        turn_by(DVec3::Y * self.yaw_degrees.to_radians())
    }

    pub(crate) fn become_a(&mut self, kind: &Arc<Kind>) {
        kind.prepare();
        (self.radius_m, self.height_m) = (kind.radius_m * self.scale, kind.height_m * self.scale);
        self.kind = Arc::clone(kind);
    }

    /// How far along a unit direction a ray meets its triangles (Möller and Trumbore 1997).
    pub(crate) fn distance_along(&self, origin: DVec3, direction: DVec3) -> Option<f64> {
        let (from, reach_m) = (origin - self.position, self.template().reach_m() * self.scale);
        if (from - direction * from.dot(direction).min(0.0)).length() > reach_m {
            return None;
        }
        let (back, mesh) = (self.rotation().inverse(), self.template().mesh());
        let (from, way) = (back * from / self.scale, back * direction);
        let distances = mesh.indices.triangles().filter_map(|corners| {
            let [a, b, c] = corners.map(|at| mesh.vertices[at as usize].position_m.as_dvec3());
            let (across, turned) = (way.cross(c - a), (from - a).cross(b - a));
            let area = (b - a).dot(across);
            let (u, v) = ((from - a).dot(across) / area, way.dot(turned) / area);
            let distance = (c - a).dot(turned) / area;
            // With a margin, so that no ray slips along the edge between two triangles.
            (u.min(v) >= -1e-9 && u + v <= 1.0 + 1e-9 && distance >= 0.0).then_some(distance)
        });
        distances.reduce(f64::min).map(|distance| distance * self.scale)
    }
}
