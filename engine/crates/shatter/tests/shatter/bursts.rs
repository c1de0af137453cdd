use std::sync::Arc;

use glam::DQuat;
use landloom_base::{Grid, Key, Layout};
use landloom_recipe::{Preset, Recipe};
use landloom_shatter::{Burst, Debris, Shard};
use landloom_world::{Ground, World};

use super::*;

fn thrown(position: DVec3, template: Template, change: impl FnOnce(&mut Burst)) -> Debris {
    let (mut debris, mut options) = (Debris::new(&Recipe::default()), Burst::default());
    change(&mut options);
    debris.burst(position, &[template], &options);
    debris
}

fn first(debris: &Debris) -> Shard {
    debris.iter().next().unwrap().clone()
}

fn span(numbers: impl Iterator<Item = f64>) -> [f64; 2] {
    numbers.fold([f64::MAX, f64::MIN], |[low, high], number| [low.min(number), high.max(number)])
}

#[track_caller]
fn assert_fills(numbers: impl Iterator<Item = f64>, [low, high]: [f64; 2]) {
    let ([least, most], slack) = (span(numbers), 0.03 * (high - low));
    assert!(
        (low..low + slack).contains(&least) && (high - slack..=high).contains(&most),
        "{least} to {most}"
    );
}

/// Each shard as it first rests.
fn at_rest(mut debris: Debris, world: Option<&World>) -> Vec<Shard> {
    let mut lasting = Recipe::default();
    lasting.shatter.constants.stay_s = 600.0;
    debris.set_recipe(&lasting);
    (0..600).for_each(|_| debris.update(1.0 / 60.0, world));
    assert!(!debris.is_empty() && debris.iter().all(Shard::is_resting));
    debris.iter().cloned().collect()
}

/// 200 m square, rising 1 in 4 to the east.
pub fn hillside() -> World {
    let grid = Grid::from_fn(21, 21, |column, _| 2.5 * column as f32);
    let layout = Layout::new(21, 21, [10.0; 2]);
    World::new(Arc::new(Ground::new(Key::builder("hillside").finish(), layout, grid)))
}

#[test]
fn a_burst_cycles_through_its_templates_and_with_none_does_nothing() {
    let (mut debris, options) = (Debris::new(&Recipe::default()), Burst::default());
    let Burst { count, floor_m, spread_m_per_s, up_m_per_s, scale, .. } = options;
    assert_eq!((count, floor_m, spread_m_per_s, up_m_per_s, scale), (8, None, 2.4, 3.2, 1.0));
    assert!(debris.burst(DVec3::ZERO, &[], &options) == 0 && debris.is_still());
    let templates = [tile(), tile(), tile()];
    assert_eq!(debris.burst(DVec3::ZERO, &templates, &debris.options()), 8);
    for (index, shard) in debris.iter().enumerate() {
        assert!(std::ptr::eq(shard.template.mesh(), templates[index % 3].mesh()));
    }
    debris.clear();
    assert!(debris.is_still() && debris.iter().len() == 0);
}

#[test]
fn a_piece_starts_in_its_place_flies_outward_and_tumbles_at_055_of_the_rate() {
    let (origin, piece) = (DVec3::new(3.0, 4.0, 5.0), tile().with_pivot(DVec3::new(1.0, 2.0, 0.0)));
    let many = |it: &mut Burst| (it.count, it.yaw_degrees, it.scale) = (500, 90.0, 2.0);
    let (pieces, loose) = (thrown(origin, piece, many), thrown(origin, tile(), many));
    for (piece, loose) in pieces.iter().zip(loose.iter()) {
        // A quarter turn anticlockwise takes east to north.
        assert!(piece.position.distance(origin + DVec3::new(0.0, 4.0, -2.0)) < 1e-9);
        assert!(piece.rotation.abs_diff_eq(DQuat::from_rotation_y(90_f64.to_radians()), 1e-9));
        assert!(piece.velocity.x.abs() < 1e-9 && piece.scale == 2.0);
        assert_near(piece.spin.length(), 0.55 * loose.spin.length(), 1e-9);
    }
    assert_fills(pieces.iter().map(|it| -it.velocity.z / 2.4), [0.2, 1.0]);
    assert_fills(pieces.iter().map(|it| it.velocity.y / 3.2), [0.6, 1.2]);
}

