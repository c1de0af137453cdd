//! The cards of small plants and sea fans. Each rises from `v` = 0.

use std::f32::consts::TAU;

use glam::{Affine2, FloatExt, Vec2, Vec3};

use crate::random::Random;
use crate::textures::Canvas;

/// A canvas whose `x` runs from -0.5 to 0.5, and whose `y` runs from 0 to `length`.
fn card(length: f32) -> Canvas {
    Canvas::clear().framed(Affine2::from_cols(Vec2::X, Vec2::Y / length, Vec2::new(0.5, 0.0)))
}

/// The unit vector `angle` radians clockwise from up.
fn heading(angle: f32) -> Vec2 {
    libm::sincosf(angle).into()
}

fn hand(number: u32) -> f32 {
    [1.0, -1.0][number as usize % 2]
}

fn pointed(along: f32) -> f32 {
    2.6 * along.sqrt() * (1.0 - along)
}

/// Broadest near its round tip.
fn petal(along: f32) -> f32 {
    2.6 * along * (1.0 - along).sqrt()
}

/// A blade that curves from `base` toward `bend` and on to `tip`, where it comes to a point.
fn blade(canvas: &mut Canvas, [base, bend, tip]: [Vec2; 3], radius: f32, colour: Vec3) {
    const STEPS: u32 = 10;
    let at = |share: f32| base.lerp(bend, share).lerp(bend.lerp(tip, share), share);
    for step in 0..STEPS {
        let ends = [step, step + 1].map(|step| step as f32 / STEPS as f32);
        let radii = ends.map(|share| radius * (1.0 - 0.92 * share * share * share));
        canvas.stroke(at(ends[0]), at(ends[1]), radii, colour * 0.85.lerp(1.1, ends[0]));
    }
}

pub fn frond() -> Canvas {
    const PAIRS: u32 = 17;
    let (mut canvas, mut random) = (card(2.5), Random::new(1));
    for number in 0..2 * PAIRS {
        let share = number as f32 / (2 * PAIRS) as f32;
        let base = Vec2::Y * 0.36.lerp(2.4, share * (1.3 - 0.3 * share));
        let reach = 0.48 * pointed(0.14 + 0.82 * share);
        let tip = base + heading(hand(number) * 1.4.lerp(0.95, share)) * reach;
        let toothed = |along: f32| {
            (6.0 * along + 0.3).min(1.0)
                * (1.0 - along).sqrt()
                * (1.15 - 0.5 * (8.0 * along).fract())
        };
        let light = Vec3::splat(random.between(0.88, 1.1));
        canvas.leaf([base, tip], 0.145.lerp(0.07, share), toothed, light);
    }
    canvas.stroke(Vec2::Y * 0.04, Vec2::Y * 2.44, [0.016, 0.007], Vec3::new(1.3, 1.0, 0.8));
    canvas
}

pub fn blades() -> Canvas {
    const COUNT: u32 = 9;
    let (mut canvas, mut random) = (card(2.6), Random::new(2));
    for number in 0..COUNT {
        let across = (number * 4 % COUNT) as f32 / (COUNT - 1) as f32 * 2.0 - 1.0;
        let height = 2.56 * (1.0 - 0.25 * across * across) * random.between(0.72, 1.0);
        let base = Vec2::new(0.2 * across + 0.02 * random.signed(), 0.05);
        let bend = Vec2::new(1.25 * base.x, 0.62 * height);
        let tip = Vec2::new(0.42 * across + 0.05 * random.signed(), height);
        let light = 0.78 + 0.4 * number as f32 / COUNT as f32;
        blade(&mut canvas, [base, bend, tip], 0.019, Vec3::splat(light));
    }
    canvas
}

