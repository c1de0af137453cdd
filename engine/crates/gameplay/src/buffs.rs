//! Timed changes to a character's numbers.

use crate::time::{counted, run_down};

/// A change to one stat, of the game's own type `S`, for a time.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Buff<S> {
    /// Buffs of one name refresh or stack with each other.
    pub name: String,
    /// What it changes.
    pub stat: S,
    /// What it adds: 0 by default.
    pub add: f64,
    /// What it multiplies by: 1 by default.
    pub multiply: f64,
    /// How long it has left. An infinite one stays until it is removed.
    pub left_s: f64,
    /// How many of its name can run at once: 1 by default, so that a second refreshes the first.
    pub most_stacks: u32,
}

impl<S> Buff<S> {
    /// A buff that changes nothing yet, and refreshes.
    pub fn new(name: impl Into<String>, stat: S, duration_s: f64) -> Self {
        let name = name.into();
        Self { name, stat, add: 0.0, multiply: 1.0, left_s: duration_s, most_stacks: 1 }
    }

    /// Adds to the stat.
    #[must_use]
    pub fn adding(self, add: f64) -> Self {
        Self { add, ..self }
    }

    /// Multiplies the stat.
    #[must_use]
    pub fn multiplying(self, multiply: f64) -> Self {
        Self { multiply, ..self }
    }

    /// Lets this many run at once, each on its own clock.
    #[must_use]
    pub fn stacking(self, most_stacks: u32) -> Self {
        Self { most_stacks, ..self }
    }
}

/// The buffs on one character.
///
/// ```
/// # use landloom_gameplay::{Buff, Buffs};
/// let mut buffs = Buffs::new();
/// buffs.apply(Buff::new("boots", "speed", 10.0).adding(1.0));
/// buffs.apply(Buff::new("haste", "speed", 3.0).multiplying(2.0));
/// assert_eq!(buffs.value("speed", 4.0), 10.0);
/// buffs.tick(5.0);
/// assert_eq!(buffs.value("speed", 4.0), 5.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Buffs<S> {
    running: Vec<Buff<S>>,
}

impl<S> Default for Buffs<S> {
    fn default() -> Self {
        Self { running: Vec::new() }
    }
}

impl<S> Buffs<S> {
    /// No buffs.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts a buff. If its name has no room, it replaces the one that is nearest its end.
    ///
    /// A buff with no time left, or with an amount that is not finite, is ignored.
    pub fn apply(&mut self, buff: Buff<S>) {
        if buff.left_s > 0.0 && buff.add.is_finite() && buff.multiply.is_finite() {
            while self.stacks(&buff.name) >= buff.most_stacks.max(1) as usize {
                let namesakes = self.iter().enumerate().filter(|(_, each)| each.name == buff.name);
                let weakest = namesakes.min_by(|(_, a), (_, b)| a.left_s.total_cmp(&b.left_s));
                self.running.remove(weakest.map_or(0, |(index, _)| index));
            }
            self.running.push(buff);
        }
    }

    /// A stat as it stands: the base and everything that adds, times everything that multiplies.
    pub fn value(&self, stat: S, base: f64) -> f64
    where
        S: PartialEq,
    {
        let buffs = self.iter().filter(|buff| buff.stat == stat);
        let (sum, factor) =
            buffs.fold((base, 1.0), |(sum, factor), buff| (sum + buff.add, factor * buff.multiply));
        sum * factor
    }

    /// How many buffs of a name are running.
    pub fn stacks(&self, name: &str) -> usize {
        self.iter().filter(|buff| buff.name == name).count()
    }

    /// The running buffs, oldest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Buff<S>> {
        self.running.iter()
    }

    /// Ends every buff of a name.
    pub fn remove(&mut self, name: &str) {
        self.running.retain(|buff| buff.name != name);
    }

    /// Ends every buff.
    pub fn clear(&mut self) {
        self.running.clear();
    }

    /// Lets time pass, and gives the buffs that ran out, in the order in which they did.
    pub fn tick(&mut self, dt_s: f64) -> Vec<Buff<S>> {
        let (dt_s, mut overs_s) = (counted(dt_s), Vec::new());
        let has_ended = |buff: &mut Buff<S>| {
            run_down(&mut buff.left_s, dt_s).inspect(|over_s| overs_s.push(*over_s)).is_some()
        };
        let ended: Vec<_> = self.running.extract_if(.., has_ended).collect();
        let mut ended: Vec<_> = overs_s.into_iter().zip(ended).collect();
        ended.sort_by(|(a_s, _), (b_s, _)| b_s.total_cmp(a_s));
        ended.into_iter().map(|(_, buff)| buff).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_come_before_products_whatever_the_order_and_other_stats_are_untouched() {
        let mut buffs = Buffs::new();
        buffs.apply(Buff::new("a", 'x', 1.0).multiplying(2.0));
        buffs.apply(Buff::new("b", 'x', 1.0).adding(3.0));
        buffs.apply(Buff::new("c", 'x', 1.0).adding(-1.0).multiplying(1.5));
        assert_eq!([buffs.value('x', 10.0), buffs.value('y', 10.0)], [36.0, 10.0]);
        buffs.remove("a");
        assert_eq!(buffs.value('x', 10.0), 18.0);
        buffs.clear();
        assert_eq!(buffs.value('x', 10.0), 10.0);
    }

    #[test]
    fn a_refresh_restarts_the_clock_and_stacks_keep_their_own() {
        for (most, expected_s) in [(1, &[9.0][..]), (3, &[7.0, 8.0, 9.0])] {
            let mut buffs = Buffs::new();
            for _ in 0..5 {
                buffs.apply(Buff::new("rage", (), 10.0).adding(1.0).stacking(most));
                buffs.tick(1.0);
            }
            assert_eq!(buffs.iter().map(|buff| buff.left_s).collect::<Vec<_>>(), expected_s);
            assert_eq!(buffs.value((), 0.0), f64::from(most));
        }
    }

    #[test]
    fn buffs_end_in_the_same_order_under_any_tick() {
        for ticks in [1, 300] {
            let mut buffs = Buffs::new();
            for (name, duration_s) in [("c", 5.0), ("a", 1.0), ("z", f64::INFINITY), ("b", 2.0)] {
                buffs.apply(Buff::new(name, (), duration_s));
            }
            let ended = (0..ticks).flat_map(|_| buffs.tick(5.0 / f64::from(ticks)));
            assert_eq!(ended.map(|buff| buff.name).collect::<String>(), "abc");
            assert_eq!(buffs.stacks("z"), 1);
        }
    }

    #[test]
    fn senseless_buffs_are_ignored() {
        let mut buffs = Buffs::new();
        buffs.apply(Buff::new("a", (), f64::NAN));
        buffs.apply(Buff::new("a", (), -1.0));
        buffs.apply(Buff::new("a", (), 1.0).adding(f64::NAN));
        buffs.apply(Buff::new("a", (), 1.0).multiplying(f64::INFINITY));
        assert_eq!(buffs.iter().len(), 0);
    }
}
