//! The decals of a world: a ring of passing ones, beside the recipe's kept stamps.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::DVec3;
use landloom_base::maths::{Mulberry32, mulberry32};
use landloom_base::param::ParamError;
use landloom_recipe::{DecalKind, DecalSettings, Recipe, Stamp};
use landloom_world::World;

use crate::decal::{self, Mark};
use crate::kinds::Kinds;
use crate::{Decal, DecalId, DecalOptions};

/// The end of the range of `decals.capacity`.
const LARGEST_CAPACITY: usize = 65536;

#[derive(Clone, Debug)]
struct Entry {
    id: DecalId,
    mark: Mark,
    age_s: f64,
}

/// The decals of a world. Sizes and turns are drawn from the recipe's seed, so the same calls give
/// the same decals on any machine.
#[derive(Clone, Debug)]
pub struct Decals {
    settings: DecalSettings,
    kinds: Kinds,
    /// Oldest first, and so in the order of their ids.
    ring: VecDeque<Entry>,
    capacity: usize,
    added: u64,
    random: Mulberry32,
    edition: u64,
}

impl Default for Decals {
    /// With the built-in kinds, and room for 128.
    fn default() -> Self {
        Self::with_settings(DecalSettings::default(), 1)
    }
}

impl Decals {
    /// With a recipe's kinds, capacity and kept stamps, and no passing decals.
    pub fn new(recipe: &Recipe) -> Self {
        Self::with_settings(recipe.decals.clone(), recipe.seed)
    }

    fn with_settings(settings: DecalSettings, seed: u32) -> Self {
        let mut kinds = Kinds::default();
        kinds.take(&settings.kinds);
        let capacity = (settings.capacity as usize).clamp(1, LARGEST_CAPACITY);
        let (ring, random, edition) = (VecDeque::new(), mulberry32(seed), next_edition());
        Self { settings, kinds, ring, capacity, added: 0, random, edition }
    }

    /// Follows a changed recipe, and is cheap when it is the same. Decals that are there take
    /// their kind's new values, or go with their kind.
    pub fn set_recipe(&mut self, recipe: &Recipe) {
        let settings = &recipe.decals;
        if *settings == self.settings {
            return;
        }
        if settings.capacity != self.settings.capacity {
            self.set_capacity(settings.capacity as usize);
        }
        let places = self.kinds.take(&settings.kinds);
        self.ring.retain_mut(|entry| {
            places[entry.mark.kind].map(|place| entry.mark.kind = place).is_some()
        });
        (self.settings, self.edition) = (settings.clone(), next_edition());
        self.update(0.0);
    }

    /// Adds a kind, or replaces the one of this name. It outlasts [`Decals::set_recipe`].
    ///
    /// # Errors
    ///
    /// If a field is outside its range. Nothing changes then.
    pub fn define(&mut self, name: &str, kind: DecalKind) -> Result<(), ParamError> {
        self.kinds.define(name, kind)?;
        self.edition = next_edition();
        self.update(0.0);
        Ok(())
    }

    /// The kind of this name.
    pub fn kind(&self, name: &str) -> Option<&DecalKind> {
        self.kinds.index_of(name).map(|index| &self.kinds.0[index].kind)
    }

    /// Every kind with its name, in the order that [`Decal::kind`] counts.
    pub fn kinds(&self) -> impl ExactSizeIterator<Item = (&str, &DecalKind)> + Clone {
        self.kinds.0.iter().map(|named| (named.name.as_str(), &named.kind))
    }

    /// Adds a decal of the kind called `name`, on a surface that faces along `normal`. A normal
    /// of no length, or of no number, means up. In a full ring, it evicts the oldest.
    ///
    /// Gives nothing if there is no such kind, or the position is not finite.
    pub fn add(&mut self, name: &str, position: DVec3, normal: DVec3) -> Option<DecalId> {
        self.add_with(name, position, normal, DecalOptions::new())
    }

    /// As [`Decals::add`], with a scale, a colour or a rotation of its own.
    pub fn add_with(
        &mut self,
        name: &str,
        position: DVec3,
        normal: DVec3,
        options: DecalOptions,
    ) -> Option<DecalId> {
        let kind = self.kinds.index_of(name).filter(|_| position.is_finite())?;
        if self.ring.len() >= self.capacity {
            self.ring.pop_front();
        }
        self.added += 1;
        let id = DecalId(self.added);
        let mark = Mark::new(kind, position, normal, options, &mut self.random);
        self.ring.push_back(Entry { id, mark, age_s: 0.0 });
        Some(id)
    }

    /// Removes a decal before its time, and says whether it was still there.
    pub fn remove(&mut self, id: DecalId) -> bool {
        self.place_of(id).and_then(|place| self.ring.remove(place)).is_some()
    }

