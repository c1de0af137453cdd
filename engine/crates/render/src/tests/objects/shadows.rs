use glam::Quat;

use super::*;

#[test]
fn a_posts_shadow_runs_from_its_foot_to_where_the_sun_puts_its_top_in_every_cascade() {
    let (world, mut handle) = (plain(), SceneHandle::new(&GPU));
    let model = add_grey(&mut handle, [0.08, 1.0, 0.08]);
    let post = handle.attach(model, Placement::at(DVec3::ZERO)).unwrap();
    let mut studio = studio(Quality::Low, 0.0);
    for (quality, hour, above_m) in [
        (Quality::Low, 9.0, 20.0),
        (Quality::Medium, 17.2, 15.0),
        (Quality::Medium, 17.2, 100.0),
        (Quality::Medium, 8.0, 350.0),
    ] {
        (studio.recipe.render.quality, studio.recipe.sky.hour) = (quality, hour);
        let sun = studio.sun(&world);
        let (away, length_m) = (-sun.with_y(0.0).normalize(), 0.25 * above_m);
        let height_m = length_m * sun.y / sun.with_y(0.0).length();
        let scale = Vec3::new(0.3 * above_m as f32, height_m as f32, 0.3 * above_m as f32);
        handle.place(post, Placement { scale, ..Placement::at(DVec3::Y * height_m / 2.0) });
        let camera = over(DVec3::ZERO, above_m);
        let picture = studio.shoot_with(&world, camera, &handle);
        let along = |share: f64| red(&picture, camera, away * length_m * share);
        let aside = red(&picture, camera, (away + 0.3 * away.cross(DVec3::Y)) * length_m * 0.5);
        let darkest_lit = along(1.15).min(along(-0.3)).min(aside);
        let lightest_shade = along(0.13).max(along(0.5)).max(along(0.92));
        assert!(lightest_shade + 15 < darkest_lit, "{lightest_shade} {darkest_lit} {above_m}");
    }
}

#[test]
fn a_shadows_edge_stays_put_as_the_camera_moves_and_turns_far_from_the_origin() {
    let world = World::new(Arc::new(ground_on(Layout::new(65, 65, [2000.0; 2]), |_, _| 0.0)));
    let (mut studio, mut handle) = (studio(Quality::Low, 10.0), SceneHandle::new(&GPU));
    let (spot, turn) = (DVec3::new(51_234.5, 0.0, -48_765.4), Quat::from_rotation_y(0.05));
    // The edge of a slab, high up and out of the picture, runs through the spot.
    let slab = add_grey(&mut handle, [4.0, 0.01, 4.0]);
    let middle = spot + studio.sun(&world) * 40.0 + (turn * Vec3::X * 2.0).as_dvec3();
    handle.attach(slab, Placement::at(middle).turned(turn)).unwrap();
    let edges_m: Vec<f64> = (0..6)
        .map(|step| {
            let angle = 1.1 * f64::from(step);
            let eye = DVec3::new(angle.cos(), 0.0, angle.sin()) * 1.37 * f64::from(step + 1);
            let mut camera = Camera::looking_at(spot + eye.with_y(12.0), spot);
            camera.fov_degrees = 2.0;
            let picture = studio.shoot_with(&world, camera, &handle);
            let at = |mm: i32| red(&picture, camera, spot + DVec3::X * f64::from(mm) / 1e3);
            assert!(at(-150) > at(150) + 30);
            let shaded = (-150..150).filter(|&mm| 2 * at(mm) < at(-150) + at(150)).count();
            0.15 - shaded as f64 / 1e3
        })
        .collect();
    // A texel is 34 mm, and a pixel 4.
    assert!(edges_m.iter().all(|edge_m| (edge_m - edges_m[0]).abs() < 0.006), "{edges_m:?}");
    assert!(edges_m[0].abs() < 0.08, "{edges_m:?}");
}

#[test]
fn neither_ground_nor_a_slab_shades_itself_under_a_low_sun() {
    let world = world(None, |x, z| 0.03 * x + 0.4 * (z / 25.0).sin());
    let (mut studio, mut handle) = (studio(Quality::Medium, 17.3), SceneHandle::new(&GPU));
    let camera = Camera::new(DVec3::new(0.0, 7.0, 0.0), 0.0, -24.0);
    let shot = |studio: &mut Studio, handle: &SceneHandle, streams| {
        let scene = Scene::new(&world, &studio.recipe, camera);
        studio.renderer.picture(&Scene { streams, handle: Some(handle), ..scene }, SIZE).unwrap()
    };
    let is_alike = |one: &Picture, other: &Picture| {
        assert!(one.stats.triangles > other.stats.triangles, "the first has more casters");
        one.rgba.iter().zip(&other.rgba).all(|(one, other)| one.abs_diff(*other) <= 2)
    };
    assert!(is_alike(&shot(&mut studio, &handle, true), &shot(&mut studio, &handle, false)));

    let slab = add_grey(&mut handle, [300.0, 0.1, 300.0]);
    let placement = Placement::at(DVec3::Y * 5.5);
    let slab = handle.attach(slab, placement).unwrap();
    let casting = shot(&mut studio, &handle, false);
    handle.place(slab, Placement { casts_shadow: false, ..placement });
    assert!(is_alike(&casting, &shot(&mut studio, &handle, false)));
}

