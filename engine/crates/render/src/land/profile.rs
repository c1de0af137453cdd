//! A few measures of a world, by which its colours, haze and surroundings are scaled.

use landloom_world::Ground;
pub use landloom_world::paint::quantile;
use landloom_world::paint::{dry_probes, shallows_m, steep_slope};

/// A few measures of the ground.
#[derive(Clone, Copy, Debug)]
pub struct Profile {
    /// The longer side.
    pub size_m: f32,
    /// The lowest dry ground.
    pub base_m: f32,
    /// From there to the highest; never zero.
    pub relief_m: f32,
    /// The share of the relief that a fifth of the dry land lies above.
    pub high_ground: f32,
    /// Whether the sea runs all the way round.
    pub is_island: bool,
    /// The height that the land beyond the edge settles to.
    pub surround_m: f32,
    /// How far beyond the edge anything is drawn.
    pub surround_reach_m: f32,
    /// The rise over run that only a tenth of the land exceeds, within reason.
    pub steep_slope: f32,
    /// The depth of water that hides most of its bed.
    pub shallows_m: f32,
}

impl Profile {
    pub fn of(ground: &Ground) -> Self {
        let [size_x_m, size_z_m] = ground.layout.size_m();
        let size_m = size_x_m.max(size_z_m) as f32;
        let sea_m = ground.sea_level_m.unwrap_or(f32::MIN);
        let base_m = ground.min_m.max(sea_m);

        let mut border_m = border(ground);
        let is_island = quantile(&mut border_m, 0.99) < sea_m;
        let shallows_m = shallows_m(size_m);
        let low_border_m = quantile(&mut border_m, 0.2);
        let relief_m = (ground.max_m - base_m).max(size_m * 1e-3);
        let mut heights_m = dry_probes(ground).0;
        Self {
            size_m,
            base_m,
            relief_m,
            high_ground: ((quantile(&mut heights_m, 0.8) - base_m) / relief_m).clamp(0.0, 1.0),
            is_island,
            surround_m: if is_island {
                low_border_m.min(sea_m - 8.0 * shallows_m)
            } else {
                low_border_m
            },
            surround_reach_m: size_m * if is_island { 0.15 } else { 3.0 },
            steep_slope: steep_slope(ground),
            shallows_m,
        }
    }
}

fn border(ground: &Ground) -> Vec<f32> {
    let grid = &ground.height_m;
    let sides = (0..grid.height()).flat_map(|row| [grid[(0, row)], grid[(grid.width() - 1, row)]]);
    sides.chain([0, grid.height() - 1].iter().flat_map(|&row| grid.row(row)).copied()).collect()
}
