//! Worlds made from formulas, and a few generated ones.

mod built;
mod caves;
mod ground;
mod identity;
mod journeys;
mod rays;
mod roaming;
mod solids;
mod supports;
mod swimming;
mod terraces;
mod walking;

use std::sync::{Arc, LazyLock};

use glam::{DQuat, DVec2, DVec3};
use landloom_base::maths::Mulberry32;
use landloom_base::{Grid, Key, Layout, Params};
use landloom_generate::{Order, Pipeline};
use landloom_recipe::{Preset, Recipe};
use landloom_world::{Ground, Instance, InstanceClass, SizeLayer, World};

use crate::*;

/// A world 200 m square, with a sample every metre.
fn shaped(height_m: impl Fn(f64, f64) -> f64) -> World {
    sampled(Layout::new(201, 201, [1.0, 1.0]), height_m, None)
}

fn sampled(layout: Layout, height_m: impl Fn(f64, f64) -> f64, sea_level_m: Option<f32>) -> World {
    let heights_m = Grid::from_fn(layout.width, layout.height, |column, row| {
        let [x_m, z_m] = layout.world_from_grid([column as f64, row as f64]);
        height_m(x_m, z_m) as f32
    });
    let key = Key::builder("test").floats(heights_m.cells()).finish();
    let mut ground = Ground::new(key, layout, heights_m);
    ground.sea_level_m = sea_level_m;
    World::new(Arc::new(ground))
}

fn of(world: &World) -> Colliders {
    Colliders::new(world, &Recipe::default())
}

fn level() -> Colliders {
    of(&shaped(|_, _| 0.0))
}

fn block(colliders: &mut Colliders, low: [f64; 3], high: [f64; 3]) -> ProxyId {
    let (low, high) = (DVec3::from(low), DVec3::from(high));
    let block = Obstacle::cuboid(low.midpoint(high), (high - low) / 2.0, DQuat::IDENTITY);
    colliders.add_obstacle(block).unwrap()
}

fn generated(preset: &str) -> (Colliders, Recipe) {
    let mut recipe = Preset::find("world", preset).unwrap().recipe();
    recipe.set_text("world.resolution", "192").unwrap();
    recipe.set_text("world.size_m", "3000").unwrap();
    let order = Order { recipe: &recipe, elevation: None };
    let Ok(built) = Pipeline::default().build(order, &mut ()) else { panic!("{preset} failed") };
    (Colliders::new(&built.world, &recipe), recipe)
}

/// Woods, rocks, cliffs and rivers. Tests share its models.
static HIGHLANDS: LazyLock<(Colliders, Recipe)> = LazyLock::new(|| generated("highlands"));

/// Some of a class's instances, from all over a world, and of each kind in turn.
fn some(world: &World, class: InstanceClass, count: usize) -> Vec<Instance> {
    let (kinds, layer): (_, SizeLayer) = (&world.scatter.as_ref().unwrap().kinds, class.layer());
    let [first, last] = world.tiles(layer);
    let mut all: Vec<_> = crate::cell::between(first + 1, last - 1)
        .flat_map(|tile| world.instances_in_tile(layer, tile, 0.05))
        .filter(|instance| kinds[usize::from(instance.kind)].class == class)
        .collect();
    all.sort_by_key(|instance| instance.random);
    let mut seen = vec![0; kinds.len()];
    all.sort_by_cached_key(|instance| {
        seen[usize::from(instance.kind)] += 1;
        seen[usize::from(instance.kind)]
    });
    assert!(all.len() >= count, "only {} of {class:?}", all.len());
    all[..count].to_vec()
}

fn place_in(area: Area, random: &mut Mulberry32) -> DVec2 {
    DVec2::from([0, 1].map(|axis| random.between(area.min_m[axis], area.max_m[axis])))
}

/// A proxy's triangles in the world, from its public fields alone.
fn triangles(proxy: &Proxy) -> Vec<[DVec3; 3]> {
    let local: Vec<[DVec3; 3]> = match &proxy.shape {
        ProxyShape::Hulls(hulls) => (hulls.meshes())
            .flat_map(|mesh| {
                let corner = |index: u32| mesh.corners_m[index as usize].as_dvec3();
                mesh.triangles.iter().map(|corners| corners.map(corner)).collect::<Vec<_>>()
            })
            .collect(),
        ProxyShape::Mesh(mesh) => (mesh.triangles.iter())
            .map(|corners| corners.map(|index| mesh.corners_m[index as usize].as_dvec3()))
            .collect(),
        ProxyShape::Heightfield(field) => {
            let (columns, rows) = (field.heights_m.width() - 1, field.heights_m.height() - 1);
            let sample = |(x, z): (usize, usize)| {
                let share = DVec2::new(x as f64 / columns as f64, z as f64 / rows as f64);
                let place_m = (share - 0.5) * field.size_m;
                DVec3::new(place_m.x, field.heights_m[(x, z)].into(), place_m.y)
            };
            (0..rows)
                .flat_map(|z| (0..columns).map(move |x| (x, z)))
                .flat_map(|(x, z)| {
                    [[(x, z), (x, z + 1), (x + 1, z)], [(x, z + 1), (x + 1, z + 1), (x + 1, z)]]
                })
                .map(|corners| corners.map(sample))
                .collect()
        }
    };
    local
        .into_iter()
        .map(|corners| corners.map(|it| proxy.position + proxy.rotation * it))
        .collect()
}

fn point_on([a, b, c]: [DVec3; 3], random: &mut Mulberry32) -> DVec3 {
    a.lerp(b.lerp(c, random.next_f64()), random.next_f64().sqrt())
}

const EAST: DVec2 = DVec2::X;

/// Steps at 120 Hz, and shows the walker after each step.
fn watch(
    walker: &mut Walker,
    colliders: &Colliders,
    input: WalkerInput,
    seconds: f64,
    mut look: impl FnMut(&Walker),
) {
    for _ in 0..(seconds / Walker::TICK_S).round() as u32 {
        walker.step(Walker::TICK_S, input, colliders);
        look(walker);
    }
}

fn go(walker: &mut Walker, colliders: &Colliders, input: WalkerInput, seconds: f64) -> DVec3 {
    watch(walker, colliders, input, seconds, |_| {});
    walker.position()
}

fn stand(walker: &mut Walker, colliders: &Colliders, seconds: f64) -> DVec3 {
    go(walker, colliders, WalkerInput::default(), seconds)
}

#[track_caller]
fn assert_near(value: f64, expected: f64, slack: f64) {
    assert!((value - expected).abs() <= slack, "{value} is not within {slack} of {expected}");
}
