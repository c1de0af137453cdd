//! Open surfaces whose normals are chosen freely: cards, ribbons and buttresses.

use glam::{Vec2, Vec3};
use landloom_mesh::{GroupKind, Shape, Vertex, Writer};

use super::parts::bytes;
use super::shade::Shade;

/// The most corners that one sheet has.
const MOST_CORNERS: usize = 32;

/// In how many steps normals give way to the surface's own, where tangents would flip otherwise.
const YIELDS: u32 = 5;

/// A corner of a sheet.
#[derive(Clone, Copy)]
pub struct Corner {
    pub position_m: Vec3,
    pub normal: Vec3,
    pub uv_m: Vec2,
    pub tint: Vec3,
    /// How open it is within its own clump or spray, which is finer than the crown's shade.
    pub openness: f32,
}

/// A spray of leaves: a diamond that is folded along its stalk, which is the layer's diagonal.
pub struct Kite {
    pub base_m: Vec3,
    /// From the base to the tip.
    pub stalk_m: Vec3,
    /// From the middle of the stalk to the right corner, before the fold.
    pub wing_m: Vec3,
    /// What the fold adds to both side corners.
    pub fold_m: Vec3,
}

/// One level's sheets.
#[derive(Default)]
pub struct Sheets {
    pub vertices: Vec<Vertex>,
    /// Each with its material slot.
    pub triangles: Vec<(u32, [u32; 3])>,
    /// How far a bent sheet lies from the curve that it follows.
    pub error_m: f32,
    /// For each triangle of the sheet in hand, its facing and the ways that `u` and `v` grow.
    frames: Vec<[Vec3; 3]>,
}

impl Sheets {
    /// Adds a kite. `look` gives the normal, the tint and the openness at a place, which is a
    /// share of the way along the stalk.
    pub fn kite(
        &mut self,
        slot: u32,
        uv_m: Vec2,
        kite: &Kite,
        look: impl Fn(Vec3, f32) -> (Vec3, Vec3, f32),
    ) {
        let middle_m = kite.base_m + 0.5 * kite.stalk_m + kite.fold_m;
        let corners = [
            (kite.base_m, Vec2::ZERO),
            (middle_m + kite.wing_m, Vec2::X),
            (kite.base_m + kite.stalk_m, Vec2::ONE),
            (middle_m - kite.wing_m, Vec2::Y),
        ];
        let corners = corners.map(|(position_m, at)| {
            let (normal, tint, openness) = look(position_m, 0.5 * at.element_sum());
            Corner { position_m, normal, uv_m: at * uv_m, tint, openness }
        });
        self.add(slot, &corners, &[[0, 1, 2], [0, 2, 3]]);
    }

    /// Adds rows of `columns` corners each.
    pub fn grid(&mut self, slot: u32, corners: &[Corner], columns: usize) {
        let firsts = (0..corners.len() - columns).filter(|first| first % columns + 1 < columns);
        let quads = firsts.map(|a| (a, a + 1, a + columns + 1, a + columns));
        let triangles: Vec<_> = quads.flat_map(|(a, b, c, d)| [[a, b, c], [a, c, d]]).collect();
        self.add(slot, corners, &triangles);
    }

    /// Adds triangles that are all wound one way. Each is turned to face with its normals.
    pub fn add(&mut self, slot: u32, corners: &[Corner], triangles: &[[usize; 3]]) {
        let mut sums = [[Vec3::ZERO; 3]; MOST_CORNERS];
        let mut agreement = 0.0;
        self.frames.clear();
        for triangle in triangles {
            let frame = frame(triangle.map(|corner| &corners[corner]));
            for &corner in triangle {
                sums[corner] = [0, 1, 2].map(|axis| sums[corner][axis] + frame[axis]);
                agreement += corners[corner].normal.dot(frame[0]);
            }
            self.frames.push(frame);
        }
        let first = self.vertices.len();
        for step in 0..=YIELDS {
            self.vertices.truncate(first);
            self.vertices.extend(corners.iter().zip(&sums).map(|(corner, &[facing, u, v])| {
                let mut normal = corner.normal.normalize_or(Vec3::Y);
                if step > 0 {
                    let front = facing.normalize_or(Vec3::Y) * agreement.signum();
                    normal = normal.lerp(front, step as f32 / YIELDS as f32).normalize_or(front);
                }
                let mut vertex = Vertex::new(corner.position_m, normal, u, corner.uv_m);
                vertex.colour = bytes(corner.tint, corner.openness);
                if vertex.bitangent().dot(v) < 0.0 { vertex.mirrored() } else { vertex }
            }));
            let vertices = &self.vertices[first..];
            if triangles.iter().zip(&self.frames).all(|(triangle, &[_, u, v])| {
                sum(vertices, triangle, Vertex::tangent_direction).dot(u) >= 0.0
                    && sum(vertices, triangle, Vertex::bitangent).dot(v) >= 0.0
            }) {
                break;
            }
        }
        for (triangle, frame) in triangles.iter().zip(&self.frames) {
            let normal = sum(&self.vertices[first..], triangle, |vertex| vertex.normal);
            let [a, b, c] = triangle.map(|corner| (first + corner) as u32);
            self.triangles
                .push((slot, if normal.dot(frame[0]) < 0.0 { [a, c, b] } else { [a, b, c] }));
        }
    }

    /// Bakes how open each vertex is to the sky.
    pub fn shade(&mut self, shade: &Shade) {
        for vertex in &mut self.vertices {
            let openness = f32::from(vertex.colour[3]) * shade.openness_at(vertex.position_m);
            vertex.colour[3] = (openness + 0.5) as u8;
        }
    }
}

impl Shape for Sheets {
    fn write(&self, writer: &mut Writer) {
        let ids: Vec<_> = self.vertices.iter().map(|&vertex| writer.vertex(vertex)).collect();
        writer.kind(GroupKind::Sheet).strays(self.error_m);
        for &(slot, corners) in &self.triangles {
            writer.material(slot).triangle(corners.map(|corner| ids[corner as usize]));
        }
    }
}

fn sum(vertices: &[Vertex], triangle: &[usize; 3], of: impl Fn(&Vertex) -> Vec3) -> Vec3 {
    triangle.iter().map(|&corner| of(&vertices[corner])).sum()
}

/// A triangle's facing, the way that `u` grows, and the way square to that in which `v` grows.
fn frame([a, b, c]: [&Corner; 3]) -> [Vec3; 3] {
    let (to_b, to_c) = (b.position_m - a.position_m, c.position_m - a.position_m);
    let (uv_b, uv_c) = (b.uv_m - a.uv_m, c.uv_m - a.uv_m);
    let handedness = uv_b.perp_dot(uv_c).signum();
    let facing = to_b.cross(to_c).normalize_or_zero();
    let u = (to_b * uv_c.y - to_c * uv_b.y).normalize_or_zero() * handedness;
    [facing, u, facing.cross(u) * handedness]
}
