//! A walker in water.

use glam::Vec3Swizzles;

use super::*;

const AFLOAT_M: f64 = -0.78 * 1.75;

/// Ground under a sea at 0.
fn coast(height_m: impl Fn(f64) -> f64) -> Colliders {
    of(&sampled(Layout::new(401, 41, [0.5, 0.5]), |x, _| height_m(x), Some(0.0)))
}

#[test]
fn from_a_beach_it_wades_ever_slower_then_swims_and_walks_out_again() {
    let (colliders, mut walker) = (coast(|x| -0.15 * x), Walker::new(DVec3::X * -3.0));
    let mut states = Vec::new();
    for (way, seconds) in [(EAST, 12.0), (-EAST, 14.0)] {
        go(&mut walker, &colliders, WalkerInput::toward(way), 0.3);
        watch(&mut walker, &colliders, WalkerInput::toward(way), seconds, |walker| {
            states.push([walker.is_grounded(), walker.is_wading(), walker.is_swimming()]);
            if walker.is_wading() && walker.water_depth_m() < 1.2 {
                let pace = 1.0 - 0.6 * walker.water_depth_m() / -AFLOAT_M;
                assert_near(walker.velocity().length(), 2.6 * pace, 0.02);
                assert!(walker.footfalls().iter().all(|fall| fall.water_depth_m > 0.0));
            }
            assert!(walker.eye().y > 0.15 && walker.landing_m_per_s().is_none());
        });
        if way == EAST {
            assert_near(walker.position().y, AFLOAT_M, 0.01);
            assert_near(walker.velocity().x, 1.6, 0.01);
        }
    }
    states.dedup();
    let [dry, wading, swimming] = [[true, false, false], [true, true, false], [false, false, true]];
    assert_eq!(states, [dry, wading, swimming, wading, dry]);
}

#[test]
fn it_plunges_bobs_up_dives_to_the_bed_and_swims_up_faster_than_it_floats() {
    let (colliders, mut walker) = (coast(|_| -9.0), Walker::new(DVec3::Y * 12.0));
    let mut lowest_m = 0.0_f64;
    watch(&mut walker, &colliders, WalkerInput::default(), 8.0, |walker| {
        lowest_m = lowest_m.min(walker.position().y);
        assert_eq!(walker.landing_m_per_s(), None);
    });
    assert!((-6.0..-3.0).contains(&lowest_m), "{lowest_m}");
    assert_near(walker.position().y, AFLOAT_M, 0.01);

    assert_near(
        go(&mut walker, &colliders, WalkerInput::default().diving(true), 7.0).y,
        -9.0,
        1e-6,
    );
    assert!(walker.is_swimming() && walker.footfalls().is_empty());
    let floated_m = stand(&mut walker.clone(), &colliders, 2.0).y;
    let up = WalkerInput::default().jumping(true);
    assert!(go(&mut walker, &colliders, up, 2.0).y > floated_m + 1.5 && floated_m > -7.5);
    watch(&mut walker, &colliders, up, 6.0, |walker| assert!(walker.is_swimming()));
}

#[test]
fn it_climbs_out_onto_a_low_bank_or_deck_but_not_a_high_one() {
    for (top_m, gets_out) in [(0.6, true), (3.0, false)] {
        let mut decked = coast(|_| -5.0);
        block(&mut decked, [5.0, -0.3, -9.0], [50.0, top_m, 9.0]);
        for colliders in [decked, coast(|x| (4.0 * (x - 6.0)).clamp(-5.0, top_m))] {
            let (mut walker, mut last) = (Walker::new(DVec3::Y * AFLOAT_M), DVec3::Y * AFLOAT_M);
            watch(&mut walker, &colliders, WalkerInput::toward(EAST), 8.0, |walker| {
                assert!(walker.position().distance(last) < 0.08, "{last} to {}", walker.position());
                last = walker.position();
            });
            assert_eq!(walker.is_grounded(), gets_out, "{last}");
            assert_near(
                last.y,
                if gets_out { top_m } else { AFLOAT_M },
                if gets_out { 1e-3 } else { 0.4 },
            );
        }
    }
}

#[test]
fn a_river_carries_it_downstream_and_it_can_get_out() {
    let colliders = &HIGHLANDS.0;
    let world = colliders.world();
    let points = world.waters.as_ref().unwrap().rivers.iter().flat_map(|river| &river.points);
    let mut points: Vec<_> = points.filter(|it| it.hold == 1.0 && it.wet > 0.5).collect();
    points.retain(|it| it.place_m.abs().max_element() < 1400.0);
    points.sort_by(|a, b| b.depth_m.total_cmp(&a.depth_m));
    let [x_m, z_m] = points[0].place_m.to_array();
    let (water, mut swimmer) =
        (world.water_sample_at(x_m, z_m).unwrap(), Walker::new(DVec3::new(x_m, -1e3, z_m)));
    swimmer.options.height_m = water.depth_m;
    let from = stand(&mut swimmer, colliders, 2.0);
    let flow_m_per_s = world.flow_at(from.x, from.z);
    let carried_m = (stand(&mut swimmer, colliders, 1.0) - from).xz();
    assert!(swimmer.is_swimming() && flow_m_per_s.length() > 0.2, "{water:?}");
    assert!(
        carried_m.distance(flow_m_per_s) < 0.2 * flow_m_per_s.length(),
        "{carried_m} in {flow_m_per_s}"
    );

    let mut stuck = Vec::new();
    for point in points.iter().step_by(points.len() / 20) {
        let [x_m, z_m] = point.place_m.to_array();
        let across = world.flow_at(x_m, z_m).perp().normalize();
        let gets_out = |way: DVec2| {
            let (mut walker, mut is_out) = (Walker::new(DVec3::new(x_m, -1e3, z_m)), false);
            watch(
                &mut walker,
                colliders,
                WalkerInput::toward(way),
                4.0 + f64::from(point.width_m),
                |it| {
                    is_out |= it.is_grounded() && it.water_depth_m() == 0.0;
                },
            );
            is_out
        };
        stuck.extend((!gets_out(across) && !gets_out(-across)).then_some(point.place_m));
    }
    assert_eq!(stuck, []);
}

#[test]
fn a_frozen_sea_is_walked_on_and_is_slippery() {
    let mut world = coast(|_| -9.0).world().clone();
    let mut cover = landloom_world::Cover::blank(world.ground.key, world.ground.layout);
    cover.biomes = vec![landloom_world::Biome::new("sea", "polar", [0.0; 3], [0.0; 3])];
    cover.grounds = vec!["silt".into(), "ice".into()];
    cover.shares =
        Grid::from_fn(401, 41, |x, _| [[u8::from(x > 200), 255], [0; 2], [0; 2], [0; 2]]);
    world.cover = Some(Arc::new(cover));
    let (colliders, mut walker) = (of(&world), Walker::new(DVec3::new(-4.0, AFLOAT_M, 0.0)));
    let from = go(&mut walker, &colliders, WalkerInput::toward(EAST), 12.0);
    assert!(from.x > 17.0 && walker.is_grounded() && !walker.is_wading(), "{from}");
    let glided_m = stand(&mut walker, &colliders, 3.0).x - from.x;
    assert!(glided_m > 1.0 && walker.velocity() == DVec3::ZERO, "{glided_m}");
    assert_near(colliders.free_place_near(40.0, 0.0, 0.3).y, 0.02, 1e-9);
}
