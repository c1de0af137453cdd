//! Land cut into level steps.

use landloom_base::Params;

/// Land cut into level steps.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Terraces {
    /// Cuts the land into level caps and upright walls.
    #[param(default = false)]
    pub enabled: bool,
}
