//! Cities, towns, villages and castles.

use landloom_base::Params;

/// Cities, towns, villages and castles.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Settlements {
    /// Off, there are no settlements, and no roads between them.
    #[param(default = true)]
    pub enabled: bool,
}
