//! Cave networks, checked against the surface by brute force.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_delving::delve;
use landloom_world::{Cave, CaveKind, CaveNode, RoadRank, SettlementKind, World, nearest_on};

use super::recipe;
use super::scatter::PRESETS;

fn preset(name: &str) -> &'static World {
    &PRESETS.iter().find(|preset| preset.0 == name).unwrap().1
}

fn caves(world: &World) -> &[Cave] {
    world.underground.as_ref().unwrap().caves()
}

fn ends(cave: &Cave) -> impl Iterator<Item = [CaveNode; 2]> {
    cave.passages.iter().map(|ends| ends.map(|end| cave.nodes[end as usize]))
}

fn length_m(cave: &Cave) -> f64 {
    ends(cave).map(|[a, b]| a.floor_m.distance(b.floor_m)).sum()
}

/// Points of the roof's outline: at every metre along a passage, across its width.
fn roof([a, b]: [CaveNode; 2]) -> impl Iterator<Item = DVec3> {
    let (steps, across) =
        (a.floor_m.distance(b.floor_m).ceil(), (b.floor_m - a.floor_m).xz().perp());
    (0..=steps as u32).flat_map(move |step| {
        let share = f64::from(step) / steps;
        let mix = |a: f32, b: f32| f64::from(a) + f64::from(b - a) * share;
        let top_m = a.floor_m.lerp(b.floor_m, share) + DVec3::Y * mix(a.height_m, b.height_m);
        let aside_m = across.normalize().extend(0.0).xzy() * mix(a.width_m, b.width_m);
        [-0.5, -0.2, 0.2, 0.5].map(|side| top_m + aside_m * side)
    })
}

fn assert_sound(world: &World, caves: &[Cave]) {
    for cave in caves {
        let (name, mouth_m) = (&cave.name, cave.nodes[0].floor_m);
        assert_eq!((mouth_m.y, cave.passages[0]), (world.height_at(mouth_m.x, mouth_m.z), [0, 1]));
        let mut reached = BTreeSet::from([0]);
        for (index, (passage, [a, b])) in cave.passages.iter().zip(ends(cave)).enumerate() {
            assert!(reached.contains(&passage[0]), "{name} is in pieces");
            reached.insert(passage[1]);
            let step_m = b.floor_m - a.floor_m;
            assert!(step_m.y.abs() < 0.466 * step_m.xz().length(), "{name} is too steep");
            assert!(b.width_m >= 1.8 && b.height_m >= 2.2);
            for DVec3 { x, y, z } in roof([a, b]) {
                assert!(
                    world.ground.layout.contains([x, z]) && world.water_at(x, z).is_none(),
                    "{name}"
                );
                let is_built_on = world.road_at(x, z).is_some() || world.plot_at(x, z).is_some();
                let is_buried = world.height_at(x, z) >= y + 2.0;
                assert!(is_buried || (index == 0 && !is_built_on), "{name} breaks out at {x},{z}");
            }
        }
        assert_eq!(reached.len(), cave.nodes.len());
    }
    // No passage's middle line runs into another, unless they share a node.
    let all: Vec<_> = caves.iter().flat_map(ends).collect();
    for (index, [a, b]) in all.iter().enumerate() {
        let is_near = |[c, d]: &&[CaveNode; 2]| {
            c.floor_m.distance(a.floor_m) < 80.0 && ![a, b].iter().any(|end| [c, d].contains(end))
        };
        for [c, d] in all[..index].iter().filter(is_near) {
            let along = (0..=8).map(|step| a.floor_m.lerp(b.floor_m, f64::from(step) / 8.0).xz());
            let gaps_m =
                along.map(|at_m| nearest_on([c.floor_m.xz(), d.floor_m.xz()], at_m).1.length());
            assert!(gaps_m.fold(f64::MAX, f64::min) > 2.0, "passages cross near {}", a.floor_m);
        }
    }
    assert_eq!(BTreeSet::from_iter(caves.iter().map(|cave| &cave.name)).len(), caves.len());
    assert_eq!(BTreeSet::from_iter(caves.iter().map(|cave| cave.id)).len(), caves.len());
}

#[test]
fn every_network_is_whole_walkable_and_buried_and_most_have_forks_loops_and_halls() {
    PRESETS.iter().for_each(|(_, world)| assert_sound(world, caves(world)));
    let all = caves(preset("highlands"));
    let most =
        |has: fn(&Cave) -> bool| 4 * all.iter().filter(|cave| has(cave)).count() >= 3 * all.len();
    assert!(most(|cave| cave.passages.len() >= cave.nodes.len()));
    assert!(most(|cave| cave.nodes.iter().any(|it| it.width_m > 1.8 * cave.nodes[1].width_m)));
    assert!(most(|cave| (0..99).any(|n| cave
        .passages
        .iter()
        .filter(|it| it.contains(&n))
        .count()
        > 2)));
}

#[test]
fn extreme_shapes_are_sound_too() {
    let row = "underground.networks.caverns";
    let settings = [
        format!("{row}.width_m=14,12 {row}.hall_width_m=40 {row}.hall_height_m=24 {row}.halls=1"),
        format!(
            "{row}.width_m=2,2 {row}.height_m=2.4,2.4 {row}.descent_degrees=-20 {row}.winding=1"
        ),
    ];
    for settings in settings {
        let recipe = recipe(&format!("underground.amount=0.3 underground.seed=5 {settings}"));
        let caves = delve(preset("highlands"), &recipe);
        assert!(caves.iter().any(|cave| cave.kind == CaveKind::Caverns), "{settings}");
        assert_sound(preset("highlands"), &caves);
    }
}

