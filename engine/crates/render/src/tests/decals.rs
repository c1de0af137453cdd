//! Decals, checked against where the camera says that their corners are.

mod files;
mod light;

use glam::Vec3;
use landloom_decals::{DecalBlend, DecalKind, DecalOptions, Decals};
use landloom_mesh::{Cuboid, Mesh};
use landloom_recipe::Stamp;

use super::*;
use crate::plumbing::texture;
use crate::{FrameStats, Material, Placement, SceneHandle};

const RED: [f32; 3] = [1.0, 0.0, 0.0];
const BLUE: [f32; 3] = [0.0, 0.0, 1.0];
const QUALITIES: [Quality; 2] = [Quality::Low, Quality::Medium];

struct Stage {
    studio: Studio,
    world: World,
    decals: Decals,
    handle: Option<SceneHandle>,
    files: files::Memory,
}

impl Stage {
    /// With a kind `plain`, which has every default but its lift.
    fn on(world: World) -> Self {
        let mut studio = Studio::new();
        (studio.recipe.grass.enabled, studio.recipe.picture.bloom) = (false, 0.0);
        let (decals, files) = Default::default();
        let mut stage = Self { studio, world, decals, handle: None, files };
        stage.define("plain", |_| {});
        stage
    }

    fn level() -> Self {
        Self::on(world(None, |_, _| 100.0))
    }

    fn define(&mut self, name: &str, change: impl FnOnce(&mut DecalKind)) {
        let mut kind = DecalKind::default();
        kind.lift_m = 0.0;
        change(&mut kind);
        self.decals.define(name, kind).unwrap();
    }

    fn ground(&self, x: f64, z: f64) -> DVec3 {
        DVec3::new(x, self.world.height_at(x, z), z)
    }

    fn add(&mut self, name: &str, at: DVec3, normal: DVec3, size_m: f64, color: [f32; 3]) {
        self.decals
            .add_with(name, at, normal, DecalOptions::new().scale(size_m).color(color))
            .unwrap();
    }

    fn with_scene<T>(
        &mut self,
        camera: Camera,
        draw: impl FnOnce(&mut Renderer, &Scene) -> T,
    ) -> T {
        let mut scene = Scene::new(&self.world, &self.studio.recipe, camera);
        (scene.decals, scene.files, scene.handle) =
            (Some(&self.decals), &self.files, self.handle.as_ref());
        let drawn = draw(&mut self.studio.renderer, &scene);
        GPU.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        assert_eq!(GPU.take_errors(), [""; 0]);
        drawn
    }

    fn shoot(&mut self, camera: Camera) -> Picture {
        self.with_scene(camera, |renderer, scene| renderer.picture(scene, SIZE).unwrap())
    }

    fn draw_live(&mut self, camera: Camera) -> FrameStats {
        let target = texture::drawable(&GPU, "target", [48, 36], Renderer::FORMAT, false);
        self.with_scene(camera, |renderer, scene| renderer.draw(scene, &target, [48, 36]))
    }

    /// The colour in the middle of the picture.
    fn middle(&mut self, camera: Camera) -> [i32; 3] {
        colour_at(&self.shoot(camera), SIZE_PX / 2.0)
    }
}

fn over(point: DVec3, height_m: f64) -> Camera {
    Camera::new(point + DVec3::Y * height_m, 0.0, -90.0)
}

fn with_a_block(middle: DVec3, side_m: f32) -> SceneHandle {
    let block = Mesh::build(|writer| _ = writer.add(Cuboid::new(side_m, side_m, side_m))).unwrap();
    let mut handle = SceneHandle::new(&GPU);
    let model = handle.add_model(&block.into(), &[Material::new(Vec3::splat(0.3))]).unwrap();
    handle.attach(model, Placement::at(middle)).unwrap();
    handle
}

fn is_red([red, green, blue]: [i32; 3]) -> bool {
    2 * red > 3 * green.max(blue) + 30
}

fn shows_red(picture: &Picture, camera: Camera, point: DVec3) -> bool {
    is_red(colour_at(picture, camera.project(point, SIZE_PX).unwrap()))
}

