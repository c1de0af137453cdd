//! The domain warp.

use landloom_base::Params;

use super::Band;

/// Two further fractal layers push the bands about, which bends their ranges.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Warp {
    /// How far each band is pushed, as a share of its own scale.
    #[param(default = 0.15, range = 0.0..=1.0, slider = 0.0..=0.4)]
    pub strength: f32,

    /// The layer that pushes east and west.
    #[params(default = Band::julia(0.57, [-0.2, 1.1], 0.6, 0.0))]
    pub east: Band,

    /// The layer that pushes north and south.
    #[params(default = Band::julia(0.48, [0.0, 1.0], 0.6, 0.0))]
    pub south: Band,
}
