//! What stands on a block's roof or closes its ends: gables, dormers and chimneys.

use glam::{Vec3, vec2, vec3};
use landloom_world::BuildingStyle as Style;

use super::block::Block;
use super::openings::Opening;
use super::roof::{End, Roof};
use super::walls::Side;
use super::{extras, facing, props};
use crate::Stuff;
use crate::draft::{Draft, Level, parts};
use crate::luck::Luck;

impl Block {
    pub(super) fn gables(&self, d: &mut Draft, roof: &Roof, luck: Luck) {
        for (side, end) in [(1, self.ends[0]), (3, self.ends[1])] {
            if matches!(end, End::Gable | End::HalfHip) && d.shows(Level::Far) {
                let wall = self.sides[(side + 4 - usize::from(self.is_gable_fronted)) % 4];
                d.on_side(side, roof.half, |d, _| {
                    gable(d, roof, end, wall, luck.nth(side));
                    if self.is_stepped(d) {
                        extras::crow_steps(d, roof);
                    }
                });
            }
        }
    }

    pub(super) fn dormers(&self, d: &mut Draft, roof: &Roof, luck: Luck) {
        let front = 0.74 * roof.half.y;
        let sill = roof.top(front) + 0.1;
        let mut cap = Roof::new(d, vec2(front / 2.0, 0.62), sill + 0.95, 0.9);
        (cap.ends[1], cap.gable) = (End::Buried, d.look.walls[1]);
        if !d.shows(Level::Far) || cap.top(0.0) > roof.top(0.0) - roof.sag - 0.1 {
            return;
        }
        let [right, left] =
            self.ends.map(|end| roof.reach(end, 0.3 * roof.half.y).min(roof.half.x) - 0.5);
        let dormers = self.dormers.min(((right + left) / 2.0) as usize);
        for (number, from, to) in parts(-left, right, dormers) {
            let x = (from + to) / 2.0;
            if x + 1.1 > self.hidden[0] && x - 1.1 < self.hidden[1] {
                continue;
            }
            let [low, high] = [vec3(x - 0.62, sill - 0.5, 0.0), vec3(x + 0.62, cap.eaves, front)];
            d.cuboid(cap.gable, low, high, &[Vec3::Y, Vec3::NEG_Y, Vec3::NEG_Z]);
            d.turned(vec3(x, 0.0, front / 2.0), 0.75, |d| cap.write(d, luck));
            let window = Opening::new(d, cap.gable, vec2(x, sill + 0.1), vec2(0.68, 0.72));
            d.at(Vec3::Z * front, |d| window.glaze(d, luck.of("dormer").nth(number)));
        }
    }

    /// A chimney through the roof, at a share of the way from its middle to an end.
    pub fn chimney(&self, d: &mut Draft, along: f32, luck: Luck) {
        self.on_roof(d, |d, roof| {
            let reach = roof.reach(self.ends[usize::from(along < 0.0)], 0.0).min(roof.half.x);
            let z = -luck.pick("aside", &[0.0, 0.25, 0.35]) * roof.half.y;
            let foot =
                vec3(along * (reach - 0.45).max(0.0), roof.under(z.abs() + 0.5) - roof.sag, z);
            let height = roof.top(0.0) + luck.between("height", 0.55, 1.0) - foot.y;
            props::chimney(d, foot, height, luck);
        });
    }
}

/// The timbers and the attic window of a gable, in the frame of its wall.
fn gable(d: &mut Draft, roof: &Roof, end: End, wall: Side, luck: Luck) {
    let (span, low) = (roof.half.y, roof.eaves);
    let peak = roof.under(if end == End::HalfHip { roof.gable_cut() + 0.3 } else { 0.0 });
    let has_window = wall != Side::Blind && peak - low > 1.7 && span > 1.5;
    let collar = low + (0.6 * (peak - low)).max(1.5);
    if has_window {
        let window = Opening::new(d, roof.gable, vec2(0.0, low + 0.55), vec2(0.62, 0.8));
        window
            .arched(roof.gable.stuff != Stuff::Plaster && luck.chance("arched", 0.5))
            .glaze(d, luck.of("attic"));
    }
    if facing::is_framed(d, roof.gable) && d.shows(Level::Middle) {
        let timber = d.look.timber;
        for hand in [-1.0, 1.0] {
            let post = hand * (0.22 * span).max(0.5);
            d.strip(
                timber,
                vec2(post, low),
                vec2(post, roof.under(post.abs()).min(peak)),
                0.13,
                0.04,
            );
            d.strip(
                timber,
                vec2(hand * 0.72 * span, low),
                vec2(post, roof.under(0.62 * span)),
                0.12,
                0.03,
            );
        }
        if collar < peak - 0.2 {
            let shares = (0..20).map(|step| span * step as f32 / 20.0);
            let half = shares.take_while(|&z| roof.under(z) > collar - 0.1).last().unwrap_or(0.0);
            d.strip(timber, vec2(-half, collar), vec2(half, collar), 0.14, 0.045);
            d.strip(timber, vec2(0.0, collar), vec2(0.0, peak), 0.12, 0.03);
        }
    }
    if matches!(d.look.style, Style::Log | Style::Cane)
        && end == End::Gable
        && wall != Side::Party
        && d.shows(Level::Middle)
    {
        // The verge boards cross above the ridge.
        let tip = vec3(0.0, roof.top(0.0) - 0.05, roof.overhang.x);
        for hand in [-1.0, 1.0] {
            let way = vec3(hand, 1.2 * roof.pitch, 0.0).normalize();
            d.rod(d.look.timber.times(1.3), tip - way * 0.5, tip + way * 0.75, 0.06, 4);
        }
    }
}
