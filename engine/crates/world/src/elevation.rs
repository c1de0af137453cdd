//! Real ground, read from elevation files.

use landloom_base::{Grid, Key, Layout};

/// Where a world lies on the Earth.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Georeference {
    /// The EPSG code of the coordinate system, if the file names one.
    pub epsg: Option<u32>,
    /// Whether the coordinates are longitude and latitude rather than easting and northing.
    pub degrees: bool,
    /// The coordinates of the north-west sample.
    pub north_west: [f64; 2],
    /// The coordinates of the south-east sample.
    pub south_east: [f64; 2],
}

impl Georeference {
    /// A georeference by the coordinates of its corner samples, which no resampling moves.
    pub fn new(epsg: Option<u32>, degrees: bool, north_west: [f64; 2], south_east: [f64; 2]) -> Self {
        Self { epsg, degrees, north_west, south_east }
    }
}

/// Imported ground, cropped, resized and scaled as the recipe asks: the base that stages start from.
#[derive(Debug)]
pub struct Elevation {
    /// A hash of the layout and the heights.
    pub key: Key,
    /// Where the samples lie.
    pub layout: Layout,
    /// The ground, with no voids.
    pub height_m: Grid<f32>,
    /// The distance between the file's own samples; larger than the layout's if it was upsampled.
    pub source_spacing_m: f64,
    /// Where the ground lies on the Earth, if the file says.
    pub georeference: Option<Georeference>,
    /// What was guessed or repaired, worded for the user.
    pub notices: Vec<String>,
}
