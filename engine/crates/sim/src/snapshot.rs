//! A simulation as a few hundred bytes: a mark, a version, the values, and a CRC-32 of all that.
//!
//! Numbers are little-endian. Parameters are `path=value` lines, of which those at their default
//! are left out, so that a snapshot outlives the addition of a parameter.

use std::ops::RangeInclusive;

use landloom_base::param::{Choice, Params};
use landloom_recipe::{Recipe, WeatherKind};

use crate::course::{Course, STEP_S};
use crate::settings::Settings;
use crate::simulation::state_of;
use crate::{Moment, SceneState, Simulation, SkyState};

const MARK: &[u8; 4] = b"LLSS";
const VERSION: u8 = 1;

const SHARE: RangeInclusive<f64> = 0.0..=1.0;
/// Thirty thousand years, within which a step's time is exact.
const TIME_S: RangeInclusive<f64> = 0.0..=1e12;
const DISTANCE_M: RangeInclusive<f64> = -1e16..=1e16;

/// Why bytes could not be restored as a [`Simulation`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// They do not start as a snapshot does.
    #[error("this is not a snapshot of a simulation")]
    NotASnapshot,
    /// A later release wrote them.
    #[error("the snapshot has version {0}, and this release reads up to {VERSION}")]
    Version(u8),
    /// They were cut short or altered.
    #[error("the snapshot is damaged: its checksum does not match")]
    Checksum,
    /// The named value is missing, or is one that no simulation has.
    #[error("the snapshot is damaged: `{0}` is missing or out of range")]
    Value(String),
}

impl Simulation {
    /// Saves all of it, settings included, in a few hundred bytes.
    pub fn snapshot(&self) -> Vec<u8> {
        let mut bytes = [&MARK[..], &[VERSION]].concat();
        let Self { settings, mut course, mut moment } = self.clone();
        bytes.push(settings.indoors.into());
        bytes.extend(settings.world_latitude_degrees.unwrap_or(f32::NAN).to_le_bytes());
        bytes.extend(course.spell.turn.to_le_bytes());
        bytes.extend(moment.previous.weather.lightning.seed.to_le_bytes());
        for (_, number, _) in numbers(&mut course, &mut moment) {
            match number {
                Number::Short(value) => bytes.extend(value.to_le_bytes()),
                Number::Long(value) => bytes.extend(value.to_le_bytes()),
            }
        }
        bytes.extend(course.spell.kind.name().bytes());
        let mut recipe = Recipe::default();
        recipe.climate.wind_heading_degrees = settings.prevailing_degrees;
        recipe.climate.latitude_degrees = settings.recipe_latitude_degrees;
        (recipe.sky, recipe.weather, recipe.wind) = (settings.sky, settings.weather, settings.wind);
        for param in Recipe::schema().params() {
            if let Some(value) = recipe.get(&param.path).filter(|value| *value != param.default) {
                bytes.extend(format!("\n{}={value}", param.path).bytes());
            }
        }
        bytes.extend(crc32(&bytes).to_le_bytes());
        bytes
    }

