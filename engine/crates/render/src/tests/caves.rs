//! Caves, from outside and from within.

#[path = "../../../caves/src/tests/specimen.rs"]
#[expect(dead_code, reason = "one kind is enough here")]
mod specimen;

use landloom_world::CaveKind;

use super::*;
use crate::View;

fn mine() -> World {
    specimen::world_with(specimen::cave(CaveKind::MineShafts))
}

#[test]
fn a_mouth_opens_the_ground_and_shows_no_sky_through_it() {
    let (world, mut studio) = (mine(), Studio::new());
    let camera = Camera::looking_at(DVec3::new(-4.0, 6.0, 0.0), DVec3::new(3.0, -1.0, 0.0));
    let picture = studio.shoot(&world, camera);
    let is_ground = |[red, green, blue]: [i32; 3]| green > red + 8 && green > blue + 30;
    assert!(is_ground(colour_of(&picture, &world, camera, [-0.5, 2.5])));
    assert!(!is_ground(colour_of(&picture, &world, camera, [1.8, 0.1])));
    let is_sky = |[red, green, blue]: [i32; 3]| blue > 150 && blue > red + 30 && blue > green;
    assert_eq!(pixels().filter(|&pixel| is_sky(colour_at(&picture, pixel))).count(), 0);
}

#[test]
fn deep_within_is_lit_by_its_lanterns_whatever_the_sun_and_the_weather_do() {
    let (world, mut studio) = (mine(), Studio::new());
    let view = View::Cave.camera(&world, 4.0 / 3.0).unwrap();
    assert!(world.cave_at(view.position).is_some_and(|spot| spot.shelter > 0.9));

    let camera = Camera::looking_at(DVec3::new(29.0, -7.4, 6.8), DVec3::new(40.0, -7.8, 6.0));
    let by_day = studio.shoot(&world, camera);
    studio.recipe.sky.hour = 1.0;
    for (path, value) in [("weather.rain", "1"), ("weather.fog", "1"), ("weather.cloudiness", "1")]
    {
        studio.recipe.set_text(path, value).unwrap();
    }
    let by_night = studio.shoot(&world, camera);
    assert!(by_night.rgba.iter().zip(&by_day.rgba).all(|(night, &day)| night.abs_diff(day) <= 2));
    let mut reds: Vec<_> = pixels().map(|pixel| colour_at(&by_day, pixel)[0]).collect();
    reds.sort_unstable();
    let [dark, middle, bright] = [5, 50, 99].map(|percent| reds[reds.len() * percent / 100]);
    assert!(dark > 12 && middle < 150 && bright > middle + 40, "{dark} {middle} {bright}");
}
