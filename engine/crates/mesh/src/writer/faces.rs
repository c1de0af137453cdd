//! Faces between shared points, whose normals, tangents, UVs and splits the writer works out.

use glam::{Vec2, Vec3};

use super::smoothing::Key;
use super::{Writer, held_bytes};
use crate::polygon::Triangulator;
use crate::vertex::{square_to, up_along};
use crate::{MeshError, Vertex};

/// A point of the surface, which faces share. It belongs to the placement that it was made in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub(crate) identity: u32,
    pub(crate) position_m: Vec3,
}

/// How faces get their UVs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Chart {
    /// Each face is laid flat, with `u` level and `v` up its slope, or north if it has none.
    /// Faces in one plane line up.
    PerFace,
    /// Faces are projected on to one plane. Those that turn their back on it are mirrored.
    Plane {
        /// Where the UVs are zero.
        origin_m: Vec3,
        /// The direction in which `u` grows.
        u: Vec3,
        /// The direction in which `v` grows, which is made square to `u`.
        v: Vec3,
    },
}

#[derive(Default)]
pub struct Scratch {
    corners: Vec<(Point, Vec2)>,
    flat: Vec<Vec2>,
    indices: Vec<u32>,
    triangulator: Triangulator,
}

impl Scratch {
    pub fn held_bytes(&self) -> usize {
        let lists = held_bytes(&self.corners) + held_bytes(&self.flat) + held_bytes(&self.indices);
        lists + self.triangulator.held_bytes()
    }
}

impl Writer {
    /// Makes a point for faces to share.
    pub fn point(&mut self, position_m: Vec3) -> Point {
        Point { identity: self.new_identities(1), position_m }
    }

    /// Sets the smoothing group of the faces that follow. Faces of one group share a normal where
    /// they share a point, weighted by their angles there. With `None`, as at first, each is flat.
    pub fn smoothing(&mut self, group: Option<u32>) -> &mut Self {
        self.style.smoothing = group;
        self
    }

    /// Starts a new UV chart. No vertex is shared between charts.
    pub fn chart(&mut self, chart: Chart) -> &mut Self {
        self.style.chart = chart;
        self.style.chart_number = self.new_chart_number();
        self
    }

    /// Writes a flat polygon, anticlockwise seen from outside. It may be concave.
    pub fn face(&mut self, points: &[Point]) -> &mut Self {
        let (origin_m, u, v, chart) = match self.style.chart {
            Chart::PerFace => {
                let normal = normal_of(points.iter().map(|point| point.position_m));
                let v = up_along(normal);
                (Vec3::ZERO, v.cross(normal), v, self.new_chart_number())
            }
            Chart::Plane { origin_m, u, v } => {
                let u = u.normalize_or_zero();
                (origin_m, u, square_to(u, v), self.style.chart_number)
            }
        };
        let uv = |offset_m: Vec3| Vec2::new(offset_m.dot(u), offset_m.dot(v));
        self.polygon(points.iter().map(|&point| (point, uv(point.position_m - origin_m))), chart)
    }

    /// Writes a polygon with a UV for each corner, in the current chart. Where two faces give a
    /// point different UVs, there is a seam.
    pub fn mapped_face(&mut self, corners: &[(Point, Vec2)]) -> &mut Self {
        self.polygon(corners.iter().copied(), self.style.chart_number)
    }

    fn new_chart_number(&mut self) -> u32 {
        self.charts = self.charts.wrapping_add(1);
        self.charts
    }

    fn polygon(&mut self, corners: impl Iterator<Item = (Point, Vec2)>, chart: u32) -> &mut Self {
        if !self.has_failed() {
            let mut scratch = std::mem::take(&mut self.face_scratch);
            scratch.corners.clear();
            scratch.corners.extend(corners);
            if let Err(error) = self.fill(&mut scratch, chart) {
                self.fail(error);
            }
            self.face_scratch = scratch;
        }
        self
    }

    fn fill(&mut self, scratch: &mut Scratch, chart: u32) -> Result<(), MeshError> {
        let Scratch { corners, flat, indices, triangulator } = scratch;
        let position = |corner: usize| corners[corner % corners.len()].0.position_m;
        let normal = normal_of((0..corners.len()).map(position));
        if normal == Vec3::ZERO {
            return Err(MeshError::Face("has no area, or is not finite"));
        }
        let (up, first_m) = (up_along(normal), position(0));
        let flatten = |offset_m: Vec3| Vec2::new(offset_m.dot(up.cross(normal)), offset_m.dot(up));
        flat.clear();
        flat.extend((0..corners.len()).map(|corner| flatten(position(corner) - first_m)));
        let triangles = triangulator.fill(flat).map_err(MeshError::Face)?;

        let (mut tangent, mut uv_area) = (Vec3::ZERO, 0.0);
        for triangle in triangles {
            let [a, b, c] = triangle.map(|corner| corners[corner as usize]);
            let (to_b, to_c) = (b.0.position_m - a.0.position_m, c.0.position_m - a.0.position_m);
            tangent += to_b * (c.1 - a.1).y - to_c * (b.1 - a.1).y;
            uv_area += (b.1 - a.1).perp_dot(c.1 - a.1);
        }
        let mirrored = uv_area < 0.0;
        let tangent = tangent.normalize_or_zero() * uv_area.signum();

        indices.clear();
        for (corner, &(point, uv_m)) in corners.iter().enumerate() {
            let vertex = |normal, tangent| {
                let vertex = Vertex::new(point.position_m, normal, tangent, uv_m);
                if mirrored { vertex.mirrored() } else { vertex }
            };
            let Some(smoothing) = self.style.smoothing else {
                indices.push(self.put(point.identity, || vertex(normal, tangent)));
                continue;
            };
            let key = Key {
                identity: point.identity,
                smoothing,
                group: (self.style.slot, self.style.kind),
                colour: self.style.colour,
                chart,
                uv_bits: (uv_m + 0.0).to_array().map(f32::to_bits),
                mirrored,
            };
            if self.store.counting {
                let ahead = position(corner + 1) - point.position_m;
                let behind = position(corner + corners.len() - 1) - point.position_m;
                let angle = libm::atan2f(ahead.cross(behind).dot(normal), ahead.dot(behind));
                let angle = angle.rem_euclid(std::f32::consts::TAU);
                self.smoothing.gather(key, normal * angle, tangent * angle);
                indices.push(0);
                continue;
            }
            let next = self.next_index();
            let shared = self.smoothing.find(key).ok_or(MeshError::Unrepeatable)?;
            let (is_new, sums) = (shared.index.is_none(), (shared.normal, shared.tangent));
            indices.push(*shared.index.get_or_insert(next));
            if is_new {
                self.put(point.identity, || vertex(sums.0.normalize_or(normal), sums.1));
            }
        }
        for triangle in triangles {
            self.join(triangle.map(|corner| indices[corner as usize]));
        }
        Ok(())
    }
}

/// A polygon's unit normal, or zero if it has none.
fn normal_of(mut corners_m: impl Iterator<Item = Vec3>) -> Vec3 {
    let first_m = corners_m.next().unwrap_or_default();
    let (mut sum, mut last_m) = (Vec3::ZERO, Vec3::ZERO);
    for corner_m in corners_m {
        sum += last_m.cross(corner_m - first_m);
        last_m = corner_m - first_m;
    }
    sum.normalize_or_zero()
}
