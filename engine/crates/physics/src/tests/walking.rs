//! A walker on dry land.

use glam::Vec3Swizzles;

use super::*;

fn east() -> WalkerInput {
    WalkerInput::toward(EAST)
}

/// Level to the west of x = 0, and rising at this angle to the east.
fn hill(degrees: f64) -> Colliders {
    of(&shaped(|x, _| x.max(0.0) * libm::tan(degrees.to_radians())))
}

#[test]
fn it_reaches_its_speed_and_stops_within_a_fifth_of_a_second() {
    let colliders = level();
    let half = WalkerInput::toward(EAST / 2.0);
    let buffed = WalkerInput { speed_scale: 1.5, ..WalkerInput::toward(EAST * 9.0) };
    for (input, speed_m_per_s) in
        [(east(), 2.6), (east().running(true), 6.0), (half, 1.3), (buffed, 3.9)]
    {
        let mut walker = Walker::new(DVec3::ZERO);
        let from = go(&mut walker, &colliders, input, 0.2);
        assert_near(go(&mut walker, &colliders, input, 2.0).x - from.x, 2.0 * speed_m_per_s, 1e-6);
        assert_near(walker.heading_degrees(), 90.0, 0.01);
        stand(&mut walker, &colliders, 0.2);
        assert_eq!((walker.velocity(), walker.is_grounded()), (DVec3::ZERO, true));
    }
    assert!(
        WalkerInput::relative(90.0, 1.0, 0.5).direction.abs_diff_eq(DVec2::new(1.0, 0.5), 1e-9)
    );
}

#[test]
fn a_jump_has_its_height_and_lands_at_the_speed_that_it_left_with() {
    let (colliders, mut walker) = (level(), Walker::new(DVec3::ZERO));
    // The press is shorter than a tick.
    walker.step(0.001, WalkerInput::default().jumping(true), &colliders);
    let (mut top_m, mut landings, mut feet) = (0.0_f64, Vec::new(), 0);
    watch(&mut walker, &colliders, WalkerInput::default(), 2.0, |walker| {
        top_m = top_m.max(walker.position().y);
        landings.extend(walker.landing_m_per_s());
        feet += walker.footfalls().len();
    });
    assert_near(top_m, 1.1, 0.005);
    assert_eq!((landings.len(), feet), (1, 2));
    assert_near(landings[0], 44.0_f64.sqrt(), 0.2);
}

#[test]
fn a_jump_counts_just_after_a_ledge_and_just_before_a_landing() {
    let mut colliders = level();
    block(&mut colliders, [-9.0, 0.0, -9.0], [1.0, 5.0, 9.0]);
    let jump = WalkerInput::default().jumping(true);
    for (wait_s, counts) in [(0.08, true), (0.16, false)] {
        let mut walker = Walker::new(DVec3::Y * 5.0);
        while go(&mut walker, &colliders, east(), Walker::TICK_S).y == 5.0 {}
        go(&mut walker, &colliders, east(), wait_s);
        go(&mut walker, &colliders, jump, Walker::TICK_S);
        assert_eq!(walker.velocity().y > 0.0, counts);

        // It falls 2.5 m in half a second.
        walker.teleport(DVec3::new(20.0, 2.5, 0.0));
        stand(&mut walker, &colliders, 0.5 - wait_s);
        go(&mut walker, &colliders, jump, Walker::TICK_S);
        assert_eq!(stand(&mut walker, &colliders, 0.4).y > 0.5, counts);
    }
}

#[test]
fn it_keeps_its_footing_and_its_pace_up_and_down_a_slope() {
    let (colliders, mut walker) = (hill(45.0), Walker::new(DVec3::X * 10.0));
    let start = stand(&mut walker, &colliders, 0.1);
    assert_eq!(stand(&mut walker, &colliders, 2.0), start);
    for way in [EAST, -EAST] {
        let input = WalkerInput::toward(way).running(true);
        let from = go(&mut walker, &colliders, input, 0.5);
        watch(&mut walker, &colliders, input, 1.0, |walker| {
            assert!(walker.is_grounded());
            assert_near(walker.position().y, walker.position().x, 1e-3);
        });
        assert_near(walker.position().distance(from), 6.0, 0.01);
        assert_near(walker.velocity().length(), 6.0, 0.01);
    }
}

