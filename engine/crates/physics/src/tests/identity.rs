//! Ids, revisions, quality, the origin and the cache.

use landloom_world::{Clearing, Detail};

use super::*;

fn wood() -> Area {
    let foot = some(HIGHLANDS.0.world(), InstanceClass::Tree, 1)[0].position;
    Area::around(foot.x, foot.z, 10.0)
}

/// The ground's proxies in the wood, and the others.
fn split(colliders: &Colliders) -> (Vec<Proxy>, Vec<Proxy>) {
    let all = colliders.proxies_in(wood()).unwrap();
    all.into_iter().partition(|proxy| proxy.kind == ProxyKind::Ground)
}

fn samples(colliders: &Colliders) -> Vec<Result<SupportSample, Absence>> {
    let (corner_m, footprint) = (wood().min_m, Footprint::Disc { radius_m: 1.5 });
    let at = |m: u32| DVec3::new(corner_m.x + f64::from(m), 1e4, corner_m.y + f64::from(m));
    colliders.supports(&Vec::from_iter((0..20).map(|m| SupportQuery::at(at(m), footprint, 0.0))))
}

#[track_caller]
fn assert_renewed(new: &[Proxy], old: &[Proxy]) {
    assert!(!new.is_empty());
    for proxy in new {
        let same = old.iter().find(|old| old.id.key == proxy.id.key);
        assert!(same.is_none_or(|old| old.id.generation < proxy.id.generation));
    }
    assert!(new.iter().any(|proxy| old.iter().any(|old| old.id.key == proxy.id.key)));
}

#[test]
fn no_display_setting_alters_a_proxy_or_a_sample() {
    let (colliders, mut recipe) = HIGHLANDS.clone();
    let (proxies, sampled) = (split(&colliders), samples(&colliders));
    for (path, value) in [
        ("render.quality", "low"),
        ("render.scale", "0.5"),
        ("render.tile_memory_mib", "64"),
        ("foliage.enabled", "false"),
        ("foliage.draw_distance", "0.5"),
        ("foliage.detail", "0.5"),
        ("look.faceted", "true"),
        ("water_look.ice", "1"),
    ] {
        recipe.set_text(path, value).unwrap();
    }
    let order = Order { recipe: &recipe, elevation: None };
    let Ok(built) = Pipeline::default().build(order, &mut ()) else { panic!("no world") };
    let mut followed = colliders.clone();
    followed.set_recipe(&recipe);
    followed.set_world(&built.world);
    assert_eq!(followed.revisions(), colliders.revisions());
    for other in [followed, Colliders::new(&built.world, &recipe)] {
        assert_eq!((split(&other), samples(&other)), (proxies.clone(), sampled.clone()));
    }
}

#[test]
fn a_change_of_quality_gives_new_generations_and_bounds_to_what_it_concerns() {
    let mut colliders = HIGHLANDS.0.clone();
    let (ground, solids) = split(&colliders);
    let worst_m = |all: &[Proxy]| all.iter().map(|it| it.error().position_m).fold(0.0, f64::max);

    colliders.set_quality(ProxyQuality::new(4.0, 0.1)).unwrap();
    let coarse = split(&colliders);
    assert_renewed(&coarse.0, &ground);
    assert!(worst_m(&coarse.0) > 3.0 * worst_m(&ground));
    assert_eq!((coarse.0[0].revisions, &coarse.1), (ground[0].revisions, &solids));

    colliders.set_quality(ProxyQuality::new(4.0, 1.0)).unwrap();
    let coarser = split(&colliders);
    assert_renewed(&coarser.1, &solids);
    assert!(worst_m(&coarser.1) > 1.5 * worst_m(&solids));
    assert_eq!(coarser.0, coarse.0);

    let refused = colliders.set_quality(ProxyQuality::new(f64::NAN, 1.0)).unwrap_err();
    assert_eq!(refused.to_string(), "ground_step_m is NaN, but must be from 0.25 to 8");
    assert_eq!(split(&colliders), coarser);
}

#[test]
fn it_follows_a_changed_world_and_recipe() {
    let (mut colliders, mut recipe) = HIGHLANDS.clone();
    let ((ground, solids), mut world) = (split(&colliders), colliders.world().clone());

    let middle_m = wood().middle_m();
    world = world.cleared(&[Clearing::new(middle_m, middle_m, 1.0)]);
    colliders.set_world(&world);
    let felled = split(&colliders);
    assert_eq!((&felled.0, felled.1.len()), (&ground, solids.len() - 1));
    assert_renewed(&felled.1, &solids);

    recipe.flora.variants = 1;
    colliders.set_recipe(&recipe);
    assert_renewed(&split(&colliders).1, &felled.1);
    assert_eq!(split(&colliders).0, ground);

    let before = colliders.revisions();
    world.detail = Detail::new(99, 1.0);
    colliders.set_world(&world);
    let moved = split(&colliders).0;
    assert_renewed(&moved, &ground);
    assert!(moved[0].revisions.source > before.source);
    assert_eq!(moved[0].shape, split(&Colliders::new(&world, &recipe)).0[0].shape);
    assert_ne!(moved[0].shape, ground[0].shape);
}

