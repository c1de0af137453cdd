//! Rivers and lakes.

use landloom_base::Params;

/// Where rivers run and lakes stand, and how rivers shape their channels.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Water {
    /// How far up their valleys rivers reach. At 0 there are none.
    #[param(default = 0.5, range = 0.0..=1.0)]
    pub rivers: f32,

    /// Multiplies the width that a river's discharge gives it.
    #[param(default = 1.0, range = 0.2..=4.0, slider = 0.3..=3.0, log)]
    pub width: f32,

    /// Multiplies the depth that a river's discharge gives it.
    #[param(default = 1.0, range = 0.2..=4.0, slider = 0.3..=3.0, log)]
    pub depth: f32,

    /// How widely rivers wind where the ground is flat.
    #[param(default = 0.7, range = 0.0..=1.0)]
    pub meanders: f32,

    /// How far steep rivers break into pools and falls.
    #[param(default = 0.7, range = 0.0..=1.0)]
    pub falls: f32,

    /// Cuts channels into the surface. Off, rivers lie on the ground as it is, with no meanders
    /// or falls of their own.
    #[param(default = true)]
    pub carve: bool,

    /// Where the moisture is below this, rivers fade to dry beds and hollows hold no lake.
    #[param(default = 0.18, range = 0.0..=1.0, slider = 0.0..=0.6)]
    pub dry_below: f32,

    /// A smaller hollow is no lake, and the river runs through it. On auto, it follows the
    /// world's size.
    #[param(default = None, range = 1.0..=1e11, slider = 100.0..=1e7, log)]
    pub least_lake_area_m2: Option<f64>,

    /// A shallower hollow is no lake. On auto, it follows the land's relief.
    #[param(default = None, range = 0.0..=10000.0, slider = 0.0..=50.0)]
    pub least_lake_depth_m: Option<f32>,
}
