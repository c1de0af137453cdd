//! How plants sway, and how far they are drawn.

use landloom_base::Params;

/// How plants sway, and how far they are drawn. Changing these regenerates nothing.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Foliage {
    /// Whether the wind moves them.
    #[param(default = true)]
    pub enabled: bool,
}
