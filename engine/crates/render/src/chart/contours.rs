//! Lines of equal height.

use glam::DVec2;
use landloom_world::World;

use super::Sheet;

/// How far apart contours lie on the world's steeper ground, in line widths.
const SPACING: f64 = 4.5;
/// Every fifth contour is heavier.
const INDEX: f32 = 5.0;

/// The smallest of 1, 2, 5, 10, 20 and so on that is at least `least`, which is above 0.
pub fn round_step(least: f64) -> f64 {
    let decade = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().find(|step| step * decade >= least).unwrap_or(10.0) * decade
}

/// An interval that suits the scale. It is judged over the whole world, so panning leaves it alone.
pub(super) fn interval_m(world: &World, sheet: &Sheet) -> f64 {
    const PROBES: u32 = 32;
    let ground = &world.ground;
    let line_m = sheet.pixel_m().max_element() * f64::from(sheet.line_px);
    let rise = |probe: u32| {
        let cell = DVec2::new((probe % PROBES).into(), (probe / PROBES).into());
        let at = ((cell + 0.5) / f64::from(PROBES) - 0.5) * DVec2::from(ground.layout.size_m());
        let across = |by: DVec2| {
            world.top_at(at.x + by.x, at.y + by.y) - world.top_at(at.x - by.x, at.y - by.y)
        };
        across(DVec2::X * line_m).hypot(across(DVec2::Y * line_m)) / 2.0
    };
    let mut rises_m: Vec<_> = (0..PROBES * PROBES).map(rise).filter(|&rise| rise > 0.0).collect();
    rises_m.sort_by(f64::total_cmp);
    let steep_m = rises_m.get(rises_m.len() * 6 / 10).copied().unwrap_or(0.0);
    round_step((steep_m * SPACING).max(f64::from(ground.max_m - ground.min_m) / 500.0).max(0.1))
}

/// How dark a pixel's contour is, from 0 to 1. The ground rises by `rise_m` across a line's width.
pub(super) fn ink(height_m: f32, rise_m: f32, interval_m: f32) -> f32 {
    // Level ground at a round height is not one wide line.
    if rise_m < interval_m * 1e-5 {
        return 0.0;
    }
    let line = |interval_m: f32, half_width: f32| {
        let off_m = (height_m - (height_m / interval_m).round() * interval_m).abs();
        // On a cliff the lines would merge into a blot, so they fade.
        let room = (interval_m / rise_m / 2.0 - 0.75).clamp(0.0, 1.0);
        (half_width + 0.5 - off_m / rise_m).clamp(0.0, 1.0) * room
    };
    (line(interval_m, 0.4) * 0.36).max(line(interval_m * INDEX, 0.6) * 0.58)
}
