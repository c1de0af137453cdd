//! Walls, gates, bridges and docks.

use glam::{Vec3, Vec3Swizzles, vec3};
use landloom_base::maths::{mulberry32, smoothstep};
use landloom_world::{BuildingStyle, PlaceId, Places, Structure, StructureKind, Works};

use super::*;

/// It is turned by 30 degrees, so that a mistake in its frame shows.
fn structure(kind: StructureKind, style: BuildingStyle, size_m: Vec3) -> Structure {
    let mut structure = Structure::default();
    (structure.id, structure.kind, structure.style) = (PlaceId(kind as u64 + 1), kind, style);
    (structure.size_m, structure.footing_m, structure.yaw_degrees) = (size_m, 7.0, 30.0);
    structure
}

fn with(world: &World, structures: &[Structure]) -> World {
    let mut works = Works::default();
    works.structures = structures.to_vec();
    let sizes_m: Vec<f32> = structures.iter().map(|it| it.size_m.x).collect();
    let key = Key::builder("built").floats(&sizes_m).finish();
    let mut built = world.clone();
    built.places = Some(Arc::new(Places::new(key, world, works)));
    built
}

/// Level land, with a gully 5 m deep and 12 m wide across one of a structure's axes.
fn gully(axis: DVec2) -> World {
    shaped(|x_m, z_m| 5.0 * smoothstep(1.0, 6.0, axis.dot(DVec2::new(x_m, z_m)).abs()) - 5.0)
}

/// Walks straight from a point of a structure's frame, and gives the path in that frame.
fn cross(
    colliders: &Colliders,
    structure: &Structure,
    from_m: Vec3,
    way: Vec3,
    seconds: f64,
) -> Vec<DVec3> {
    let mut walker = Walker::new(structure.world_from_own(from_m));
    let input = WalkerInput::toward((structure.rotation() * way.as_dvec3()).xz()).running(true);
    let mut path = Vec::new();
    watch(&mut walker, colliders, input, seconds, |walker| {
        path.push(structure.rotation().conjugate() * (walker.position() - structure.position_m));
    });
    path
}

#[test]
fn a_wall_stops_a_walker_and_a_gate_lets_it_through() {
    let land = shaped(|_, _| 0.0);
    for style in BuildingStyle::ALL {
        let wall = structure(StructureKind::Wall, style, vec3(20.0, 6.0, 2.0));
        let path = cross(
            &of(&with(&land, std::slice::from_ref(&wall))),
            &wall,
            Vec3::Z * 5.0,
            Vec3::NEG_Z,
            1.5,
        );
        assert_near(path[path.len() - 1].z, 1.3, 0.01);

        let gate = structure(StructureKind::Gatehouse, style, vec3(10.0, 7.0, 6.0));
        let colliders = of(&with(&land, std::slice::from_ref(&gate)));
        for (x_m, passes) in [(-1.65, true), (0.0, true), (1.65, true), (3.7, false)] {
            let path = cross(&colliders, &gate, vec3(x_m, 0.0, -5.0), Vec3::Z, 2.0);
            let end = path[path.len() - 1];
            assert_eq!(end.z > 4.0, passes, "{style:?} at {x_m}: {end}");
            assert_near(end.x, x_m.into(), 0.01);
        }
    }
}

#[test]
fn a_walker_crosses_every_bridge_and_cannot_walk_off_its_side() {
    let mut bridge = structure(StructureKind::Bridge, BuildingStyle::Stone, vec3(20.0, 4.0, 3.0));
    let land = gully(bridge.axes()[0]);
    (bridge.rise_m, bridge.position_m.y) = (0.6, 0.3);
    for style in BuildingStyle::ALL {
        bridge.style = style;
        let colliders = of(&with(&land, std::slice::from_ref(&bridge)));
        let path =
            cross(&colliders, &bridge, Vec3::X * -12.0, vec3(1.0, 0.0, 0.11).normalize(), 5.0);
        assert!(path[path.len() - 1].x > 11.0, "{style:?}");
        for at in path.iter().filter(|at| at.x.abs() < 7.0) {
            assert_near(at.y, 0.03 + 0.03 * at.x, 0.02);
            assert!(at.z < 1.25, "{style:?} at {at}");
        }
    }
}

