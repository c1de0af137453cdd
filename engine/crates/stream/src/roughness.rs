//! How much of a ring's range each part of the world earns.
//!
//! What a step leaves out is higher on steep ground than on a plain, so it stays visible from
//! further away. The map is smooth and fixed to the world, so no border shows in it.

use glam::DVec2;
use landloom_base::Grid;
use landloom_world::Ground;

use crate::tile::{TILE_TEXELS, Texel, half_float};

/// The share of the range that level ground gets.
const LEVEL_SHARE: f64 = 0.6;
/// The mean rise over run that earns all of it.
const ROUGH_SLOPE: f64 = 0.4;
const PROBES_A_SIDE: usize = 3;

/// Shares of the range. It is as large as a tile, so that it can live in a tile's slot, and its
/// first and last texels lie on the world's edges.
pub struct Roughness {
    shares: Grid<f32>,
    texels_a_cell: DVec2,
}

impl Roughness {
    pub fn of(ground: &Ground) -> Self {
        let (layout, [width, height]) = (&ground.layout, TILE_TEXELS);
        let last = DVec2::new(layout.width as f64, layout.height as f64) - 1.0;
        let texels_a_cell = (DVec2::new(width as f64, height as f64) - 1.0) / last;
        let slope = |texel: DVec2| {
            let cell = (texel / texels_a_cell).clamp(DVec2::ZERO, last - 1.0);
            let at =
                |east, south| ground.height_m[(cell.x as usize + east, cell.y as usize + south)];
            let rise_m = DVec2::new((at(1, 0) - at(0, 0)).into(), (at(0, 1) - at(0, 0)).into());
            (rise_m / DVec2::from(layout.spacing_m)).length()
        };
        let shares = Grid::from_fn(width, height, |column, row| {
            let probes = (0..PROBES_A_SIDE * PROBES_A_SIDE).map(|probe| {
                let within =
                    DVec2::new((probe % PROBES_A_SIDE) as f64, (probe / PROBES_A_SIDE) as f64);
                DVec2::new(column as f64, row as f64) + (within + 0.5) / PROBES_A_SIDE as f64 - 0.5
            });
            let mean = probes.map(slope).sum::<f64>() / (PROBES_A_SIDE * PROBES_A_SIDE) as f64;
            (LEVEL_SHARE + (1.0 - LEVEL_SHARE) * (mean / ROUGH_SLOPE).min(1.0)) as f32
        });
        Self { shares, texels_a_cell }
    }

    /// The largest share between two corners, given as columns and rows.
    pub fn most_between(&self, low: DVec2, high: DVec2) -> f32 {
        let (first, last) =
            ((low * self.texels_a_cell).floor(), (high * self.texels_a_cell).ceil());
        let columns = first.x as isize..=last.x as isize;
        (first.y as isize..=last.y as isize)
            .flat_map(|row| columns.clone().map(move |column| self.shares.clamped(column, row)))
            .fold(0.0, f32::max)
    }

    pub fn texels(&self) -> Vec<Texel> {
        self.shares.cells().iter().map(|&share| [half_float(share), 0, 0, 0]).collect()
    }
}
