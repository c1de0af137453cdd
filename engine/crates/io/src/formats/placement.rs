//! Where a file's samples lie on a map.

use landloom_recipe::{Import, MapUnit};
use landloom_world::{Georeference, Projection};

use crate::{Fault, Window};

pub(crate) const FOOT_M: f64 = 0.3048;
pub(super) const SURVEY_FOOT_M: f64 = 1200.0 / 3937.0;
const EARTH_RADIUS_M: f64 = 6_378_137.0;

/// The unit of a file's map coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unit {
    Degrees,
    Length { metres: f64 },
}

#[derive(Clone, Debug)]
pub(crate) struct Placement {
    /// The coordinates of the north-west sample itself, not of its cell's corner.
    pub north_west: [f64; 2],
    /// The distance to the next column and to the next row.
    pub step: [f64; 2],
    pub south_row_first: bool,
    /// The rows do not run east, so that only the spacing can be kept.
    pub rotated: bool,
    pub unit: Option<Unit>,
    pub epsg: Option<u32>,
    /// The radius of the globe that it names, which need not be the Earth.
    pub radius_m: Option<f64>,
}

impl Placement {
    pub fn new(north_west: [f64; 2], step: [f64; 2]) -> Self {
        Self {
            north_west,
            step,
            south_row_first: false,
            rotated: false,
            unit: None,
            epsg: None,
            radius_m: None,
        }
    }

    /// From the coordinates of the first stored sample, and how they change by column and by row.
    pub(super) fn affine(first: [f64; 2], across: [f64; 2], down: [f64; 2], rows: usize) -> Self {
        let step = [across, down].map(|[x, y]| (x * x + y * y).sqrt());
        let rotated =
            across[0] < 0.0 || across[1].abs() > 1e-7 * step[0] || down[0].abs() > 1e-7 * step[1];
        let south_row_first = across[0] * down[1] > across[1] * down[0];
        let north = first[1] + (down[1] * (rows as f64 - 1.0)).max(0.0);
        Self { south_row_first, rotated, ..Self::new([first[0], north], step) }
    }

    /// Applies the user's overrides, guesses the unit if nothing gives it, and checks the result.
    pub(super) fn settle(
        &mut self,
        size: [usize; 2],
        import: &Import,
        notices: &mut Vec<String>,
    ) -> Result<(), Fault> {
        let [across, down] = self.step;
        if !(self.step.iter().all(|step| (1e-12..1e9).contains(step))
            && self.north_west.iter().all(|at| at.abs() < 1e12))
        {
            let [x, y] = self.north_west;
            let cause =
                format!("cells of {across:?} by {down:?} from {x:?}, {y:?} are not a place");
            return Err(Fault::damaged("georeference", cause));
        }
        if import.epsg.is_some() && import.epsg != self.epsg {
            (self.epsg, self.unit, self.radius_m) = (import.epsg, None, None);
        }
        self.unit = match import.map_unit {
            MapUnit::Metres => Some(Unit::Length { metres: 1.0 }),
            MapUnit::Feet => Some(Unit::Length { metres: FOOT_M }),
            MapUnit::Degrees => Some(Unit::Degrees),
            _ => self.unit.or_else(|| Some(self.guess_unit(size, notices))),
        };
        if self.is_in_degrees() && !self.fits_the_globe(size) {
            return Err(Fault::Ambiguous(format!(
                "its coordinates should be degrees, but {}, {} is no longitude and latitude; set \
                 import.map_unit",
                self.north_west[0], self.north_west[1]
            )));
        }
        if self.rotated {
            notices.push(
                "The grid is rotated on its map. Its spacing is kept, but not its position, and \
                 its first row counts as north."
                    .into(),
            );
        }
        Ok(())
    }

    fn guess_unit(&self, size: [usize; 2], notices: &mut Vec<String>) -> Unit {
        let metres = Unit::Length { metres: 1.0 };
        if Projection::of(self.epsg, false).is_some() {
            return metres;
        }
        if !self.fits_the_globe(size) {
            return metres;
        }
        // A fine survey in local metres starts at zero; a global grid has cells of a degree or less.
        let [west, south] = [self.north_west[0], self.at([0, size[1] - 1])[1]];
        let is_local = west.abs() <= self.step[0] && south.abs() <= self.step[1];
        let is_global = self.step[0] * size[0] as f64 > 359.0;
        let degrees = match self.epsg {
            Some(code) => (4000..5000).contains(&code),
            None => is_global || self.step[0] < if is_local { 0.009 } else { 0.09 },
        };
        if self.epsg.is_none() && (degrees || (self.step[0] < 1.0 && !is_local)) {
            let unit = if degrees { "degrees of longitude and latitude" } else { "metres" };
            notices.push(format!(
                "The file names no coordinate system; its coordinates look like {unit}. If they are \
                 not, set import.map_unit or import.spacing_m."
            ));
        }
        if degrees { Unit::Degrees } else { metres }
    }

    fn fits_the_globe(&self, [width, height]: [usize; 2]) -> bool {
        [self.north_west, self.at([width - 1, height - 1])]
            .iter()
            .all(|[x, y]| x.abs() <= 361.0 && y.abs() <= 90.5)
    }

    pub fn is_in_degrees(&self) -> bool {
        self.unit == Some(Unit::Degrees)
    }

    pub fn projection(&self) -> Option<Projection> {
        Projection::of(self.epsg, self.is_in_degrees())
    }

    /// The coordinates of a column and row.
    pub fn at(&self, [column, row]: [usize; 2]) -> [f64; 2] {
        [
            self.north_west[0] + column as f64 * self.step[0],
            self.north_west[1] - row as f64 * self.step[1],
        ]
    }

    /// The fractional column and row at some coordinates.
    pub fn grid_from_map(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [(x - self.north_west[0]) / self.step[0], (self.north_west[1] - y) / self.step[1]]
    }

    fn corners(&self, window: Window) -> [[f64; 2]; 2] {
        let last = [window.column + window.width - 1, window.row + window.height - 1];
        [self.at([window.column, window.row]), self.at(last)]
    }

    /// The radius of the Moon, or of another planet, if that is where the ground lies.
    fn other_globe_radius_m(&self) -> Option<f64> {
        let is_earth = |radius_m: f64| (radius_m / EARTH_RADIUS_M - 1.0).abs() < 0.01;
        self.radius_m.filter(|&radius_m| (1.0..1e9).contains(&radius_m) && !is_earth(radius_m))
    }

    /// The ground between samples at the centre of a window.
    pub fn spacing_m(&self, window: Window) -> [f64; 2] {
        let [first, last] = self.corners(window);
        let centre = [0, 1].map(|i| (first[i] + last[i]) / 2.0);
        let per_unit_m = match (self.unit, self.projection()) {
            (Some(Unit::Degrees), _) if let Some(radius_m) = self.other_globe_radius_m() => {
                let degree_m = radius_m.to_radians();
                [degree_m * libm::cos(centre[1].to_radians()), degree_m]
            }
            (Some(Unit::Length { metres }), _) if metres != 1.0 => [metres; 2],
            (_, Some(projection)) => projection.metres_per_unit(centre),
            _ => [1.0; 2],
        };
        [0, 1].map(|i| self.step[i] * per_unit_m[i])
    }

    pub fn georeference(&self, window: Window) -> Option<Georeference> {
        let [north_west, south_east] = self.corners(window);
        (!self.rotated)
            .then(|| Georeference::new(self.epsg, self.is_in_degrees(), north_west, south_east))
    }
}
