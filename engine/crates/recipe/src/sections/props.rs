//! Rocks, dead wood, ice, coral and small plants.

use std::sync::LazyLock;

use landloom_base::Params;

use crate::Table;

const ASSET: &str = include_str!("../../../../../assets/props.ron");
pub(super) static PROPS: LazyLock<Table<Prop>> = LazyLock::new(|| Table::built_in(ASSET, "props"));

/// A kind of rock, dead wood, ice, coral or small plant.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Prop {
    /// The size of a typical one.
    #[param(default = 1.0, range = 0.02..=100.0, log)]
    pub size_m: f32,

    /// Its colour.
    #[param(default = [0.2, 0.19, 0.17], range = 0.0..=1.0, color)]
    pub color: [f32; 3],
}
