//! Breakable props and their shards.

use glam::Vec3;
use landloom_mesh::{Cuboid, Mesh};
use landloom_shatter::{Breakables, Burst, Coat, Debris, Substance, Template};

use super::*;
use crate::FrameStats;
use crate::plumbing::texture;

/// Grey level ground, and whatever stands or lies on it.
struct Yard {
    studio: Studio,
    world: World,
    breakables: Breakables,
    debris: Debris,
    camera: Camera,
}

impl Yard {
    fn new() -> Self {
        let mut studio = Studio::new();
        for (path, value) in [
            ("picture.smooth_edges", "false"),
            ("picture.bloom", "0"),
            ("sky.hour", "9"),
            ("shatter.count", "0"),
        ] {
            studio.recipe.set_text(path, value).unwrap();
        }
        let (breakables, debris) = (Breakables::new(&studio.recipe), Debris::new(&studio.recipe));
        let camera = Camera::looking_at(DVec3::new(1.0, 1.5, 2.0), DVec3::Y * 0.45);
        Self { studio, world: world(None, |_, _| 0.0), breakables, debris, camera }
    }

    fn with_scene<T>(&mut self, draw: impl FnOnce(&mut Renderer, &Scene) -> T) -> T {
        let mut scene = Scene::new(&self.world, &self.studio.recipe, self.camera);
        (scene.breakables, scene.debris) = (Some(&self.breakables), Some(&self.debris));
        let outcome = draw(&mut self.studio.renderer, &scene);
        assert_eq!(GPU.take_errors(), [""; 0]);
        outcome
    }

    fn shoot(&mut self) -> Picture {
        self.with_scene(|renderer, scene| renderer.picture(scene, SIZE).unwrap())
    }

    /// A frame as a game draws it, which may build on those before.
    fn draw(&mut self) -> FrameStats {
        let target = texture::drawable(&GPU, "target", [32, 24], Renderer::FORMAT, false);
        let stats = self.with_scene(|renderer, scene| renderer.draw(scene, &target, [32, 24]));
        GPU.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        stats
    }

    fn smash(&mut self, kind: &str, foot: DVec3) {
        let id = self.breakables.place(kind, foot, 0.0, 1.0).unwrap();
        self.breakables.smash(id, DVec3::ZERO, &mut self.debris).unwrap();
    }

    /// Drops a level slab that does not tumble onto a floor just under it.
    fn lay(&mut self, position: DVec3, colour: Vec3) {
        let mesh = Mesh::build(|writer| _ = writer.add(Cuboid::new(1.0, 0.02, 1.0))).unwrap();
        let slab = Template::new(mesh, &[Coat::new(Substance::Plain, colour)]).unwrap();
        let mut options = Burst::default();
        (options.count, options.spread_m_per_s, options.up_m_per_s) = (1, 0.0, 0.0);
        options.floor_m = Some(position.y - 0.04);
        self.debris.burst(position, &[slab.with_pivot(DVec3::ZERO)], &options);
    }

    fn wait(&mut self, seconds: f64) {
        (0..(seconds * 1000.0) as u32).for_each(|_| self.debris.update(0.001, None));
    }

    fn colour(&mut self, point: DVec3) -> [i32; 3] {
        colour_at(&self.shoot(), self.camera.project(point, SIZE_PX).unwrap())
    }

    fn held_bytes(&self) -> (usize, u64) {
        let buffers = self.studio.renderer.parts.shards.buffers();
        (buffers.len(), buffers.iter().map(wgpu::Buffer::size).sum())
    }
}

fn differing(one: &Picture, other: &Picture) -> usize {
    let differs = |&pixel: &DVec2| {
        let (one, other) = (colour_at(one, pixel), colour_at(other, pixel));
        (0..3).any(|channel| (one[channel] - other[channel]).abs() > 12)
    };
    pixels().filter(differs).count()
}

#[test]
fn each_prop_looks_whole_as_it_is_smashed_and_then_flies_apart() {
    let mut yard = Yard::new();
    let empty = yard.shoot();
    for kind in ["pot", "urn", "crate", "barrel", "rock"] {
        let id = yard.breakables.place(kind, DVec3::ZERO, 40.0, 1.1).unwrap();
        let whole = yard.shoot();
        let covered = differing(&empty, &whole);
        yard.breakables.smash(id, DVec3::X, &mut yard.debris);
        let changed = differing(&whole, &yard.shoot());
        assert!(covered > 1000 && changed < covered / 40, "{kind}: {changed} of {covered}");
        yard.wait(0.15);
        assert!(differing(&whole, &yard.shoot()) > covered, "{kind}");
        yard.debris.clear();
    }
    assert_eq!(differing(&empty, &yard.shoot()), 0);
}

#[test]
fn a_shard_and_its_shadow_fade_by_degrees_to_nothing() {
    let mut yard = Yard::new();
    yard.camera = Camera::new(DVec3::Y * 14.0, 0.0, -90.0);
    let sun = yard.with_scene(|_, scene| scene.moment.current.sky.key_direction.as_dvec3());
    let (slab, shadow) = (DVec3::Y * 2.0, (DVec3::Y - sun / sun.y) * 2.0);
    let looks = |yard: &mut Yard| [yard.colour(slab)[2], yard.colour(shadow)[0]];
    let bare = looks(&mut yard);
    yard.lay(slab, Vec3::new(0.0, 0.0, 0.9));
    let stages = [1.3, 0.45, 0.45, 0.4].map(|seconds| {
        yard.wait(seconds);
        looks(&mut yard)
    });
    assert_eq!(stages[3], bare);
    for pair in stages.windows(2) {
        assert!(pair[0][0] > pair[1][0] + 5 && pair[0][1] < pair[1][1] - 5, "{stages:?}");
    }
}

