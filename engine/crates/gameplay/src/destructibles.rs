//! Props that take damage, and then shatter and leave a mark.

use std::collections::BTreeMap;

use glam::DVec3;
use landloom_decals::{DecalOptions, Decals};
use landloom_shatter::{BreakableId, Breakables, Debris};

use crate::{Damage, Health};

#[derive(Clone, Debug, PartialEq)]
struct Destructible {
    health: Health,
    decal: Option<String>,
}

/// The health of props that stand in a [`Breakables`], and the decal that each leaves.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Destructibles {
    props: BTreeMap<BreakableId, Destructible>,
}

impl Destructibles {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives a prop health, and the name of a decal to leave.
    pub fn add(&mut self, prop: BreakableId, health: Health, decal: Option<&str>) {
        self.props.insert(prop, Destructible { health, decal: decal.map(str::to_owned) });
    }

    /// Forgets a prop, which stays standing, and says whether it was known.
    pub fn remove(&mut self, prop: BreakableId) -> bool {
        self.props.remove(&prop).is_some()
    }

    /// A prop's health, until it is destroyed.
    pub fn health(&self, prop: BreakableId) -> Option<&Health> {
        self.props.get(&prop).map(|prop| &prop.health)
    }

    /// The props that are not yet destroyed, in the order in which they were placed.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (BreakableId, &Health)> {
        self.props.iter().map(|(id, prop)| (*id, &prop.health))
    }

    /// Lets time pass, for props whose health has spells of invulnerability.
    pub fn tick(&mut self, dt_s: f64) {
        self.props.values_mut().for_each(|prop| _ = prop.health.tick(dt_s));
    }

    /// Strikes a prop in the direction `blow`, which may be zero.
    ///
    /// The blow that kills it shatters it, and leaves its decal at its foot, scaled as it was. A
    /// prop that no longer stands is forgotten.
    pub fn damage(
        &mut self,
        prop: BreakableId,
        points: f64,
        blow: DVec3,
        breakables: &mut Breakables,
        debris: &mut Debris,
        decals: &mut Decals,
    ) -> Damage {
        if breakables.get(prop).is_none() {
            self.remove(prop);
        }
        let Some(struck) = self.props.get_mut(&prop) else { return Damage::Ignored };
        let damage = struck.health.damage(points);
        if damage == Damage::Killed {
            let decal = self.props.remove(&prop).and_then(|prop| prop.decal);
            if let (Some(stood), Some(decal)) = (breakables.smash(prop, blow, debris), decal) {
                let options = DecalOptions::new().scale(stood.scale);
                decals.add_with(&decal, stood.position, DVec3::Y, options);
            }
        }
        damage
    }
}

#[cfg(test)]
mod tests {
    use landloom_recipe::Recipe;

    use super::*;

    #[test]
    fn only_the_killing_blow_shatters_a_prop_and_marks_the_ground() {
        let recipe = Recipe::default();
        let (mut debris, mut decals) = (Debris::new(&recipe), Decals::new(&recipe));
        let (mut standing, mut props) = (Breakables::new(&recipe), Destructibles::new());
        let [pot, bare, gone] =
            [(); 3].map(|()| standing.place("pot", DVec3::X, 0.0, 1.0).unwrap());
        props.add(pot, Health::new(30.0).with_grace(1.0), Some("crack"));
        props.add(bare, Health::new(5.0), None);
        props.add(gone, Health::new(5.0), Some("crack"));
        standing.remove(gone);

        let mut strike = |props: &mut Destructibles, prop| {
            let damage =
                props.damage(prop, 20.0, DVec3::X, &mut standing, &mut debris, &mut decals);
            (damage, standing.len(), !debris.is_still(), decals.len())
        };
        assert_eq!(strike(&mut props, gone), (Damage::Ignored, 2, false, 0));
        assert_eq!(strike(&mut props, pot), (Damage::Hurt, 2, false, 0));
        assert_eq!(props.health(pot).unwrap().points(), 10.0);
        assert_eq!(strike(&mut props, pot).0, Damage::Ignored);
        props.tick(1.0);
        assert_eq!(strike(&mut props, pot), (Damage::Killed, 1, true, 1));
        assert_eq!(strike(&mut props, pot), (Damage::Ignored, 1, true, 1));
        assert_eq!(strike(&mut props, bare), (Damage::Killed, 0, true, 1));
        assert_eq!(props.iter().len(), 0);
    }
}
