//! The shapes and colours of plants and rocks.

use landloom_base::Params;

/// The shapes and colours of plants and rocks.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Flora {
    /// How many different models each species has.
    #[param(default = 3, range = 1..=8)]
    pub variants: u32,
}
