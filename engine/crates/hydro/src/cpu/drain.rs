//! The drainage stage.

use bytemuck::{cast_slice_mut, zeroed_vec};
use landloom_base::Grid;
use rayon::prelude::*;

use super::HollowRouter;
use super::descent::descend;
use super::regions::Regions;
use crate::direction::{OUTLET, PIT};
use crate::drainage::{DrainageRules, Drained, LEAST_DROP_M};
use crate::order::{height_from_rank, rank_from_height};

/// Finds the sea, the fill, the rivers and the lakes of finite heights, at least 2 by 2.
pub fn drain(ground_m: &Grid<f32>, rules: &DrainageRules) -> Drained {
    let (width, height, cells) = (ground_m.width(), ground_m.height(), ground_m.cells().len());
    let sea = rules.sea_level_m.map(|level_m| (find_sea(ground_m, level_m), level_m));
    let mut direction = outlets(width, height, sea.as_ref().map(|(sea, _)| sea));
    descend(ground_m, rules.slope_weights(), &mut direction);

    // Fresh memory is a large part of the cost, so the outputs serve as scratch until they are due.
    let mut water_m = Grid::from_vec(width, height, zeroed_vec::<f32>(cells));
    let mut filled_m = Grid::from_vec(width, height, zeroed_vec::<f32>(cells));
    let ranks: &mut [i32] = cast_slice_mut(water_m.cells_mut());
    (&mut *ranks, ground_m.cells())
        .into_par_iter()
        .for_each(|(rank, &ground_m)| *rank = rank_from_height(ground_m));
    let mut router = HollowRouter::default();
    router.route(ranks, &mut direction, Some(cast_slice_mut(filled_m.cells_mut())));
    (filled_m.cells_mut(), ground_m.cells()).into_par_iter().for_each(|(filled_m, &ground_m)| {
        let level_m = height_from_rank(filled_m.to_bits() as i32);
        *filled_m = if level_m > ground_m { level_m } else { ground_m };
    });

    // Shores and sills follow the water's surface; only its flats keep the carved directions.
    descend(&filled_m, rules.slope_weights(), &mut direction);
    let HollowRouter { mut tree, basins: mut flow } = router;
    tree.rebuild(&direction);
    tree.accumulate(None, super::fit(&mut flow, cells));
    drop(tree);

    let lakes = find_lakes(ground_m, &filled_m, rules);
    water_m.cells_mut().par_chunks_mut(width).enumerate().for_each(|(row, water_m)| {
        water_m.fill(f32::NAN);
        for span in lakes.spans(row) {
            water_m[span.clone()].copy_from_slice(&filled_m.row(row)[span]);
        }
        if let Some((sea, level_m)) = &sea {
            sea.spans(row).for_each(|span| water_m[span].fill(*level_m));
        }
    });
    let flow = Grid::from_vec(width, height, flow);
    Drained { filled_m, direction, flow, water_m, lakes: lakes.count }
}

fn find_sea(ground_m: &Grid<f32>, level_m: f32) -> Regions {
    let (width, cells) = (ground_m.width(), ground_m.cells());
    let on_border = |cell: usize| {
        cell < width || cell >= cells.len() - width || (cell as u32 + 1) % (width as u32) < 2
    };
    Regions::find([width, ground_m.height()], 1, |cell| cells[cell] < level_m, on_border)
}

fn find_lakes(ground_m: &Grid<f32>, filled_m: &Grid<f32>, rules: &DrainageRules) -> Regions {
    let depth_m = |cell: usize| filled_m.cells()[cell] - ground_m.cells()[cell];
    Regions::find(
        [ground_m.width(), ground_m.height()],
        rules.min_lake_samples,
        |cell| depth_m(cell) > 0.0,
        |cell| depth_m(cell).max(LEAST_DROP_M) >= rules.min_lake_depth_m,
    )
}

/// Outlets on the border and the sea, and pits elsewhere.
fn outlets(width: usize, height: usize, sea: Option<&Regions>) -> Grid<u8> {
    let mut codes = zeroed_vec(width * height);
    codes.par_chunks_mut(width).enumerate().for_each(|(row, codes)| {
        codes.fill(OUTLET);
        if row != 0 && row != height - 1 {
            codes[1..width - 1].fill(PIT);
        }
        for span in sea.into_iter().flat_map(|sea| sea.spans(row)) {
            codes[span].fill(OUTLET);
        }
    });
    Grid::from_vec(width, height, codes)
}
