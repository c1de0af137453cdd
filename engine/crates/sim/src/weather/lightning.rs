//! When and where lightning strikes. Given the clock and the seed, it is known.

use glam::Vec2;
use landloom_recipe::Weather;

use super::change::Change;
use super::{Lightning, Throw};

/// Time is cut into slots, each with one strike at most, which ends within it.
const SLOT_S: f64 = 2.0;
const STRIKE_S: f64 = 0.7;
/// A world that opens in a storm has its first strike here, so that a still can catch one.
const FIRST_STRIKE_S: f64 = 1.0;
/// The delay and the brightness of each stroke. Two make it flicker, and stay under the three
/// flashes a second that guidance on photosensitivity allows.
const STROKES: [(f64, f64); 2] = [(0.0, 1.0), (0.22, 0.7)];
const FADE_S: f64 = 0.11;
/// Strikes keep this far inside the world's edge, where they can be seen.
const REACH: f32 = 0.7;

pub(crate) fn at(weather: &Weather, change: &Change, clock_s: f64) -> Lightning {
    let slot = (clock_s / SLOT_S) as u64;
    let throw = |throw: Throw| throw.share(weather.seed, slot as u32);
    let (start_s, luck) = if slot == 0 {
        (FIRST_STRIKE_S, 0.0)
    } else {
        let delay_s = f64::from(throw(Throw::StrikeTime)) * (SLOT_S - STRIKE_S);
        (slot as f64 * SLOT_S + delay_s, f64::from(throw(Throw::Strikes)))
    };
    let age_s = clock_s - start_s;
    let chance = |at_s| f64::from(change.at(at_s).strikes_per_minute) * SLOT_S / 60.0;
    let strikes = weather.lightning && luck < chance(start_s) && chance(clock_s) > 0.0;
    if !strikes || !(0.0..STRIKE_S).contains(&age_s) {
        return Lightning::default();
    }
    let strokes = STROKES.iter().filter(|(delay_s, _)| age_s >= *delay_s);
    let glow: f64 =
        strokes.map(|(delay_s, peak)| peak * libm::exp((delay_s - age_s) / FADE_S)).sum();
    let ending = ((STRIKE_S - age_s) / FADE_S).min(1.0);
    Lightning {
        flash: (glow * ending).min(1.0) as f32,
        place: (Vec2::new(throw(Throw::StrikeX), throw(Throw::StrikeZ)) * 2.0 - 1.0) * REACH,
        seed: Throw::Bolt.bits(weather.seed, slot as u32),
    }
}
