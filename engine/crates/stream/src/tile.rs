//! Samples the surface over one hex.

use glam::{DVec2, IVec2, Vec2};
use landloom_base::Grid;
use landloom_world::World;

use crate::hex::{HALF_STEPS, Hex};

/// A tile's texels across and down. The hex's centre is the texel at half of each.
pub const TILE_TEXELS: [usize; 2] = [2 * HALF_STEPS.x as usize + 4, 2 * HALF_STEPS.y as usize + 4];
const MIDDLE: IVec2 = IVec2::new(HALF_STEPS.x + 2, HALF_STEPS.y + 2);
/// The furthest from zero that a page can say a tile's base is.
pub const MOST_BASE_M: i32 = 2047;

/// Four half floats: the rise over the tile's base, its slope east and south, and its bulge.
pub type Texel = [u16; 4];

/// What the surface adds to the spline over one hex, and for one step round it so that any point
/// of the hex can be interpolated.
pub struct Tile {
    /// Rises count from here, so that half floats keep their precision in a deep cut.
    pub base_m: i32,
    pub texels: Vec<Texel>,
}

impl Tile {
    pub fn make(world: &World, step_cells: DVec2, hex: Hex) -> Self {
        let layout = &world.ground.layout;
        let step_m = step_cells * DVec2::from(layout.spacing_m);
        let [width, height] = TILE_TEXELS;
        let offset = |column: usize, row: usize| IVec2::new(column as i32, row as i32) - MIDDLE;
        let place_m = |column: usize, row: usize| {
            let cell = (hex.centre() + offset(column, row)).as_dvec2() * step_cells;
            DVec2::from(layout.world_from_grid(cell.into()))
        };
        let rises_m = Grid::from_fn(width + 1, height + 1, |column, row| {
            if !Hex::reaches(offset(column, row), 2) {
                return 0.0;
            }
            let [x_m, z_m] = place_m(column, row).into();
            let surface_m = world.surface_at(x_m, z_m, step_m.max_element());
            (surface_m - world.ground.spline_at(x_m, z_m)) as f32
        });

        let (low_m, high_m) = (rises_m.cells().iter().filter(|&&rise_m| rise_m != 0.0))
            .fold((f32::MAX, f32::MIN), |(low, high), &rise| (low.min(rise), high.max(rise)));
        let base_m = (low_m.midpoint(high_m) as i32).clamp(-MOST_BASE_M, MOST_BASE_M);
        let texels = Grid::from_fn(width, height, |column, row| {
            if !Hex::reaches(offset(column, row), 1) {
                return [0; 4];
            }
            let here_m = rises_m[(column, row)];
            let beside_m = |x: usize, z: usize| match &world.ground.terraces {
                // Where a ramp crosses a wall the rise jumps, though the surface does not.
                Some(land) if rises_m[(x, z)] != here_m => {
                    let (own, at_m) = (land.terrace_at(place_m(column, row)), place_m(x, z));
                    let own_m =
                        || world.surface_of_terrace(own, at_m) - land.height_of_m(own, at_m);
                    if land.terrace_at(at_m) == own { rises_m[(x, z)] } else { own_m() as f32 }
                }
                _ => rises_m[(x, z)],
            };
            let before_m = Vec2::new(beside_m(column - 1, row), beside_m(column, row - 1));
            let after_m = Vec2::new(beside_m(column + 1, row), beside_m(column, row + 1));
            let slope = (after_m - before_m) / (2.0 * step_m.as_vec2());
            let bulge = ((2.0 * here_m - before_m - after_m) / step_m.as_vec2()).element_sum();
            [here_m - base_m as f32, slope.x, slope.y, bulge].map(half_float)
        });
        Self { base_m, texels: texels.into_vec() }
    }
}

/// The nearest half float. What is smaller than any normal one becomes zero.
pub fn half_float(value: f32) -> u16 {
    const EXPONENT_SHIFT: u32 = (127 - 15) << 23;
    let size = value.abs().min(65_504.0);
    if size < 1.0 / 16_384.0 {
        return 0;
    }
    let sign = (value.to_bits() >> 16) & 0x8000;
    (sign | ((size.to_bits() - EXPONENT_SHIFT + 0x1000) >> 13)) as u16
}
