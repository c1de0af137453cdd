//! How plants sway, and how far they are drawn.

use landloom_base::Params;

/// How plants sway, and how far they are drawn. The wind's strength and direction are the scene's.
/// Changing these regenerates nothing.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Foliage {
    /// Whether the wind moves them.
    #[param(default = true)]
    pub enabled: bool,

    /// How far the top of a tall tree leans in a storm. Lower plants move less.
    #[param(default = 1.1, range = 0.0..=5.0, slider = 0.0..=3.0)]
    pub lean_m: f32,

    /// How far its boughs swing.
    #[param(default = 0.35, range = 0.0..=2.0, slider = 0.0..=1.0)]
    pub branch_m: f32,

    /// How far its leaves flutter. There is no flutter at low quality.
    #[param(default = 0.09, range = 0.0..=0.5, slider = 0.0..=0.25)]
    pub flutter_m: f32,

    /// Multiplies how far away plants and rocks are drawn. At 0 the ground only paints its woods.
    #[param(default = 1.0, range = 0.0..=2.0)]
    pub draw_distance: f32,

    /// How far one plant's colour strays from the next's.
    #[param(default = 1.0, range = 0.0..=2.0)]
    pub variety: f32,

    /// Multiplies the distances at which models give way to coarser ones.
    #[param(default = 1.0, range = 0.25..=4.0, log, advanced)]
    pub detail: f32,

    /// The height at which a plant leans in full, taken as at least 0.5 m. On auto it is each
    /// plant's own.
    #[param(default = None, range = 0.0..=100.0, slider = 0.5..=40.0, advanced)]
    pub canopy_height_m: Option<f32>,

    /// The species that the wind does not move, by their names in `flora`.
    #[param(advanced)]
    pub still_species: Vec<String>,
}
