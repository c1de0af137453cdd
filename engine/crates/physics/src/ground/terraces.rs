//! Tiles that a terrace's wall crosses. No heightfield stands upright, so they are meshes.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use landloom_world::World;

use crate::cell::between;
use crate::triangle::{self, Triangle};
use crate::{Area, ErrorBounds, TriangleMesh};

const PROBE_M: f64 = 0.125;
/// Covers what lies between the probes, and the rounding of corners to `f32`.
const MARGIN: f64 = 1.5;
const ROUNDING_M: f64 = 1e-4;
/// Probes keep this far from a wall, across which the surface has no one height or normal.
const BRINK_M: f64 = 0.05;

/// The tile's mesh, if a wall crosses it.
pub fn mesh(world: &World, area: Area, step_m: f64, origin: DVec3) -> Option<Arc<TriangleMesh>> {
    let faces = landloom_terraces::triangles_between(world, [area.min_m, area.max_m], step_m)?;
    let (mut corners_m, mut numbers) = (Vec::new(), BTreeMap::new());
    let mut number = |corner_m: DVec3| {
        let rounded = (corner_m - origin).as_vec3().to_array().map(f32::to_bits);
        *numbers.entry(rounded).or_insert_with(|| {
            corners_m.push(corner_m);
            corners_m.len() as u32 - 1
        })
    };
    let triangles = faces.into_iter().map(|face| face.map(&mut number));
    let triangles: Vec<_> = triangles.filter(|[a, b, c]| a != b && b != c && c != a).collect();
    let world = world.clone();
    let measure = Box::new(move |mesh: &TriangleMesh| measure(&world, mesh));
    Some(Arc::new(TriangleMesh::measured(&corners_m, triangles, origin, measure)))
}

/// Whether a face of such a mesh is part of a wall.
pub fn is_upright(face: Triangle) -> bool {
    triangle::normal(face).y < 1e-3
}

/// The mesh's height at a place, and its rise per metre along x and z.
pub fn floor_at(mesh: &TriangleMesh, place_m: DVec2) -> Option<(f64, DVec2)> {
    let place_m = mesh.area.nearest_to(place_m);
    let floors = mesh.faces_in(Area::new(place_m, place_m)).filter(|&face| !is_upright(face));
    let under = floors.filter_map(|face| Some((triangle::point_over(face, place_m)?.y, face)));
    let (y_m, face) = under.max_by(|a, b| a.0.total_cmp(&b.0))?;
    let normal = triangle::normal(face);
    Some((y_m, -normal.xz() / normal.y))
}

/// Walls are exact, so only what lies between them is probed.
fn measure(world: &World, mesh: &TriangleMesh) -> ErrorBounds {
    let (mut apart_m, mut facing) = (0.0_f64, 1.0_f64);
    let last = ((mesh.area.max_m - mesh.area.min_m) / PROBE_M).as_ivec2();
    let terrace_at = |place_m| world.ground.terraces.as_ref().map(|land| land.terrace_at(place_m));
    for place_m in between(IVec2::ZERO, last).map(|at| mesh.area.min_m + at.as_dvec2() * PROBE_M) {
        let own = terrace_at(place_m);
        let is_own = |way: &DVec2| {
            [-BRINK_M, BRINK_M].iter().all(|&m| terrace_at(place_m + *way * m) == own)
        };
        if let Some((y_m, rise)) =
            floor_at(mesh, place_m).filter(|_| DVec2::AXES.iter().all(is_own))
        {
            apart_m = apart_m.max((y_m - world.height_at(place_m.x, place_m.y)).abs());
            let normal = DVec3::new(-rise.x, 1.0, -rise.y).normalize();
            facing = facing.min(normal.dot(world.normal_at(place_m.x, place_m.y)));
        }
    }
    let degrees = MARGIN * libm::acos(facing.max(-1.0)).to_degrees();
    ErrorBounds::new(MARGIN * apart_m + ROUNDING_M, degrees.min(180.0))
}
