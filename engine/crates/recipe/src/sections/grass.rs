//! Blades of grass near the camera.

use landloom_base::Params;

/// Blades of grass near the camera. Changing these regenerates nothing.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Grass {
    /// Whether they are drawn.
    #[param(default = true)]
    pub enabled: bool,
}
