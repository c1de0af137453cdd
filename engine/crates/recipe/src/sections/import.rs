//! Real ground, from an elevation file.

use landloom_base::{Choice, Params};

/// An elevation file as the world's base, in place of the fractal field.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Import {
    /// The elevation file, relative to the recipe: GeoTIFF, ESRI ASCII, SRTM .hgt, PNG, raw or
    /// OpenEXR. With none, the fractal field makes the ground.
    #[param(file)]
    pub file: String,

    /// Multiplies every height, about zero.
    #[param(default = 1.0, range = 0.001..=1000.0, slider = 0.25..=4.0, log, unit = "×")]
    pub exaggeration: f32,

    /// Added to every height, after the exaggeration.
    #[param(default = 0.0, range = -100000.0..=100000.0, slider = -2000.0..=2000.0)]
    pub offset_m: f32,

    /// Ground below this that connects to the border is sea. It is measured after the exaggeration
    /// and the offset. An imported file has no sea unless this is set.
    #[param(default = None, range = -100000.0..=100000.0, slider = -200.0..=3000.0, unset = "none")]
    pub sea_level_m: Option<f32>,

    /// Adds fractal relief finer than the file's own samples. It shows when the world has a higher
    /// resolution than the file.
    #[param(default = 0.0, range = 0.0..=1.0)]
    pub detail: f32,

    /// Keeps the file's own samples. Off, the ground is resampled to `world.resolution`.
    #[param(default = true)]
    pub keep_resolution: bool,

    /// Keeps the file's true size. Off, the ground is scaled to `world.size_m`, and its heights with
    /// it unless the height range is set, so that every slope stays as steep.
    #[param(default = true)]
    pub keep_size: bool,

    /// The heights of black and of white, as MIN,MAX, for a file that does not hold metres. One
    /// that does is stretched to fit.
    #[param(default = None, range = -100000.0..=100000.0, slider = -500.0..=5000.0)]
    pub height_range_m: Option<[f64; 2]>,

    /// The distance between the file's samples, if it does not say or is wrong.
    #[param(default = None, range = 0.001..=100000.0, slider = 0.25..=100.0, log)]
    pub spacing_m: Option<f64>,

    /// The distance between the file's rows, where it differs from that between its columns.
    #[param(default = None, range = 0.001..=100000.0, slider = 0.25..=100.0, log, advanced)]
    pub row_spacing_m: Option<f64>,

    /// Smooths the steps of an 8-bit or whole-metre file. No height moves by more than half a step.
    #[param(default = false)]
    pub smooth_steps: bool,

    /// The samples to keep, as COLUMN,ROW,WIDTH,HEIGHT, counted from 0 at the north-west corner.
    #[param(default = None, range = 0..=10000000, advanced, unset = "none")]
    pub crop_samples: Option<[u32; 4]>,

    /// The latitudes to keep, as SOUTH,NORTH.
    #[param(default = None, range = -90.0..=90.0, advanced, unset = "none")]
    pub crop_latitude_degrees: Option<[f64; 2]>,

    /// The longitudes to keep, as WEST,EAST. Those west of Greenwich are negative.
    #[param(default = None, range = -360.0..=360.0, advanced, unset = "none")]
    pub crop_longitude_degrees: Option<[f64; 2]>,

    /// Adjacent files, joined to the first by their georeferences. Neighbouring .hgt files that a
    /// crop by latitude and longitude reaches are found by name, and need no listing.
    #[param(file, advanced)]
    pub tiles: Vec<String>,

    /// The unit of the heights in the file.
    #[param(default = HeightUnit::Auto, advanced)]
    pub height_unit: HeightUnit,

    /// The unit of the file's map coordinates.
    #[param(default = MapUnit::Auto, advanced)]
    pub map_unit: MapUnit,

    /// The EPSG code of the file's coordinate system, if it names none or the wrong one.
    #[param(default = None, range = 1024..=32766, advanced, label = "EPSG code")]
    pub epsg: Option<u32>,

    /// A stored value that marks a void, besides the one that the file declares.
    #[param(default = None, range = -1.0e10..=1.0e10, advanced, unset = "none")]
    pub no_data: Option<f64>,

    /// How a colour image holds heights.
    #[param(default = ColourEncoding::Auto, advanced)]
    pub encoding: ColourEncoding,

    /// The samples across and down a raw file, as WxH. A square file needs none.
    #[param(default = None, range = 2..=1000000, advanced)]
    pub raw_size: Option<[u32; 2]>,

    /// What each sample of a raw file is.
    #[param(default = RawSample::Auto, advanced)]
    pub raw_sample: RawSample,

    /// The byte order of a raw file.
    #[param(default = ByteOrder::Auto, advanced)]
    pub byte_order: ByteOrder,

    /// Turns the file over, for one that starts with its south row, as Unity's raw files do.
    #[param(default = false, advanced)]
    pub south_row_first: bool,
}

impl Import {
    /// Whether a file is the world's base.
    pub fn is_used(&self) -> bool {
        !self.file.is_empty()
    }
}

/// The unit of an elevation file's heights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
#[non_exhaustive]
pub enum HeightUnit {
    /// What the file says, or else metres.
    Auto,
    /// Metres.
    Metres,
    /// Feet.
    Feet,
    /// Decimetres.
    Decimetres,
    /// Centimetres.
    Centimetres,
}

/// The unit of an elevation file's map coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
#[non_exhaustive]
pub enum MapUnit {
    /// What the file says, or else what its coordinates look like.
    Auto,
    /// Metres east and north.
    Metres,
    /// Feet east and north.
    Feet,
    /// Longitude and latitude.
    Degrees,
}

/// How a colour image holds heights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
#[non_exhaustive]
pub enum ColourEncoding {
    /// Grey if the channels agree, or else the encoding that gives heights found on Earth.
    Auto,
    /// Brightness, from black to white.
    Grey,
    /// The red channel alone.
    Red,
    /// `R*256 + G + B/256 - 32768` metres.
    Terrarium,
    /// `-10000 + 0.1*(R*65536 + G*256 + B)` metres.
    TerrainRgb,
}

/// What each sample of a raw file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
#[non_exhaustive]
pub enum RawSample {
    /// What the extension, the length and the smoothness of the ground suggest.
    Auto,
    /// One byte, spanning the height range.
    U8,
    /// Two bytes, spanning the height range.
    U16,
    /// Two bytes with a sign, in whole metres.
    I16,
    /// A four-byte float: metres, or 0 to 1.
    F32,
}

/// The order of the bytes in a raw file's samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
#[non_exhaustive]
pub enum ByteOrder {
    /// The order that gives by far the smoother ground.
    Auto,
    /// The least significant byte first: "Windows" or "IBM PC" in other programs.
    Little,
    /// The most significant byte first: "Mac" in other programs.
    Big,
}
