//! The triangles that cover solids.

use glam::{DVec2, DVec3, Vec3};
use landloom_mesh::{Group, GroupKind, Mesh, Vertex};

use super::{Face, Side, Solid};

/// A mesh in the making. Each face is a chart of its own.
#[derive(Default)]
pub struct Skin {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    groups: Vec<Group>,
}

impl Skin {
    /// Outer faces in slot 0 and broken ones in slot 1, measured from `origin_m`.
    pub fn of(solid: &Solid, origin_m: DVec3) -> Self {
        let mut skin = Self::default();
        skin.cover(solid, Side::Outer, 0, origin_m);
        skin.cover(solid, Side::Broken, 1, origin_m);
        skin
    }

    pub fn cover(&mut self, solid: &Solid, side: Side, slot: u32, origin_m: DVec3) {
        let start = self.indices.len() as u32;
        for face in solid.cells.iter().flatten().filter(|face| face.side == side) {
            self.fill(face, |point| solid.points[point as usize] - origin_m);
        }
        let indices = start..self.indices.len() as u32;
        if !indices.is_empty() {
            self.groups.push(Group::new(slot, GroupKind::Solid, indices));
        }
    }

    pub fn into_mesh(self) -> Mesh {
        Mesh::from_arrays(self.vertices, self.indices, self.groups)
    }

    fn fill(&mut self, face: &Face, place_of: impl Fn(u32) -> DVec3) {
        let (along_u, _) = face.normal.normalize_or(DVec3::Y).any_orthonormal_pair();
        let along_v = face.normal.cross(along_u);
        // UVs start at the face, where single precision is finest.
        let anchor = place_of(face.corners[0].point).as_vec3().as_dvec3();
        let vertex = |place: DVec3, normal: Vec3, tone: f32, openness: f32| {
            let offset = place.as_vec3().as_dvec3() - anchor;
            let uv_m = DVec2::new(offset.dot(along_u), offset.dot(along_v)).as_vec2();
            let mut vertex = Vertex::new(place.as_vec3(), normal, along_u.as_vec3(), uv_m);
            vertex.colour = [tone, tone, tone, openness].map(|share| (255.0 * share + 0.5) as u8);
            vertex
        };
        let (first, count) = (self.vertices.len(), face.corners.len());
        let corners = face.corners.iter();
        self.vertices
            .extend(corners.map(|it| vertex(place_of(it.point), it.normal, it.tone, it.openness)));

        let triangles: Vec<[usize; 3]> = match apex(&self.vertices[first..]) {
            Some(apex) => {
                (1..count - 1).map(|at| [0, at, at + 1].map(|it| (apex + it) % count)).collect()
            }
            None => {
                let corners = || face.corners.iter();
                self.vertices.push(vertex(
                    corners().map(|it| place_of(it.point)).sum::<DVec3>() / count as f64,
                    corners().map(|it| it.normal).sum(),
                    corners().map(|it| it.tone).sum::<f32>() / count as f32,
                    corners().map(|it| it.openness).sum::<f32>() / count as f32,
                ));
                (0..count).map(|at| [count, at, (at + 1) % count]).collect()
            }
        };
        for triangle in triangles {
            let [a, b, c] = triangle.map(|corner| self.vertices[first + corner].position_m);
            // Points that have rounded to one are one, and the surface stays closed without this.
            if a != b && b != c && c != a {
                self.indices.extend(triangle.map(|corner| (first + corner) as u32));
            }
        }
    }
}

/// A corner from which a fan has no needle. With none, corners lie in line, and the fan has to
/// start from the middle.
fn apex(corners: &[Vertex]) -> Option<usize> {
    /// The least share of the polygon that a triangle may be.
    const LEAST_SHARE: f32 = 0.003;
    let count = corners.len();
    let areas = |apex: usize| {
        let uv = move |step: usize| corners[(apex + step) % count].uv_m;
        (1..count - 1).map(move |step| (uv(step) - uv(0)).perp_dot(uv(step + 1) - uv(0)))
    };
    let least = LEAST_SHARE * areas(0).sum::<f32>();
    (0..count).find(|&apex| count == 3 || areas(apex).all(|area| area > least))
}