#[test]
fn a_dock_carries_a_walker_to_its_end() {
    let mut dock = structure(StructureKind::Dock, BuildingStyle::Log, vec3(3.0, 1.0, 12.0));
    let land = gully(dock.axes()[1]);
    dock.position_m = dock.world_from_own(Vec3::Z * -2.0);
    for style in BuildingStyle::ALL {
        dock.style = style;
        let path = cross(
            &of(&with(&land, std::slice::from_ref(&dock))),
            &dock,
            Vec3::Z * -8.0,
            Vec3::Z,
            2.2,
        );
        assert!(path[path.len() - 1].z > 4.0, "{style:?}");
        assert!(path.iter().all(|at| at.y.abs() < 0.1), "{style:?}");
    }
}

#[test]
fn a_bridge_holds_what_is_on_it_and_not_what_passes_under_its_arch() {
    let bridge = structure(StructureKind::Bridge, BuildingStyle::Stone, vec3(16.0, 4.5, 4.0));
    let colliders = of(&with(&gully(bridge.axes()[0]), std::slice::from_ref(&bridge)));
    let sample =
        |y_m| colliders.support(&SupportQuery::at(DVec3::Y * y_m, Footprint::Point, 0.0)).unwrap();
    let (deck, bed) = (sample(1.0), sample(-3.0));
    assert_eq!(
        (deck.kind, deck.tag, deck.material.name),
        (ProxyKind::Bridge, bridge.id.0, "cobble")
    );
    assert_near(deck.position.y, 0.03, 1e-4);
    assert_eq!(bed.kind, ProxyKind::Ground);
    assert_near(bed.position.y, -5.0, 0.1);

    let (under, along) =
        (bridge.world_from_own(vec3(0.0, -3.0, 20.0)), bridge.rotation() * DVec3::NEG_Z);
    assert_eq!(colliders.ray_cast(under, along, 40.0), None);
    let parapet = colliders.ray_cast(under + DVec3::Y * 3.5, along, 40.0).unwrap();
    assert_eq!(parapet.id, deck.id);
    assert_near(parapet.distance_m, 20.0 - 2.42, 1e-3);
}

#[test]
fn a_structure_keeps_its_key_and_follows_its_world() {
    let land = shaped(|_, _| 0.0);
    let house = structure(StructureKind::House, BuildingStyle::Log, vec3(9.0, 5.5, 6.0));
    let mut colliders = of(&with(&land, std::slice::from_ref(&house)));
    let built = |colliders: &Colliders| {
        let all = colliders.proxies_in(Area::around(0.0, 0.0, 30.0)).unwrap();
        all.into_iter().filter(|proxy| proxy.kind == ProxyKind::Structure).collect::<Vec<_>>()
    };
    let [before] = &built(&colliders)[..] else { panic!("it spans four tiles, but is one proxy") };
    assert_eq!((before.tag, before.material.name), (house.id.0, "wood"));

    let mut wider = house.clone();
    wider.size_m.x = 11.0;
    colliders.set_world(&with(&land, &[wider]));
    let after = &built(&colliders)[0];
    assert!(after.id.key == before.id.key && after.id.generation > before.id.generation);
    assert_ne!(after.shape, before.shape);
    colliders.set_world(&land);
    assert!(built(&colliders).is_empty());
}

#[test]
fn the_finest_mesh_lies_within_the_stated_error_of_the_proxy() {
    use StructureKind::*;
    let (land, mut random) = (shaped(|_, _| 0.0), mulberry32(1));
    for (kind, size_m) in
        [(House, [9.0, 5.5, 6.0]), (Wall, [9.0, 6.0, 2.0]), (Bridge, [14.0, 3.0, 4.0])]
    {
        let structure = structure(kind, BuildingStyle::Stone, size_m.into());
        let colliders = of(&with(&land, std::slice::from_ref(&structure)));
        let all = colliders.proxies_in(Area::around(0.0, 0.0, 1.0)).unwrap();
        let proxy = all.iter().find(|proxy| proxy.tag == structure.id.0).unwrap();
        let (error_m, faces) = (proxy.error().position_m, triangles(proxy));
        assert!(error_m < 1.8, "{kind:?} is within only {error_m} m");
        let mesh = landloom_buildings::mesh(&structure, 0);
        for corners in mesh.indices.triangles().step_by(5) {
            let corner = |at: u32| structure.world_from_own(mesh.vertices[at as usize].position_m);
            let point = point_on(corners.map(corner), &mut random);
            let is_near = faces.iter().any(|&face| triangle::distance_m(face, point) <= error_m);
            // What is deep inside a hull has one of its faces overhead.
            let is_within = faces.iter().any(|&face| {
                triangle::point_over(face, point.xz()).is_some_and(|top| top.y > point.y)
            });
            assert!(is_near || is_within, "{kind:?} at {point}");
        }
    }
}
