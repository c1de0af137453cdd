use std::sync::Arc;

use glam::{DVec2, DVec3};
use landloom_base::maths::mulberry32;
use landloom_base::{Grid, Key, Layout};
use landloom_recipe::{Recipe, Stamp};
use landloom_world::{Ground, World};

use crate::art::{DecalImage, SIDE, linear_level, srgb_byte};
use crate::*;

/// With a kind called `mark`, which has the defaults but for what `change` does.
fn with_mark(change: impl FnOnce(&mut DecalKind)) -> Decals {
    let (mut decals, mut kind) = (Decals::default(), DecalKind::default());
    change(&mut kind);
    decals.define("mark", kind).unwrap();
    decals
}

fn add(decals: &mut Decals) -> DecalId {
    decals.add("mark", DVec3::ZERO, DVec3::Y).unwrap()
}

fn shown(decals: &mut Decals, normal: DVec3, options: DecalOptions) -> Decal {
    let id = decals.add_with("mark", DVec3::ZERO, normal, options).unwrap();
    decals.get(id).unwrap()
}

#[test]
fn a_kind_that_says_nothing_is_a_white_square_metre_for_ever() {
    let mut decals = with_mark(|_| {});
    let kind = decals.kind("mark").unwrap().clone();
    assert_eq!((kind.blend, kind.lift_m, kind.art), (DecalBlend::Normal, 0.02, DecalArt::Plain));
    let id = add(&mut decals);
    decals.update(1e9);
    let decal = decals.get(id).unwrap();
    assert_eq!((decal.size_m, decal.color, decal.alpha), (DVec2::ONE, [1.0; 3], 1.0));
    assert_eq!((decal.top, decal.right), (DVec3::NEG_Z, DVec3::X));
    assert!(decals.is_still());
}

#[test]
fn five_kinds_are_built_in_and_an_unknown_name_adds_nothing() {
    let mut decals = Decals::new(&Recipe::default());
    let names: Vec<_> = decals.kinds().map(|(name, _)| name).collect();
    assert_eq!(names, ["scorch", "splat", "crack", "footprint", "sigil"]);
    assert_eq!(decals.add("scorh", DVec3::ZERO, DVec3::Y), None);
    assert_eq!(decals.add("scorch", DVec3::NAN, DVec3::Y), None);
    assert!(decals.is_empty());
}

#[test]
fn sizes_and_random_turns_are_spread_evenly() {
    let mut decals =
        with_mark(|it| (it.size_m, it.aspect, it.rotation_degrees) = ([2.0, 6.0], 0.5, None));
    let (mut sizes, mut quarters) = ([0; 4], [0; 4]);
    for _ in 0..8000 {
        let decal = shown(&mut decals, DVec3::Y, DecalOptions::new());
        assert_eq!(decal.size_m.x, 0.5 * decal.size_m.y);
        sizes[decal.size_m.y as usize - 2] += 1;
        quarters[usize::from(decal.top.x > 0.0) * 2 + usize::from(decal.top.z > 0.0)] += 1;
    }
    // Four standard deviations.
    assert!(sizes.iter().chain(&quarters).all(|count| (1845..2155).contains(count)));
}

#[test]
fn scale_and_colour_multiply_and_rotation_overrides() {
    let mut decals = with_mark(|it| {
        (it.size_m, it.tint, it.rotation_degrees) = ([3.0; 2], [0.5, 1.0, 0.25], Some(180.0));
    });
    assert!(shown(&mut decals, DVec3::Y, DecalOptions::new()).top.abs_diff_eq(DVec3::Z, 1e-9));
    let options = DecalOptions::new().scale(2.0).color([0.5, 0.5, 1.0]).rotation_degrees(90.0);
    let decal = shown(&mut decals, DVec3::Y, options);
    assert_eq!((decal.size_m.y, decal.color), (6.0, [0.25, 0.5, 0.25]));
    assert!(decal.top.abs_diff_eq(DVec3::X, 1e-9) && decal.right.abs_diff_eq(DVec3::Z, 1e-9));
    assert_eq!(shown(&mut decals, DVec3::Y, options.mirrored(true)).right, -decal.right);
}

