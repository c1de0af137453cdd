//! Land cut into level steps.

use landloom_base::Params;

/// Cuts the finished ground into level caps and upright walls, before water is placed. For steps
/// in the fractal field that erosion then wears down, see `style`.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Terraces {
    /// Cuts the land into level caps and upright walls.
    #[param(default = false)]
    pub enabled: bool,

    /// Your own levels, in any order. The lowest 64 that lie above the sea are used. With none,
    /// they are spaced from the shore to the summit.
    #[param(default = Vec::new(), range = -20000.0..=20000.0)]
    pub levels_m: Vec<f32>,

    /// How many levels there are, if you list none.
    #[param(default = 8, range = 1..=64, slider = 1..=24)]
    pub count: u32,

    /// How many times taller the highest of those walls is than the second.
    #[param(default = 1.5, range = 0.1..=10.0, slider = 0.25..=4.0, log)]
    pub growth: f32,

    /// How far the ground is smoothed before it is cut. More gives rounder outlines and fewer
    /// specks. On auto, it follows the world's size.
    #[param(default = None, range = 0.0..=10000.0, slider = 0.0..=100.0)]
    pub smoothing_m: Option<f32>,

    /// The furthest that a beach runs inland before the first wall. On auto, it follows the
    /// world's size.
    #[param(default = None, range = 0.1..=100000.0, slider = 2.0..=500.0, log)]
    pub beach_width_m: Option<f32>,

    /// How much of the way from the sea up to the first level the beach climbs. A wall is the rest.
    #[param(default = 0.4, range = 0.05..=0.95)]
    pub beach_rise: f32,

    /// How much of the beach's height has the `wet_beach` material slot.
    #[param(default = 0.35, range = 0.05..=0.95, advanced)]
    pub wet_beach: f32,

    /// The depth of sea at which the mesh ends.
    #[param(default = 4.0, range = 0.1..=10000.0, slider = 0.5..=50.0, log, advanced)]
    pub seabed_depth_m: f32,

    /// The distance between listed anchors: a cell at least. On auto, it is four cells.
    #[param(default = None, range = 0.5..=10000.0, slider = 2.0..=100.0, log, advanced)]
    pub anchor_spacing_m: Option<f32>,
}
