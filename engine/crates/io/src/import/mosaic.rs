//! A file and its adjacent tiles, as one grid.

use std::path::{Path, PathBuf};

use landloom_base::Grid;
use landloom_recipe::Import;

use super::stamps::Stamps;
use super::{Fault, ImportError, Window, crop};
use crate::Format;
use crate::formats::{Canvas, Placement, Raster, Stored, hgt, rounded, sidecar};

/// The most SRTM tiles that one crop looks for.
const MOST_NEIGHBOURS: usize = 400;
/// How far, in samples, a tile may lie off the first one's grid.
const ALIGNMENT: f64 = 0.1;

struct Tile {
    path: PathBuf,
    raster: Raster,
    /// The column and row of its north-west sample, counted from the first tile's.
    corner: [isize; 2],
}

/// Open files whose headers have been read. There is at least one.
pub(super) struct Mosaic {
    tiles: Vec<Tile>,
    pub notices: Vec<String>,
}

impl Mosaic {
    pub fn open(import: &Import, folder: &Path, stamps: &mut Stamps) -> Result<Self, ImportError> {
        let mut mosaic = Self { tiles: Vec::new(), notices: Vec::new() };
        for name in std::iter::once(&import.file).chain(&import.tiles) {
            mosaic.add(folder.join(name), import, stamps)?;
        }
        if mosaic.first().format == Format::Hgt {
            mosaic.add_neighbours(import, stamps)?;
        }
        Ok(mosaic)
    }

    pub fn first(&self) -> &Raster {
        &self.tiles[0].raster
    }

    fn add(
        &mut self,
        path: PathBuf,
        import: &Import,
        stamps: &mut Stamps,
    ) -> Result<(), ImportError> {
        sidecar::paths(&path).chain([path.clone()]).for_each(|path| stamps.add(path));
        let mut raster = Raster::open(&path, import).map_err(|fault| fault.in_file(&path))?;
        let corner = match self.tiles.first() {
            Some(first) => corner_beside(first, &raster).map_err(|fault| fault.in_file(&path))?,
            None => [0; 2],
        };
        for notice in raster.header.notices.drain(..) {
            if !self.notices.contains(&notice) {
                self.notices.push(notice);
            }
        }
        self.tiles.push(Tile { path, raster, corner });
        Ok(())
    }

    /// Adds the SRTM tiles that the crop reaches, by their names.
    fn add_neighbours(&mut self, import: &Import, stamps: &mut Stamps) -> Result<(), ImportError> {
        let first = self.tiles[0].path.clone();
        let Some((_, corner)) = hgt::corner_in_name(&first) else { return Ok(()) };
        let [west, south] = corner.map(f64::from);
        let [longitudes, latitudes] =
            crop::degrees(import, [[west, west + 1.0], [south, south + 1.0]])
                .map(|[low, high]| (low + 1e-9).floor() as i32..(high - 1e-9).ceil() as i32);
        let reached = longitudes.len() * latitudes.len();
        if reached > MOST_NEIGHBOURS {
            let cause =
                format!("the crop spans {reached} SRTM tiles, and {MOST_NEIGHBOURS} is the most");
            return Err(Fault::TooLarge(cause).in_file(&first));
        }
        let mut missing = Vec::new();
        for [west, south] in
            latitudes.flat_map(|south| longitudes.clone().map(move |west| [west, south]))
        {
            let Some(path) = hgt::sibling(&first, [west, south]) else { continue };
            let corner_of = |path| hgt::corner_in_name(path).map(|(_, corner)| corner);
            if self.tiles.iter().any(|tile| corner_of(&tile.path) == corner_of(&path)) {
                continue;
            }
            if path.exists() {
                self.add(path, import, stamps)?;
            } else {
                missing.push(path.file_name().unwrap_or_default().to_string_lossy().into_owned());
                stamps.add(path);
            }
        }
        if !missing.is_empty() {
            let more = if missing.len() > 8 { " and more" } else { "" };
            missing.truncate(8);
            self.notices.push(format!(
                "The crop reaches tiles that are not beside the file: {}{more}. SRTM has no tiles \
                 for open sea; add any that hold land.",
                missing.join(", ")
            ));
        }
        Ok(())
    }

    /// The corner of the rectangle around all tiles, counted from the first tile's.
    fn corner(&self) -> [isize; 2] {
        [0, 1].map(|i| self.tiles.iter().map(|tile| tile.corner[i]).fold(0, isize::min))
    }

