//! What the drainage stage takes and gives, on either device.

use landloom_base::Grid;

use crate::direction::STEPS;

/// Smaller drops count as this one, so that a GPU which flushes denormals gets the same slopes.
pub(crate) const LEAST_DROP_M: f32 = 1e-25;

/// How to read a height grid as sea, lakes and rivers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrainageRules {
    /// The distance between samples along x and z.
    pub spacing_m: [f64; 2],
    /// Ground below this level is sea if it connects to the border.
    pub sea_level_m: Option<f32>,
    /// A hollow is a lake only if it is somewhere this deep.
    pub min_lake_depth_m: f32,
    /// A hollow is a lake only if it covers this many samples.
    pub min_lake_samples: u32,
}

impl DrainageRules {
    /// What a drop in each direction is multiplied by to compare it as a slope.
    pub(crate) fn slope_weights(&self) -> [f32; 8] {
        // Times the least drop, this is still a normal number.
        const LEAST_WEIGHT: f32 = 1e-9;
        let [x_m, z_m] = self.spacing_m;
        STEPS.map(|[column, row]| {
            let (along_x_m, along_z_m) = (column as f64 * x_m, row as f64 * z_m);
            let distance_m = (along_x_m * along_x_m + along_z_m * along_z_m).sqrt();
            ((x_m.min(z_m) / distance_m) as f32).max(LEAST_WEIGHT)
        })
    }
}

/// Where water stands and where it runs. Its grids have the ground's size.
#[derive(Debug)]
pub struct Drained {
    /// The exact depression fill: 8-connected, with the border and the sea as outlets.
    pub filled_m: Grid<f32>,
    /// The [`direction`](crate::direction) that each sample drains in. None is a pit.
    pub direction: Grid<u8>,
    /// The samples that drain through each one, itself included.
    pub flow: Grid<u32>,
    /// The surface of the sea and the lakes; NaN where dry.
    pub water_m: Grid<f32>,
    /// The number of lakes.
    pub lakes: usize,
}
