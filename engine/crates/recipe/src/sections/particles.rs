//! Leaves, ash, spray and whatever else the air carries.

use landloom_base::Params;

/// Leaves, ash, spray and whatever else the air carries. Changing these regenerates nothing.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Particles {
    /// Whether they are drawn.
    #[param(default = true)]
    pub enabled: bool,
}
