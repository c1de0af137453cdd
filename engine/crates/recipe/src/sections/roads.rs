//! The ways between settlements.

use landloom_base::Params;

/// The ways between settlements.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Roads {
    /// Off, settlements keep only their own streets.
    #[param(default = true)]
    pub enabled: bool,
}
