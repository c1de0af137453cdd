//! The props that stand whole in a world.

use std::sync::Arc;

use glam::DVec3;
use landloom_base::Params;
use landloom_recipe::{BreakableKind, Recipe, Table};
use landloom_world::World;

use crate::kind::Kind;
use crate::template::stamp;
use crate::{Breakable, BreakableHit, BreakableId, Burst, Debris, Fractured};

const MOST_PROPS: usize = 65_536;
/// The share of a prop's height by which its footing may lie under the ground.
const MOST_SUNK: f64 = 0.4;

/// The props that stand whole in a world, and the kinds that they can be of.
///
/// A kind costs nothing until one of it is placed. It is then fractured on another thread.
#[derive(Clone, Debug)]
pub struct Breakables {
    rows: Table<BreakableKind>,
    /// A game's own come first, and hide rows of the same name.
    kinds: Vec<Arc<Kind>>,
    /// In the order of their ids.
    props: Vec<Breakable>,
    placed: u64,
    revision: u64,
}

impl Breakables {
    /// No props yet, and a kind for each row of the recipe's `shatter.props`.
    pub fn new(recipe: &Recipe) -> Self {
        let (rows, kinds, props) = (recipe.shatter.props.clone(), Vec::new(), Vec::new());
        let mut breakables = Self { rows, kinds, props, placed: 0, revision: 0 };
        breakables.follow_rows();
        breakables
    }

    /// Follows a recipe. Props change with their kind, and go if it has gone or is out of range.
    pub fn set_recipe(&mut self, recipe: &Recipe) {
        if self.rows != recipe.shatter.props {
            self.rows = recipe.shatter.props.clone();
            self.follow_rows();
        }
    }

    /// Adds a kind of the game's own, in place of any of that name.
    pub fn define(&mut self, kind: &str, prop: Fractured) {
        self.kinds.retain(|known| known.name != kind);
        self.kinds.insert(0, Arc::new(Kind::of_game(kind, prop)));
        self.follow_rows();
    }

    /// A kind's geometry, whole and in pieces.
    pub fn fractured(&self, kind: &str) -> Option<&Fractured> {
        self.kind(kind).map(|kind| kind.fractured())
    }

    /// Where to stand a prop at a place on the map: on the ground, or as far into it as closes the
    /// gap under it on a slope.
    pub fn footing(&self, kind: &str, world: &World, [x_m, z_m]: [f64; 2], scale: f64) -> DVec3 {
        let Some(kind) = self.kind(kind) else {
            return DVec3::new(x_m, world.height_at(x_m, z_m), z_m);
        };
        let (middle_m, reach_m) = (world.height_at(x_m, z_m), kind.base_m() * scale);
        let (straight, slant) = (reach_m, reach_m * std::f64::consts::FRAC_1_SQRT_2);
        let rim = [(straight, 0.0), (0.0, straight), (slant, slant), (slant, -slant)];
        let rim = rim.into_iter().flat_map(|(x, z)| [(x_m + x, z_m + z), (x_m - x, z_m - z)]);
        let lowest_m = rim.map(|(x, z)| world.height_at(x, z)).fold(middle_m, f64::min);
        DVec3::new(x_m, lowest_m.max(middle_m - MOST_SUNK * kind.height_m * scale), z_m)
    }

    /// Stands a prop with its foot at `position`, turned anticlockwise from above.
    ///
    /// Gives nothing for an unknown kind, a number that is not finite, a scale that is not above
    /// zero, or when 65,536 stand already.
    pub fn place(
        &mut self,
        kind: &str,
        position: DVec3,
        yaw_degrees: f64,
        scale: f64,
    ) -> Option<BreakableId> {
        let is_finite = position.is_finite() && yaw_degrees.is_finite() && scale.is_finite();
        let is_sound = is_finite && scale > 0.0 && self.props.len() < MOST_PROPS;
        let kind = Arc::clone(self.kind(kind).filter(|_| is_sound)?);
        let (id, radius_m, height_m) = (BreakableId(self.placed), 0.0, 0.0);
        let mut prop = Breakable { id, position, yaw_degrees, scale, radius_m, height_m, kind };
        prop.become_a(&Arc::clone(&prop.kind));
        self.props.push(prop);
        (self.placed, self.revision) = (self.placed + 1, stamp());
        Some(id)
    }

