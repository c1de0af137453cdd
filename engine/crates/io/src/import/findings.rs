//! What was found in a file, and what was guessed.

use std::sync::Arc;

use landloom_base::{Grid, Layout};
use landloom_recipe::{ByteOrder, ColourEncoding, RawSample};
use landloom_world::{Elevation, Georeference};

use crate::{Format, Window};

/// How an elevation file was read: the value that each `auto` in `import` came to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Findings {
    /// The kind of file.
    pub format: Format,
    /// The samples across and down the file and its adjacent tiles, before any crop.
    pub size: [usize; 2],
    /// The samples that the crop keeps.
    pub window: Window,
    /// Where the uncropped samples lie on the Earth.
    pub georeference: Option<Georeference>,
    /// The distance between the file's columns, and between its rows.
    pub spacing_m: [f64; 2],
    /// Whether neither the file nor the recipe gives the spacing.
    pub spacing_is_guessed: bool,
    /// The heights of black and white, in a file that holds shades and not heights.
    pub height_range_m: Option<[f64; 2]>,
    /// Whether that range is the default.
    pub range_is_guessed: bool,
    /// The lowest and highest ground within the crop, before it is scaled, exaggerated or offset.
    pub extremes_m: [f64; 2],
    /// The smallest rise between neighbouring samples.
    pub step_m: f64,
    /// How a colour image holds heights.
    pub encoding: Option<ColourEncoding>,
    /// What each sample of a raw file is.
    pub raw_sample: Option<RawSample>,
    /// The byte order of a raw file.
    pub byte_order: Option<ByteOrder>,
    /// The number of voids that were filled.
    pub voids: usize,
    /// The samples that the world gets, and their spacing.
    pub layout: Layout,
    /// The world's lowest and highest ground.
    pub world_extremes_m: [f64; 2],
    /// What was guessed or repaired, worded for the user.
    pub notices: Vec<String>,
}

/// A small copy of imported ground, to look at before it is used.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Preview {
    /// The ground.
    pub elevation: Arc<Elevation>,
    /// Which of its samples stand for voids that were filled.
    pub voids: Grid<bool>,
    /// How the file was read.
    pub findings: Findings,
}
