//! What the renderer promises a host: nothing made late, nothing redone, and times for all of it.

mod portable;

use landloom_sim::Simulation;

use super::*;
use crate::plumbing::job::Job;
use crate::plumbing::texture;
use crate::{FrameStats, Phase, WarmUp};

const TINY: [u32; 2] = [48, 36];

/// A hill in the sea.
fn island() -> World {
    world(Some(20.0), |x, z| 200.0 * (-(x * x + z * z) / 2e5).exp())
}

fn off_the_shore() -> Camera {
    Camera::looking_at(DVec3::new(0.0, 26.0, 720.0), DVec3::new(0.0, 60.0, 0.0))
}

fn draw_live(renderer: &mut Renderer, scene: &Scene) -> FrameStats {
    let target = texture::drawable(&GPU, "target", TINY, Renderer::FORMAT, false);
    let stats = renderer.draw(scene, &target, TINY);
    GPU.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    assert_eq!(GPU.take_errors(), [""; 0]);
    stats
}

#[test]
fn no_pipeline_is_made_late_in_any_weather_at_any_hour_or_quality() {
    let (world, mut recipe) = (island(), Studio::new().recipe);
    let mut renderer = Renderer::new(&GPU, &Shaders::embedded(), Quality::Low).unwrap();
    let diving = Camera::new(DVec3::new(0.0, 15.0, 900.0), 0.0, 10.0);
    for quality in [Quality::Low, Quality::Medium, Quality::High] {
        // Medium and high share their pipelines.
        assert_eq!(renderer.prepare_quality(quality), quality != Quality::Medium);
        while !renderer.prepare_quality(quality) {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        assert!(renderer.pipelines.serve(quality != Quality::Low));
        recipe.render.quality = quality;
        renderer.warm_up(&Scene::new(&world, &recipe, off_the_shore()), TINY);
        let kinds = ["clear", "cloudy", "overcast", "rain", "storm", "snow", "fog"];
        for (turn, kind) in kinds.into_iter().enumerate() {
            recipe.set_text("weather.kind", kind).unwrap();
            // Low quality has every hour in every weather, and the others a share of them.
            let step = if quality == Quality::Low { 1 } else { 4 };
            for hour in [0.0, 6.0, 12.0, 19.0].into_iter().skip(turn % step).step_by(step) {
                recipe.sky.hour = hour;
                let mut simulation = Simulation::new(&recipe, &world);
                // A storm's first bolt.
                simulation.replay(1.0);
                let camera = if hour == 12.0 { diving } else { off_the_shore() };
                draw_live(&mut renderer, &Scene::at(simulation.moment(), &world, &recipe, camera));
            }
        }
    }
    assert!(renderer.late_pipelines().is_empty(), "{:?}", renderer.late_pipelines());
}

#[test]
fn the_watchdog_names_a_pipeline_that_no_part_listed_and_says_who_asked() {
    static UNLISTED: Job =
        Job::fill("render/bake.wgsl", "bake_relief", &[wgpu::TextureFormat::Rgba8Unorm]);
    let mut studio = Studio::new();
    for _ in 0..2 {
        studio.renderer.pipelines.get(&UNLISTED);
    }
    assert_eq!(studio.shoot(&island(), from_above()).stats.pipelines_created_after_warmup, 1);
    let late = &studio.renderer.late_pipelines()[0];
    assert!(late.name.contains("bake_relief"));
    assert_eq!(late.backtrace.is_some(), cfg!(debug_assertions));
    assert!(late.backtrace.as_ref().is_none_or(|trace| trace.contains("contract")));
}

#[test]
fn a_still_scene_uploads_nothing_and_makes_nothing() {
    let (world, Studio { mut renderer, mut recipe, .. }) = (island(), Studio::new());
    recipe.set_text("weather.kind", "rain").unwrap();
    for quality in [Quality::Low, Quality::Medium] {
        recipe.render.quality = quality;
        let mut scene = Scene::new(&world, &recipe, off_the_shore());
        assert!(draw_live(&mut renderer, &scene).uploaded_bytes > 0);
        assert!((0..100).any(|_| draw_live(&mut renderer, &scene).light_is_settled));
        let still = draw_live(&mut renderer, &scene);
        assert_eq!((still.uploaded_bytes, still.bind_groups_created), (0, 0));
        scene.camera.yaw_degrees += 1.0;
        assert!(draw_live(&mut renderer, &scene).uploaded_bytes > 0);
    }
}

#[test]
fn a_warm_up_bakes_what_the_ground_needs_close_up() {
    let world = island();
    let standing = Camera::new(DVec3::new(0.0, 201.7, 0.0), 0.0, -30.0);
    let draws_on_landing = |warms_up: bool| {
        let Studio { mut renderer, recipe, .. } = Studio::new();
        let aloft = Scene::new(&world, &recipe, from_above());
        let (mut warm_up, mut progress) = (WarmUp::default(), 0.0);
        while warms_up && !warm_up.is_done() {
            warm_up.step(&mut renderer, &aloft, TINY);
            assert!(warm_up.progress() > std::mem::replace(&mut progress, warm_up.progress()));
        }
        assert_eq!(progress, f32::from(u8::from(warms_up)));
        draw_live(&mut renderer, &aloft);
        // Another test's poll may hold the frame's times for a moment.
        for _ in 0..5000 {
            renderer.profiler_mut().collect();
            if renderer.profiler().frames().len() > 0 {
                break;
            }
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        assert_eq!(renderer.profiler().frames().len(), 1);
        draw_live(&mut renderer, &Scene::new(&world, &recipe, standing)).draw_calls
    };
    // A pattern takes over twenty draws to bake.
    assert!(draws_on_landing(true) + 20 < draws_on_landing(false));
}

#[test]
fn with_no_frustum_nothing_is_culled_and_the_picture_is_the_same() {
    let (world, Studio { mut renderer, recipe, .. }) = (island(), Studio::new());
    let scene = Scene::new(&world, &recipe, off_the_shore());
    let [culled, whole] =
        [true, false].map(|culls| renderer.picture(&Scene { culls, ..scene }, SIZE).unwrap());
    assert!(whole.stats.triangles > 2 * culled.stats.triangles);
    assert!(whole.rgba == culled.rgba);
}

#[test]
fn a_picture_does_not_depend_on_what_its_renderer_drew_before() {
    let (world, mut fresh, mut used) = (island(), Studio::new(), Studio::new());
    let mut stormy = used.recipe.clone();
    stormy.set_text("weather.kind", "storm").unwrap();
    for hour in [7.0, 11.9] {
        stormy.sky.hour = hour;
        let target = texture::drawable(&GPU, "target", SIZE, Renderer::FORMAT, false);
        used.renderer.draw(&Scene::new(&world, &stormy, from_above()), &target, SIZE);
    }
    assert!(used.shoot(&world, off_the_shore()).rgba == fresh.shoot(&world, off_the_shore()).rgba);
}

#[test]
fn the_render_scale_changes_the_work_and_not_the_framing() {
    let (world, mut studio) = (island(), Studio::new());
    let [half, whole, double] = [0.5, 1.0, 2.0].map(|scale| {
        studio.recipe.render.scale = scale;
        studio.shoot(&world, from_above())
    });
    for scaled in [&half, &double] {
        let apart = |at| (colour_at(scaled, at)[1] - colour_at(&whole, at)[1]).abs();
        let mean = f64::from(pixels().map(apart).sum::<i32>()) / SIZE_PX.element_product();
        assert!(mean > 0.0 && mean < 8.0, "{mean}");
    }
    assert!(half.rgba != double.rgba);
}

#[test]
fn the_profiler_times_each_phase_and_dumps_only_frames_over_budget() {
    let (world, Studio { mut renderer, recipe, .. }) = (island(), Studio::new());
    let scene = Scene::new(&world, &recipe, off_the_shore());
    for budget_ms in [f32::INFINITY, 0.0, f32::INFINITY] {
        renderer.profiler_mut().budget_ms = budget_ms;
        renderer.picture(&scene, TINY).unwrap();
    }
    let frames: Vec<_> = renderer.profiler().frames().copied().collect();
    assert_eq!(frames.iter().map(|frame| frame.number).collect::<Vec<_>>(), [1, 2, 3]);
    assert_eq!(renderer.profiler_mut().take_over_budget(), [frames[1]]);
    assert_eq!(renderer.profiler_mut().take_over_budget(), []);

    assert!(Phase::ALL.iter().enumerate().all(|(index, &phase)| phase as usize == index));
    assert!(frames[0].cpu_ms_of(Phase::Streaming) > 0.0);
    let has_timestamps = GPU.device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
    let busy = |frame: usize, phase| frames[frame].gpu_ms_of(phase).is_some_and(|ms| ms > 0.0);
    assert_eq!([busy(0, Phase::Baking), busy(2, Phase::Ground)], [has_timestamps; 2]);
    assert!(!busy(2, Phase::Baking) && !busy(2, Phase::Objects));
}
