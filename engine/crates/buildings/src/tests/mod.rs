//! Every kind in every style, checked by the validator and by drawing it.

mod picture;

use glam::{Vec3, vec3};
use landloom_base::maths::mulberry32;
use landloom_world::{BuildingStyle, PlaceId, Structure, StructureKind};

use crate::*;
use picture::Picture;

/// The least and the greatest size that a kind is meant for.
fn sizes_m(kind: StructureKind) -> [[f32; 3]; 2] {
    use StructureKind::*;
    match kind {
        Hut => [[4.5, 2.3, 3.8], [7.0, 2.8, 5.5]],
        House => [[6.0, 2.8, 5.0], [11.0, 5.8, 8.0]],
        Townhouse => [[4.5, 5.5, 7.0], [8.0, 11.0, 11.0]],
        Barn | Ruin => [[8.0, 3.2, 6.0], [14.0, 5.0, 9.0]],
        Hall => [[12.0, 5.8, 8.0], [20.0, 8.5, 12.0]],
        Temple => [[7.0, 5.5, 16.0], [11.0, 8.0, 26.0]],
        Mill | Tower => [[5.0, 7.0, 5.0], [8.0, 12.0, 8.0]],
        Well | Stall | Haystack => [[2.0, 2.2, 2.0], [3.5, 2.6, 2.5]],
        Lamp => [[0.3, 2.8, 0.3], [0.3, 3.2, 0.3]],
        Keep => [[11.0, 14.0, 11.0], [18.0, 24.0, 18.0]],
        Wall => [[4.0, 5.0, 1.8], [30.0, 9.0, 3.0]],
        Gatehouse => [[10.0, 7.0, 6.0], [15.0, 11.0, 9.0]],
        Fence => [[2.0, 1.0, 0.2], [20.0, 1.2, 0.5]],
        Dock => [[2.5, 1.0, 8.0], [4.0, 1.0, 30.0]],
        Boat => [[1.5, 0.5, 4.0], [3.5, 1.1, 11.0]],
        _ => [[8.0, 1.5, 2.0], [40.0, 6.0, 6.0]],
    }
}

/// Some of each kind in each style.
fn samples(each: u64) -> impl Iterator<Item = Structure> {
    let pairs =
        StructureKind::ALL.into_iter().flat_map(|kind| BuildingStyle::ALL.map(|it| (kind, it)));
    pairs.flat_map(move |(kind, style)| {
        (0..each).map(move |number| {
            let mut structure = Structure::default();
            (structure.kind, structure.style) = (kind, style);
            structure.id = PlaceId(style as u64).child(kind.name(), number);
            let (mut random, [least, most]) = (mulberry32(structure.id.seed()), sizes_m(kind));
            let side = |axis: usize| random.between(least[axis].into(), most[axis].into()) as f32;
            structure.size_m = [0, 1, 2].map(side).into();
            structure.rise_m = random.between(-0.1, 0.1) as f32 * structure.size_m.x;
            let is_bridge = kind == StructureKind::Bridge;
            structure.footing_m = if is_bridge { structure.size_m.y + 1.0 } else { 1.0 };
            structure
        })
    })
}

fn assert_none(faults: &[String]) {
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults[..faults.len().min(60)].join("\n")
    );
}

fn name(structure: &Structure, level: usize) -> String {
    format!("{:?} {:?} {} at level {level}", structure.style, structure.kind, structure.size_m)
}

fn unsound(structure: &Structure) -> Vec<String> {
    let (model, bounds) = (model(structure), fittings(structure).bounds);
    let mut faults = Vec::new();
    for (level, mesh) in model.levels().iter().enumerate() {
        let report = mesh.validate();
        if !report.is_valid() {
            faults.push(format!("{}: {:?}", name(structure, level), report.faults));
        }
        if bounds.union(mesh.bounds) != bounds {
            faults.push(format!("{} leaves its bounds", name(structure, level)));
        }
    }
    let solids = solids(structure);
    assert!(solids.iter().flat_map(|solid| &solid.corners_m).all(|corner| corner.is_finite()));
    faults
}

#[test]
fn every_level_of_everything_is_valid_and_within_its_bounds() {
    assert_none(&samples(3).flat_map(|structure| unsound(&structure)).collect::<Vec<_>>());
}