#[test]
fn a_decal_covers_its_rectangle_of_hilly_ground_and_no_more() {
    let mut stage =
        Stage::on(world(None, |x, z| 100.0 + 5.0 * (x / 14.0).sin() + 3.0 * (z / 11.0).cos()));
    stage.define("strip", |kind| (kind.aspect, kind.rotation_degrees) = (0.5, Some(90.0)));
    let middle = stage.ground(0.0, 0.0);
    stage.add("strip", middle, DVec3::Y, 60.0, RED);
    let camera = Camera::looking_at(middle + DVec3::new(20.0, 90.0, 70.0), middle);
    for quality in QUALITIES {
        stage.studio.recipe.render.quality = quality;
        let picture = stage.shoot(camera);
        for x in [-33.0, -27.0, -20.0, -8.0, 0.0, 8.0, 20.0, 27.0, 33.0_f64] {
            for z in [-18.0, -12.0, 0.0, 12.0, 18.0_f64] {
                let is_inside = x.abs() < 30.0 && z.abs() < 15.0;
                assert_eq!(shows_red(&picture, camera, stage.ground(x, z)), is_inside, "{x}, {z}");
            }
        }
    }
}

#[test]
fn nothing_shows_through_a_decal_near_or_far_a_hundred_kilometres_out() {
    let ground = ground_on(Layout::new(201, 201, [1100.0; 2]), |x, z| 9000.0 + 0.03 * x + 0.01 * z);
    let mut stage = Stage::on(World::new(Arc::new(ground)));
    let at = stage.ground(1e5, -1e5);
    for (quality, away_m) in
        [(Quality::Low, 0.5), (Quality::Medium, 2.0), (Quality::Medium, 3000.0)]
    {
        stage.studio.recipe.render.quality = quality;
        stage.decals.clear();
        stage.add("plain", at, stage.world.normal_at(at.x, at.z), away_m / 6.0, RED);
        let camera = Camera::looking_at(at + DVec3::new(0.0, 0.6, 0.8) * away_m, at);
        let picture = stage.shoot(camera);
        for step in 0..81 {
            let [x, z] = [step % 9 - 4, step / 9 - 4].map(|it| f64::from(it) * away_m / 60.0);
            assert!(shows_red(&picture, camera, stage.ground(at.x + x, at.z + z)), "{away_m} m");
        }
        assert!(!shows_red(&picture, camera, stage.ground(at.x + away_m / 9.0, at.z)));
    }
}

#[test]
fn a_ridge_hides_a_decal_behind_it_and_the_sky_takes_none_of_one_on_it() {
    let mut stage = Stage::on(world(None, |_, z| 100.0 + 30.0 * (-z * z / 900.0).exp()));
    stage.studio.recipe.render.quality = Quality::Medium;
    let camera = Camera::new(DVec3::new(0.0, 115.0, 120.0), 0.0, 0.0);
    let bare = stage.shoot(camera);
    stage.add("plain", stage.ground(0.0, -25.0), stage.world.normal_at(0.0, -25.0), 30.0, RED);
    assert!(stage.shoot(camera).rgba == bare.rgba);

    stage.add("plain", stage.ground(0.0, 0.0), DVec3::Y, 40.0, RED);
    let picture = stage.shoot(camera);
    let crest_px = camera.project(stage.ground(0.0, 0.0), SIZE_PX).unwrap().y;
    let mut sky = pixels().filter(|at| at.y < crest_px - 2.0);
    assert!(sky.all(|at| colour_at(&picture, at) == colour_at(&bare, at)));
    assert!(shows_red(&picture, camera, stage.ground(0.0, 15.0)));
}

#[test]
fn with_no_ground_under_it_a_decal_shows_from_both_sides_and_writes_no_depth() {
    let mut stage = Stage::level();
    let at = DVec3::new(0.0, 130.0, 0.0);
    stage.add("plain", at, DVec3::Z, 2.0, RED);
    for (quality, side) in QUALITIES.into_iter().zip([1.0, -1.0]) {
        stage.studio.recipe.render.quality = quality;
        let camera = Camera::looking_at(at + DVec3::new(2.0, 0.0, 8.0 * side), at);
        let picture = stage.shoot(camera);
        assert!(shows_red(&picture, camera, at + DVec3::new(0.85, 0.85, 0.0)));
        assert!(!shows_red(&picture, camera, at + DVec3::X * 1.15));
    }
    // A later one behind it would fail the depth test, had the first written any.
    stage.add("plain", at - DVec3::Z, DVec3::Z, 2.0, BLUE);
    let [red, _, blue] = stage.middle(Camera::looking_at(at + DVec3::Z * 8.0, at));
    assert!(blue > red + 40);
}