    pub fn size(&self) -> [usize; 2] {
        let corner = self.corner();
        [0, 1].map(|i| {
            let end = |tile: &Tile| tile.corner[i].abs_diff(corner[i]) + tile.raster.header.size[i];
            self.tiles.iter().map(end).fold(0, usize::max)
        })
    }

    pub fn placement(&self) -> Option<Placement> {
        let mut placement = self.first().header.placement.clone()?;
        let [column, row] = self.corner();
        placement.north_west[0] += column as f64 * placement.step[0];
        placement.north_west[1] -= row as f64 * placement.step[1];
        Some(placement)
    }

    /// The stored values within a window, with NaN for voids and for gaps between tiles.
    pub fn read(self, window: Window, import: &Import) -> Result<Grid<f32>, ImportError> {
        let Window { column, row, width, height } = window;
        let mut cells = Vec::new();
        cells.try_reserve_exact(width * height).map_err(|_| {
            let cause = format!("{width} x {height} samples do not fit in memory; crop it");
            Fault::TooLarge(cause).in_file(&self.tiles[0].path)
        })?;
        cells.resize(width * height, f32::NAN);
        let mut samples = Grid::from_vec(width, height, cells);

        let [left, top] = self.corner();
        let origin = [left + column as isize, top + row as isize];
        // Where tiles overlap, the one named first wins.
        for Tile { path, raster, corner } in self.tiles.into_iter().rev() {
            let header = &raster.header;
            let is_south_first = header.placement.as_ref().is_some_and(|p| p.south_row_first);
            let mut canvas = Canvas::new(
                &mut samples,
                [corner[0] - origin[0], corner[1] - origin[1]],
                header,
                is_south_first != import.south_row_first,
                import.no_data.map(|value| value as f32),
            );
            if !canvas.columns().is_empty() && !canvas.rows().is_empty() {
                (raster.body)(&mut canvas).map_err(|fault| fault.in_file(&path))?;
            }
        }
        Ok(samples)
    }
}

/// Where a tile lies on the first one's grid.
fn corner_beside(first: &Tile, tile: &Raster) -> Result<[isize; 2], Fault> {
    let refuse = |why: String| {
        Err(Fault::Setting(format!("it cannot be joined to {}: {why}", first.path.display())))
    };
    let (ours, theirs) = (&tile.header, &first.raster.header);
    let placed = [ours, theirs].map(|header| header.placement.as_ref().filter(|p| !p.rotated));
    let [Some(placement), Some(grid)] = placed else {
        return refuse("both need a georeference with north up".into());
    };
    let codes_differ = placement.epsg.zip(grid.epsg).is_some_and(|(a, b)| a != b);
    if codes_differ || placement.unit != grid.unit {
        return refuse("their coordinate systems differ; reproject one with gdalwarp".into());
    }
    let holds_heights = |stored| !matches!(stored, Stored::Shades { .. } | Stored::Colours);
    let alike = ours.stored == theirs.stored
        || (holds_heights(ours.stored) && holds_heights(theirs.stored));
    if !alike || ours.height_unit_m.unwrap_or(1.0) != theirs.height_unit_m.unwrap_or(1.0) {
        return refuse("they store heights in different ways or units".into());
    }
    let drift = |i: usize| (placement.step[i] / grid.step[i] - 1.0).abs() * ours.size[i] as f64;
    if drift(0).max(drift(1)) > ALIGNMENT {
        let [ours, theirs] = [placement, grid].map(|p| format!("{} by {}", p.step[0], p.step[1]));
        return refuse(format!("its cells are {ours}, not {theirs}"));
    }
    let mut north_west = placement.north_west;
    if grid.is_in_degrees() {
        north_west[0] += crop::whole_turns(north_west[0], grid.north_west[0]);
    }
    let corner = grid.grid_from_map(north_west);
    let off_grid = corner.iter().map(|at| (at - at.round()).abs()).fold(0.0, f64::max);
    if corner.iter().any(|at| at.abs() > 1e8) {
        return refuse("they lie far apart".into());
    }
    if off_grid > ALIGNMENT {
        let off_grid = rounded(off_grid);
        return refuse(format!(
            "its samples lie {off_grid} of a cell off that file's; merge them with gdalwarp"
        ));
    }
    Ok(corner.map(|at| at.round() as isize))
}
