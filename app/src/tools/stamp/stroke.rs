//! Spaces stamps evenly along a drag, however the mouse's movements are cut into frames.

use glam::DVec2;
use landloom_engine::decals::{DecalArt, DecalKind};

/// The most stamps of one movement: the cursor may leap from a near ridge to a far one.
const MOST_AT_ONCE: f64 = 200.0;

#[derive(Clone, Copy)]
pub struct StrokeOptions {
    /// From one stamp to the next, in their heights.
    pub spacing: f64,
    /// Whether each is turned along the stroke.
    pub follows: bool,
    /// Whether they fall to the right and, mirrored, to the left by turns.
    pub paces: bool,
}

impl StrokeOptions {
    pub fn suiting(kind: &DecalKind) -> Self {
        let paces = kind.art == DecalArt::Footprint;
        Self {
            spacing: if paces { 1.8 } else { 1.0 },
            follows: kind.rotation_degrees.is_some(),
            paces,
        }
    }
}

/// One stamp.
#[derive(Clone, Copy, Debug)]
pub struct Dab {
    pub at_m: DVec2,
    /// The compass heading of the stroke there.
    pub heading_degrees: f64,
    pub mirrored: bool,
}

pub struct Stroke {
    last_m: DVec2,
    /// How much further it must go until the next stamp.
    wait_m: f64,
    count: usize,
    heading_degrees: Option<f64>,
}

impl From<DVec2> for Stroke {
    fn from(start_m: DVec2) -> Self {
        Self { last_m: start_m, wait_m: 0.0, count: 0, heading_degrees: None }
    }
}

impl Stroke {
    pub fn heading_degrees(&self) -> Option<f64> {
        self.heading_degrees
    }

    /// The stamps on the way to a further point.
    pub fn extend(
        &mut self,
        to_m: DVec2,
        size_m: DVec2,
        least_step_m: f64,
        options: StrokeOptions,
    ) -> Vec<Dab> {
        let (step_m, length_m) =
            ((options.spacing * size_m.y).max(least_step_m), self.last_m.distance(to_m));
        // The heading of a shorter movement would be the hand's tremor.
        if length_m < (0.25 * step_m).min(3.0 * least_step_m).max(1e-6) {
            return Vec::new();
        }
        let (from_m, mut dabs) = (std::mem::replace(&mut self.last_m, to_m), Vec::new());
        if length_m > MOST_AT_ONCE * step_m {
            return dabs;
        }
        let ahead = (to_m - from_m) / length_m;
        let heading_degrees = *self.heading_degrees.insert(ahead.x.atan2(-ahead.y).to_degrees());
        while self.wait_m <= length_m {
            let mirrored = options.paces && self.count % 2 == 1;
            let aside = f64::from(u8::from(options.paces)) * if mirrored { -0.6 } else { 0.6 };
            let at_m = from_m + ahead * self.wait_m + ahead.perp() * aside * size_m.x;
            dabs.push(Dab { at_m, heading_degrees, mirrored });
            (self.wait_m, self.count) = (self.wait_m + step_m, self.count + 1);
        }
        self.wait_m -= length_m;
        dabs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_walk_east_has_even_paces_with_right_feet_to_the_south_in_any_number_of_movements() {
        let options = StrokeOptions { spacing: 2.0, follows: true, paces: true };
        for movements in [1, 7, 400] {
            let mut stroke = Stroke::from(DVec2::ZERO);
            let to_m = |count| DVec2::X * 10.5 * f64::from(count) / f64::from(movements);
            let extend = |count| stroke.extend(to_m(count), DVec2::new(0.25, 0.5), 0.05, options);
            let dabs: Vec<_> = (1..=movements).flat_map(extend).collect();
            assert_eq!(dabs.len(), 11);
            for (count, dab) in dabs.iter().enumerate() {
                let south_m = if count % 2 == 0 { 0.15 } else { -0.15 };
                assert!(dab.at_m.abs_diff_eq(DVec2::new(count as f64, south_m), 1e-9), "{dab:?}");
                assert_eq!((dab.heading_degrees, dab.mirrored), (90.0, south_m < 0.0));
            }
        }
    }

    #[test]
    fn a_leap_to_a_far_ridge_leaves_no_trail() {
        let (mut stroke, options) =
            (Stroke::from(DVec2::ZERO), StrokeOptions::suiting(&DecalKind::default()));
        assert!(stroke.extend(DVec2::X * 5000.0, DVec2::ONE, 0.0, options).is_empty());
        assert_eq!(stroke.extend(DVec2::X * 5002.5, DVec2::ONE, 0.0, options).len(), 3);
    }
}