#[test]
fn a_decal_that_faces_into_the_ground_still_shows_and_a_lifted_one_hovers() {
    let mut stage = Stage::level();
    let at = stage.ground(0.0, 0.0);
    stage.add("plain", at, DVec3::NEG_Y, 1.0, RED);
    let camera = Camera::looking_at(at + DVec3::new(0.0, 3.0, 3.0), at);
    assert!(is_red(stage.middle(camera)));
    for lift_m in [0.09, 0.7] {
        stage.decals.clear();
        stage.define("lifted", |kind| kind.lift_m = lift_m);
        stage.add("lifted", at, DVec3::Y, 0.12, RED);
        let picture = stage.shoot(camera);
        assert!(shows_red(&picture, camera, at + DVec3::Y * f64::from(lift_m)));
        assert!(!shows_red(&picture, camera, at));
    }
}

#[test]
fn what_stands_on_a_decal_is_not_marked_and_a_wall_never_shows_through_its_own() {
    let mut stage = Stage::level();
    let at = stage.ground(0.0, 0.0);
    stage.handle = Some(with_a_block(at + DVec3::Y * 20.0, 40.0));
    stage.add("plain", at, DVec3::Y, 100.0, RED);
    let camera = Camera::looking_at(at + DVec3::new(0.0, 30.0, 120.0), at);
    let picture = stage.shoot(camera);
    assert!(shows_red(&picture, camera, at + DVec3::Z * 30.0));
    assert!(!shows_red(&picture, camera, at + DVec3::new(0.0, 3.0, 20.0)));

    let wall = at + DVec3::new(0.0, 20.0, 20.0);
    stage.add("plain", wall, DVec3::Z, 30.0, RED);
    for (quality, away_m) in [(Quality::Low, 60.0), (Quality::Medium, 90.0), (Quality::Low, 900.0)]
    {
        stage.studio.recipe.render.quality = quality;
        let mut camera = Camera::looking_at(wall + DVec3::new(0.9, 0.2, 0.4) * away_m, wall);
        camera.fov_degrees = 2400.0 / away_m;
        let picture = stage.shoot(camera);
        for step in 0..121 {
            let [x, y] = [step % 11 - 5, step / 11 - 5].map(|it| 2.0 * f64::from(it));
            assert!(shows_red(&picture, camera, wall + DVec3::new(x, y, 0.0)), "{away_m} m");
        }
    }
}

#[test]
fn water_lies_over_a_decal_on_its_bed_and_under_one_on_its_surface() {
    let mut stage = Stage::on(world(Some(103.0), |x, _| 100.0 + (x - 500.0).max(0.0)));
    let bed = stage.ground(0.0, 0.0);
    let camera = Camera::looking_at(bed + DVec3::new(0.0, 30.0, 4.0), bed);
    let bare = stage.middle(camera)[0];
    let [draped, sunk, afloat] = [0.0, 0.5, 3.0].map(|above_m| {
        stage.decals.clear();
        stage.add("plain", bed + DVec3::Y * above_m, DVec3::Y, 10.0, RED);
        stage.middle(camera)[0]
    });
    assert!(bare < draped && draped.max(sunk) + 15 < afloat, "{bare} {draped} {sunk} {afloat}");
}

#[test]
fn overlaps_blend_in_the_order_added_over_the_kept_stamps() {
    let mut stage = Stage::level();
    let (at, mut stamp) = (stage.ground(0.0, 0.0), Stamp::default());
    (stamp.kind, stamp.scale) = ("splat".to_owned(), 3.0);
    stage.studio.recipe.decals.stamps.push("splat", stamp).unwrap();
    stage.decals.set_recipe(&stage.studio.recipe);
    let camera = Camera::looking_at(at + DVec3::new(4.0, 6.0, 0.0), at);
    assert!(is_red(stage.middle(camera)));

    stage.define("thin", |kind| kind.opacity = 0.5);
    stage.define("light", |kind| kind.blend = DecalBlend::Additive);
    let mut with = |layers: &[(&str, [f32; 3])]| {
        stage.decals.clear();
        layers.iter().for_each(|&(name, color)| stage.add(name, at, DVec3::Y, 2.0, color));
        stage.middle(camera)
    };
    let (red, blue) =
        (with(&[("plain", BLUE), ("plain", RED)]), with(&[("plain", RED), ("plain", BLUE)]));
    assert!(is_red(red) && blue[2] > blue[0] + 40);
    let mixed = with(&[("plain", RED), ("thin", BLUE)]);
    assert!((blue[0] + 20..red[0] - 10).contains(&mixed[0]) && mixed[2] > red[2] + 20, "{mixed:?}");
    let added = with(&[("plain", RED), ("light", BLUE)]);
    assert!(added[0] > mixed[0] + 10 && added[2] > mixed[2], "{added:?}");
    assert_eq!(with(&[("light", BLUE), ("plain", RED)]), red);
}

