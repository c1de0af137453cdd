//! The fractal field's bands, and the traits that it gives each place.

use landloom_base::{Choice, Params};

/// An escape-time fractal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
#[non_exhaustive]
pub enum FractalSet {
    /// `z^power + c`, with `c` fixed: thin, branching ranges.
    Julia,
    /// `z^2 + c`, with `c` from the position: broad massifs with spurs.
    Mandelbrot,
    /// `z^power + c`, with `c` from the position: rounder massifs with more lobes.
    Multibrot,
}

/// How a fractal becomes a number from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
#[non_exhaustive]
pub enum ReadOut {
    /// The estimated distance to the set: broad ranges.
    Distance,
    /// The smooth iteration count: narrow crests.
    Iterations,
}

/// One layer of an escape-time fractal, spread over the world.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Band {
    /// The fractal. Julia sets give branching ranges; the others give broad massifs.
    #[param(default = FractalSet::Julia)]
    pub set: FractalSet,

    /// The size of its features, as a multiple of the world's landform size.
    #[param(default = 1.0, range = 0.01..=8.0, slider = 0.05..=3.0, log)]
    pub scale: f32,

    /// How far the high ground spreads from the set.
    #[param(default = 0.2, range = 0.01..=2.0, slider = 0.05..=1.0, log)]
    pub breadth: f32,

    /// The band is raised to this power. Higher values set high and low further apart.
    #[param(default = 1.2, range = 0.0..=4.0, slider = 0.6..=1.8)]
    pub exponent: f32,

    /// The band's least value. At 1 the band is flat, and has no effect.
    #[param(default = 0.2, range = 0.0..=1.0)]
    pub floor: f32,

    /// Distance gives broad ranges; the smooth iteration count gives narrow crests.
    #[param(default = ReadOut::Distance, advanced)]
    pub read_out: ReadOut,

    /// Folds the band about its middle, which turns its slopes into crests.
    #[param(default = false, advanced)]
    pub ridged: bool,

    /// The power of a Julia or multibrot set. Higher powers have more arms.
    #[param(default = 2.0, range = 2.0..=3.5, advanced)]
    pub power: f32,

    /// The most iterations. More give finer filaments.
    #[param(default = 48, range = 24..=96, advanced)]
    pub iterations: u32,

    /// The real and imaginary parts of a Julia set's constant.
    #[param(default = [-0.2282, 1.1151], range = -2.0..=2.0, advanced)]
    pub julia_constant: [f32; 2],

    /// Slides the band east and south from where the seed puts it, in multiples of its scale.
    #[param(default = [0.0, 0.0], range = -100.0..=100.0, slider = -2.0..=2.0, advanced)]
    pub offset: [f32; 2],

    /// Shears the band along a direction that the seed picks, which draws out its ranges.
    #[param(default = 0.2, range = -2.0..=2.0, slider = -1.0..=1.0, advanced)]
    pub skew: f32,
}

impl Band {
    pub(crate) fn julia(scale: f32, julia_constant: [f32; 2], breadth: f32, floor: f32) -> Self {
        Self { scale, julia_constant, breadth, floor, exponent: 1.0, ..Self::default() }
    }
}

/// What the field says of a place besides its height.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Traits {
    /// The average base heat.
    #[param(default = 0.5, range = 0.0..=1.0)]
    pub heat: f32,

    /// The average base moisture.
    #[param(default = 0.55, range = 0.0..=1.0)]
    pub moisture: f32,

    /// The size of warm, cool, wet and dry regions, as a multiple of the landform size.
    #[param(default = 1.0, range = 0.05..=20.0, slider = 0.2..=5.0, log)]
    pub climate_scale: f32,

    /// How uneven the ground is.
    #[param(default = 0.5, range = 0.0..=1.0)]
    pub roughness: f32,

    /// How readily bare rock shows.
    #[param(default = 0.5, range = 0.0..=1.0)]
    pub rockiness: f32,

    /// The size of stretches of falling, flat and rising ground, as a multiple of the landform
    /// size.
    #[param(default = 0.45, range = 0.05..=20.0, slider = 0.1..=3.0, log)]
    pub trend_scale: f32,

    /// How far rising stretches lift the land, and falling ones lower it.
    #[param(default = 0.4, range = 0.0..=1.0)]
    pub trend_strength: f32,
}

/// Three bands multiply to say where the land rises.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Fractal {
    /// The ranges.
    #[params]
    pub continental: Band,

    /// The massifs and passes within a range.
    #[params(default = Band::julia(0.32, [0.0, 1.0], 0.2, 0.45))]
    pub regional: Band,

    /// The crags and knolls on a mountain.
    #[params(default = Band::julia(0.095, [-0.1011, 0.9563], 0.2, 0.8))]
    pub local: Band,

    /// Base heat and moisture, roughness, rockiness and trend.
    #[params]
    pub traits: Traits,
}
