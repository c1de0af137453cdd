//! Wells, stalls, lamps and haystacks.

use glam::{Vec3, vec2, vec3};
use landloom_world::BuildingStyle as Style;

use super::Plan;
use crate::Stuff;
use crate::draft::{Draft, Level, count, parts};
use crate::look::Paint;
use crate::parts::props;
use crate::parts::roof::Roof;

pub fn well(d: &mut Draft, Plan { half, height, luck }: Plan) {
    let (radius, sides, rim) = (0.85 * half.min_element(), d.by_level([12, 8, 5, 4]), 0.8);
    let shaft = [(radius, d.foot), (radius, rim - 0.14)];
    d.solid_lathe(d.look.stone, 8, &[shaft[0], (radius, rim)]);
    if !d.shows(Level::Far) {
        return;
    }
    d.lathe(d.look.stone, sides, &shaft);
    let bore = 0.7 * radius;
    let coping =
        [shaft[1], (radius + 0.06, rim - 0.14), (radius + 0.06, rim), (bore, rim), (bore, 0.2)];
    d.lathe(d.look.dressed, sides, &coping[d.by_level([0, 0, 1, 1])..]);
    d.disc(Paint { colour: d.look.glass.colour * 0.5, ..d.look.iron }, sides, bore, 0.2, Vec3::Y);
    let post = 0.85 * radius;
    for x in [-post, post] {
        let [low, high] = [vec3(x - 0.07, rim, -0.07), vec3(x + 0.07, height + 0.1, 0.07)];
        d.solid_block(d.look.timber, low, high);
    }
    let mut roof = Roof::new(d, vec2(post + 0.08, 0.7 * radius), height - 0.15, 0.85);
    (roof.gable, roof.overhang) = (d.look.planks, vec2(0.25, 0.25));
    roof.write(d, luck);
    let Vec3 { x, y, z } = vec3(roof.half.x, roof.eaves, roof.half.y);
    d.face(
        d.look.timber,
        Vec3::NEG_Y,
        [vec3(-x, y, -z), vec3(x, y, -z), vec3(x, y, z), vec3(-x, y, z)],
    );
    d.solid_box(roof.paint, vec3(-x, y, -z), vec3(x, roof.top(0.0), z));
    if d.shows(Level::Middle) {
        let axle = Vec3::Y * (0.5 * (rim + height) + 0.15);
        d.rod(d.look.wood(), axle - Vec3::X * post, axle + Vec3::X * (post + 0.25), 0.07, 6);
        d.rod(
            d.look.iron,
            axle + Vec3::X * (post + 0.22),
            axle + vec3(post + 0.22, -0.25, 0.15),
            0.02,
            4,
        );
        d.beam(d.look.wood().times(1.6), axle, Vec3::Y * (rim + 0.3), 0.025);
        d.rod(d.look.planks, Vec3::Y * (rim + 0.05), Vec3::Y * (rim + 0.33), 0.14, 6);
    }
}

