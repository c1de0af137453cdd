//! `landloom play`.

use clap::Args;
use landloom_engine::Runtime;
use landloom_engine::gameplay::GamePhase;
use serde_json::json;

use crate::arena::{Arena, Controls, STEP_S};
use crate::cli::arguments::{Flags, WorldName};
use crate::cli::error::CliError;
use crate::cli::output::{Output, Report, table};
use crate::cli::source::Source;
use crate::cli::{machine, spelling};
use crate::{editor, play};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    world: WorldName,

    /// Let the bots play with no window, as fast as they can, and report the match
    #[arg(long)]
    headless: bool,

    /// Stop after this much of the match's own time [default: at its end]
    #[arg(long, value_name = "S", requires = "headless", value_parser = spelling::seconds)]
    seconds: Option<f64>,
}

pub fn run(arguments: &Arguments, flags: &Flags, output: &Output) -> Result<Report, CliError> {
    let source = Source::open(&arguments.world, flags, output)?;
    let rules = &source.recipe.gameplay.rules;
    if rules.bots + u32::from(!arguments.headless) < rules.players_to_start {
        return Err(CliError::Refused(format!(
            "the match would never leave its lobby: gameplay.rules.bots is {}, \
             and gameplay.rules.players_to_start is {}",
            rules.bots, rules.players_to_start
        )));
    }
    if !arguments.headless {
        editor::check_adapter(flags.adapter.as_deref())?;
    }
    let world = machine::generate(&source, flags, output)?.0.world;
    let mut runtime = Runtime::new(world, source.recipe.clone());
    runtime.set_files(source.files());
    if arguments.headless {
        return Ok(report(&play_out(&mut runtime, arguments.seconds.unwrap_or(f64::INFINITY))));
    }

    let name = arguments.world.name.as_deref().and_then(|name| name.file_stem());
    let title = name.map_or("Landloom".into(), |name| format!("{} - Landloom", name.display()));
    let (adapter, shaders) = (flags.adapter.clone(), source.shaders.clone());
    play::run_window(runtime, play::Window { title, adapter, shaders, log: flags.frame_log()? })?;
    Ok(Report { json: json!({}), text: String::new() })
}

fn play_out(runtime: &mut Runtime, seconds: f64) -> Arena {
    let mut arena = Arena::new(runtime, false);
    while arena.phase() != GamePhase::End && arena.time_s() + STEP_S / 2.0 < seconds {
        arena.tick(STEP_S, runtime, Controls::default());
        runtime.tick(STEP_S);
    }
    arena
}

fn report(arena: &Arena) -> Report {
    let phases: Vec<_> = arena.phases().iter().map(|phase| phase.name()).collect();
    let (scores, totals) = (arena.scores(), arena.totals());
    let winner = arena.winner().map(|winner| winner.name);
    let seconds = (arena.time_s() * 1000.0).round() / 1000.0;
    let fighters = arena.fighters().iter().map(|fighter| {
        json!({
            "name": fighter.name,
            "team": arena.team_name(fighter),
            "knockouts": fighter.knockouts,
            "health": fighter.health.points(),
            "position": fighter.walker.position().to_array(),
        })
    });
    let points = scores.iter().map(|line| (line.name.clone(), json!(line.points)));
    let json = json!({
        "phases": phases,
        "rounds": arena.round(),
        "scores": points.collect::<serde_json::Map<_, _>>(),
        "winner": winner,
        "seconds": seconds,
        "centre": arena.centre().to_array(),
        "totals": totals,
        "fighters": fighters.collect::<Vec<_>>(),
    });

    let result = match winner {
        Some(winner) => format!("{winner} won"),
        None if arena.phase() != GamePhase::End => format!("Stopped after {seconds} s"),
        None if scores.is_empty() => "No score was kept".into(),
        None => "A draw".into(),
    };
    let scores: Vec<_> =
        scores.iter().map(|line| format!("{} {}", line.name, line.points)).collect();
    let totals = format!(
        "{} checkpoints, {} hits, {} knockouts, {} pickups, {} props smashed",
        totals.checkpoints, totals.hits, totals.knockouts, totals.pickups, totals.smashes
    );
    let rows = [
        ("Phases", phases.join(", ")),
        ("Rounds", arena.round().to_string()),
        ("Scores", scores.join(", ")),
        ("Totals", totals),
        ("Result", result),
    ];
    let rows = rows.into_iter().filter(|(_, value)| !value.is_empty());
    Report { json, text: table(rows.map(|(name, value)| [name.to_owned(), value])) }
}
