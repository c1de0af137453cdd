//! The ground that is really drawn, measured pixel by pixel and held against queries.

use landloom_world::Detail;

use super::*;
use crate::plumbing::texture;

/// In place of the overlay: each pixel's distance in metres, as a float's bits.
const RANGE_FINDER: &str = r#"
#include "render/patches.wgsl"
@fragment
fn shade_overlay(point: GroundPoint) -> @location(0) vec4f {
    return unpack4x8unorm(bitcast<u32>(length(point.offset_m)));
}"#;
const UNTOUCHED: &str = include_str!("untouched.wgsl");

fn surveyor() -> Studio {
    let mut studio = Studio::new();
    studio.save("render/overlay.wgsl", RANGE_FINDER).unwrap();
    studio.save("render/finish.wgsl", UNTOUCHED).unwrap();
    (studio.overlay, studio.recipe.picture.smooth_edges) = (Overlay::Height, false);
    studio
}

/// The point of ground that each pixel shows.
fn points(rgba: &[u8], camera: Camera, [width, height]: [u32; 2]) -> Vec<Option<DVec3>> {
    let size = DVec2::new(width.into(), height.into());
    let point = |(bytes, index): (&[u8], u32)| {
        let ray =
            camera.ray(DVec2::new((index % width).into(), (index / width).into()) + 0.5, size);
        // The sky's alpha is 1, which sets the sign.
        let distance_m = f32::from_le_bytes(bytes.try_into().unwrap());
        distance_m.is_sign_positive().then(|| camera.position + ray * f64::from(distance_m))
    };
    rgba.chunks(4).zip(0..).map(point).collect()
}

impl Studio {
    fn survey(&mut self, world: &World, camera: Camera, size: [u32; 2]) -> Vec<DVec3> {
        let scene = Scene { overlay: self.overlay, ..Scene::new(world, &self.recipe, camera) };
        let picture = self.renderer.picture(&scene, size).unwrap();
        points(&picture.rgba, camera, size).into_iter().flatten().collect()
    }
}

/// Steep hills with fine detail.
fn hills(layout: Layout) -> World {
    let wave_m = 4.0 * layout.spacing_m[0];
    let ground = ground_on(layout, |x, z| wave_m * (x / wave_m).sin() * (0.7 * z / wave_m).cos());
    let mut world = World::new(Arc::new(ground));
    world.detail = Detail::new(3, 1.0);
    world
}

fn standing(world: &World, [x, z]: [f64; 2], yaw_degrees: f64, pitch_degrees: f64) -> Camera {
    Camera::new(DVec3::new(x, world.height_at(x, z) + 1.7, z), yaw_degrees, pitch_degrees)
}

fn miss_m(world: &World, point: &DVec3) -> f64 {
    (point.y - world.height_at(point.x, point.z)).abs()
}

fn largest(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(0.0, f64::max)
}

#[test]
fn ground_seen_from_eye_height_is_within_five_centimetres_of_queries() {
    let mut studio = surveyor();
    let places = [
        (Layout::new(129, 129, [15.6, 15.6]), [130.0, -77.0]),
        (Layout::new(150, 60, [9.0, 23.0]), [-400.0, 310.0]),
        (Layout::new(513, 513, [250.0, 250.0]), [63_900.0, 63_950.0]),
    ];
    for (layout, place) in places {
        let (world, mut detail_m) = (hills(layout), 0.0_f64);
        for yaw in [10.0, 130.0, 250.0] {
            let camera = standing(&world, place, yaw, -28.0);
            let mut near = studio.survey(&world, camera, SIZE);
            near.retain(|point| point.distance(camera.position) < 8.0);
            let worst_m = largest(near.iter().map(|point| miss_m(&world, point)));
            assert!(worst_m < 0.05, "{worst_m} m at {place:?}");
            let over_spline =
                |point: &DVec3| (point.y - world.ground.spline_at(point.x, point.z)).abs();
            detail_m = detail_m.max(largest(near.iter().map(over_spline)));
        }
        assert!(detail_m > 0.2, "only {detail_m} m of detail at {place:?}");
    }
}

#[test]
fn the_error_on_screen_is_as_small_far_away_as_close_by() {
    let world = hills(Layout::new(257, 257, [15.6, 15.6]));
    let (mut studio, size) = (surveyor(), [240, 480]);
    let camera = Camera::new(DVec3::new(90.0, 90.0, 1900.0), 0.0, -17.0);
    let mut seen = studio.survey(&world, camera, size);
    seen.retain(|point| world.ground.layout.contains([point.x, point.z]));
    for from_m in [100.0, 400.0, 1600.0] {
        let away = |point: &DVec3| point.distance(camera.position);
        let band = seen.iter().filter(|point| (from_m..2.0 * from_m).contains(&away(point)));
        let misses_px: Vec<_> = band
            .map(|point| miss_m(&world, point) / away(point) * camera.focal_length_px(480.0))
            .collect();
        let mean_px = misses_px.iter().sum::<f64>() / misses_px.len() as f64;
        assert!(misses_px.len() > 500 && mean_px < 1.5, "{mean_px} px from {from_m} m");
    }
}

