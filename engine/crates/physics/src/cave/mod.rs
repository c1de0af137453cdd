//! The rock of caves, and the features that stand in them.

mod mesh;

use std::sync::Arc;

use glam::{DQuat, DVec3, IVec2, Vec3Swizzles};
use landloom_caves::{Interior, Solid, Stuff};
use landloom_world::{CaveKind, World};

pub use mesh::TriangleMesh;

use crate::proxy::{Family, Stamp};
use crate::solid::Hull;
use crate::{Area, Colliders, ErrorBounds, Hulls, PhysicsMaterial, Proxy, ProxyKind, ProxyShape};

const _: () = assert!(landloom_caves::TILE_M == Colliders::TILE_M);
/// A feature's hull may leave out what stands less than this proud of it, and has this many corners.
const HULL: (f64, usize) = (0.02, 32);

/// Every cave of a world, by its number.
#[derive(Default)]
pub(crate) struct Caves(Vec<(usize, Interior)>);

impl Caves {
    pub fn of(world: &World) -> Self {
        let hollows = world.underground.iter().flat_map(|underground| underground.hollows());
        Self(hollows.map(|(number, hollow)| (number, Interior::new(hollow))).collect())
    }

    /// Those that reach into a tile, which covers `area`.
    pub fn proxies(&self, tile: IVec2, area: Area, stamp: Stamp) -> Vec<Proxy> {
        let mut proxies = Vec::new();
        for (number, interior) in &self.0 {
            let hollow = interior.hollow();
            if !area.overlaps(&Area::new(hollow.bounds_m[0].xz(), hollow.bounds_m[1].xz())) {
                continue;
            }
            let name = |low_bits: u64| {
                (Family::Cave.key((*number as u64 & 0x7fff) << 45 | low_bits), stamp)
            };
            let shell = interior.shell(tile);
            if !shell.triangles.is_empty() {
                let [column, row] =
                    tile.to_array().map(|at| u64::from(at.cast_unsigned() & 0x3f_ffff));
                let origin = area.middle_m().extend(shell.corners_m[0].y.round()).xzy();
                let shape = ProxyShape::Mesh(Arc::new(TriangleMesh::new(hollow, shell, origin)));
                let material = PhysicsMaterial::named_or_dirt(match hollow.kind {
                    CaveKind::LavaTubes => "basalt",
                    CaveKind::FungalGroves => "dirt",
                    CaveKind::Sewers => "cobble",
                    _ => "rock",
                });
                let name = name(1 << 44 | column << 22 | row);
                proxies.push(Proxy::new(
                    name,
                    ProxyKind::Cave,
                    shape,
                    (origin, DQuat::IDENTITY),
                    material,
                ));
            }
            let features =
                interior.solids(tile).filter(|solid| reaches(solid, area)).map(|solid| {
                    let [passage, feature, part] = solid.numbers.map(u64::from);
                    feature_proxy(&solid, name((passage & 0xf_ffff) << 24 | feature << 2 | part))
                });
            proxies.extend(features);
        }
        proxies
    }
}

fn bounds_m(solid: &Solid) -> [DVec3; 2] {
    solid.points_m.iter().fold([DVec3::MAX, DVec3::MIN], |[a, b], &it| [a.min(it), b.max(it)])
}

fn reaches(solid: &Solid, area: Area) -> bool {
    let [low_m, high_m] = bounds_m(solid).map(|corner| (solid.origin + corner).xz());
    area.overlaps(&Area::new(low_m, high_m))
}

fn feature_proxy(solid: &Solid, name: (u64, Stamp)) -> Proxy {
    let hull = Hull::of(&solid.points_m, HULL.0, HULL.1);
    let apart_m = |point: &DVec3| hull.distance_m(*point).max(-hull.outside_m(*point));
    // A hollow in the mesh is no deeper than its deepest corner.
    let error = match solid.is_convex {
        true => ErrorBounds::new(HULL.0, 0.1),
        false => {
            ErrorBounds::new(solid.points_m.iter().map(apart_m).fold(0.0, f64::max) + HULL.0, 180.0)
        }
    };
    let material = PhysicsMaterial::named_or_dirt(match solid.stuff {
        Stuff::Timber | Stuff::Stem | Stuff::Cap => "wood",
        Stuff::Crystal => "obsidian",
        Stuff::Crust => "basalt",
        _ => "rock",
    });
    let shape = ProxyShape::Hulls(Hulls::single(hull, error));
    Proxy::new(name, ProxyKind::Cave, shape, (solid.origin, DQuat::IDENTITY), material)
}

/// Whether the underside of a body is in a cave, or in the cutting before one.
pub(crate) fn is_within(world: &World, underside: DVec3) -> bool {
    /// Clear of the floor's bumps, and of a body that has sunk in a little.
    const LIFT_M: f64 = 0.4;
    world.cave_at(underside + DVec3::Y * LIFT_M).is_some()
}