#[test]
fn a_cascade_is_drawn_again_only_when_its_casters_change() {
    let (world, camera) = (plain(), Camera::new(DVec3::Y * 2.0, 0.0, -10.0));
    let (mut studio, mut handle) = (studio(Quality::Medium, 15.0), SceneHandle::new(&GPU));
    let model = add_grey(&mut handle, [1.0; 3]);
    let far = handle.attach(model, Placement::at(DVec3::new(0.0, 0.5, -400.0))).unwrap();
    let whole = studio.shoot_with(&world, camera, &handle);
    let still = studio.live_with(&world, camera, &handle);
    assert!(still.rgba == whole.rgba && still.stats.triangles + 10_000 < whole.stats.triangles);
    handle.place(far, Placement::at(DVec3::new(1.0, 0.5, -400.0)));
    // The box alone, in the last cascade alone.
    let moved = studio.live_with(&world, camera, &handle).stats;
    assert_eq!(moved.triangles - still.stats.triangles, 12);
}

#[test]
fn live_frames_share_out_the_near_grounds_casters_and_end_as_a_picture_does() {
    let (world, camera) = (plain(), Camera::new(DVec3::Y * 2.0, 0.0, -10.0));
    let (mut studio, handle) = (Studio::new(), SceneHandle::new(&GPU));
    (studio.recipe.render.quality, studio.recipe.sky.hour) = (Quality::Medium, 15.0);
    studio.shoot_with(&world, from_above(), &handle);
    // The tiles are there, so that only shadows are left to wait for.
    while !studio.renderer.preload(&Scene::new(&world, &studio.recipe, camera), SIZE).is_settled() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    let settles = |_: &u32| studio.live_with(&world, camera, &handle).stats.light_is_settled;
    let frames = (1..100).find(settles).unwrap();
    assert!(frames > 3, "{frames}");
    let live = studio.live_with(&world, camera, &handle);
    let whole = studio.shoot_with(&world, camera, &handle);
    assert!(live.rgba.iter().zip(&whole.rgba).all(|(one, other)| one.abs_diff(*other) <= 2));
}

fn walled() -> World {
    world(None, |x, _| if x.abs() < 35.0 { 200.0 } else { 0.0 })
}

#[test]
fn the_lands_shadows_follow_the_sun_within_a_few_frames_and_all_at_once() {
    let (world, handle) = (walled(), SceneHandle::new(&GPU));
    let mut studio = studio(Quality::Medium, 8.0);
    studio.shoot_with(&world, from_above(), &handle);
    studio.recipe.sky.hour = 16.0;
    let whole = self::studio(Quality::Medium, 16.0).shoot_with(&world, from_above(), &handle);
    let ends = |picture: &Picture| {
        [-600.0, 0.0, 600.0].map(|z| red(picture, from_above(), DVec3::new(150.0, 0.0, z)))
    };
    let mut frames = Vec::new();
    while frames.last().is_none_or(|last: &Picture| !last.stats.is_settled()) {
        assert!(frames.len() < 20);
        frames.push(studio.live_with(&world, from_above(), &handle));
    }
    let (last, earlier) = frames.split_last().unwrap();
    assert_eq!((earlier.len(), ends(last)), (5, ends(&whole)));
    for frame in earlier {
        assert!(ends(frame).iter().zip(ends(last)).all(|(&before, after)| before > after + 30));
    }
}

#[test]
fn a_point_above_a_ridges_shadow_is_in_the_sun() {
    let (world, mut handle) = (walled(), SceneHandle::new(&GPU));
    let mut studio = studio(Quality::Low, 17.0);
    let sun = studio.sun(&world);
    let shade_m = 200.0 - (300.0 - 30.0) * sun.y / sun.x.abs();
    let model = add_grey(&mut handle, [10.0, 0.1, 10.0]);
    let bird = handle.attach(model, Placement::at(DVec3::ZERO)).unwrap();
    let [lowest, under, above, highest] = [1.0, shade_m - 25.0, shade_m + 25.0, 600.0].map(|y| {
        let place = DVec3::new(300.0, y, 0.0);
        handle.place(bird, Placement::at(place));
        red(&studio.shoot_with(&world, over(place, 30.0), &handle), over(place, 30.0), place)
    });
    assert!(lowest.max(under) + 20 < above.min(highest), "{lowest} {under} {above} {highest}");
}
