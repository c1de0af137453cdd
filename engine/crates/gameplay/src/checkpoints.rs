//! A course of rings to pass in order.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3Swizzles};
use landloom_base::maths::ground_distance_m;

use crate::PlayerId;
use crate::time::counted;

/// A ring on the map. Height plays no part in passing it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Checkpoint {
    /// Its centre.
    pub position: DVec3,
    /// Its radius.
    pub radius_m: f64,
}

impl Checkpoint {
    /// A ring at a place.
    pub fn new(position: DVec3, radius_m: f64) -> Self {
        Self { position, radius_m }
    }

    fn contains(&self, position: DVec3) -> bool {
        ground_distance_m(position, self.position) <= self.radius_m
    }

    /// The first point of a straight move that lies within it.
    fn entry(&self, from: DVec3, to: DVec3) -> Option<DVec3> {
        if self.contains(from) {
            return Some(from);
        }
        let (way, offset) = ((to - from).xz(), (self.position - from).xz());
        let heading = way.try_normalize().filter(|_| self.radius_m >= 0.0)?;
        let aside_m = heading.perp_dot(offset);
        let entry_m =
            heading.dot(offset) - (self.radius_m * self.radius_m - aside_m * aside_m).sqrt();
        (0.0..=way.length()).contains(&entry_m).then(|| from.lerp(to, entry_m / way.length()))
    }
}

/// How far one player has come.
#[derive(Clone, Debug, Default, PartialEq)]
struct Progress {
    passed: usize,
    passed_at_s: f64,
    /// The rings that they have passed and not yet left, which cannot count again.
    standing_in: Vec<usize>,
}

/// A course of checkpoints, and each player's progress round it.
///
/// ```
/// # use glam::DVec3;
/// # use landloom_gameplay::{Checkpoint, Checkpoints, PlayerId};
/// let rings = [10.0, 20.0].map(|x| Checkpoint::new(DVec3::X * x, 2.0));
/// let mut course = Checkpoints::new(rings).with_laps(1);
/// course.tick(4.0);
/// assert_eq!(course.travel(PlayerId(0), DVec3::ZERO, DVec3::X * 30.0), [0, 1]);
/// assert_eq!(course.finish_time_s(PlayerId(0)), Some(4.0));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Checkpoints {
    rings: Vec<Checkpoint>,
    laps: Option<usize>,
    progress: BTreeMap<PlayerId, Progress>,
    time_s: f64,
}

impl Checkpoints {
    /// A course that goes round for ever.
    pub fn new(rings: impl IntoIterator<Item = Checkpoint>) -> Self {
        Self { rings: rings.into_iter().collect(), ..Self::default() }
    }

    /// Finishes after this many laps.
    #[must_use]
    pub fn with_laps(self, laps: usize) -> Self {
        Self { laps: Some(laps), ..self }
    }

    /// The rings, in order.
    pub fn rings(&self) -> &[Checkpoint] {
        &self.rings
    }

    /// Runs the clock that times the players.
    pub fn tick(&mut self, dt_s: f64) {
        self.time_s += counted(dt_s);
    }

    /// Takes a player's straight move, and gives the indices of the rings that it passed in turn.
    ///
    /// No speed is too high to count. A ring counts again only after the player has left it.
    pub fn travel(&mut self, player: PlayerId, mut from: DVec3, to: DVec3) -> Vec<usize> {
        let mut passed = Vec::new();
        while let Some(next) = self.next(player)
            && let Some(entry) = self.rings[next].entry(from, to)
            && let progress = self.progress.entry(player).or_default()
            && !progress.standing_in.contains(&next)
        {
            (progress.passed, progress.passed_at_s) = (progress.passed + 1, self.time_s);
            progress.standing_in.push(next);
            passed.push(next);
            from = entry;
        }
        if let Some(progress) = self.progress.get_mut(&player) {
            progress.standing_in.retain(|ring| self.rings[*ring].contains(to));
        }
        passed
    }

    /// The index of the ring that a player must pass next, or `None` once they have finished.
    pub fn next(&self, player: PlayerId) -> Option<usize> {
        let has_finished = self.laps.is_some_and(|laps| self.laps_done(player) >= laps);
        self.passed(player).checked_rem(self.rings.len()).filter(|_| !has_finished)
    }

    /// The ring that a player passed last: a place to respawn.
    pub fn last(&self, player: PlayerId) -> Option<&Checkpoint> {
        Some(&self.rings[self.passed(player).checked_sub(1)? % self.rings.len()])
    }