    /// The simulation that wrote a snapshot. It goes on exactly as that one would have.
    pub fn restore(snapshot: &[u8]) -> Result<Self, SnapshotError> {
        let mut rest = checked(snapshot)?;
        let [indoors] = take(&mut rest, "indoors")?;
        let latitude = f32::from_le_bytes(take(&mut rest, "latitude")?);
        let (mut course, mut moment) = (Self::default().course, Moment::default());
        course.spell.turn = u32::from_le_bytes(take(&mut rest, "spell")?);
        moment.previous.weather.lightning.seed = u32::from_le_bytes(take(&mut rest, "bolt")?);
        for (name, number, range) in numbers(&mut course, &mut moment) {
            let value = match number {
                Number::Short(value) => {
                    *value = f32::from_le_bytes(take(&mut rest, name)?);
                    f64::from(*value)
                }
                Number::Long(value) => {
                    *value = f64::from_le_bytes(take(&mut rest, name)?);
                    *value
                }
            };
            range.contains(&value).then_some(()).ok_or_else(|| faulty(name))?;
        }
        let clock_s = moment.current.clock_s;
        if !(0.0..STEP_S).contains(&(clock_s - course.clock_s)) {
            return Err(faulty("clock"));
        }
        if latitude.abs() > 90.0 {
            return Err(faulty("latitude"));
        }

        let mut lines = str::from_utf8(rest).map_err(|_| faulty("settings"))?.split('\n');
        course.spell.kind =
            lines.next().and_then(WeatherKind::from_name).ok_or_else(|| faulty("kind"))?;
        let mut recipe = Recipe::default();
        for line in lines {
            let (path, value) = line.split_once('=').ok_or_else(|| faulty("settings"))?;
            recipe.set_text(path, value).map_err(|_| faulty(path))?;
        }
        let settings = Settings {
            world_latitude_degrees: Some(latitude).filter(|degrees| !degrees.is_nan()),
            indoors: indoors != 0,
            ..Settings::new(&recipe)
        };

        moment.current = state_of(&settings, &course.later(&settings, clock_s));
        let SceneState { clock_s, weather, sky, .. } = &mut moment.previous;
        *sky = SkyState::at(&settings.sky, settings.latitude_degrees(), *clock_s, weather);
        Ok(Self { settings, course, moment })
    }
}

enum Number<'a> {
    Short(&'a mut f32),
    Long(&'a mut f64),
}

/// Every float in a snapshot, in order, with its name and its range.
fn numbers<'a>(
    course: &'a mut Course,
    moment: &'a mut Moment,
) -> Vec<(&'static str, Number<'a>, RangeInclusive<f64>)> {
    use Number::{Long, Short};
    let SceneState { clock_s, weather, wind, .. } = &mut moment.previous;
    let mut numbers = vec![
        ("clock", Long(&mut moment.current.clock_s), TIME_S),
        ("last step", Long(&mut course.clock_s), TIME_S),
        ("spell's start", Long(&mut course.spell.start_s), TIME_S),
        ("change's start", Long(&mut course.change.start_s), TIME_S),
        ("change's length", Short(&mut course.change.length_s), TIME_S),
        ("wetness", Long(&mut course.ground.wetness), SHARE),
        ("snow cover", Long(&mut course.ground.snow_cover), SHARE),
        ("rain clock", Long(&mut course.rain_clock_s), TIME_S),
        ("travel", Long(&mut course.travel_m.x), DISTANCE_M),
        ("travel", Long(&mut course.travel_m.y), DISTANCE_M),
        ("steady travel", Long(&mut course.steady_travel_m.x), DISTANCE_M),
        ("steady travel", Long(&mut course.steady_travel_m.y), DISTANCE_M),
        ("previous clock", Long(clock_s), TIME_S),
        ("previous cloudiness", Short(&mut weather.cloudiness), SHARE),
        ("previous gloom", Short(&mut weather.gloom), SHARE),
        ("previous fog", Short(&mut weather.fog), SHARE),
        ("previous rain", Short(&mut weather.rain), SHARE),
        ("previous snowfall", Short(&mut weather.snowfall), SHARE),
        ("previous wetness", Short(&mut weather.wetness), SHARE),
        ("previous snow cover", Short(&mut weather.snow_cover), SHARE),
        ("previous rain clock", Long(&mut weather.rain_clock_s), TIME_S),
        ("previous flash", Short(&mut weather.lightning.flash), SHARE),
        ("previous strike", Short(&mut weather.lightning.place.x), -1.0..=1.0),
        ("previous strike", Short(&mut weather.lightning.place.y), -1.0..=1.0),
        ("previous heading", Short(&mut wind.direction.x), -1.0..=1.0),
        ("previous heading", Short(&mut wind.direction.y), -1.0..=1.0),
        ("previous gust", Short(&mut wind.strength), 0.0..=1.1),
        ("previous speed", Short(&mut wind.speed_m_per_s), 0.0..=1000.0),
        ("previous base speed", Short(&mut wind.base_m_per_s), 0.0..=1000.0),
        ("previous gustiness", Short(&mut wind.gustiness), 0.0..=3.0),
        ("previous travel", Long(&mut wind.travel_m.x), DISTANCE_M),
        ("previous travel", Long(&mut wind.travel_m.y), DISTANCE_M),
        ("previous steady travel", Long(&mut wind.steady_travel_m.x), DISTANCE_M),
        ("previous steady travel", Long(&mut wind.steady_travel_m.y), DISTANCE_M),
    ];
    for levels in [&mut course.change.from, &mut course.change.to] {
        numbers.extend([
            ("cloudiness", Short(&mut levels.cloudiness), SHARE),
            ("gloom", Short(&mut levels.gloom), SHARE),
            ("fog", Short(&mut levels.fog), SHARE),
            ("rain", Short(&mut levels.rain), SHARE),
            ("snowfall", Short(&mut levels.snowfall), SHARE),
            ("strikes", Short(&mut levels.strikes_per_minute), 0.0..=30.0),
            ("base speed", Short(&mut levels.wind_m_per_s), 0.0..=60.0),
            ("gustiness", Short(&mut levels.gustiness), 0.0..=3.0),
        ]);
    }
    numbers
}

