//! What a software adapter forgives and others do not, and what a game may hand over by mistake.

use glam::{Vec2, Vec3};
use landloom_base::param::{Params, Value};
use landloom_sim::Moment;
use wgpu::{BindingType, BufferBindingType};

use super::*;
use crate::frame;
use crate::shared::SHARED;

#[test]
fn every_pipeline_fits_the_buffers_that_direct3d_and_metal_allow() {
    // Direct3D 12's first two binding tiers, and what wgpu leaves of Metal's one table.
    const MOST_BLOCKS: usize = 14;
    const MOST_BUFFERS: usize = 29;
    for job in frame::jobs() {
        let slots = [&SHARED].into_iter().chain(job.groups.iter().copied()).flat_map(|g| g.slots());
        let buffers: Vec<_> = slots
            .filter_map(|(_, kind)| match kind {
                BindingType::Buffer { ty, .. } => Some(ty),
                _ => None,
            })
            .collect();
        let blocks = buffers.iter().filter(|&&ty| ty == BufferBindingType::Uniform).count();
        assert!(blocks <= MOST_BLOCKS, "{} has {blocks} uniform blocks", job.shader);
        assert!(buffers.len() + job.buffers.len() <= MOST_BUFFERS, "{}", job.shader);
    }
}

#[test]
fn no_smoothstep_has_falling_edges_which_vulkan_and_metal_leave_undefined() {
    let mut checked = 0;
    for job in frame::jobs() {
        let source = Shaders::embedded().load(job.shader).unwrap();
        for call in source.text().split("smoothstep(").skip(1) {
            let mut edges = call.split(',').map(|edge| edge.trim().parse::<f32>());
            if let (Some(Ok(low)), Some(Ok(high))) = (edges.next(), edges.next()) {
                assert!(low < high, "smoothstep({low}, {high}, ..) in {}", job.shader);
                checked += 1;
            }
        }
    }
    assert!(checked > 100);
}

#[test]
fn a_frame_of_nonsense_is_drawn_and_leaves_no_trace() {
    let (world, mut studio) = (island(), Studio::new());
    studio.recipe.render.quality = Quality::Medium;
    studio.recipe.set_text("weather.kind", "storm").unwrap();
    studio.recipe.set_text("weather.cloudiness", "auto").unwrap();
    let before = studio.shoot(&world, off_the_shore());
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        let (mut recipe, sound) =
            (studio.recipe.clone(), Scene::new(&world, &studio.recipe, off_the_shore()));
        (recipe.render.scale, recipe.picture.exposure, recipe.sky.haze) = (bad, bad, bad);
        (recipe.water_look.waves.length_m, recipe.water_look.absorption) = (bad, bad);
        recipe.wind.heading_degrees = Some(bad);

        let mut state = sound.moment.current;
        (state.clock_s, state.wind.travel_m) = (bad.into(), DVec2::splat(bad.into()));
        state.wind.steady_travel_m = state.wind.travel_m;
        (state.wind.speed_m_per_s, state.wind.base_m_per_s) = (bad, bad);
        (state.sky.sun_direction, state.sky.key_direction) = (Vec3::splat(bad), Vec3::splat(bad));
        (state.sky.key, state.sky.season) = (Vec3::ONE, bad);
        (state.weather.cloudiness, state.weather.rain, state.weather.snow_cover) = (bad, bad, bad);
        (state.weather.lightning.flash, state.weather.lightning.place) = (1.0, Vec2::splat(bad));

        let mut lit = sound.moment.current;
        lit.sky = Default::default();
        let lost = Camera::new(DVec3::splat(bad.into()), 0.0, 0.0);
        let dizzy = Camera { yaw_degrees: bad.into(), fov_degrees: bad.into(), ..sound.camera };
        for scene in [
            Scene::at(sound.moment, &world, &recipe, sound.camera),
            Scene { moment: Moment::still(state), ..sound },
            Scene { moment: Moment::still(lit), camera: lost, ..sound },
            Scene { moment: Moment::still(lit), camera: dizzy, ..sound },
        ] {
            draw_live(&mut studio.renderer, &scene);
        }
    }
    assert!(studio.shoot(&world, off_the_shore()).rgba == before.rgba);
}

#[test]
fn with_every_live_number_at_either_end_of_its_range_the_sky_and_the_sea_still_show() {
    let (world, mut studio) = (island(), Studio::new());
    let usual = studio.recipe.clone();
    for far in [-1e9, 1e9] {
        studio.recipe = usual.clone();
        studio.recipe.render.quality = Quality::Medium;
        let sections = ["sky", "weather", "wind", "water_look"];
        let params = sections.map(|name| Recipe::schema().section(name).unwrap().params());
        for param in params.into_iter().flatten() {
            // The furthest value that it takes, by halving.
            let (mut taken, mut refused) = (param.default.as_f64().unwrap_or(0.5), far);
            for _ in 0..80 {
                let middle = (taken + refused) / 2.0;
                match studio.recipe.set(&param.path, Value::Number(middle)) {
                    Ok(_) => taken = middle,
                    Err(_) => refused = middle,
                }
            }
        }
        assert_eq!(studio.recipe.water_look.ice, f32::from(far > 0.0));
        // A NaN shows as black.
        let picture = studio.shoot(&world, off_the_shore());
        let black = pixels().filter(|&at| colour_at(&picture, at).iter().all(|&c| c < 2)).count();
        assert_eq!(black, 0, "toward {far}");
    }
}
