//! The scene's one wind.

use landloom_base::Params;

/// The scene's one wind. Changing these regenerates nothing.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Wind {
    /// Whether it blows at all.
    #[param(default = true)]
    pub enabled: bool,
}
