//! What each kind of cave has in it. A passage's features depend on nothing but the cave's shape.

mod living;
mod mine;
mod natural;
mod planner;
mod sewer;

use glam::{DVec3, Vec3};
use landloom_world::{CaveKind, Hollow};

use crate::Stuff;
use crate::prop::Prop;
use planner::Planner;

/// No light reaches further.
pub const LONGEST_RANGE_M: f64 = 18.0;

/// A lantern, or the glow of a cluster of crystals, fungi, glow-worms or lava.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Where it is in the world.
    pub position: DVec3,
    /// The linear colour of a white surface that faces it from one metre.
    pub colour: Vec3,
    /// Where it has faded to nothing.
    pub range_m: f32,
    /// The share of its brightness that comes and goes.
    pub flicker: f32,
}

/// A point of light that faces the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speck {
    pub position: DVec3,
    pub radius_m: f32,
    pub colour: Vec3,
    /// A halo or a mote.
    pub stuff: Stuff,
    /// How far a mote rises before it fades, or sinks if this is negative.
    pub rise_m: f32,
}

/// All that belongs to one passage.
#[derive(Debug, Default, PartialEq)]
pub struct Furnishing {
    pub props: Vec<Prop>,
    pub lights: Vec<Light>,
    pub specks: Vec<Speck>,
}

pub fn furnish(hollow: &Hollow, passage: usize) -> Furnishing {
    let mut planner = Planner::new(hollow, passage);
    match hollow.kind {
        CaveKind::LavaTubes => natural::lava_tube(&mut planner),
        CaveKind::CrystalCaves => natural::crystal_cave(&mut planner),
        CaveKind::SubterraneanRiver => natural::river(&mut planner),
        CaveKind::FungalGroves => living::grove(&mut planner),
        CaveKind::MineShafts => mine::gallery(&mut planner),
        CaveKind::Sewers => sewer::tunnel(&mut planner),
        _ => natural::cavern(&mut planner),
    }
    if passage == 0 {
        match hollow.kind {
            CaveKind::Sewers => sewer::portal(&mut planner),
            CaveKind::MineShafts => mine::portal(&mut planner),
            _ => natural::portal(&mut planner),
        }
    }
    planner.done
}
