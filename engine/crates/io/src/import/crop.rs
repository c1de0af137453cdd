//! Which of a file's samples are kept.

use landloom_recipe::Import;

use super::Fault;
use crate::formats::Placement;

/// A sample this near to a crop's edge, in cells, counts as on it.
const ON_EDGE: f64 = 1e-3;
/// A box's sides curve when projected, so each is followed through this many steps.
const STEPS_A_SIDE: usize = 32;

/// A rectangle of a file's samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// Its first column, counted from 0 in the west.
    pub column: usize,
    /// Its first row, counted from 0 in the north.
    pub row: usize,
    /// Its samples from west to east.
    pub width: usize,
    /// Its samples from north to south.
    pub height: usize,
}

impl Window {
    /// All of a grid.
    pub fn whole([width, height]: [usize; 2]) -> Self {
        Self { column: 0, row: 0, width, height }
    }

    /// The window between two corners, both included, if it has 2 x 2 samples or more.
    fn between(first: [f64; 2], last: [f64; 2]) -> Option<Self> {
        let [width, height] = [0, 1].map(|i| (last[i] - first[i] + 1.0) as usize);
        let [column, row] = first.map(|at| at as usize);
        (width >= 2 && height >= 2).then_some(Self { column, row, width, height })
    }
}

/// The samples that both of the recipe's crops keep.
pub(super) fn window(
    import: &Import,
    size: [usize; 2],
    placement: Option<&Placement>,
    notices: &mut Vec<String>,
) -> Result<Window, Fault> {
    let mut window = Window::whole(size);
    if let Some(crop) = import.crop_samples {
        let [column, row, width, height] = crop.map(|n| n as usize);
        if width < 2 || height < 2 || column + width > size[0] || row + height > size[1] {
            return Err(Fault::Setting(format!(
                "import.crop_samples={column},{row},{width},{height} (COLUMN,ROW,WIDTH,HEIGHT) must \
                 keep at least 2 x 2 samples, and lie within the file's {} x {}",
                size[0], size[1]
            )));
        }
        window = Window { column, row, width, height };
    }
    if import.crop_latitude_degrees.is_some() || import.crop_longitude_degrees.is_some() {
        window = by_degrees(import, window, placement, notices)?;
    }
    Ok(window)
}

fn by_degrees(
    import: &Import,
    within: Window,
    placement: Option<&Placement>,
    notices: &mut Vec<String>,
) -> Result<Window, Fault> {
    let refuse = |why: &str| {
        Fault::Setting(format!(
            "it cannot be cropped by latitude and longitude, since {why}; or crop it with \
             import.crop_samples"
        ))
    };
    let placement = (placement.filter(|placement| !placement.rotated))
        .ok_or_else(|| refuse("it has no georeference with north up; give it a world file"))?;
    let projection = placement.projection().ok_or_else(|| match placement.epsg {
        Some(code) => refuse(&format!(
            "EPSG:{code} is not degrees, UTM or Web Mercator; reproject it with gdalwarp"
        )),
        None => refuse("it names no coordinate system; set import.epsg"),
    })?;

    let first = [within.column, within.row];
    let last = [within.column + within.width - 1, within.row + within.height - 1];
    let (north_west, south_east) = (placement.at(first), placement.at(last));
    let own = bounds([0, 1].map(|i| [north_west[i], south_east[i]]), |at| {
        projection.degrees_from_map(at)
    });
    let wanted = degrees(import, own);
    let overlap = [0, 1].map(|i| [wanted[i][0].max(own[i][0]), wanted[i][1].min(own[i][1])]);
    let [[west, east], [south, north]] = own;
    let extent =
        format!("latitudes {south:.4} to {north:.4} and longitudes {west:.4} to {east:.4}");

    let [columns, rows] =
        bounds(overlap, |at| placement.grid_from_map(projection.map_from_degrees(at)));
    let low = [columns[0], rows[0]].map(|at| (at - ON_EDGE).ceil());
    let high = [columns[1], rows[1]].map(|at| (at + ON_EDGE).floor());
    let window = Window::between(
        [0, 1].map(|i| low[i].max(first[i] as f64)),
        [0, 1].map(|i| high[i].min(last[i] as f64)),
    );
    let window = window.filter(|_| overlap.iter().all(|[low, high]| low < high)).ok_or_else(|| {
        Fault::Setting(format!(
            "import.crop_latitude_degrees and import.crop_longitude_degrees keep fewer than 2 x 2 \
             of its samples, which span {extent}"
        ))
    })?;
    let cell = [(east - west) / within.width as f64, (north - south) / within.height as f64];
    if (0..2).any(|i| (0..2).any(|end| (overlap[i][end] - wanted[i][end]).abs() > cell[i])) {
        notices.push(format!("The crop was cut short where the samples end: they span {extent}."));
    }
    Ok(window)
}

/// The longitudes and latitudes to keep, each low then high, near to those of the file.
pub(super) fn degrees(import: &Import, own: [[f64; 2]; 2]) -> [[f64; 2]; 2] {
    let ordered = |[a, b]: [f64; 2]| [a.min(b), a.max(b)];
    let middle = |[low, high]: [f64; 2]| (low + high) / 2.0;
    let longitudes = import.crop_longitude_degrees.map_or(own[0], |[west, east]| {
        // From 179 to -179 is the short way, across the date line.
        let span = ordered([west, if west - east > 180.0 { east + 360.0 } else { east }]);
        span.map(|longitude| longitude + whole_turns(middle(span), middle(own[0])))
    });
    [longitudes, import.crop_latitude_degrees.map_or(own[1], ordered)]
}

/// The multiple of 360 that brings a longitude nearest to another.
pub(super) fn whole_turns(longitude: f64, near: f64) -> f64 {
    // Half a turn is left alone, so that the two halves of a global grid keep their order.
    let turns = (near - longitude) / 360.0;
    360.0 * (turns.abs() - 0.5 - 1e-9).ceil().copysign(turns)
}

/// The least and greatest of each coordinate, around the outline of a box once it is converted.
fn bounds([xs, ys]: [[f64; 2]; 2], convert: impl Fn([f64; 2]) -> [f64; 2]) -> [[f64; 2]; 2] {
    let along = |[from, to]: [f64; 2], step| from + (to - from) * step as f64 / STEPS_A_SIDE as f64;
    (0..=STEPS_A_SIDE)
        .flat_map(|step| {
            let (x, y) = (along(xs, step), along(ys, step));
            [[x, ys[0]], [x, ys[1]], [xs[0], y], [xs[1], y]]
        })
        .map(convert)
        .fold([[f64::MAX, f64::MIN]; 2], |bounds, at| {
            [0, 1].map(|i| [bounds[i][0].min(at[i]), bounds[i][1].max(at[i])])
        })
}