/// Three canes, whose leaves stream out from them.
pub fn canes() -> Canvas {
    let (mut canvas, mut random) = (card(3.4), Random::new(3));
    for (across, height) in [(-0.12, 2.7), (0.13, 2.95), (0.0, 3.35)] {
        let (base, tip) = (Vec2::new(across, 0.04), Vec2::new(1.3 * across, height));
        blade(&mut canvas, [base, base.midpoint(tip), tip], 0.013, Vec3::new(1.35, 1.1, 0.9));
        for number in 0..7 {
            let node = base.lerp(tip, 0.2 + 0.095 * (number as f32 + 0.6 * random.unit()));
            let out = hand(number) * random.between(0.22, 0.33);
            let ends = [Vec2::new(0.3 * out, 0.36), Vec2::new(out, random.between(0.3, 0.55))];
            let light = Vec3::splat(random.between(0.82, 1.15));
            blade(&mut canvas, [node, node + ends[0], node + ends[1]], 0.026, light);
        }
    }
    canvas
}

/// The leafy shoots under flowers.
pub fn sprigs() -> Canvas {
    let (mut canvas, mut random) = (card(1.35), Random::new(4));
    for (across, height) in [(-0.3, 0.8), (0.3, 0.88), (-0.12, 1.05), (0.1, 1.14)] {
        let (base, tip) = (Vec2::new(0.2 * across, 0.03), Vec2::new(across, height));
        canvas.stroke(base, tip, [0.009, 0.006], Vec3::splat(0.85));
        for number in 0..7 {
            let node = base.lerp(tip, 0.25 + 0.125 * number as f32);
            let angle = if number == 6 { across } else { hand(number) * random.between(0.5, 0.9) };
            let end = node + heading(angle) * random.between(0.17, 0.2);
            canvas.leaf([node, end], 0.07, pointed, Vec3::splat(random.between(0.82, 1.18)));
        }
    }
    canvas
}

pub fn stalk() -> Canvas {
    let mut canvas = card(5.0);
    let at = |step: u32| {
        let share = step as f32 / 8.0;
        Vec2::new(0.5 * share * (1.0 - share), 0.05 + 4.9 * share)
    };
    (0..8).for_each(|step| canvas.stroke(at(step), at(step + 1), [0.04; 2], Vec3::ONE));
    for step in [2, 3, 4] {
        let tip = at(step) + Vec2::new(0.34 * hand(step), 0.85);
        canvas.leaf([at(step), tip], 0.2, pointed, Vec3::splat(0.95));
    }
    canvas
}

/// A feathery head of seed.
pub fn plume() -> Canvas {
    let (mut canvas, mut random) = (card(2.6), Random::new(5));
    let spine = |share: f32| Vec2::new(0.12 * share * share, 0.04 + 2.05 * share);
    canvas.stroke(spine(0.0), spine(0.5), [0.03; 2], Vec3::splat(0.8));
    for number in 0..34 {
        let share = 0.12 + 0.88 * number as f32 / 34.0;
        let way = heading(hand(number) * random.between(0.15, 0.6) * (1.15 - share) + 0.15 * share);
        let tip = spine(share) + way * 0.72.lerp(0.45, share) * random.between(0.75, 1.0);
        canvas.leaf([spine(share), tip], 0.085, pointed, Vec3::splat(random.between(0.8, 1.2)));
    }
    canvas
}

/// A cattail's head.
pub fn mace() -> Canvas {
    let mut canvas = card(4.4);
    canvas.stroke(Vec2::Y * 0.1, Vec2::Y * 4.3, [0.07, 0.035], Vec3::new(1.7, 2.2, 1.7));
    canvas.shape(Vec2::new(-0.4, 0.4), Vec2::new(0.4, 3.4), |place| {
        let off_axis = place.distance(Vec2::new(0.0, place.y.clamp(0.85, 2.95)));
        (0.32 - off_axis, Vec3::splat(1.15 - 3.5 * off_axis * off_axis))
    });
    canvas
}

const MIDDLE: Vec2 = Vec2::new(0.0, 0.5);

fn flower(petals: u32, width: f32, eye_radius: f32, eye: Vec3) -> Canvas {
    let (mut canvas, mut random) = (card(1.0), Random::new(petals));
    for number in 0..petals {
        let way = heading(TAU * (number as f32 + 0.12 * random.signed()) / petals as f32);
        let tip = MIDDLE + way * random.between(0.43, 0.47);
        canvas.leaf([MIDDLE, tip], width, petal, Vec3::splat(random.between(0.92, 1.06)));
    }
    canvas.stroke(MIDDLE, MIDDLE, [eye_radius; 2], eye);
    canvas
}

