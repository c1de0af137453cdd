//! One tile of the map, with everything of the world that reaches into it.

use std::sync::Arc;

use glam::{DQuat, DVec2, DVec3, IVec2};
use landloom_world::{SizeLayer, World};

use crate::proxy::Family;
use crate::{
    Area, Colliders, Heightfield, Obstacle, PhysicsMaterial, Proxy, ProxyKind, ProxyShape,
};

pub const TILE_M: f64 = Colliders::TILE_M;
/// How far from its foot an instance of each layer is looked for.
const REACHES_M: [(SizeLayer, f64); 2] = [(SizeLayer::Large, 32.0), (SizeLayer::Medium, 16.0)];
/// Water whose ground is this much ice is drawn as more floe than lead.
const FROZEN: f32 = 0.6;
/// The ice's top above the water, and its thickness.
const ICE_M: [f64; 2] = [0.02, 0.5];

pub struct Cell {
    pub field: Arc<Heightfield>,
    pub ground: Proxy,
    pub solids: Vec<Proxy>,
}

impl Cell {
    pub fn new(colliders: &Colliders, tile: IVec2) -> Self {
        let (world, stamp) = (colliders.world(), colliders.ground_stamp);
        let corner_m = tile.as_dvec2() * TILE_M;
        let area = Area::new(corner_m, corner_m + TILE_M).within(&Area::of(world));
        let (middle_m, number) = (area.middle_m(), number_of(tile));
        let field = Arc::new(Heightfield::new(world, area, colliders.quality().ground_step_m));
        let shares = colliders.grounds.shares_at(world, middle_m);
        let ground = Proxy::new(
            (Family::Ground.key(number), stamp),
            ProxyKind::Ground,
            field
                .mesh
                .clone()
                .map_or(ProxyShape::Heightfield(Arc::clone(&field)), ProxyShape::Mesh),
            (DVec3::new(middle_m.x, field.base_m, middle_m.y), DQuat::IDENTITY),
            crate::material::blend(&shares),
        );

        let mut solids = Vec::new();
        let kinds = world.scatter.as_ref().map_or(&[][..], |scatter| &scatter.kinds);
        for (layer, reach_m) in REACHES_M {
            let radius_m = reach_m + TILE_M * std::f64::consts::FRAC_1_SQRT_2;
            for instance in world.instances_near(layer, middle_m.x, middle_m.y, radius_m) {
                let kind = &kinds[usize::from(instance.kind)];
                let proxy = colliders.library.proxy(&instance, kind, colliders.solid_stamp);
                solids.extend(proxy.filter(|proxy| proxy.area.overlaps(&area)));
            }
        }
        solids.extend(colliders.built.proxies(area, colliders.solid_stamp));
        solids.extend(colliders.caves.proxies(tile, area, colliders.solid_stamp));
        let ice: f32 = shares.iter().filter(|(it, _)| it.name == "ice").map(|it| it.1).sum();
        if let Some(slab) = (ice >= FROZEN).then(|| slab(world, area)).flatten() {
            solids.extend(slab.proxy((Family::Ice.key(number), stamp), ProxyKind::Ice).ok());
        }
        Self { field, ground, solids }
    }
}

/// The ice on a tile, if it has water and all of that is level.
fn slab(world: &World, area: Area) -> Option<Obstacle> {
    let (middle_m, half_m) = (area.middle_m(), (area.max_m - area.min_m) / 2.0);
    let places_m = between(IVec2::NEG_ONE, IVec2::ONE).map(|at| middle_m + at.as_dvec2() * half_m);
    let mut levels_m = places_m.filter_map(|place_m| world.water_at(place_m.x, place_m.y));
    let level_m = levels_m.next().filter(|&first_m| levels_m.all(|other_m| other_m == first_m))?;
    let [top_m, thickness_m] = ICE_M;
    let middle = DVec3::new(middle_m.x, level_m + top_m - thickness_m / 2.0, middle_m.y);
    let half_m = DVec3::new(half_m.x, thickness_m / 2.0, half_m.y);
    let slab = Obstacle::cuboid(middle, half_m, DQuat::IDENTITY);
    Some(slab.with_material(PhysicsMaterial::named_or_dirt("ice")))
}

/// A height that nothing of the world's on a tile reaches. It needs no loading.
pub fn sky_m(world: &World, tile: IVec2) -> f64 {
    const TALLEST_M: f64 = 256.0;
    let ground = &world.ground;
    let sample =
        |tile: IVec2| DVec2::from(ground.layout.grid_from_world((tile.as_dvec2() * TILE_M).into()));
    let samples = between(sample(tile).as_ivec2() - 1, sample(tile + 1).as_ivec2() + 2);
    let heights_m = samples.map(|at| ground.height_m.clamped(at.x as isize, at.y as isize));
    let (low_m, high_m) = heights_m.fold((f32::MAX, f32::MIN), |(a, b), m| (a.min(m), b.max(m)));
    // The spline overshoots its samples by under a third of their range, and ice floats.
    let middle_m = (tile.as_dvec2() + 0.5) * TILE_M;
    let top_m = f64::from(high_m + (high_m - low_m) / 3.0) + world.surface_reach_m();
    top_m.max(world.top_at(middle_m.x, middle_m.y)) + TALLEST_M
}

fn number_of(tile: IVec2) -> u64 {
    let [column, row] = tile.to_array().map(|at| u64::from(at.cast_unsigned() & 0x3fff_ffff));
    column << 30 | row
}

pub fn tile_at(place_m: DVec2) -> IVec2 {
    (place_m / TILE_M).floor().as_ivec2()
}

/// The first and the last tile of a world. An edge that is a rounding past a tile's starts none.
pub fn tiles_of(world: &World) -> [IVec2; 2] {
    let last = tile_at((Area::of(world).max_m - 1e-6).max(DVec2::ZERO));
    [-1 - last, last]
}

/// Row by row, with both corners.
pub fn between(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..=last.y).flat_map(move |row| (first.x..=last.x).map(move |x| IVec2::new(x, row)))
}
