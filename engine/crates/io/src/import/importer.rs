//! The steps of an import, each done again only when what it depends on has changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use landloom_base::{Grid, Key};
use landloom_recipe::{Import, Recipe};
use landloom_world::Elevation;
use rayon::prelude::*;

use super::mosaic::Mosaic;
use super::resample::resample;
use super::samples::Samples;
use super::shape::Shape;
use super::stamps::Stamps;
use super::{Fault, Findings, ImportError, Preview, Window, steps};

/// Loads elevation files, and keeps the last one decoded so that a slider need not wait for it.
#[derive(Default)]
pub struct Importer {
    loaded: Option<Loaded>,
}

struct Loaded {
    folder: PathBuf,
    settings: Import,
    samples: Samples,
    /// The samples once smoothed and resampled, if either was asked for.
    fitted: Option<(Fit, Grid<f32>)>,
    last: Option<(Fit, [f64; 2], Arc<Elevation>)>,
}

#[derive(Clone, Copy, PartialEq)]
struct Fit {
    smooth: bool,
    size: [usize; 2],
}

impl Importer {
    /// An importer that holds nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The ground that `recipe.import` describes. Its paths are relative to `folder`.
    pub fn load(&mut self, recipe: &Recipe, folder: &Path) -> Result<Arc<Elevation>, ImportError> {
        let (loaded, shape) = self.prepare(recipe, folder)?;
        let size = [shape.findings.layout.width, shape.findings.layout.height];
        let fit = Fit { smooth: recipe.import.smooth_steps, size };
        if let Some((last_fit, to_metres, last)) = &loaded.last
            && (*last_fit, *to_metres, last.layout) == (fit, shape.to_metres, shape.findings.layout)
            && last.notices == shape.findings.notices
        {
            return Ok(last.clone());
        }
        loaded.last = None;
        let to_metres = shape.to_metres;
        let elevation = Arc::new(loaded.elevation(fit, shape));
        loaded.last = Some((fit, to_metres, elevation.clone()));
        Ok(elevation)
    }

    /// What the file holds and what was guessed about it, without making the ground.
    pub fn findings(&mut self, recipe: &Recipe, folder: &Path) -> Result<Findings, ImportError> {
        Ok(self.prepare(recipe, folder)?.1.findings)
    }

    /// The ground with at most `longer_side` samples a side, whatever resolution the recipe asks for.
    pub fn preview(
        &mut self,
        recipe: &Recipe,
        folder: &Path,
        longer_side: u32,
    ) -> Result<Preview, ImportError> {
        let mut small = recipe.clone();
        (small.import.keep_resolution, small.world.resolution) = (false, longer_side.max(2));
        let findings = self.findings(&small, folder)?;
        let Window { width, height, .. } = findings.window;
        small.import.keep_resolution = width.max(height) <= longer_side as usize;
        let elevation = self.load(&small, folder)?;
        let size = [elevation.layout.width, elevation.layout.height];
        let voids = self.prepare(&small, folder)?.0.samples.voids.mask(size);
        Ok(Preview { elevation, voids, findings })
    }

    /// The files that an import reads and its recipe does not name: world files, `.prj` files and
    /// neighbouring SRTM tiles. If a file is faulty, those that were found before it.
    pub fn unnamed_files(recipe: &Recipe, folder: &Path) -> Vec<PathBuf> {
        let mut stamps = Stamps::default();
        if recipe.import.is_used() {
            Mosaic::open(&recipe.import, folder, &mut stamps).ok();
        }
        let named = recipe.files(folder);
        stamps.found().filter(|path| !named.contains(path)).collect()
    }

    /// Whether a file that was read has since changed on disk. The next load reads it again.
    pub fn is_stale(&self) -> bool {
        self.loaded.as_ref().is_some_and(|loaded| !loaded.samples.stamps.are_current())
    }

    fn prepare(
        &mut self,
        recipe: &Recipe,
        folder: &Path,
    ) -> Result<(&mut Loaded, Shape), ImportError> {
        let import = &recipe.import;
        if !import.is_used() {
            return Err(Fault::Setting("import.file names no file".into()).in_file(folder));
        }
        let settings = Samples::settings(import);
        let kept = self.loaded.take().filter(|loaded| {
            loaded.folder == folder
                && loaded.settings == settings
                && loaded.samples.stamps.are_current()
        });
        let loaded = self.loaded.insert(match kept {
            Some(loaded) => loaded,
            None => {
                let samples = Samples::read(import, folder)?;
                Loaded { folder: folder.to_owned(), settings, samples, fitted: None, last: None }
            }
        });
        let shape = Shape::of(&loaded.samples, recipe);
        Ok((loaded, shape.map_err(|fault| fault.in_file(&folder.join(&import.file)))?))
    }
}

impl Loaded {
    fn elevation(&mut self, fit: Fit, shape: Shape) -> Elevation {
        let Shape { to_metres: [scale, offset], source_spacing_m, lift, findings } = shape;
        let Findings { layout, notices, .. } = findings;
        let values = self.fitted(fit).cells();
        let heights = match [scale, offset] {
            [1.0, 0.0] => values.to_vec(),
            _ => {
                values.par_iter().map(|&value| (f64::from(value) * scale + offset) as f32).collect()
            }
        };
        let key = Key::builder("elevation")
            .number(layout.width as u64)
            .number(layout.height as u64)
            .float(layout.spacing_m[0])
            .float(layout.spacing_m[1])
            .floats(&heights)
            .finish();
        let Samples { placement, window, .. } = &self.samples;
        Elevation {
            key,
            layout,
            height_m: Grid::from_vec(layout.width, layout.height, heights),
            source_spacing_m,
            lift,
            georeference: placement.as_ref().and_then(|placement| placement.georeference(*window)),
            notices,
        }
    }

    fn fitted(&mut self, fit: Fit) -> &Grid<f32> {
        let Samples { values, step, extremes, .. } = &self.samples;
        let keeps_size = fit.size == [values.width(), values.height()];
        self.fitted.take_if(|(kept, _)| *kept != fit);
        if keeps_size && !fit.smooth {
            return values;
        }
        let make = || match fit.smooth.then(|| steps::smooth(values, *step)) {
            Some(smooth) if keeps_size => smooth,
            smooth => resample(smooth.as_ref().unwrap_or(values), fit.size, *extremes),
        };
        &self.fitted.get_or_insert_with(|| (fit, make())).1
    }
}

/// The recipe that shows an elevation file's ground exactly, and the folder that it is relative to.
pub fn recipe_for_elevation_file(path: &Path) -> (Recipe, PathBuf) {
    let mut recipe = Recipe::default();
    recipe.import.file =
        path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
    recipe.erosion.enabled = false;
    recipe.water.carve = false;
    recipe.landforms.enabled = false;
    recipe.detail.enabled = false;
    recipe.settlements.enabled = false;
    recipe.underground.enabled = false;
    (recipe, path.parent().map_or_else(PathBuf::new, Path::to_owned))
}
