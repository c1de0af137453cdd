//! Proxies, support samples and a walker, on one thread.

use std::hint::black_box;
use std::time::Instant;

use landloom_engine::glam::{DVec2, DVec3};
use landloom_engine::maths::mulberry32;
use landloom_engine::physics::{Area, Colliders, Footprint, SupportQuery, Walker, WalkerInput};
use serde_json::json;

use super::{Bench, percentile};
use crate::cli::error::CliError;

/// Tiles drawn evenly from the whole world.
const PLACES: usize = 100;
const SAMPLES_A_PLACE: usize = 200;
/// A walker's ticks at each place: a run of 6 m, which stays on the tile.
const TICKS_A_PLACE: usize = 120;

impl Bench<'_> {
    pub(super) fn physics(&mut self) -> Result<(), CliError> {
        let world = self.world()?;
        let (mut random, size_m) = (mulberry32(1), DVec2::from(world.ground.layout.size_m()));
        let mut anywhere = || (DVec2::new(random.next_f64(), random.next_f64()) - 0.5) * size_m;
        let middle_m = |at: DVec2| ((at / Colliders::TILE_M).trunc() + 0.5) * Colliders::TILE_M;
        let places_m: Vec<_> = (0..PLACES).map(|_| middle_m(anywhere())).collect();

        let (mut times_ms, mut errors_m) = ([const { Vec::new() }; 4], Vec::new());
        for _ in 0..self.runs {
            let colliders = Colliders::new(&world, &self.source.recipe);
            for &DVec2 { x, y: z } in &places_m {
                let (area, feet) =
                    (Area::around(x, z, 0.0), DVec3::new(x, world.height_at(x, z), z));
                let footprint = Footprint::Disc { radius_m: 0.4 };
                let along = |step: usize| DVec3::X * 6.0 * step as f64 / SAMPLES_A_PLACE as f64;
                let query = |step| SupportQuery::at(feet + along(step), footprint, 0.0);
                let queries: Vec<_> = (0..SAMPLES_A_PLACE).map(query).collect();
                let (mut walker, run) =
                    (Walker::new(feet), WalkerInput::toward(DVec2::X).running(true));
                times_ms[0].push(time_ms(|| colliders.proxies_in(area)));
                times_ms[1].push(time_ms(|| colliders.load(area)));
                times_ms[2]
                    .push(time_ms(|| colliders.supports(&queries)) * 1e3 / SAMPLES_A_PLACE as f64);
                times_ms[3].push(time_ms(|| {
                    (0..TICKS_A_PLACE).for_each(|_| walker.step(Walker::TICK_S, run, &colliders));
                }));
                let ground = SupportQuery::at(feet - DVec3::Y * 1e3, Footprint::Point, 0.0);
                errors_m.extend(colliders.support(&ground).map(|sample| sample.error.height_m));
            }
        }
        let names = [
            ("collider_tile_ms", "making a tile of colliders"),
            ("collider_error_ms", "measuring its errors"),
            ("supports_1000_ms", "a thousand support samples"),
            ("walker_second_ms", "a second of running"),
        ];
        for ((field, label), samples_ms) in names.into_iter().zip(times_ms) {
            self.add_median(field, label, samples_ms);
        }
        let [median, high, most] = [50, 95, 100].map(|rank| percentile(&mut errors_m, rank));
        let text = format!("{median:9.3} m   (95% within {high:.3}, and all within {most:.3})");
        self.add("ground_error_m", json!(median), "a tile's height error", text);
        Ok(())
    }
}

fn time_ms<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64() * 1e3
}