#[test]
fn it_keeps_its_heading_on_a_slope_and_stands_upright_on_a_wall() {
    let (mut decals, mut random) = (with_mark(|_| {}), mulberry32(3));
    for _ in 0..500 {
        let normal = DVec3::from([(); 3].map(|()| random.between(-9.0, 9.0)));
        let degrees = random.between(-180.0, 180.0);
        let Decal { normal: unit, top, right, .. } =
            shown(&mut decals, normal, DecalOptions::new().rotation_degrees(degrees));
        assert!(
            unit.abs_diff_eq(normal.normalize(), 1e-9) && right.cross(top).abs_diff_eq(unit, 1e-9)
        );
        assert!(top.dot(unit).abs() < 1e-9 && top.is_normalized());
        assert!(unit.y < 0.4 || (top.x.atan2(-top.z).to_degrees() - degrees).abs() < 1e-6);
    }
    for wall in [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z] {
        assert_eq!(shown(&mut decals, wall, DecalOptions::new()).top, DVec3::Y);
    }
    let turned = shown(&mut decals, DVec3::Z, DecalOptions::new().rotation_degrees(90.0));
    assert!(turned.top.abs_diff_eq(DVec3::X, 1e-9));
}

#[test]
fn a_degenerate_normal_means_up_and_nonsense_means_the_default() {
    let mut decals = with_mark(|_| {});
    let plain = shown(&mut decals, DVec3::Y, DecalOptions::new());
    let nonsense =
        DecalOptions::new().scale(f64::NAN).color([f32::NAN; 3]).rotation_degrees(f64::INFINITY);
    for normal in [DVec3::ZERO, DVec3::X * 1e-30, DVec3::NAN, DVec3::INFINITY, DVec3::Y * 1e300] {
        assert_eq!(shown(&mut decals, normal, nonsense), plain);
    }
    assert_eq!(shown(&mut decals, DVec3::Y, DecalOptions::new().scale(-1.0)).size_m, DVec2::ZERO);
}

#[test]
fn it_fades_in_from_its_first_frame_and_out_over_its_last_seconds() {
    let mut decals = with_mark(|it| (it.life_s, it.fade_in_s, it.fade_out_s) = (10.0, 2.0, 4.0));
    let id = add(&mut decals);
    for (second, alpha) in
        [0.0, 0.5, 1.0, 1.0, 1.0, 1.0, 1.0, 0.75, 0.5, 0.25].into_iter().enumerate()
    {
        [f64::NAN, -3.0].into_iter().for_each(|dt_s| decals.update(dt_s));
        assert_eq!(decals.get(id).unwrap().alpha, alpha);
        let wait_s = if (2..6).contains(&second) { 6.0 - second as f64 } else { 0.0 };
        assert_eq!((decals.is_still(), decals.next_change_s()), (false, Some(wait_s)));
        decals.update(1.0);
    }
    assert_eq!((decals.get(id), decals.is_still(), decals.next_change_s()), (None, true, None));

    let first_alpha = |life_s, fade_out_s| {
        let mut decals = with_mark(|it| (it.life_s, it.fade_out_s) = (life_s, fade_out_s));
        shown(&mut decals, DVec3::Y, DecalOptions::new()).alpha
    };
    assert_eq!(
        [first_alpha(5.0, 1.0), first_alpha(1.0, 4.0), first_alpha(0.0, 4.0)],
        [1.0, 0.25, 1.0]
    );
}

#[test]
fn the_ring_holds_128_and_evicts_the_oldest_though_it_is_permanent() {
    let mut decals = with_mark(|_| {});
    let ids: Vec<_> = (0..130).map(|_| add(&mut decals)).collect();
    assert!(decals.iter().map(|(id, _)| id).eq(ids[2..].iter().copied()));
    assert_eq!([ids[0], ids[50], ids[50]].map(|id| decals.remove(id)), [false, true, false]);
    add(&mut decals);
    assert!(decals.get(ids[2]).is_some(), "a removal makes room");
    decals.set_capacity(2);
    assert_eq!(decals.iter().next().unwrap().0, ids[129]);
    decals.clear();
    add(&mut decals);
    assert!(ids.iter().all(|&id| !decals.remove(id)) && decals.len() == 1);
}

#[test]
fn ten_thousand_decals_take_no_more_memory_than_a_full_ring() {
    let mut decals = with_mark(|_| {});
    (0..128).for_each(|_| _ = add(&mut decals));
    let full = decals.reserved();
    (0..10_000).for_each(|_| _ = add(&mut decals));
    assert_eq!((decals.len(), decals.reserved()), (128, full));
}

#[test]
fn the_same_seed_and_calls_give_the_same_decals() {
    let scorch = |seed| {
        let mut recipe = Recipe::default();
        recipe.seed = seed;
        let mut decals = Decals::new(&recipe);
        decals.add("scorch", DVec3::ZERO, DVec3::Y).and_then(|id| decals.get(id))
    };
    assert!(scorch(1) == scorch(1) && scorch(1) != scorch(2));
}

