//! The destructibles that a recipe places.

use std::collections::BTreeMap;

use glam::DVec3;
use landloom_gameplay::{Destructibles, Health};
use landloom_recipe::{DestructibleSite, Table};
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
        let foot_of = |site: &DestructibleSite| {
            let [x_m, z_m] = site.at_m;
            DVec3::new(x_m, world.height_at(x_m, z_m), z_m)
        };
        self.take_down(props, |name, row| {
            sites.get(name).is_none_or(|site| *site != row.site || foot_of(site) != row.foot)
        });
        for (name, site) in sites.iter() {
            if self.rows.contains_key(name) {
                continue;
            }
            let foot = foot_of(site);
            if let Some(prop) = props.place(&site.prop, foot, site.yaw_degrees, site.scale) {
                self.health.add(prop, Health::new(site.health), site.decal.as_deref());
                self.rows.insert(name.to_owned(), Row { site: site.clone(), foot, prop });
            }
        }
    }

    /// Removes them all, so that [`Placed::follow`] stands them whole again.
    pub fn clear(&mut self, props: &mut Breakables) {
        self.take_down(props, |_, _| true);
    }

    pub fn prop_of(&self, name: &str) -> Option<BreakableId> {
        self.rows.get(name).map(|row| row.prop)
    }

    fn take_down(&mut self, props: &mut Breakables, goes: impl Fn(&str, &Row) -> bool) {
        self.rows.retain(|name, row| {
            let goes = goes(name, row);
            if goes {
                props.remove(row.prop);
                self.health.remove(row.prop);
            }
            !goes
        });
    }
}