#[test]
fn so_is_a_structure_of_any_size() {
    let sizes_m = [
        Vec3::ZERO,
        Vec3::NAN,
        vec3(f32::INFINITY, 1.0, -3.0),
        vec3(1.0, 1e9, 1.0),
        vec3(3.0, 2.0, 45.0),
    ];
    let mut faults = Vec::new();
    for (number, mut structure) in samples(2).enumerate() {
        structure.size_m = sizes_m[(number + number / 10) % sizes_m.len()];
        structure.footing_m = [f32::NAN, -1.0, 30.0][number % 3];
        structure.rise_m = [f32::INFINITY, -1e6, 0.0, 2.0][number % 4];
        faults.extend(unsound(&structure));
    }
    assert_none(&faults);
}

#[test]
fn a_level_keeps_the_outline_to_within_its_error_and_shows_no_back() {
    let mut faults = Vec::new();
    for structure in samples(1) {
        let model = model(&structure);
        for toward in [vec3(0.5, 0.3, 1.0), vec3(-1.0, 0.05, -0.4)] {
            let draw = |mesh| Picture::of(mesh, &structure, model.bounds(), toward);
            let pictures: Vec<_> = model.levels().iter().map(draw).collect();
            for (level, picture) in pictures.iter().enumerate() {
                let error_m = model.levels()[level].error_m;
                let lost = pictures[0].beyond(picture, error_m, error_m);
                let gained = picture.beyond(&pictures[0], 0.0, error_m);
                let backs = if level < 2 { picture.share_of_backs() } else { 0.0 };
                if lost + gained > 0 || backs > 0.01 {
                    faults.push(format!(
                        "{}: {lost} lost, {gained} gained, {backs} backs",
                        name(&structure, level)
                    ));
                }
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn homes_keep_to_their_triangles_and_light_the_same_windows_at_every_level() {
    use StructureKind::*;
    let homes: Vec<_> =
        samples(4).filter(|it| matches!(it.kind, Hut | House | Townhouse)).collect();
    let mut triangles = [0; 4];
    for home in &homes {
        let model = model(home);
        let windows = |mesh: &Mesh| {
            let glass = mesh.groups.iter().find(|group| group.slot == Stuff::Glass as u32).unwrap();
            let corners = mesh
                .indices
                .iter()
                .take(glass.indices.end as usize)
                .skip(glass.indices.start as usize);
            corners
                .map(|at| mesh.vertices[at as usize].colour[3])
                .collect::<std::collections::BTreeSet<_>>()
        };
        assert!(
            model.levels()[1..3].iter().all(|level| windows(level) == windows(&model.levels()[0]))
        );
        (0..4).for_each(|level| triangles[level] += model.levels()[level].triangle_count());
        assert_eq!(fittings(home).chimneys_m.is_empty(), home.style == BuildingStyle::Cane);
    }
    let means = triangles.map(|sum| sum / homes.len());
    assert!(means.iter().zip([2000, 650, 180, 30]).all(|(&mean, most)| mean <= most), "{means:?}");
}

#[test]
fn a_townhouse_stays_between_its_party_walls() {
    for structure in samples(6).filter(|it| it.kind == StructureKind::Townhouse) {
        let bounds = model(&structure).bounds();
        let past_m = bounds.max_m.x.max(-bounds.min_m.x) - structure.size_m.x / 2.0;
        assert!(past_m < 0.1, "{} passes by {past_m}", name(&structure, 0));
    }
}

#[test]
fn the_id_alone_varies_a_house() {
    let mut house = samples(1).find(|it| it.kind == StructureKind::House).unwrap();
    let first = mesh(&house, 1);
    (house.position_m.x, house.yaw_degrees) = (500.0, 70.0);
    assert_eq!(mesh(&house, 1), first);
    house.id = house.id.child("another", 0);
    assert_ne!(mesh(&house, 1).bounds, first.bounds);
}

#[test]
fn every_stuff_has_its_slot_and_a_colour() {
    for stuff in Stuff::ALL {
        assert_eq!(Stuff::from_slot(stuff as u32), Some(stuff));
        assert!(stuff.albedo().max_element() > 0.0);
    }
}
