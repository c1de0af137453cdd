use egui::{Key, vec2};

use super::Rig;
use crate::editor::Action;

#[test]
fn a_new_ground_takes_an_image_without_a_rebuild_and_travels_in_a_look_preset() {
    let mut rig = Rig::new();
    let image = rig.path("my turf.png");
    landloom_engine::write_png(&image, 1, 1, &[9, 200, 9, 255]).unwrap();
    rig.click("Show Look");
    rig.reach("Add a ground");
    rig.type_over("Turf");
    rig.press(Key::Enter);
    assert!(rig.shows("No biome uses it yet"));
    rig.click("Choose the color image…");
    rig.give_path(&image);
    rig.enter("Look › Grounds › Turf › Tile", "4 m");
    assert!(!rig.session().is_building());
    let look = rig.recipe().look.clone();
    let turf = look.grounds.get("turf").unwrap();
    assert_eq!((&*turf.color_image, turf.tile_m), ("my turf.png", 4.0));

    rig.click("Look presets");
    rig.enter("Preset name", "Lawn");
    rig.editor().workspace.session.go_to(0);
    let preset = rig.editor().workspace.presets.all().find(|it| it.is("look", "Lawn")).cloned();
    rig.editor().workspace.request(Action::ApplyPreset(Box::new(preset.unwrap())));
    rig.click("Show Look");
    assert_eq!(rig.recipe().look, look);

    std::fs::remove_file(image).unwrap();
    rig.settle();
    assert!(rig.shows("my turf.png is missing."));
}

#[test]
fn a_ground_that_a_biome_uses_stays_and_the_refusal_names_the_biome() {
    let mut rig = Rig::new();
    let values = "look: (grounds: (turf: (like: grass))), biomes: (subs: (meadow: (ground: turf)))";
    let path = rig.write_recipe("turf.ron", values);
    rig.open(&path);
    rig.click("Show Look");
    rig.reach("Ground: Turf");
    assert!(rig.shows("Used by Meadow."));
    rig.click("Remove Turf");
    assert!(rig.shows("Turf is still used by “Meadow › Ground”."));

    rig.click("Add a copy of Turf");
    rig.type_over("Lawn");
    rig.press(Key::Enter);
    assert_eq!(rig.recipe().look.grounds.like("lawn"), Some("grass"));
    assert!(rig.recipe().look.grounds.get("turf").is_some());
}

#[test]
fn a_colour_is_typed_as_its_code_or_picked_and_each_is_one_step() {
    let mut rig = Rig::new();
    let sand = |rig: &Rig| rig.recipe().look.grounds.get("sand").unwrap().color;
    rig.click("Show Look");
    rig.reach("Ground: Sand");
    rig.click("Look › Grounds › Sand › Color");
    rig.enter("Hexadecimal code", "FF8000");
    assert_eq!(sand(&rig), [1.0, 0.2159, 0.0]);

    // Through black and back, the hue is kept.
    let shades = rig.control("Shade").rect();
    rig.drag(shades.center(), vec2(0.0, 500.0));
    assert_eq!(sand(&rig), [0.0; 3]);
    rig.drag(shades.center(), vec2(500.0, -100.0));
    let [red, green, blue] = sand(&rig);
    assert!(red == 1.0 && (green - 0.2159).abs() < 0.01 && blue == 0.0, "{:?}", sand(&rig));
    assert_eq!(rig.session().history().current(), 3);
}

#[test]
fn the_viewport_follows_an_images_file_and_says_when_it_is_faulty() {
    let mut rig = Rig::drawing(0.5);
    rig.harness.set_size([1280.0, 720.0].into());
    rig.settle();
    let image = rig.path("turf.png");
    let drawn = |rig: &Rig| {
        rig.harness.state().workspace.viewport.screen.as_ref().unwrap().pictures_drawn()
    };
    landloom_engine::write_png(&image, 1, 1, &[0, 200, 0, 255]).unwrap();
    let values = "look: (grounds: (grass: (color_image: \"turf.png\"))), render: (quality: low)";
    let path = rig.write_recipe("turf.ron", values);
    rig.open(&path);
    rig.build();
    std::fs::write(&image, "no picture").unwrap();
    rig.until("the fault", |rig| rig.shows("turf.png: it is neither a PNG nor a JPEG"));
    let before = drawn(&rig);
    landloom_engine::write_png(&image, 1, 1, &[200, 0, 0, 255]).unwrap();
    rig.until("a new picture", |rig| drawn(rig) > before);
}