/// The values, once the mark, the version and the checksum have been found right.
fn checked(snapshot: &[u8]) -> Result<&[u8], SnapshotError> {
    snapshot.strip_prefix(MARK).ok_or(SnapshotError::NotASnapshot)?;
    let (covered, checksum) = snapshot.split_last_chunk().ok_or(SnapshotError::Checksum)?;
    if crc32(covered) != u32::from_le_bytes(*checksum) {
        return Err(SnapshotError::Checksum);
    }
    match covered.get(MARK.len()..) {
        Some([VERSION, values @ ..]) => Ok(values),
        Some([version, ..]) => Err(SnapshotError::Version(*version)),
        _ => Err(faulty("version")),
    }
}

fn take<const N: usize>(rest: &mut &[u8], name: &str) -> Result<[u8; N], SnapshotError> {
    let (first, others) = rest.split_first_chunk().ok_or_else(|| faulty(name))?;
    *rest = others;
    Ok(*first)
}

fn faulty(name: &str) -> SnapshotError {
    SnapshotError::Value(name.to_owned())
}

fn crc32(bytes: &[u8]) -> u32 {
    let shift = |crc: u32, _| (crc >> 1) ^ (0xedb8_8320 * (crc & 1));
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A snapshot with some bytes replaced, and a checksum that hides it.
    fn forged(at: usize, with: &[u8]) -> Result<Simulation, SnapshotError> {
        let mut bytes = Simulation::default().snapshot();
        bytes.truncate(bytes.len() - 4);
        let at = at.min(bytes.len());
        bytes.splice(at..(at + with.len()).min(bytes.len()), with.iter().copied());
        bytes.extend(crc32(&bytes).to_le_bytes());
        Simulation::restore(&bytes)
    }

    #[test]
    fn the_checksum_is_the_standard_one() {
        assert_eq!(crc32(b"123456789"), 0xcbf4_3926);
    }

    #[test]
    fn a_value_that_no_simulation_has_is_refused_by_name() {
        assert_eq!(forged(4, &[2]), Err(SnapshotError::Version(2)));
        assert_eq!(forged(6, &200f32.to_le_bytes()), Err(faulty("latitude")));
        assert_eq!(forged(18, &9f64.to_le_bytes()), Err(faulty("clock")));
        assert_eq!(forged(54, &f64::NAN.to_le_bytes()), Err(faulty("wetness")));
        assert_eq!(forged(usize::MAX, b"\nweather.rain=7"), Err(faulty("weather.rain")));
    }

    #[test]
    fn whatever_is_accepted_ticks_to_finite_values() {
        for at in 0..Simulation::default().snapshot().len() {
            for byte in [0x00, 0x3f, 0x7f, 0xff] {
                let Ok(mut simulation) = forged(at, &[byte]) else { continue };
                simulation.tick(0.7);
                let state = format!("{:?}", simulation.moment());
                assert!(!state.contains("NaN") && !state.contains("inf"), "{at}: {state}");
            }
        }
    }
}
