//! How water looks and moves.

use landloom_base::Params;

/// How water looks and moves. Changing these regenerates nothing.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct WaterLook {
    /// Whether the bed is seen bent through the surface.
    #[param(default = true)]
    pub refraction: bool,
}
