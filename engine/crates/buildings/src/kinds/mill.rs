//! A windmill.

use glam::{Mat3, Vec3, vec2, vec3};
use landloom_world::BuildingStyle as Style;

use super::Plan;
use crate::Stuff;
use crate::draft::{Draft, Level, circle, count, parts};
use crate::look::Paint;
use crate::parts::openings::Opening;
use crate::parts::{props, spire};

/// The tower's radius at its top, as a share of that at its foot.
const TAPER: f32 = 0.62;
/// The sails' tips pass this far above the floor.
const HEADROOM_M: f32 = 2.5;

pub fn mill(d: &mut Draft, Plan { half, height, luck }: Plan) {
    let (radius, sides, waist) = (half.min_element(), d.by_level([12, 12, 8, 4]), 0.32 * height);
    let wide = |y: f32| radius * (1.0 - (1.0 - TAPER) * y / height);
    let upper = match d.look.style {
        Style::Timbered => Paint::new(Stuff::Plaster, luck),
        _ => d.look.walls[1],
    };
    let lower = if d.look.style == Style::Adobe { upper } else { d.look.stone };
    d.lathe(lower, sides, &[(wide(d.foot.max(-1.0)), d.foot), (radius, 0.0), (wide(waist), waist)]);
    d.lathe(upper, sides, &[(wide(waist), waist), (wide(height), height)]);
    d.solid_lathe(lower, 12, &[(radius, d.foot), (radius, 0.0), (wide(height), height)]);
    for y in [waist, height - 0.35].into_iter().take(d.by_level([2, 2, 0, 0])) {
        let band = [(0.0, -0.14), (0.1, -0.12), (0.1, 0.12), (-0.05, 0.16)];
        d.lathe(d.look.timber, sides, &band.map(|(out, up)| (wide(y) + out, y + up)));
    }
    let tip = spire::cone(d, sides, wide(height) + 0.15, height, 1.7 * wide(height));
    spire::finial(d, tip);

    // Openings lean with the wall.
    let lean = vec2(height, radius - wide(height)).normalize();
    let tilt = Mat3::from_cols(Vec3::X, vec3(0.0, lean.x, -lean.y), vec3(0.0, lean.y, lean.x));
    for side in 0..4 {
        d.turned(Vec3::ZERO, side as f32 / 4.0, |d| {
            let y = height * if side % 2 == 0 { 0.48 } else { 0.68 };
            let window = Opening::new(d, upper, vec2(0.0, y), vec2(0.55, 0.8)).arched(true);
            d.within(tilt, Vec3::Z * radius, |d| window.glaze(d, luck.nth(side)));
        });
    }
    d.block(lower, vec3(-0.8, d.foot, 0.6 * radius), vec3(0.8, 2.5, radius + 0.05));
    d.at(Vec3::Z * (radius + 0.05), |d| {
        Opening::new(d, lower, vec2(0.0, 0.2), vec2(1.0, 2.0)).arched(true).door(d, d.look.trim);
        props::clutter(d, 1.5, luck);
    });

    let hub = vec3(0.0, height + 0.35, radius + 0.45);
    d.spins(hub);
    if d.shows(Level::Far) {
        d.rod(d.look.timber, hub.with_z(0.0), hub + Vec3::Z * 0.3, 0.26, 6);
    }
    let length = (hub.y - HEADROOM_M).min(0.75 * height);
    [-length, length].into_iter().for_each(|out| d.reaches(hub + vec3(out, out, 0.0)));
    let sails = if d.look.style == Style::Adobe { 6 } else { 4 };
    for number in 0..sails {
        let way = circle(number as f32 / sails as f32 + luck.between("stopped", 0.06, 0.19));
        let turn = Mat3::from_cols(way.extend(0.0), way.perp().extend(0.0), Vec3::Z);
        d.within(turn, hub, |d| sail(d, length, Paint::new(Stuff::Sail, luck)));
    }
}

/// One sail, along y from the hub.
fn sail(d: &mut Draft, length: f32, cloth: Paint) {
    let (wood, root, width) =
        (d.look.timber.times(1.5).made_of(Stuff::Sail), 0.2 * length, 0.25 * length);
    let at = |x: f32, y: f32, z: f32| vec3(x, y, z - 0.12 * x);
    d.sheet(
        cloth,
        [
            at(0.08, root, 0.0),
            at(0.85 * width, root, 0.0),
            at(width, length, 0.0),
            at(0.08, length, 0.0),
        ],
    );
    if !d.shows(Level::Middle) {
        return;
    }
    d.rod(wood, Vec3::Z * 0.1, vec3(0.0, length + 0.1, 0.1), 0.09, 4);
    d.beam(wood, at(0.85 * width, root, 0.03), at(width, length, 0.03), 0.07);
    for (_, y, _) in parts(root, length, count(length, 0.9)).chain([(0, length, length)]) {
        let reach = width * (0.85 + 0.15 * (y - root) / (length - root));
        if d.is_near() {
            d.beam(wood, at(-0.25, y, 0.03), at(reach + 0.08, y, 0.03), 0.06);
        }
    }
}
