//! Caves, mines and sewers, as networks of passages. Their meshes are made from these alone.

use glam::DVec3;
use landloom_base::Key;

use crate::PlaceId;

/// The seven Underground sub-biomes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum CaveKind {
    /// Dripstone halls and pools.
    #[default]
    Caverns,
    /// Tubes under a volcano, with glowing vents.
    LavaTubes,
    /// Halls of crystal.
    CrystalCaves,
    /// A buried stream.
    SubterraneanRiver,
    /// Giant fungi.
    FungalGroves,
    /// Timbered galleries with rails.
    MineShafts,
    /// Brick tunnels under a city.
    Sewers,
}

/// A point on a cave's floor. Between two, the floor, the width and the height change evenly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CaveNode {
    /// The middle of the floor.
    pub floor_m: DVec3,
    /// From wall to wall.
    pub width_m: f32,
    /// From the floor to the roof.
    pub height_m: f32,
    /// The depth of the pool, stream or gutter that is sunk into part of the floor; 0 if it is dry.
    pub water_depth_m: f32,
}

/// One network of passages.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Cave {
    /// Its id, which also seeds its details.
    pub id: PlaceId,
    /// Its name.
    pub name: String,
    /// Its sub-biome.
    pub kind: CaveKind,
    /// The first lies on the open ground before the mouth, and the second is the next way in.
    pub nodes: Vec<CaveNode>,
    /// The pairs of nodes that a passage joins. Every node can be reached from the first.
    pub passages: Vec<[u32; 2]>,
    /// The resource that a mine follows.
    pub resource: Option<String>,
}

/// The underground stage's output.
#[derive(Debug)]
pub struct Underground {
    key: Key,
    caves: Vec<Cave>,
}

impl Underground {
    /// Indexes caves.
    #[doc(hidden)]
    pub fn new(key: Key, _layout: &landloom_base::Layout, caves: Vec<Cave>) -> Self {
        Self { key, caves }
    }

    /// It changes whenever the caves may have.
    pub fn key(&self) -> Key {
        self.key
    }

    /// Every cave.
    pub fn caves(&self) -> &[Cave] {
        &self.caves
    }
}