    /// Takes a prop away without a trace, and says whether it stood.
    pub fn remove(&mut self, id: BreakableId) -> bool {
        self.take(id).is_some()
    }

    /// Takes them all away.
    pub fn clear(&mut self) {
        self.props.clear();
        self.revision = stamp();
    }

    /// Puts all of a prop's pieces in its place and throws them, with the recipe's count of chips.
    /// `blow` is a direction, or zero. Gives the prop that stood.
    pub fn smash(
        &mut self,
        id: BreakableId,
        blow: DVec3,
        debris: &mut Debris,
    ) -> Option<Breakable> {
        let prop = self.take(id)?;
        let (Fractured { pieces, chips, .. }, options) = (prop.kind.fractured(), debris.options());
        let options = Burst { blow, yaw_degrees: prop.yaw_degrees, ..options };
        // The chips go first, so that they make way if there is no room for all.
        let middle = prop.position + DVec3::Y * prop.height_m / 2.0;
        let of_chips = Burst { scale: options.scale * prop.scale, ..options };
        debris.burst_over(prop.position.y, middle, chips, &of_chips);
        let of_pieces = Burst { count: pieces.len() as u32, scale: prop.scale, ..options };
        debris.burst(prop.position, pieces, &of_pieces);
        Some(prop)
    }

    /// The first prop whose surface a ray meets within `most_m`.
    pub fn ray_cast(&self, origin: DVec3, direction: DVec3, most_m: f64) -> Option<BreakableHit> {
        let direction = direction.try_normalize().filter(|_| origin.is_finite())?;
        let hits = self.props.iter().filter_map(|prop| {
            let distance_m = prop.distance_along(origin, direction).filter(|&it| it <= most_m)?;
            Some(BreakableHit {
                id: prop.id,
                position: origin + direction * distance_m,
                distance_m,
            })
        });
        hits.min_by(|one, other| one.distance_m.total_cmp(&other.distance_m))
    }

    /// The prop, while it stands.
    pub fn get(&self, id: BreakableId) -> Option<&Breakable> {
        self.index_of(id).map(|index| &self.props[index])
    }

    /// The props, in the order that they were placed.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Breakable> + Clone {
        self.props.iter()
    }

    /// How many stand.
    pub fn len(&self) -> usize {
        self.props.len()
    }

    /// Whether none does.
    pub fn is_empty(&self) -> bool {
        self.props.is_empty()
    }

    /// Equal revisions mean equal props.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    fn kind(&self, name: &str) -> Option<&Arc<Kind>> {
        self.kinds.iter().find(|kind| kind.name == name)
    }

    fn index_of(&self, id: BreakableId) -> Option<usize> {
        self.props.binary_search_by_key(&id, |prop| prop.id).ok()
    }

    fn take(&mut self, id: BreakableId) -> Option<Breakable> {
        let prop = self.props.remove(self.index_of(id)?);
        self.revision = stamp();
        Some(prop)
    }

    /// A kind whose row has not changed keeps its geometry.
    fn follow_rows(&mut self) {
        let rows = &self.rows;
        self.kinds.retain(|kind| kind.row().is_none_or(|row| rows.get(&kind.name) == Some(row)));
        for (name, row) in rows.iter() {
            if self.kinds.iter().all(|kind| kind.name != name) && row.validate().is_ok() {
                self.kinds.push(Arc::new(Kind::of_row(name, row)));
            }
        }
        self.props.retain_mut(|prop| {
            let kind = self.kinds.iter().find(|kind| kind.name == prop.kind.name);
            kind.inspect(|kind| prop.become_a(kind)).is_some()
        });
        self.revision = stamp();
    }
}