#[test]
fn nothing_jitters_at_the_far_corner_of_a_128_km_world() {
    let ground = ground_on(Layout::new(257, 257, [500.0, 500.0]), |x, z| (x - z).clamp(-3e3, 3e3));
    let (world, mut studio) = (World::new(Arc::new(ground)), surveyor());
    // A float holds these places only to 4 mm, and the slope turns that into height.
    for step in 0..6 {
        let camera =
            standing(&world, [63_900.0 + 0.0007 * f64::from(step), 63_910.0], 100.0, -30.0);
        let seen = studio.survey(&world, camera, SIZE);
        let worst_m = largest(seen.iter().map(|point| miss_m(&world, point)));
        assert!(seen.len() > 10_000 && worst_m < 0.001, "{worst_m} m");
    }
}

#[test]
fn the_ground_under_a_falling_camera_never_jumps() {
    let (world, mut studio) = (hills(Layout::new(65, 65, [30.0, 30.0])), surveyor());
    let (x, z) = (41.3, -27.9);
    let ground_m = world.height_at(x, z);
    let heights_m: Vec<_> = (0..160)
        .map(|frame| {
            let position = DVec3::new(x, ground_m + 1500.0 * 0.975_f64.powi(frame), z);
            let camera = Camera { fov_degrees: 1.0, ..Camera::new(position, 0.0, -90.0) };
            studio.survey(&world, camera, [1, 1])[0].y
        })
        .collect();
    let steps_m = || heights_m.windows(2).map(|pair| (pair[1] - pair[0]).abs());
    let (travel_m, jump_m) = (steps_m().sum::<f64>(), largest(steps_m()));
    assert!(travel_m > 0.5 && jump_m < travel_m / 12.0, "{jump_m} m of {travel_m} m");
}

#[test]
fn nothing_cracks_while_tiles_arrive_and_the_picture_ends_as_a_fresh_one() {
    let mut world = hills(Layout::new(129, 129, [15.6, 15.6]));
    world.detail.amount = 2.0;
    let camera = Camera::new(DVec3::new(98.0, world.height_at(98.0, 0.0) + 25.0, 0.0), 70.0, -42.0);
    let mut studio = surveyor();
    let fresh = studio.shoot(&world, camera);
    // This evicts the near tiles, and leaves others in their slots.
    studio.shoot(&world, standing(&world, [-700.0, 600.0], 0.0, -20.0));

    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
    let target = texture::create(&GPU, &texture::descriptor("live", SIZE, Renderer::FORMAT, usage));
    let scene = Scene { overlay: studio.overlay, ..Scene::new(&world, &studio.recipe, camera) };
    for frame in 0.. {
        let tiles = studio.renderer.draw(&scene, &target, SIZE).tiles;
        let rgba = studio.renderer.read(target.texture()).unwrap();
        assert!(points(&rgba, camera, SIZE).iter().all(Option::is_some), "frame {frame}");
        if tiles.is_settled() {
            assert!(frame > 4 && rgba == fresh.rgba, "frame {frame}");
            break;
        }
    }
}

#[test]
fn the_overlay_shows_each_ring_at_its_range_and_grey_where_nothing_is_loaded() {
    let mut world = world(None, |_, _| 0.0);
    let mut studio = Studio::new();
    studio.overlay = Overlay::Rings;
    let rings = Renderer::rings(&Scene::new(&world, &studio.recipe, from_above()), SIZE);
    let legend = Overlay::Rings.legend(&world).unwrap();
    for amount in [0.1, 0.0] {
        world.detail = Detail::new(1, amount);
        for (ring, (place, _)) in rings.iter().zip(&legend.ticks).take(4) {
            let picture =
                studio.shoot(&world, Camera::new(DVec3::Y * 0.45 * ring.range_m, 0.0, -90.0));
            let wanted = legend.colours[(place * legend.colours.len() as f32) as usize];
            let wanted = if amount == 0.0 { [128; 3] } else { wanted.map(i32::from) };
            let like = |pixel: &DVec2| {
                colour_at(&picture, *pixel).iter().zip(wanted).all(|(a, b)| (a - b).abs() < 5)
            };
            assert!(pixels().filter(like).count() > 15_000, "{ring:?} with detail {amount}");
        }
    }
}

#[test]
fn ground_behind_a_ridge_is_not_submitted_and_none_that_shows_is_left_out() {
    let wall = |height_m: f64| {
        world(None, move |x, _| if (30.0..600.0).contains(&x) { height_m } else { 0.0 })
    };
    let (mut studio, camera) = (surveyor(), Camera::new(DVec3::Y * 2.0, 90.0, 0.0));
    let [open, walled] =
        [0.0, 300.0].map(|height_m| studio.shoot(&wall(height_m), camera).stats.triangles);
    assert!(walled < open * 7 / 8, "{walled} of {open}");

    let world = hills(Layout::new(401, 401, [10.0, 10.0]));
    for turn in 0..8 {
        let place = [f64::from(turn) * 37.0, f64::from(turn) * -53.0];
        let mut camera = standing(&world, place, 45.0 * f64::from(turn), 0.0);
        camera.position.y += f64::from(turn % 4) * 15.0;
        let seen = points(&studio.shoot(&world, camera).rgba, camera, SIZE);
        // Wherever a ray meets the ground, one a little lower shows ground that is no further.
        for pixel in pixels().step_by(23).filter(|pixel| pixel.y > 3.0) {
            let ray = camera.ray(pixel - DVec2::Y * 3.0, SIZE_PX);
            let Some(hit) = world.ray_cast(camera.position, ray) else { continue };
            let shown = seen[pixel.y as usize * SIZE[0] as usize + pixel.x as usize];
            let away_m = shown.map_or(f64::MAX, |point| point.distance(camera.position));
            assert!(away_m < 1.1 * hit.distance_m, "turn {turn} at {pixel}");
        }
    }
}
