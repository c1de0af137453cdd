//! A folder to write files in, and the ground that the tests put in them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use landloom_base::{Grid, scramble};
use landloom_io::{ImportError, Importer, recipe_for_elevation_file};
use landloom_recipe::Recipe;
use landloom_world::Elevation;

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        path
    }
}

/// The recipe that opens a file, with `settings` as they would follow `--set`.
pub fn recipe(path: &Path, settings: &[&str]) -> (Recipe, PathBuf) {
    let (mut recipe, folder) = recipe_for_elevation_file(path);
    for setting in settings {
        let (path, value) = setting.split_once('=').unwrap();
        recipe.set_text(path, value).unwrap();
    }
    (recipe, folder)
}

pub fn try_load(path: &Path, settings: &[&str]) -> Result<Elevation, ImportError> {
    let (recipe, folder) = recipe(path, settings);
    let loaded = Importer::new().load(&recipe, &folder)?;
    Ok(Arc::into_inner(loaded).unwrap())
}

#[track_caller]
pub fn load(path: &Path, settings: &[&str]) -> Elevation {
    match try_load(path, settings) {
        Ok(elevation) => elevation,
        Err(error) => panic!("{error}"),
    }
}

/// Writes a file in a folder of its own, and loads it.
#[track_caller]
pub fn load_bytes(name: &str, bytes: impl AsRef<[u8]>, settings: &[&str]) -> Elevation {
    load(&Scratch::new().write(name, bytes), settings)
}

/// Checks that a file is refused with a message that holds each phrase.
#[track_caller]
pub fn assert_refused(path: &Path, settings: &[&str], phrases: &[&str]) {
    let message = try_load(path, settings).expect_err("it should be refused").to_string();
    for phrase in phrases {
        assert!(message.contains(phrase), "no `{phrase}` in: {message}");
    }
}

#[track_caller]
pub fn assert_notice(elevation: &Elevation, phrase: &str) {
    let notices = &elevation.notices;
    assert!(notices.iter().any(|notice| notice.contains(phrase)), "no `{phrase}` in {notices:#?}");
}

#[track_caller]
pub fn assert_ground(elevation: &Elevation, wanted: &Grid<f32>, slack_m: f32) {
    let got = &elevation.height_m;
    assert_eq!([got.width(), got.height()], [wanted.width(), wanted.height()]);
    for (index, (got, wanted)) in got.cells().iter().zip(wanted.cells()).enumerate() {
        assert!((got - wanted).abs() <= slack_m, "sample {index} is {got}, not {wanted}");
    }
}

#[track_caller]
pub fn assert_near(got: [f64; 2], wanted: [f64; 2], slack: f64) {
    assert!((0..2).all(|i| (got[i] - wanted[i]).abs() <= slack), "{got:?} is not {wanted:?}");
}

/// Whole metres from 300 to 1400, with no symmetry that could hide a flip.
pub fn hills(width: usize, height: usize) -> Grid<f32> {
    Grid::from_fn(width, height, |x, z| {
        let grain = (scramble((z * 4099 + x) as u32) % 5) as f32;
        let (x, z) = (x as f32, z as f32);
        (850.0 + 330.0 * (x * 0.071 + z * 0.023).sin() + 200.0 * (z * 0.083 + 1.0).cos() + grain)
            .round()
    })
}

pub fn mapped(grid: &Grid<f32>, map: impl Fn(f32) -> f32) -> Grid<f32> {
    Grid::from_fn(grid.width(), grid.height(), |x, z| map(grid[(x, z)]))
}

pub fn part(grid: &Grid<f32>, [column, row, width, height]: [usize; 4]) -> Grid<f32> {
    Grid::from_fn(width, height, |x, z| grid[(column + x, row + z)])
}

pub fn flipped(grid: &Grid<f32>) -> Grid<f32> {
    Grid::from_fn(grid.width(), grid.height(), |x, z| grid[(x, grid.height() - 1 - z)])
}

pub fn bytes<const N: usize>(grid: &Grid<f32>, pack: impl Fn(f32) -> [u8; N]) -> Vec<u8> {
    grid.cells().iter().flat_map(|&value| pack(value)).collect()
}
