//! Cities, towns, villages and castles.

use landloom_base::{Choice, Params};

/// What settlements are built of. Their names follow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
#[non_exhaustive]
pub enum Architecture {
    /// Whatever suits the climate at each site.
    ByClimate,
    /// Timber frames and plaster, under tiles or thatch.
    Timbered,
    /// Stone under slate.
    Stone,
    /// Logs under steep shingles or turf.
    Log,
    /// Mud brick with flat roofs.
    Adobe,
    /// Cane under wide thatch.
    Cane,
}

/// Cities, towns, villages and castles.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Settlements {
    /// Off, there are no settlements, and no roads between them.
    #[param(default = true)]
    pub enabled: bool,

    /// Picks other sites and names on the same land.
    #[param(default = 0)]
    pub seed: u32,

    /// Multiplies the number of cities, which follows the area of the land.
    #[param(default = 1.0, range = 0.0..=4.0)]
    pub cities: f32,

    /// Multiplies the number of towns.
    #[param(default = 1.0, range = 0.0..=4.0)]
    pub towns: f32,

    /// Multiplies the number of villages.
    #[param(default = 1.0, range = 0.0..=4.0)]
    pub villages: f32,

    /// Multiplies the number of castles.
    #[param(default = 1.0, range = 0.0..=4.0)]
    pub castles: f32,

    /// Multiplies the radius of cities, towns and villages.
    #[param(default = 1.0, range = 0.5..=2.0, log)]
    pub size: f32,

    /// What settlements are built of. Their names follow it.
    #[param(default = Architecture::ByClimate)]
    pub architecture: Architecture,

    /// How strongly sites are drawn to rivers and lakes.
    #[param(default = 1.0, range = 0.0..=4.0, advanced)]
    pub seek_fresh_water: f32,

    /// How strongly sites are drawn to a coast or a ford.
    #[param(default = 1.0, range = 0.0..=4.0, advanced)]
    pub seek_trade: f32,

    /// How strongly sites are drawn to level, mild and watered country.
    #[param(default = 1.0, range = 0.0..=4.0, advanced)]
    pub seek_farmland: f32,

    /// How strongly sites are drawn to ground that stands above its surroundings.
    #[param(default = 1.0, range = 0.0..=4.0, advanced)]
    pub seek_defence: f32,

    /// How closely the houses stand. Low values leave gaps and gardens; high ones close the rows.
    #[param(default = 0.6, range = 0.0..=1.0)]
    pub density: f32,

    /// How far streets wander where the ground would let them run straight.
    #[param(default = 0.5, range = 0.0..=1.0)]
    pub winding: f32,

    /// The steepest ground that a house is built on.
    #[param(default = 20.0, range = 2.0..=30.0)]
    pub steepest_plot_degrees: f32,

    /// Rings each city with a wall, towers and gates. A castle always has them.
    #[param(default = true)]
    pub walls: bool,

    /// Lines the streets with lanterns.
    #[param(default = true)]
    pub lamps: bool,

    /// Multiplies the area of the fields round a settlement. At 0 there are none.
    #[param(default = 1.0, range = 0.0..=3.0)]
    pub farmland: f32,

    /// The length of a typical field.
    #[param(default = 70.0, range = 30.0..=200.0, slider = 30.0..=140.0)]
    pub field_length_m: f32,

    /// How many ruins stand in the wild, in each 100 square kilometres of land.
    #[param(default = 8.0, range = 0.0..=100.0, slider = 0.0..=40.0)]
    pub ruins: f32,
}
