//! Fracturing props, smashing them, and a thousand bursts.

use std::time::Instant;

use landloom_engine::glam::DVec3;
use landloom_engine::shatter::{Breakables, Debris};
use serde_json::json;

use super::{Bench, memory_bytes};
use crate::cli::error::CliError;

const BURSTS: usize = 1000;
const FRAME_S: f64 = 1.0 / 60.0;

impl Bench<'_> {
    pub(super) fn shatter(&mut self) -> Result<(), CliError> {
        let world = self.world()?;
        let recipe = self.source.recipe.clone();
        for (name, _) in recipe.shatter.props.iter() {
            let fracture = |_| timed_ms(|| _ = Breakables::new(&recipe).fractured(name));
            let (field, label) = (format!("fracture_{name}_ms"), format!("fracture the {name}"));
            self.add_median(&field, &label, (0..self.runs).map(fracture).collect());
        }

        let first_sights = recipe.shatter.props.iter().map(|(name, _)| {
            let mut props = Breakables::new(&recipe);
            let waited_ms = timed_ms(|| {
                props.place(name, DVec3::ZERO, 0.0, 1.0);
                props.iter().for_each(|prop| _ = prop.template());
            });
            // Its fracture must not run on beside the next one's.
            props.fractured(name);
            waited_ms
        });
        self.add_median("first_prop_ms", "first prop of a kind", first_sights.collect());

        let (mut props, mut debris) = (Breakables::new(&recipe), Debris::new(&recipe));
        let foot = DVec3::Y * world.height_at(0.0, 0.0);
        let (mut smashes_ms, mut steps_ms) =
            (Vec::with_capacity(BURSTS), Vec::with_capacity(BURSTS));
        let mut early_bytes = None;
        for (burst, (name, _)) in recipe.shatter.props.iter().cycle().take(BURSTS).enumerate() {
            let Some(prop) = props.place(name, foot, 0.0, 1.0) else { continue };
            props.fractured(name);
            smashes_ms.push(timed_ms(|| _ = props.smash(prop, DVec3::X, &mut debris)));
            steps_ms.push(timed_ms(|| debris.update(FRAME_S, Some(&world))));
            if burst == BURSTS / 10 {
                early_bytes = memory_bytes("VmRSS");
            }
        }
        let late_bytes = memory_bytes("VmRSS");
        self.add_median("smash_ms", "smash a prop", smashes_ms);
        self.add_median("shard_step_ms", &format!("step {} shards", debris.len()), steps_ms);
        if let (Some(early), Some(late)) = (early_bytes, late_bytes) {
            let grown = late.saturating_sub(early);
            let text = format!("{:9} KiB  (from the 100th to the 1000th)", grown >> 10);
            self.add("bursts_growth_bytes", json!(grown), "memory that bursts add", text);
        }
        Ok(())
    }
}

fn timed_ms(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}
