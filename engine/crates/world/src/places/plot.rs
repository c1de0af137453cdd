//! Pieces of land that are put to a use.

use glam::DVec2;

use super::PlaceId;

/// What a plot is for. Nothing wild grows on any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlotUse {
    /// Trodden earth, under and round a building.
    #[default]
    Yard,
    /// Cobbles: a square, a quay or a bailey.
    Square,
    /// Beds of vegetables.
    Garden,
    /// Grass: a green or a paddock.
    Pasture,
    /// Standing corn.
    Grain,
    /// Green crops in rows.
    Greens,
    /// Bare furrows.
    Ploughed,
    /// A shallow trench beside a field.
    Ditch,
}

/// A convex piece of land with four corners.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Plot {
    /// Its id.
    pub id: PlaceId,
    /// What it is for.
    pub used_as: PlotUse,
    /// The x and z of its corners, in turn. Furrows, and a ditch, run along the first side.
    pub corners_m: [DVec2; 4],
    /// The height to which it is levelled, if it is.
    pub level_m: Option<f32>,
    /// The settlement that it belongs to.
    pub settlement: Option<PlaceId>,
}

impl PlotUse {
    /// Its name in exports and queries.
    pub fn name(self) -> &'static str {
        match self {
            Self::Yard => "yard",
            Self::Square => "square",
            Self::Garden => "garden",
            Self::Pasture => "pasture",
            Self::Grain => "grain",
            Self::Greens => "greens",
            Self::Ploughed => "ploughed",
            Self::Ditch => "ditch",
        }
    }
}
