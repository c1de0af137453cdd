//! The hulls of a world's structures, which live for as long as a loaded tile holds them.

use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use glam::{DVec3, Vec3Swizzles};
use landloom_buildings::{LEVEL_ERRORS_M, Stuff};
use landloom_world::{Places, Structure, StructureKind, World};

use super::{Hull, Hulls, Model, Source};
use crate::proxy::{Family, Stamp};
use crate::triangle::{self, Triangle};
use crate::{Area, ErrorBounds, PhysicsMaterial, Proxy, ProxyKind, ProxyShape};

/// Eaves, steps and cutwaters pass a structure's box by less than this.
const REACH_M: f64 = 4.0;
const MOST_CORNERS: usize = 64;
/// A corner this close to a hull is rounding, and is left out.
const SLACK_M: f64 = 1e-4;
/// The detail level that errors are measured against.
const MEASURED_LEVEL: usize = 1;

pub struct Built {
    places: Option<Arc<Places>>,
    /// For each structure, with its material.
    models: Vec<Mutex<(Weak<Model>, &'static str)>>,
}

impl Built {
    pub fn of(world: &World) -> Self {
        let count = world.places.as_ref().map_or(0, |places| places.works().structures.len());
        Self {
            places: world.places.clone(),
            models: (0..count).map(|_| Mutex::default()).collect(),
        }
    }

    /// The structures that reach into an area.
    pub fn proxies(&self, area: Area, stamp: Stamp) -> impl Iterator<Item = Proxy> {
        let structures = self.places.iter().flat_map(|places| &places.works().structures);
        let is_near = move |structure: &Structure| {
            let reach_m = f64::from(structure.size_m.xz().length()) / 2.0 + REACH_M;
            let middle_m = structure.position_m.xz();
            structure.position_m.is_finite()
                && structure.yaw_degrees.is_finite()
                && area.nearest_to(middle_m).distance_squared(middle_m) <= reach_m * reach_m
        };
        (structures.zip(&self.models).filter(move |(structure, _)| is_near(structure)))
            .filter_map(move |(structure, kept)| {
                let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
                let (model, material) = match kept.0.upgrade() {
                    Some(model) => (model, kept.1),
                    None => model(structure)?,
                };
                *kept = (Arc::downgrade(&model), material);
                Some(proxy(structure, model, material, stamp))
            })
            .filter(move |proxy| proxy.area.overlaps(&area))
    }
}

fn proxy(structure: &Structure, model: Arc<Model>, material: &str, stamp: Stamp) -> Proxy {
    let kind = match structure.kind {
        StructureKind::Bridge | StructureKind::Dock => ProxyKind::Bridge,
        _ => ProxyKind::Structure,
    };
    let proxy = Proxy::new(
        (Family::Structure.key(structure.id.0), stamp),
        kind,
        ProxyShape::Hulls(Hulls { model, scale: 1.0 }),
        (structure.position_m, structure.rotation()),
        PhysicsMaterial::named_or_dirt(material),
    );
    Proxy { tag: structure.id.0, ..proxy }
}

fn model(structure: &Structure) -> Option<(Arc<Model>, &'static str)> {
    let solids = landloom_buildings::solids(structure);
    let material = match solids.first()?.stuff {
        Stuff::Cobble => "cobble",
        Stuff::Adobe => "clay",
        Stuff::Thatch => "dry_grass",
        Stuff::Rubble | Stuff::Ashlar | Stuff::Brick | Stuff::Plaster | Stuff::Iron => "rock",
        _ => "wood",
    };
    let hulls = solids.iter().map(|solid| {
        let corners: Vec<_> = solid.corners_m.iter().map(|corner| corner.as_dvec3()).collect();
        Hull::of(&corners, SLACK_M, MOST_CORNERS)
    });
    let source = Source::Structure(structure.clone());
    Some((Arc::new(Model { hulls: hulls.collect(), source, error: OnceLock::new() }), material))
}

/// Measures from the mesh's corners to the hulls, and back from the middles of their open faces.
pub(super) fn measure(structure: &Structure, hulls: &[Hull]) -> ErrorBounds {
    let mesh = landloom_buildings::mesh(structure, MEASURED_LEVEL);
    let yields = |slot| matches!(Stuff::from_slot(slot), Some(Stuff::Cloth | Stuff::Sail));
    let triangles: Vec<Triangle> = (mesh.groups.iter().filter(|group| !yields(group.slot)))
        .flat_map(|group| group.indices.start / 3..group.indices.end / 3)
        .filter_map(|number| mesh.indices.triangle(number as usize))
        .map(|corners| corners.map(|at| mesh.vertices[at as usize].position_m.as_dvec3()))
        .collect();
    let mut worst_m = 0.0;
    for &corner in triangles.as_flattened() {
        let is_close = |hull: &Hull| {
            let [low, high] = hull.bounds;
            corner.clamp(low, high).distance(corner) <= worst_m
                && hull.distance_m(corner) <= worst_m
        };
        if !hulls.iter().any(is_close) {
            worst_m = hulls.iter().map(|hull| hull.distance_m(corner)).fold(f64::MAX, f64::min);
        }
    }
    for (hull, face) in hulls.iter().flat_map(|hull| hull.faces.iter().map(move |it| (hull, it))) {
        let middle = triangle::middle(hull.triangle(face));
        let is_buried = |point: DVec3| hulls.iter().any(|hull| hull.outside_m(point) < 0.0);
        let mut distances_m = triangles.iter().map(|&it| triangle::distance_m(it, middle));
        // Foundations have no underside to measure to.
        let is_foot = face.normal.y < 0.0 && middle.y < 0.0;
        if !is_foot
            && !distances_m.clone().any(|m| m <= worst_m)
            && !is_buried(middle + face.normal * 0.05)
        {
            worst_m = distances_m.by_ref().reduce(f64::min).unwrap_or(worst_m);
        }
    }
    // A flat hull stands for round logs and window frames, which face every way.
    ErrorBounds::new(worst_m + f64::from(LEVEL_ERRORS_M[MEASURED_LEVEL]), 180.0)
}
