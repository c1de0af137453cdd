//! The shapes and colours of plants and rocks.

#[path = "props.rs"]
mod props;

use std::sync::LazyLock;

use landloom_base::Params;

use crate::Table;
pub use props::*;

const ASSET: &str = include_str!("../../../../../assets/species.ron");
static SPECIES: LazyLock<Table<Species>> = LazyLock::new(|| Table::built_in(ASSET, "species"));

/// A kind of tree or bush.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Species {
    /// The height of a typical one.
    #[param(default = 14.0, range = 0.1..=100.0, slider = 0.3..=50.0, log)]
    pub height_m: f32,
}

/// The shapes and colours of plants and rocks.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Flora {
    /// How many different models each species has.
    #[param(default = 3, range = 1..=8)]
    pub variants: u32,

    /// The trees and bushes.
    #[params(table, default = SPECIES.clone())]
    pub species: Table<Species>,

    /// The rocks, dead wood, ice, coral and small plants.
    #[params(table, default = PROPS.clone())]
    pub props: Table<Prop>,
}