#[test]
fn decals_follow_their_kind_through_a_changed_recipe_and_defined_kinds_outlast_it() {
    let mut recipe = Recipe::default();
    recipe.set_text("decals.kinds.oil.like", "splat").unwrap();
    let mut decals = Decals::new(&recipe);
    decals.define("mark", DecalKind::default()).unwrap();
    decals.define("sigil", DecalKind::default()).unwrap();
    let ids = ["oil", "mark", "crack", "sigil"]
        .map(|name| decals.add(name, DVec3::ZERO, DVec3::Y).unwrap());
    let edition = decals.edition();
    decals.set_recipe(&recipe);
    assert_eq!(decals.edition(), edition);

    let mut changed = Recipe::default();
    changed.set_text("decals.capacity", "7").unwrap();
    let crack = changed.decals.kinds.get_mut("crack").unwrap();
    (crack.size_m, crack.aspect) = ([9.0; 2], f32::NAN);
    decals.set_recipe(&changed);
    let sizes = ids.map(|id| decals.get(id).map(|decal| decal.size_m.x));
    assert_eq!((sizes, decals.capacity()), ([None, Some(1.0), Some(9.0), Some(1.0)], 7));
    assert_eq!(decals.kinds().nth(decals.get(ids[1]).unwrap().kind).unwrap().0, "mark");

    let mut faulty = DecalKind::default();
    faulty.life_s = -1.0;
    assert!(decals.define("faulty", faulty).unwrap_err().to_string().contains("life_s"));
    assert_eq!(decals.kind("faulty"), None);
}

#[test]
fn kept_stamps_lie_on_the_ground_outside_the_ring_and_never_fade() {
    let layout = Layout::new(11, 11, [10.0; 2]);
    let ramp = Grid::from_fn(11, 11, |column, _| 5.0 * column as f32);
    let world = World::new(Arc::new(Ground::new(Key::builder("ramp").finish(), layout, ramp)));
    let mut recipe = Recipe::default();
    recipe.decals.capacity = 1;
    for (kind, east_m) in [("footprint", 10.0), ("sigil", -20.0)] {
        let mut stamp = Stamp::default();
        (stamp.kind, stamp.at_m) = (kind.to_owned(), [east_m, 3.0]);
        recipe.decals.stamps.push(kind, stamp).unwrap();
    }
    let mut decals = Decals::new(&recipe);
    (0..3).for_each(|_| _ = decals.add("crack", DVec3::ZERO, DVec3::Y));
    decals.update(f64::INFINITY);
    assert_eq!(decals.len(), 1);
    decals.clear();
    assert_eq!(decals.kept(&world).count(), 2);
    for (_, decal) in decals.kept(&world) {
        assert!(
            (decal.position.y - (25.0 + 0.5 * decal.position.x)).abs() < 1e-3 && decal.alpha == 1.0
        );
        assert!(decal.normal.abs_diff_eq(DVec3::new(-0.5, 1.0, 0.0).normalize(), 1e-3));
    }
}

#[test]
fn every_art_has_a_shape_and_relief_inside_a_clear_border() {
    use DecalArt::*;
    for art in [Scorch, Splat, Crack, Footprint, Sigil] {
        let DecalImage { colors, shapes } = DecalImage::of(art);
        for at in (0..SIDE).flat_map(|i| [(i, 0), (i, SIDE - 1), (0, i), (SIDE - 1, i)]) {
            assert_eq!((colors[at][3], shapes[at]), (0, [128, 128, 0, 0]), "{art:?} at {at:?}");
        }
        let covered = colors.cells().iter().filter(|texel| texel[3] > 64).count();
        let tilted = shapes.cells().iter().filter(|texel| texel[0].abs_diff(128) > 20).count();
        assert!(covered.min(tilted) > SIDE * SIDE / 50, "{art:?}: {covered}, {tilted}");
    }
    // A print is a hollow: the first steep wall from its left faces right.
    let row = DecalImage::of(Footprint).shapes.row(SIDE / 3);
    assert!(row.iter().find(|texel| texel[0].abs_diff(128) > 70).unwrap()[0] > 128);
}

#[test]
fn every_srgb_byte_survives_the_way_to_linear_and_back() {
    assert!((0..=255).all(|byte| srgb_byte(linear_level(byte)) == byte));
    assert!((linear_level(188) - 0.5029).abs() < 1e-4);
}
