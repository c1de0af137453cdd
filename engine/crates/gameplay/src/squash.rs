//! Squash and stretch, for landings and blows.

use std::f64::consts::PI;

use glam::DVec3;

use crate::time::{SLACK_S, counted};

/// A squash never takes more of the height than this, so the bulge stays finite.
const FLATTEST: f64 = 0.95;

/// The axis that is squashed, in the object's own frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SquashAxis {
    /// Its x.
    X,
    /// Its y: up.
    #[default]
    Y,
    /// Its z.
    Z,
}

/// The shape of a squash: one axis shrinks and the other two bulge, keeping the volume.
///
/// ```
/// # use glam::DVec3;
/// # use landloom_gameplay::Squash;
/// assert_eq!(Squash::default().scale(1.0, 0.0).y, 0.5);
/// assert_eq!(Squash::default().scale(1.0, 0.35), DVec3::ONE);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Squash {
    /// The axis that shrinks: y by default.
    pub axis: SquashAxis,
    /// The share of that axis that is lost for each m/s of impact: 0.5 by default.
    pub per_m_per_s: f64,
    /// The greatest share that is lost: 0.6 by default, and 0.95 at most.
    pub cap: f64,
    /// How long it takes to settle: 0.35 s by default.
    pub duration_s: f64,
}

impl Default for Squash {
    fn default() -> Self {
        Self { axis: SquashAxis::Y, per_m_per_s: 0.5, cap: 0.6, duration_s: 0.35 }
    }
}

impl Squash {
    /// The scale at a time after an impact: flattest at 0, stretched once, and then exactly 1.
    ///
    /// An input or an option that is negative or NaN counts as 0.
    pub fn scale(&self, impact_m_per_s: f64, elapsed_s: f64) -> DVec3 {
        if self.is_over(elapsed_s) {
            return DVec3::ONE;
        }
        let depth = impact_m_per_s.max(0.0) * self.per_m_per_s.max(0.0);
        let depth = depth.max(0.0).min(FLATTEST.min(self.cap.max(0.0)));
        let share = elapsed_s.max(0.0) / self.duration_s;
        // Three quarters of a fading swing: it crosses 1 a third of the way through.
        let swing = (1.0 - share) * (1.0 - share) * libm::cos(1.5 * PI * share);
        let along = 1.0 - depth * swing;
        let mut scale = DVec3::splat(1.0 / along.sqrt());
        scale[self.axis as usize] = along;
        scale
    }

    fn is_over(&self, elapsed_s: f64) -> bool {
        elapsed_s.max(0.0) + SLACK_S >= self.duration_s.max(0.0)
    }
}

/// Plays a [`Squash`] when it is told to, or when what it watches loses speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SquashDriver {
    squash: Squash,
    threshold_m_per_s: f64,
    last_speed_m_per_s: Option<f64>,
    /// The impact's speed, and the time since.
    playing: Option<(f64, f64)>,
}

impl Default for SquashDriver {
    fn default() -> Self {
        Self::new(Squash::default())
    }
}

impl SquashDriver {
    /// An idle driver, with a threshold of 1.5 m/s.
    pub fn new(squash: Squash) -> Self {
        Self { squash, threshold_m_per_s: 1.5, last_speed_m_per_s: None, playing: None }
    }

    /// Sets the loss of speed that [`watch`](Self::watch) must see exceeded.
    #[must_use]
    pub fn with_threshold(self, threshold_m_per_s: f64) -> Self {
        Self { threshold_m_per_s: threshold_m_per_s.max(0.0), ..self }
    }

    /// Starts a squash, in place of any that is playing. A speed that is not positive does nothing.
    pub fn trigger(&mut self, impact_m_per_s: f64) {
        if impact_m_per_s > 0.0 {
            self.playing = Some((impact_m_per_s, 0.0));
        }
    }

    /// Takes this frame's speed. A loss over the threshold since the last is an impact of that size.
    pub fn watch(&mut self, speed_m_per_s: f64) {
        if speed_m_per_s.is_finite()
            && let Some(last_m_per_s) = self.last_speed_m_per_s.replace(speed_m_per_s.abs())
            && last_m_per_s - speed_m_per_s.abs() > self.threshold_m_per_s
        {
            self.trigger(last_m_per_s - speed_m_per_s.abs());
        }
    }

