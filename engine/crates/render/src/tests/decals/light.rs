//! How decals are lit, and what they do to grass.

use landloom_world::SizeLayer;

use super::*;
use crate::Lamp;

/// With kinds whose normal maps lean 37° toward the image's right: `slope`, which is grey, and
/// `dent`, which has no colour of its own.
fn leaning(hour: f32) -> Stage {
    let mut stage = Stage::level();
    stage.studio.recipe.sky.hour = hour;
    stage.files.save("lean.png", 2, |_, _| [204, 128, 230, 255]);
    stage.define("slope", |kind| (kind.normal_map, kind.tint) = ("lean.png".into(), [0.2; 3]));
    stage.define("dent", |kind| (kind.normal_map, kind.opacity) = ("lean.png".into(), 0.0));
    stage
}

/// The green of a kind that leans east, and of one that leans west.
fn east_and_west(stage: &mut Stage, name: &str) -> [i32; 2] {
    let at = stage.ground(0.0, 0.0);
    [0.0, 180.0].map(|degrees| {
        stage.decals.clear();
        stage.decals.add_with(name, at, DVec3::Y, DecalOptions::new().rotation_degrees(degrees));
        stage.middle(over(at, 4.0))[1]
    })
}

#[test]
fn a_normal_map_turns_to_the_morning_sun_and_relights_the_ground_where_it_has_no_colour() {
    let mut stage = leaning(8.0);
    for quality in QUALITIES {
        stage.studio.recipe.render.quality = quality;
        stage.decals.clear();
        let bare = stage.middle(over(stage.ground(0.0, 0.0), 4.0))[1];
        let [east, west] = east_and_west(&mut stage, "slope");
        assert!(east > west + 30, "{east} {west}");
        let [east, west] = east_and_west(&mut stage, "dent");
        assert!(east > bare + 5 && west < bare - 15, "{east} {bare} {west}");
    }
    stage.define("slope", |kind| (kind.normal_map, kind.relief) = ("lean.png".into(), 0.0));
    let [east, west] = east_and_west(&mut stage, "slope");
    assert_eq!(east, west);
}

#[test]
fn a_pile_of_dents_does_not_blow_up() {
    let mut stage = leaning(8.0);
    let (at, [one, _]) = (stage.ground(0.0, 0.0), east_and_west(&mut stage, "dent"));
    let [many, more] = [40, 80].map(|count| {
        (0..count).for_each(|_| _ = stage.decals.add("dent", at, DVec3::Y));
        stage.middle(over(at, 4.0))[1]
    });
    assert!(many > one && more < 240 && more - many <= 3, "{one} {many} {more}");
}

#[test]
fn green_points_up_the_image_unless_the_kind_says_down() {
    let (mut files, mut kind) = (files::Memory::default(), DecalKind::default());
    files.save("up.png", 1, |_, _| [128, 204, 230, 255]);
    kind.normal_map = "up.png".into();
    for (green_down, toward_top) in [(false, 204), (true, 52)] {
        kind.normal_green_down = green_down;
        assert_eq!(
            Renderer::decal_image("", &kind, &files).0.shapes[(9, 9)][..2],
            [128, toward_top]
        );
    }
}

#[test]
fn a_lamp_lights_the_side_that_faces_it() {
    let (mut stage, mut handle) = (leaning(0.0), SceneHandle::new(&GPU));
    handle.add_lamp(Lamp::point(DVec3::new(-3.0, 102.0, 0.0), Vec3::splat(15.0), 50.0)).unwrap();
    stage.handle = Some(handle);
    let [east, west] = east_and_west(&mut stage, "slope");
    assert!(west > east + 40, "{east} {west}");
}