#[test]
fn loose_shards_start_in_a_small_cloud_turned_and_thrown_every_way() {
    let debris = thrown(DVec3::ZERO, tile(), |it| it.count = 1000);
    assert_near(span(debris.iter().map(|it| it.position.length()))[1], 0.12, 0.01);
    assert_fills(debris.iter().map(|it| (it.rotation * DVec3::Y).y), [-1.0, 1.0]);
    assert_fills(
        debris.iter().map(|it| it.velocity.x.atan2(it.velocity.z).to_degrees()),
        [-180.0, 180.0],
    );
}

#[test]
fn a_blow_of_any_length_adds_a_half_to_nine_tenths_of_the_spread() {
    let struck = |blow| thrown(DVec3::ZERO, tile(), |it| (it.count, it.blow) = (500, blow));
    let (with, without) = (struck(DVec3::Z * 40.0), struck(DVec3::ZERO));
    let added = || with.iter().zip(without.iter()).map(|(a, b)| (a.velocity - b.velocity) / 2.4);
    assert!(added().all(|added| added.with_z(0.0).length() < 1e-9));
    assert_fills(added().map(|added| added.z), [0.5, 0.9]);
}

#[test]
fn a_shard_follows_the_parabola_of_gravity_17_in_steps_of_at_most_004_s() {
    let mut debris = thrown(DVec3::ZERO, tile(), |it| it.floor_m = Some(-100.0));
    let start = first(&debris);
    for dt_s in [0.01, 5.0, f64::NAN, -1.0, 0.0, f64::INFINITY, 0.03] {
        debris.update(dt_s, None);
    }
    let (time_s, end) = (0.12, first(&debris));
    let fallen = DVec3::Y * 17.0 * time_s * time_s / 2.0;
    assert!(end.position.distance(start.position + start.velocity * time_s - fallen) < 1e-12);
    let turned = DQuat::from_scaled_axis(start.spin * time_s) * start.rotation;
    assert!(end.rotation.abs_diff_eq(turned, 1e-9));
}

#[test]
fn a_bounce_keeps_its_shares_and_stops_a_shard_only_when_both_speeds_are_low() {
    let (dt_s, mut bounces, mut held_by) = (0.01, 0, [0, 0]);
    for turn in 0..60 {
        let spread_m_per_s = f64::from(turn) / 8.0;
        let mut debris =
            thrown(DVec3::Y, tile(), |it| (it.count, it.spread_m_per_s) = (1, spread_m_per_s));
        while !first(&debris).is_resting() {
            let before = first(&debris);
            debris.update(dt_s, None);
            let (after, fallen) = (first(&debris), before.velocity - DVec3::Y * 17.0 * dt_s);
            if after.velocity == fallen {
                continue;
            }
            let kept = fallen * DVec3::new(0.62, -0.34, 0.62);
            let is_slow = [kept.y < 0.7, kept.with_y(0.0).length_squared() < 0.4];
            assert_eq!(after.is_resting(), is_slow == [true; 2]);
            if !after.is_resting() {
                assert!(after.velocity.distance(kept) < 1e-12);
                assert!(after.spin.distance(before.spin * 0.45) < 1e-12);
                held_by[0] += u32::from(is_slow == [false, true]);
                held_by[1] += u32::from(is_slow == [true, false]);
            }
            bounces += 1;
        }
    }
    assert!(bounces > 120 && held_by[0] > 5 && held_by[1] > 5, "{bounces}, {held_by:?}");
}

#[test]
fn each_shard_stays_1_4_s_fades_over_1_1_s_by_itself_and_goes() {
    let templates: Vec<_> = (0..8).map(|_| tile()).collect();
    let mut debris = Debris::new(&Recipe::default());
    debris.burst(DVec3::ZERO, &templates, &Burst::default());
    let mut rested_s = [None; 8];
    for step in 1..600 {
        debris.update(0.01, None);
        for (template, rested_s) in templates.iter().zip(&mut rested_s) {
            let now_s = f64::from(step) * 0.01;
            let shard =
                debris.iter().find(|it| it.template.geometry_id() == template.geometry_id());
            *rested_s = rested_s.or(shard.is_some_and(Shard::is_resting).then_some(now_s));
            let expected = rested_s.map_or(1.0, |at_s| 1.0 - (now_s - at_s - 1.4) / 1.1);
            let opacity = shard.map_or(0.0, |shard| shard.opacity);
            assert!((opacity - expected.clamp(0.0, 1.0)).abs() < 1e-9);
        }
    }
    assert!(debris.is_still() && rested_s.iter().any(|&at_s| at_s != rested_s[0]));
}

