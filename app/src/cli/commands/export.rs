//! `landloom export`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use landloom_engine::export_raw;

use super::{build, make_folder};
use crate::cli::arguments::{Flags, WorldName};
use crate::cli::error::CliError;
use crate::cli::machine;
use crate::cli::output::{Output, Report};
use crate::cli::source::Source;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    world: WorldName,

    /// What to write
    #[arg(long, value_name = "FORMAT", value_enum, ignore_case = true)]
    to: Format,

    /// The folder to write into
    #[arg(short, long = "output", value_name = "DIR")]
    output: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// The generated grids as little-endian floats, described by world.json
    Raw,
}

pub fn run(arguments: &Arguments, flags: &Flags, output: &Output) -> Result<Report, CliError> {
    let source = Source::open(&arguments.world, flags, output)?;
    make_folder(&arguments.output)?;
    let (build, backend) = machine::generate(&source, flags, output)?;
    let files = match arguments.to {
        Format::Raw => export_raw(&build.world, &arguments.output)?,
    };
    let files: Vec<_> = files.iter().map(|file| file.display().to_string()).collect();
    let text = files.iter().map(|file| format!("Wrote {file}\n")).collect();
    let Report { mut json, .. } = build::report(&build, &backend);
    json["files"] = files.into();
    Ok(Report { json, text })
}
