//! Named places for the camera.

use landloom_base::Params;

/// A named place for the camera. It changes nothing in the world.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Bookmark {
    /// What lists and maps call it.
    #[param(default = "Bookmark")]
    pub name: String,

    /// Where the camera is: x east, y up, z south.
    #[param(default = [0.0, 0.0, 0.0], range = -1.0e10..=1.0e10)]
    pub position_m: [f64; 3],

    /// Its compass heading: 0 is north and 90 is east.
    #[param(default = 0.0, range = -360.0..=360.0)]
    pub yaw_degrees: f64,

    /// How far it looks above the horizon: -90 is straight down.
    #[param(default = 0.0, range = -90.0..=90.0)]
    pub pitch_degrees: f64,

    /// The angle from the picture's top to its bottom.
    #[param(default = 40.0, range = 1.0..=170.0)]
    pub fov_degrees: f64,
}
