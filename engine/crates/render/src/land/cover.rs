//! The stages' grids, resampled onto one map for the ground's colours and the overlays.

use landloom_base::{Grid, Layout};
use landloom_world::{Field, FieldSample, World};

use crate::parallel::both;

/// The layout of a map of the world with at most `most` texels along a side.
pub fn map_layout(world: &World, most: usize) -> Layout {
    let layout = &world.ground.layout;
    let stride = layout.width.max(layout.height).div_ceil(most.max(2));
    let [width, height] = [layout.width, layout.height].map(|n| n.div_ceil(stride).max(2));
    let [size_x_m, size_z_m] = layout.size_m();
    Layout::new(width, height, [size_x_m / (width - 1) as f64, size_z_m / (height - 1) as f64])
}

/// Calls `value` with the column and row of the ground's sample nearest to each texel of `map`.
pub fn nearest<T>(world: &World, map: &Layout, value: impl Fn(usize, usize) -> T) -> Grid<T> {
    let layout = &world.ground.layout;
    let axis = |texels: usize, samples: usize| -> Vec<usize> {
        (0..texels).map(|i| (i * (samples - 1) + (texels - 1) / 2) / (texels - 1)).collect()
    };
    let (columns, rows) = (axis(map.width, layout.width), axis(map.height, layout.height));
    Grid::from_fn(map.width, map.height, |x, y| value(columns[x], rows[y]))
}

/// One of the field's values at each texel, from 0 to 1.
pub fn field_values(field: &Field, map: &Layout, value: impl Fn(&FieldSample) -> u16) -> Grid<f32> {
    let samples = &field.samples;
    let axis = |texels: usize, samples: usize| -> Vec<(usize, f32)> {
        let place = |i: usize| i as f32 * (samples - 1) as f32 / (texels - 1) as f32;
        let cell = |at: f32| (at as usize).min(samples - 2);
        (0..texels).map(place).map(|at| (cell(at), at - cell(at) as f32)).collect()
    };
    let (columns, rows) = (axis(map.width, samples.width()), axis(map.height, samples.height()));
    Grid::from_fn(map.width, map.height, |x, y| {
        let ((column, u), (row, v)) = (columns[x], rows[y]);
        let at = |column, row| f32::from(value(&samples[(column, row)]));
        let along = |row| at(column, row) * (1.0 - u) + at(column + 1, row) * u;
        (along(row) * (1.0 - v) + along(row + 1) * v) / f32::from(u16::MAX)
    })
}

/// The powers of ten that [`flow_values`] spans, up to the whole world's area.
pub const FLOW_DECADES: f32 = 6.0;

/// The logarithm of the drained area, from 0 to 1. Each texel takes the largest flow that it
/// covers, so that no river breaks up.
pub fn flow_values(flow: &Grid<u32>, map: &Layout) -> Grid<f32> {
    let covered = |texels: usize, n: usize| -> Vec<_> {
        (0..texels).map(|i| i * n / texels..(i + 1) * n / texels).collect()
    };
    let (columns, rows) = (covered(map.width, flow.width()), covered(map.height, flow.height()));
    let samples = flow.cells().len() as f32;
    Grid::from_fn(map.width, map.height, |x, y| {
        let most = rows[y].clone().flat_map(|row| &flow.row(row)[columns[x].clone()]).max();
        1.0 + (most.map_or(1.0, |&most| most as f32) / samples).log10() / FLOW_DECADES
    })
}

pub fn byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

/// Sediment, flow, moisture and rockiness, with a middling value for what the world lacks.
pub fn cover(world: &World) -> Grid<[u8; 4]> {
    const MOST_TEXELS: usize = 1100;
    let map = map_layout(world, MOST_TEXELS);
    let of_field = |value: fn(&FieldSample) -> u16| {
        world.field.as_ref().map(|field| field_values(field, &map, value))
    };
    let sediment = |column, row| world.ground.sediment.as_ref().map_or(0, |all| all[(column, row)]);
    let ((mut cover, flow), (moisture, rockiness)) = both(
        || {
            both(
                || nearest(world, &map, |column, row| [sediment(column, row), 0, 128, 128]),
                || world.drainage.as_ref().map(|drainage| flow_values(&drainage.flow, &map)),
            )
        },
        || both(|| of_field(|sample| sample.moisture), || of_field(|sample| sample.rockiness)),
    );
    for (channel, values) in [(1, flow), (2, moisture), (3, rockiness)] {
        let values = values.as_ref().map_or(&[][..], Grid::cells);
        (cover.cells_mut().iter_mut().zip(values)).for_each(|(t, &v)| t[channel] = byte(v));
    }
    cover
}
