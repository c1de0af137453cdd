//! Real ground, read from elevation files.

use landloom_base::{Grid, Key, Layout};

use crate::Projection;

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
    pub fn new(
        epsg: Option<u32>,
        degrees: bool,
        north_west: [f64; 2],
        south_east: [f64; 2],
    ) -> Self {
        Self { epsg, degrees, north_west, south_east }
    }

    /// The coordinates of a place, given as its share of the way east and of the way south.
    pub fn coordinates_at(&self, share: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|i| self.north_west[i] + share[i] * (self.south_east[i] - self.north_west[i]))
    }

    /// The longitude and latitude of a place, given as its share of the way east and of the way
    /// south. Known for degrees, UTM and Web Mercator.
    pub fn longitude_latitude_at(&self, share: [f64; 2]) -> Option<[f64; 2]> {
        let projection = Projection::of(self.epsg, self.degrees)?;
        Some(projection.degrees_from_map(self.coordinates_at(share)))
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
    /// What the file's true heights were multiplied by, before `import.offset_m` was added.
    pub lift: f64,
    /// Where the ground lies on the Earth, if the file says.
    pub georeference: Option<Georeference>,
    /// What was guessed or repaired, worded for the user.
    pub notices: Vec<String>,
}
