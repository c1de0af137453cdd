//! Each kind of structure.

mod adobe;
mod boat;
mod bridge;
mod castle;
mod dock;
mod fence;
mod furniture;
mod house;
mod mill;
mod ruin;
mod temple;

use glam::{Vec2, Vec3, Vec3Swizzles};
use landloom_world::{BuildingStyle, Structure, StructureKind};

use crate::draft::{Draft, Level};
use crate::look::Look;
use crate::luck::Luck;

/// No side is taken to be longer than this, nor any footing deeper.
const LONGEST_M: f32 = 400.0;
/// The same for a building, whose detail grows with its area.
const WIDEST_M: f32 = 60.0;
/// Foundations go at least this deep, since the ground is a little below a floor.
const LEAST_FOOTING_M: f32 = 0.4;

/// A structure's box, made sound.
#[derive(Clone, Copy)]
pub struct Plan {
    /// Half of its extent in x and z.
    pub half: Vec2,
    pub height: f32,
    pub luck: Luck,
}

pub fn describe(structure: &Structure, level: Level, is_drawn: bool) -> Draft {
    use StructureKind::*;
    let kind = structure.kind;
    let (least, most) = match kind {
        Lamp => (Vec3::new(0.1, 1.5, 0.1), Vec3::splat(10.0)),
        Fence => (Vec3::new(0.3, 0.5, 0.1), Vec3::new(LONGEST_M, 5.0, 2.0)),
        Wall => (Vec3::new(0.5, 2.0, 1.0), Vec3::new(LONGEST_M, WIDEST_M, 20.0)),
        Bridge => (Vec3::new(2.0, 0.5, 1.0), Vec3::new(LONGEST_M, LONGEST_M, 30.0)),
        Dock => (Vec3::new(1.0, 0.5, 2.0), Vec3::new(30.0, 10.0, LONGEST_M)),
        Boat => (Vec3::new(1.0, 0.4, 2.5), Vec3::new(15.0, 5.0, WIDEST_M)),
        Well | Stall | Haystack => (Vec3::new(1.2, 1.5, 1.2), Vec3::splat(15.0)),
        Temple | Keep | Gatehouse | Mill => (Vec3::splat(4.0), Vec3::splat(WIDEST_M)),
        _ => (Vec3::new(2.5, 2.0, 2.5), Vec3::splat(WIDEST_M)),
    };
    // Unlike `clamp`, these turn a NaN into the lower limit.
    let sound = |value: f32, least: f32, most: f32| value.max(least).min(most);
    let size =
        Vec3::from([0, 1, 2].map(|axis| sound(structure.size_m[axis], least[axis], most[axis])));
    let foot = -sound(structure.footing_m, LEAST_FOOTING_M, LONGEST_M);
    let mut draft = Draft::new(level, is_drawn, Look::of(structure), foot);
    if matches!(kind, Wall | Fence | Bridge) && structure.rise_m.is_finite() {
        draft.slope = (structure.rise_m / size.x).clamp(-1.0, 1.0);
    }
    let plan = Plan { half: size.xz() / 2.0, height: size.y, luck: Luck(structure.id.seed()) };
    for corner in [plan.half, -plan.half] {
        draft.reaches(Vec3::new(corner.x, foot, corner.y));
        draft.reaches(Vec3::new(corner.x, 0.0, corner.y));
    }
    let is_adobe = structure.style == BuildingStyle::Adobe;
    let build: fn(&mut Draft, Plan) = match kind {
        Hut | House if is_adobe => adobe::house,
        Townhouse if is_adobe => adobe::townhouse,
        Barn if is_adobe => adobe::store,
        Hall if is_adobe => adobe::hall,
        Temple if is_adobe => adobe::temple,
        Hut => house::hut,
        Townhouse => house::townhouse,
        Barn => house::barn,
        Hall => house::hall,
        Temple => temple::temple,
        Mill => mill::mill,
        Well => furniture::well,
        Stall => furniture::stall,
        Lamp => furniture::lamp,
        Haystack => furniture::haystack,
        Keep => castle::keep,
        Wall => castle::wall,
        Tower => castle::tower,
        Gatehouse => castle::gatehouse,
        Fence => fence::fence,
        Dock => dock::dock,
        Boat => boat::boat,
        Bridge => bridge::bridge,
        Ruin => ruin::ruin,
        _ => house::house,
    };
    build(&mut draft, plan);
    draft
}
