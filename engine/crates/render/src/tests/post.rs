//! Exposure, bloom, the grade, the tone map and the filters.

use super::*;

/// The height of a level world picks what is painted on it.
const CARDS: &str = "
fn ground_colour(colour: vec3f, ground: Ground) -> vec3f {
    let at = ground.position_m;
    let is_spot = all(abs(at.xz) < vec2f(75.0));
    switch i32(round(at.y / 10.0)) {
        case 0: { return vec3f(0.1 * exp2(at.x / 140.0)); }
        case 1: { return vec3f(select(0.0, 3.0, is_spot)); }
        case 2: { return vec3f(select(0.0, 0.4, at.z > 0.15 * at.x)); }
        case 3: { return vec3f(0.5, 0.25, 0.1) * exp2(at.x / 300.0); }
        default: { return vec3f(select(0.1, bitcast<f32>(0x7fc00000u + u32(at.y)), is_spot)); }
    }
}";

#[derive(Clone, Copy)]
enum Card {
    GreyRamp,
    BrightSpot,
    SlantedEdge,
    OrangeRamp,
    NanSpot,
}

/// In place of the tone map, so that light can be added up.
const LINEAR: &str = "
fn by_night(light: vec3f) -> vec3f { return light; }
fn graded(light: vec3f) -> vec3f { return light; }
fn rolled_off(light: vec3f, knee: f32) -> vec3f { return light; }
fn tone_map(light: vec3f) -> vec3f { return light / 12.0; }";

fn studio() -> Studio {
    let mut studio = Studio::new();
    studio.save("hooks/ground.wgsl", CARDS).unwrap();
    studio
}

/// With only these changes to the picture's settings, and the render scale's.
fn shoot(studio: &mut Studio, card: Card, settings: &[&str]) -> Picture {
    (studio.recipe.picture, studio.recipe.render.scale) = (Default::default(), 1.0);
    for (path, value) in settings.iter().filter_map(|setting| setting.split_once('=')) {
        let section = if path == "scale" { "render" } else { "picture" };
        studio.recipe.set_text(&format!("{section}.{path}"), value).unwrap();
    }
    let world = world(None, |_, _| 10.0 * f64::from(card as u8));
    // The world fills the picture.
    studio.shoot(&world, Camera::new(DVec3::Y * 1500.0, 0.0, -90.0))
}

pub(super) fn linear(byte: i32) -> f64 {
    let share = f64::from(byte) / 255.0;
    if share < 0.04045 { share / 12.92 } else { ((share + 0.055) / 1.055).powf(2.4) }
}

fn green(picture: &Picture, x: u32, y: u32) -> i32 {
    colour_at(picture, DVec2::new(x.into(), y.into()))[1]
}

/// The mean of each column, which is free of dithering.
fn columns(picture: &Picture) -> Vec<f64> {
    let column = |x| (0..SIZE[1]).map(|y| f64::from(green(picture, x, y))).sum::<f64>();
    (0..SIZE[0]).map(|x| column(x) / SIZE_PX.y).collect()
}

#[test]
fn more_light_is_always_brighter_and_never_white() {
    let ramp = columns(&shoot(&mut studio(), Card::GreyRamp, &["bloom=0"]));
    // From a hundredth of white to more than ten times it.
    let steps: Vec<_> = ramp[30..150].iter().step_by(8).collect();
    assert!(steps.is_sorted_by(|darker, lighter| darker < lighter), "{steps:?}");
    assert!(*steps[0] < 40.0 && (245.0..254.5).contains(steps[14]), "{steps:?}");
}

#[test]
fn bloom_moves_light_without_making_any_and_a_stop_doubles_it() {
    let mut studio = studio();
    studio.save("render/post/tone.wgsl", LINEAR).unwrap();
    let mut light = |setting: &[&str]| {
        let picture = shoot(&mut studio, Card::BrightSpot, setting);
        let light_at = |pixel| linear(colour_at(&picture, pixel)[1]);
        let halo = pixels().filter(|pixel| pixel.distance(SIZE_PX / 2.0) > 10.0).map(light_at);
        (pixels().map(light_at).sum::<f64>(), halo.sum::<f64>())
    };
    let [(total, none), (kept, halo), (halved, _)] =
        [&["bloom=0"][..], &["bloom=1"], &["bloom=0", "exposure=-1"]].map(&mut light);
    assert!(halo - none > 0.1 * total, "{none} and {halo} of {total}");
    assert!((kept / total - 1.0).abs() < 0.05, "{total} became {kept}");
    assert!(((halved - none) / (total - none) - 0.5).abs() < 0.02, "{total} and {halved}");
}

