//! Sprays of broad leaves: solid in the middle, to cover with few cards, and ragged at the edge.

use glam::{Vec2, Vec3};

use super::Canvas;
use super::kite::{self, MIDDLE, outness, turned, within};
use crate::random::Random;

/// Paints a leaf from its base to its tip.
type Blade = fn(&mut Canvas, [Vec2; 2], Vec3);

/// Leaves in bunches at the ends of twigs.
struct Spray {
    bunches: u32,
    leaves_a_bunch: u32,
    bunch_radius: f32,
    leaf_length: f32,
    blade: Blade,
}

impl Spray {
    fn paint(&self, seed: u32) -> Canvas {
        let (mut canvas, mut random) = (kite::canvas(), Random::new(seed));
        let foot = Vec2::new(0.0, 0.2);
        // A sunflower's spiral, pushed towards the diamond's shape. The outermost go on first.
        let bunch = |number: u32| {
            let way = turned(Vec2::Y, number as f32 * 2.399_963 + 0.25 * random.signed());
            let room = 0.5 / way.abs().element_sum().max(1.12) - self.bunch_radius;
            let out = ((number as f32 + 0.3) / self.bunches as f32).sqrt();
            MIDDLE + way * out * (room - 0.45 * self.leaf_length)
        };
        let bunches: Vec<Vec2> = (0..self.bunches).rev().map(bunch).collect();
        for &bunch in &bunches {
            let fork = Vec2::new(0.0, foot.y.max(bunch.y - 1.3 * bunch.x.abs()));
            canvas.stroke(foot, fork, [0.004; 2], Vec3::new(0.7, 0.42, 0.5));
            canvas.stroke(fork, bunch, [0.003, 0.002], Vec3::new(0.7, 0.42, 0.5));
        }
        for bunch in bunches {
            let heading = (bunch - Vec2::new(0.0, 0.3)).normalize_or(Vec2::Y);
            let tone = random.between(0.92, 1.08);
            for leaf in 0..self.leaves_a_bunch {
                let way = turned(heading, leaf as f32 * 2.399_963 + 0.4 * random.signed());
                let on_top = (leaf as f32 + 0.5) / self.leaves_a_bunch as f32;
                let along = (way + 0.75 * heading).normalize_or(way);
                let length = self.leaf_length * random.between(0.78, 1.15);
                let base =
                    bunch + way * self.bunch_radius * (1.0 - on_top).sqrt() - along * 0.2 * length;
                let tip = within(base, base + along * length, 0.97);
                if tip.distance(base) > 0.6 * length
                    && outness(base.midpoint(tip)) < 0.97 - 0.9 * length
                {
                    let light = tone * (0.68 + 0.42 * on_top) * random.between(0.9, 1.1);
                    let warmth = 0.07 * random.signed() + 0.1 * (on_top - 0.5);
                    (self.blade)(
                        &mut canvas,
                        [base, tip],
                        Vec3::new(1.0 + warmth, 1.0, 1.0 - warmth) * light,
                    );
                }
            }
        }
        canvas
    }
}

/// A width that is greatest nearer the base, and comes to a point.
pub fn ovate(along: f32) -> f32 {
    2.6 * along.sqrt() * (1.0 - along)
}

fn plain(canvas: &mut Canvas, ends: [Vec2; 2], colour: Vec3) {
    canvas.leaf(ends, 0.6 * ends[0].distance(ends[1]), ovate, colour);
}

pub fn oval() -> Canvas {
    Spray { bunches: 17, leaves_a_bunch: 8, bunch_radius: 0.04, leaf_length: 0.105, blade: plain }
        .paint(1)
}

pub fn lobed() -> Canvas {
    let blade: Blade = |canvas, ends, colour| {
        let outline = |along: f32| {
            let lobe = 2.0 * (along * 3.9).fract() - 1.0;
            ovate(1.0 - along) * (1.0 - 0.42 * lobe * lobe)
        };
        canvas.leaf(ends, 0.58 * ends[0].distance(ends[1]), outline, colour);
    };
    Spray { bunches: 17, leaves_a_bunch: 6, bunch_radius: 0.04, leaf_length: 0.11, blade }.paint(2)
}

pub fn palmate() -> Canvas {
    let blade: Blade = |canvas, [base, tip], colour| {
        let heart = base.lerp(tip, 0.25);
        for (angle, size) in [(1.5, 0.6), (-1.5, 0.6), (0.72, 0.88), (-0.72, 0.88), (0.0, 1.0)] {
            let finger = turned(tip - heart, angle) * size;
            canvas.leaf(
                [heart - 0.1 * finger, heart + finger],
                0.55 * finger.length(),
                ovate,
                colour,
            );
        }
    };
    Spray { bunches: 16, leaves_a_bunch: 6, bunch_radius: 0.045, leaf_length: 0.105, blade }
        .paint(3)
}

pub fn small() -> Canvas {
    let blade: Blade = |canvas, ends, colour| {
        canvas.leaf(ends, 0.74 * ends[0].distance(ends[1]), ovate, colour);
    };
    Spray { bunches: 22, leaves_a_bunch: 9, bunch_radius: 0.052, leaf_length: 0.066, blade }
        .paint(4)
}

pub fn narrow() -> Canvas {
    let blade: Blade = |canvas, [base, tip], colour| {
        // They are combed towards the spray's tip.
        let length = base.distance(tip);
        let tip = within(
            base,
            base + (tip - base + Vec2::Y * length).normalize_or(Vec2::Y) * length,
            0.96,
        );
        canvas.leaf([base, tip], 0.22 * length, ovate, colour);
    };
    Spray { bunches: 24, leaves_a_bunch: 11, bunch_radius: 0.05, leaf_length: 0.115, blade }
        .paint(5)
}

pub fn large() -> Canvas {
    let blade: Blade = |canvas, ends, colour| {
        let outline =
            |along: f32| (4.0 * along * (1.0 - along)).sqrt() * (1.15 - 0.4 * along * along);
        canvas.leaf(ends, 0.38 * ends[0].distance(ends[1]), outline, colour);
        canvas.stroke(ends[0], ends[0].lerp(ends[1], 0.85), [0.002, 0.0005], colour * 1.2);
    };
    Spray { bunches: 11, leaves_a_bunch: 8, bunch_radius: 0.035, leaf_length: 0.165, blade }
        .paint(6)
}

pub fn feathery() -> Canvas {
    let blade: Blade = |canvas, ends, colour| {
        let outline = |along: f32| {
            let leaflet = 2.0 * (along * 7.0).fract() - 1.0;
            (4.0 * along * (1.0 - along)).sqrt().sqrt()
                * (1.0 - 0.9 * leaflet * leaflet * leaflet.abs())
        };
        canvas.leaf(ends, 0.38 * ends[0].distance(ends[1]), outline, colour);
    };
    Spray { bunches: 22, leaves_a_bunch: 8, bunch_radius: 0.04, leaf_length: 0.11, blade }.paint(7)
}

pub fn broad_mass() -> Canvas {
    Spray { bunches: 24, leaves_a_bunch: 18, bunch_radius: 0.055, leaf_length: 0.06, blade: plain }
        .paint(8)
}

pub fn fine_mass() -> Canvas {
    Spray { bunches: 30, leaves_a_bunch: 20, bunch_radius: 0.052, leaf_length: 0.045, blade: plain }
        .paint(9)
}
