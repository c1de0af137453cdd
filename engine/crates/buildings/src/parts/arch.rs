//! An arch through a wall that lies along x.

use glam::{Vec2, Vec3, vec2};

use crate::draft::{Corner, Draft, circle, count};
use crate::look::Paint;
use crate::luck::Luck;

#[derive(Clone, Copy)]
pub struct Arch {
    /// The middle of the line that it springs from.
    pub middle: Vec2,
    /// Half of its span, and its rise.
    pub radii: Vec2,
    /// The top of the wall over it.
    pub top: f32,
    /// Half of the wall's thickness.
    pub depth: f32,
    /// The depth of its ring of stones.
    pub ring: f32,
}

impl Arch {
    /// From +x to -x.
    fn curve(&self, steps: usize, margin: f32) -> Vec<Vec2> {
        let at =
            |step| self.middle + circle(0.5 * step as f32 / steps as f32) * (self.radii + margin);
        (0..=steps).map(at).collect()
    }

    /// Both faces and the vault, but not the top or the ends.
    pub fn write(&self, d: &mut Draft, paint: Paint, luck: Luck) {
        let stones = count(self.radii.x + self.radii.y, 0.45).clamp(7, 21) | 1;
        let steps = d.by_level([stones, 10, 6, 3]);
        let (curve, outer) = (self.curve(steps, 0.0), self.curve(steps, self.ring));
        for (step, pair) in curve.windows(2).enumerate() {
            let [from, to] = [pair[0], pair[1]];
            let stone = d.look.dressed.times(1.12).varied(luck.nth(step));
            let proud = self.depth + d.by_level([0.05, 0.05, 0.0, 0.0]);
            for hand in [-1.0, 1.0] {
                let wall = [from, to, to.with_y(self.top), from.with_y(self.top)];
                d.face(paint, Vec3::Z * hand, wall.map(|at| at.extend(hand * self.depth)));
                if proud > self.depth {
                    let ring = [from, to, outer[step + 1], outer[step]];
                    d.face(stone, Vec3::Z * hand, ring.map(|at| at.extend(hand * proud)));
                }
            }
            let inward = |at: Vec2| ((self.middle - at) / (self.radii * self.radii)).extend(0.0);
            let vault = [(from, -proud), (to, -proud), (to, proud), (from, proud)];
            let vault = vault.map(|(at, z)| Corner::new(at.extend(z)).smooth(inward(at)));
            d.polygon(paint.shaded(0.75), inward(from.midpoint(to)), Vec3::Y, &vault);
        }
        for pair in self.curve(6, 0.0).windows(2) {
            let outline = [pair[0], pair[1], vec2(pair[1].x, self.top), vec2(pair[0].x, self.top)];
            d.solid(
                paint,
                outline.into_iter().flat_map(|at| [at.extend(-self.depth), at.extend(self.depth)]),
            );
        }
    }
}
