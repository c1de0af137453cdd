//! One storey of one wall: its bays, and the doors and windows in them.

use glam::vec2;
use landloom_world::BuildingStyle as Style;

use super::openings::Opening;
use super::{extras, facing, props};
use crate::Stuff;
use crate::draft::{Draft, Level, count, parts};
use crate::look::Paint;
use crate::luck::Luck;

const BAY_M: f32 = 1.9;

/// What a wall has in it.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    /// A door on the ground floor, among windows.
    Front,
    /// A shop's door and wide windows.
    Shop,
    /// A barn's doors.
    Cart,
    /// A window in nearly every bay.
    Glazed,
    Windows,
    /// A window here and there.
    Sparse,
    /// Tall, arched windows between buttresses.
    Lancets,
    /// A neighbour may stand against it, so it has only a few bare windows, upstairs.
    Party,
    Blind,
}

#[derive(Clone, Copy)]
pub struct Wall {
    pub half: f32,
    /// The heights of its foot and its top.
    pub y: [f32; 2],
    pub paint: Paint,
    pub side: Side,
    pub is_ground: bool,
    /// A stretch that something else stands before.
    pub hidden: [f32; 2],
    /// How high a porch may reach.
    pub headroom: f32,
    /// Whether it faces along x, so that its logs lie between those of the others.
    pub is_end: bool,
}

impl Wall {
    /// `house` decides what all of a building's walls share.
    pub fn write(&self, d: &mut Draft, house: Luck, luck: Luck) {
        self.face(d, luck);
        if !d.shows(Level::Far) {
            return;
        }
        if self.side == Side::Cart && self.is_ground {
            return self.cart_doors(d, luck);
        }
        let span = (self.half - if is_carpentry(d, self.paint) { 0.0 } else { 0.3 }).max(0.1);
        let bays = count(2.0 * span, if self.side == Side::Lancets { 3.0 } else { BAY_M });
        let is_clear = |&(_, from, to): &(usize, f32, f32)| {
            to - 0.3 <= self.hidden[0] || from + 0.3 >= self.hidden[1]
        };
        let clear: Vec<_> = parts(-span, span, bays).filter(is_clear).map(|bay| bay.0).collect();
        let has_door = self.is_ground && matches!(self.side, Side::Front | Side::Shop);
        let door = (clear.len() as f32 * luck.between("door", 0.25, 0.75)) as usize;
        let door = clear.get(door).filter(|_| has_door);
        let is_framed = facing::is_framed(d, self.paint) && d.shows(Level::Middle);
        for (bay, from, to) in parts(-span, span, bays) {
            let luck = luck.nth(bay);
            if door == Some(&bay) {
                self.door(d, [from, to], house, luck);
            } else {
                let has_window = clear.contains(&bay) && self.bay(d, [from, to], house, luck);
                // Most party walls are hidden, so from afar they have only their posts.
                let is_braced = is_framed && (self.side != Side::Party || d.is_near());
                if is_braced && self.paint.stuff == Stuff::Plaster {
                    self.braces(d, [from, to], has_window, house);
                }
            }
            if bay > 0 && is_framed {
                let head = vec2(from + luck.about("lean", 0.04), self.y[1]);
                d.strip(d.look.timber, vec2(from, self.y[0]), head, 0.18, 0.045);
            } else if bay > 0 && self.side == Side::Lancets {
                facing::buttress(d, self.paint, from, self.y[1] - 0.8);
            }
        }
    }

    fn door(&self, d: &mut Draft, [from, to]: [f32; 2], house: Luck, luck: Luck) {
        let [low, high] = self.y;
        let size = vec2((to - from - 0.3).clamp(0.3, 1.05), (high - low - 0.25).clamp(0.5, 2.0));
        let is_arched = !is_carpentry(d, self.paint) && house.chance("arched", 0.6);
        let door = Opening::new(d, self.paint, vec2((from + to) / 2.0, low), size);
        door.arched(is_arched).door(d, d.look.trim);
        door.porch(d, self.headroom, luck);
    }

    /// Fills a bay that has no door, and says whether it has a window.
    fn bay(&self, d: &mut Draft, [from, to]: [f32; 2], house: Luck, luck: Luck) -> bool {
        let ([low, high], x) = (self.y, (from + to) / 2.0);
        if to - from < 1.1 || high - low < 1.6 {
            return false;
        }
        if self.is_ground && self.side == Side::Front {
            props::clutter(d, x, luck);
        }
        let is_green = matches!(d.look.style, Style::Timbered | Style::Stone) && self.is_ground;
        let is_bare = matches!(self.side, Side::Front | Side::Windows | Side::Sparse);
        if is_green && is_bare && self.half > 2.4 && luck.chance("ivy", 0.1) {
            extras::ivy(d, vec2(x, 0.0), vec2(0.8 * (to - from), high - 0.2), luck);
            return false;
        }
        let odds = match self.side {
            Side::Party if !self.is_ground => 0.33,
            Side::Party | Side::Blind => 0.0,
            Side::Cart => 0.25,
            Side::Sparse => 0.45,
            Side::Windows => 0.65,
            Side::Front | Side::Glazed => 0.92,
            Side::Shop | Side::Lancets => 1.0,
        };
        let has_window = luck.chance("window", odds);
        if has_window {
            self.window(d, [from, to], house, luck);
        } else if self.paint.stuff == Stuff::Adobe && luck.chance("scarred", 0.4) {
            let y = low + luck.between("scar", 0.25, 0.7) * (high - low);
            extras::scar(d, self.paint, vec2(x, y), luck);
        }
        has_window
    }

