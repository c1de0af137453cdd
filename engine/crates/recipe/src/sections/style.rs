//! The two styles of land, and how they share the world.

use landloom_base::Params;

/// Land as the Earth makes it: a ridged multifractal with smooth slopes.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct EarthLike {
    /// How strongly branching ridges break up the bands.
    #[param(default = 0.45, range = 0.0..=1.0)]
    pub ridges: f32,

    /// Rounds the crests and eases the slopes.
    #[param(default = 0.3, range = 0.0..=1.0)]
    pub smoothness: f32,
}

/// Land of terraces, craters and blades, which erosion only notches.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Surreal {
    /// The terraces between the sea and the peaks.
    #[param(default = 7.0, range = 1.0..=40.0, slider = 2.0..=20.0)]
    pub terraces: f32,

    /// How flat the treads and how steep the risers are. At 0 there are no terraces.
    #[param(default = 0.75, range = 0.0..=1.0)]
    pub terrace_steepness: f32,

    /// How thickly craters lie.
    #[param(default = 0.45, range = 0.0..=1.0)]
    pub craters: f32,

    /// The width of the largest craters, as a multiple of the landform size.
    #[param(default = 0.3, range = 0.02..=2.0, slider = 0.05..=1.0, log)]
    pub crater_scale: f32,

    /// Draws the ridges up into blades.
    #[param(default = 0.5, range = 0.0..=1.0)]
    pub sharpness: f32,
}

/// Two styles share the world, under a very broad mask.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Style {
    /// About how much of the world is surreal rather than Earth-like.
    #[param(default = 0.0, range = 0.0..=1.0)]
    pub surreal_share: f32,

    /// The size of each style's regions, as a multiple of the landform size.
    #[param(default = 1.6, range = 0.1..=20.0, slider = 0.4..=5.0, log)]
    pub mask_scale: f32,

    /// A ridged multifractal with smooth slopes.
    #[params(label = "Earth-like")]
    pub earth: EarthLike,

    /// Terraces, craters and blades, which erosion only notches.
    #[params]
    pub surreal: Surreal,
}
