//! Questions about the world, on one thread.

use std::hint::black_box;
use std::time::Instant;

use landloom_engine::glam::{DVec2, DVec3};
use landloom_engine::maths::mulberry32;
use landloom_engine::{GroundMaterials, World};
use serde_json::json;

use super::{Bench, percentile};
use crate::cli::error::CliError;

/// Enough that scattered places do not stay in the nearer caches from one run to the next.
const PLACES: usize = 200_000;
/// Walks of 20 m, in the steps that a runner takes at 60 ticks a second.
const STEPS_A_WALK: usize = 200;
const STEP_M: f64 = 0.1;

impl Bench<'_> {
    pub(super) fn queries(&mut self) -> Result<(), CliError> {
        let world = self.world()?;
        let (walks, scattered) = places(&world);
        for (pattern, places_m) in [("walking", &walks), ("scattered", &scattered)] {
            self.rate(&format!("heights_{pattern}"), PLACES, || {
                each(places_m, |at| world.height_at(at.x, at.y));
            });
            self.rate(&format!("heights_{pattern}_batched"), PLACES, || {
                black_box(world.heights_at(places_m));
            });
        }
        let materials = GroundMaterials::new(&world, &self.source.recipe);
        let (some, few) = (&walks[..PLACES / 10], &scattered[..PLACES / 200]);
        self.rate("normals", some.len(), || each(some, |at| world.normal_at(at.x, at.y)));
        self.rate("waters", some.len(), || each(some, |at| world.water_sample_at(at.x, at.y)));
        self.rate("materials", some.len(), || each(some, |at| materials.ground_at(at.x, at.y)));
        self.rate("sight_lines", few.len(), || {
            each(few, |at| {
                let eye = DVec3::new(at.x, world.height_at(at.x, at.y) + 1.7, at.y);
                world.ray_cast_within(eye, DVec3::X, 100.0)
            });
        });
        Ok(())
    }

    /// Records the median rate of `work`, which asks `count` questions.
    fn rate(&mut self, name: &str, count: usize, work: impl Fn()) {
        work();
        let run = |_| {
            let start = Instant::now();
            work();
            count as f64 / start.elapsed().as_secs_f64()
        };
        let mut rates: Vec<f64> = (0..self.runs).map(run).collect();
        let [least, median, most] = [0, 50, 100].map(|rank| percentile(&mut rates, rank) / 1e6);
        let text = format!("{median:9.2} million a second  ({least:.2} to {most:.2})");
        self.add(&format!("{name}_per_s"), json!(median * 1e6), &name.replace('_', " "), text);
    }
}

fn each<T>(places_m: &[DVec2], ask: impl Fn(DVec2) -> T) {
    for &place_m in places_m {
        black_box(ask(place_m));
    }
}

/// Places along short walks, and places drawn evenly from the whole world.
fn places(world: &World) -> (Vec<DVec2>, Vec<DVec2>) {
    let (mut random, size_m) = (mulberry32(1), DVec2::from(world.ground.layout.size_m()));
    let mut anywhere = || (DVec2::new(random.next_f64(), random.next_f64()) - 0.5) * size_m;
    let scattered: Vec<_> = (0..PLACES).map(|_| anywhere()).collect();
    let walks = (0..PLACES / STEPS_A_WALK).flat_map(|_| {
        let (start_m, heading) = (anywhere(), anywhere().normalize_or(DVec2::X));
        (0..STEPS_A_WALK).map(move |step| start_m + heading * STEP_M * step as f64)
    });
    (walks.collect(), scattered)
}
