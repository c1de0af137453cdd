//! Rivers as lines, more of them the nearer the view.

use glam::DVec2;
use landloom_base::Grid;
use landloom_world::World;

use super::Sheet;

/// A river shows once it drains a square of this many line widths a side.
const SOURCE_SIDE: f64 = 22.0;
/// Below this many samples, a channel follows the grid more than the land.
const LEAST_FLOW: f64 = 150.0;
/// The neighbour that each direction of the drainage names.
const STEPS: [[f64; 2]; 8] =
    [[1., 0.], [1., 1.], [0., 1.], [-1., 1.], [-1., 0.], [-1., -1.], [0., -1.], [1., -1.]];

/// How much of each pixel is river; nothing if the world has no drainage yet.
pub(super) fn coverage(world: &World, sheet: &Sheet) -> Option<Grid<f32>> {
    let (drainage, layout) = (world.drainage.as_ref()?, &world.ground.layout);
    let line_px = f64::from(sheet.line_px);
    let source = sheet.pixel_m() * line_px * SOURCE_SIDE / DVec2::from(layout.spacing_m);
    let source_flow = source.element_product().max(LEAST_FLOW);
    let [first, last] = sheet.bounds_m.map(|at_m| layout.grid_from_world(at_m.into()));
    let span = |axis: usize, samples: usize| {
        (first[axis] - 1.0) as usize..((last[axis] + 3.0) as usize).min(samples)
    };
    let pixel = |at: DVec2| sheet.pixel_from_world(layout.world_from_grid(at.into()).into());

    let mut coverage = Grid::from_fn(sheet.size[0], sheet.size[1], |_, _| 0.0);
    for row in span(1, layout.height) {
        let flows = drainage.flow.row(row);
        for column in span(0, layout.width).filter(|&at| flows[at] >= source_flow as u32) {
            let Some(&step) = STEPS.get(usize::from(drainage.direction[(column, row)])) else {
                continue;
            };
            let from = DVec2::new(column as f64, row as f64);
            let width = (0.55 * (f64::from(flows[column]) / source_flow).powf(0.3)).min(2.4);
            stroke(&mut coverage, [from, from + DVec2::from(step)].map(pixel), width * line_px);
        }
    }
    Some(coverage)
}

fn stroke(coverage: &mut Grid<f32>, [from, to]: [DVec2; 2], width_px: f64) {
    let reach = width_px / 2.0 + 0.5;
    let (low, high) = ((from.min(to) - reach).ceil(), from.max(to) + reach + 1.0);
    for y in low.y as usize..(high.y as usize).min(coverage.height()) {
        for x in low.x as usize..(high.x as usize).min(coverage.width()) {
            let (offset, along) = (DVec2::new(x as f64, y as f64) - from, to - from);
            let nearest = along * (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0);
            let cover = (reach - offset.distance(nearest)).clamp(0.0, 1.0) as f32;
            coverage[(x, y)] = coverage[(x, y)].max(cover);
        }
    }
}
