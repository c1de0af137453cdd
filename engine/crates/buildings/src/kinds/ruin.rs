//! Broken walls, in columns of masonry that end at ragged heights.

use glam::{Vec2, Vec3, vec2, vec3};
use landloom_world::BuildingStyle as Style;

use super::Plan;
use crate::Stuff;
use crate::draft::{Draft, Level, circle, count, parts};
use crate::look::Paint;
use crate::luck::Luck;
use crate::parts::arch::Arch;
use crate::parts::extras;

const THICK_M: f32 = 0.8;
/// Walls break along their courses.
const COURSE_M: f32 = 0.3;

pub fn ruin(d: &mut Draft, plan: Plan) {
    let Plan { half, luck, .. } = plan;
    if half.max_element() < 1.35 * half.min_element() && luck.chance("round", 0.5) {
        stump(d, plan)
    } else {
        shell(d, plan)
    }
    for stone in (0..count(half.x * half.y, 1.6).min(30)).map(|stone| luck.of("fallen").nth(stone))
    {
        let (size, paint) = (stone.between("size", 0.2, 0.42), d.look.stone.varied(stone));
        let at = vec3(stone.about("x", half.x), 0.0, stone.about("z", half.y));
        if d.shows(Level::Middle) {
            d.turned(at, stone.share("turn"), |d| {
                d.block(paint, vec3(-1.4 * size, d.foot, -size), vec3(1.4 * size, 0.8 * size, size))
            });
        }
    }
}

/// One column of a wall that lies along x, with its outside at z = 0.
fn column(d: &mut Draft, [from, to]: [f32; 2], height: f32, luck: Luck) {
    let height = ((height + luck.about("ragged", 0.3)) / COURSE_M).round() * COURSE_M;
    if height <= 0.0 {
        return;
    }
    let paint = d.look.stone.toward(d.look.stone.varied(luck), 0.3);
    let [low, high] = [vec3(from, d.foot, -THICK_M), vec3(to, height, 0.0)];
    d.solid_box(paint, low, high);
    if height < d.by_level([0.0, 0.0, 0.0, 2.0]) {
        return;
    }
    d.cuboid(paint, low, high, &[Vec3::Y, Vec3::NEG_Y]);
    let is_green = d.look.style != Style::Adobe;
    let top = if is_green && luck.chance("moss", 0.5) {
        Paint::new(Stuff::Turf, luck)
    } else {
        paint.times(1.15)
    };
    d.face(top, Vec3::Y, [low.with_y(height), high.with_z(low.z), high, high.with_x(low.x)]);
    if !d.is_near() {
        return;
    }
    if luck.chance("perched", 0.5) {
        let x = luck.between("perch", from, to - 0.4);
        d.block(
            d.look.dressed.varied(luck),
            vec3(x, height, -0.55),
            vec3(x + 0.45, height + 0.24, 0.03),
        );
    }
    if is_green && height > 1.0 && luck.chance("ivy", 0.35) {
        extras::ivy(d, vec2((from + to) / 2.0, -0.1), vec2(0.8, (height - 0.3).min(3.5)), luck);
    }
}

/// What is left of a round tower.
fn stump(d: &mut Draft, Plan { half, height, luck }: Plan) {
    let radius = half.min_element() - 0.1;
    let faces = count(radius, 0.16).clamp(8, 40);
    let step = circle(0.5 / faces as f32);
    let wide = radius * step.y / step.x;
    for face in 0..faces {
        let turns = face as f32 / faces as f32;
        let standing = 0.5 - 0.5 * circle(turns).x;
        let top = 1.35 * height * standing * (0.4 + 0.6 * standing)
            + if standing < 0.08 { -1.0 } else { 0.6 };
        d.turned(Vec3::ZERO, turns + luck.about("breach", 0.15), |d| {
            d.at(Vec3::Z * radius, |d| column(d, [-wide, wide], top, luck.nth(face)));
        });
    }
}

/// What is left of a hall: a gable, an arch or two, and low walls between them.
fn shell(d: &mut Draft, Plan { half, height, luck }: Plan) {
    let corners: [f32; 4] = std::array::from_fn(|corner| {
        let share = luck.nth(corner).between("corner", 0.15, 0.7);
        height * if corner >= 2 { share.max(0.6) } else { share }
    });
    for side in 0..4 {
        d.on_side(side, half - Vec2::splat(0.01 * side as f32), |d, half| {
            let luck = luck.of("side").nth(side);
            let way = (0.3 * half).min(1.3);
            let has_arch =
                half > 2.0 && height > 3.0 && (side % 2 == 0 || luck.chance("arch", 0.3));
            let (spring, is_gable) = ((0.4 * height).max(1.9), side == 2);
            let crown = spring + way + if is_gable { (0.6 * height - way).max(0.6) } else { 0.6 };
            let profile = |x: f32| {
                let share = 0.5 + 0.5 * x / half;
                let ends = corners[side] + (corners[(side + 1) % 4] - corners[side]) * share;
                let slumped =
                    ends - luck.between("slump", 0.4, 0.8) * height * 4.0 * share * (1.0 - share);
                let shoulder = crown - (x.abs() - way - 0.4) * if is_gable { 1.1 } else { 2.2 };
                if has_arch { slumped.max(shoulder.min(crown)) } else { slumped }
            };
            let gap = if has_arch { way } else { 0.0 };
            for (number, hand) in [-1.0f32, 1.0].into_iter().enumerate() {
                for (at, from, to) in parts(gap, half, count(half - gap, 0.75)) {
                    let [from, to] = [hand * from, hand * to];
                    column(
                        d,
                        [from.min(to), from.max(to)],
                        profile((from + to) / 2.0),
                        luck.nth(number).nth(at),
                    );
                }
            }
            if has_arch {
                let arch = Arch {
                    middle: vec2(0.0, spring),
                    radii: Vec2::splat(way),
                    top: crown,
                    depth: THICK_M / 2.0,
                    ring: 0.4,
                };
                d.at(Vec3::Z * -arch.depth, |d| arch.write(d, d.look.stone, luck));
                for hand in [-1.0, 1.0] {
                    let end = [(spring, 0.0), (spring, -THICK_M), (crown, -THICK_M), (crown, 0.0)];
                    d.face(d.look.stone, Vec3::X * hand, end.map(|(y, z)| vec3(hand * way, y, z)));
                }
                for (at, from, to) in parts(-way, way, 3) {
                    let top =
                        crown + if is_gable { [0.5, 1.1, 0.3][at] } else { [0.1, 0.3, 0.05][at] };
                    d.solid_block(d.look.stone, vec3(from, crown, -THICK_M), vec3(to, top, 0.0));
                }
            }
        });
    }
}
