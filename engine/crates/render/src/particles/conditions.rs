//! How well a time and a place suit a kind of particle, each from 0 to 1.

use glam::DVec2;
use landloom_recipe::ParticleKind;
use landloom_sim::SceneState;
use landloom_world::{Cover, World};

/// 1 within the range, or if there is none, and fading over `margin` outside it.
pub fn within(range: Option<[f32; 2]>, value: f32, margin: f32) -> f32 {
    let outside = range.map_or(0.0, |[low, high]| (low - value).max(value - high));
    (1.0 - outside / margin).clamp(0.0, 1.0)
}

/// By the season, the hour and the weather.
pub fn suits_time(kind: &ParticleKind, state: &SceneState) -> f32 {
    let (when, SceneState { sky, weather, wind, .. }) = (&kind.when, state);
    let in_season = |years: f32| within(when.season, sky.season.rem_euclid(1.0) + years, 0.03);
    [-1.0, 0.0, 1.0].map(in_season).into_iter().fold(0.0, f32::max)
        * within(when.daylight, sky.dayness, 0.2)
        * within(when.wind_m_per_s, wind.speed_m_per_s, 1.5)
        * within(when.wetness, weather.wetness, 0.15)
        * within(when.snow_cover, weather.snow_cover, 0.15)
}

/// By the cover and the climate. It changes smoothly between the cover's samples.
pub fn suits_place(kind: &ParticleKind, world: &World, place_m: DVec2) -> f32 {
    let Some(cover) = &world.cover else { return 0.0 };
    let at = DVec2::from(cover.layout.grid_from_world(place_m.into()));
    let last = DVec2::new(cover.layout.width as f64, cover.layout.height as f64) - 1.0;
    let corner = at.floor().min(last - 1.0).max(DVec2::ZERO);
    let weighted = |step: DVec2| {
        let weight = (1.0 - (at - corner - step).abs()).max(DVec2::ZERO).element_product();
        let sample = (corner + step).as_uvec2();
        weight as f32 * suits_sample(kind, cover, (sample.x as usize, sample.y as usize))
    };
    let covered: f32 = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(weighted).iter().sum();
    if covered <= 0.0 || covered.is_nan() {
        return 0.0;
    }
    let [heat, moisture] = world.climate_at(place_m.x, place_m.y).unwrap_or([0.6, 0.5]);
    covered * within(kind.when.heat, heat, 0.03) * within(kind.when.moisture, moisture, 0.03)
}

fn suits_sample(kind: &ParticleKind, cover: &Cover, at: (usize, usize)) -> f32 {
    let biome = cover.biomes.get(usize::from(cover.biome[at]));
    let is_tagged = biome.is_some_and(|biome| {
        let mut features = biome.features.iter().map(|&index| &cover.features[index].name);
        kind.biomes.contains(&biome.name) || features.any(|name| kind.features.contains(name))
    });
    if !(is_tagged || kind.biomes.is_empty() && kind.features.is_empty()) {
        return 0.0;
    }
    let is_listed = |&&[ground, _]: &&[u8; 2]| {
        let name = cover.grounds.get(usize::from(ground));
        kind.grounds.is_empty() || name.is_some_and(|name| kind.grounds.contains(name))
    };
    let shares = cover.shares[at].iter().filter(is_listed).map(|&[_, share]| f32::from(share));
    shares.sum::<f32>() / 255.0 * within(kind.when.trees, f32::from(cover.trees[at]) / 255.0, 0.15)
}
