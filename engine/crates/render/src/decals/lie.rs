//! Whether a decal lies on the ground, which decides how it is drawn.

use glam::DVec3;
use landloom_decals::{Decal, DecalKind};
use landloom_world::World;

/// A decal further above the ground than this lies on something else, such as a floor.
const TOUCHING_M: f64 = 0.08;
/// One that is lifted this far hovers.
pub const HOVERING_M: f32 = 0.1;
/// The cosine of the widest angle from the ground's normal that it can be projected at.
const LEAST_FACING: f64 = 0.3;

/// How a decal is drawn, in the frame's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lie {
    Draped,
    SheetUnderWater,
    Sheet,
}

/// The world at a decal's place. It costs several queries, so it is kept.
#[derive(Clone, Copy, Debug)]
pub struct Footing {
    position: DVec3,
    /// Along the ground's normal. Off the world it is infinite.
    above_m: f64,
    normal: DVec3,
    water_m: Option<f64>,
}

impl Footing {
    pub fn at(world: &World, position: DVec3) -> Self {
        let DVec3 { x, y, z } = position;
        if !world.ground.layout.contains([x, z]) {
            let water_m = world.ground.sea_level_m.map(f64::from);
            return Self { position, above_m: f64::INFINITY, normal: DVec3::Y, water_m };
        }
        let normal = world.normal_at(x, z);
        let above_m = (y - world.height_at(x, z)) * normal.y;
        Self { position, above_m, normal, water_m: world.water_at(x, z) }
    }

    pub fn is_of(&self, decal: &Decal) -> bool {
        self.position == decal.position
    }

    pub fn lie(&self, decal: &Decal, kind: &DecalKind) -> Lie {
        let buried_m = 0.25 + 0.5 * decal.size_m.max_element();
        let touches = (-buried_m..TOUCHING_M).contains(&self.above_m) && kind.lift_m < HOVERING_M;
        let height_m = decal.position.y + decal.normal.y * f64::from(kind.lift_m);
        if touches && self.facing(decal).abs() > LEAST_FACING {
            Lie::Draped
        } else if self.water_m.is_some_and(|water_m| height_m < water_m - TOUCHING_M) {
            Lie::SheetUnderWater
        } else {
            Lie::Sheet
        }
    }

    /// Negative if its front is to the ground.
    pub fn facing(&self, decal: &Decal) -> f64 {
        self.normal.dot(decal.normal)
    }

    /// How far the ground under a draped decal may lie from its plane.
    pub fn reach_m(&self, decal: &Decal) -> f64 {
        /// The rise over run by which the ground may curve away.
        const CURVING: f64 = 0.8;
        let facing = self.facing(decal).abs();
        let slant = (1.0 - facing * facing).max(0.0).sqrt() / facing;
        0.2 + 1.25 * (self.above_m.abs() / facing + 0.5 * decal.size_m.length() * (slant + CURVING))
    }
}
