//! Hulls against the meshes that flora grows.

use std::collections::BTreeSet;

use landloom_base::maths::mulberry32;
use landloom_flora::Specimen;
use landloom_world::InstanceKind;

use super::*;
use crate::proxy::Stamp;
use crate::solid::{Hull, Library};
use crate::triangle::{self, Triangle};

/// The opaque triangles of an instance as it is drawn, each with whether it is surely in the proxy.
fn drawn(specimen: &Specimen, instance: &Instance, kind: ProxyKind) -> Vec<(Triangle, bool)> {
    let mesh = &specimen.model.levels()[0];
    let groups = mesh.groups.iter().filter(|group| !specimen.parts[group.slot as usize].is_cut_out);
    let all: Vec<[u32; 3]> = (groups.flat_map(|it| it.indices.start / 3..it.indices.end / 3))
        .map(|triangle| mesh.indices.triangle(triangle as usize).unwrap())
        .collect();
    // Of a tree, whatever is joined to something under the ground.
    let local = |vertex: u32| mesh.vertices[vertex as usize].position_m;
    let point = |vertex: u32| mesh.identities[vertex as usize];
    let buried =
        all.as_flattened().iter().filter(|&&it| kind != ProxyKind::Trunk || local(it).y < 0.0);
    let (mut rooted, mut count) = (BTreeSet::from_iter(buried.map(|&it| point(it))), 0);
    while std::mem::replace(&mut count, rooted.len()) < rooted.len() {
        for corners in all.iter().map(|corners| corners.map(point)) {
            if corners.iter().any(|corner| rooted.contains(corner)) {
                rooted.extend(corners);
            }
        }
    }
    let placed =
        |it| instance.position + (instance.rotation() * local(it) * instance.scale).as_dvec3();
    all.iter().map(|corners| (corners.map(placed), rooted.contains(&point(corners[0])))).collect()
}

/// By the solid angle that they fill (Van Oosterom and Strackee).
fn encloses(triangles: &[Triangle], point: DVec3) -> bool {
    let half_angle = |corners: &Triangle| {
        let [a, b, c] = corners.map(|corner| (corner - point).normalize());
        libm::atan2(a.dot(b.cross(c)), 1.0 + a.dot(b) + b.dot(c) + c.dot(a))
    };
    triangles.iter().map(half_angle).sum::<f64>() > std::f64::consts::PI
}

fn nearest_m(triangles: &[Triangle], point: DVec3) -> f64 {
    triangles.iter().map(|&it| triangle::distance_m(it, point)).fold(f64::MAX, f64::min)
}

/// The farthest that a sample of either lay from the other.
fn assert_within_bounds(proxy: &Proxy, mesh: &[(Triangle, bool)], name: &str) -> f64 {
    let (hulls, error, mut random) = (triangles(proxy), proxy.error(), mulberry32(3));
    let source: Vec<Triangle> = mesh.iter().filter(|it| it.1).map(|it| it.0).collect();
    let mut worst_m = 0.0_f64;
    for &face in hulls.iter().cycle().take(4 * hulls.len().max(300)) {
        let point = point_on(face, &mut random);
        assert!(proxy.area.contains(point.x, point.z));
        let is_near = source.iter().any(|&it| triangle::distance_m(it, point) <= worst_m);
        if !is_near && !encloses(&source, point) {
            worst_m = nearest_m(&source, point);
        }
    }
    let planes: Vec<_> = hulls.iter().map(|&face| (face[0], triangle::normal(face))).collect();
    let least = libm::cos(error.normal_degrees.min(180.0).to_radians());
    for &face in source.iter().cycle().take(source.len().max(600)) {
        let (point, normal) = (point_on(face, &mut random), triangle::normal(face));
        worst_m = worst_m.max(nearest_m(&hulls, point));
        let is_like = |&(on, other): &(DVec3, DVec3)| {
            other.dot(point - on).abs() <= error.position_m && other.dot(normal) >= least
        };
        assert!(planes.iter().any(is_like), "{name}: no face is within {error:?}");
    }
    assert!(worst_m <= error.position_m, "{name} strays by {worst_m} m, past {error:?}");
    worst_m
}

#[test]
fn every_built_in_solid_is_within_its_bounds_and_they_are_not_slack() {
    let (recipe, mut instance) =
        (Recipe::default(), some(HIGHLANDS.0.world(), InstanceClass::Rock, 1)[0]);
    let library = Library::new(&recipe.flora, ProxyQuality::default().solid_gap_m);
    let solid = ["Tree", "LargeRock", "Rock"];
    let habitats = recipe.vegetation.habitats.iter().map(|(_, habitat)| habitat);
    let habitats = habitats.filter(|it| solid.contains(&format!("{:?}", it.class).as_str()));
    let names = BTreeSet::from_iter(habitats.map(|habitat| habitat.species.as_str()));
    assert!(names.len() > 25);
    for (name, variant) in names.into_iter().zip((0..3).cycle()) {
        (instance.random, instance.scale) = (variant, 1.0);
        let kind = InstanceKind::new(name, InstanceClass::Rock);
        let proxy = library.proxy(&instance, &kind, Stamp::default()).unwrap();
        let specimen = landloom_flora::grow(&recipe.flora, name, variant).unwrap();
        let worst_m = assert_within_bounds(&proxy, &drawn(&specimen, &instance, proxy.kind), name);
        assert!(
            proxy.error().position_m < 2.0 * worst_m + 0.06,
            "{name}: {worst_m} m, {:?}",
            proxy.error()
        );
    }
}

