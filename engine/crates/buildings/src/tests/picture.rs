//! A mesh seen from infinitely far away, as far as it stands above the ground.

use glam::{IVec2, Mat3, Vec2, Vec3, Vec3Swizzles};
use landloom_mesh::{Bounds, Mesh};
use landloom_world::{Structure, StructureKind};

const SIDE: i32 = 128;

pub struct Picture {
    pixel_m: f32,
    /// How near the nearest front is, and the nearest back.
    nearness_m: Vec<[f32; 2]>,
}

impl Picture {
    pub fn of(mesh: &Mesh, structure: &Structure, frame: Bounds, toward: Vec3) -> Self {
        let (toward, right) = (toward.normalize(), Vec3::Y.cross(toward).normalize());
        let view = Mat3::from_cols(right, toward.cross(right), toward).transpose();
        let pixel_m = 2.0 * frame.radius_m() / SIDE as f32;
        let ground_m = match structure.kind {
            StructureKind::Bridge => -structure.size_m.y,
            StructureKind::Boat => 0.2,
            _ => -0.15,
        };
        let mut nearness_m = vec![[f32::MIN; 2]; (SIDE * SIDE) as usize];
        for corners in mesh.indices.triangles() {
            let points = corners.map(|at| mesh.vertices[at as usize].position_m);
            let seen = points.map(|point| view * (point - frame.centre_m()));
            let [a, b, c] = seen.map(|at| at.xy() / pixel_m + SIDE as f32 / 2.0);
            let area = (b - a).perp_dot(c - a);
            for pixel in between(a.min(b).min(c).as_ivec2(), a.max(b).max(c).as_ivec2() + 1) {
                let at = pixel.as_vec2();
                let part = |from: Vec2, to: Vec2| (from - at).perp_dot(to - at) / area;
                let shares = Vec3::new(part(b, c), part(c, a), part(a, b));
                if shares.cmpge(Vec3::ZERO).all()
                    && shares.dot(points.map(|it| it.y).into()) > ground_m
                {
                    let nearest_m = &mut nearness_m[(pixel.y * SIDE + pixel.x) as usize]
                        [usize::from(area < 0.0)];
                    *nearest_m = nearest_m.max(shares.dot(seen.map(|it| it.z).into()));
                }
            }
        }
        Self { pixel_m, nearness_m }
    }

    fn covers(&self, pixel: IVec2) -> bool {
        self.nearness_m[(pixel.y * SIDE + pixel.x) as usize] != [f32::MIN; 2]
    }

    /// The share of its pixels in which a face is seen from behind.
    pub fn share_of_backs(&self) -> f32 {
        let backs = self.nearness_m.iter().filter(|[front_m, back_m]| *back_m > front_m + 0.02);
        backs.count() as f32 / all().filter(|&pixel| self.covers(pixel)).count().max(1) as f32
    }

    /// How many pixels of its parts that are `thick_m` across lie over `reach_m` from all of another.
    pub fn beyond(&self, other: &Self, thick_m: f32, reach_m: f32) -> usize {
        let about = |pixel: IVec2, radius_m: f32| {
            let radius = (radius_m / self.pixel_m).ceil() as i32;
            between(pixel - radius, pixel + radius)
        };
        // A pole may fall between the pixels of either, so a lone row of them counts for nothing.
        let strays = |&pixel: &IVec2| {
            !other.covers(pixel)
                && about(pixel, (thick_m / 2.0).max(self.pixel_m)).all(|near| self.covers(near))
                && !about(pixel, reach_m).any(|near| other.covers(near))
        };
        all().filter(|&pixel| self.covers(pixel)).filter(strays).count()
    }
}

fn all() -> impl Iterator<Item = IVec2> {
    between(IVec2::ZERO, IVec2::splat(SIDE))
}

fn between(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    let (first, last) = (first.max(IVec2::ZERO), last.min(IVec2::splat(SIDE - 1)));
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
}
