//! Cloud, rain, snow and fog.

use landloom_base::Params;

/// Cloud, rain, snow and fog. Changing these regenerates nothing.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Weather {
    /// Whether storms have lightning.
    #[param(default = true)]
    pub lightning: bool,
}
