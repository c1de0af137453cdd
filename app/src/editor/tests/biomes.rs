use egui::{Key, vec2};
use egui_kittest::kittest::NodeT;
use landloom_engine::Overlay;
use landloom_engine::recipe::row_label;

use super::Rig;
use crate::editor::Action;

fn showing_biomes() -> Rig {
    let mut rig = Rig::new();
    rig.click("Show Biomes");
    rig
}

fn percent_of(rig: &Rig, name: &str) -> f64 {
    rig.control(name).accesskit_node().numeric_value().unwrap()
}

#[test]
fn dragging_a_border_moves_both_of_its_biomes_in_one_step_and_the_land_follows() {
    let mut rig = showing_biomes();
    let before = rig.recipe().clone();
    let share = percent_of(&rig, "Macro biome: Temperate");
    let temperate = before.biomes.macros.get("temperate").unwrap();
    let chart = rig.control("Heat and moisture chart").rect();
    let grip = chart.lerp_inside(vec2(temperate.heat[0], 0.2));
    rig.drag(grip, vec2(chart.width() * 0.2, 9.0));
    rig.build();

    let heat = |name| rig.recipe().biomes.macros.get(name).unwrap().heat;
    assert!((heat("temperate")[0] - temperate.heat[0] - 0.2).abs() < 0.006);
    assert_eq!(heat("cold_temperate")[1], heat("temperate")[0]);
    assert!(percent_of(&rig, "Macro biome: Temperate") < share * 0.7);
    rig.command(Key::Z);
    assert_eq!(*rig.recipe(), before);
}

#[test]
fn the_shares_are_of_the_land_and_add_up() {
    let rig = showing_biomes();
    let names = rig.recipe().biomes.macros.iter().map(|(name, _)| row_label(name));
    let total: f64 = names.map(|name| percent_of(&rig, &format!("Macro biome: {name}"))).sum();
    assert!((total - 100.0).abs() < 0.01, "{total}");
}

#[test]
fn a_biome_is_added_edited_seen_in_the_world_and_removed() {
    let mut rig = showing_biomes();
    let before = rig.recipe().clone();
    rig.reach("Add a biome");
    rig.enter("Name of the new biome", "Meadow");
    assert!(rig.shows("There is already a biome called Meadow."));
    rig.enter("Name of the new biome", "High Heath");
    // A build that lands between aiming and clicking moves the controls.
    rig.build();
    rig.enter("Biomes › Sub-biomes › High heath › Foliage", "0.25");
    rig.build();
    rig.click("Biomes › Sub-biomes › High heath › Ground");
    rig.click("Moss");
    let heath = rig.recipe().biomes.subs.get("high_heath").unwrap();
    assert_eq!((heath.foliage, &*heath.ground), (0.25, "moss"));
    rig.build();
    assert!(rig.shows("of this world's land"));

    rig.click("Remove High heath");
    assert!(*rig.recipe() == before && rig.shows("Heat and moisture chart"));
    rig.command(Key::Z);
    assert_eq!(rig.recipe().biomes.subs.get("high_heath").unwrap().foliage, 0.25);
}

#[test]
fn a_list_grows_and_shrinks_and_a_limit_is_set_and_lifted() {
    let mut rig = showing_biomes();
    let plains = |rig: &Rig| rig.recipe().biomes.subs.get("plains").unwrap().clone();
    let before = plains(&rig);
    rig.reach("Macro biome: Temperate");
    rig.reach("Biome: Plains");
    let (count, first) = (before.layers.len(), rig.recipe().biomes.layers.name(0).to_owned());
    rig.reach(&format!("Biomes › Sub-biomes › Plains › Layers {}", count + 1));
    rig.click(&row_label(&first));
    assert_eq!(plains(&rig).layers, [&before.layers[..], &[first]].concat());
    rig.reach("Biomes › Sub-biomes › Plains › Layers 1");
    rig.click("Remove");
    assert_eq!(plains(&rig).layers[..count - 1], before.layers[1..]);

    rig.reach("Sub-biomes › When");
    rig.reach("Biomes › Sub-biomes › Plains › When › Lava");
    assert_eq!(plains(&rig).when.lava, Some([0.0, 1.0]));
    assert!(rig.shows("lava is 0 to 1."));
    rig.reach("Lift the limit on lava");
    assert_eq!(plains(&rig).when.lava, None);
}

#[test]
fn the_status_bar_and_the_legend_name_the_biome_under_the_cursor() {
    let mut rig = Rig::new();
    rig.editor().workspace.request(Action::Overlay(Overlay::SubBiome));
    rig.harness.hover_at(rig.control("3D view").rect().center());
    rig.settle();
    let at = rig.editor().workspace.viewport.under_cursor().unwrap();
    let biome = rig.session().world().unwrap().cover_at(at.x, at.z).unwrap().biome;
    let [parent, name] = [&biome.parent, &biome.name].map(|name| row_label(name));
    assert!(rig.shows(&format!("{parent} › {name}")) && rig.shows(&format!("{name}: ")));
}

#[test]
fn a_value_on_auto_is_dragged_from_the_worlds_own_and_typed_back() {
    let mut rig = Rig::new();
    rig.click("Climate");
    let field = rig.control("Climate › Latitude").rect();
    rig.drag(field.center(), vec2(field.width() / 9.0, 0.0));
    assert_eq!(rig.recipe().climate.latitude_degrees, Some(65.0));
    rig.enter("Climate › Latitude", "auto");
    assert_eq!(rig.recipe().climate.latitude_degrees, None);

    let field = rig.control("Climate › Latitude span").rect();
    rig.drag(field.center(), vec2(field.width() / 6.0, 0.0));
    assert_eq!(rig.recipe().climate.latitude_span_degrees, Some(20.0));

    rig.click("Show Look");
    rig.click("Look › Faceted");
    let field = rig.control("Look › Facet").rect();
    rig.drag(field.center(), vec2(field.width() / 12.0, 0.0));
    let growth = rig.recipe().look.facet_m.unwrap() / (16_000.0 / 90.0);
    assert!((1.0..2.0).contains(&growth), "{growth}");
}

#[test]
fn search_reaches_into_tables() {
    let mut rig = Rig::new();
    rig.command(Key::F);
    rig.type_over("taiga trees");
    rig.enter("Biomes › Sub-biomes › Taiga › Trees", "0.125");
    assert_eq!(rig.recipe().biomes.subs.get("taiga").unwrap().trees, 0.125);
}
