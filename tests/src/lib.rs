//! Runs the real `landloom` program in a folder of its own.
//!
//! The program is the one that the same `cargo test` built, so test the app's package along with
//! this one: `cargo test`, or `cargo test -p landloom -p landloom-tests`.

use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

/// Flags for a world that builds in a moment.
pub const SMALL: &str =
    "--set world.resolution=65 --set settlements.enabled=off --set underground.enabled=off";

/// A field hook that makes the ground level, at the share of the peak height in `shader.level`.
pub const LEVEL_FIELD: &str = "\
// @param level: f32 = 0.5 [0, 1]
fn field_hook(point: FieldPoint) -> FieldPoint {
    return FieldPoint(point.position_m, level, 0.0, 1.0);
}";

/// The repository's root.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn program() -> PathBuf {
    let test = env::current_exe().unwrap();
    let profile = test.parent().and_then(Path::parent).unwrap();
    let program = profile.join(format!("landloom{}", env::consts::EXE_SUFFIX));
    assert!(program.is_file(), "{} is not built; run `cargo test` at the root", program.display());
    program
}

/// An empty working folder, with a user data folder inside it.
pub struct Desk {
    folder: TempDir,
    has_adapter: bool,
}

impl Default for Desk {
    fn default() -> Self {
        Self { folder: TempDir::new().unwrap(), has_adapter: true }
    }
}

impl Desk {
    /// A desk on a machine with no graphics adapter.
    pub fn without_adapter() -> Self {
        Self { has_adapter: false, ..Self::default() }
    }

    /// A path within it.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file, and any folder that it needs.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Reads a file.
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|why| panic!("{name}: {why}"))
    }

    /// Reads a text file.
    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Reads a grid of the raw export.
    pub fn floats(&self, name: &str) -> Vec<f32> {
        self.read(name).as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
    }

    /// Reads a PNG's size, and the red, green and blue of each pixel.
    pub fn picture(&self, name: &str) -> ([u32; 2], Vec<[u8; 3]>) {
        let file = BufReader::new(fs::File::open(self.path(name)).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        let pixels = bytes.chunks(frame.color_type.samples()).map(|rgb| [rgb[0], rgb[1], rgb[2]]);
        ([frame.width, frame.height], pixels.collect())
    }

    /// `landloom` with the words of `line`, ready to run here.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(program());
        command.args(line.split_whitespace()).current_dir(self.folder.path()).stdin(Stdio::null());
        command.env("LANDLOOM_DATA", self.path("data"));
        if !self.has_adapter {
            // wgpu's no-op backend is not compiled in, so on every system this leaves none.
            command.env("WGPU_BACKEND", "noop");
        }
        command
    }

    /// Runs `landloom` with the words of `line`.
    pub fn run(&self, line: &str) -> Outcome {
        let output = self.command(line).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        Outcome { line: line.to_owned(), status: output.status.code(), stdout, stderr }
    }

    /// Runs it with `--json`. It must succeed, and print one JSON value and nothing else.
    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.run(&format!("{line} --json")).exits(0).json()
    }
}

/// What a run left behind.
#[derive(Debug)]
#[must_use]
pub struct Outcome {
    /// Its arguments.
    pub line: String,
    /// Its exit status.
    pub status: Option<i32>,
    /// What it printed as its result.
    pub stdout: String,
    /// What else it printed.
    pub stderr: String,
}

impl Outcome {
    /// Asserts the exit status.
    #[track_caller]
    pub fn exits(&self, status: i32) -> &Self {
        assert_eq!(self.status, Some(status), "{self:#?}");
        self
    }

    /// Asserts that stderr holds some words.
    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        assert!(self.stderr.contains(words), "expected {words:?} in {self:#?}");
        self
    }

    /// The one JSON value that is all of stdout.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|why| panic!("{why} in {self:#?}"))
    }
}

/// A JSON number.
#[track_caller]
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

/// An ESRI ASCII grid of 65 by 65 samples, 10 m apart: a plane through 500 m at its centre, which
/// rises by 1 in 5 to the east and by 1 in 10 to the south.
pub fn tilted_plane() -> String {
    let header = "ncols 65\nnrows 65\nxllcorner 400000\nyllcorner 3700000\ncellsize 10\n";
    let sample = |index: i32| {
        let (column, row) = (index % 65 - 32, index / 65 - 32);
        format!("{}{}", 500 + 2 * column + row, if column == 32 { "\n" } else { " " })
    };
    header.to_owned() + &(0..65 * 65).map(sample).collect::<String>()
}
