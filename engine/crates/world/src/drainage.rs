//! The drainage stage's output.

use landloom_base::{Grid, Key};

/// Where water stands and where it runs. Its grids have the ground's layout.
#[derive(Debug)]
#[non_exhaustive]
pub struct Drainage {
    /// The key of the stage that made it.
    pub key: Key,
    /// The exact depression fill: 8-connected, with the border and the sea as outlets.
    pub filled_m: Grid<f32>,
    /// The neighbour that each sample drains to: 0 is east, on clockwise to 7, north-east.
    /// An outlet has 8.
    pub direction: Grid<u8>,
    /// The samples that drain through each one, itself included.
    pub flow: Grid<u32>,
    /// The surface of the sea and the lakes; NaN where dry.
    pub water_m: Grid<f32>,
    /// The number of lakes.
    pub lakes: usize,
}

impl Drainage {
    /// Gathers the stage's results.
    pub fn new(
        key: Key,
        filled_m: Grid<f32>,
        direction: Grid<u8>,
        flow: Grid<u32>,
        water_m: Grid<f32>,
        lakes: usize,
    ) -> Self {
        Self { key, filled_m, direction, flow, water_m, lakes }
    }
}
