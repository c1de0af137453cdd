//! The climate stage's output.

use landloom_base::{Grid, Key, Layout};

use crate::World;

/// How warm and how wet the world is, over a year.
#[derive(Debug)]
#[non_exhaustive]
pub struct Climate {
    /// The key of the stage that made it.
    pub key: Key,
    /// Where the samples lie. It spans the ground's extent, and may be coarser.
    pub layout: Layout,
    /// From 0 to 1, for a yearly mean from -15 to 30 degrees Celsius.
    pub heat: Grid<f32>,
    /// From 0, a desert, to 1, a rain forest.
    pub moisture: Grid<f32>,
    /// The latitude of the world's centre; negative in the south.
    pub latitude_degrees: f32,
}

impl Climate {
    /// Gathers the stage's results.
    pub fn new(
        key: Key,
        layout: Layout,
        heat: Grid<f32>,
        moisture: Grid<f32>,
        latitude_degrees: f32,
    ) -> Self {
        Self { key, layout, heat, moisture, latitude_degrees }
    }

    /// The heat at a point.
    pub fn heat_at(&self, x_m: f64, z_m: f64) -> f32 {
        bilinear(&self.layout, [x_m, z_m], |at| self.heat[at])
    }

    /// The moisture at a point.
    pub fn moisture_at(&self, x_m: f64, z_m: f64) -> f32 {
        bilinear(&self.layout, [x_m, z_m], |at| self.moisture[at])
    }
}

impl World {
    /// The heat and the moisture at a point, each from 0 to 1, once the climate is known.
    pub fn climate_at(&self, x_m: f64, z_m: f64) -> Option<[f32; 2]> {
        let climate = self.climate.as_ref()?;
        Some([climate.heat_at(x_m, z_m), climate.moisture_at(x_m, z_m)])
    }
}

/// Blends the four samples round a point, or round the nearest point on the world.
pub(crate) fn bilinear(
    layout: &Layout,
    place_m: [f64; 2],
    sample: impl Fn((usize, usize)) -> f32,
) -> f32 {
    let split = |at: f64, samples: usize| {
        let at = at.clamp(0.0, (samples - 1) as f64);
        let cell = (at as usize).min(samples - 2);
        (cell, (at - cell as f64) as f32)
    };
    let [column, row] = layout.grid_from_world(place_m);
    let ((column, east), (row, south)) = (split(column, layout.width), split(row, layout.height));
    let along = |row| sample((column, row)) * (1.0 - east) + sample((column + 1, row)) * east;
    along(row) * (1.0 - south) + along(row + 1) * south
}
