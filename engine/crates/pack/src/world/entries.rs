//! Putting and getting a stage's tables and grids.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use glam::DVec2;
use landloom_base::{Grid, Key, Layout, MAX_SAMPLES_A_SIDE};
use landloom_world::Buckets;

use super::grids::{self, Filter, Sample};
use super::record::{Record, record};
use super::{Contents, FOLDER};
use crate::PackError;
use crate::archive::Archive;
use crate::error::require;

const MOST_TABLE_BYTES: u64 = 256 << 20;
/// No sample's height or distance is larger.
const LARGEST_SAMPLE: f32 = 1e12;

record!(Layout = Layout::new(0, 0, [0.0; 2]) => width, height, spacing_m);

/// Runs jobs in parallel and binds each one's value. The first error, in order, is returned.
macro_rules! together {
    ($($name:ident = $job:expr),+ $(,)?) => {
        $(let mut $name = None;)+
        rayon::scope(|scope| {
            $(scope.spawn(|_| $name = Some($job));)+
        });
        $(let $name = $name.expect("a scope waits for its jobs")?;)+
    };
}

pub(super) use together;

#[derive(Default)]
pub struct Writer<'a> {
    contents: Contents<'a>,
    misfit: Option<&'static str>,
}

impl<'a> Writer<'a> {
    pub fn table(&mut self, name: &str, table: &impl Record) {
        let mut bytes = Vec::new();
        table.put(&mut bytes);
        self.contents.push((name.to_owned(), Box::new(move || bytes.clone())));
    }

    pub fn grid<T: Sample>(&mut self, name: &'static str, grid: &'a Grid<T>, filter: Filter) {
        self.made(name, grid, move || grids::encode(grid, filter));
    }

    /// An entry that `content` makes of a grid.
    pub fn made<T>(
        &mut self,
        name: &'static str,
        grid: &Grid<T>,
        content: impl Fn() -> Vec<u8> + Sync + 'a,
    ) {
        self.misfit = self.misfit.or(grid.cells().is_empty().then_some(name));
        self.contents.push((name.to_owned(), Box::new(content)));
    }

    pub fn finish(self) -> Result<Contents<'a>, PackError> {
        self.misfit.map_or(Ok(self.contents), |name| Err(PackError::entry(name, "has no samples")))
    }
}

pub struct Reader<'a> {
    archive: &'a Archive<'a>,
    /// A hash of all the world's entries.
    source: Key,
    unread: Mutex<BTreeSet<&'a str>>,
}

impl<'a> Reader<'a> {
    pub fn new(archive: &'a Archive<'a>) -> Self {
        let own = || archive.manifest.entries.iter().filter(|(name, _)| name.starts_with(FOLDER));
        let source = own().fold(Key::builder("pack"), |key, (name, listing)| {
            key.bytes(name.as_bytes()).bytes(listing.blake3.as_bytes())
        });
        let unread = Mutex::new(own().map(|(name, _)| name.as_str()).collect());
        Self { archive, source: source.finish(), unread }
    }

    /// A stage's key. The generator's own hashes its source, so a pack does not hold it.
    pub fn key(&self, table: &str) -> Key {
        Key::builder(table).key(self.source).finish()
    }

    pub fn table<T: Record>(&self, name: &str) -> Result<T, PackError> {
        self.mark(name);
        let bytes = self.archive.read(name, MOST_TABLE_BYTES)?;
        let rest = &mut &bytes[..];
        let table = T::take(rest).map_err(|reason| PackError::entry(name, reason))?;
        require(rest.is_empty(), name, "is oversized: bytes follow its last field")?;
        Ok(table)
    }

    /// What `read` makes of a stage's table, if the pack has that stage.
    pub fn stage<T: Record, S>(
        &self,
        name: &str,
        read: impl FnOnce(T) -> Result<S, PackError>,
    ) -> Result<Option<S>, PackError> {
        self.archive.has(name).then(|| read(self.table(name)?)).transpose()
    }

    pub fn grid<T: Sample>(&self, name: &str, on: &Layout) -> Result<Grid<T>, PackError> {
        self.mark(name);
        grids::read(self.archive, name, on)
    }

    pub fn optional<T: Sample>(
        &self,
        name: &str,
        on: &Layout,
    ) -> Result<Option<Grid<T>>, PackError> {
        self.archive.has(name).then(|| self.grid(name, on)).transpose()
    }

    /// A grid of finite numbers.
    pub fn floats(&self, name: &str, on: &Layout) -> Result<Grid<f32>, PackError> {
        checked(name, self.grid(name, on)?, NOT_FINITE, is_finite)
    }

    /// Fails if an entry was never asked for.
    pub fn finish(&self) -> Result<(), PackError> {
        match self.unread.lock().unwrap_or_else(PoisonError::into_inner).first() {
            Some(name) => Err(PackError::entry(name, "belongs to no stage that the pack has")),
            None => Ok(()),
        }
    }

    fn mark(&self, name: &str) {
        self.unread.lock().unwrap_or_else(PoisonError::into_inner).remove(name);
    }
}

pub const NOT_FINITE: &str = "a number that is not finite, or far too large";

pub fn is_finite(value: f32) -> bool {
    value.abs() <= LARGEST_SAMPLE
}

/// The grid, if all its samples are sound.
pub fn checked<T: Copy>(
    name: &str,
    grid: Grid<T>,
    fault: &str,
    is_sound: impl Fn(T) -> bool,
) -> Result<Grid<T>, PackError> {
    // With no early exit, this pass is vectorised.
    if grid.cells().iter().fold(true, |all, &sample| all & is_sound(sample)) {
        return Ok(grid);
    }
    let at = grid.cells().iter().position(|&sample| !is_sound(sample)).unwrap_or_default();
    let (column, row) = (at % grid.width(), at / grid.width());
    Err(PackError::entry(name, format!("has {fault}, at column {column} of row {row}")))
}

/// Checks a stage's layout, which must span the ground's.
pub fn check_layout(name: &str, layout: &Layout, ground: &Layout) -> Result<(), PackError> {
    let sides = [layout.width, layout.height];
    let is_sized = sides.iter().all(|side| (2..=MAX_SAMPLES_A_SIDE).contains(side));
    let reason = format!(
        "gives {} x {} samples, and each side must have 2 to {MAX_SAMPLES_A_SIDE}",
        layout.width, layout.height
    );
    require(is_sized, name, &reason)?;
    let is_spaced = layout.spacing_m.iter().all(|spacing_m| (1e-6..=1e9).contains(spacing_m));
    require(is_spaced, name, "gives a spacing that no world has")?;
    let share = DVec2::from(layout.size_m()) / DVec2::from(ground.size_m());
    require(share.abs_diff_eq(DVec2::ONE, 1e-3), name, "does not span the ground")
}

/// Refuses segments, each with its reach, whose [`Buckets`] would take gigabytes.
pub fn check_index(
    name: &str,
    layout: &Layout,
    segments: impl Iterator<Item = ([DVec2; 2], f64)>,
) -> Result<(), PackError> {
    const MOST_LISTED: f64 = (1 << 28) as f64;
    let (size_m, side_m) = (DVec2::from(layout.size_m()), Buckets::side_m(layout));
    let listed = segments.map(|([from, to], reach_m)| {
        (((to - from).abs() + 2.0 * reach_m).min(size_m) / side_m + 1.0).element_product()
    });
    require(
        listed.sum::<f64>() <= MOST_LISTED,
        name,
        "is oversized: it covers the world many times",
    )
}
