//! Rays against the proxies.

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};

use crate::TriangleMesh;
use crate::cell::{Cell, TILE_M, sky_m, tiles_of};
use crate::error::FARTHEST_M;
use crate::{Area, Colliders, PhysicsMaterial, Proxy, ProxyId, ProxyKind, ProxyShape, triangle};

/// Where a ray meets a proxy.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProxyHit {
    /// The point on the proxy.
    pub position: DVec3,
    /// The proxy's unit normal there.
    pub normal: DVec3,
    /// How far it is from the ray's origin.
    pub distance_m: f64,
    /// The proxy.
    pub id: ProxyId,
    /// What that stands for.
    pub kind: ProxyKind,
    /// What it is made of.
    pub material: PhysicsMaterial,
    /// An obstacle's tag, a structure's id, or 0.
    pub tag: u64,
}

impl Colliders {
    /// Where a ray first meets the outside of a proxy, within `most_m` and the world's edges. It
    /// passes through water, up through the ground, and out of a hull that it starts in.
    ///
    /// It loads each tile that it passes low over, so `World::ray_cast` suits a far view of the ground.
    pub fn ray_cast(&self, origin: DVec3, direction: DVec3, most_m: f64) -> Option<ProxyHit> {
        let is_sound = origin.abs().cmple(DVec3::splat(FARTHEST_M)).all() && most_m >= 0.0;
        let direction = direction.try_normalize().filter(|_| is_sound)?;
        let ray = Ray { origin, direction };
        let stretch_m = ray.over(Area::of(self.world()), [0.0, most_m.min(4.0 * FARTHEST_M)])?;
        let [first, last] = tiles_of(self.world());
        let mut tiles = ray.cells(DVec2::ZERO, DVec2::splat(TILE_M), stretch_m);
        tiles.find_map(|(tile, stretch_m)| {
            let tile = tile.clamp(first, last);
            let lowest_m = origin.y + (direction.y * stretch_m[0]).min(direction.y * stretch_m[1]);
            let cell = (lowest_m <= sky_m(self.world(), tile)).then(|| self.cell(tile));
            let solids =
                cell.iter().flat_map(|cell| &cell.solids).chain(self.obstacles.in_tile(tile));
            let solids = solids.filter_map(|proxy| ray.on_solid(proxy, stretch_m));
            let hits = solids.chain(cell.as_ref().and_then(|cell| ray.on_ground(cell, stretch_m)));
            hits.min_by(|a, b| a.distance_m.total_cmp(&b.distance_m))
        })
    }
}

#[derive(Clone, Copy)]
struct Ray {
    origin: DVec3,
    direction: DVec3,
}

/// Lets a hit on the line between two cells belong to both.
const SEAM_M: f64 = 1e-7;

impl Ray {
    fn hit(self, proxy: &Proxy, distance_m: f64, normal: DVec3) -> ProxyHit {
        let Proxy { id, kind, material, tag, .. } = *proxy;
        let position = self.origin + self.direction * distance_m;
        ProxyHit { position, normal, distance_m, id, kind, material, tag }
    }

    fn on_solid(self, proxy: &Proxy, stretch_m: [f64; 2]) -> Option<ProxyHit> {
        let hulls = match &proxy.shape {
            ProxyShape::Hulls(hulls) => hulls,
            ProxyShape::Mesh(mesh) => return self.on_mesh(proxy, mesh, stretch_m),
            _ => return None,
        };
        self.over(proxy.area, [stretch_m[0], stretch_m[1] + SEAM_M])?;
        let back = proxy.rotation.conjugate();
        let (distance_m, normal) =
            hulls.entry(back * (self.origin - proxy.position), back * self.direction)?;
        let is_here = (stretch_m[0] - SEAM_M..=stretch_m[1] + SEAM_M).contains(&distance_m);
        is_here.then(|| self.hit(proxy, distance_m, proxy.rotation * normal))
    }

    fn on_mesh(self, proxy: &Proxy, mesh: &TriangleMesh, stretch_m: [f64; 2]) -> Option<ProxyHit> {
        let (corner_m, side_m) = (mesh.area.min_m, DVec2::splat(TriangleMesh::SQUARE_M));
        self.cells(corner_m, side_m, stretch_m).find_map(|(square, [from_m, to_m])| {
            let middle_m = corner_m + (square.as_dvec2() + 0.5) * side_m;
            let hits = mesh.faces_in(Area::new(middle_m, middle_m)).filter_map(|face| {
                let distance_m = triangle::crossing(face, self.origin, self.direction)?;
                let normal = triangle::normal(face);
                let is_here = (from_m - SEAM_M..=to_m + SEAM_M).contains(&distance_m);
                (is_here && normal.dot(self.direction) < 0.0)
                    .then(|| self.hit(proxy, distance_m.max(0.0), normal))
            });
            hits.min_by(|a, b| a.distance_m.total_cmp(&b.distance_m))
        })
    }

    fn on_ground(self, cell: &Cell, stretch_m: [f64; 2]) -> Option<ProxyHit> {
        if let Some(mesh) = &cell.field.mesh {
            return self.on_mesh(&cell.ground, mesh, stretch_m);
        }
        let cells = self.cells(cell.field.area.min_m, cell.field.step_m(), stretch_m);
        cells.filter(|(at, _)| cell.field.has(*at)).find_map(|(at, _)| {
            cell.field.triangles_of(at).into_iter().find_map(|face| {
                let distance_m = triangle::crossing(face, self.origin, self.direction)?;
                let normal = triangle::normal(face);
                let is_met = (-SEAM_M..=stretch_m[1] + SEAM_M).contains(&distance_m);
                (is_met && normal.dot(self.direction) < 0.0)
                    .then(|| self.hit(&cell.ground, distance_m.max(0.0), normal))
            })
        })
    }

    /// The part of a stretch that lies over an area.
    fn over(self, area: Area, [mut from_m, mut to_m]: [f64; 2]) -> Option<[f64; 2]> {
        let (origin, way) = (self.origin.xz(), self.direction.xz());
        for axis in 0..2 {
            let [low_m, high_m] = [area.min_m, area.max_m].map(|side| side[axis] - origin[axis]);
            if way[axis] != 0.0 {
                let (a, b) = (low_m / way[axis], high_m / way[axis]);
                (from_m, to_m) = (from_m.max(a.min(b)), to_m.min(a.max(b)));
            } else if low_m > 0.0 || high_m < 0.0 {
                return None;
            }
        }
        (from_m <= to_m).then_some([from_m, to_m])
    }

    /// The cells of a grid that a stretch crosses, in order, each with its part of the stretch.
    fn cells(
        self,
        corner_m: DVec2,
        side_m: DVec2,
        [from_m, to_m]: [f64; 2],
    ) -> impl Iterator<Item = (IVec2, [f64; 2])> {
        let (origin, way) = ((self.origin.xz() - corner_m) / side_m, self.direction.xz() / side_m);
        let mut next = Some(((origin + way * from_m).floor(), from_m));
        std::iter::from_fn(move || {
            let (cell, enter_m) = next.take()?;
            let leave_m = DVec2::from([0, 1].map(|axis| match way[axis] {
                0.0 => f64::INFINITY,
                way => (cell[axis] + f64::from(way > 0.0) - origin[axis]) / way,
            }));
            let axis = leave_m.min_position();
            if leave_m[axis] < to_m {
                next = Some((cell + DVec2::AXES[axis] * way[axis].signum(), leave_m[axis]));
            }
            Some((cell.as_ivec2(), [enter_m, leave_m[axis].min(to_m).max(enter_m)]))
        })
    }
}
