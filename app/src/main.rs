//! The `landloom` program.

fn main() -> std::process::ExitCode {
    landloom::cli::run()
}
