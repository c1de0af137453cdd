//! How the picture is drawn.

use landloom_base::param::{Choice, Params};

/// How the picture is drawn. Changing these regenerates nothing.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Render {
    /// Trades speed for finer ground, sharper shadows and smoother edges.
    #[param(default = Quality::Medium)]
    pub quality: Quality,
}

/// How much work a frame may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
#[non_exhaustive]
pub enum Quality {
    /// For software adapters and old laptops.
    Low,
    /// For a laptop at 1080p.
    Medium,
    /// For a desktop card, and for stills.
    High,
}