#[test]
fn a_steep_slope_stops_it_even_if_it_jumps_and_slides_it_down() {
    let colliders = hill(58.0);
    let mut walker = Walker::new(DVec3::X * -5.0);
    let foot = go(&mut walker, &colliders, east().running(true), 3.0);
    assert!(foot.y < 0.7, "{foot}");
    watch(&mut walker, &colliders, east().running(true), 1.0, |walker| {
        assert!(walker.is_grounded() && walker.position().distance(foot) < 1e-3);
    });
    let along = go(&mut walker, &colliders, WalkerInput::toward(DVec2::ONE), 2.0);
    assert!(along.z > 2.5 && along.y < 0.7, "{along}");
    watch(&mut walker, &colliders, east().running(true).jumping(true), 10.0, |walker| {
        assert!(walker.position().y < 3.0, "{}", walker.position());
    });

    walker.teleport(DVec3::X * 20.0);
    stand(&mut walker, &colliders, 0.1);
    watch(&mut walker, &colliders, east().jumping(true), 1.5, |walker| {
        assert!(walker.is_sliding())
    });
    assert!(stand(&mut walker, &colliders, 6.0).y < 0.7 && walker.is_grounded());

    walker.options.slope_degrees = 62.0;
    assert!(go(&mut walker, &colliders, east(), 6.0).y > 5.0);
}

#[test]
fn it_steps_smoothly_onto_what_is_low_and_jumps_onto_what_is_higher() {
    for (height_m, walks_up, jumps_up) in
        [(0.4, true, true), (0.5, false, true), (1.7, false, false)]
    {
        let mut colliders = level();
        block(&mut colliders, [2.0, -1.0, -5.0], [60.0, height_m, 5.0]);
        let (mut walker, mut last_m) = (Walker::new(DVec3::ZERO), 0.0);
        watch(&mut walker, &colliders, east(), 2.0, |walker| {
            assert!(
                (0.0..0.06).contains(&(walker.position().y - last_m + 1e-9))
                    && walker.is_grounded()
            );
            last_m = walker.position().y;
        });
        assert_near(last_m, if walks_up { height_m } else { 0.0 }, 1e-6);
        assert!(walks_up || (walker.position().x - 1.7).abs() < 2e-3);
        go(&mut walker, &colliders, east().jumping(true), 2.0);
        assert_near(
            stand(&mut walker, &colliders, 1.0).y,
            if jumps_up { height_m } else { 0.0 },
            1e-6,
        );
    }
}

#[test]
fn a_ramp_is_walked_up_only_within_the_slope_limit() {
    for (run_m, is_climbed) in [(4.0, true), (2.0, false)] {
        let mut colliders = level();
        let corners = [[2.0, 0.0], [2.0 + run_m, 4.0], [40.0, 4.0], [40.0, 0.0]];
        let points = corners.map(|[x, y]| [-5.0, 5.0].map(|z| DVec3::new(x, y, z)));
        colliders.add_obstacle(Obstacle::hull(points.as_flattened())).unwrap();
        let end = go(&mut Walker::new(DVec3::ZERO), &colliders, east(), 5.0);
        assert_near(end.y, if is_climbed { 4.0 } else { 0.0 }, 1e-6);
    }
}

#[test]
fn it_slides_along_a_wall_rests_in_a_corner_and_bumps_its_head() {
    let mut colliders = level();
    block(&mut colliders, [2.0, 0.0, -9.0], [3.0, 3.0, 9.0]);
    block(&mut colliders, [-9.0, 0.0, 6.0], [3.0, 3.0, 7.0]);
    block(&mut colliders, [-9.0, 2.0, 3.0], [3.0, 2.2, 7.0]);
    let (mut walker, input) = (Walker::new(DVec3::ZERO), WalkerInput::toward(DVec2::ONE));
    go(&mut walker, &colliders, input, 2.0);
    assert!(walker.velocity().x.abs() < 1e-9 && walker.velocity().z > 1.7, "{}", walker.velocity());
    go(&mut walker, &colliders, input, 3.0);
    let mut top_m = 0.0_f64;
    watch(&mut walker, &colliders, input.jumping(true), 2.0, |walker| {
        assert!(walker.position().xz().distance(DVec2::new(1.7, 5.7)) < 3e-3);
        top_m = top_m.max(walker.position().y);
    });
    assert_near(top_m, 0.25, 1e-6);
}

#[test]
fn nothing_thin_is_passed_through_at_any_speed_or_frame_rate() {
    let mut colliders = level();
    block(&mut colliders, [10.0, 0.0, -50.0], [10.004, 200.0, 50.0]);
    block(&mut colliders, [-30.0, 20.0, -5.0], [-20.0, 20.004, 5.0]);
    for dt_s in [0.001, 0.1, 1e9] {
        let ends =
            [([0.0, 3.0], DVec3::X), ([-25.0, 90.0], DVec3::NEG_Y), ([-25.0, 0.0], DVec3::Y)];
        let [across, down, up] = ends.map(|([x_m, y_m], way)| {
            let mut walker = Walker::new(DVec3::new(x_m, y_m, 0.0));
            walker.push(way * 1e6);
            (0..(4.0 / f64::min(dt_s, 1.0)) as u32)
                .for_each(|_| walker.step(dt_s, WalkerInput::default(), &colliders));
            walker.position()
        });
        assert_near(across.x, 9.7, 2e-3);
        assert_near(down.y, 20.004, 1e-6);
        assert_near(up.y, 0.0, 1e-6);
    }
}

