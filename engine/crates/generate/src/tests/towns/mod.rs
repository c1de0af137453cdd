//! Settlements on generated land.

mod faults;

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_base::maths::mulberry32;
use landloom_world::StructureKind::{self, *};
use landloom_world::{
    PlaceId, Places, PlotUse, RoadRank, Settlement, SettlementKind, Works, World,
};

use super::{build, recipe};
pub use faults::faults;

/// A hilly coast with rivers, small enough to be quick.
const LAND: &str = "world.size_m=4500 world.peak_height_m=330 world.resolution=193";

/// The land, and the sites and roads that are planned on it.
static PLANNED: LazyLock<(World, Works)> = LazyLock::new(|| {
    let world = build(&format!("{LAND} settlements.enabled=false underground.enabled=false"));
    let recipe = recipe(&format!("{LAND} settlements.cities=4 settlements.castles=4"));
    let works = landloom_roads::plan(&world, &recipe, &|| false);
    (world, works)
});

static SETTLED: LazyLock<Works> = LazyLock::new(|| laid_out(PLANNED.1.clone(), ""));

fn laid_out(mut works: Works, settings: &str) -> Works {
    landloom_towns::lay_out(&PLANNED.0, &recipe(settings), &mut works);
    works
}

fn assert_sound(works: &Works, case: &str) {
    let mut world = PLANNED.0.clone();
    world.places = Some(Arc::new(Places::new(world.ground.key, &world, works.clone())));
    let faults = faults(&world);
    assert!(faults.is_empty(), "{case}: {faults:#?}");
}

/// The plan with only the first settlement of a kind, but all of the roads.
fn only(kind: SettlementKind) -> Works {
    let mut works = PLANNED.1.clone();
    works.settlements.retain(|settlement| settlement.kind == kind);
    works.settlements.truncate(1);
    works
}

fn count(works: &Works, kind: StructureKind) -> usize {
    works.structures.iter().filter(|structure| structure.kind == kind).count()
}

#[test]
fn nothing_overlaps_hangs_or_stands_in_water() {
    assert_sound(&SETTLED, "the plan");
}

#[test]
fn the_checks_notice_a_house_that_is_moved_or_lifted() {
    let works = laid_out(only(SettlementKind::Village), "settlements.farmland=0");
    let at = works.structures.iter().position(|structure| structure.kind == House).unwrap();
    let house = &works.structures[at];
    let street_m = works.roads[0].points[0].position_m;
    for (position_m, wanted) in [(street_m, "Way"), (house.position_m + DVec3::Y * 5.0, "hanging")]
    {
        let (mut world, mut works) = (PLANNED.0.clone(), works.clone());
        works.structures[at].position_m = position_m;
        world.places = Some(Arc::new(Places::new(world.ground.key, &world, works)));
        assert!(faults(&world).iter().any(|fault| fault.contains(wanted)), "{wanted}");
    }
}

/// Sites that no one would choose: on cliffs and beaches, by rivers, at the edge, and on each other.
#[test]
fn settlements_dropped_anywhere_are_sound() {
    use SettlementKind::*;
    let world = &PLANNED.0;
    let extremes = [
        "",
        "settlements.density=1 settlements.winding=1 settlements.steepest_plot_degrees=30",
        "settlements.density=0 settlements.field_length_m=30 roads.max_grade_percent=40",
        "settlements.ruins=100 settlements.field_length_m=200 roads.max_grade_percent=4",
    ];
    for seed in 0..8 {
        let (mut dice, mut works) = (mulberry32(seed), Works::default());
        let mut near_m = DVec2::ZERO;
        for (kind, radius_m) in [(City, 130.0), (Town, 90.0), (Village, 50.0), (Castle, 40.0)] {
            let span_m = if kind == City { 2200.0 } else { 300.0 };
            near_m = loop {
                let luck = DVec2::new(dice.between(-1.0, 1.0), dice.between(-1.0, 1.0));
                let at_m = near_m + luck * span_m;
                let is_ashore = world.shore_at(at_m.x, at_m.y).unwrap().distance_m > 12.0;
                if is_ashore && world.ground.layout.contains(at_m.into()) {
                    break at_m;
                }
            };
            let shore = world.shore_at(near_m.x, near_m.y).unwrap();
            let mut settlement = Settlement::default();
            settlement.id = PlaceId(seed.into()).child("dropped", kind as u64);
            (settlement.kind, settlement.radius_m) = (kind, radius_m);
            settlement.position_m = near_m.extend(world.height_at(near_m.x, near_m.y)).xzy();
            settlement.harbour_m =
                (shore.distance_m < 200.0).then(|| near_m - shore.inland * shore.distance_m);
            works.settlements.push(settlement);
        }
        let settings = extremes[seed as usize % extremes.len()];
        assert_sound(&laid_out(works, settings), &format!("seed {seed} {settings}"));
    }
}

#[test]
fn each_rank_has_its_features() {
    let ranks: [(_, &[_]); 4] = [
        (
            SettlementKind::City,
            &[Wall, Tower, Gatehouse, Temple, Hall, Well, Stall, Townhouse, Lamp],
        ),
        (SettlementKind::Town, &[Temple, Hall, Well, Townhouse, House, Fence]),
        (SettlementKind::Village, &[Hut, Barn, Well, Mill, Fence]),
        (SettlementKind::Castle, &[Wall, Tower, Gatehouse, Keep, Well]),
    ];
    for (rank, kinds) in ranks {
        let home = SETTLED.settlements.iter().find(|it| it.kind == rank).map(|it| it.id);
        for &kind in kinds {
            let mut built = SETTLED.structures.iter().filter(|it| it.kind == kind);
            assert!(home.is_some() && built.any(|it| it.settlement == home), "{rank:?} {kind:?}");
        }
    }
    assert!([Dock, Boat, Haystack].iter().all(|&kind| count(&SETTLED, kind) > 0));
    use PlotUse::*;
    for used_as in [Yard, Square, Garden, Pasture, Grain, Greens, Ploughed, Ditch] {
        assert!(SETTLED.plots.iter().any(|plot| plot.used_as == used_as), "{used_as:?}");
    }
}

