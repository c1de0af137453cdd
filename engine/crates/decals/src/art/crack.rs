//! Ground that a blow has split.

use glam::{Vec2, Vec3};

use super::noise::{cell, rough, smooth};
use super::strokes::{Dice, Strokes};
use super::{DecalImage, Paint, ease, inside, toward};

const SPOKES: usize = 8;
const DEPTHS: Vec3 = Vec3::new(0.008, 0.007, 0.006);
const EARTH: Vec3 = Vec3::new(0.1, 0.07, 0.042);

/// Draws a crack that zigzags, narrows and forks, and gives its corners.
fn split(
    cracks: &mut Strokes,
    dice: &mut Dice,
    from: Vec2,
    turns: f32,
    length: f32,
    width: f32,
) -> Vec<Vec2> {
    let steps = (length / 0.07) as usize + 2;
    let (mut corners, mut last, mut side) = (vec![from], (from, width), 1.0);
    for step in 1..=steps {
        let left = 1.0 - step as f32 / steps as f32;
        side *= if dice.between(0.0, 1.0) < 0.7 { -1.0 } else { 1.0 };
        let stride = toward(turns + side * dice.between(0.01, 0.09)) * length / steps as f32;
        let next =
            (last.0 + stride * dice.between(0.6, 1.5), width * left * dice.between(0.7, 1.2));
        if next.0.length() > 0.95 {
            break;
        }
        cracks.line(last, next);
        if next.1 > 0.004 && step > 3 && dice.between(0.0, 1.0) < 0.22 {
            let aside = turns - side * dice.between(0.07, 0.14);
            split(cracks, dice, next.0, aside, 0.6 * length * left, 0.6 * next.1);
        }
        corners.push(next.0);
        last = next;
    }
    corners
}

pub fn image() -> DecalImage {
    let (mut dice, mut cracks) = (Dice::new(5), Strokes::new(0.12));
    let spokes: [_; SPOKES] = std::array::from_fn(|spoke| {
        let turns = (spoke as f32 + dice.between(-0.3, 0.3)) / SPOKES as f32;
        let (length, width) = (dice.between(0.78, 1.05), dice.between(0.011, 0.023));
        split(&mut cracks, &mut dice, toward(turns) * 0.04, turns, length, width)
    });
    // Cracks from spoke to spoke break the middle into plates.
    for (corner, width, odds) in [(3, 0.006, 1.0), (6, 0.004, 0.75), (9, 0.002, 0.3)] {
        for spoke in 0..SPOKES {
            let ends =
                (spokes[spoke].get(corner), spokes[(spoke + 1) % SPOKES].get(corner + spoke % 2));
            if let (Some(&from), Some(&to)) = ends
                && dice.between(0.0, 1.0) < odds
            {
                let mut bend = |share| {
                    (
                        from.lerp(to, share) * dice.between(0.92, 1.16),
                        width * dice.between(0.5, 1.2),
                    )
                };
                let corners = [(from, width), bend(0.35), bend(0.68), (to, width)];
                corners.windows(2).for_each(|pair| cracks.line(pair[0], pair[1]));
            }
        }
    }

    DecalImage::painted(1.0, |at| {
        let (radius, mut paint) = (at.length(), Paint::default());
        if radius > 0.99 {
            return paint;
        }
        let (grit, lumps) = (rough(at * 24.0, 1), smooth(at * 5.0, 4));
        let mut distance = cracks.distance(at + 0.004 * Vec2::new(grit, smooth(at * 33.0, 6)));
        let (crushed, near) = (ease(0.24, 0.1, radius + 0.05 * lumps), ease(0.99, 0.2, radius));
        if crushed > 0.0 {
            let chip = cell(at * 10.0, 7);
            distance = distance.min(chip.depth / 10.0 - 0.002 + 0.12 * (1.0 - crushed).powi(2));
            paint.height =
                crushed * 0.045 * chip.offset.dot(chip.luck) * ease(0.0, 0.15, chip.depth);
        }
        let beside = ease(0.1 * near + 0.015, 0.0, distance + 0.012 * grit * near);
        paint.cover(
            EARTH * (1.0 + 0.5 * grit),
            0.7 * (beside * near).max(ease(0.5, 0.1, radius + 0.1 * lumps)),
        );
        paint.cover(DEPTHS, 0.4 * ease(0.01 * near + 0.003, 0.0, distance));
        paint.cover(DEPTHS, inside(distance));
        // The plates are heaved up along each crack, and sunk toward the middle.
        paint.height += 0.02 * near * ease(0.11, 0.0, distance)
            - 0.045 * ease(0.5, 0.0, radius)
            - (0.002 + 0.012 * near) * ease(0.006 + 0.012 * near, -0.012, distance)
            + 0.0012 * grit * beside * near;
        paint.glow = ease(0.002, -0.011, distance);
        paint.pressed =
            ease(0.95, 0.45, radius).max(ease(0.1, 0.02, distance) * ease(0.99, 0.8, radius));
        paint
    })
}