#[test]
fn pushes_drift_and_the_world_s_edge() {
    let (colliders, mut walker) = (level(), Walker::new(DVec3::ZERO));
    stand(&mut walker, &colliders, 0.1);
    walker.push(DVec3::new(4.0, 5.0, 0.0));
    // Half a second in the air, and a quarter of a metre to stop.
    assert_near(stand(&mut walker, &colliders, 2.0).x, 2.25, 0.06);
    walker.set_drift(DVec2::Y * 1.5);
    assert_near(stand(&mut walker, &colliders, 2.0).z, 3.0, 0.02);
    walker.teleport(DVec3::new(500.0, -500.0, 95.0));
    assert_eq!(go(&mut walker, &colliders, east().running(true), 5.0), DVec3::new(99.7, 0.0, 99.7));
}

#[test]
fn feet_fall_in_turn_on_either_side_and_further_apart_at_a_run() {
    let colliders = hill(10.0);
    for (run, pace_m) in [(false, 0.9), (true, 1.45)] {
        let (mut walker, mut falls) = (Walker::new(DVec3::X * 5.0), Vec::new());
        go(&mut walker, &colliders, east().running(run), 1.0);
        watch(&mut walker, &colliders, east().running(run), 4.0, |it| {
            falls.extend(it.footfalls().to_vec())
        });
        assert!(falls.len() > 10);
        for pair in falls.windows(2) {
            let Footfall { foot, position, normal, heading_degrees, on, .. } = pair[1];
            assert_ne!(pair[0].foot, foot);
            assert_near(position.x - pair[0].position.x, pace_m, 0.06);
            assert_near(position.z, if foot == Foot::Left { -0.105 } else { 0.105 }, 1e-3);
            assert_eq!(position.y, colliders.world().height_at(position.x, position.z));
            assert_near(normal.angle_between(DVec3::Y).to_degrees(), 10.0, 0.01);
            assert_eq!((heading_degrees.round(), on), (90.0, ProxyKind::Ground));
        }
    }
}

#[test]
fn it_is_taken_out_of_whatever_it_finds_itself_in() {
    let (mut colliders, mut walker) = (level(), Walker::new(DVec3::ZERO));
    stand(&mut walker, &colliders, 0.1);
    // Each of these pushes it into the other.
    block(&mut colliders, [-2.0, 0.0, -3.0], [0.1, 3.0, 3.0]);
    block(&mut colliders, [0.0, 0.0, -3.0], [2.0, 3.0, 3.0]);
    let out = stand(&mut walker, &colliders, 0.5);
    assert!(out.x.abs() >= 2.29 && out.y == 0.0 && walker.is_grounded(), "{out}");
    assert!((2.29..3.0).contains(&colliders.free_place_near(0.0, 0.0, 0.3).length()));
    colliders.set_world(&shaped(|_, _| 40.0));
    assert_near(stand(&mut walker, &colliders, 1.0).y, 40.0, 1e-6);
    block(&mut colliders, [-150.0, 0.0, -150.0], [150.0, 50.0, 150.0]);
    assert_near(stand(&mut walker, &colliders, 1.0).y, 50.0, 1e-6);
}

#[test]
fn absurd_numbers_do_no_harm() {
    let colliders = hill(30.0);
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -1.0, 0.0, 1e300] {
        let mut walker = Walker::new(DVec3::splat(bad));
        let options = &mut walker.options;
        (options.radius_m, options.height_m, options.step_m, options.slope_degrees) =
            (bad, bad, bad, bad);
        (options.run_m_per_s, options.jump_m, options.gravity_m_per_s2, options.coyote_s) =
            (bad, bad, bad, bad);
        let input = WalkerInput { speed_scale: bad, ..WalkerInput::relative(bad, bad, 1.0) };
        for dt_s in [bad, 0.1, bad] {
            walker.push(DVec3::splat(bad));
            walker.set_drift(DVec2::splat(bad));
            walker.face(bad);
            walker.step(dt_s, input.running(true).jumping(true), &colliders);
            assert!(walker.eye().is_finite() && walker.velocity().is_finite(), "{bad}");
            assert!(
                walker.heading_degrees().is_finite()
                    && walker.position().xz().abs().max_element() <= 100.0
            );
        }
        assert!(colliders.free_place_near(bad, bad, bad).is_finite());
    }
}