pub fn daisy() -> Canvas {
    flower(13, 0.15, 0.125, Vec3::new(1.05, 0.62, 0.03))
}

pub fn cup() -> Canvas {
    flower(5, 0.5, 0.075, Vec3::new(0.3, 0.22, 0.3))
}

/// A tapering spire of florets, whose buds are paler.
pub fn florets() -> Canvas {
    let (mut canvas, mut random) = (card(3.0), Random::new(6));
    canvas.stroke(Vec2::Y * 0.05, Vec2::Y * 2.85, [0.04, 0.03], Vec3::new(0.4, 0.8, 0.15));
    for whorl in 0..12 {
        let share = whorl as f32 / 11.0;
        let (node, reach) =
            (Vec2::Y * 0.35.lerp(2.78, share * (1.3 - 0.3 * share)), 0.45.lerp(0.12, share));
        for angle in [-1.5, 1.5, -0.7, 0.7, 3.0] {
            let tip = node
                + heading(angle + 0.25 * random.signed())
                    * reach
                    * if angle > 2.0 { 0.5 } else { 1.0 };
            let colour =
                Vec3::ONE.lerp(Vec3::new(1.6, 1.9, 1.15), share * share + 0.3 * random.unit());
            canvas.leaf([node, tip], 0.42 * reach, petal, colour * random.between(0.75, 1.1));
        }
    }
    canvas
}

/// Twigs that curl round within a disc.
pub fn tangle() -> Canvas {
    let (mut canvas, mut random) = (card(1.0), Random::new(7));
    for number in 0..26 {
        let (start, curl) = (TAU * random.unit(), hand(number) * random.between(0.7, 2.0));
        let (from, to) = (random.between(0.0, 0.25), random.between(0.33, 0.44));
        let at = |share: f32| {
            MIDDLE + heading(start + curl * share * share) * from.lerp(to, share * (2.0 - share))
        };
        let light = Vec3::splat(random.between(0.75, 1.2));
        for step in 0..8 {
            let [here, next] = [step, step + 1].map(|step| at(step as f32 / 8.0));
            canvas.stroke(here, next, [0.0052 - 0.0003 * step as f32; 2], light);
            let thorn = next + heading(TAU * random.unit()) * 0.045;
            canvas.stroke(next, thorn, [0.0028, 0.002], light);
        }
    }
    canvas
}

/// A sea fan: ribs that fork from the holdfast, and the net between them.
pub fn lace() -> Canvas {
    let (mut canvas, mut random) = (card(1.0), Random::new(8));
    let mut ribs = vec![(Vec2::Y * 0.02, 0.0, 0)];
    while let Some((from, angle, order)) = ribs.pop() {
        let length = 0.105.lerp(0.125, order as f32 / 7.0) * random.between(0.75, 1.3);
        let to = from + heading(angle) * length;
        if ((to - Vec2::Y * 0.51) / Vec2::new(0.47, 0.46)).length() > 1.0 && order > 1 {
            continue;
        }
        let radius = |order: u32| 0.003 + 0.03 / (2 + order * order / 2) as f32;
        let light = Vec3::splat(0.75 + 0.05 * order as f32);
        canvas.stroke(from, to, [radius(order), radius(order + 1)], light);
        for twig in 0..if order > 1 { 2 } else { 0 } {
            let node = from.lerp(to, random.unit());
            canvas.stroke(node, node + heading(angle + hand(twig)) * 0.028, [0.003; 2], light);
        }
        let forks: &[f32] = if order < 2 { &[-0.62, 0.0, 0.62] } else { &[-0.3, 0.3] };
        for fork in forks.iter().filter(|_| order < 7) {
            ribs.push((to, 0.98 * angle + fork + 0.16 * random.signed(), order + 1));
        }
    }
    canvas
}
