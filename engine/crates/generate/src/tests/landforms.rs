//! Volcanoes, dunes, mesas and glaciers.

use landloom_world::Landform;

use super::wild::{build, recipe};
use super::*;

const DESERT: &str = "climate.latitude_degrees=24 climate.rainfall=-0.4 world.edge=open";

/// Each sample's landform, and how far it has been raised from the eroded ground.
fn changes(settings: &str) -> Vec<(Landform, f32)> {
    let mut pipeline = Pipeline::default();
    let [bare, shaped] = [false, true].map(|on| {
        build_with(&mut pipeline, &recipe(&format!("{settings} landforms.enabled={on}")), None)
            .ground
    });
    let raised_m = shaped.height_m.cells().iter().zip(bare.height_m.cells()).map(|(a, b)| a - b);
    shaped.landforms.as_ref().unwrap().cells().iter().copied().zip(raised_m).collect()
}

#[test]
fn a_mild_wet_world_keeps_its_eroded_ground() {
    let world = build("climate.latitude_degrees=10 climate.rainfall=0.6");
    assert!(world.ground.landforms.is_none());
}

#[test]
fn a_volcano_only_adds_to_the_land_and_its_lava_lies_on_it() {
    let changes = changes("landforms.volcanoes=1 climate.latitude_degrees=10 climate.rainfall=0.6");
    assert!(changes.iter().all(|&(_, raised_m)| raised_m >= 0.0));
    assert!(changes.iter().any(|&(_, raised_m)| raised_m > 600.0));
    let lava: Vec<_> = changes.iter().filter(|(landform, _)| landform.lava > 150).collect();
    assert!(!lava.is_empty() && lava.iter().all(|(landform, _)| landform.volcanic > 0));
}

#[test]
fn a_volcano_grows_without_a_jump() {
    let mut pipeline = Pipeline::default();
    let mut at = |count| {
        let recipe = recipe(&format!("landforms.volcanoes={count} landforms.glaciers=0"));
        probe(&build_with(&mut pipeline, &recipe, None).ground)
    };
    for count in [0.0, 0.5, 1.0] {
        assert!(difference_m(&at(count), &at(count + 0.005), 1.0) < 15.0, "at {count}");
    }
}

#[test]
fn ice_fills_valleys_and_leaves_ridges_bare() {
    let changes = changes("climate.latitude_degrees=68");
    assert!(
        changes
            .iter()
            .all(|&(landform, raised_m)| raised_m >= 0.0 && (landform.ice > 0 || raised_m < 1.0))
    );
    let iced = changes.iter().filter(|(landform, _)| landform.ice > 128).count();
    assert!((0.05..0.45).contains(&(iced as f32 / changes.len() as f32)), "{iced} samples");
}

#[test]
fn a_desert_has_dunes_on_its_plains_and_tables_on_its_hills() {
    let bare = build(&format!("{DESERT} landforms.enabled=false"));
    let shaped = build(DESERT);
    let landforms = shaped.ground.landforms.as_ref().unwrap();
    let slopes_under = |world: &World, share: fn(Landform) -> u8| {
        let layout = world.ground.layout;
        let slope = |column, row| {
            let [x_m, z_m] = layout.world_from_grid([column as f64, row as f64]);
            let slope = world.ground.slope_degrees_at(x_m, z_m) as f32;
            (share(landforms[(column, row)]) > 200).then_some(slope)
        };
        let slopes = Grid::from_fn(layout.width, layout.height, slope).into_vec();
        slopes.into_iter().flatten().collect::<Vec<_>>()
    };
    assert!(percentile(slopes_under(&bare, |l| l.dune), 0.5) < 12.0);
    let [hills, tables] = [&bare, &shaped].map(|world| slopes_under(world, |l| l.mesa));
    assert!(percentile(hills.clone(), 0.5) > 20.0);
    assert!(percentile(tables.clone(), 0.3) < 0.6 * percentile(hills.clone(), 0.3));
    assert!(percentile(tables, 0.98) > percentile(hills, 0.98));
}

#[test]
fn every_control_changes_the_world() {
    let mut pipeline = Pipeline::default();
    for (base, setting) in [
        ("landforms.volcanoes=1", "landforms.lava=0.9"),
        ("landforms.volcanoes=1", "landforms.volcano_size=0.5"),
        (DESERT, "landforms.dunes=0.5"),
        (DESERT, "landforms.mesas=0.4"),
        ("climate.latitude_degrees=68", "landforms.glaciers=0.5"),
        ("", "detail.amount=0.5"),
        ("", "detail.enabled=false"),
    ] {
        let [before, after] = ["", setting].map(|more| {
            build_with(&mut pipeline, &recipe(&format!("{base} {more}")), None).digest()
        });
        assert_ne!(before, after, "{setting}");
    }
}
