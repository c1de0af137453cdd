//! Where a world's land lies on the chart, and how the biomes share it.

use std::collections::HashMap;

use landloom_engine::recipe::{Biomes, Setting};
use landloom_engine::{Grid, World};

/// The chart's cells across and up.
pub const CELLS: [usize; 2] = [84, 56];
/// The most places along a side of the world that are plotted.
const PROBES: usize = 192;

pub struct Survey {
    /// How many probes of dry land have each heat and moisture.
    pub land: Grid<u32>,
    /// Each sub-biome's share of the world.
    shares: HashMap<String, f32>,
}

impl Survey {
    /// Nothing until the world has its climate and its cover.
    pub fn of(world: &World) -> Option<Self> {
        let (climate, cover) = (world.climate.as_ref()?, world.cover.as_ref()?);
        let (layout, mut land) = (cover.layout, Grid::from_fn(CELLS[0], CELLS[1], |_, _| 0));
        let stride = layout.width.max(layout.height).div_ceil(PROBES);
        for row in (0..layout.height).step_by(stride) {
            let columns = (0..layout.width).step_by(stride);
            for column in columns.filter(|&column| cover.water[(column, row)] < 128) {
                let [x_m, z_m] = layout.world_from_grid([column as f64, row as f64]);
                let cell =
                    |value: f32, cells: usize| ((value * cells as f32) as usize).min(cells - 1);
                let (heat, moisture) = (climate.heat_at(x_m, z_m), climate.moisture_at(x_m, z_m));
                land[(cell(heat, CELLS[0]), cell(moisture, CELLS[1]))] += 1;
            }
        }
        let shares = cover.biomes.iter().zip(cover.biome_shares());
        Some(Self {
            land,
            shares: shares.map(|(it, share)| (it.name.clone(), share as f32)).collect(),
        })
    }

    /// The share of the land of each row of `biomes.subs`. Those under the sea have none.
    pub fn land_shares(&self, biomes: &Biomes) -> Vec<Option<f32>> {
        let share = |name| self.shares.get(name).copied().unwrap_or(0.0);
        let shares =
            biomes.subs.iter().map(|(name, it)| (it.setting != Setting::Sea).then(|| share(name)));
        let land = shares.clone().flatten().sum::<f32>().max(f32::MIN_POSITIVE);
        shares.map(|share| Some(share? / land)).collect()
    }
}
