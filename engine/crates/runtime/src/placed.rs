//! The destructibles that a recipe places.

use std::collections::BTreeMap;

use glam::DVec3;
use landloom_gameplay::{Destructibles, Health};
use landloom_recipe::{DestructibleSite, Recipe, Table};
use landloom_shatter::{BreakableId, Breakables};
use landloom_world::World;

#[derive(Clone, Debug)]
struct Row {
    site: DestructibleSite,
    foot: DVec3,
    prop: BreakableId,
}

/// The prop that each row of `gameplay.destructibles` was stood as. It may since have been smashed.
#[derive(Clone, Debug, Default)]
pub struct Placed {
    rows: BTreeMap<String, Row>,
    pub health: Destructibles,
}

impl Placed {
    /// Stands each row afresh, unless neither it nor the ground under it has changed.
    pub fn follow(
        &mut self,
        sites: &Table<DestructibleSite>,
        world: &World,
        props: &mut Breakables,
    ) {
        let foot_of = |props: &Breakables, site: &DestructibleSite| {
            props.footing(&site.prop, world, site.at_m, site.scale)
        };
        self.rows.retain(|name, row| {
            let stays = sites.get(name) == Some(&row.site) && foot_of(props, &row.site) == row.foot;
            if !stays {
                props.remove(row.prop);
                self.health.remove(row.prop);
            }
            stays
        });
        for (name, site) in sites.iter() {
            if self.rows.contains_key(name) {
                continue;
            }
            let foot = foot_of(props, site);
            if let Some(prop) = props.place(&site.prop, foot, site.yaw_degrees, site.scale) {
                self.health.add(prop, Health::new(site.health), site.decal.as_deref());
                self.rows.insert(name.to_owned(), Row { site: site.clone(), foot, prop });
            }
        }
    }

    /// Gives `props` a recipe's kinds. A row whose prop goes with its kind is not taken for
    /// smashed, so it stands again if the kind comes back.
    pub fn change_kinds(&mut self, recipe: &Recipe, props: &mut Breakables) {
        let stood = Vec::from_iter(self.rows.values().map(|row| props.get(row.prop).is_some()));
        props.set_recipe(recipe);
        let mut stood = stood.into_iter();
        self.rows.retain(|_, row| {
            let has_gone = stood.next() == Some(true) && props.get(row.prop).is_none();
            if has_gone {
                self.health.remove(row.prop);
            }
            !has_gone
        });
    }

    /// Removes them all, so that [`Placed::follow`] stands them whole again.
    pub fn clear(&mut self, props: &mut Breakables) {
        std::mem::take(self).rows.values().for_each(|row| _ = props.remove(row.prop));
    }

    pub fn prop_of(&self, name: &str) -> Option<BreakableId> {
        self.rows.get(name).map(|row| row.prop)
    }
}