#[test]
fn shadows_fall_on_a_decal_and_fog_veils_it() {
    let mut stage = Stage::level();
    let at = stage.ground(0.0, 0.0);
    let camera = Camera::looking_at(at + DVec3::new(20.0, 10.0, 0.0), at);
    stage.add("plain", at, DVec3::Y, 6.0, RED);
    let sunlit = stage.middle(camera)[0];
    let sun = stage.with_scene(camera, |_, scene| scene.moment.current.sky.key_direction);
    stage.handle = Some(with_a_block(at + sun.as_dvec3() * 15.0, 5.0));
    assert!(stage.middle(camera)[0] < sunlit - 40);

    stage.handle = None;
    stage.studio.recipe.set_text("weather.kind", "fog").unwrap();
    stage.add("plain", at, DVec3::Y, 500.0, RED);
    let [near, far] = [4.0, 1000.0].map(|away_m| {
        let mut camera = Camera::looking_at(at + DVec3::new(1.0, 0.04, 0.0) * away_m, at);
        camera.fov_degrees = 4.0;
        let [red, green, _] = stage.middle(camera);
        red - green
    });
    assert!(far < near / 2, "{near} {far}");
}

#[test]
fn at_night_the_sigil_glows_and_blooms_while_a_splat_is_dark() {
    let mut stage = Stage::level();
    stage.studio.recipe.sky.hour = 0.0;
    let at = stage.ground(0.0, 0.0);
    let mut blues = |name: &str, bloom: f32| {
        stage.studio.recipe.picture.bloom = bloom;
        stage.decals.clear();
        stage.decals.add(name, at, DVec3::Y);
        stage.decals.update(1.0);
        let picture = stage.shoot(over(at, 9.0));
        let brightest = pixels().map(|at| colour_at(&picture, at)[2]).max().unwrap();
        (brightest, colour_of(&picture, &stage.world, over(at, 9.0), [2.25, 0.0])[2])
    };
    let usual = Recipe::default().picture.bloom;
    let (splat, sharp, bloomed) =
        (blues("splat", usual), blues("sigil", 0.0), blues("sigil", usual));
    assert!(
        splat.0 < 110 && sharp.0 > 200 && bloomed.1 > sharp.1 + 3,
        "{splat:?} {sharp:?} {bloomed:?}"
    );
}

#[test]
fn grass_stands_in_a_decal_unless_that_flattens_it() {
    let mut stage = Stage::on(crate::tests::grass::meadow());
    stage.studio.recipe.grass.enabled = true;
    let at = stage.ground(0.0, -4.0);
    let camera = Camera::looking_at(DVec3::Y * 1.7, at);
    let [standing, flattened] = [0.0, 1.0].map(|share| {
        stage.define("plain", |kind| kind.flattens_grass = share);
        stage.decals.clear();
        stage.add("plain", at, DVec3::Y, 4.0, RED);
        let picture = stage.shoot(camera);
        let middle = pixels().filter(|at| at.distance(SIZE_PX / 2.0) < 15.0);
        middle.filter(|&at| !is_red(colour_at(&picture, at))).count()
    });
    assert!(standing > 150 && flattened == 0, "{standing} {flattened}");
}

#[test]
fn a_wide_decal_clears_low_plants_and_leaves_trees() {
    let mut stage = Stage::on(crate::tests::plants_stream::wood(1));
    let mut trees = stage.world.instances_in(SizeLayer::Large, DVec2::ZERO, DVec2::splat(200.0));
    let at = trees.next().unwrap().position;
    drop(trees);
    let camera = Camera::looking_at(at + DVec3::new(0.0, 3.0, 3.0), at);
    let counts = [0.7, 10.0].map(|height_m| {
        stage.studio.recipe.flora.variants = 1;
        stage.studio.recipe.flora.species.get_mut("spruce").unwrap().height_m = height_m;
        [1e-3, 150.0].map(|size_m| {
            stage.decals.clear();
            stage.add("plain", at, DVec3::Y, size_m, RED);
            stage.shoot(camera);
            let stats = stage.studio.renderer.plant_stats().unwrap();
            stats.meshes.iter().sum::<u32>() + stats.impostors
        })
    });
    let [[low, cleared], [tall, left]] = counts;
    assert!(low > 0 && cleared == 0 && tall > 0 && left == tall, "{counts:?}");
}
