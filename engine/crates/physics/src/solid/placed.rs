//! A hull where it stands in the world.

use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};

use super::{Hull, turned_box};
use crate::triangle::{self, Triangle};
use crate::{Area, Proxy, ProxyShape};

pub struct Placed<'a> {
    pub proxy: &'a Proxy,
    hull: &'a Hull,
    corners: Vec<DVec3>,
}

impl<'a> Placed<'a> {
    /// Those of a proxy's hulls whose boxes reach into an area, between two heights.
    pub fn all(proxy: &'a Proxy, area: Area, heights_m: [f64; 2]) -> impl Iterator<Item = Self> {
        let (hulls, scale) = match &proxy.shape {
            ProxyShape::Hulls(hulls) => (hulls.model.hulls.as_slice(), hulls.scale),
            ProxyShape::Heightfield(_) | ProxyShape::Mesh(_) => (&[][..], 1.0),
        };
        let world_from_model = DMat3::from_quat(proxy.rotation) * scale;
        let is_near = move |hull: &&Hull| {
            let [low, high] = turned_box(hull, world_from_model).map(|it| it + proxy.position);
            let is_level = low.y <= heights_m[1] && heights_m[0] <= high.y;
            is_level && area.overlaps(&Area::new(low.xz(), high.xz()))
        };
        hulls.iter().filter(is_near).map(move |hull| {
            let corners = hull.corners.iter().map(|&it| proxy.position + world_from_model * it);
            Self { proxy, hull, corners: corners.collect() }
        })
    }

    /// Each face, with its normal and whether it lies inside the model.
    pub fn faces(&self) -> impl Iterator<Item = (Triangle, DVec3, bool)> {
        self.hull.faces.iter().map(|face| {
            let triangle = face.corners.map(|corner| self.corners[corner as usize]);
            (triangle, self.proxy.rotation * face.normal, face.is_cut)
        })
    }

    /// Adds the places whose hull on the map is that of its slice between two heights.
    pub fn slice(&self, [low_m, high_m]: [f64; 2], places_m: &mut Vec<DVec2>) {
        let within = self.corners.iter().filter(|corner| (low_m..=high_m).contains(&corner.y));
        places_m.extend(within.map(|corner| corner.xz()));
        // Each edge rises in one of its two faces.
        for [from, to] in self.faces().flat_map(|(triangle, ..)| triangle::edges(triangle)) {
            for y_m in [low_m, high_m].into_iter().filter(|&y_m| from.y < y_m && y_m < to.y) {
                places_m.push(from.xz().lerp(to.xz(), (y_m - from.y) / (to.y - from.y)));
            }
        }
    }
}