pub fn stall(d: &mut Draft, Plan { half, height, luck }: Plan) {
    let [low, high] =
        [vec3(0.1 - half.x, d.foot, 0.1 * half.y), vec3(half.x - 0.1, 0.75, half.y - 0.1)];
    d.solid_box(d.look.planks, low, high);
    let (back, front) = (height + 0.35 * half.y, height - 0.35 * half.y);
    let canopy = [-half.x, half.x]
        .into_iter()
        .flat_map(|x| [vec3(x, back, -half.y), vec3(x, front + 0.1, half.y)]);
    d.solid(d.look.cloth, canopy.flat_map(|at| [at, at + Vec3::Y * 0.1]));
    if !d.shows(Level::Far) {
        return;
    }
    d.block(d.look.planks, low, high);
    d.at(Vec3::Z * -half.y, |d| {
        props::awning(d, [-half.x - 0.1, half.x + 0.1], back + 0.15, 2.0 * half.y + 0.2, luck)
    });
    for (x, z, top) in [-1.0, 1.0].into_iter().flat_map(|x| [(x, -1.0, back), (x, 1.0, front)]) {
        let foot = vec3(x * (half.x - 0.05), d.foot, z * (half.y - 0.05));
        d.solid_box(d.look.timber, foot - vec3(0.05, 0.0, 0.05), foot.with_y(top) + 0.05);
        if d.shows(Level::Middle) {
            d.rod(d.look.timber.times(1.3), foot, foot.with_y(top + 0.25), 0.045, 4);
        }
    }
    for (number, from, to) in
        parts(low.x, high.x, count(half.x, 0.36)).take(d.by_level([20, 20, 0, 0]))
    {
        let luck = luck.nth(number);
        let goods = if luck.chance("greens", 0.3) {
            Paint::new(Stuff::Leaves, luck).times(1.7)
        } else {
            Paint::from("flowers", Stuff::Leaves, luck)
        };
        let [near, far] =
            [vec3(from + 0.05, high.y, low.z + 0.1), vec3(to - 0.05, high.y + 0.13, high.z + 0.05)];
        d.cuboid(d.look.planks.times(1.5), near, far, &[]);
        d.lump(goods, near.midpoint(far), 0.42 * (far.x - near.x).min(far.z - near.z), 0.26);
    }
    props::barrel(d, vec3(luck.sign("barrel") * (half.x - 0.45), -0.15, -0.55 * half.y));
    props::chest(d, vec3(0.0, -0.15, -0.6 * half.y), 0.28, luck);
}

pub fn lamp(d: &mut Draft, Plan { height, .. }: Plan) {
    let is_iron = matches!(d.look.style, Style::Stone | Style::Adobe);
    let paint = if is_iron { d.look.iron } else { d.look.timber.times(1.3) };
    d.solid_box(paint, vec3(-0.08, d.foot, -0.08), vec3(0.08, height, 0.08));
    props::lantern(
        d,
        if is_iron { Vec3::Y * (height - 0.3) } else { vec3(0.0, height - 0.55, 0.5) },
        0.27,
    );
    if !d.shows(Level::Middle) {
        return;
    }
    d.lathe(d.look.dressed.times(0.8), 4, &[(0.17, d.foot), (0.15, 0.3), (0.0, 0.4)]);
    if is_iron {
        return d.lathe(
            paint,
            6,
            &[(0.08, 0.3), (0.045, 0.9), (0.035, height - 0.6), (0.09, height - 0.46)],
        );
    }
    d.rod(paint, Vec3::ZERO, Vec3::Y * height, 0.065, 4);
    d.rod(paint, vec3(0.0, height - 0.2, -0.15), vec3(0.0, height - 0.2, 0.65), 0.045, 4);
    d.beam(paint, Vec3::Y * (height - 0.6), vec3(0.0, height - 0.2, 0.3), 0.06);
}

pub fn haystack(d: &mut Draft, Plan { half, height, luck }: Plan) {
    let (radius, paint) = (half.min_element(), Paint::new(Stuff::Thatch, luck).times(1.25));
    let shape = [(0.86, 0.0), (0.98, 0.22), (0.92, 0.45), (0.68, 0.7), (0.3, 0.9), (0.0, 1.0)];
    let mut line = shape.map(|(wide, high)| (wide * radius, high * height));
    line[0].1 = d.foot;
    d.solid_lathe(paint, 8, &line);
    let tip = vec3(luck.about("x", 0.06), 1.0, luck.about("z", 0.06));
    d.along(Vec3::ZERO, tip, |d, _| match d.level {
        Level::Distant => d.lathe(paint, 4, &[(radius, d.foot), line[5]]),
        Level::Far => d.lathe(paint, 6, &[line[0], line[2], line[5]]),
        _ => {
            let sides = d.by_level([12, 8, 8, 8]);
            d.lathe(paint, sides, &line[..4]);
            let cap = [
                (0.7 * radius, 0.58 * height),
                (0.88 * radius, 0.56 * height),
                (0.72 * radius, 0.72 * height),
                line[4],
                line[5],
            ];
            d.lathe(paint.times(0.82), sides, &cap);
            d.rod(d.look.timber, Vec3::Y * 0.9 * height, Vec3::Y * (height + 0.6), 0.04, 4);
        }
    });
}
