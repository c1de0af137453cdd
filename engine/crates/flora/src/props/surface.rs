//! Closed surfaces of polygons, whose normals, tangents and UVs are worked out afterwards.

use glam::{Vec2, Vec3, Vec3Swizzles};
use landloom_mesh::{Mesh, Shape, Vertex, VertexId, Writer};

/// A point of a surface.
pub struct Spot {
    pub position_m: Vec3,
    pub tint: Vec3,
    pub openness: f32,
    /// The normals of the polygons that meet here, each as long as its say.
    facings: Vec<Vec3>,
}

/// The settings that apply to the polygons that follow.
#[derive(Clone, Copy)]
pub struct Finish {
    pub slot: u32,
    /// Polygons that meet at a greater angle have a hard edge.
    pub crease_degrees: f32,
    /// Multiplies a polygon's say in its corners' normals, which is otherwise its area.
    pub say: f32,
    /// Takes the place of the spots' tints, and is darkened by their shelter.
    pub tint: Option<Vec3>,
}

struct Triangle {
    spots: [usize; 3],
    uvs_m: Option<[Vec2; 3]>,
    /// The unit normal of its polygon.
    facing: Vec3,
    finish: Finish,
}

/// One level of a solid prop.
pub struct Surface {
    pub spots: Vec<Spot>,
    pub finish: Finish,
    triangles: Vec<Triangle>,
}

/// A vertex in the making, which sums the ways that `u` and `v` grow in its triangles.
struct Shared {
    spot: usize,
    normal: Vec3,
    uv_m: Vec2,
    tint: Option<Vec3>,
    ways: [Vec3; 2],
}

/// A surface that is ready to be written.
pub struct Solid {
    /// Each with its spot.
    vertices: Vec<(usize, Vertex)>,
    /// Each with its slot.
    triangles: Vec<(u32, [usize; 3])>,
    spots: usize,
}

impl Surface {
    pub fn new(crease_degrees: f32) -> Self {
        let finish = Finish { slot: 0, crease_degrees, say: 1.0, tint: None };
        Self { spots: Vec::new(), finish, triangles: Vec::new() }
    }

    /// Adds a point, whose `tone` multiplies what it is painted.
    pub fn spot(&mut self, position_m: Vec3, tone: f32) -> usize {
        let (tint, facings) = (Vec3::splat(tone), Vec::new());
        self.spots.push(Spot { position_m, tint, openness: 1.0, facings });
        self.spots.len() - 1
    }

    /// Adds a polygon, anticlockwise from outside, as a fan from `hub` or from its first corner.
    /// Where `uv_m` gives nothing, it is mapped from the nearest side of a box.
    pub fn polygon(
        &mut self,
        corners: &[usize],
        hub: Option<usize>,
        uv_m: impl Fn(usize, Vec3) -> Option<Vec2>,
    ) {
        let (count, first) = (corners.len(), self.triangles.len());
        let (apex, edges) = hub.map_or((corners[0], 1..count - 1), |hub| (hub, 0..count));
        let mut area = Vec3::ZERO;
        for edge in edges {
            let spots = [apex, corners[edge], corners[(edge + 1) % count]];
            let [a, b, c] = spots.map(|spot| self.spots[spot].position_m);
            area += (b - a).cross(c - a);
            let uvs_m = (|| Some([uv_m(spots[0], a)?, uv_m(spots[1], b)?, uv_m(spots[2], c)?]))();
            self.triangles.push(Triangle { spots, uvs_m, facing: area, finish: self.finish });
        }
        self.triangles[first..].iter_mut().for_each(|new| new.facing = area.normalize_or(Vec3::Y));
        for &spot in corners.iter().chain(&hub) {
            self.spots[spot].facings.push(area * self.finish.say);
        }
    }

    /// Multiplies the tint and the openness of each spot from number `first` on by what `look`
    /// gives for its position and its normal.
    pub fn paint(&mut self, first: usize, look: impl Fn(Vec3, Vec3) -> (Vec3, f32)) {
        for spot in &mut self.spots[first..] {
            let normal = spot.facings.iter().sum::<Vec3>().normalize_or(Vec3::Y);
            let (tint, openness) = look(spot.position_m, normal);
            spot.tint *= tint;
            spot.openness *= openness;
        }
    }

