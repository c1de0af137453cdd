//! Rivers as lines: as wide as they are, or else as wide as their flow earns at this scale.

use glam::{DVec2, Vec2};
use landloom_base::Grid;
use landloom_world::World;

use super::Sheet;

/// The line widths that the least and the greatest river get, however far away the view is.
const LEAST_WIDTHS: [f64; 2] = [0.35, 2.2];
/// A channel with less water than this is drawn as a dry bed.
const LEAST_WET: f32 = 0.05;

/// How much of each pixel is river, and how much dry bed; nothing until the rivers are known.
pub(super) fn coverage(world: &World, sheet: &Sheet) -> Option<Grid<Vec2>> {
    let rivers = &world.waters.as_ref()?.rivers;
    let points = rivers.iter().flat_map(|river| &river.points);
    let widest_m = points.map(|point| point.width_m).fold(f32::MIN_POSITIVE, f32::max);

    let mut coverage = Grid::from_fn(sheet.size[0], sheet.size[1], |_, _| Vec2::ZERO);
    for [from, to] in rivers.iter().flat_map(|river| river.points.array_windows()) {
        let rank = f64::from(from.width_m / widest_m).powf(0.8);
        let least = LEAST_WIDTHS[0] + (LEAST_WIDTHS[1] - LEAST_WIDTHS[0]) * rank;
        let is_wet = from.wet >= LEAST_WET;
        let width_m = if is_wet { from.wet_width_m() } else { from.width_m };
        let width_px =
            (f64::from(width_m) / sheet.pixel_m().x).max(least * f64::from(sheet.line_px));
        let ends = [from, to].map(|point| sheet.pixel_from_world(point.place_m));
        stroke(&mut coverage, ends, width_px, if is_wet { Vec2::X } else { Vec2::Y });
    }
    Some(coverage)
}

fn stroke(coverage: &mut Grid<Vec2>, [from, to]: [DVec2; 2], width_px: f64, ink: Vec2) {
    // A line thinner than a pixel is a fainter one.
    let (reach, ink) = (width_px.max(1.0) / 2.0 + 0.5, ink * width_px.min(1.0) as f32);
    let (low, high) = ((from.min(to) - reach).ceil(), from.max(to) + reach + 1.0);
    for y in low.y as usize..(high.y as usize).min(coverage.height()) {
        for x in low.x as usize..(high.x as usize).min(coverage.width()) {
            let (offset, along) = (DVec2::new(x as f64, y as f64) - from, to - from);
            let share = offset.dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
            let cover = (reach - offset.distance(along * share.clamp(0.0, 1.0))).clamp(0.0, 1.0);
            coverage[(x, y)] = coverage[(x, y)].max(ink * cover as f32);
        }
    }
}
