//! Reads the file and draws its preview, off the window's thread.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{ColorImage, Context, TextureHandle, TextureOptions};
use glam::DVec2;
use landloom_engine::internal::chart::Sheet;
use landloom_engine::internal::{Findings, Importer, Preview, Window};
use landloom_engine::{Grid, Ground, ImportError, Key, Overlay, Recipe, World};

use crate::platform::Worker;
use crate::widgets::{capitalised, theme};

/// The preview's longer side, in points.
const SIDE: f32 = 620.0;
/// The side view has this many ranges, one behind another, of up to this many heights each.
const RANGES: usize = 5;
const HEIGHTS_A_RANGE: usize = 300;

/// What one draft of the recipe gives.
pub struct Study {
    pub shown: Option<Shown>,
    pub outcome: Result<Findings, String>,
}

/// The ground before its crop by samples.
pub struct Shown {
    pub texture: TextureHandle,
    /// How the uncropped file was read.
    pub findings: Findings,
    /// The file's samples that the picture covers.
    pub window: Window,
    pub size_m: DVec2,
    /// The skylines of the cropped ground as it is seen from the south, farthest first.
    pub skylines_m: Vec<Vec<f32>>,
    pub cropped_width_m: f64,
}

struct Student {
    ctx: Context,
    folder: PathBuf,
    /// One for the whole file and one for the crop, so that neither makes the other read again.
    importers: [Importer; 2],
    drawn: Option<(Key, Option<f32>, TextureHandle)>,
}

pub fn start(ctx: &Context, folder: PathBuf) -> Worker<Recipe, Study> {
    let mut student =
        Student { ctx: ctx.clone(), folder, importers: Default::default(), drawn: None };
    let waker = ctx.clone();
    Worker::start(move |recipe| student.study(&recipe), move || waker.request_repaint())
}

impl Student {
    fn study(&mut self, recipe: &Recipe) -> Study {
        let side = (SIDE * self.ctx.pixels_per_point().min(2.0)) as u32;
        let mut uncropped = recipe.clone();
        let crop = uncropped.import.crop_samples.take();
        let [whole, part] = &mut self.importers;
        let mut preview = whole.preview(&uncropped, &self.folder, side);
        let importer = if crop.is_some() { part } else { whole };
        if preview.is_err() && crop.is_some() {
            // A file that is too large to read whole can still show its crop.
            preview = importer.preview(recipe, &self.folder, side);
        }
        let outcome = importer.findings(recipe, &self.folder);
        let shown = preview.ok().map(|preview| {
            let kept = outcome.as_ref().map_or(preview.findings.window, |findings| findings.window);
            self.show(preview, kept, recipe.import.sea_level_m, side)
        });
        let first_file = self.folder.join(&recipe.import.file);
        Study { shown, outcome: outcome.map_err(|error| describe(&error, &first_file)) }
    }

    fn show(
        &mut self,
        preview: Preview,
        kept: Window,
        sea_level_m: Option<f32>,
        side: u32,
    ) -> Shown {
        let (elevation, window) = (&preview.elevation, preview.findings.window);
        let drawn =
            self.drawn.take().filter(|drawn| (drawn.0, drawn.1) == (elevation.key, sea_level_m));
        let texture = drawn.map(|drawn| drawn.2).unwrap_or_else(|| {
            self.ctx.load_texture(
                "import preview",
                draw(&preview, sea_level_m, side),
                TextureOptions::LINEAR,
            )
        });
        self.drawn = Some((elevation.key, sea_level_m, texture.clone()));
        let size_m = DVec2::from(elevation.layout.size_m());
        Shown {
            texture,
            window,
            size_m,
            skylines_m: skylines(&elevation.height_m, window, kept),
            cropped_width_m: size_m.x * (kept.width - 1) as f64 / (window.width - 1) as f64,
            findings: preview.findings,
        }
    }
}

/// The dialog's title names the first file already.
fn describe(error: &ImportError, first_file: &Path) -> String {
    let text = if error.path == first_file { capitalised(&error.fault) } else { error.to_string() };
    text + "."
}

/// Shaded relief, hatched where voids were filled.
fn draw(preview: &Preview, sea_level_m: Option<f32>, side: u32) -> ColorImage {
    let (elevation, voids) = (&preview.elevation, &preview.voids);
    let mut ground = Ground::new(elevation.key, elevation.layout, elevation.height_m.clone());
    ground.sea_level_m = sea_level_m;
    let size_m = DVec2::from(elevation.layout.size_m());
    let size @ [width, height] = (size_m / size_m.max_element() * f64::from(side))
        .to_array()
        .map(|side| (side as usize).max(1));
    let bounds_m = [size_m / -2.0, size_m / 2.0];
    let sheet = Sheet { bounds_m, size, line_px: 1.0, overlay: Overlay::None, contours: false };
    let chart = sheet.draw(&World::new(Arc::new(ground)));
    let mut image = ColorImage::from_rgb(size, chart.pixels.cells().as_flattened());
    if preview.findings.voids > 0 {
        let nearest = |at: usize, pixels: usize, samples: usize| {
            ((2 * at + 1) * (samples - 1) + pixels) / (2 * pixels)
        };
        for (index, pixel) in image.pixels.iter_mut().enumerate() {
            let (x, y) = (index % width, index / width);
            if voids[(nearest(x, width, voids.width()), nearest(y, height, voids.height()))] {
                *pixel = pixel.lerp_to_gamma(theme::VOID, if (x + y) % 7 < 2 { 0.9 } else { 0.35 });
            }
        }
    }
    image
}

/// The highest ground in each strip of the `kept` part of a grid that covers `window`.
fn skylines(heights_m: &Grid<f32>, window: Window, kept: Window) -> Vec<Vec<f32>> {
    let span = |first: usize, count: usize, of: usize, samples: usize| {
        let [first, last] =
            [first, first + count - 1].map(|at| at.min(of - 1) * (samples - 1) / (of - 1));
        Vec::from_iter(first..=last)
    };
    let columns = span(
        kept.column.saturating_sub(window.column),
        kept.width,
        window.width,
        heights_m.width(),
    );
    let rows =
        span(kept.row.saturating_sub(window.row), kept.height, window.height, heights_m.height());
    let skyline = |rows: &[usize]| {
        let highest = |&column: &usize| {
            rows.iter().map(|&row| heights_m[(column, row)]).fold(f32::MIN, f32::max)
        };
        columns.iter().step_by(columns.len().div_ceil(HEIGHTS_A_RANGE)).map(highest).collect()
    };
    rows.chunks(rows.len().div_ceil(RANGES)).map(skyline).collect()
}
