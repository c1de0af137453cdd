//! A charred hollow, with rays of soot and embers.

use glam::{Vec2, Vec3};

use super::noise::{cell, rough, smooth};
use super::{DecalImage, Paint, ease};

const SINGED: Vec3 = Vec3::new(0.06, 0.034, 0.013);
const SOOT: Vec3 = Vec3::new(0.014, 0.012, 0.011);
const ASH: Vec3 = Vec3::new(0.15, 0.145, 0.14);
const EMBER: Vec3 = Vec3::new(0.4, 0.06, 0.005);

pub fn image() -> DecalImage {
    DecalImage::painted(1.0, paint)
}

fn paint(at: Vec2) -> Paint {
    let (radius, mut paint) = (at.length(), Paint::default());
    if radius > 0.99 {
        return paint;
    }
    let (heading, lumps, grit) = (at / radius, rough(at * 5.0, 1), rough(at * 26.0, 5));
    // Noise round a circle changes with the heading alone, and so makes rays.
    let rays = 0.55 * smooth(heading * 2.3 + 7.0, 9)
        + 0.5 * smooth(heading * (7.0 + 0.7 * radius), 10)
        + 0.3 * smooth(heading * (21.0 + 2.0 * radius), 11);
    let out = radius * (1.0 - 0.36 * rays * ease(0.15, 0.55, radius)) + 0.04 * lumps;
    let edge = ease(0.99, 0.8, radius);
    paint.cover(SINGED, 0.85 * ease(0.92, 0.5, out + 0.06 * grit) * edge);
    paint.cover(SOOT, 0.97 * ease(0.76, 0.36, out + 0.05 * grit) * edge);
    paint.pressed = ease(0.85, 0.5, out) * edge;

    let bowl = radius * (1.0 + 0.13 * smooth(heading * 1.7, 12)) + 0.025 * lumps;
    let rim = ease(0.2, 0.36, bowl) * ease(0.58, 0.36, bowl);
    paint.cover(ASH, 0.5 * rim * ease(-0.2, 0.9, 0.7 * rays + 0.5 * lumps + 0.6 * grit));
    paint.height = 0.022 * rim * (1.0 + 0.4 * rays) - 0.03 * ease(0.38, 0.0, bowl)
        + paint.pressed * (0.003 * rays * ease(0.25, 0.5, radius) + 0.005 * lumps + 0.0018 * grit);

    let crusted = ease(0.36, 0.24, bowl);
    if crusted > 0.0 {
        let plate = cell(at * 11.0 + Vec2::new(0.3 * lumps, 0.12 * grit), 14);
        let gap = ease(0.075, 0.01, plate.depth) * crusted;
        paint.height -= 0.005 * ease(0.16, 0.0, plate.depth) * crusted;
        let ashen = ease(0.0, 0.3, plate.depth) * ease(-0.3, 1.2, plate.luck.x + 0.6 * grit);
        paint.cover(ASH, 0.4 * ashen * crusted);
        paint.cover(0.3 * SOOT, gap);
        let heat = ease(0.32, 0.02, bowl + 0.2 * smooth(at * 7.0, 16) - 0.05 * grit);
        paint.cover(EMBER + Vec3::Y * 0.06 * heat * gap, gap * heat);
        paint.glow = gap * heat * heat;
    }
    let clod = cell(at * 17.0, 20);
    let size =
        0.26 * ease(0.3, 1.0, clod.luck.x) * ease(0.3, 0.45, radius) * ease(0.95, 0.55, radius);
    let lump = ease(size, 0.4 * size - 0.01, clod.offset.length() * (1.0 + 0.5 * grit));
    paint.cover(SOOT.lerp(ASH, 0.15 + 0.15 * clod.luck.y), ease(0.0, 0.4, lump));
    paint.height += 0.035 * size * lump;
    paint
}
