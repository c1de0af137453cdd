//! `landloom build`.

use landloom_engine::{Backend, Build, Device, StageReport};
use serde_json::json;

use super::short;
use crate::cli::arguments::{Flags, WorldName};
use crate::cli::error::CliError;
use crate::cli::machine;
use crate::cli::output::{Output, Report, table};
use crate::cli::source::Source;

pub fn run(world: &WorldName, flags: &Flags, output: &Output) -> Result<Report, CliError> {
    let (build, backend) = machine::generate(&Source::open(world, flags, output)?, flags, output)?;
    Ok(report(&build, &backend))
}

pub fn report(build: &Build, backend: &Backend) -> Report {
    let ground = &build.world.ground;
    let layout = ground.layout;
    let digest = build.world.digest().to_string();
    let (_, adapter) = machine::describe(backend);
    let lakes = build.world.drainage.as_ref().map_or(0, |drainage| drainage.lakes);
    let rivers = build.world.waters.as_ref().map_or(0, |waters| waters.rivers.len());
    let shares = build.world.cover.as_ref().map(|cover| cover.biome_shares()).unwrap_or_default();
    let biomes = shares.iter().filter(|&&share| share > 0.0).count();
    let device = |stage: &StageReport| if stage.device == Device::Gpu { "gpu" } else { "cpu" };

    let stages: Vec<_> = (build.stages.iter())
        .map(|stage| json!({ "name": stage.name, "seconds": stage.seconds, "device": device(stage) }))
        .collect();
    let census = build.world.census();
    let about = if census.is_estimate { "about " } else { "" };
    let json = json!({
        "digest": digest,
        "adapter": adapter,
        "width": layout.width,
        "height": layout.height,
        "spacing_m": layout.spacing_m,
        "min_m": short(ground.min_m),
        "max_m": short(ground.max_m),
        "stages": stages,
        "counts": { "rivers": rivers, "lakes": lakes, "biomes": biomes, "instances": census.total() },
    });

    let [width_m, depth_m] = layout.size_m();
    let facts = [
        ("samples", format!("{} x {}", layout.width, layout.height)),
        ("extent", format!("{width_m:.0} x {depth_m:.0} m")),
        ("heights", format!("{:.1} to {:.1} m", ground.min_m, ground.max_m)),
        ("rivers", rivers.to_string()),
        ("lakes", lakes.to_string()),
        ("biomes", biomes.to_string()),
        ("trees", format!("{about}{}", census.trees)),
        ("large rocks", format!("{about}{}", census.large_rocks)),
        ("adapter", adapter.to_owned()),
    ];
    let timings = (build.stages.iter())
        .map(|stage| (stage.name, format!("{:.3} s on the {}", stage.seconds, device(stage))));
    let rows = facts.into_iter().chain(timings).chain([("digest", digest)]);
    Report { json, text: table(rows.map(|(name, value)| [name.to_owned(), value])) }
}
