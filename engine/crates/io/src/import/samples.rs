//! A file's values, decoded, joined, cropped and free of voids, but not yet in metres.

use std::path::Path;

use landloom_base::{Grid, MAX_SAMPLES_A_SIDE};
use landloom_recipe::{ByteOrder, ColourEncoding, HeightUnit, Import, RawSample};

use super::mosaic::Mosaic;
use super::stamps::Stamps;
use super::voids::Voids;
use super::{Fault, ImportError, Window, crop, steps, voids};
use crate::Format;
use crate::formats::{Placement, Stored, colour};

/// The most samples that are read at once, along the side of a square: 2.4 GB of them.
const MOST_READ_A_SIDE: usize = 3 * MAX_SAMPLES_A_SIDE;
/// No ground on Earth is higher.
pub(super) const HIGHEST_M: f32 = 9000.0;

pub(super) struct Samples {
    pub values: Grid<f32>,
    /// The value of white, if the values are shades and not heights.
    pub full: Option<f32>,
    /// The lowest and highest value.
    pub extremes: [f32; 2],
    /// The smallest difference between neighbours.
    pub step: f32,
    pub voids: Voids,
    pub format: Format,
    /// The size of the whole mosaic, and the part of it that `values` holds.
    pub size: [usize; 2],
    pub window: Window,
    pub placement: Option<Placement>,
    pub height_unit_m: Option<f64>,
    pub encoding: Option<ColourEncoding>,
    pub raw: Option<(RawSample, ByteOrder)>,
    pub notices: Vec<String>,
    pub stamps: Stamps,
}

impl Samples {
    /// The parameters that [`Self::read`] depends on, with all others at their defaults.
    pub fn settings(import: &Import) -> Import {
        let (mut settings, default) = (import.clone(), Import::default());
        settings.exaggeration = default.exaggeration;
        settings.offset_m = default.offset_m;
        settings.sea_level_m = default.sea_level_m;
        settings.detail = default.detail;
        settings.keep_resolution = default.keep_resolution;
        settings.keep_size = default.keep_size;
        settings.height_range_m = default.height_range_m;
        settings.spacing_m = default.spacing_m;
        settings.row_spacing_m = default.row_spacing_m;
        settings.smooth_steps = default.smooth_steps;
        // All that matters here is whether a unit is named.
        if settings.height_unit != HeightUnit::Auto {
            settings.height_unit = HeightUnit::Metres;
        }
        settings
    }

    pub fn read(import: &Import, folder: &Path) -> Result<Self, ImportError> {
        let in_file = |fault: Fault| fault.in_file(&folder.join(&import.file));
        let mut stamps = Stamps::default();
        let mut mosaic = Mosaic::open(import, folder, &mut stamps)?;
        let mut notices = std::mem::take(&mut mosaic.notices);
        let (size, placement) = (mosaic.size(), mosaic.placement());
        let window =
            crop::window(import, size, placement.as_ref(), &mut notices).map_err(in_file)?;
        check_size(window, import).map_err(in_file)?;

        let (format, header) = (mosaic.first().format, &mosaic.first().header);
        let (mut stored, height_unit_m, raw) = (header.stored, header.height_unit_m, header.raw);
        let mut values = mosaic.read(window, import)?;

        let mut encoding = None;
        if stored == Stored::Colours {
            let decoded = colour::decode(&mut values, import.encoding).map_err(in_file)?;
            (stored, encoding) = (decoded.0, Some(decoded.1));
        }
        let has_unit = import.height_unit != HeightUnit::Auto;
        let full = white(stored, &mut values, placement.is_some(), has_unit);
        let Some(extremes) = extremes(&values) else {
            let cause = "every sample is a void (no data, or transparent), so there is no ground";
            return Err(in_file(Fault::Unsupported(cause.into())));
        };
        let step = steps::smallest(&values);
        let voids = voids::fill(&mut values, extremes);
        let count = voids.count();
        if count > 0 {
            let share = 100.0 * count as f64 / values.cells().len() as f64;
            let share =
                if share < 0.1 { String::new() } else { format!(" ({share:.1}% of the samples)") };
            notices.push(match count {
                1 => "Filled 1 void smoothly from the ground around it.".into(),
                _ => format!("Filled {count} voids{share} smoothly from the ground around them."),
            });
        }
        Ok(Self {
            values,
            full,
            extremes,
            step,
            voids,
            format,
            size,
            window,
            placement,
            height_unit_m,
            encoding,
            raw,
            notices,
            stamps,
        })
    }
}

/// Refuses a window that neither is nor will be made small enough for a world.
pub(super) fn check_size(
    Window { width, height, .. }: Window,
    import: &Import,
) -> Result<(), Fault> {
    let crop = "crop it with import.crop_samples=COLUMN,ROW,WIDTH,HEIGHT, or with \
                import.crop_latitude_degrees and import.crop_longitude_degrees";
    if width.saturating_mul(height) > MOST_READ_A_SIDE * MOST_READ_A_SIDE {
        Err(Fault::TooLarge(format!(
            "{width} x {height} samples are too many to read at once (the most is \
             {MOST_READ_A_SIDE} squared, and a world has up to {MAX_SAMPLES_A_SIDE} a side); {crop}"
        )))
    } else if import.keep_resolution && width.max(height) > MAX_SAMPLES_A_SIDE {
        Err(Fault::TooLarge(format!(
            "{width} x {height} samples are more than a world's {MAX_SAMPLES_A_SIDE} a side; \
             resample it by setting world.resolution (which clears import.keep_resolution), or {crop}"
        )))
    } else {
        Ok(())
    }
}

/// The value of white, if the values are shades; nothing if they are heights.
fn white(stored: Stored, values: &mut Grid<f32>, is_placed: bool, has_unit: bool) -> Option<f32> {
    match stored {
        Stored::Heights | Stored::Colours => None,
        Stored::Shades { full } => (!has_unit).then_some(full),
        Stored::Floats => {
            // Resampling in a paint program overshoots a little.
            let is_unit = extremes(values).is_some_and(|[low, high]| low >= -0.05 && high <= 1.05);
            (is_unit && !is_placed && !has_unit).then_some(1.0)
        }
        Stored::Unsigned { full } => {
            let is_marker = |value: f32| value == 32767.0 || value == 65535.0;
            let others = values.cells().iter().copied().filter(|&value| !is_marker(value));
            let highest = others.fold(f32::NAN, f32::max);
            let are_heights =
                if full == 255.0 { is_placed && highest < full } else { highest <= HIGHEST_M };
            if are_heights {
                let markers = values.cells_mut().iter_mut().filter(|value| is_marker(**value));
                markers.for_each(|value| *value = f32::NAN);
            }
            (!are_heights && !has_unit).then_some(full)
        }
    }
}

/// The lowest and highest value that is not a void.
fn extremes(values: &Grid<f32>) -> Option<[f32; 2]> {
    let [low, high] = (values.cells().iter())
        .fold([f32::MAX, f32::MIN], |[low, high], &value| [low.min(value), high.max(value)]);
    (low <= high).then_some([low, high])
}
