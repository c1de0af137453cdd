//! Cameras found in the world itself.

mod aerial;
mod cave;
mod choice;
mod forest;
mod on_foot;
mod outlook;
mod scenery;
mod sketch;
mod stance;
mod town;

use std::fmt;
use std::str::FromStr;

use glam::DVec3;
use landloom_world::World;

use crate::Camera;
use crate::name::{UnknownName, find_by_name};

const EYE_M: f64 = 1.7;

/// A kind of place to look from. The same world always gives the same camera.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum View {
    /// All of the land, from the air.
    #[default]
    Overview,
    /// A long view from above a ridge.
    Vista,
    /// From eye height on gentle ground.
    Ground,
    /// Along the edge of the sea or a lake.
    Shore,
    /// From above a large river.
    River,
    /// From eye height inside a wood.
    Forest,
    /// From just over the roofs of a large settlement.
    Town,
    /// From eye height inside a cave.
    Cave,
    /// Straight down, with north at the top.
    Map,
}

/// The world has no place for a view.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this world has no {view} view: it has no {lacks}")]
pub struct ViewError {
    view: View,
    lacks: &'static str,
}

impl View {
    /// Every view.
    pub const ALL: &[Self] = &[
        Self::Overview,
        Self::Vista,
        Self::Ground,
        Self::Shore,
        Self::River,
        Self::Forest,
        Self::Town,
        Self::Cave,
        Self::Map,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Overview => "overview",
            Self::Vista => "vista",
            Self::Ground => "ground",
            Self::Shore => "shore",
            Self::River => "river",
            Self::Forest => "forest",
            Self::Town => "town",
            Self::Cave => "cave",
            Self::Map => "map",
        }
    }

    /// The best such camera in `world`, for a picture whose width over its height is `aspect`.
    /// Every world has an overview and a map.
    pub fn camera(self, world: &World, aspect: f64) -> Result<Camera, ViewError> {
        let aspect = if aspect > 0.0 { aspect.clamp(0.1, 10.0) } else { 1.0 };
        let (found, lacks) = match self {
            Self::Overview => return Ok(aerial::overview(world, aspect)),
            Self::Map => return Ok(aerial::map(world, aspect)),
            Self::Vista => (on_foot::vista(world, aspect), "dry land"),
            Self::Ground => (on_foot::ground(world, aspect), "dry land"),
            Self::Shore => (on_foot::shore(world, aspect), "land beside a sea or a lake"),
            Self::River => (on_foot::river(world, aspect), "river"),
            Self::Forest => (forest::forest(world, aspect), "woods"),
            Self::Town => (town::town(world, aspect), "settlement"),
            Self::Cave => (cave::cave(world, aspect), "caves"),
        };
        found.ok_or(ViewError { view: self, lacks })
    }
}

impl FromStr for View {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        find_by_name("view", Self::ALL, Self::name, name)
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Views are chosen for a late afternoon's sun, so that changing the hour never moves one.
pub(crate) fn usual_sun() -> DVec3 {
    DVec3::new(-0.9239, 0.2844, 0.2561)
}

/// How well that sun models land seen on this heading, from 0 to 1: best from
/// just behind the shoulder, flat from behind the camera, and dark from ahead.
fn side_light(yaw_degrees: f64) -> f64 {
    let sun_degrees = Camera::looking_at(DVec3::ZERO, usual_sun()).yaw_degrees;
    let (beside, ahead) = (yaw_degrees - sun_degrees).to_radians().sin_cos();
    (beside.powi(2) - ahead * 0.2).clamp(0.0, 1.0)
}

/// Points on an even lattice over the world, edges included.
fn lattice(world: &World, side: u32) -> impl Iterator<Item = [f64; 2]> {
    let [size_x_m, size_z_m] = world.ground.layout.size_m();
    let share = move |index: u32| f64::from(index) / f64::from(side - 1) - 0.5;
    (0..side * side).map(move |i| [share(i % side) * size_x_m, share(i / side) * size_z_m])
}