#[test]
fn a_world_s_proxies_stand_where_its_instances_are_drawn() {
    let (colliders, recipe) = &*HIGHLANDS;
    let (world, mut seen) = (colliders.world(), BTreeSet::new());
    let classes =
        [(InstanceClass::Tree, 4), (InstanceClass::LargeRock, 3), (InstanceClass::Rock, 8)];
    for instance in classes.into_iter().flat_map(|(class, count)| some(world, class, count)) {
        let name = &world.scatter.as_ref().unwrap().kinds[usize::from(instance.kind)].species;
        let near =
            colliders.proxies_in(Area::around(instance.position.x, instance.position.z, 1.0));
        let proxy = near.unwrap().into_iter().find(|proxy| proxy.id.key == instance.id).unwrap();
        let variant = instance.random % recipe.flora.variants;
        let specimen = landloom_flora::grow(&recipe.flora, name, variant).unwrap();
        assert_within_bounds(&proxy, &drawn(&specimen, &instance, proxy.kind), name);
        assert_eq!(proxy.sidedness, Sidedness::Closed);
        seen.insert(format!("{:?} of {}", proxy.kind, proxy.material.name));
    }
    assert_eq!(Vec::from_iter(seen), ["Log of wood", "Rock of rock", "Trunk of wood"]);
}

#[test]
fn an_area_has_every_solid_that_stands_in_it_and_no_bush() {
    let colliders = &HIGHLANDS.0;
    let (world, foot) =
        (colliders.world(), some(colliders.world(), InstanceClass::Tree, 1)[0].position);
    let proxies = colliders.proxies_in(Area::around(foot.x, foot.z, 45.0)).unwrap();
    let (kinds, mut counts) = (&world.scatter.as_ref().unwrap().kinds, [0, 0]);
    for layer in [SizeLayer::Large, SizeLayer::Medium] {
        for instance in world.instances_near(layer, foot.x, foot.z, 40.0) {
            let is_solid = kinds[usize::from(instance.kind)].class != InstanceClass::Bush;
            let found = proxies.iter().filter(|proxy| proxy.id.key == instance.id).count();
            assert_eq!(found, usize::from(is_solid));
            counts[found] += 1;
        }
    }
    assert!(counts[0] > 0 && counts[1] > 10, "{counts:?}");
}

fn assert_closed(faces: &[[u32; 3]], name: &str) {
    let edges = BTreeSet::from_iter(faces.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]));
    assert_eq!(edges.len(), 3 * faces.len(), "{name}");
    assert!(edges.iter().all(|&[a, b]| a != b && edges.contains(&[b, a])), "{name}");
}

#[test]
fn every_hull_of_every_built_in_model_is_closed() {
    let (mut flora, mut instance) =
        (Recipe::default().flora, some(HIGHLANDS.0.world(), InstanceClass::Rock, 1)[0]);
    // The longest log that a recipe can ask for.
    let log = flora.props.get_mut("driftwood").unwrap();
    (log.height_m, log.width) = (60.0, 16.0);
    let (library, mut count) = (Library::new(&flora, 0.1), 0);
    for (name, variant) in
        landloom_flora::names(&flora).flat_map(|name| [0, 1, 2].map(|it| (name, it)))
    {
        instance.random = variant;
        let proxy = library.proxy(
            &instance,
            &InstanceKind::new(name, InstanceClass::Rock),
            Stamp::default(),
        );
        if let Some(ProxyShape::Hulls(hulls)) = proxy.map(|proxy| proxy.shape) {
            hulls.meshes().for_each(|mesh| assert_closed(&mesh.triangles, name));
            count += hulls.meshes().len();
        }
    }
    assert!(count > 1000, "{count}");
}

#[test]
fn hulls_of_clouds_lattices_planes_lines_and_points_are_closed_and_hold_them() {
    let mut random = mulberry32(4);
    for case in 0..200 {
        let spread = [DVec3::ONE, DVec3::new(1.0, 0.0, 1.0), DVec3::Y, DVec3::ZERO][case % 4];
        let mut point = |_| {
            let point = DVec3::from([(); 3].map(|()| random.between(-2.0, 2.0))) * spread;
            if case % 8 < 4 { point } else { point.round() }
        };
        let points: Vec<_> = (0..=case).map(&mut point).collect();
        let hull = Hull::of(&points, 1e-6, 1000);
        assert_closed(&Vec::from_iter(hull.faces.iter().map(|face| face.corners)), "a cloud");
        assert!(hull.volume_m3() > 0.0, "case {case}");
        assert!(points.iter().all(|&point| hull.outside_m(point) <= 1e-6), "case {case}");
    }
}

#[test]
fn the_distance_to_a_triangle_is_that_of_its_nearest_point() {
    let mut random = mulberry32(5);
    for _ in 0..40 {
        let [a, b, c, point] = [(); 4].map(|()| DVec3::from([(); 3].map(|()| random.next_f64())));
        let sampled = (0..4000).map(|_| point_on([a, b, c], &mut random).distance(point));
        let apart_m = sampled.fold(f64::MAX, f64::min) - triangle::distance_m([a, b, c], point);
        assert!((0.0..0.03).contains(&apart_m), "{apart_m}");
    }
}

#[test]
fn once_a_clone_has_warmed_up_no_tile_makes_a_model() {
    let (mut colliders, mut recipe) = generated("highlands");
    recipe.flora.variants = 1;
    colliders.set_recipe(&recipe);
    colliders.clone().warm_up();
    let made = colliders.library.models_made();
    let places_m = (-5..5).map(|step| f64::from(step) * 200.0);
    let proxies =
        places_m.flat_map(|at_m| colliders.proxies_in(Area::around(at_m, at_m, 20.0)).unwrap());
    assert!(proxies.filter(|proxy| proxy.kind == ProxyKind::Trunk).count() > 0);
    assert_eq!(colliders.library.models_made(), made);
}