    /// Lets time pass, and gives the [`scale`](Self::scale).
    pub fn tick(&mut self, dt_s: f64) -> Option<DVec3> {
        self.playing = (self.playing)
            .map(|(impact_m_per_s, elapsed_s)| (impact_m_per_s, elapsed_s + counted(dt_s)))
            .filter(|(_, elapsed_s)| !self.squash.is_over(*elapsed_s));
        self.scale()
    }

    /// The scale to draw with, or `None` when it is idle.
    pub fn scale(&self) -> Option<DVec3> {
        self.playing.map(|(impact_m_per_s, elapsed_s)| self.squash.scale(impact_m_per_s, elapsed_s))
    }

    /// Goes idle, and forgets the last speed, as after a teleport.
    pub fn reset(&mut self) {
        (self.playing, self.last_speed_m_per_s) = (None, None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_flattest_at_first_overshoots_once_and_keeps_its_volume() {
        let scales: Vec<_> =
            (0..=350).map(|ms| Squash::default().scale(0.8, f64::from(ms) / 1000.0)).collect();
        assert!(scales[0].y == 0.6 && scales[0].x > 1.0 && scales[0].x == scales[0].z);
        assert!(scales[1..].iter().all(|scale| (scale.y - 1.0).abs() < 0.4));
        assert!(scales.iter().all(|scale| (scale.element_product() - 1.0).abs() < 1e-12));
        let crossings = scales[..350].windows(2).filter(|w| (w[0].y < 1.0) != (w[1].y < 1.0));
        assert_eq!(crossings.count(), 1);
        assert!(scales[349] != DVec3::ONE && scales[349].abs_diff_eq(DVec3::ONE, 1e-4));
        assert_eq!(scales[350], DVec3::ONE);
    }

    #[test]
    fn the_cap_and_the_axis_apply() {
        assert_eq!(Squash::default().scale(50.0, 0.0).y, 0.4);
        let sideways = Squash { axis: SquashAxis::Z, per_m_per_s: 0.25, cap: 0.8, duration_s: 1.0 };
        assert_eq!(sideways.scale(3.0, 0.0), DVec3::new(2.0, 2.0, 0.25));
        assert!(sideways.scale(3.0, 0.5).z > 1.0);
    }

    #[test]
    fn no_input_gives_a_scale_that_cannot_be_drawn() {
        let numbers = [f64::NAN, f64::NEG_INFINITY, -1.0, 0.0, 0.1, 7.0, f64::INFINITY];
        for case in 0..7_usize.pow(5) {
            let [per_m_per_s, cap, duration_s, impact_m_per_s, elapsed_s] =
                std::array::from_fn(|digit| numbers[case / 7_usize.pow(digit as u32) % 7]);
            let squash = Squash { axis: SquashAxis::Y, per_m_per_s, cap, duration_s };
            let scale = squash.scale(impact_m_per_s, elapsed_s);
            assert!(scale.is_finite() && scale.min_element() > 0.0, "{squash:?}: {scale}");
            assert!(impact_m_per_s > 0.0 || scale == DVec3::ONE);
        }
    }

    #[test]
    fn the_driver_restarts_rather_than_adds_up_and_then_goes_idle() {
        let mut driver = SquashDriver::default();
        assert_eq!(driver.tick(0.1), None);
        driver.trigger(1.0);
        driver.tick(0.05);
        driver.trigger(0.4);
        assert_eq!(driver.tick(0.25), Some(Squash::default().scale(0.4, 0.25)));
        assert_eq!(driver.tick(0.1), None);
    }

    #[test]
    fn only_a_loss_of_speed_over_the_threshold_is_an_impact() {
        let mut driver = SquashDriver::new(Squash { per_m_per_s: 0.125, ..Squash::default() });
        [0.0, 9.0, 7.5, f64::NAN, 6.0]
            .into_iter()
            .for_each(|speed_m_per_s| driver.watch(speed_m_per_s));
        assert_eq!(driver.scale(), None);
        driver.watch(4.0);
        assert_eq!(driver.scale().unwrap().y, 0.75);
        driver.reset();
        driver.watch(0.0);
        assert_eq!(driver.scale(), None);
        driver = driver.with_threshold(0.1);
        [1.0, 0.5].into_iter().for_each(|speed_m_per_s| driver.watch(speed_m_per_s));
        assert!(driver.scale().is_some());
    }
}
