//! Measures how far a heightfield lies from the surface.
//!
//! The surface is probed on a finer grid whose triangles nest in the heightfield's. Between probes
//! it can stray by an eighth of its second difference where it is smooth, by a half at a crease
//! and by the whole at a jump, so the whole is added.

use glam::{DVec2, DVec3};
use landloom_base::Grid;

use super::Heightfield;
use crate::ErrorBounds;

/// Well under the narrowest channel's bank, and the finest detail's 3 m.
const PROBE_M: f64 = 0.125;
/// Covers the rounding of heights to `f32`, and of the surface's own sums.
const ROUNDING_M: f64 = 1e-4;

pub fn measure(field: &Heightfield) -> ErrorBounds {
    let splits = (field.step_m / PROBE_M).ceil().max(DVec2::splat(4.0)).max_element();
    let (step_m, cells) = (field.step_m / splits, field.cells() * splits as u32);
    let (columns, rows) = (cells.x as usize, cells.y as usize);
    let place_m = |column: f64, row: f64| field.area.min_m + DVec2::new(column, row) * step_m;
    let probes_m = Grid::from_fn(columns + 1, rows + 1, |column, row| {
        let place_m = place_m(column as f64, row as f64);
        field.source.height_at(place_m.x, place_m.y)
    });
    let bends_m = Grid::from_fn(columns + 1, rows + 1, |column, row| {
        let (x, z) = (column.clamp(1, columns - 1), row.clamp(1, rows - 1));
        let east_m = probes_m[(x - 1, row)] + probes_m[(x + 1, row)] - 2.0 * probes_m[(x, row)];
        let south_m =
            probes_m[(column, z - 1)] + probes_m[(column, z + 1)] - 2.0 * probes_m[(column, z)];
        DVec2::new(east_m, south_m).abs()
    });

    let (mut height_m, mut turn) = (0.0_f64, 0.0_f64);
    for (x, z) in (0..rows).flat_map(|z| (0..columns).map(move |x| (x, z))) {
        let corners = [(x, z), (x + 1, z), (x, z + 1), (x + 1, z + 1)];
        let [nw, ne, sw, se] = corners.map(|corner| probes_m[corner]);
        let bend_m = corners.iter().fold(DVec2::ZERO, |most, &corner| most.max(bends_m[corner]));
        let twist_m = (nw + se - ne - sw).abs();
        for (inset, [corner_m, east_m, south_m]) in
            [(1.0 / 3.0, [nw, ne - nw, sw - nw]), (2.0 / 3.0, [se, se - sw, se - ne])]
        {
            let (proxy_m, proxy_rise) = field.at(place_m(x as f64 + inset, z as f64 + inset));
            let rise = DVec2::new(east_m, south_m) / step_m;
            // Two flat triangles are farthest apart at a corner.
            let (leg, tilt_m) = (1.0_f64.copysign(0.5 - inset), (rise - proxy_rise) * step_m);
            let apart_m = corner_m - proxy_m + (proxy_rise * step_m).element_sum() * leg / 3.0;
            let apart_m = DVec3::new(0.0, tilt_m.x, tilt_m.y) * leg + apart_m;
            let stray_m = bend_m.max_element() + twist_m / 4.0;
            height_m = height_m.max(apart_m.abs().max_element() + stray_m);

            // On a slope, the same change of rise turns the normal less.
            let change =
                (rise - proxy_rise).length() + ((bend_m + twist_m / 2.0) / step_m).length();
            let least_rise = (proxy_rise.length() - change).max(0.0);
            turn = turn.max(change / (1.0 + least_rise * least_rise).sqrt());
        }
    }
    let turn = turn + ROUNDING_M / step_m.min_element().max(PROBE_M / 4.0);
    ErrorBounds::new(height_m + ROUNDING_M, turn.to_degrees().min(180.0))
}