#[test]
fn a_fading_shard_shows_those_behind_it_and_hides_nothing_that_is_drawn_later() {
    let mut yard = Yard::new();
    yard.camera = Camera::new(DVec3::Y * 6.0, 0.0, -90.0);
    yard.lay(DVec3::Y * 3.0, Vec3::X);
    yard.wait(1.9);
    let alone = yard.colour(DVec3::ZERO);
    yard.debris.clear();
    // The nearer is the older, and so would be drawn first if they were not sorted.
    yard.lay(DVec3::Y * 3.0, Vec3::X);
    yard.lay(DVec3::Y * 1.5, Vec3::Z);
    yard.wait(1.9);
    let [red, _, blue] = yard.colour(DVec3::ZERO);
    assert!(blue > alone[2] + 15 && red > blue, "{red} {blue} {alone:?}");
    assert!(crate::debris::JOBS.iter().all(|job| job.blend.is_none() || !job.writes_depth));
}

#[test]
fn props_are_dimmed_by_night_whitened_by_snow_and_lost_in_fog() {
    let mut yard = Yard::new();
    let lid = DVec3::Y * 0.78;
    yard.breakables.place("crate", DVec3::ZERO, 0.0, 1.0);
    yard.breakables.place("crate", DVec3::NEG_Z * 900.0, 0.0, 200.0);
    let mut with = |path: &str, value: &str, camera: Camera, point: DVec3| {
        let before = yard.studio.recipe.clone();
        yard.studio.recipe.set_text(path, value).unwrap();
        yard.camera = camera;
        let colour = yard.colour(point);
        yard.studio.recipe = before;
        colour
    };
    let near = Camera::looking_at(DVec3::new(0.3, 2.5, 1.0), lid);
    let [red, _, blue] = with("sky.hour", "9", near, lid);
    assert!(with("sky.hour", "0", near, lid)[0] < red - 40);
    assert!(with("weather.snow_cover", "1", near, lid)[2] > blue + 40);
    let wall = DVec3::new(20.0, 60.0, -820.0);
    let far = Camera::looking_at(DVec3::Y * 2.0, wall);
    let warmth = |[red, _, blue]: [i32; 3]| red - blue;
    let clear = warmth(with("weather.fog", "0", far, wall));
    assert!(warmth(with("weather.fog", "1", far, wall)) < clear - 15);
}

#[test]
fn none_cost_nothing_copies_share_their_draws_and_a_still_scene_uploads_nothing() {
    let mut yard = Yard::new();
    let without = yard.with_scene(|renderer, scene| {
        let scene = Scene { breakables: None, debris: None, ..*scene };
        [(); 2].map(|()| renderer.picture(&scene, SIZE).unwrap().stats)[1]
    });
    let with_none = yard.shoot().stats;
    assert_eq!(
        (with_none.draw_calls, with_none.triangles),
        (without.draw_calls, without.triangles)
    );

    let draws = [1, 8].map(|more| {
        for _ in 0..more {
            yard.breakables.place("urn", DVec3::ZERO, 0.0, 1.0);
            yard.smash("pot", DVec3::ZERO);
        }
        yard.shoot().stats.draw_calls
    });
    assert!(draws[0] > without.draw_calls && draws[0] == draws[1]);

    yard.wait(1.2);
    assert!(yard.draw().uploaded_bytes > 0);
    assert!((0..100).any(|_| yard.draw().light_is_settled));
    yard.wait(0.1);
    let still = yard.draw();
    assert_eq!((still.uploaded_bytes, still.bind_groups_created), (0, 0));
    yard.wait(1.0);
    assert!(yard.draw().uploaded_bytes > 0);
}

#[test]
fn a_thousand_bursts_leave_the_buffers_as_they_were_and_the_watchdog_silent() {
    let mut yard = Yard::new();
    yard.with_scene(|renderer, scene| renderer.warm_up(scene, [32, 24]));
    let (unused, kinds) = (yard.held_bytes(), yard.studio.recipe.shatter.props.clone());
    let mut held = Vec::new();
    for burst in 1..=1000 {
        yard.smash(kinds.name(burst % kinds.len()), DVec3::ZERO);
        (0..2).for_each(|_| yard.debris.update(0.04, Some(&yard.world)));
        if burst % 100 == 0 {
            assert_eq!(yard.draw().pipelines_created_after_warmup, 0);
            held.push(yard.held_bytes());
        }
    }
    assert!(yard.debris.iter().any(|shard| shard.opacity < 1.0));
    assert!(held[0].0 > unused.0 + 150 && held[1..].iter().all(|&it| it == held[1]), "{held:?}");

    // Geometry goes with the last thing that holds it.
    yard.breakables = Breakables::new(&yard.studio.recipe);
    yard.debris.clear();
    yard.draw();
    assert_eq!(yard.held_bytes().0, unused.0);
}
