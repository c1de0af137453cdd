//! Dunes, mesas, volcanoes and glaciers.

use landloom_base::Params;

/// Shapes that wind, fire and ice add to the eroded land, where the climate suits them.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Landforms {
    /// Off, the climate leaves the ground's shape alone.
    #[param(default = true)]
    pub enabled: bool,

    /// How many volcanoes stand on the land. Each grows in turn as this rises.
    #[param(default = 0.0, range = 0.0..=6.0)]
    pub volcanoes: f32,

    /// Scales every volcano. At 1 the first spans about half the world.
    #[param(default = 1.0, range = 0.05..=2.0, slider = 0.1..=1.5)]
    pub volcano_size: f32,

    /// How far lava has run from each crater.
    #[param(default = 0.5, range = 0.0..=1.0)]
    pub lava: f32,

    /// How tall the dunes of dry, level ground are.
    #[param(default = 1.0, range = 0.0..=2.0)]
    pub dunes: f32,

    /// How sharply dry hills are stepped into tables and cliffs.
    #[param(default = 0.8, range = 0.0..=1.0)]
    pub mesas: f32,

    /// How deeply ice fills high, cold valleys.
    #[param(default = 1.0, range = 0.0..=2.0)]
    pub glaciers: f32,
}
