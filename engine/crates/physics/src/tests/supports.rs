//! Support samples against formulas, and against many plumb lines.

use glam::Vec3Swizzles;
use landloom_base::maths::mulberry32;

use super::*;

fn disc(radius_m: f64) -> Footprint {
    Footprint::Disc { radius_m }
}

#[test]
fn on_a_plane_each_footprint_rests_on_its_uphill_edge() {
    let colliders = of(&shaped(|x, _| 0.5 * x));
    let rectangle =
        |heading_degrees| Footprint::Rectangle { half_m: DVec2::new(1.0, 3.0), heading_degrees };
    let cases = [
        (Footprint::Point, 0.0),
        (disc(2.0), 2.0),
        (rectangle(0.0), 1.0),
        (rectangle(90.0), 3.0),
        (rectangle(45.0), 8.0_f64.sqrt()),
    ];
    let body = DVec3::new(16.0, 9.0, 0.0);
    let queries =
        cases.map(|(footprint, _)| SupportQuery::at(body, footprint, 3.0).with_separation());
    for (sample, (footprint, reach_m)) in colliders.supports(&queries).into_iter().zip(cases) {
        let sample = sample.unwrap();
        assert_near(sample.position.y, 8.0 + 0.5 * reach_m, 1e-5);
        assert_near(sample.separation_m.unwrap(), 1.0 - 0.5 * reach_m, 1e-5);
        assert!(sample.normal.abs_diff_eq(DVec3::new(-0.5, 1.0, 0.0).normalize(), 1e-5));
        assert_eq!((sample.footprint, sample.kind), (footprint, ProxyKind::Ground));
        assert!(sample.validity.contains(-1e9) && sample.validity.contains(1e9));
        assert_eq!(sample.revisions, colliders.revisions());
    }
    let plain = colliders.support(&SupportQuery::at(body, disc(f64::INFINITY), 0.0)).unwrap();
    assert_eq!((plain.separation_m, plain.footprint), (None, disc(8.0)));
}

#[test]
fn a_sample_is_the_highest_plumb_line_and_the_surface_is_within_its_error() {
    let (colliders, mut random) = (&HIGHLANDS.0, mulberry32(6));
    let (world, mut on_solids) = (colliders.world(), 0);
    for rock in some(world, InstanceClass::Rock, 12) {
        let body =
            rock.position + DVec3::new(random.between(-3.0, 3.0), 200.0, random.between(-3.0, 3.0));
        let sample = colliders.support(&SupportQuery::at(body, disc(1.0), 0.0)).unwrap();
        let plumb = |place_m: DVec2| {
            colliders.ray_cast(DVec3::new(place_m.x, body.y, place_m.y), DVec3::NEG_Y, 1e3).unwrap()
        };
        assert!(sample.position.xz().distance(body.xz()) < 1.0 + 1e-6);
        let mut highest_m = f64::MIN;
        for _ in 0..1500 {
            let place_m =
                body.xz() + (place_in(sample.area, &mut random) - body.xz()).clamp_length_max(1.0);
            highest_m = highest_m.max(plumb(place_m).position.y);
            assert!(
                world.height_at(place_m.x, place_m.y) <= sample.position.y + sample.error.height_m
            );
        }
        assert!(highest_m <= sample.position.y + 1e-6);
        // The point may lie on an overhang's very edge, which a line has to be just inside to meet.
        let about = (0..64).map(|_| {
            plumb(sample.position.xz() + place_in(Area::around(0.0, 0.0, 1e-5), &mut random))
        });
        assert_near(
            about.map(|hit| hit.position.y).fold(f64::MIN, f64::max),
            sample.position.y,
            0.01,
        );
        on_solids += u32::from(sample.kind != ProxyKind::Ground);
    }
    assert!((2..12).contains(&on_solids), "{on_solids}");
}

#[test]
fn a_bridge_holds_what_is_on_it_or_in_it_and_not_what_is_under_it() {
    let mut colliders = level();
    let deck = block(&mut colliders, [-2.0, 3.0, -9.0], [2.0, 4.0, 9.0]);
    let sample = |y_m| {
        let query = SupportQuery::at(DVec3::new(0.0, y_m, 0.0), disc(0.5), 0.0).with_separation();
        colliders.support(&query).map(|it| (it.id == deck, it.separation_m.unwrap())).unwrap()
    };
    assert_eq!(
        [6.0, 3.5, 1.0, -2.0].map(sample),
        [(true, 2.0), (true, -0.5), (false, 1.0), (false, -2.0)]
    );
}

#[test]
fn an_interval_covers_all_that_a_moving_body_passes_over() {
    let mut colliders = level();
    let post = block(&mut colliders, [9.0, 0.0, 0.4], [9.1, 1.0, 0.6]);
    let during = |until_s| {
        let query = SupportQuery::during(DVec3::new(0.0, 3.0, 0.0), disc(0.5), 10.0, until_s);
        colliders.support(&query.moving(DVec3::new(4.0, -0.5, 0.0)).with_separation()).unwrap()
    };
    assert_eq!((during(12.0).kind, during(12.0).separation_m), (ProxyKind::Ground, Some(2.0)));
    let past = during(13.0);
    assert_eq!((past.id, past.separation_m), (post, Some(0.5)));
    let swept = Footprint::Rectangle { half_m: DVec2::new(0.5, 6.5), heading_degrees: 90.0 };
    assert_eq!((past.footprint, past.validity.from_s, past.validity.until_s), (swept, 10.0, 13.0));
    assert_eq!((during(10.0).footprint, during(10.0).validity.contains(10.1)), (disc(0.5), false));
    assert_near(during(1e6).validity.until_s, 10.0 + 32.0 / 16.25_f64.sqrt(), 1e-9);
}

#[test]
fn each_absence_has_its_cause() {
    let colliders = level();
    let at = |x_m, footprint| SupportQuery::at(DVec3::new(x_m, 0.0, 5.0), footprint, 0.0);
    assert_eq!(colliders.support(&at(101.0, disc(0.9))), Err(Absence::OffWorld));
    assert_eq!(colliders.support(&at(101.0, disc(1.5))).unwrap().area.max_m.x, 100.0);

    let query = at(15.5, disc(1.0)).loaded_only();
    assert_eq!(colliders.support(&query), Err(Absence::NotLoaded));
    colliders.load(Area::around(8.0, 8.0, 1.0)).unwrap();
    assert_eq!(colliders.support(&query), Err(Absence::NotLoaded));
    colliders.load(Area::around(16.0, 8.0, 1.0)).unwrap();
    assert_eq!(colliders.support(&query), Ok(colliders.support(&at(15.5, disc(1.0))).unwrap()));

    let during =
        |from_s, until_s| SupportQuery::during(DVec3::ZERO, Footprint::Point, from_s, until_s);
    let bad = [
        at(f64::NAN, disc(1.0)),
        at(0.0, disc(-1.0)),
        at(0.0, disc(f64::NAN)),
        at(0.0, Footprint::Rectangle { half_m: DVec2::ONE, heading_degrees: f64::INFINITY }),
        during(2.0, 1.0),
        during(0.0, f64::INFINITY),
        during(0.0, 1.0).moving(DVec3::MAX),
    ];
    assert_eq!(colliders.supports(&bad), [Err(Absence::Invalid); 7]);
}
