//! Erosion and deposition.

use landloom_base::Params;

/// How rivers wear down the raised land, and where they drop what they carry.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Erosion {
    /// Off, the fractal field or the imported file is the ground.
    #[param(default = true)]
    pub enabled: bool,

    /// How far rivers have reshaped the land. Below 1 the field's own shape shows through; above
    /// 1 the valleys cut deeper.
    #[param(default = 1.0, range = 0.0..=2.0)]
    pub strength: f32,

    /// The steepest slope that average rock holds. Lower values give gentler mountains.
    #[param(default = 40.0, range = 5.0..=80.0, slider = 20.0..=55.0)]
    pub talus_degrees: f32,

    /// Soft rock slumps into round hills. Hard rock keeps sharp ridges and fine gullies.
    #[param(default = 0.5, range = 0.0..=1.0)]
    pub hardness: f32,

    /// How much the rock differs from place to place. Hard beds stand out as crags and cliffs.
    #[param(default = 0.5, range = 0.0..=1.0)]
    pub hardness_variation: f32,

    /// How much rivers drop on valley floors, fans and plains.
    #[param(default = 0.5, range = 0.0..=1.0)]
    pub sediment: f32,

    /// How many hollows stay, and how deep their lakes are.
    #[param(default = 0.5, range = 0.0..=1.0)]
    pub lakes: f32,
}
