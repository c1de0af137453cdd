//! How finely curves are cut.

use std::f32::consts::{PI, TAU};

use super::Writer;

const FEWEST_SEGMENTS: u32 = 3;
const MOST_SEGMENTS: u32 = 512;

/// How finely curved shapes are cut. A circle has 3 to 512 segments.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Detail {
    /// As coarsely as stays within this many metres of the true shape.
    WithinM(f32),
    /// This many segments to a full circle, and a ring at every knot of a path.
    Segments(u32),
}

impl Default for Detail {
    fn default() -> Self {
        Self::Segments(32)
    }
}

impl Writer {
    /// Sets how finely the shapes that follow are cut.
    pub fn detail(&mut self, detail: Detail) -> &mut Self {
        match detail {
            Detail::WithinM(tolerance_m) if tolerance_m.is_nan() || tolerance_m < 0.0 => {
                self.refuse("a tolerance", tolerance_m, "zero or more");
            }
            _ => self.style.detail = detail,
        }
        self
    }

    /// How far a shape may stray, in the current placement's metres: zero with
    /// [`Detail::Segments`]. A generator may leave out what is smaller, and [state it](Self::strays).
    pub fn tolerance_m(&self) -> f32 {
        match self.style.detail {
            Detail::WithinM(tolerance_m) => tolerance_m / self.style.place.scale,
            Detail::Segments(_) => 0.0,
        }
    }

    /// States that something was left out or moved by `error_m`. The mesh's error is the largest.
    pub fn strays(&mut self, error_m: f32) -> &mut Self {
        if self.not_negative("an error", error_m) {
            self.error_m = self.error_m.max(error_m * self.style.place.scale);
        }
        self
    }

    /// The segments that were asked for, if the detail is not a tolerance.
    pub(crate) fn fixed_segments(&self) -> Option<u32> {
        match self.style.detail {
            Detail::Segments(segments) => Some(segments.clamp(FEWEST_SEGMENTS, MOST_SEGMENTS)),
            Detail::WithinM(_) => None,
        }
    }

    /// The segments of a circle that may use up `share` of the tolerance.
    pub(crate) fn segments(&self, radius_m: f32, share: f32) -> u32 {
        self.fixed_segments().unwrap_or_else(|| {
            let sine = (0.5 * share * self.tolerance_m() / radius_m).min(1.0).sqrt();
            ((0.5 * PI / libm::asinf(sine)).ceil() as u32).clamp(FEWEST_SEGMENTS, MOST_SEGMENTS)
        })
    }
}

/// The gap between a circle and the middle of one of its `segments` chords.
pub fn sagitta_m(radius_m: f32, segments: f32) -> f32 {
    let sine = libm::sinf(0.25 * TAU / segments);
    2.0 * radius_m * sine * sine
}
