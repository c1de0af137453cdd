//! A walker loose in a generated world.

use glam::Vec3Swizzles;
use landloom_base::maths::mulberry32;

use super::*;
use crate::triangle;

/// Changes twice a second.
fn whim(random: &mut Mulberry32, toward: DVec2) -> WalkerInput {
    let stray = place_in(Area::around(0.0, 0.0, 1.0), random);
    let input = WalkerInput::toward((toward.normalize_or_zero() + stray).normalize());
    input.running(random.next_f64() < 0.6).jumping(random.next_f64() < 0.3)
}

#[test]
fn the_path_is_the_same_at_any_frame_rate() {
    let colliders = &HIGHLANDS.0;
    let rock = some(colliders.world(), InstanceClass::LargeRock, 1)[0].position;
    let path = |frames: u32| {
        let (mut walker, mut random, mut falls) = (Walker::new(rock), mulberry32(8), Vec::new());
        walker.step(0.0, WalkerInput::default(), colliders);
        for leg in 0..40 {
            let input = whim(&mut random, DVec2::from_angle(f64::from(leg / 5)));
            for _ in 0..frames {
                walker.step(0.5 / f64::from(frames), input, colliders);
                falls.extend(walker.footfalls().to_vec());
            }
        }
        (walker.velocity(), falls)
    };
    let expected = path(30);
    assert!(expected.1.len() > 20);
    for frames in [1, 7, 15, 72, 500] {
        assert_eq!(path(frames), expected, "{frames} frames in half a second");
    }
}

#[test]
fn aimed_straight_at_a_trunk_it_goes_round() {
    let (colliders, mut random) = (&HIGHLANDS.0, mulberry32(9));
    let (world, mut tried) = (colliders.world(), 0);
    for tree in some(world, InstanceClass::Tree, 40) {
        let (foot, way) = (tree.position, DVec2::from_angle(random.between(0.0, 6.3)));
        let near = colliders.proxies_in(Area::around(foot.x, foot.z, 3.5)).unwrap();
        let is_alone = near.iter().filter(|proxy| proxy.kind != ProxyKind::Ground).count() == 1;
        if is_alone && world.slope_degrees_at(foot.x, foot.z) < 25.0 {
            let mut walker = Walker::new(foot - DVec3::new(way.x, 9.0, way.y) * 3.0);
            let (mut aside_m, input) = (0.0_f64, WalkerInput::toward(way));
            watch(&mut walker, colliders, input, 2.6, |walker| {
                aside_m = aside_m.max(way.perp_dot((walker.position() - foot).xz()).abs());
            });
            let past_m = way.dot((walker.position() - foot).xz());
            assert!(
                past_m > 1.5 && aside_m > 0.15,
                "{past_m} m past {tree:?}, and {aside_m} m aside"
            );
            tried += 1;
        }
    }
    assert!(tried >= 8, "{tried}");
}

#[test]
fn thrown_at_rocks_logs_and_trees_it_never_enters_one_sinks_jerks_or_sticks() {
    let (colliders, mut random) = (&HIGHLANDS.0, mulberry32(10));
    let (world, mut stood_on) = (colliders.world(), Vec::new());
    let classes =
        [(InstanceClass::LargeRock, 10), (InstanceClass::Rock, 14), (InstanceClass::Tree, 3)];
    for target in classes.into_iter().flat_map(|(class, count)| some(world, class, count)) {
        let target = target.position;
        let near = colliders.proxies_in(Area::around(target.x, target.z, 1.0)).unwrap();
        let solids = near.iter().filter(|proxy| proxy.kind != ProxyKind::Ground);
        let faces: Vec<_> = solids.flat_map(triangles).collect();
        let mut walker = Walker::new(target + DVec3::Y * 12.0);
        let (mut last, mut speed_m_per_s) =
            (stand(&mut walker, colliders, Walker::TICK_S), 0.0_f64);
        for _ in 0..24 {
            let input = whim(&mut random, (target - walker.position()).xz());
            watch(&mut walker, colliders, input, 0.5, |walker| {
                let feet = walker.position();
                speed_m_per_s = (0.9 * speed_m_per_s).max(walker.velocity().length());
                let most_m = 0.12 + 2.0 * speed_m_per_s * Walker::TICK_S;
                assert!(feet.distance(last) < most_m, "from {last} to {feet}: {walker:?}");
                assert!(feet.y > world.height_at(feet.x, feet.z) - 0.5, "{feet}");
                stood_on.extend(walker.footfalls().iter().map(|fall| fall.on));
                last = feet;
            });
            let chest = last + DVec3::Y * 1.1;
            let room_m =
                faces.iter().map(|&it| triangle::distance_m(it, chest)).fold(9.0, f64::min);
            assert!(room_m > 0.25, "{room_m} m at {last}");
        }
        let leaves = |turn: u32| {
            let input = WalkerInput::toward(DVec2::from_angle(f64::from(turn))).jumping(true);
            go(&mut walker.clone(), colliders, input, 3.0).xz().distance(last.xz()) > 2.0
        };
        assert!((0..6).any(leaves), "stuck: {walker:?}");
    }
    for kind in [ProxyKind::Ground, ProxyKind::Rock, ProxyKind::Log] {
        assert!(stood_on.contains(&kind), "it never stood on {kind:?}");
    }
}
