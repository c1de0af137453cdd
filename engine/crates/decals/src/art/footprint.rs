//! The print of a right boot, toe up. Most of it is relief, so it takes the colours of any ground.

use glam::{Vec2, Vec3};

use super::noise::{rough, smooth};
use super::{DecalImage, Paint, ease};

const SHADE: Vec3 = Vec3::new(0.028, 0.022, 0.02);

pub fn image() -> DecalImage {
    DecalImage::painted(0.5, paint)
}

/// The distance to a line whose radius goes from one end's to the other's.
fn taper(at: Vec2, [from, to]: [(f32, f32, f32); 2]) -> f32 {
    let (offset, along) = (at - Vec2::new(from.0, from.1), Vec2::new(to.0 - from.0, to.1 - from.1));
    let share = (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0);
    offset.distance(along * share) - (from.2 + (to.2 - from.2) * share)
}

/// From 1 in the middle of each of a row of bars, 1 apart, to 0 between them.
fn bars(along: f32, share: f32) -> f32 {
    ease(0.5 * share + 0.11, 0.5 * share - 0.11, ((along + 64.0).fract() - 0.5).abs())
}

fn paint(at: Vec2) -> Paint {
    let (crumbs, lumps) = (rough(at * 17.0, 1), smooth(at * 4.5, 5));
    let toes = taper(at, [(0.0, 0.3, 0.315), (-0.04, 0.6, 0.23)]);
    let waist = taper(at, [(0.0, 0.3, 0.315), (0.04, -0.2, 0.19)]);
    let heel = taper(at, [(0.025, -0.3, 0.21), (0.01, -0.6, 0.235)]);
    let outline = toes.min(waist).min(heel) + 0.008 * crumbs;
    // The arch of the sole hardly touches.
    let arch = ease(-0.37, -0.33, at.y + 0.3 * at.x * at.x) * ease(-0.04, -0.2, at.y);
    let sunk = ease(0.025, -0.035, outline) * (1.0 - 0.75 * arch);

    let aside = (at.x + 0.045 * at.y - 0.005).abs();
    let lugs = bars((at.y + 0.55 * aside) * 7.0, 0.58) * ease(0.012, 0.04, aside);
    let tread = lugs * ease(-0.015, -0.05, outline) * (1.0 - arch) * ease(-1.1, -0.1, lumps);
    let edge = ease(0.495, 0.42, at.x.abs()) * ease(0.995, 0.92, at.y.abs());
    let rim = ease(-0.01, 0.045, outline) * ease(0.16, 0.04, outline) * edge;

    let mut paint = Paint::default();
    paint.cover(SHADE, sunk * (0.42 + 0.26 * tread + 0.05 * crumbs));
    paint.height = rim * (0.02 + 0.008 * lumps + 0.006 * crumbs) - 0.045 * sunk - 0.014 * tread;
    paint.glow = sunk * (0.4 + 0.6 * tread);
    paint.pressed = ease(0.2, 0.08, outline) * edge;
    paint
}
