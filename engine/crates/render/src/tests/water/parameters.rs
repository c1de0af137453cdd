use landloom_base::param::{Params, Value};

use super::*;
use crate::tests::rivers::chute;

const CHEQUERED: &str = "vec3f(0.1, 0.25, 0.1) * (1.0 + sign(sin(9.0 * ground.position_m.x) * sin(9.0 * ground.position_m.z)))";

#[test]
fn every_parameter_changes_a_picture() {
    let (beach, lakes, valley) = (beach(), lakes(2.0), chute());
    let ponds = [Pond::new(DVec3::new(-60.0, 9.0, 0.0))];
    let post = post(DVec3::new(14.0, 0.0, -3.0));
    let at = |x, y, z, yaw, pitch| Camera::new(DVec3::new(x, y, z), yaw, pitch);
    let wading = Take { handle: Some(&post), ..take(&beach, at(14.0, 1.5, 0.0, -15.0, -18.0)) };
    let takes = [
        ("", wading),
        ("", take(&valley, at(0.0, 4.0, 6.0, 0.0, -35.0))),
        ("refraction=false", take(&valley, at(0.0, 4.0, 6.0, 0.0, -35.0))),
        ("refraction=false", wading),
        ("sky.hour=17.3 render.quality=high", take(&lakes, at(400.0, 3.0, 500.0, 270.0, -5.0))),
        ("wind.base_speed_m_per_s=9", take(&beach, at(400.0, 9.0, 0.0, 90.0, -15.0))),
        ("", take(&lakes, over_lake(-1.0, -10.0))),
        ("", Take { ponds: &ponds, ..take(&beach, at(-60.0, 80.0, 0.0, 0.0, -90.0)) }),
        ("", take(&beach, at(20.0, 0.4, 0.0, 270.0, -1.0))),
    ];
    let mut studio = Studio::for_water(CHEQUERED);
    let usual = studio.recipe.clone();
    let mut shoot = |(settings, take): (&str, Take), change: Option<(&str, &Value)>| {
        studio.recipe = usual.clone();
        studio.adjust(settings);
        change.inspect(|&(path, value)| studio.recipe.set(path, value.clone()).unwrap());
        studio.shoot_water(take).rgba
    };
    let before = takes.map(|take| shoot(take, None));
    assert!(before[0] == shoot(takes[0], None));

    let params = Recipe::schema().section("water_look").unwrap().params();
    assert!(params.len() > 45);
    for param in params {
        let changed = |value: &Value| match (value, param.name()) {
            (Value::Toggle(on), _) => Value::Toggle(!on),
            (_, "ice") => Value::Number(1.0),
            (_, "guard_m") => Value::Number(100.0),
            (_, "least_bend" | "least_view") => Value::Number(0.9),
            _ => Value::Number(0.4 * value.as_f64().unwrap()),
        };
        let value = match usual.get(&param.path).unwrap() {
            Value::List(items) => Value::List(items.iter().map(changed).collect()),
            single => changed(&single),
        };
        let shows = |(&take, before): (_, &Vec<u8>)| {
            let after = shoot(take, Some((&param.path, &value)));
            after.iter().zip(before).filter(|(a, b)| a.abs_diff(**b) > 2).count() > 10
        };
        // `darkest` has a test of its own, at night.
        assert!(
            param.name() == "darkest" || takes.iter().zip(&before).any(shows),
            "{}",
            param.path
        );
    }
}