    pub(super) fn sill(&self) -> f32 {
        self.y[0] + 0.34 * (self.y[1] - self.y[0]).min(2.8)
    }

    fn window(&self, d: &mut Draft, [from, to]: [f32; 2], house: Luck, luck: Luck) {
        let (foot, height) = (vec2((from + to) / 2.0, self.sill()), self.y[1] - self.y[0]);
        if self.side == Side::Lancets {
            let foot = foot.with_y(self.y[0] + 0.3 * height);
            return Opening::new(d, self.paint, foot, vec2(0.95, 0.5 * height))
                .arched(true)
                .glaze(d, house);
        }
        if self.side == Side::Party {
            return Opening::new(d, self.paint, foot, vec2(0.7, 0.9)).glaze(d, luck);
        }
        if self.side == Side::Shop && self.is_ground {
            let window =
                Opening::new(d, self.paint, foot, vec2(to - from - 0.6, 0.42 * height.min(2.8)));
            window.glaze(d, luck);
            if d.shows(Level::Middle) && house.chance("awning", 0.6) {
                props::awning(d, [from + 0.1, to - 0.1], foot.y + window.size.y + 0.3, 0.9, house);
            }
            return;
        }
        let is_street = matches!(self.side, Side::Front | Side::Shop | Side::Glazed)
            && !self.is_ground
            && to - from > 1.5;
        let may_project =
            is_street && matches!(d.look.style, Style::Timbered | Style::Stone) && height > 2.3;
        if may_project
            && self.y[0] < 4.0
            && house.chance("oriel", 0.5)
            && (from..to).contains(&house.about("bay", self.half))
        {
            return extras::oriel(d, self.paint, [from, to], self.y, luck);
        }
        let is_adobe = self.paint.stuff == Stuff::Adobe;
        let has_shutters =
            to - from > 1.5 && house.chance("shutters", if is_adobe { 0.3 } else { 0.65 });
        let width = if has_shutters || is_adobe { 0.66 } else { house.between("width", 0.75, 1.0) };
        let size =
            vec2(width.min(to - from - 0.4), house.between("height", 0.34, 0.41) * height.min(2.8));
        let is_arched =
            !has_shutters && !is_carpentry(d, self.paint) && house.chance("arched", 0.5);
        Opening::new(d, self.paint, foot, size).arched(is_arched).window(d, has_shutters, luck);
    }

    fn cart_doors(&self, d: &mut Draft, luck: Luck) {
        let size = vec2(self.half.min(3.0), (self.y[1] - self.y[0] - 0.35).clamp(0.5, 3.2));
        let (x, low) = (luck.about("doors", 0.25 * self.half), self.y[0]);
        let mut doors = Opening::new(d, self.paint, vec2(x, low), size);
        doors.frame = d.look.timber;
        doors.fill(d, d.look.trim);
        for hand in [-0.5, 0.5].into_iter().take(d.by_level([2, 2, 0, 0])) {
            let (paint, edge) = (d.look.wood().times(1.5), x + hand * size.x);
            d.strip(paint, vec2(x, low), vec2(edge, low + size.y), 0.12, 0.06);
            d.strip(paint, vec2(edge, low), vec2(x, low + size.y), 0.12, 0.065);
            d.strip(
                paint,
                vec2(x + 0.14 * hand, low),
                vec2(x + 0.14 * hand, low + size.y),
                0.12,
                0.07,
            );
        }
        props::wall_lantern(d, vec2(x + size.x / 2.0 + 0.35, low + 0.75 * size.y));
        for (side, hand) in [-1.0, 1.0].into_iter().enumerate() {
            let [inner, outer] = [x + hand * (size.x / 2.0 + 0.7), hand * self.half];
            if (outer - inner) * hand > 1.6 && size.y > 2.0 {
                let foot = vec2((inner + outer) / 2.0, low + 0.45 * size.y);
                Opening::new(d, self.paint, foot, vec2(0.8, 0.6)).glaze(d, luck.nth(side));
            }
            props::clutter(d, x + hand * (size.x / 2.0 + 0.9), luck.nth(side));
        }
    }
}

/// Carpentry has no arches and no quoins.
fn is_carpentry(d: &Draft, paint: Paint) -> bool {
    facing::is_framed(d, paint) || matches!(paint.stuff, Stuff::Planks | Stuff::Logs)
}