#[test]
fn moving_the_origin_changes_only_what_is_measured_from_it() {
    let mut colliders = HIGHLANDS.0.clone();
    let (before, sample) = (colliders.proxies_in(wood()).unwrap(), samples(&colliders)[0].unwrap());
    let origin = before[0].position;
    colliders.set_origin(origin).unwrap();
    colliders.set_origin(origin).unwrap();
    assert!(colliders.set_origin(DVec3::INFINITY).is_err());
    for (new, mut old) in colliders.proxies_in(wood()).unwrap().into_iter().zip(before) {
        (old.position_from_origin, old.revisions.origin) = ((old.position - origin).as_vec3(), 1);
        assert_eq!(new, old);
    }
    let moved = samples(&colliders)[0].unwrap();
    assert_eq!((moved.position, moved.revisions.origin), (sample.position, 1));
    assert!((moved.position_from_origin.as_dvec3() + origin).distance(sample.position) < 1e-5);
}

#[test]
fn the_cache_is_lazy_and_bounded_and_a_dropped_tile_comes_back_the_same() {
    let world = sampled(Layout::new(65, 65, [64.0, 64.0]), |x, z| libm::sin(x + z), None);
    let mut colliders = of(&world);
    colliders.set_quality(ProxyQuality::new(4.0, 0.1)).unwrap();
    assert_eq!(colliders.loaded_tiles(), 0);
    let (home, at_home) = (Area::around(5.0, 5.0, 1.0), DVec3::new(5.0, 9.0, 5.0));
    let first = colliders.proxies_in(home).unwrap();
    for leg in 0..120 {
        colliders.proxies_in(Area::around(f64::from(leg) * 32.0 - 1900.0, 900.0, 100.0)).unwrap();
        assert!(colliders.loaded_tiles() <= Colliders::MOST_TILES_KEPT);
    }
    let query = SupportQuery::at(at_home, Footprint::Point, 0.0).loaded_only();
    assert_eq!(colliders.support(&query), Err(Absence::NotLoaded));
    assert_eq!(colliders.proxies_in(home).unwrap(), first);

    let too_much = colliders.proxies_in(Area::around(0.0, 0.0, 1e6));
    assert_eq!(too_much, Err(PhysicsError::AreaTooLarge { tiles: 256 * 256, most: 1024 }));
    assert!(colliders.load(Area::around(f64::NAN, 0.0, 1.0)).is_err());
    for empty in [Area::around(9e3, 0.0, 1.0), Area::around(0.0, 0.0, -40.0)] {
        assert_eq!(colliders.proxies_in(empty), Ok(Vec::new()));
    }
}

#[test]
fn threads_that_ask_at_once_get_the_same_answers() {
    let (shared, expected) =
        (Colliders::new(HIGHLANDS.0.world(), &HIGHLANDS.1), split(&HIGHLANDS.0));
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| assert_eq!(split(&shared), expected));
        }
    });
}

#[test]
fn obstacles_come_and_go_by_id_and_outlive_a_change_of_world() {
    let (mut colliders, all) = (level(), Area::around(0.0, 0.0, 20.0));
    let obstacles = |colliders: &Colliders| {
        Vec::from_iter(
            colliders
                .proxies_in(all)
                .unwrap()
                .into_iter()
                .filter(|it| it.kind == ProxyKind::Obstacle),
        )
    };
    let rubber = PhysicsMaterial::new("rubber", 1.2, 0.9);
    let post = Obstacle::cylinder(DVec3::ZERO, 1.0, 2.0).with_tag(7).with_material(rubber);
    let first = colliders.add_obstacle(post.clone()).unwrap();
    colliders.set_world(&shaped(|x, _| x / 9.0));
    let [proxy] = &obstacles(&colliders)[..] else { panic!("it spans four tiles, but is one") };
    assert_eq!((proxy.id, proxy.tag, proxy.material), (first, 7, rubber));
    assert_near(proxy.error().position_m, 1.0 - libm::cos(11.25_f64.to_radians()), 2e-4);

    let before = colliders.revisions().source;
    assert!(colliders.remove_obstacle(first) && !colliders.remove_obstacle(first));
    assert_eq!((obstacles(&colliders).len(), colliders.revisions().source), (0, before + 1));
    assert_ne!(colliders.add_obstacle(post.clone()).unwrap().key, first.key);
    colliders.clear_obstacles();

    for bad in [
        Obstacle::cylinder(DVec3::NAN, 1.0, 1.0),
        Obstacle::cylinder(DVec3::ZERO, 0.0, 1.0),
        Obstacle::cuboid(DVec3::ZERO, DVec3::splat(1e9), DQuat::IDENTITY),
        Obstacle::cuboid(DVec3::ZERO, DVec3::ONE, DQuat::from_xyzw(0.0, 0.0, 0.0, 0.0)),
        Obstacle::hull(&[]),
        Obstacle::hull(&[DVec3::ZERO, DVec3::INFINITY]),
        post.with_material(PhysicsMaterial::new("odd", -1.0, 0.0)),
    ] {
        assert!(matches!(colliders.add_obstacle(bad), Err(PhysicsError::OutOfRange { .. })));
    }
    assert!(obstacles(&colliders).is_empty());
}
