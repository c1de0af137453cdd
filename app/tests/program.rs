//! Cargo builds a package's program for `cargo test` only if the package has a test in this
//! folder. The end-to-end tests, in the repository's `tests`, run the program that it builds.

use std::process::Command;

#[test]
fn the_program_starts_and_gives_its_version() {
    let output = Command::new(env!("CARGO_BIN_EXE_landloom")).arg("--version").output().unwrap();
    assert!(output.status.success());
    let version = String::from_utf8(output.stdout).unwrap();
    assert_eq!(version.trim_end(), concat!("landloom ", env!("CARGO_PKG_VERSION")));
}
