//! Decides which of a build's previews reach the screen, and when.
//!
//! A drag starts a build for every movement, and each build delivers ever finer previews. Showing
//! them all would flicker, so a drag shows one steady level: the finest that its first build
//! delivered in time. Finer ones wait until the slider rests.

use std::time::{Duration, Instant};

/// The level of a finished world. A finer preview has a higher one.
pub const FINISHED: usize = usize::MAX;

/// How long a held slider must be still before the picture refines.
const REST: Duration = Duration::from_millis(400);

/// A build may take this many budgets to reach the steady level before a coarser one replaces it.
const PATIENCE: u32 = 3;

/// The pacing of one stream of builds, whose pictures are of type `T`.
pub struct Pacer<T> {
    budget: Duration,
    /// When the slider last moved, if one is held.
    moved: Option<Instant>,
    steady: Option<usize>,
    started: Instant,
    waiting: Option<(usize, T)>,
    shown: bool,
    superseded: bool,
}

impl<T> Pacer<T> {
    /// A pacer that waits up to `budget` for a finer first picture.
    pub fn new(budget: Duration, now: Instant) -> Self {
        let (moved, steady, waiting) = (None, None, None);
        Self { budget, moved, steady, started: now, waiting, shown: false, superseded: false }
    }

    /// An edit has asked for another build. `held` says that it is part of a drag.
    pub fn edited(&mut self, held: bool, now: Instant) {
        if self.moved.is_none() {
            self.steady = None;
        }
        self.moved = held.then_some(now);
        self.superseded = true;
    }

    /// The slider was let go.
    pub fn released(&mut self) {
        self.moved = None;
    }

    /// The build of the newest edit has begun.
    pub fn started(&mut self, now: Instant) {
        (self.started, self.waiting, self.shown, self.superseded) = (now, None, false, false);
    }

    /// The running build has a picture.
    pub fn deliver(&mut self, level: usize, picture: T) {
        self.waiting = Some((level, picture));
    }

    /// The running build has failed, so what it delivered is worthless.
    pub fn abandon(&mut self) {
        self.waiting = None;
    }

    /// Whether the running build should stop. It never does before it has shown something, or a
    /// fast drag would show nothing at all.
    pub fn is_spent(&self) -> bool {
        self.superseded && self.shown
    }

    /// When the picture that is being held back will be due.
    pub fn due(&self) -> Option<Instant> {
        let (level, _) = self.waiting.as_ref()?;
        if self.shown {
            return (!self.superseded).then(|| self.moved.map_or(self.started, |at| at + REST));
        }
        Some(match self.steady {
            steady if *level >= steady.unwrap_or(FINISHED) => self.started,
            Some(_) => self.started + self.budget * PATIENCE,
            None => self.started + self.budget,
        })
    }

    /// The picture to show now, if one is due.
    pub fn take(&mut self, now: Instant) -> Option<T> {
        self.due().filter(|&due| due <= now)?;
        let (level, picture) = self.waiting.take()?;
        if !self.shown {
            self.steady = Some(self.steady.map_or(level, |steady| steady.min(level)));
            self.shown = true;
        }
        Some(picture)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A pacer with a budget of 50 ms, and a clock that counts milliseconds.
    fn pacer() -> (Pacer<usize>, impl Fn(u64) -> Instant) {
        let zero = Instant::now();
        (Pacer::new(Duration::from_millis(50), zero), move |ms| zero + Duration::from_millis(ms))
    }

    /// Moves the slider at `start`, and returns what is shown of a build that delivers levels
    /// after the given delays, until the slider moves again 200 ms later.
    fn drag_step(
        pacer: &mut Pacer<usize>,
        at: impl Fn(u64) -> Instant,
        start: u64,
        deliveries: &[(u64, usize)],
    ) -> Vec<usize> {
        pacer.edited(true, at(start));
        pacer.started(at(start));
        let mut shown = Vec::new();
        for ms in 0..200 {
            for &(_, level) in deliveries.iter().filter(|(delay, _)| *delay == ms) {
                pacer.deliver(level, level);
            }
            shown.extend(pacer.take(at(start + ms)));
        }
        shown
    }

    #[test]
    fn a_drag_shows_one_steady_level_the_finest_that_came_in_time() {
        let (mut pacer, at) = pacer();
        assert_eq!(drag_step(&mut pacer, &at, 0, &[(10, 1), (40, 2), (120, 3)]), [2]);
        assert_eq!(drag_step(&mut pacer, &at, 200, &[(5, 1), (20, 2), (45, 3)]), [2]);
        assert_eq!(drag_step(&mut pacer, &at, 400, &[(30, 1), (90, 2), (190, 3)]), [2]);
    }

    #[test]
    fn a_machine_that_falls_behind_drops_a_level_and_stays_there() {
        let (mut pacer, at) = pacer();
        assert_eq!(drag_step(&mut pacer, &at, 0, &[(10, 1), (40, 2)]), [2]);
        assert_eq!(drag_step(&mut pacer, &at, 200, &[(60, 1), (190, 2)]), [1]);
        assert_eq!(drag_step(&mut pacer, &at, 400, &[(10, 1), (40, 2)]), [1]);
    }

    #[test]
    fn a_fast_machine_shows_only_finished_worlds() {
        let (mut pacer, at) = pacer();
        assert_eq!(drag_step(&mut pacer, &at, 0, &[(2, 1), (9, 2), (30, FINISHED)]), [FINISHED]);
    }

    #[test]
    fn the_picture_refines_when_the_slider_rests_or_is_released() {
        let (mut pacer, at) = pacer();
        drag_step(&mut pacer, &at, 0, &[(60, 1), (120, 2)]);
        assert_eq!(pacer.take(at(399)), None);
        assert_eq!(pacer.take(at(400)), Some(2));

        drag_step(&mut pacer, &at, 500, &[(60, 1), (120, 2)]);
        pacer.released();
        assert_eq!(pacer.take(at(700)), Some(2));
    }

    #[test]
    fn stale_work_stops_only_after_it_has_shown_something() {
        let (mut pacer, at) = pacer();
        pacer.edited(true, at(0));
        pacer.started(at(0));
        pacer.edited(true, at(16));
        assert!(!pacer.is_spent());
        pacer.deliver(1, 1);
        assert_eq!(pacer.take(at(300)), Some(1));
        assert!(pacer.is_spent());
    }
}
