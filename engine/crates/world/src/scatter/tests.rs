//! Placement by rules written out here, on ground made from a formula.

use std::collections::HashSet;

use glam::{Vec3, Vec3Swizzles};
use landloom_base::{Grid, Layout};

use super::rules::{Edge, Habitat, Measure, Member};
use super::*;
use crate::{Biome, Climate, Cover, Detail, Ground};

const TREE_M2: f32 = 40.0;

/// Rolling ground 1 km square: open in the west, and wooded in the east.
fn world() -> World {
    let (key, layout) = (Key::builder("test").finish(), Layout::new(101, 101, [10.0, 10.0]));
    let grid = |of: fn(f32, f32) -> f32| Grid::from_fn(101, 101, |x, z| of(x as f32, z as f32));
    let heights_m = grid(|x, z| 12.0 * libm::sinf(x * 0.2) * libm::cosf(z * 0.15));
    let mut world = World::new(Arc::new(Ground::new(key, layout, heights_m)));
    let climate = Climate::new(key, layout, grid(|_, _| 0.6), grid(|_, z| z / 100.0), 45.0);
    let mut cover = Cover::blank(key, layout);
    cover.biomes = vec![Biome::new("wood", "temperate", [0.0; 3], [0.0; 3])];
    cover.shares.cells_mut().fill([[0, 255], [0; 2], [0; 2], [0; 2]]);
    cover.trees = Grid::from_fn(101, 101, |x, _| (x.saturating_sub(25) * 10).min(255) as u8);

    let habitat = |kind: u16, radius_m, tilt| Habitat {
        kind,
        seed: kind.into(),
        edges: vec![Edge { measure: Measure::Moisture, at: 0.1, steepness: 10.0 }],
        water_depth_m: [0.0; 2],
        on_ice: false,
        patch_m: 30.0,
        patchiness: 0.3,
        scale: [0.6, 1.4],
        radius_m,
        tilt,
        lean: 0.05,
    };
    let member = |habitat, per_m2| {
        vec![Member { habitat, per_m2, share: 1.0, follows_foliage: false, grounds: vec![true] }]
    };
    let others = [Vec::new(), member(1, 0.02), member(2, 0.3)];
    let rules = Rules {
        seed: 5,
        habitats: vec![habitat(0, 0.4, 0.0), habitat(1, 1.0, 1.0), habitat(2, 0.1, 0.5)],
        communities: vec![Community { woods: member(0, 1.0 / TREE_M2), others, size: 1.0 }],
        glades: 0.0,
        lone_trees: 1.0,
    };
    let classes = [InstanceClass::Tree, InstanceClass::Rock, InstanceClass::SmallPlant];
    let kinds = classes.map(|class| InstanceKind::new("thing", class)).into();
    world.scatter = Some(Arc::new(Scatter::new(key, kinds, rules)));
    (world.climate, world.cover) = (Some(Arc::new(climate)), Some(Arc::new(cover)));
    World { detail: Detail::new(3, 1.0), ..world }
}

fn all(world: &World, layer: SizeLayer, most_rank: f32) -> Vec<Instance> {
    let tiles = tiles_between(world.tiles(layer));
    tiles.flat_map(|tile| world.instances_in_tile(layer, tile, most_rank)).collect()
}

/// Stored worlds hold only the rules, so a change here needs a new [`VERSION`].
#[test]
fn its_values_are_pinned() {
    let (world, mut digest) = (world(), Key::builder("pinned"));
    for &layer in SizeLayer::ALL {
        for it in world.instances_near(layer, -130.0, 77.0, layer.tile_m()) {
            digest = (digest.number(it.id).number(it.kind.into()).number(it.random.into()))
                .float(it.position.x)
                .float(it.position.y)
                .float(it.position.z)
                .floats(&[it.yaw_degrees, it.scale, it.rank, it.woods, it.up.x, it.up.y, it.up.z]);
        }
    }
    assert_eq!((VERSION, &digest.finish().to_string()[..16]), (1, "41130a95fa903311"));
}

#[test]
fn a_closed_wood_has_the_density_that_was_asked_for_and_open_ground_has_no_trees() {
    let trees = all(&world(), SizeLayer::Large, 1.0);
    let in_wood = trees.iter().filter(|tree| tree.position.x > 0.0).count() as f32;
    assert!((in_wood * TREE_M2 / 500_000.0 - 1.0).abs() < 0.01, "{in_wood}");
    assert!(trees.iter().all(|tree| tree.position.x > -250.0 && tree.position.z.abs() <= 500.0));
    assert_eq!(world().census(), Census { trees: trees.len() as u64, ..Census::default() });
}

#[test]
fn a_low_rank_gives_that_share_of_the_same_instances_spread_further_apart() {
    let world = world();
    for &layer in &SizeLayer::ALL[..2] {
        let (whole, part) = (all(&world, layer, 1.0), all(&world, layer, 0.1));
        assert_eq!(part, Vec::from_iter(whole.iter().filter(|it| it.rank < 0.1).copied()));
        assert!((part.len() as f64 / whole.len() as f64 - 0.1).abs() < 0.01, "{layer:?}");
        assert_eq!(HashSet::<u64>::from_iter(whole.iter().map(|it| it.id)).len(), whole.len());
    }
    // Scattered at random, trees 20 m apart on average would have a neighbour at a mean of 10 m.
    let mut far = all(&world, SizeLayer::Large, 0.1);
    far.retain(|tree| tree.position.x > 0.0);
    let nearest_m = |a: &Instance| {
        let others = far.iter().filter(|b| b.id != a.id);
        others.map(|b| a.position.xz().distance(b.position.xz())).fold(f64::MAX, f64::min)
    };
    assert!(far.iter().map(nearest_m).sum::<f64>() / far.len() as f64 > 13.5);
}

