//! Where plants and rocks stand.

use landloom_base::Params;

/// Where plants and rocks stand.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Vegetation {
    /// Whether any are placed.
    #[param(default = true)]
    pub enabled: bool,
}
