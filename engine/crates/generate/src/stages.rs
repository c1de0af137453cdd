//! A build, as the list of its stages.

use std::sync::Arc;

use landloom_base::{Key, Layout};
use landloom_recipe::Recipe;
use landloom_world::{Detail, Elevation, Ground, World};

use crate::machine::Machine;
use crate::worker::{Work, Worker};
use crate::{
    below, climate, cover, drainage, field, ground, landforms, places, scatter, terraces, waters,
};

pub const FIELD: &str = "field";
pub const EROSION: &str = "erosion";
pub const LANDFORMS: &str = "landforms";
pub const TERRACES: &str = "terraces";
pub const DRAINAGE: &str = "drainage";
pub const CLIMATE: &str = "climate";
pub const WATERS: &str = "waters";
pub const PLACES: &str = "places";
pub const COVER: &str = "cover";
pub const RESOURCES: &str = "resources";
pub const UNDERGROUND: &str = "underground";
pub const SCATTER: &str = "scatter";

/// A world to build.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    /// Its recipe, which must be valid.
    pub recipe: &'a Recipe,
    /// The ground that the recipe imports, if it imports any.
    pub elevation: Option<&'a Elevation>,
}

impl Order<'_> {
    /// The finished ground's layout.
    pub(crate) fn layout(&self) -> Layout {
        let world = &self.recipe.world;
        let asked = || Layout::covering(world.extent_m(), world.resolution as usize);
        self.elevation.map_or_else(asked, |elevation| elevation.layout)
    }

    /// The world's extent. It is the recipe's own, since a layout's depends on rounding.
    pub(crate) fn extent_m(&self) -> [f64; 2] {
        self.elevation.map_or(self.recipe.world.extent_m(), |elevation| elevation.layout.size_m())
    }

    pub(crate) fn stages(&self) -> Vec<&'static str> {
        let is_on = |&stage: &&str| match stage {
            EROSION => self.recipe.erosion.enabled,
            LANDFORMS => self.recipe.landforms.enabled,
            TERRACES => self.recipe.terraces.enabled,
            PLACES => self.recipe.settlements.enabled,
            RESOURCES => self.recipe.resources.enabled,
            UNDERGROUND => self.recipe.underground.enabled,
            SCATTER => self.recipe.vegetation.enabled,
            _ => true,
        };
        [
            FIELD,
            EROSION,
            LANDFORMS,
            TERRACES,
            DRAINAGE,
            CLIMATE,
            WATERS,
            PLACES,
            COVER,
            RESOURCES,
            UNDERGROUND,
            SCATTER,
        ]
        .into_iter()
        .filter(is_on)
        .collect()
    }
}

pub fn build<M: Machine>(worker: &mut Worker<M>, order: Order) -> Work<World> {
    let field = field::traits(worker, order)?;
    let partial = |ground: Arc<Ground>| {
        let mut world = World::new(ground);
        world.field = Some(field.clone());
        let detail = &order.recipe.detail;
        world.detail =
            Detail::new(order.recipe.seed, if detail.enabled { detail.amount } else { 0.0 });
        world.georeference = order.elevation.and_then(|elevation| elevation.georeference.clone());
        world
    };
    let whole = |worker: &mut Worker<M>, ground: Arc<Ground>, keep: bool| {
        let ground = landforms::add(worker, order, &field, ground, keep)?;
        let mut world = partial(terraces::cut(worker, order, ground, keep)?);
        let drainage = drainage::drain(worker, order, (&world.ground, &field), keep)?;
        let land = (&*world.ground, &*field, &*drainage);
        let climate = climate::make(worker, order, land, keep)?;
        (world.drainage, world.climate) = (Some(drainage.clone()), Some(climate.clone()));
        if keep {
            world.waters = Some(waters::make(worker, order, &world.ground, &drainage, &climate)?);
            world.places = places::make(worker, order, &world)?;
        }
        let (waters, places) = (world.waters.as_deref(), world.places.as_deref());
        world.cover = Some(cover::make(worker, order, land, &climate, waters, places)?);
        Ok(world)
    };

    let ground = ground::shape(worker, order, &|worker, coarse| whole(worker, coarse, false))?;
    let mut world = whole(worker, ground, true)?;
    world.resources = below::resources(worker, order, &world)?;
    world.underground = below::underground(worker, order, &world)?;
    world.scatter = scatter::make(worker, order, &world)?;
    Ok(world)
}

/// The key of a stage's result on a layout.
pub fn key_on(layout: &Layout, subject: &str, upstream: Key) -> Key {
    let sized = Key::builder(subject).number(layout.width as u64).number(layout.height as u64);
    sized.float(layout.spacing_m[0]).float(layout.spacing_m[1]).key(upstream).finish()
}
