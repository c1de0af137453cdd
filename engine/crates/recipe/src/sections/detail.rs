//! Relief finer than the grid.

use landloom_base::Params;

/// Hummocks, ribs and gullies between the grid's samples. Changing these erodes nothing again.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct FineDetail {
    /// Off, the ground is a smooth spline through the grid's samples.
    #[param(default = true)]
    pub enabled: bool,

    /// How tall the detail is. It grows with the slope, and sediment buries it.
    #[param(default = 1.0, range = 0.0..=2.0)]
    pub amount: f32,
}
