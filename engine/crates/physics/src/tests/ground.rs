//! Heightfields against the world's own surface.

use glam::Vec3Swizzles;
use landloom_base::maths::mulberry32;

use super::*;
use crate::triangle;

fn tile_at(colliders: &Colliders, place_m: DVec2) -> Proxy {
    let proxies = colliders.proxies_in(Area::around(place_m.x, place_m.y, 0.0)).unwrap();
    proxies.into_iter().find(|proxy| proxy.kind == ProxyKind::Ground).unwrap()
}

/// The worst height and normal at random points of every triangle.
fn worst(world: &World, proxy: &Proxy, random: &mut Mulberry32) -> [f64; 2] {
    let triangles = triangles(proxy);
    let mut worst = [0.0_f64; 2];
    for &face in triangles.iter().cycle().take(12_000) {
        let point = point_on(face, random);
        let angle = world.normal_at(point.x, point.z).angle_between(triangle::normal(face));
        let height_m = (point.y - world.height_at(point.x, point.z)).abs();
        worst = [worst[0].max(height_m), worst[1].max(angle.to_degrees())];
    }
    worst
}

#[test]
fn the_surface_stays_within_each_tile_s_bounds_and_they_are_not_slack() {
    let (mut colliders, mut random) = (HIGHLANDS.0.clone(), mulberry32(1));
    let world = colliders.world().clone();
    // River banks are the sharpest ground that there is.
    let points: Vec<_> =
        world.waters.as_ref().unwrap().rivers.iter().flat_map(|it| &it.points).collect();
    for (step_m, tiles) in [(0.5, 40), (0.25, 8), (3.0, 12)] {
        colliders.set_quality(ProxyQuality::new(step_m, 0.1)).unwrap();
        let mut shares = Vec::new();
        for tile in 0..tiles {
            let by_river_m = points[random.next_u32() as usize % points.len()].place_m;
            let place_m =
                if tile % 2 == 0 { place_in(Area::of(&world), &mut random) } else { by_river_m };
            let proxy = tile_at(&colliders, place_m);
            let (error, [height_m, degrees]) = (proxy.error(), worst(&world, &proxy, &mut random));
            assert!(height_m <= error.height_m, "{height_m} m at {place_m}: {error:?}");
            assert!(height_m <= error.position_m);
            assert!(degrees <= error.normal_degrees, "{degrees} degrees at {place_m}: {error:?}");
            shares.push(height_m / error.height_m);
        }
        assert!(shares.iter().sum::<f64>() / f64::from(tiles) > 0.3, "{shares:?}");
    }
}

#[test]
fn a_plane_is_exact_and_a_bowl_has_the_sag_of_its_formula() {
    let plane = tile_at(&of(&shaped(|x, z| 0.5 * x - 0.25 * z)), DVec2::splat(20.0)).error();
    assert!(plane.height_m < 2e-4 && plane.normal_degrees < 0.1, "{plane:?}");
    // Across a cell's diagonal, a chord of this bowl sags by 0.02 * 0.5 / 4 m.
    let bowl = tile_at(&of(&shaped(|x, z| 0.02 * (x * x + z * z))), DVec2::splat(4.0)).error();
    assert!((0.0025..0.005).contains(&bowl.height_m), "{bowl:?}");
}

#[test]
fn tiles_cover_an_odd_world_exactly_and_share_their_edges() {
    let world = sampled(Layout::new(12, 9, [7.3, 4.0]), |x, z| libm::sin(x) * z, None);
    let proxies = of(&world).proxies_in(Area::around(0.0, 0.0, 500.0)).unwrap();
    assert_eq!(proxies.len(), 6 * 2);
    let area_m2 = |proxy: &Proxy| (proxy.area.max_m - proxy.area.min_m).element_product();
    assert_near(proxies.iter().map(area_m2).sum(), 80.3 * 32.0, 1e-9);
    for proxy in &proxies {
        assert_eq!((proxy.sidedness, proxy.rotation), (Sidedness::OneSided, DQuat::IDENTITY));
        for corner in triangles(proxy).into_flattened() {
            assert_near(corner.y, world.height_at(corner.x, corner.z), 1e-5);
            assert!(proxy.area.nearest_to(corner.xz()).distance(corner.xz()) < 1e-9);
        }
    }
}

#[test]
fn a_tile_s_material_is_that_of_its_grounds() {
    let (colliders, mut random) = (&HIGHLANDS.0, mulberry32(2));
    let mut names = std::collections::BTreeSet::new();
    for _ in 0..30 {
        let proxy = tile_at(colliders, place_in(Area::of(colliders.world()), &mut random));
        let grounds =
            colliders.world().cover_at(proxy.position.x, proxy.position.z).unwrap().grounds;
        let friction = |&(name, share)| PhysicsMaterial::named(name).unwrap().friction * share;
        assert_eq!(proxy.material.name, grounds[0].0);
        assert_near(
            proxy.material.friction.into(),
            grounds.iter().map(friction).sum::<f32>().into(),
            1e-6,
        );
        names.insert(proxy.material.name);
    }
    assert!(names.len() > 2, "{names:?}");
    for (name, _) in Recipe::default().look.grounds.iter() {
        assert!(PhysicsMaterial::named(name).is_some(), "{name} has no material");
    }
}

#[test]
fn an_added_ground_has_the_material_of_the_one_that_it_is_like() {
    let (mut world, mut recipe) = (shaped(|_, _| 0.0), Recipe::default());
    let mut cover = landloom_world::Cover::blank(world.ground.key, world.ground.layout);
    cover.biomes = vec![landloom_world::Biome::new("fen", "temperate", [0.0; 3], [0.0; 3])];
    cover.grounds = vec!["peat".into()];
    cover.shares.cells_mut().fill([[0, 255], [0; 2], [0; 2], [0; 2]]);
    world.cover = Some(Arc::new(cover));
    let mut colliders = Colliders::new(&world, &recipe);
    let unknown = tile_at(&colliders, DVec2::ONE);
    recipe.copy_row("look.grounds", "peat", "mud").unwrap();
    colliders.set_recipe(&recipe);
    let known = tile_at(&colliders, DVec2::ONE);
    assert_eq!(
        (unknown.material.name, Some(known.material)),
        ("dirt", PhysicsMaterial::named("mud"))
    );
    assert!(known.id.generation > unknown.id.generation);
}
