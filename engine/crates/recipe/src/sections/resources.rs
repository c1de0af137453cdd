//! What digging finds.

use landloom_base::Params;

/// What digging finds.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Resources {
    /// Off, nothing is known of what lies below.
    #[param(default = true)]
    pub enabled: bool,
}
