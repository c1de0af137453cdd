//! Caves, mines and sewers.

use landloom_base::Params;

/// Caves, mines and sewers.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct UndergroundSettings {
    /// Off, there are none.
    #[param(default = true)]
    pub enabled: bool,
}