#[test]
fn each_kind_lies_where_it_belongs() {
    let kinds = |name| BTreeSet::from_iter(caves(preset(name)).iter().map(|cave| cave.kind));
    assert!(kinds("highlands").len() == 6 && !kinds("highlands").contains(&CaveKind::LavaTubes));
    assert!(kinds("volcanic").contains(&CaveKind::LavaTubes));
    for (world, cave) in
        PRESETS.iter().flat_map(|(_, it)| caves(it).iter().map(move |cave| (it, cave)))
    {
        let (works, name) = (world.places.as_ref().unwrap().works(), &cave.name);
        let [mouth_m, inner_m] = [0, 1].map(|node| cave.nodes[node].floor_m);
        let from_road_m = |at_m: DVec2, is_street: bool| {
            let roads = works.roads.iter().filter(|it| is_street || it.rank != RoadRank::Street);
            let points = roads.flat_map(|road| &road.points);
            points.map(|it| it.position_m.xz().distance(at_m)).fold(f64::MAX, f64::min)
        };
        if cave.kind != CaveKind::Sewers {
            assert!(
                world.height_at(inner_m.x, inner_m.z) > mouth_m.y + 1.0,
                "{name} is in no hillside"
            );
        }
        match cave.kind {
            CaveKind::Sewers => {
                let mut cities =
                    works.settlements.iter().filter(|it| it.kind == SettlementKind::City);
                let city = cities.find(|city| name.starts_with(&city.name)).unwrap();
                for node in cave.nodes.iter().filter(|node| node.water_depth_m > 0.0) {
                    let at_m = node.floor_m.xz();
                    assert!(at_m.distance(city.position_m.xz()) <= f64::from(city.radius_m));
                    assert!(from_road_m(at_m, true) < 1.0 || at_m == city.position_m.xz());
                }
            }
            CaveKind::MineShafts => {
                let is_ore =
                    |kind: &landloom_world::Resource| Some(&kind.name) == cave.resource.as_ref();
                let is_in_ore = |at_m: DVec3| {
                    let mut veins = world.veins_in(at_m.xz(), at_m.xz(), is_ore);
                    veins.any(|vein| vein.richness > 0.5 && vein.grade_at(at_m + DVec3::Y) > 0.0)
                };
                assert!(cave.nodes.iter().any(|node| is_in_ore(node.floor_m)), "{name}");
                assert!(from_road_m(mouth_m.xz(), false) < 310.0, "{name}");
            }
            CaveKind::LavaTubes => {
                let at =
                    world.ground.layout.grid_from_world(mouth_m.xz().into()).map(|it| it as usize);
                assert!(
                    world.ground.landforms.as_ref().unwrap()[at.into()].volcanic > 40,
                    "{name}"
                );
            }
            CaveKind::SubterraneanRiver => {
                let stream: Vec<_> =
                    cave.nodes.iter().filter(|it| it.water_depth_m > 0.0).collect();
                assert!(
                    stream.len() > 5 && stream.is_sorted_by(|a, b| a.floor_m.y > b.floor_m.y),
                    "{name}"
                );
            }
            _ => {}
        }
    }
}

#[test]
fn natural_caves_keep_to_their_rock_and_minerals_line_their_halls() {
    let world = preset("highlands");
    let mean_m = |kind, names: &[&str]| {
        let mouths =
            caves(world).iter().filter(|cave| cave.kind == kind).map(|it| it.nodes[1].floor_m);
        let shallow = |at_m: DVec3| -> f64 {
            let layers = world.strata_at(at_m.x, at_m.z).unwrap().layers;
            let named = layers.iter().filter(|it| names.contains(&&*it.material.name));
            named.map(|it| it.bottom_m.min(44.0) - it.top_m.min(44.0)).sum()
        };
        mouths.clone().map(shallow).sum::<f64>() / mouths.count() as f64
    };
    let (soluble, crystalline) = (["limestone", "sandstone"], ["granite", "gneiss"]);
    assert!(mean_m(CaveKind::Caverns, &soluble) > mean_m(CaveKind::CrystalCaves, &soluble));
    assert!(mean_m(CaveKind::CrystalCaves, &crystalline) > mean_m(CaveKind::Caverns, &crystalline));

    let grottoes = caves(world).iter().filter(|cave| cave.kind == CaveKind::CrystalCaves);
    let halls: Vec<_> =
        grottoes.flat_map(|cave| &cave.nodes).filter(|it| it.width_m >= 10.0).collect();
    let has_crystal = |hall: &&&CaveNode| {
        world.column_at(hall.floor_m.x, hall.floor_m.z).unwrap().amount_m("crystal_clusters") > 0.0
    };
    assert!(4 * halls.iter().filter(has_crystal).count() > halls.len());
}

#[test]
fn the_amount_and_the_length_tell_and_threads_do_not() {
    let world = preset("highlands");
    let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    assert_eq!(alone.install(|| delve(world, &recipe(""))), caves(world));
    let [short, usual] = ["0.4", "1"].map(|it| {
        delve(world, &recipe(&format!("underground.amount=0.3 underground.length={it}")))
    });
    assert!(2 * usual.len() < caves(world).len());
    let mean_m = |caves: &[Cave]| caves.iter().map(length_m).sum::<f64>() / caves.len() as f64;
    assert!((0.3..0.55).contains(&(mean_m(&short) / mean_m(&usual))));
}