#[test]
fn passing_over_a_tile_s_later_slots_loses_nothing() {
    let world = world();
    let mut sower = Sower::new(&world).unwrap();
    for at in tiles_between(world.tiles(SizeLayer::Large)) {
        let tile = sower.tile(SizeLayer::Large, at);
        let every =
            (0..SizeLayer::MOST_IN_TILE).filter_map(|slot| sower.instance(&tile, slot, 1.0));
        let every: Vec<_> = every.collect();
        assert_eq!(every, world.instances_in_tile(SizeLayer::Large, at, 1.0));
        assert!(every.len() <= world.most_in_tile(SizeLayer::Large, at));
        assert!(
            every.iter().all(|it| SizeLayer::Large.tile_at(it.position.x, it.position.z) == at)
        );
    }
    assert_eq!(world.most_in_tile(SizeLayer::Large, IVec2::new(-4, 0)), 0);
}

#[test]
fn no_trunk_touches_another_or_passes_through_a_rock() {
    let world = world();
    let near = |layer| world.instances_near(layer, 128.0, 0.0, 150.0);
    let (trees, rocks) = (near(SizeLayer::Large), near(SizeLayer::Medium));
    assert!(trees.len() > 1000 && rocks.len() > 300);
    for tree in &trees {
        let apart_m = |other: &Instance| tree.position.xz().distance(other.position.xz());
        assert!(trees.iter().all(|other| other.id == tree.id || apart_m(other) > 2.4));
        assert!(rocks.iter().all(|rock| apart_m(rock) > f64::from(rock.scale + 0.4 * tree.scale)));
    }
}

#[test]
fn rocks_lie_on_the_slope_and_trees_stand_upright() {
    let world = world();
    for rock in world.instances_near(SizeLayer::Medium, 0.0, 0.0, 80.0) {
        let normal = world.normal_at(rock.position.x, rock.position.z).as_vec3();
        assert!((rock.rotation() * Vec3::Y).angle_between(normal) < 0.12);
    }
    assert!(all(&world, SizeLayer::Large, 0.1).iter().all(|tree| tree.up.y > 0.997));
}

#[test]
fn a_clearing_removes_what_stands_in_it_and_nothing_else() {
    let world = world();
    let road = Clearing::new(DVec2::new(100.0, -900.0), DVec2::new(100.0, 900.0), 6.0);
    let cleared = world.cleared(&[road, Clearing::new(DVec2::NAN, DVec2::ZERO, 1.0)]);
    let mut kept = all(&world, SizeLayer::Large, 1.0);
    kept.retain(|tree| (tree.position.x - 100.0).abs() > 6.0 + f64::from(0.4 * tree.scale));
    assert_eq!(all(&cleared, SizeLayer::Large, 1.0), kept);
    assert_ne!(cleared.digest(), world.digest());
    assert_ne!(cleared.scatter.unwrap().key, world.scatter.unwrap().key);
}

#[test]
fn absurd_questions_have_empty_answers() {
    let (world, layer) = (world(), SizeLayer::Small);
    for tile in [IVec2::MAX, IVec2::MIN] {
        assert!(world.instances_in_tile(layer, tile, 1.0).is_empty());
    }
    for rank in [0.0, -1.0, f32::NAN] {
        assert!(world.instances_in_tile(layer, IVec2::ZERO, rank).is_empty());
    }
    for [x_m, radius_m] in [[f64::NAN, 5.0], [0.0, f64::NAN], [0.0, -5.0], [1e300, 5.0]] {
        assert!(world.instances_near(layer, x_m, 0.0, radius_m).is_empty());
    }
}

#[test]
fn rectangles_hold_what_a_filter_of_everything_does_and_neighbours_share_none() {
    let world = world();
    for &layer in &SizeLayer::ALL[..2] {
        let ids = |a: DVec2, b: DVec2| world.instances_in(layer, a, b).map(|instance| instance.id);
        let everything = all(&world, layer, 1.0);
        let (low, high) = (DVec2::new(-170.0, -40.5), DVec2::new(300.0, 130.0));
        let inside = everything.iter().filter(|instance| {
            (low.x..high.x).contains(&instance.position.x)
                && (low.y..high.y).contains(&instance.position.z)
        });
        let inside: Vec<_> = inside.collect();
        // The two halves meet exactly on an instance.
        let cut = inside[inside.len() / 2].position.x;
        let mut found: Vec<_> =
            ids(low, high.with_x(cut)).chain(ids(high, low.with_x(cut))).collect();
        let mut expected: Vec<_> = inside.iter().map(|instance| instance.id).collect();
        found.sort_unstable();
        expected.sort_unstable();
        assert_eq!(found, expected);
        assert_eq!(ids(DVec2::NEG_INFINITY, DVec2::INFINITY).count(), everything.len());
        assert_eq!(ids(low, DVec2::NAN).count() + ids(high * 9.0, high * 10.0).count(), 0);
    }
}
