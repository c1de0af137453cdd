//! A few measures of a world, by which its colours, haze and surroundings are scaled.

use landloom_world::Ground;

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
        let shallows_m = (size_m / 1600.0).clamp(1.5, 14.0);
        let low_border_m = quantile(&mut border_m, 0.2);
        let relief_m = (ground.max_m - base_m).max(size_m * 1e-3);
        let (mut heights_m, mut slopes) = dry_probes(ground, sea_m);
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
            steep_slope: quantile(&mut slopes, 0.9).clamp(0.5, 1.3),
            shallows_m,
        }
    }
}

fn border(ground: &Ground) -> Vec<f32> {
    let grid = &ground.height_m;
    let sides = (0..grid.height()).flat_map(|row| [grid[(0, row)], grid[(grid.width() - 1, row)]]);
    sides.chain([0, grid.height() - 1].iter().flat_map(|&row| grid.row(row)).copied()).collect()
}

/// The height and slope of dry ground, at an even spread of samples.
fn dry_probes(ground: &Ground, sea_m: f32) -> (Vec<f32>, Vec<f32>) {
    const PROBES_A_SIDE: usize = 96;
    let grid = &ground.height_m;
    let [dx_m, dz_m] = ground.layout.spacing_m.map(|spacing_m| spacing_m as f32);
    let probes = |samples: usize| (0..samples - 1).step_by(samples.div_ceil(PROBES_A_SIDE));
    (probes(grid.height()).flat_map(|row| probes(grid.width()).map(move |column| (column, row))))
        .filter(|&sample| grid[sample] >= sea_m)
        .map(|(column, row)| {
            let here_m = grid[(column, row)];
            let east = (grid[(column + 1, row)] - here_m) / dx_m;
            (here_m, east.hypot((grid[(column, row + 1)] - here_m) / dz_m))
        })
        .collect()
}

/// The value that `share` of `values` lie below; zero if there are none.
pub fn quantile(values: &mut [f32], share: f32) -> f32 {
    match values.len().checked_sub(1) {
        Some(last) => {
            *values.select_nth_unstable_by((last as f32 * share) as usize, f32::total_cmp).1
        }
        None => 0.0,
    }
}
