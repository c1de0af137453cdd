//! Things that lie about, to be taken and to come back.

use glam::DVec3;

use crate::time::{counted, run_down};

/// Something to pick up, of the game's own type `K`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pickup<K> {
    /// What it gives.
    pub item: K,
    /// Where it lies.
    pub position: DVec3,
    /// How near one must come: 1.2 m by default.
    pub radius_m: f64,
    /// How long it stays away once taken: for ever by default.
    pub respawn_s: f64,
    away_s: Option<f64>,
}

impl<K> Pickup<K> {
    /// One that can be taken once.
    pub fn new(item: K, position: DVec3) -> Self {
        Self { item, position, radius_m: 1.2, respawn_s: f64::INFINITY, away_s: None }
    }

    /// Comes back this long after each taking.
    #[must_use]
    pub fn with_respawn(self, respawn_s: f64) -> Self {
        Self { respawn_s, ..self }
    }

    /// Is taken from within this distance.
    #[must_use]
    pub fn with_radius(self, radius_m: f64) -> Self {
        Self { radius_m, ..self }
    }

    /// Whether it is there to be taken.
    pub fn is_present(&self) -> bool {
        self.away_s.is_none()
    }

    /// How long until it comes back, if it is away and will.
    pub fn back_in_s(&self) -> Option<f64> {
        self.away_s.filter(|away_s| away_s.is_finite())
    }
}

/// A set of pickups, each known by its index.
///
/// ```
/// # use glam::DVec3;
/// # use landloom_gameplay::{Pickup, Pickups};
/// let mut pickups = Pickups::new([Pickup::new("apple", DVec3::ZERO).with_respawn(5.0)]);
/// assert_eq!(pickups.take_at(DVec3::X), [&"apple"]);
/// assert!(pickups.take_at(DVec3::X).is_empty());
/// assert_eq!(pickups.tick(5.0), [0]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Pickups<K> {
    pickups: Vec<Pickup<K>>,
}

impl<K> Default for Pickups<K> {
    fn default() -> Self {
        Self::new([])
    }
}

impl<K> Pickups<K> {
    /// A set of these.
    pub fn new(pickups: impl IntoIterator<Item = Pickup<K>>) -> Self {
        Self { pickups: pickups.into_iter().collect() }
    }

    /// Adds one, and gives its index.
    pub fn add(&mut self, pickup: Pickup<K>) -> usize {
        self.pickups.push(pickup);
        self.pickups.len() - 1
    }

    /// One of them.
    pub fn get(&self, index: usize) -> Option<&Pickup<K>> {
        self.pickups.get(index)
    }

    /// All of them, present or away, by index.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Pickup<K>> {
        self.pickups.iter()
    }

    /// Takes every one that is within its radius of a place, and gives their items.
    pub fn take_at(&mut self, position: DVec3) -> Vec<&K> {
        self.take_at_if(position, |_| true)
    }

    /// The same, but leaves those that are not wanted, such as medicine for the healthy.
    pub fn take_at_if(&mut self, position: DVec3, mut wants: impl FnMut(&K) -> bool) -> Vec<&K> {
        let mut taken = Vec::new();
        for pickup in self.pickups.iter_mut().filter(|pickup| pickup.is_present()) {
            if pickup.position.distance(position) <= pickup.radius_m && wants(&pickup.item) {
                pickup.away_s = Some(pickup.respawn_s.max(0.0));
                taken.push(&pickup.item);
            }
        }
        taken
    }

    /// Lets time pass, and gives the indices of those that came back, in the order that they did.
    pub fn tick(&mut self, dt_s: f64) -> Vec<usize> {
        let mut back = Vec::new();
        for (index, pickup) in self.pickups.iter_mut().enumerate() {
            if let Some(over_s) = pickup.away_s.as_mut().and_then(|s| run_down(s, counted(dt_s))) {
                pickup.away_s = None;
                back.push((over_s, index));
            }
        }
        back.sort_by(|(a_s, _), (b_s, _)| b_s.total_cmp(a_s));
        back.into_iter().map(|(_, index)| index).collect()
    }

    /// Brings them all back.
    pub fn reset(&mut self) {
        self.pickups.iter_mut().for_each(|pickup| pickup.away_s = None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_near_and_wanted_is_taken() {
        let mut pickups = Pickups::new([Pickup::new('a', DVec3::ZERO), Pickup::new('b', DVec3::Y)]);
        assert_eq!(pickups.add(Pickup::new('c', DVec3::X * 9.0).with_radius(10.0)), 2);
        assert!(pickups.take_at(DVec3::NAN).is_empty());
        assert_eq!(pickups.take_at_if(DVec3::NEG_Y, |item| *item != 'a'), [&'c']);
        assert_eq!(pickups.take_at(DVec3::NEG_Y), [&'a']);
        assert_eq!(
            pickups.iter().map(Pickup::is_present).collect::<Vec<_>>(),
            [false, true, false]
        );
    }

    #[test]
    fn they_come_back_in_the_same_order_under_any_tick() {
        for ticks in [1, 300] {
            let pickup = |respawn_s| Pickup::new((), DVec3::ZERO).with_respawn(respawn_s);
            let mut pickups = Pickups::new([5.0, 0.0, f64::INFINITY, 2.0, 6.0].map(pickup));
            assert_eq!(pickups.take_at(DVec3::ZERO).len(), 5);
            let back = (0..ticks).flat_map(|_| pickups.tick(5.0 / f64::from(ticks)));
            assert_eq!(back.collect::<Vec<_>>(), [1, 3, 0]);
            assert_eq!(pickups.get(2).unwrap().back_in_s(), None);
            assert!((pickups.get(4).unwrap().back_in_s().unwrap() - 1.0).abs() < 1e-9);
            pickups.reset();
            assert!(pickups.iter().all(Pickup::is_present));
        }
    }
}
