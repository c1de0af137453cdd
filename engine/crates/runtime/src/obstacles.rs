//! Keeps the props that stand among the colliders.

use std::collections::BTreeMap;

use landloom_physics::{Colliders, Obstacle, ProxyId};
use landloom_shatter::{Breakable, BreakableId, Breakables};

/// The proxy of each prop, with the radius and height that it was made for.
#[derive(Clone, Debug, Default)]
pub struct Obstacles {
    proxies: BTreeMap<BreakableId, (ProxyId, [f64; 2])>,
    /// Of the props and the colliders, when they last agreed.
    revisions: Option<[u64; 2]>,
}

impl Obstacles {
    /// A prop that has not changed keeps its proxy, and so its id.
    pub fn follow(&mut self, props: &Breakables, colliders: &mut Colliders) {
        if self.revisions == Some([props.revision(), colliders.revisions().source]) {
            return;
        }
        let size_m = |prop: &Breakable| [prop.radius_m, prop.height_m];
        self.proxies.retain(|&id, &mut (proxy, made_for_m)| {
            let fits = colliders.has_obstacle(proxy)
                && props.get(id).is_some_and(|prop| size_m(prop) == made_for_m);
            if !fits {
                colliders.remove_obstacle(proxy);
            }
            fits
        });
        for prop in props.iter() {
            if self.proxies.contains_key(&prop.id) {
                continue;
            }
            // The colliders refuse only what is too large or too far off to be walked into.
            let obstacle = Obstacle::cylinder(prop.position, prop.radius_m, prop.height_m);
            if let Ok(proxy) = colliders.add_obstacle(obstacle) {
                self.proxies.insert(prop.id, (proxy, size_m(prop)));
            }
        }
        self.revisions = Some([props.revision(), colliders.revisions().source]);
    }

    pub fn prop_of(&self, proxy: ProxyId) -> Option<BreakableId> {
        self.proxies.iter().find(|(_, (known, _))| *known == proxy).map(|(&id, _)| id)
    }
}