    /// Shares vertices where it can. A triangle that shared ones would misdescribe is left flat.
    pub fn solid(&self) -> Solid {
        let mut shared: Vec<Shared> = Vec::new();
        let mut at_spot = vec![Vec::<usize>::new(); self.spots.len()];
        let mut charted = Vec::with_capacity(self.triangles.len());
        for triangle in &self.triangles {
            let chart = Chart::of(triangle, triangle.spots.map(|k| self.spots[k].position_m));
            let least = libm::cosf(triangle.finish.crease_degrees.to_radians());
            let corners = [0, 1, 2].map(|corner| {
                let (spot, uv_m) = (triangle.spots[corner], chart.uvs_m[corner]);
                let is_smooth =
                    |other: &&Vec3| other.dot(triangle.facing) >= least * other.length();
                let normal: Vec3 = self.spots[spot].facings.iter().filter(is_smooth).sum();
                let (normal, tint) = (normal.normalize_or(chart.normal), triangle.finish.tint);
                let is_same = |it: &Shared| (it.normal, it.uv_m, it.tint) == (normal, uv_m, tint);
                let found = at_spot[spot].iter().copied().find(|&index| is_same(&shared[index]));
                let index = found.unwrap_or_else(|| {
                    at_spot[spot].push(shared.len());
                    shared.push(Shared { spot, normal, uv_m, tint, ways: [Vec3::ZERO; 2] });
                    shared.len() - 1
                });
                shared[index].ways = [0, 1].map(|axis| shared[index].ways[axis] + chart.ways[axis]);
                index
            });
            charted.push((triangle.finish.slot, corners, chart));
        }

        let mut vertices: Vec<_> = shared.iter().map(|it| self.vertex(it)).collect();
        let triangles = charted.into_iter().map(|(slot, corners, chart)| {
            if chart.suits(corners.map(|index| &vertices[index].1)) {
                return (slot, corners);
            }
            let flat = |index: usize| {
                let (normal, ways) = (chart.normal, chart.ways);
                vertices.push(self.vertex(&Shared { normal, ways, ..shared[index] }));
                vertices.len() - 1
            };
            (slot, corners.map(flat))
        });
        Solid { triangles: triangles.collect(), vertices, spots: self.spots.len() }
    }

    fn vertex(&self, shared: &Shared) -> (usize, Vertex) {
        let (spot, [u, v]) = (&self.spots[shared.spot], shared.ways);
        let mut vertex = Vertex::new(spot.position_m, shared.normal, u, shared.uv_m);
        let colour =
            shared.tint.map_or(spot.tint, |tint| tint * spot.openness).extend(spot.openness);
        vertex.colour = colour.to_array().map(|share| (share * 255.0 + 0.5) as u8);
        (shared.spot, if vertex.bitangent().dot(v) < 0.0 { vertex.mirrored() } else { vertex })
    }
}

/// How one triangle is mapped.
struct Chart {
    normal: Vec3,
    uvs_m: [Vec2; 3],
    /// The way that `u` grows, and the way square to that in which `v` grows.
    ways: [Vec3; 2],
}

impl Chart {
    /// Takes the first of the triangle's own UVs and its polygon's box side that stretches little.
    fn of(triangle: &Triangle, positions_m: [Vec3; 3]) -> Self {
        let (to_b, to_c) = (positions_m[1] - positions_m[0], positions_m[2] - positions_m[0]);
        let normal = to_b.cross(to_c).normalize_or(triangle.facing);
        // Every upright side has `v` upward, so that beds lie level.
        let boxed = |facing: Vec3| {
            positions_m.map([Vec3::zy, Vec3::xz, Vec3::xy][facing.abs().max_position()])
        };
        let slopes = |[a, b, c]: [Vec2; 3]| {
            let (b, c) = (b - a, c - a);
            [to_b * c.y - to_c * b.y, to_c * b.x - to_b * c.x].map(|way| way / b.perp_dot(c))
        };
        let is_even = |uvs_m: &[Vec2; 3]| {
            const LIMIT: f32 = 0.95 * Mesh::UV_STRETCH_LIMIT;
            let [u, v] = slopes(*uvs_m);
            // This is at least the larger singular value.
            let most = (u.length_squared() + v.length_squared()).sqrt();
            most < LIMIT && most < LIMIT * u.cross(v).length()
        };
        let mut choices = triangle.uvs_m.into_iter().chain([boxed(triangle.facing)]);
        let uvs_m = choices.find(is_even).unwrap_or_else(|| boxed(normal));
        let [u, v] = slopes(uvs_m);
        Self { normal, uvs_m, ways: [u, v.reject_from(u)].map(Vec3::normalize_or_zero) }
    }

    fn suits(&self, corners: [&Vertex; 3]) -> bool {
        let agree = |way: Vec3, of: fn(&Vertex) -> Vec3| {
            corners.into_iter().map(of).sum::<Vec3>().dot(way) > 0.0
        };
        agree(self.normal, |vertex| vertex.normal)
            && agree(self.ways[0], Vertex::tangent_direction)
            && agree(self.ways[1], Vertex::bitangent)
    }
}

impl Shape for Solid {
    fn write(&self, writer: &mut Writer) {
        let mut firsts: Vec<Option<VertexId>> = vec![None; self.spots];
        let write = |&(spot, vertex): &(usize, Vertex)| match firsts[spot] {
            Some(first) => writer.split(first, vertex),
            None => *firsts[spot].insert(writer.vertex(vertex)),
        };
        let ids: Vec<_> = self.vertices.iter().map(write).collect();
        for &(slot, corners) in &self.triangles {
            writer.material(slot).triangle(corners.map(|corner| ids[corner]));
        }
    }
}
