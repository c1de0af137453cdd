//! The command line. `docs/commands.md` describes it.

mod arguments;
mod commands;
mod error;
#[cfg(target_os = "linux")]
mod headless;
mod machine;
mod output;
mod packed;
mod progress;
mod shelf;
mod source;
mod spelling;
mod suggestion;

use std::process::ExitCode;

use self::arguments::Invocation;
use self::output::Output;

/// Does what the process's arguments ask, and returns its exit status: 0 when done, 1 when the
/// input or the machine is at fault, and 2 for wrong usage.
pub fn run() -> ExitCode {
    let Invocation { command, flags } = match Invocation::read(std::env::args_os().collect()) {
        Ok(invocation) => invocation,
        Err(usage_or_help) => usage_or_help.exit(),
    };
    #[cfg(target_os = "linux")]
    headless::quieten_mesa();
    let output = Output::new(flags.json);
    match commands::run(command, &flags, &output).and_then(|report| output.report(&report)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output.failure(&error);
            ExitCode::FAILURE
        }
    }
}
