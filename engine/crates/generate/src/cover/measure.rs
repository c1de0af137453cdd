//! What is known of a place, and the soft conditions that rows of the tables put on it.

use landloom_recipe::sections::Conditions;

/// One number that describes a place. The fields of [`Conditions`] say what each means.
#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Heat,
    Moisture,
    Altitude,
    Slope,
    Ruggedness,
    Ridge,
    Rockiness,
    UnderCliff,
    Wetness,
    Grove,
    Patch,
    Fleck,
    AboveWater,
    FromSea,
    FromFreshWater,
    FromRiver,
    RiverMouth,
    Sand,
    Mesa,
    Volcanic,
    Lava,
    Ice,
    City,
    Town,
    Village,
    Castle,
    Farmland,
}

const MEASURES: usize = Measure::Farmland as usize + 1;
/// The first three measures have a softness that follows their gradient.
const CLIMATIC: usize = 3;

/// What lies over a place.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Over {
    #[default]
    Nothing,
    Sea,
    Lake,
    River,
}

/// Every measure of one place.
#[derive(Clone, Default)]
pub struct Place {
    pub measures: [f32; MEASURES],
    /// One over how much heat, moisture and altitude change across a border here; then 1, for all
    /// the other measures.
    pub sharpness: [f32; CLIMATIC + 1],
    pub over: Over,
    /// The distance to the nearest river's edge, in samples; negative in it.
    pub river_samples: f32,
    /// The depth of the sea or lake, in true metres; negative on land.
    pub depth_m: f32,
    /// How far people have cleared its woods.
    pub cleared: f32,
}

impl std::ops::Index<Measure> for Place {
    type Output = f32;

    #[inline(always)]
    fn index(&self, measure: Measure) -> &f32 {
        &self.measures[measure as usize]
    }
}

impl std::ops::IndexMut<Measure> for Place {
    #[inline(always)]
    fn index_mut(&mut self, measure: Measure) -> &mut f32 {
        &mut self.measures[measure as usize]
    }
}

impl Measure {
    /// The ends of its scale. A range that reaches one has no edge there.
    fn limits(self) -> [f32; 2] {
        match self {
            Self::Slope | Self::Ruggedness => [0.0, 90.0],
            Self::FromFreshWater | Self::FromRiver => [0.0, f32::INFINITY],
            Self::Altitude | Self::AboveWater | Self::FromSea => [f32::NEG_INFINITY, f32::INFINITY],
            _ => [0.0, 1.0],
        }
    }

    /// How much it changes across an edge at `value`, with borders of the usual width.
    fn softness(self, value: f32) -> f32 {
        match self {
            Self::Heat | Self::Moisture | Self::Altitude => 1.0,
            Self::Slope | Self::Ruggedness => 2.0 + 0.3 * value,
            Self::AboveWater => 1.0 + 0.8 * value.abs(),
            Self::FromSea | Self::FromFreshWater | Self::FromRiver => 10.0 + 0.8 * value.abs(),
            Self::Grove | Self::Patch | Self::Fleck | Self::UnderCliff => 0.24,
            _ => 0.2,
        }
    }

    /// The softest that an edge at `value` may be. A landform's must be over by a share of 0, or
    /// a trace of lava would lie all over the world.
    fn most_softness(self, value: f32) -> f32 {
        let is_landform = self as usize >= Self::RiverMouth as usize;
        if is_landform { (2.0 * value).max(1e-3) } else { f32::MAX }
    }
}

/// One end of a range.
struct Edge {
    measure: Measure,
    at: f32,
    /// One over its softness; negative at the upper end.
    steepness: f32,
}

/// Conditions, ready to test.
pub struct Rule(Vec<Edge>);

impl Rule {
    /// The rule that each measure lies in its range, with edges `softness` times the usual.
    pub fn new(
        ranges: impl IntoIterator<Item = (Measure, Option<[f32; 2]>)>,
        softness: Softness,
    ) -> Self {
        let mut edges = Vec::new();
        for (measure, range) in ranges {
            let Some([a, b]) = range else { continue };
            let ([least, most], (low, high)) = (measure.limits(), (a.min(b), a.max(b)));
            let climatic = (measure as usize) < CLIMATIC;
            let factor = softness.own * if climatic { 1.0 } else { softness.border };
            for (at, sign, is_edge) in [(low, 1.0, low > least), (high, -1.0, high < most)] {
                if is_edge {
                    let steepness =
                        sign / (measure.softness(at) * factor).min(measure.most_softness(at));
                    edges.push(Edge { measure, at, steepness });
                }
            }
        }
        Self(edges)
    }

    pub fn when(when: &Conditions, softness: Softness) -> Self {
        use Measure::*;
        // The rarest come first, since the first edge that fails ends the test.
        let ranges = [
            (Castle, when.castle),
            (City, when.city),
            (Town, when.town),
            (Village, when.village),
            (Farmland, when.farmland),
            (Lava, when.lava),
            (Ice, when.ice),
            (RiverMouth, when.river_mouth),
            (FromSea, when.from_sea_m),
            (FromFreshWater, when.from_fresh_water_m),
            (FromRiver, when.from_river_m),
            (Wetness, when.wetness),
            (Volcanic, when.volcanic),
            (Sand, when.sand),
            (Mesa, when.mesa),
            (Heat, when.heat),
            (Moisture, when.moisture),
            (UnderCliff, when.under_cliff),
            (Rockiness, when.rockiness),
            (Slope, when.slope_degrees),
            (Ruggedness, when.ruggedness_degrees),
            (Ridge, when.ridge),
            (AboveWater, when.above_water_m),
            (Grove, when.grove),
            (Patch, when.patch),
            (Fleck, when.fleck),
        ];
        Self::new(ranges, softness)
    }

    /// From 0, well outside some range, through a half on its edge, to 1.
    #[inline]
    pub fn fit(&self, place: &Place) -> f32 {
        let mut fit = 1.0;
        for edge in &self.0 {
            let sharpness = place.sharpness[(edge.measure as usize).min(CLIMATIC)];
            let t = (place[edge.measure] - edge.at) * edge.steepness * sharpness + 0.5;
            if t <= 0.0 {
                return 0.0;
            }
            let t = t.min(1.0);
            fit *= t * t * (3.0 - 2.0 * t);
        }
        fit
    }
}

/// Multiples of the usual softness.
#[derive(Clone, Copy)]
pub struct Softness {
    /// For the border width, which the climatic measures have allowed for already.
    pub border: f32,
    /// The row's own.
    pub own: f32,
}
