//! Buildings of mud brick: stacked cubes, with awnings and domes.

use glam::{Vec2, Vec3, vec2, vec3};

use super::Plan;
use crate::Stuff;
use crate::draft::{Draft, Level, count, parts};
use crate::look::Paint;
use crate::luck::Luck;
use crate::parts::block::STOREY_M;
use crate::parts::cube::{PARAPET_M, cube};
use crate::parts::openings::Opening;
use crate::parts::walls::Side;
use crate::parts::{props, spire};

/// Walls lean in by this share of their distance from the middle, for each metre that they rise.
const BATTER: f32 = 0.009;
const HOME: [Side; 4] = [Side::Front, Side::Sparse, Side::Windows, Side::Sparse];

/// Cloth on four poles, on a roof.
fn shade(d: &mut Draft, middle: Vec3, half: Vec2, luck: Luck) {
    if d.shows(Level::Far) && half.min_element() > 0.5 {
        d.at(middle - Vec3::Z * half.y, |d| {
            let drop = 0.7 * half.y;
            props::awning(d, [-half.x, half.x], 1.8 + drop, 2.0 * half.y, luck);
            for (x, z, top) in [-half.x, half.x]
                .into_iter()
                .flat_map(|x| [(x, 0.0, 1.85 + drop), (x, 2.0 * half.y, 1.85)])
            {
                if d.shows(Level::Middle) {
                    d.rod(d.look.timber, vec3(x, 0.0, z), vec3(x, top, z), 0.04, 4);
                }
            }
        });
    }
}

fn dome(d: &mut Draft, foot: Vec3, radius: f32, luck: Luck) {
    let glaze = Paint::from("paint", Stuff::Plaster, Luck(luck.0 % 2)).times(1.7);
    let paint = if luck.chance("glazed", 0.4) {
        glaze
    } else {
        Paint::new(Stuff::Plaster, Luck(0)).toward(d.look.walls[0], 0.2)
    };
    d.at(foot, |d| {
        let drum = 0.45 * radius + PARAPET_M;
        d.lathe(
            d.look.walls[0],
            spire::round(d),
            &[(1.04 * radius, 0.0), (1.04 * radius, drum), (0.95 * radius, drum)],
        );
        let tip = spire::dome(d, paint, radius, drum);
        if radius > 1.5 {
            spire::finial(d, tip);
        }
    });
}

fn hearth(d: &mut Draft, half: Vec2, roof: f32, luck: Luck) {
    props::chimney(d, vec3(luck.sign("hearth") * (half.x - 0.8), roof, 0.8 - half.y), 1.25, luck);
}

pub fn house(d: &mut Draft, Plan { half, height, luck }: Plan) {
    d.flare = Vec2::splat(-BATTER);
    let hand = luck.sign("hand");
    if height > 1.6 * STOREY_M {
        let terrace = height / 2.0;
        cube(d, half, [0.0, terrace], HOME, luck, luck);
        let upper =
            (half - 0.05) * vec2(luck.between("wide", 0.52, 0.65), luck.between("deep", 0.7, 1.0));
        let spare = half - 0.05 - upper;
        d.at(vec3(hand * spare.x, 0.0, -spare.y), |d| {
            cube(d, upper, [terrace, height], [Side::Windows; 4], luck, luck.nth(1));
            hearth(d, upper, height, luck);
            if luck.chance("dome", 0.2) {
                dome(d, vec3(0.0, height, 0.3), 0.55 * upper.min_element(), luck);
            }
        });
        shade(
            d,
            vec3(-hand * (upper.x - 0.1), terrace, 0.0),
            vec2(spare.x - 0.5, (0.5 * half.y).min(1.3)),
            luck,
        );
    } else if half.x > 3.0 {
        let low = vec2(0.36 * half.x, 0.75 * half.y);
        let main = vec2(half.x - low.x, half.y);
        d.at(Vec3::X * hand * low.x, |d| {
            cube(d, main, [0.0, height + 0.3], HOME, luck, luck);
            hearth(d, main, height + 0.3, luck);
            if luck.chance("shade", 0.4) {
                shade(d, vec3(0.0, height + 0.3, 0.3), (0.5 * main).min(vec2(1.5, 1.0)), luck);
            }
        });
        d.at(vec3(-hand * main.x, 0.0, low.y - half.y + 0.1), |d| {
            cube(d, low, [0.0, 0.8 * height], [Side::Windows; 4], luck, luck.nth(1));
            if luck.chance("dome", 0.4) {
                dome(d, Vec3::Y * 0.8 * height, 0.7 * low.min_element(), luck);
            }
        });
    } else {
        cube(d, half, [0.0, height], HOME, luck, luck);
        hearth(d, half, height, luck);
        if luck.chance("dome", 0.5) {
            dome(d, Vec3::Y * height, 0.6 * half.min_element(), luck);
        }
    }
}

