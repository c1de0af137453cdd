//! A jetty on piles, or a stone pier.

use glam::{Vec3, vec2, vec3};
use landloom_world::BuildingStyle as Style;

use super::Plan;
use crate::Stuff;
use crate::draft::{Draft, Level, count, parts};
use crate::look::Paint;
use crate::parts::deck::{self, LIFT_M};
use crate::parts::props;

pub fn dock(d: &mut Draft, Plan { half, luck, .. }: Plan) {
    let is_stone = matches!(d.look.style, Style::Stone | Style::Adobe);
    if is_stone {
        let [low, high] = [vec3(-half.x, d.foot, -half.y), vec3(half.x, LIFT_M, half.y)];
        let paving = Paint::new(Stuff::Cobble, luck);
        d.solid_box(paving, low, high);
        d.cuboid(d.look.stone, low, high, &[Vec3::Y, Vec3::NEG_Y]);
        d.face(
            paving,
            Vec3::Y,
            [low.with_y(LIFT_M), high.with_z(-half.y), high, high.with_x(-half.x)],
        );
        for side in [0, 1, 3].into_iter().take(d.by_level([3, 3, 0, 0])) {
            d.on_side(side, half, |d, half| {
                for (number, from, to) in
                    parts(-half, half, count(half, d.by_level([0.55, 4.0, 4.0, 4.0])))
                {
                    let kerb = d.look.dressed.varied(luck.nth(side).nth(number));
                    d.cuboid(
                        kerb,
                        vec3(from + 0.01, -0.25, -0.4),
                        vec3(to - 0.01, 0.07 + 0.005 * side as f32, 0.07),
                        &[],
                    );
                }
            });
        }
    } else {
        d.turned(Vec3::ZERO, 0.25, |d| deck::boards(d, vec2(half.y, half.x), luck));
    }
    for (number, _, z) in parts(-half.y, half.y - 0.25, count(half.y, 1.5)) {
        for (side, hand) in [-1.0, 1.0].into_iter().enumerate() {
            let luck = luck.nth(number).nth(side);
            deck::pile(
                d,
                vec3(hand * (half.x + 0.08), luck.between("top", 0.35, 0.85), z),
                0.14,
                luck,
            );
        }
    }
    let (hand, end) = (luck.sign("lamp"), half.y - 0.25);
    let post = vec3(hand * (half.x + 0.08), 0.0, end);
    props::lantern(d, post + vec3(-hand * 0.45, 2.3, 0.0), 0.25);
    if d.shows(Level::Middle) {
        d.rod(d.look.timber, post, post + Vec3::Y * 2.8, 0.06, 4);
        d.rod(d.look.timber, post + Vec3::Y * 2.62, post + vec3(-hand * 0.6, 2.62, 0.0), 0.04, 4);
    }
    if half.x > 1.1 && half.y > 3.0 {
        let goods = vec3(-hand * (half.x - 0.45), LIFT_M, luck.between("goods", 0.0, 0.6) * half.y);
        d.solid_box(d.look.planks, goods - vec3(0.33, 0.0, 0.33), goods + vec3(0.33, 0.8, 1.1));
        if d.shows(Level::Middle) {
            props::barrel(d, goods);
            props::chest(d, goods + Vec3::Z * 0.75, 0.33, luck);
        }
    }
}