    /// How many rings a player has passed, over all laps.
    pub fn passed(&self, player: PlayerId) -> usize {
        self.progress.get(&player).map_or(0, |progress| progress.passed)
    }

    /// How many whole laps a player has made.
    pub fn laps_done(&self, player: PlayerId) -> usize {
        self.passed(player).checked_div(self.rings.len()).unwrap_or(0)
    }

    /// The clock when a player finished, if they have.
    pub fn finish_time_s(&self, player: PlayerId) -> Option<f64> {
        let progress = self.progress.get(&player)?;
        self.next(player).is_none().then_some(progress.passed_at_s)
    }

    /// Those who have passed a ring: the furthest first, and of equals the earliest.
    pub fn standings(&self) -> Vec<PlayerId> {
        let mut players: Vec<_> = self.progress.iter().collect();
        players.sort_by(|(_, a), (_, b)| {
            b.passed.cmp(&a.passed).then(a.passed_at_s.total_cmp(&b.passed_at_s))
        });
        players.into_iter().map(|(player, _)| *player).collect()
    }

    /// Forgets one player.
    pub fn remove(&mut self, player: PlayerId) {
        self.progress.remove(&player);
    }

    /// Forgets every player, and restarts the clock.
    pub fn reset(&mut self) {
        self.progress.clear();
        self.time_s = 0.0;
    }
}

#[cfg(test)]
mod tests {
    use landloom_base::maths::mulberry32;

    use super::*;

    const ANN: PlayerId = PlayerId(5);
    const BOB: PlayerId = PlayerId(1);

    fn line(places_m: &[f64]) -> Checkpoints {
        Checkpoints::new(places_m.iter().map(|x| Checkpoint::new(DVec3::X * *x, 2.0)))
    }

    fn run(course: &mut Checkpoints, player: PlayerId, from_m: f64, to_m: f64) -> Vec<usize> {
        course.tick(1.0);
        course.travel(player, DVec3::X * from_m, DVec3::X * to_m)
    }

    #[test]
    fn rings_count_only_in_order_and_until_the_last_lap() {
        let mut course = line(&[10.0, 20.0, 30.0]).with_laps(2);
        assert_eq!(run(&mut course, ANN, 40.0, 0.0), [0]);
        assert_eq!(course.last(ANN), Some(&course.rings()[0]));
        assert_eq!(run(&mut course, ANN, 0.0, 40.0), [1, 2]);
        assert_eq!((course.laps_done(ANN), course.finish_time_s(ANN)), (1, None));
        assert_eq!(run(&mut course, BOB, 0.0, 40.0), [0, 1, 2]);
        assert_eq!(course.standings(), [ANN, BOB]);
        assert_eq!(run(&mut course, BOB, 0.0, 40.0), [0, 1, 2]);
        assert!(run(&mut course, BOB, 0.0, 40.0).is_empty());
        assert_eq!((course.standings(), course.finish_time_s(BOB)), (vec![BOB, ANN], Some(4.0)));
        course.remove(BOB);
        assert_eq!((course.next(BOB), course.passed(ANN)), (Some(0), 3));
        course.reset();
        assert_eq!(course.last(ANN), None);
    }

    #[test]
    fn standing_in_overlapping_rings_earns_one_lap_only() {
        let mut course = line(&[0.0, 1.0]);
        (0..9).for_each(|_| _ = run(&mut course, ANN, 0.5, 0.5));
        assert_eq!(course.passed(ANN), 2);
        run(&mut course, ANN, 0.5, 9.0);
        assert_eq!(run(&mut course, ANN, 9.0, 0.5), [0, 1]);
        assert!(run(&mut line(&[]), ANN, 0.0, 1.0).is_empty());
        assert!(run(&mut line(&[0.0]), ANN, f64::NAN, f64::INFINITY).is_empty());
    }

    #[test]
    fn one_long_move_passes_what_tiny_hops_do() {
        let (mut random, mut total) = (mulberry32(2), 0);
        let mut place = || DVec3::from_array([(); 3].map(|()| random.between(-9.0, 9.0)));
        for _ in 0..200 {
            let mut long =
                Checkpoints::new([(); 4].map(|()| Checkpoint::new(place(), 5.0))).with_laps(1);
            let (mut short, from, to) = (long.clone(), place(), place());
            let hops = (0..=2000).map(|hop| from.lerp(to, f64::from(hop) / 2000.0));
            let hopped: Vec<_> = hops.flat_map(|spot| short.travel(ANN, spot, spot)).collect();
            assert_eq!(long.travel(ANN, from, to), hopped);
            total += hopped.len();
        }
        assert!(total > 100);
    }
}
