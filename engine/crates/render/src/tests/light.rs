use super::*;

#[test]
fn a_walls_shadow_falls_away_from_the_sun_and_has_the_length_that_its_height_gives() {
    const WALL_M: f64 = 200.0;
    let world = world(None, |x, _| if x.abs() < 35.0 { WALL_M } else { 0.0 });
    let mut studio = Studio::painted("vec3f(0.3)");
    for (hour, quality) in [(8.0, Quality::Low), (16.0, Quality::Medium)] {
        (studio.recipe.sky.hour, studio.recipe.render.quality) = (hour, quality);
        let sun = Scene::new(&world, &studio.recipe, from_above())
            .moment
            .current
            .sky
            .sun_direction
            .as_dvec3();
        let tip_m = -sun.x.signum() * 30.0 - WALL_M * sun.x / sun.y;
        let picture = studio.shoot(&world, from_above());
        let [shaded, beyond, sunward] = [0.8, 1.2, -0.8]
            .map(|share| colour_of(&picture, &world, from_above(), [share * tip_m, 0.0]));
        assert!(shaded[0] + 40 < beyond[0].min(sunward[0]), "{shaded:?} {beyond:?} {sunward:?}");
        assert!(shaded[2] > shaded[0] && beyond[0] > beyond[2], "shade is cool and sun is warm");
    }
}

#[test]
fn haze_fades_far_ground_more_than_near() {
    let world = world(None, |_, _| 0.0);
    let camera = Camera::new(DVec3::new(0.0, 30.0, 950.0), 0.0, -10.0);
    let mut studio = Studio::painted("vec3f(0.0)");
    let mut blues = |haze| {
        studio.recipe.sky.haze = haze;
        let picture = studio.shoot(&world, camera);
        [850.0, 500.0, -300.0].map(|z| colour_of(&picture, &world, camera, [0.0, z])[2])
    };
    let (clear, hazy) = (blues(0.0), blues(2.0));
    assert!(clear.iter().all(|&blue| blue <= 2), "{clear:?}");
    assert!(hazy.is_sorted_by(|near, far| near + 10 < *far), "{hazy:?}");
}

#[test]
fn the_land_can_be_read_at_every_hour() {
    let world = world(Some(0.0), |x, z| 250.0 - x.hypot(z) / 3.0 + 25.0 * (x / 60.0).sin());
    let camera = Camera::new(DVec3::new(0.0, 500.0, 1600.0), 0.0, -12.0);
    let mut studio = Studio::new();
    studio.recipe.sky.haze = 1.0;
    for hour in [0.0, 5.5, 6.2, 9.0, 12.0, 17.5, 18.4, 24.0] {
        studio.recipe.sky.hour = hour;
        let picture = studio.shoot(&world, camera);
        let brightest = |pixel| colour_at(&picture, pixel).into_iter().max().unwrap();
        let lost = pixels().filter(|&pixel| !(10..254).contains(&brightest(pixel))).count();
        assert!(lost < 40, "{lost} pixels are black or white at {hour}");
    }
}