pub fn townhouse(d: &mut Draft, Plan { half, height, luck }: Plan) {
    d.flare.y = -0.5 * BATTER;
    let front = if luck.chance("shop", 0.5) { Side::Shop } else { Side::Front };
    let terrace = if height > 1.6 * STOREY_M { height - STOREY_M } else { height };
    cube(
        d,
        half - Vec2::X * 0.03,
        [0.0, terrace],
        [front, Side::Party, Side::Windows, Side::Party],
        luck,
        luck,
    );
    if terrace == height {
        return hearth(d, half, height, luck);
    }
    let upper = vec2(half.x - 0.07, half.y * luck.between("deep", 0.5, 0.7));
    d.at(Vec3::Z * (upper.y - half.y + 0.05), |d| {
        cube(
            d,
            upper,
            [terrace, height],
            [Side::Glazed, Side::Party, Side::Windows, Side::Party],
            luck,
            luck.nth(1),
        );
        hearth(d, upper, height, luck);
        if luck.chance("dome", 0.2) {
            dome(d, vec3(0.0, height, 0.3), 0.55 * upper.min_element(), luck);
        }
    });
    if luck.chance("shade", 0.65) {
        shade(
            d,
            vec3(0.0, terrace, upper.y - 0.1),
            vec2(0.6 * half.x, (half.y - upper.y - 0.5).min(1.1)),
            luck,
        );
    }
}

pub fn store(d: &mut Draft, Plan { half, height, luck }: Plan) {
    d.flare = Vec2::splat(-BATTER);
    let height = height.min(1.45 * STOREY_M);
    cube(d, half, [0.0, height], [Side::Cart, Side::Blind, Side::Sparse, Side::Blind], luck, luck);
    for (_, from, to) in parts(0.5 - half.x, half.x - 0.5, count(half.x, 0.7 * half.y)) {
        let radius = (0.42 * (to - from)).min(0.7 * half.y);
        d.at(Vec3::X * (from + to) / 2.0, |d| {
            _ = spire::dome(d, d.look.walls[0].times(1.1), radius, height)
        });
    }
}

pub fn hall(d: &mut Draft, Plan { half, height, luck }: Plan) {
    d.flare = Vec2::splat(-0.6 * BATTER);
    let tower = Vec2::splat((0.22 * half.x).min(0.6 * half.y));
    let main = vec2(half.x - 0.3, half.y - 0.3);
    d.at(Vec3::Z * -0.3, |d| {
        cube(
            d,
            main,
            [0.0, height],
            [Side::Front, Side::Windows, Side::Windows, Side::Windows],
            luck,
            luck,
        );
        hearth(d, main, height, luck);
        dome(d, Vec3::Y * height, 0.58 * main.min_element(), luck);
    });
    for (number, hand) in [-1.0, 1.0].into_iter().enumerate() {
        d.at(vec3(hand * (half.x - tower.x), 0.0, half.y - tower.y), |d| {
            cube(d, tower, [0.0, height + 2.2], [Side::Windows; 4], luck, luck.nth(number + 1));
        });
    }
}

pub fn temple(d: &mut Draft, Plan { half, height, luck }: Plan) {
    let radius = (0.3 * half.x).min(0.2 * half.y);
    let nave = vec2(half.x, half.y - radius);
    d.at(Vec3::Z * -radius, |d| {
        cube(
            d,
            nave,
            [0.0, height],
            [Side::Front, Side::Windows, Side::Windows, Side::Windows],
            luck,
            luck,
        );
        let great = 0.82 * nave.min_element();
        dome(d, vec3(0.0, height, (great + 0.8 - nave.y).min(0.0) * 0.6), great, luck);
        if nave.y > 1.9 * great {
            dome(d, vec3(0.0, height, nave.y - 0.7 * great), 0.48 * great, luck);
        }
    });
    let (paint, gallery, sides) = (d.look.walls[0], 2.4 * height, d.by_level([12, 8, 8, 4]));
    d.at(vec3(luck.sign("minaret") * (half.x - radius), 0.0, half.y - radius), |d| {
        let (slim, top) = (0.6 * radius, gallery + 3.2);
        let shaft = [(radius, d.foot), (0.78 * radius, gallery - 0.8)];
        let balcony = [
            shaft[1],
            (1.15 * radius, gallery),
            (1.15 * radius, gallery + 0.8),
            (slim, gallery + 0.8),
        ];
        d.solid_lathe(paint, 8, &[shaft[0], (0.78 * radius, top)]);
        d.lathe(paint, sides, &shaft);
        d.lathe(paint.times(1.2), sides, &balcony);
        d.lathe(paint, sides, &[balcony[3], (slim, top)]);
        let slit =
            Opening::new(d, paint, vec2(0.0, gallery + 1.2), vec2(0.45 * slim, 1.4)).arched(true);
        for side in 0..4 {
            d.on_side(side, Vec2::splat(slim), |d, _| slit.glaze(d, luck));
        }
        dome(d, Vec3::Y * (top - PARAPET_M - 0.45 * slim), 1.02 * slim, luck);
    });
}