#[test]
fn a_nan_spreads_no_further_than_its_neighbours() {
    let mut studio = studio();
    let picture = shoot(&mut studio, Card::NanSpot, &["bloom=1"]);
    let usual = green(&picture, 0, 60);
    let around = pixels().filter(|pixel| (12.0..30.0).contains(&pixel.distance(SIZE_PX / 2.0)));
    let spoilt = around.filter(|&pixel| (colour_at(&picture, pixel)[1] - usual).abs() > 8);
    assert!(usual > 50 && green(&picture, 80, 60) < 3 && spoilt.count() == 0);
}

const GRADE: [&str; 6] = [
    "warmth=-1",
    "saturation=0",
    "contrast=1.6",
    "shadow_tint=0,0,1",
    "highlight_tint=0,1,0",
    "fade=1",
];

#[test]
fn every_setting_changes_the_picture_and_none_changes_an_overlay() {
    let mut studio = studio();
    let settings = [&GRADE[..], &["exposure=1", "bloom=1", "grade_amount=0"]].concat();
    let usual = shoot(&mut studio, Card::OrangeRamp, &[]);
    for setting in &settings {
        let picture = shoot(&mut studio, Card::OrangeRamp, &[setting]);
        let changed = pixels().filter(|&at| colour_at(&picture, at) != colour_at(&usual, at));
        assert!(changed.count() > 1000, "{setting}");
    }
    studio.overlay = Overlay::Slope;
    let usual = shoot(&mut studio, Card::OrangeRamp, &[]);
    assert!(shoot(&mut studio, Card::OrangeRamp, &settings[..8]).rgba == usual.rgba);
}

#[test]
fn a_grade_fades_to_nothing_with_its_amount() {
    let mut studio = studio();
    let neutral = shoot(&mut studio, Card::OrangeRamp, &["saturation=1", "contrast=1"]);
    let [none, half, full] = ["grade_amount=0", "grade_amount=0.5", "grade_amount=1"]
        .map(|amount| shoot(&mut studio, Card::OrangeRamp, &[&GRADE[..], &[amount]].concat()));
    assert!(none.rgba.iter().zip(&neutral.rgba).all(|(a, b)| a.abs_diff(*b) <= 1));
    let [none, half, full] = [none, half, full].map(|picture| colour_at(&picture, SIZE_PX / 2.0));
    assert!(none[0] > half[0] + 20 && half[0] > full[0] + 20, "{none:?} {half:?} {full:?}");
}

#[test]
fn dim_colours_turn_blue_only_at_night() {
    let mut studio = studio();
    let [noon, midnight] = [12.0, 0.0].map(|hour| {
        studio.recipe.sky.hour = hour;
        ["night_tint=0", "night_tint=1"].map(|tint| {
            colour_at(&shoot(&mut studio, Card::OrangeRamp, &[tint]), DVec2::new(30.0, 60.0))
        })
    });
    assert_eq!(noon[0], noon[1]);
    let [plain, tinted] = midnight.map(|[red, _, blue]| blue - red);
    assert!(tinted > plain.max(0) + 8, "{midnight:?}");
}

#[test]
fn smoothing_and_supersampling_straighten_an_edge_and_enlarging_keeps_it_in_place() {
    let mut studio = studio();
    // The light in each column says where the edge crosses it. It climbs 0.15 rows a column.
    let mut edge = |settings: &[&str]| {
        let picture = shoot(&mut studio, Card::SlantedEdge, settings);
        let lit_rows = |x| {
            let light = |y| linear(green(&picture, x, y));
            ((40..80).map(light).sum::<f64>() - 40.0 * light(40)) / (light(79) - light(40))
        };
        let rows: Vec<_> = (40..120).map(|x| lit_rows(x) + 0.15 * f64::from(x)).collect();
        let mean = rows.iter().sum::<f64>() / 80.0;
        (mean, rows.windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum::<f64>() / 79.0)
    };
    let (place, jagged) = edge(&["smooth_edges=false"]);
    for settings in [&["smooth_edges=true"][..], &["smooth_edges=false", "scale=2"], &["scale=0.5"]]
    {
        let (moved, rough) = edge(settings);
        // Filling in the ground's chequerboard has already softened the edge that they are held against.
        let most = if settings.len() == 2 { 0.9 } else { 0.75 };
        assert!(rough < most * jagged, "{settings:?}: {rough} against {jagged}");
        assert!((moved - place).abs() < 0.3, "{settings:?}: {moved} against {place}");
    }
}
