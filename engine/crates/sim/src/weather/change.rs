//! Easing from one weather to the next. It is a function of the clock, not of the frames.

use std::ops::Range;

use super::WeatherState;
use super::levels::Levels;

/// The share of a change in which an empty sky closes, before anything falls.
const CLOUD_LEAD: f32 = 0.7;
/// The share of a change in which a downpour ends, before the sky opens.
const CLOUD_LAG: f32 = 0.45;

/// The latest change of weather, which may be long over.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Change {
    pub from: Levels,
    pub to: Levels,
    pub start_s: f64,
    pub length_s: f32,
}

impl Change {
    pub fn settled(levels: Levels) -> Self {
        Self { from: levels, to: levels, start_s: 0.0, length_s: 0.0 }
    }

    pub fn at(&self, clock_s: f64) -> Levels {
        let whole = self.start_s..self.start_s + f64::from(self.length_s);
        if clock_s >= whole.end {
            return self.to;
        }
        let (clouds, fall) = self.turns();
        let [whole, clouds, fall] = [whole, clouds, fall].map(|span| progress(&span, clock_s));
        let ease = |level: fn(&Levels) -> f32, share: f32| {
            let (from, to) = (level(&self.from), level(&self.to));
            // Rounding must neither pass the target nor stop short of it.
            let between = (from + (to - from) * share).clamp(from.min(to), from.max(to));
            if share < 1.0 { between } else { to }
        };
        Levels {
            cloudiness: ease(|it| it.cloudiness, clouds),
            gloom: ease(|it| it.gloom, whole),
            fog: ease(|it| it.fog, whole),
            rain: ease(|it| it.rain, fall),
            snowfall: ease(|it| it.snowfall, fall),
            strikes_per_minute: ease(|it| it.strikes_per_minute, fall),
            wind_m_per_s: ease(|it| it.wind_m_per_s, whole),
            gustiness: ease(|it| it.gustiness, whole),
        }
    }

    /// For how long it rains within a span that starts no earlier than the change.
    pub fn raining_s(&self, span_s: Range<f64>) -> f64 {
        let fall = self.turns().1;
        let first_s = if self.from.rain > 0.0 { span_s.start } else { fall.start };
        let last_s = if self.to.rain > 0.0 { span_s.end } else { fall.end };
        let rains = self.from.rain > 0.0 || self.to.rain > 0.0;
        if rains { (last_s.min(span_s.end) - first_s.max(span_s.start)).max(0.0) } else { 0.0 }
    }

    /// When the clouds change, and when what falls from them does.
    ///
    /// The first turn shrinks with what it has left to do. So a target that moves in every frame,
    /// as under a slider, still reaches the second.
    fn turns(&self) -> (Range<f64>, Range<f64>) {
        let at = |share: f32| self.start_s + f64::from(self.length_s) * f64::from(share);
        let (from, to) = (&self.from, &self.to);
        if to.falling() > 0.0 && from.cloudiness < WeatherState::OVERCAST {
            let closed = at(CLOUD_LEAD * (to.cloudiness - from.cloudiness).max(0.0).sqrt());
            (at(0.0)..closed, closed..at(1.0))
        } else if from.falling() > 0.0 && to.falling() == 0.0 {
            let dry = at(CLOUD_LAG * from.falling().sqrt());
            (dry..at(1.0), at(0.0)..dry)
        } else {
            (at(0.0)..at(1.0), at(0.0)..at(1.0))
        }
    }
}

/// Rises from 0 to 1 over a span. It sets off at once, so that a control answers in the next
/// frame, and comes to rest gently.
fn progress(span_s: &Range<f64>, clock_s: f64) -> f32 {
    if clock_s <= span_s.start {
        return 0.0;
    }
    let share = ((clock_s - span_s.start) / (span_s.end - span_s.start)).min(1.0);
    (share + share * share * (1.0 - share)) as f32
}
