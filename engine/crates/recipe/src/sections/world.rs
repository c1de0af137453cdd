//! The world's extent and its big shape.

use landloom_base::{Choice, Params};

/// The world whose proportions the automatic values follow.
const REFERENCE_SIDE_M: f64 = 16_000.0;
const REFERENCE_PEAK_M: f64 = 1_250.0;
const REFERENCE_LANDFORM_M: f64 = 6_500.0;
/// The altitude that its peaks stand for: well above the snow line at 45 degrees.
const REFERENCE_ALTITUDE_M: f64 = 4_400.0;

/// What lies at the world's border.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
#[non_exhaustive]
pub enum Edge {
    /// A natural coast, with sea all round.
    Sea,
    /// Land that runs on to the border, with no sea.
    Open,
}

impl Edge {
    /// How many times higher than on an island the same mountains stand: with no coast near, their
    /// rivers have further to fall.
    #[doc(hidden)]
    pub fn headroom(self) -> f64 {
        match self {
            Self::Sea => 1.0,
            Self::Open => 1.6,
        }
    }
}

/// The world's extent and its big shape.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct WorldSettings {
    /// The length of the longer side.
    #[param(default = 16000.0, range = 50.0..=512000.0, slider = 250.0..=128000.0, log)]
    pub size_m: f64,

    /// The height samples along the longer side. More add detail, and move no mountain.
    #[param(default = 1024, range = 64..=8192, slider = 128..=4096, log)]
    pub resolution: u32,

    /// About how high the highest mountains stand. On auto, it follows the world's size.
    #[param(default = None, range = 0.0..=20000.0, slider = 0.0..=4000.0)]
    pub peak_height_m: Option<f64>,

    /// What lies at the border: a natural coast with sea all round, or open land with no sea.
    #[param(default = Edge::Sea)]
    pub edge: Edge,

    /// How much of the world rises out of the sea. At 0 it is all sea.
    #[param(default = 0.75, range = 0.0..=1.0)]
    pub land: f32,

    /// How deeply bays and headlands cut the coast.
    #[param(default = 0.5, range = 0.0..=1.0)]
    pub coast_roughness: f32,

    /// How far straits break the land into islands.
    #[param(default = 0.0, range = 0.0..=1.0)]
    pub islands: f32,

    /// How much of the land is plains and low hills rather than mountains.
    #[param(default = 0.5, range = 0.0..=1.0)]
    pub lowlands: f32,

    /// The length that the fractal's scales multiply. On auto, it follows the world's size.
    #[param(default = None, range = 10.0..=500000.0, slider = 100.0..=40000.0, log, advanced)]
    pub landform_size_m: Option<f64>,

    /// The width, west to east, over the depth, north to south.
    #[param(default = 1.0, range = 0.0625..=16.0, slider = 0.25..=4.0, log, advanced)]
    pub aspect: f64,
}

impl WorldSettings {
    /// The world's extent along x and z.
    pub fn extent_m(&self) -> [f64; 2] {
        [self.size_m * self.aspect.min(1.0), self.size_m / self.aspect.max(1.0)]
    }

    /// The peak height, as set or as the size implies.
    ///
    /// Small worlds keep about the same slopes. Large ones cannot: rock bears only so much.
    pub fn resolved_peak_height_m(&self) -> f64 {
        let automatic = || REFERENCE_PEAK_M * self.edge.headroom() * self.growth(0.95, 0.5);
        self.peak_height_m.unwrap_or_else(automatic)
    }

    /// The landform size, as set or as the size implies. Large worlds get more ranges.
    pub fn resolved_landform_size_m(&self) -> f64 {
        self.landform_size_m.unwrap_or_else(|| REFERENCE_LANDFORM_M * self.growth(1.0, 0.65))
    }

    /// The automatic metres of altitude to a metre of height.
    ///
    /// A made-up world is a miniature, whose hills stand for mountains. The scale follows the size
    /// alone, so lower peaks lose their snow. A 500 m island's summit just reaches the conifers.
    pub fn altitude_scale(&self) -> f32 {
        let peak_m = Self { peak_height_m: None, ..*self }.resolved_peak_height_m();
        (REFERENCE_ALTITUDE_M * self.growth(0.38, 0.0) / peak_m).max(1.0) as f32
    }

    fn growth(&self, exponent_below: f64, exponent_above: f64) -> f64 {
        let [width_m, depth_m] = self.extent_m();
        let ratio = (width_m * depth_m).sqrt() / REFERENCE_SIDE_M;
        libm::pow(ratio, if ratio < 1.0 { exponent_below } else { exponent_above })
    }
}
