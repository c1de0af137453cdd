//! The ways between settlements.

use landloom_base::Params;

/// The ways between settlements.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Roads {
    /// Off, settlements keep only their own streets.
    #[param(default = true)]
    pub enabled: bool,

    /// The steepest that a road or a street may be. Lower values give more switchbacks, and leave
    /// the steepest country unsettled.
    #[param(default = 12.0, range = 4.0..=40.0, slider = 6.0..=25.0)]
    pub max_grade_percent: f32,

    /// How readily a second way is built between settlements that are joined only by a detour.
    #[param(default = 0.5, range = 0.0..=1.0)]
    pub loops: f32,

    /// How many footpaths lead to hilltops and shores, and cut across between villages.
    #[param(default = 0.5, range = 0.0..=1.0)]
    pub trails: f32,

    /// How far a route goes out of its way to share a road that is already there.
    #[param(default = 0.6, range = 0.0..=1.0)]
    pub merging: f32,

    /// Multiplies the width of roads, tracks and trails.
    #[param(default = 1.0, range = 0.5..=2.0, log)]
    pub width: f32,

    /// How freely roads cut and fill to run straighter. Lower values hug the ground.
    #[param(default = 0.5, range = 0.0..=1.0)]
    pub earthworks: f32,

    /// Wider water than this is not bridged.
    #[param(default = 120.0, range = 20.0..=400.0, advanced)]
    pub longest_bridge_m: f32,

    /// The least height of a bridge's deck above the water.
    #[param(default = 2.2, range = 1.0..=8.0, advanced)]
    pub bridge_clearance_m: f32,
}
