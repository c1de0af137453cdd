//! Polygons, and their normals, UVs and colours.

use glam::{Vec2, Vec3, vec3};
use landloom_base::scramble;
use landloom_mesh::Vertex;

use super::Draft;
use crate::Stuff;
use crate::look::Paint;

const MOST_CORNERS: usize = 24;
/// Twice the area of the least triangle that is kept.
const LEAST_AREA_M2: f32 = 2e-5;
/// How much lighter or darker weather has left one corner than the next.
const MOTTLE: f32 = 0.07;
/// How much of the sky is lost to a face that looks straight down.
const UNDERSIDE: f32 = 0.4;

#[derive(Clone, Copy)]
pub struct Corner {
    at: Vec3,
    /// Zero for the polygon's own.
    normal: Vec3,
    uv: Option<Vec2>,
    open: f32,
}

impl Corner {
    pub fn new(at: Vec3) -> Self {
        Self { at, normal: Vec3::ZERO, uv: None, open: 1.0 }
    }

    pub fn smooth(self, normal: Vec3) -> Self {
        Self { normal, ..self }
    }

    /// Give all of a polygon's corners UVs, or none.
    pub fn mapped(self, u: f32, v: f32) -> Self {
        Self { uv: Some(Vec2::new(u, v)), ..self }
    }

    pub fn shaded(self, open: f32) -> Self {
        Self { open, ..self }
    }
}

impl Draft {
    /// A flat, convex polygon that is seen from the side that `out` points to.
    pub fn face<const N: usize>(&mut self, paint: Paint, out: Vec3, points: [Vec3; N]) {
        self.polygon(paint, out, Vec3::Y, &points.map(Corner::new));
    }

    /// The same, seen from both sides.
    pub fn sheet<const N: usize>(&mut self, paint: Paint, points: [Vec3; N]) {
        let out = (points[1] - points[0]).cross(points[N - 1] - points[0]);
        self.face(paint, out, points);
        self.face(paint, -out, points);
    }

    /// An upright rectangle that faces z.
    pub fn panel(&mut self, paint: Paint, [x0, x1]: [f32; 2], [y0, y1]: [f32; 2], z: f32) {
        let points = [vec3(x0, y0, z), vec3(x1, y0, z), vec3(x1, y1, z), vec3(x0, y1, z)];
        self.face(paint, Vec3::Z, points);
    }

    /// A polygon that its first corner sees all of. Unless the corners have UVs, `v` follows `grain`.
    pub fn polygon(&mut self, paint: Paint, out: Vec3, grain: Vec3, corners: &[Corner]) {
        if !self.is_drawn {
            return corners.iter().for_each(|corner| self.reaches(corner.at));
        }
        let mut points = [Vec3::ZERO; MOST_CORNERS];
        let points = &mut points[..corners.len()];
        points.iter_mut().zip(corners).for_each(|(point, corner)| *point = self.own(corner.at));
        let spans = |at: usize| (points[at] - points[0]).cross(points[at + 1] - points[0]);
        let fan = 1..corners.len() - 1;
        let area: Vec3 = fan.clone().map(spans).sum();
        if area.length() < LEAST_AREA_M2 {
            return;
        }
        let winding = if area.dot(self.turned_normal(out)) < 0.0 { -1.0 } else { 1.0 };
        let normal = area.normalize() * winding;
        let across = (self.turn * grain).cross(normal);
        let is_level = across.length_squared() < 1e-3 * grain.length_squared();
        let across = if is_level { (self.turn * Vec3::NEG_Z).cross(normal) } else { across };
        let across = across.normalize_or(normal.any_orthonormal_vector());
        let flat = |point: Vec3| Vec2::new(point.dot(across), point.dot(normal.cross(across)));
        let uv = |at: usize| corners[at].uv.unwrap_or_else(|| flat(points[at]));

        let first = self.vertices.len() as u32;
        let (mut tangent, mut uv_area) = (Vec3::ZERO, 0.0);
        // Slivers go, and so does what a tiny structure has folded over.
        for at in fan.filter(|&at| {
            let twice_area = spans(at).dot(normal) * winding;
            twice_area > LEAST_AREA_M2.max(0.5 * spans(at).length())
        }) {
            let (to_b, to_c) = (uv(at) - uv(0), uv(at + 1) - uv(0));
            tangent += (points[at] - points[0]) * to_c.y - (points[at + 1] - points[0]) * to_b.y;
            uv_area += to_b.perp_dot(to_c);
            let [b, c] = if winding > 0.0 { [at, at + 1] } else { [at + 1, at] };
            self.triangles.push((paint.stuff, [first, first + b as u32, first + c as u32]));
        }
        let lit = 1.0 + UNDERSIDE * normal.y.min(0.0);
        for (at, corner) in corners.iter().enumerate() {
            let smooth = self.turned_normal(corner.normal).normalize_or_zero();
            let normal = if smooth.dot(normal) > 0.3 { smooth } else { normal };
            let mut vertex = Vertex::new(points[at], normal, tangent * uv_area.signum(), uv(at));
            let open = if paint.stuff == Stuff::Glass { 1.0 } else { corner.open * lit };
            let colour = paint.colour * mottle(points[at]);
            let byte = |share: f32| (share * 255.0 + 0.5) as u8;
            vertex.colour = [colour.x, colour.y, colour.z, paint.open * open].map(byte);
            self.vertices.push(if uv_area * winding < 0.0 { vertex.mirrored() } else { vertex });
        }
    }

    fn turned_normal(&self, normal: Vec3) -> Vec3 {
        let normal = self.turn * normal;
        normal.with_x(normal.x - self.slope * normal.y)
    }
}

fn mottle(point: Vec3) -> f32 {
    let cell = (point * 7.3 + 0.37).as_ivec3().as_uvec3();
    let bits =
        scramble(cell.x ^ cell.y.wrapping_mul(0x1e37_79b1) ^ cell.z.wrapping_mul(0x65eb_ca77));
    1.0 + MOTTLE * ((bits >> 16) as f32 / 32_768.0 - 1.0)
}
