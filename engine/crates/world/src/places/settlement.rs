//! Cities, towns, villages and castles.

use glam::{DVec2, DVec3};

use super::{BuildingStyle, PlaceId};

/// A settlement's rank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum SettlementKind {
    /// Walled, with gates and a square.
    City,
    /// Houses along several streets.
    Town,
    /// Huts and gardens among fields.
    #[default]
    Village,
    /// A keep within walls, on high ground.
    Castle,
}

/// A place where people live.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Settlement {
    /// Its id.
    pub id: PlaceId,
    /// Its name, which no other in the world has.
    pub name: String,
    /// Its rank.
    pub kind: SettlementKind,
    /// Its square, green or bailey, where the roads meet.
    pub position_m: DVec3,
    /// Its lanes and walls lie within this of its position. Houses straggle on along its roads.
    pub radius_m: f32,
    /// What it is built of.
    pub style: BuildingStyle,
    /// The x and z of the shore where it has its harbour.
    pub harbour_m: Option<DVec2>,
}

impl SettlementKind {
    /// Its name in exports and queries.
    pub fn name(self) -> &'static str {
        match self {
            Self::City => "city",
            Self::Town => "town",
            Self::Village => "village",
            Self::Castle => "castle",
        }
    }
}
