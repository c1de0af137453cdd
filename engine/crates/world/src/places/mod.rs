//! What people have built: settlements, roads, bridges, structures and plots.

mod id;
mod plot;
mod road;
mod settlement;
mod structure;

use landloom_base::Key;

pub use id::PlaceId;
pub use plot::{Plot, PlotUse};
pub use road::{Bridge, Paving, Road, RoadPoint, RoadRank};
pub use settlement::{Settlement, SettlementKind};
pub use structure::{BuildingStyle, Structure, StructureKind};

/// Settlements and roads as plain lists, before they are indexed.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Works {
    /// By falling rank.
    pub settlements: Vec<Settlement>,
    /// The ways between settlements, and the streets within them.
    pub roads: Vec<Road>,
    /// Where roads cross water.
    pub bridges: Vec<Bridge>,
    /// Buildings, walls, fences, docks and ruins.
    pub structures: Vec<Structure>,
    /// Pads, squares, gardens and fields.
    pub plots: Vec<Plot>,
}

/// The places stage's output: [`Works`], indexed by place.
#[derive(Debug)]
pub struct Places {
    key: Key,
    works: Works,
}

impl Places {
    /// Indexes the works.
    #[doc(hidden)]
    pub fn new(key: Key, _layout: &landloom_base::Layout, works: Works) -> Self {
        Self { key, works }
    }

    /// It changes whenever the works may have.
    pub fn key(&self) -> Key {
        self.key
    }

    /// Everything that was built.
    pub fn works(&self) -> &Works {
        &self.works
    }
}