#[test]
fn the_floor_is_the_given_one_or_else_the_ground_or_else_the_bursts_own_height() {
    let (world, over_it) = (hillside(), DVec3::new(0.0, 27.0, 0.0));
    let assert_floor = |from: DVec3, floor_m, world, floor_at: &dyn Fn(DVec3) -> f64| {
        for scale in [0.5, 5.0, 20.0] {
            let options = |it: &mut Burst| (it.count, it.floor_m, it.scale) = (40, floor_m, scale);
            for shard in at_rest(thrown(from, tile(), options), world) {
                let above_m = shard.position.y - floor_at(shard.position);
                assert!((0.04 - 1e-5..=0.08 + 1e-5).contains(&above_m), "{above_m}");
            }
        }
    };
    assert_floor(over_it, None, Some(&world), &|at| 25.0 + at.x / 4.0);
    assert_floor(over_it, Some(-3.0), Some(&world), &|_| -3.0);
    assert_floor(over_it, None, None, &|_| 27.0);
    assert_floor(over_it.with_x(900.0), None, Some(&world), &|_| 27.0);
}

#[test]
fn a_resting_shard_lies_flat_on_the_slope() {
    let slope = DVec3::new(-1.0, 4.0, 0.0).normalize();
    for shard in at_rest(thrown(DVec3::Y * 27.0, tile(), |_| {}), Some(&hillside())) {
        assert!((shard.rotation * DVec3::Y).dot(slope).abs() > 0.9999);
    }
}

#[test]
fn bursts_are_seeded_and_a_seed_can_be_played_again() {
    let mut recipe = Recipe::default();
    let next = |debris: &mut Debris| {
        debris.clear();
        debris.burst(DVec3::ZERO, &[tile()], &Burst::default());
        debris.iter().map(|it| (it.position, it.velocity, it.spin)).collect::<Vec<_>>()
    };
    let mut debris = Debris::new(&recipe);
    let one = next(&mut debris);
    assert!(one == next(&mut Debris::new(&recipe)) && one != next(&mut debris));
    debris.reseed(recipe.shatter.seed);
    assert_eq!(one, next(&mut debris));
    recipe.shatter.seed += 1;
    assert_ne!(one, next(&mut Debris::new(&recipe)));
}

#[test]
fn the_oldest_shards_make_way_at_the_recipes_limit() {
    let mut debris = thrown(DVec3::ZERO, tile(), |it| it.count = u32::MAX);
    assert_eq!(debris.len(), 1024);
    debris.burst(DVec3::X * 50.0, &[tile()], &Burst::default());
    let mut recipe = Recipe::default();
    recipe.shatter.constants.most_shards = 9;
    debris.set_recipe(&recipe);
    assert!(debris.iter().map(|it| it.position.x > 40.0).eq((0..9).map(|index| index > 0)));
}

#[test]
fn numbers_that_are_not_finite_throw_nothing_and_change_no_constant() {
    assert!(thrown(DVec3::NAN, tile(), |_| {}).is_empty());
    let faults: [fn(&mut Burst); 5] = [
        |it| it.scale = 0.0,
        |it| it.spread_m_per_s = f64::NAN,
        |it| it.up_m_per_s = f64::INFINITY,
        |it| it.floor_m = Some(f64::NAN),
        |it| it.yaw_degrees = f64::NAN,
    ];
    assert!(faults.iter().all(|fault| thrown(DVec3::ZERO, tile(), fault).is_empty()));
    let mut debris = thrown(DVec3::ZERO, tile(), |it| it.blow = DVec3::NAN);
    let mut recipe = Recipe::default();
    recipe.shatter.constants.gravity_m_per_s2 = f64::NAN;
    debris.set_recipe(&recipe);
    debris.update(0.02, None);
    assert!(debris.len() == 8 && debris.iter().all(|shard| shard.position.is_finite()));
}

#[test]
fn every_burst_ends_under_every_preset_and_over_a_bottomless_pit() {
    let presets = Preset::built_in().iter().filter(|preset| preset.kind == "shatter");
    assert!(presets.clone().count() >= 4);
    for preset in presets {
        for (floor_m, spread_m_per_s) in [(None, 2.4), (Some(-1e12), 2.4), (None, 1e308)] {
            let mut debris = Debris::new(&preset.recipe());
            let mut options = debris.options();
            (options.floor_m, options.spread_m_per_s) = (floor_m, spread_m_per_s);
            assert!(debris.burst(DVec3::ZERO, &[tile()], &options) > 0);
            (0..3200).for_each(|_| debris.update(0.04, None));
            assert!(debris.is_still(), "{}", preset.name);
        }
    }
}
