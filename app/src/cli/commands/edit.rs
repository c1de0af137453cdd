//! `landloom [WORLD]`.

use serde_json::json;

use crate::cli::arguments::{Flags, WorldName};
use crate::cli::error::CliError;
use crate::cli::machine;
use crate::cli::output::{Output, Report};
use crate::cli::source::Source;
use crate::editor::{self, Launch};

pub fn run(world: &WorldName, flags: &Flags, output: &Output) -> Result<Report, CliError> {
    // A recipe whose file is missing can be mended in the editor, which reports it.
    let source = match Source::open_as_is(world, flags, output)? {
        source if source.path.is_some() => source,
        source => source.complete(flags)?,
    };
    let Source { recipe, path, folder, shaders, packed } = source;
    // The editor opens a pack itself, and keeps its files for longer than one run.
    drop(packed);
    // Before the backend, which would otherwise advise on a missing adapter too.
    editor::check_adapter(flags.adapter.as_deref())?;
    let backend = machine::backend(flags, &shaders, output)?;
    let named = world.name.is_some() || !flags.presets.is_empty() || !flags.settings.is_empty();
    let adapter = flags.adapter.clone();
    editor::run(
        Launch { recipe, path, folder, named, backend, adapter, shaders },
        flags.frame_log()?,
    )?;
    Ok(Report { json: json!({}), text: String::new() })
}
