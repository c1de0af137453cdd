//! A clinker boat, with its bow at +z and the water at y = 0.

use glam::{Vec3, vec3};
use landloom_world::BuildingStyle as Style;

use super::Plan;
use crate::Stuff;
use crate::draft::{Corner, Draft, Level};
use crate::look::Paint;

/// The floorboards lie above the water, and hide it.
const BOARDS_M: f32 = 0.16;
const DRAUGHT_M: f32 = 0.3;
const GUNWALE_M: f32 = 0.09;
/// A boat this long has a mast.
const MASTED_M: f32 = 6.0;

pub fn boat(d: &mut Draft, plan: Plan) {
    let Plan { half, height, luck } = plan;
    let sheer = if matches!(d.look.style, Style::Log | Style::Cane) { 1.0 } else { 0.55 };
    // A point on the side at +x: `along` runs from -1 to 1, and `up` from the keel to the gunwale.
    let skin = |along: f32, up: f32| {
        let fullness = 1.0 - along * along * (0.55 + 0.45 * along * along);
        let top = height * (1.0 + sheer * along * along * (0.85 + 0.15 * along));
        let wide = half.x * fullness * (0.45 + 0.55 * up * (2.0 - up));
        vec3(wide + 0.04, up * (top + DRAUGHT_M) - DRAUGHT_M, along * half.y * (0.8 + 0.2 * up))
    };
    let mirror = |at: Vec3| [at, at.with_x(-at.x)];
    let ribs = [-1.0, -0.55, 0.0, 0.55, 1.0].into_iter();
    d.solid(
        d.look.planks,
        ribs.flat_map(|along| [skin(along, 0.0), skin(along, 1.0).with_y(height)]).flat_map(mirror),
    );
    d.reaches(skin(1.0, 1.1 + 0.2 * sheer));
    d.reaches(skin(-1.0, 1.1 + 0.2 * sheer));
    if half.y >= MASTED_M / 2.0 {
        rig(d, plan);
    }
    let (bays, strakes) = (d.by_level([10, 8, 4, 2]), d.by_level([4, 2, 1, 1]));
    let is_open = d.shows(Level::Middle);
    for (hand, bay) in
        [-1.0, 1.0].into_iter().flat_map(|hand| (0..bays).map(move |bay| (hand, bay)))
    {
        let [aft, fore] = [bay, bay + 1].map(|rib| 2.0 * rib as f32 / bays as f32 - 1.0);
        let side = |along: f32, up: f32| skin(along, up) * vec3(hand, 1.0, 1.0);
        for strake in 0..strakes {
            let [low, high] = [strake, strake + 1].map(|edge| edge as f32 / strakes as f32);
            let paint = if strake + 1 == strakes && strakes > 1 {
                d.look.trim
            } else {
                d.look.planks.varied(luck.nth(strake))
            };
            let corners = [(aft, low, 0.7), (fore, low, 0.7), (fore, high, 1.0), (aft, high, 1.0)];
            let corners =
                corners.map(|(along, up, open)| Corner::new(side(along, up)).shaded(open));
            d.polygon(paint.made_of(Stuff::Timber), Vec3::X * hand, Vec3::Z, &corners);
        }
        let inner =
            |along: f32| side(along, 1.0) - Vec3::X * hand * GUNWALE_M.min(skin(along, 1.0).x);
        let floor = |along: f32| {
            let up = (BOARDS_M + DRAUGHT_M) / (skin(along, 1.0).y + DRAUGHT_M);
            // It meets the flat strake, which lies inside the true curve.
            let strake = (up * strakes as f32).floor();
            let [low, high] = [strake, strake + 1.0].map(|edge| side(along, edge / strakes as f32));
            let edge = low.lerp(high, up * strakes as f32 - strake);
            if is_open {
                edge - Vec3::X * hand * GUNWALE_M.min(edge.x.abs())
            } else {
                side(along, 1.0)
            }
        };
        d.polygon(
            d.look.planks.shaded(0.8),
            Vec3::Y,
            Vec3::Z,
            &[floor(aft), floor(fore), floor(fore).with_x(0.0), floor(aft).with_x(0.0)]
                .map(Corner::new),
        );
        if is_open {
            d.face(
                d.look.wood().times(1.5),
                Vec3::Y,
                [side(aft, 1.0), side(fore, 1.0), inner(fore), inner(aft)],
            );
            let lining = [floor(aft), floor(fore), inner(fore), inner(aft)].map(Corner::new);
            d.polygon(d.look.wood().shaded(0.8), Vec3::X * -hand, Vec3::Z, &lining);
        }
    }
    if !is_open {
        return;
    }
    for along in [-1.0, 1.0] {
        let [keel, head] = [skin(along, 0.0), skin(along, 1.0)].map(|at| at.with_x(0.0));
        d.rod(d.look.timber, keel, keel.lerp(head, 1.1 + 0.2 * sheer), 0.07, 4);
    }
    for along in [-0.45, 0.0, 0.45] {
        let end = skin(along, 0.8);
        d.cuboid(
            d.look.planks.times(1.4),
            vec3(0.1 - end.x, end.y - 0.05, end.z - 0.14),
            end + vec3(-0.1, 0.0, 0.14),
            &[],
        );
    }
    if d.is_near() && half.y < MASTED_M / 2.0 {
        let [grip, blade] =
            [vec3(0.2, height, -0.5 * half.y), vec3(-0.25, height + 0.1, 0.45 * half.y)];
        d.rod(d.look.wood().times(1.6), grip, blade, 0.03, 4);
    }
}

fn rig(d: &mut Draft, Plan { half, height, luck }: Plan) {
    let (foot, cloth) =
        (vec3(0.0, BOARDS_M, 0.2 * half.y), Paint::from("sail", Stuff::Cloth, luck));
    let (top, boom) = (foot + Vec3::Y * 1.7 * half.y, foot.with_y(height + 0.9));
    let clew = vec3(luck.about("swing", 0.5) * half.x, boom.y + 0.2, -0.85 * half.y);
    d.solid_box(d.look.timber, foot - 0.07, top + 0.07);
    d.reaches(top);
    let is_set = luck.chance("set", 0.6);
    if is_set {
        let (head, belly) =
            (top - Vec3::Y * 0.3, (top + boom + clew) / 3.0 + Vec3::X * 0.1 * half.y);
        for (from, to) in [(boom, clew), (clew, head), (head, boom)] {
            d.sheet(cloth, [from, to, belly]);
        }
    }
    if d.shows(Level::Middle) {
        d.rod(d.look.wood(), foot, top, 0.07, 5);
        d.rod(d.look.wood(), boom, clew, 0.05, 4);
        if !is_set {
            d.rod(cloth, boom + Vec3::Y * 0.14, boom.lerp(clew, 0.92) + Vec3::Y * 0.12, 0.11, 5);
        }
        d.sheet(d.look.cloth, [top, top - Vec3::Y * 0.28, top + vec3(0.25, -0.15, -0.8)]);
    }
    for end in
        [vec3(0.0, 1.5 * height, half.y), vec3(half.x, height, 0.0), vec3(-half.x, height, 0.0)]
    {
        if d.is_near() {
            d.beam(d.look.timber, top - Vec3::Y * 0.2, end, 0.025);
        }
    }
}
