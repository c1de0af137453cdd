//! Where a grid's samples lie in the world.

/// The most samples that a world has along either side.
pub const MAX_SAMPLES_A_SIDE: usize = 8192;

/// A grid's size and spacing. Samples are vertices: the first and last lie on the world's edges.
///
/// The world's centre is the origin; x runs east and z runs south.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layout {
    /// Samples from west to east; at least 2.
    pub width: usize,
    /// Samples from north to south; at least 2.
    pub height: usize,
    /// The distance between samples along x and z.
    pub spacing_m: [f64; 2],
}

impl Layout {
    /// A layout with the given spacing along x and z.
    pub fn new(width: usize, height: usize, spacing_m: [f64; 2]) -> Self {
        Self { width, height, spacing_m }
    }

    /// The layout that covers `size_m` with `samples` along the longer side, and cells as nearly
    /// square as whole counts allow.
    pub fn covering(size_m: [f64; 2], samples: usize) -> Self {
        let longer_m = size_m[0].max(size_m[1]);
        let cells =
            size_m.map(|side_m| ((samples - 1) as f64 * side_m / longer_m).round().max(2.0));
        Self::new(
            cells[0] as usize + 1,
            cells[1] as usize + 1,
            [size_m[0] / cells[0], size_m[1] / cells[1]],
        )
    }

    /// The number of samples.
    pub fn samples(&self) -> usize {
        self.width * self.height
    }

    /// The world's extent along x and z.
    #[inline]
    pub fn size_m(&self) -> [f64; 2] {
        [(self.width - 1) as f64 * self.spacing_m[0], (self.height - 1) as f64 * self.spacing_m[1]]
    }

    /// The x and z of a column and row, which may be fractional.
    #[inline]
    pub fn world_from_grid(&self, [column, row]: [f64; 2]) -> [f64; 2] {
        [
            (column - (self.width - 1) as f64 / 2.0) * self.spacing_m[0],
            (row - (self.height - 1) as f64 / 2.0) * self.spacing_m[1],
        ]
    }

    /// The fractional column and row at an x and z.
    #[inline]
    pub fn grid_from_world(&self, [x_m, z_m]: [f64; 2]) -> [f64; 2] {
        [
            x_m / self.spacing_m[0] + (self.width - 1) as f64 / 2.0,
            z_m / self.spacing_m[1] + (self.height - 1) as f64 / 2.0,
        ]
    }

    /// Whether an x and z lie on the world, edges included.
    pub fn contains(&self, [x_m, z_m]: [f64; 2]) -> bool {
        // A millimetre of slack, so that an edge typed in rounded metres still counts.
        let [half_x_m, half_z_m] = self.size_m().map(|side_m| side_m / 2.0 + 1e-3);
        x_m.abs() <= half_x_m && z_m.abs() <= half_z_m
    }
}
