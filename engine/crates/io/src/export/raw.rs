//! The raw export: the world's grids as they are, for scripts and other tools.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use landloom_base::{Grid, Layout};
use landloom_world::{Field, FieldSample, World};
use serde_json::{Value, json};

use super::ExportError;
use super::batch::Batch;

/// The grids that a partial world lacks.
const LATER_GRIDS: [&str; 5] = ["filled.r32", "flow.r32", "water.r32", "heat.r32", "moisture.r32"];

/// Writes a world's grids and `world.json` into a folder, and returns their paths.
///
/// No file of an earlier export is replaced until all the new ones are safely on the disk.
pub fn export_raw(world: &World, folder: &Path) -> Result<Vec<PathBuf>, ExportError> {
    let layout = world.ground.layout;
    let mut batch = Batch::default();
    let mut add = |name: &str, sample: &dyn Fn(usize, usize) -> f32| {
        batch.add(&folder.join(name), |file| write_grid(file, layout, sample))
    };
    add("height.r32", &|x, z| world.ground.height_m[(x, z)])?;
    if let Some(drainage) = &world.drainage {
        add("filled.r32", &|x, z| drainage.filled_m[(x, z)])?;
        add("flow.r32", &|x, z| drainage.flow[(x, z)] as f32)?;
        add("water.r32", &|x, z| drainage.water_m[(x, z)])?;
    }
    if let Some(field) = &world.field {
        add("heat.r32", &interpolated(field, layout, |sample| sample.heat))?;
        add("moisture.r32", &interpolated(field, layout, |sample| sample.moisture))?;
    }
    batch.add(&folder.join("world.json"), |file| writeln!(file, "{:#}", description(world)))?;
    let written = batch.commit()?;

    // A grid left from another world would be taken for this one's.
    for path in LATER_GRIDS.map(|name| folder.join(name)) {
        if !written.contains(&path) && path.is_file() {
            std::fs::remove_file(&path).map_err(ExportError::at(&path))?;
        }
    }
    Ok(written)
}

fn write_grid(
    file: &mut dyn Write,
    layout: Layout,
    sample: &dyn Fn(usize, usize) -> f32,
) -> io::Result<()> {
    let mut row = vec![[0; 4]; layout.width];
    (0..layout.height).try_for_each(|z| {
        for (x, bytes) in row.iter_mut().enumerate() {
            *bytes = sample(x, z).to_le_bytes();
        }
        file.write_all(row.as_flattened())
    })
}

/// One of the field's values, from 0 to 1, at the samples of another layout.
fn interpolated(
    field: &Field,
    layout: Layout,
    pick: fn(&FieldSample) -> u16,
) -> impl Fn(usize, usize) -> f32 {
    let samples: &Grid<FieldSample> = &field.samples;
    let locate = |from: usize, to: usize| -> Vec<(usize, f64)> {
        let at = |index: usize| (index * (from - 1)) as f64 / (to - 1) as f64;
        let cell = |at: f64| (at as usize).min(from - 2);
        (0..to).map(at).map(|at| (cell(at), at - cell(at) as f64)).collect()
    };
    let columns = locate(samples.width(), layout.width);
    let rows = locate(samples.height(), layout.height);
    move |x, z| {
        let ((column, east), (row, south)) = (columns[x], rows[z]);
        let mix = |[from, to]: [f64; 2], share: f64| from + (to - from) * share;
        let along =
            |row| mix([column, column + 1].map(|at| pick(&samples[(at, row)]).into()), east);
        (mix([along(row), along(row + 1)], south) / f64::from(u16::MAX)) as f32
    }
}

fn description(world: &World) -> Value {
    let ground = &world.ground;
    json!({
        "width": ground.layout.width,
        "height": ground.layout.height,
        "spacing_m": ground.layout.spacing_m,
        "sea_level_m": ground.sea_level_m,
        "min_m": ground.min_m,
        "max_m": ground.max_m,
        "biomes": [],
        "georeference": world.georeference.as_ref().map(|place| json!({
            "epsg": place.epsg,
            "degrees": place.degrees,
            "north_west": place.north_west,
            "south_east": place.south_east,
        })),
    })
}
