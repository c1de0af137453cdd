//! Roofs that are turned about an upright line: cones, spires and domes.

use glam::Vec3;

use crate::draft::{Draft, Level, circle};
use crate::look::Paint;

/// The sides of a round tower.
pub fn round(d: &Draft) -> usize {
    d.by_level([16, 12, 8, 6])
}

/// A swept cone over a wall of some radius. Gives the height of its tip.
pub fn cone(d: &mut Draft, sides: usize, radius: f32, eaves: f32, height: f32) -> f32 {
    let (paint, rim, tip) =
        (d.look.roof, radius + (0.22 * radius).clamp(0.15, 0.6), eaves + height);
    let low = eaves - 0.05 * height.min(4.0);
    let line = [
        (rim, low),
        (0.76 * rim, eaves + 0.14 * height),
        (0.42 * rim, eaves + 0.48 * height),
        (0.0, tip),
    ];
    d.solid_lathe(paint, sides.min(8), &[(0.9 * rim, low), (0.0, tip)]);
    match d.level {
        Level::Distant => d.lathe(paint, sides, &[(0.92 * rim, low), line[3]]),
        Level::Far => d.lathe(paint, sides, &[line[0], line[1], line[3]]),
        _ => {
            d.lathe(paint, sides, &line);
            d.lathe(paint.times(0.7), sides, &[(rim - 0.03, low - 0.14), line[0]]);
            d.disc(d.look.timber, sides, rim - 0.03, low - 0.14, Vec3::NEG_Y);
        }
    }
    tip
}

/// A dome that is a little pointed. Gives the height of its tip.
pub fn dome(d: &mut Draft, paint: Paint, radius: f32, foot: f32) -> f32 {
    let (rings, tip) = (d.by_level([6, 4, 3, 2]), foot + 1.15 * radius);
    let mut line: Vec<_> = (0..rings)
        .map(|ring| circle(0.25 * ring as f32 / rings as f32) * radius)
        .map(|at| (at.x, foot + at.y))
        .collect();
    line.push((0.0, tip));
    d.lathe(paint, round(d), &line);
    d.solid_lathe(paint, 8, &line);
    tip
}

/// A gilt spike with a knop.
pub fn finial(d: &mut Draft, tip: f32) {
    if d.shows(Level::Middle) {
        let gilt = Paint { colour: Vec3::new(0.5, 0.33, 0.07), ..d.look.iron };
        let line = [(0.09, -0.35), (0.04, 0.2), (0.15, 0.36), (0.04, 0.52), (0.0, 1.1)];
        d.lathe(gilt, 4, &line.map(|(radius, y)| (radius, tip + y)));
    }
}