#[test]
fn a_fade_shows_from_the_first_frame() {
    let mut stage = Stage::level();
    let camera = over(stage.ground(0.0, 0.0), 5.0);
    let bare = stage.middle(camera);
    stage.define("brief", |kind| (kind.life_s, kind.fade_in_s, kind.fade_out_s) = (2.0, 1.0, 1.0));
    stage.add("brief", stage.ground(0.0, 0.0), DVec3::Y, 1.0, RED);
    let seen = [0.0, 0.5, 0.5, 0.5, 0.5].map(|dt_s| {
        stage.decals.update(dt_s);
        stage.middle(camera)
    });
    assert_eq!((seen[0], seen[1], seen[4]), (bare, seen[3], bare));
    assert!(bare[1] > seen[1][1] + 10 && seen[1][1] > seen[2][1] + 10, "{seen:?}");
}

#[test]
fn decals_out_of_view_cost_nothing_and_a_still_scene_uploads_nothing() {
    let mut stage = Stage::level();
    let camera = over(stage.ground(0.0, 0.0), 9.0);
    let settled = |stage: &mut Stage| {
        assert!((0..100).any(|_| stage.draw_live(camera).is_settled()));
        let stats = stage.draw_live(camera);
        assert_eq!((stats.uploaded_bytes, stats.bind_groups_created), (0, 0));
        stats.draw_calls
    };
    let bare = settled(&mut stage);
    assert_eq!(stage.studio.renderer.parts.decals.held_bytes(), 0);
    stage.add("plain", stage.ground(50.0, 0.0), DVec3::Y, 1.0, RED);
    assert_eq!(settled(&mut stage), bare);
    for name in ["scorch", "splat", "crack", "footprint", "plain"].repeat(4) {
        stage.add(name, stage.ground(1.0, 0.0), DVec3::Y, 1.0, RED);
    }
    assert_eq!(settled(&mut stage), bare + 1);
}

#[test]
fn ten_thousand_decals_leave_memory_flat_and_the_watchdog_silent() {
    let mut stage = Stage::level();
    let camera = over(stage.ground(0.0, 0.0), 60.0);
    stage.with_scene(camera, |renderer, scene| renderer.warm_up(scene, [48, 36]));
    let (mut random, mut held) = (landloom_base::maths::mulberry32(1), Vec::new());
    for frame in 0..40 {
        for turn in 0..250 {
            let at = stage.ground(random.between(-15.0, 15.0), random.between(-15.0, 15.0));
            let name = ["scorch", "splat", "crack", "footprint", "sigil"][turn % 5];
            stage.add(name, at + DVec3::Y * (turn % 2) as f64, DVec3::Y, 3.0, RED);
        }
        stage.decals.update(0.1);
        let stats = stage.draw_live(camera);
        assert_eq!(stats.pipelines_created_after_warmup, 0);
        assert!(frame < 3 || (stats.bind_groups_created == 0 && stats.uploaded_bytes < 20_000));
        held.push(stage.studio.renderer.parts.decals.held_bytes());
    }
    assert!(held[0] > 0 && held.iter().all(|&bytes| bytes == held[0]), "{held:?}");
}

#[test]
fn decals_of_nonsense_are_drawn_and_leave_no_trace() {
    let mut stage = Stage::level();
    let at = stage.ground(0.0, 0.0);
    let camera = Camera::looking_at(at + DVec3::new(0.0, 2.0, 3.0), at);
    let bare = stage.shoot(camera);
    for size_m in [0.0, 1e-30, f64::INFINITY] {
        for place in [at, camera.position, DVec3::splat(1e300), DVec3::splat(-1e20)] {
            stage.add("scorch", place, DVec3::NAN, size_m, [f32::INFINITY; 3]);
        }
    }
    stage.shoot(camera);
    stage.decals.clear();
    assert!(stage.shoot(camera).rgba == bare.rgba);
}
