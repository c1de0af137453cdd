use std::sync::Arc;

use landloom_base::{Grid, Key, Layout};
use landloom_world::Ground;

use super::*;

const STEP_S: f64 = 1.0 / 60.0;

fn at(x: f64, z: f64) -> DVec3 {
    DVec3::new(x, 0.0, z)
}

#[test]
fn seeking_and_fleeing_are_level_and_at_top_speed() {
    let (agent, high) = (Steering::new(at(1.0, 1.0), 10.0), DVec3::new(4.0, 99.0, 5.0));
    assert!(agent.seek(high).abs_diff_eq(at(6.0, 8.0), 1e-12));
    assert!(agent.flee(high).abs_diff_eq(at(-6.0, -8.0), 1e-12));
    assert_eq!([agent.seek(at(1.0, 1.0)), agent.flee(at(1.0, 1.0))], [DVec3::ZERO, at(10.0, 0.0)]);
}

#[test]
fn arriving_halts_on_the_spot_without_passing_it() {
    let mut agent = Steering::new(DVec3::ZERO, 4.0);
    for _ in 0..1200 {
        agent.tick(STEP_S, agent.arrive(at(20.0, 0.0), 3.0), None);
        assert!(agent.position.x <= 20.0);
    }
    assert!(agent.position.x > 19.999 && agent.velocity_m_per_s.length() < 0.001);
}

#[test]
fn any_cutting_of_time_follows_the_equations_of_motion() {
    for ticks in [1, 7, 180] {
        let mut agent = Steering::new(DVec3::ZERO, 4.0);
        agent.acceleration_m_per_s2 = 2.0;
        (0..ticks).for_each(|_| agent.tick(3.0 / f64::from(ticks), at(0.0, 50.0), None));
        // Two seconds to reach 4 m/s cover 4 m, and the third covers 4 more.
        assert!(agent.position.abs_diff_eq(at(0.0, 8.0), 1e-9), "{agent:?}");
    }
}

#[test]
fn it_keeps_to_the_ground_and_within_the_edges() {
    let layout = Layout::new(21, 21, [5.0, 5.0]);
    let slope = Grid::from_fn(21, 21, |column, _| column as f32);
    let world = World::new(Arc::new(Ground::new(Key::builder("slope").finish(), layout, slope)));
    let mut agent = Steering::new(DVec3::ZERO, 6.0);
    for _ in 0..900 {
        agent.tick(STEP_S, agent.seek(at(500.0, 0.0)), Some(&world));
        assert!((agent.position.y - (10.0 + agent.position.x / 5.0)).abs() < 1e-6);
    }
    assert_eq!(agent.position.x, 50.0);
}

#[test]
fn a_huddle_spreads_out_to_its_radius_and_no_further() {
    let mut flock = [0.0, 0.1, 0.3].map(|x| Steering::new(at(x, x * x), 2.0));
    for _ in 0..1200 {
        let places = flock.map(|agent| agent.position);
        flock.iter_mut().for_each(|agent| agent.tick(STEP_S, agent.separate(places, 2.0), None));
    }
    let gaps_m =
        [(0, 1), (1, 2), (0, 2)].map(|(a, b)| flock[a].position.distance(flock[b].position));
    assert!(gaps_m.iter().all(|gap_m| (1.99..4.5).contains(gap_m)), "{gaps_m:?}");
}

#[test]
fn a_wanderer_turns_smoothly_through_every_quarter_and_by_its_seed() {
    let (mut wander, mut quarters) = (Wander::new(3), [false; 4]);
    for _ in 0..120 * 60 {
        let before = wander.heading();
        wander.tick(STEP_S);
        let heading = Steering::new(DVec3::ZERO, 1.0).wander(&wander);
        assert!(heading.dot(before) > 0.995 && heading.y == 0.0);
        quarters[usize::from(heading.x > 0.0) * 2 + usize::from(heading.z > 0.0)] = true;
    }
    assert_eq!(quarters, [true; 4]);
    let after = |seed| {
        let mut wander = Wander::new(seed);
        wander.tick(120.0);
        wander.heading()
    };
    assert!(after(3).abs_diff_eq(wander.heading(), 1e-6) && after(4).distance(after(3)) > 0.01);
}

#[test]
fn an_open_route_ends_at_its_last_waypoint_and_a_loop_goes_on() {
    let corners = [at(10.0, 0.0), at(10.0, 10.0), at(0.0, 10.0)];
    let travel = |mut route: Route| {
        let (mut agent, mut order) = (Steering::new(DVec3::ZERO, 4.0), Vec::new());
        for _ in 0..900 {
            agent.tick(STEP_S, agent.follow(&mut route), None);
            order.push(route.next_waypoint());
        }
        order.dedup();
        (order, agent.position)
    };
    let (order, end) = travel(Route::new(corners, 1.0));
    assert!(order == [Some(0), Some(1), Some(2), None] && end.distance(corners[2]) < 0.01);
    assert_eq!(travel(Route::new(corners, 1.0).looping()).0[..5], [0, 1, 2, 0, 1].map(Some));
    assert_eq!(travel(Route::new([], 1.0).looping()).1, DVec3::ZERO);
    assert_eq!(travel(Route::new([DVec3::ZERO; 2], 1.0).looping()).1, DVec3::ZERO);
}

#[test]
fn senseless_numbers_never_reach_the_position() {
    for bad in [f64::NAN, f64::INFINITY, -1.0, 0.0] {
        let (mut agent, place) = (Steering::new(DVec3::ZERO, 3.0), DVec3::splat(bad));
        let wishes = [agent.seek(place), agent.flee(place), agent.arrive(place, bad)];
        assert!(
            wishes.iter().all(|wish| wish.is_finite()) && agent.separate([place], bad).is_finite()
        );
        agent.tick(1.0, place, None);
        agent.tick(bad, DVec3::X, None);
        (agent.speed_m_per_s, agent.acceleration_m_per_s2) = (bad, bad);
        agent.tick(1.0, DVec3::X, None);
        assert!(
            agent.position.is_finite() && agent.velocity_m_per_s.is_finite(),
            "{bad}: {agent:?}"
        );
    }
}