    /// Ages every decal, and removes those whose life is over. A step that is negative or no
    /// number counts as none.
    pub fn update(&mut self, dt_s: f64) {
        let dt_s = if dt_s > 0.0 { dt_s.min(f64::from(f32::MAX)) } else { 0.0 };
        self.ring.retain_mut(|entry| {
            entry.age_s += dt_s;
            !decal::has_ended(&self.kinds.0[entry.mark.kind].kind, entry.age_s)
        });
    }

    /// Removes every decal but the recipe's kept stamps.
    pub fn clear(&mut self) {
        self.ring.clear();
    }

    /// Whether no passing of time would change any decal.
    pub fn is_still(&self) -> bool {
        self.ring.iter().all(|entry| {
            let kind = &self.kinds.0[entry.mark.kind].kind;
            kind.life_s == 0.0 && entry.age_s >= f64::from(kind.fade_in_s)
        })
    }

    /// How long it will be until any decal looks different: 0 during a fade, and none if all are
    /// still. A host that draws only when something changes can sleep this long.
    pub fn next_change_s(&self) -> Option<f64> {
        let waits = self.ring.iter().filter_map(|Entry { mark, age_s, .. }| {
            let kind = &self.kinds.0[mark.kind].kind;
            let fades_at_s = f64::from(kind.life_s) - f64::from(kind.fade_out_s);
            match *age_s < f64::from(kind.fade_in_s) {
                true => Some(0.0),
                false => (kind.life_s > 0.0).then(|| (fades_at_s - age_s).max(0.0)),
            }
        });
        waits.reduce(f64::min)
    }

    /// The number of decals in the ring. Kept stamps are not in it.
    pub fn len(&self) -> usize {
        self.ring.len()
    }

    /// Whether the ring is empty.
    pub fn is_empty(&self) -> bool {
        self.ring.is_empty()
    }

    /// The most decals that the ring holds.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Makes room for 1 to 65,536 decals, evicting the oldest if need be. It holds until the
    /// recipe's own capacity changes.
    pub fn set_capacity(&mut self, capacity: usize) {
        self.capacity = capacity.clamp(1, LARGEST_CAPACITY);
        self.ring.drain(..self.ring.len().saturating_sub(self.capacity));
        self.ring.shrink_to(self.capacity);
    }

    /// A decal as it shows now, if it is still there.
    pub fn get(&self, id: DecalId) -> Option<Decal> {
        self.place_of(id).map(|place| self.shown(&self.ring[place]))
    }

    /// The ring's decals as they show now, oldest first: the order to draw them in.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (DecalId, Decal)> + DoubleEndedIterator {
        self.ring.iter().map(|entry| (entry.id, self.shown(entry)))
    }

    /// The recipe's kept stamps, with their rows' names, as they lie on a world's ground. Draw them
    /// first.
    pub fn kept<'a>(&'a self, world: &'a World) -> impl Iterator<Item = (&'a str, Decal)> {
        let stamps = self.settings.stamps.iter();
        stamps.filter_map(|(name, stamp)| Some((name, self.laid(stamp, world)?)))
    }

    /// Differs whenever the kinds or the kept stamps do, between any two sets of decals.
    #[doc(hidden)]
    pub fn edition(&self) -> u64 {
        self.edition
    }

    #[cfg(test)]
    pub(crate) fn reserved(&self) -> usize {
        self.ring.capacity()
    }

    fn laid(&self, stamp: &Stamp, world: &World) -> Option<Decal> {
        let [x_m, z_m] = stamp.at_m;
        let kind = self.kinds.index_of(&stamp.kind).filter(|_| (x_m + z_m).is_finite())?;
        let options = DecalOptions {
            scale: stamp.scale.into(),
            color: stamp.color,
            rotation_degrees: stamp.rotation_degrees.map(f64::from),
            mirrored: stamp.mirrored,
        };
        // Seeded by its place, so that no other stamp's coming or going changes it.
        let seed = (x_m as f32).to_bits() ^ (z_m as f32).to_bits().rotate_left(13);
        let position = DVec3::new(x_m, world.height_at(x_m, z_m), z_m);
        let normal = world.normal_at(x_m, z_m);
        let mark = Mark::new(kind, position, normal, options, &mut mulberry32(seed));
        Some(mark.shown(&self.kinds.0[kind].kind, 1.0))
    }

    fn place_of(&self, id: DecalId) -> Option<usize> {
        self.ring.binary_search_by_key(&id, |entry| entry.id).ok()
    }

    fn shown(&self, entry: &Entry) -> Decal {
        let kind = &self.kinds.0[entry.mark.kind].kind;
        entry.mark.shown(kind, decal::alpha(kind, entry.age_s))
    }
}

fn next_edition() -> u64 {
    static EDITIONS: AtomicU64 = AtomicU64::new(1);
    EDITIONS.fetch_add(1, Ordering::Relaxed)
}
