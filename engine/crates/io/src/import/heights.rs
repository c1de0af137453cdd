//! What a file's values are in metres.

use landloom_recipe::{ColourEncoding, HeightUnit, Import};

use super::Fault;
use super::samples::{HIGHEST_M, Samples};
use crate::Format;
use crate::formats::{FOOT_M, Unit, rounded};

/// The heights of black and white in a file that gives none: hills, on the default spacing.
const DEFAULT_RANGE_M: [f64; 2] = [0.0, 1000.0];
/// No sea is deeper.
const DEEPEST_M: f64 = -11_000.0;

/// A straight line from stored values to metres.
pub(super) struct Heights {
    pub scale_m: f64,
    pub offset_m: f64,
    /// The heights of black and white, if the values are shades.
    pub range_m: Option<[f64; 2]>,
    pub is_guessed: bool,
}

impl Heights {
    pub fn of(
        samples: &Samples,
        import: &Import,
        notices: &mut Vec<String>,
    ) -> Result<Self, Fault> {
        if let Some([bottom, top]) = import.height_range_m
            && bottom > top
        {
            return Err(Fault::Setting(format!(
                "import.height_range_m={bottom},{top} is upside down; give MIN,MAX"
            )));
        }
        let heights = match (samples.full, import.height_range_m) {
            (Some(full), range_m) => Self::of_shades(samples, full, range_m, notices),
            (None, Some(range_m)) => Self::stretched(samples, range_m, notices),
            (None, None) => Self::in_a_unit(samples, import, notices),
        };
        let is_8_bit = samples.full.is_some_and(|full| {
            // An 8-bit picture saved again with more bits keeps its steps.
            full == 255.0 || (0.99..1.01).contains(&(samples.step * 255.0 / full))
        });
        if is_8_bit && !import.smooth_steps {
            let step_m = heights.scale_m * f64::from(samples.full.unwrap_or(255.0)) / 255.0;
            notices.push(format!(
                "The heights are 8-bit, so the ground rises in steps of {} m. Set \
                 import.smooth_steps=true to smooth them, or bring a 16-bit file.",
                rounded(step_m)
            ));
        }
        Ok(heights)
    }

    pub fn metres(&self, value: f32) -> f64 {
        f64::from(value) * self.scale_m + self.offset_m
    }

    fn of_shades(
        samples: &Samples,
        full: f32,
        range_m: Option<[f64; 2]>,
        notices: &mut Vec<String>,
    ) -> Self {
        let [bottom, top] = range_m.unwrap_or(DEFAULT_RANGE_M);
        if range_m.is_none() {
            let could_be_metres = full == 65535.0 && samples.extremes[1] <= HIGHEST_M;
            let hint = if could_be_metres {
                " If they are metres, set import.height_unit=metres."
            } else {
                ""
            };
            notices.push(format!(
                "The file has no height scale, so its values from 0 to {full} were taken as {bottom} \
                 to {top} m. Set import.height_range_m=MIN,MAX to give the true range.{hint}"
            ));
        }
        let scale_m = (top - bottom) / f64::from(full);
        Self {
            scale_m,
            offset_m: bottom,
            range_m: Some([bottom, top]),
            is_guessed: range_m.is_none(),
        }
    }

    fn stretched(samples: &Samples, [bottom, top]: [f64; 2], notices: &mut Vec<String>) -> Self {
        let [low, high] = samples.extremes.map(f64::from);
        if [low, high] != [bottom, top] {
            notices.push(format!(
                "The file holds heights, from {} to {}. They were stretched to import.height_range_m.",
                rounded(low),
                rounded(high)
            ));
        }
        let scale_m = if high > low { (top - bottom) / (high - low) } else { 0.0 };
        Self { scale_m, offset_m: bottom - low * scale_m, range_m: None, is_guessed: false }
    }

    fn in_a_unit(samples: &Samples, import: &Import, notices: &mut Vec<String>) -> Self {
        let is_foot = |metres: f64| (metres - FOOT_M).abs() < 1e-3;
        let map_foot_m = match samples.placement.as_ref().and_then(|placement| placement.unit) {
            Some(Unit::Length { metres }) if is_foot(metres) => Some(metres),
            _ => None,
        };
        let scale_m = match import.height_unit {
            HeightUnit::Metres => 1.0,
            HeightUnit::Feet => FOOT_M,
            HeightUnit::Decimetres => 0.1,
            HeightUnit::Centimetres => 0.01,
            _ => samples.height_unit_m.or(map_foot_m).unwrap_or(1.0),
        };
        let [low_m, high_m] = samples.extremes.map(|value| f64::from(value) * scale_m);
        let span = format!("{} to {} m", rounded(low_m), rounded(high_m));
        let encoded = match samples.encoding {
            Some(ColourEncoding::Terrarium) => Some("Terrarium"),
            Some(ColourEncoding::TerrainRgb) => Some("Terrain-RGB"),
            _ => None,
        };
        if let Some(name) = encoded.filter(|_| import.encoding == ColourEncoding::Auto) {
            notices.push(format!(
                "The colours were read as {name} heights, of {span}. If they are not, set \
                 import.encoding."
            ));
        } else if import.height_unit == HeightUnit::Auto {
            notices.extend(if low_m < DEEPEST_M || high_m > f64::from(HIGHEST_M) {
                Some(format!(
                    "Heights of {span} are not found on Earth. If they are wrong, set \
                     import.height_unit, import.height_range_m or import.no_data."
                ))
            } else if is_foot(scale_m) {
                let why = if samples.height_unit_m.is_some() { "as the file says" } else { "like its map coordinates" };
                Some(format!(
                    "The heights were taken as feet, {why}, and come to {span}. If they are not \
                     feet, set import.height_unit."
                ))
            } else {
                let is_bare = samples.placement.is_none() && samples.height_unit_m.is_none();
                (is_bare && encoded.is_none() && samples.format != Format::Hgt).then(|| {
                    format!(
                        "The file names no unit, so its values were taken as heights of {span}. Set \
                         import.height_range_m=MIN,MAX or import.height_unit to change that."
                    )
                })
            });
        }
        Self { scale_m, offset_m: 0.0, range_m: None, is_guessed: false }
    }
}
