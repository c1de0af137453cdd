//! How the picture is drawn.

use landloom_base::param::{Choice, Params};

/// How the picture is drawn. Changing these regenerates nothing.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Render {
    /// Trades speed for finer ground, sharper shadows and smoother edges.
    #[param(default = Quality::Medium)]
    pub quality: Quality,
    /// The share of the picture's width and height that the scene is drawn at. Above 1, it is
    /// supersampled.
    #[param(default = 1.0, range = 0.25..=2.0)]
    pub scale: f32,
    /// The graphics memory for tiles of fine ground. With too little, the rings draw in closer.
    #[param(default = 96, range = 16..=448, advanced)]
    pub tile_memory_mib: u32,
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