/// A stamped grid would put every street on one of two bearings.
#[test]
fn a_city_has_streets_on_every_bearing_and_is_tallest_at_its_heart() {
    let city = &SETTLED.settlements[0];
    let mut lengths_m = [0.0; 6];
    let streets = SETTLED.roads.iter().filter(|road| road.rank == RoadRank::Street);
    for street in streets.filter(|street| street.settlement == Some(city.id)) {
        for pair in street.points.windows(2) {
            let run_m = (pair[1].position_m - pair[0].position_m).xz();
            let degrees = libm::atan2(run_m.x, run_m.y).to_degrees().rem_euclid(90.0);
            lengths_m[(degrees / 15.0) as usize % 6] += run_m.length();
        }
    }
    let whole_m: f64 = lengths_m.iter().sum();
    assert!(lengths_m.iter().all(|&length_m| length_m > whole_m / 14.0), "{lengths_m:?}");

    let mean_height_m = |radii: std::ops::Range<f64>| {
        let houses = SETTLED.structures.iter().filter(|it| {
            let away_m = (it.position_m - city.position_m).xz().length();
            matches!(it.kind, Hut | House | Townhouse)
                && radii.contains(&(away_m / f64::from(city.radius_m)))
        });
        houses.clone().map(|it| it.size_m.y).sum::<f32>() / houses.count() as f32
    };
    assert!(mean_height_m(0.0..0.3) > mean_height_m(0.7..1.3) + 2.5);
}

#[test]
fn a_castle_is_closed_but_for_its_gate() {
    for castle in SETTLED.settlements.iter().filter(|it| it.kind == SettlementKind::Castle) {
        let defences: Vec<_> = (SETTLED.structures.iter())
            .filter(|it| it.settlement == Some(castle.id))
            .filter(|it| matches!(it.kind, Wall | Tower | Gatehouse))
            .collect();
        for degrees in 0..360 {
            let (sine, cosine) = libm::sincos(f64::from(degrees).to_radians());
            let is_barred = (0..300).any(|step| {
                let at_m =
                    castle.position_m.xz() + DVec2::new(cosine, sine) * 0.25 * f64::from(step);
                defences.iter().any(|it| {
                    let own_m = it.axes().map(|axis| axis.dot(at_m - it.position_m.xz()).abs());
                    DVec2::from(own_m).cmple(it.size_m.xz().as_dvec2() / 2.0 + 0.2).all()
                })
            });
            assert!(is_barred, "{} is open at {degrees} degrees", castle.name);
        }
    }
}

#[test]
fn what_is_built_keeps_its_id_and_its_place_when_other_things_go() {
    let town = only(SettlementKind::Town);
    let home = Some(town.settlements[0].id);
    let houses = |works: &Works| -> BTreeSet<_> {
        let built = works.structures.iter().filter(|it| it.settlement == home);
        let houses = built.filter(|it| matches!(it.kind, Hut | House | Townhouse | Temple));
        houses.map(|it| (it.id, it.position_m.to_array().map(f64::to_bits))).collect()
    };
    let alone = laid_out(town, "settlements.lamps=false settlements.farmland=0");
    assert!(houses(&alone).len() > 50);
    assert_eq!(houses(&alone), houses(&SETTLED));
}

#[test]
fn one_thread_builds_what_many_do() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    LazyLock::force(&SETTLED);
    assert!(pool.install(|| laid_out(PLANNED.1.clone(), "")) == *SETTLED);
}

#[test]
fn every_control_does_what_it_says() {
    let city = |settings: &str| laid_out(only(SettlementKind::City), settings);
    let fields =
        |works: &Works| works.plots.iter().filter(|it| it.used_as == PlotUse::Grain).count();
    let usual = city("");
    let bare = city(
        "settlements.walls=false settlements.lamps=false settlements.farmland=0 \
         settlements.ruins=0",
    );
    assert_eq!([Wall, Gatehouse, Lamp, Ruin].map(|kind| count(&bare, kind)), [0; 4]);
    assert_eq!(fields(&bare), 0);
    let fine = city("settlements.field_length_m=35 settlements.ruins=100 settlements.density=0");
    assert!(2 * count(&fine, Townhouse) < count(&usual, Townhouse));
    assert!(fields(&fine) > 2 * fields(&usual) && count(&fine, Ruin) > count(&usual, Ruin) + 4);
    let level = city("settlements.steepest_plot_degrees=2 settlements.farmland=0");
    assert!(count(&level, Townhouse) < count(&usual, Townhouse));

    let bending = |settings: &str| {
        let works = city(&format!("settlements.farmland=0 settlements.winding={settings}"));
        let streets = works.roads.iter().filter(|road| road.rank == RoadRank::Street);
        let bends = streets.flat_map(|street| street.points.windows(3)).map(|trio| {
            let [a, b, c] = [0, 1, 2].map(|at| trio[at].position_m.xz());
            (b - a).normalize().perp_dot((c - b).normalize()).abs()
        });
        bends.clone().sum::<f64>() / bends.count() as f64
    };
    assert!(bending("1") > 1.2 * bending("0"));
}
