//! Why a mesh could not be built.

/// Why a mesh, a model or a plan could not be built.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// A size or a count is outside what the shape allows.
    #[error("{name} is {value}, but must be {wanted}")]
    Dimension {
        /// The dimension, such as "a sphere's radius_m".
        name: &'static str,
        /// What was given.
        value: f32,
        /// What is allowed.
        wanted: &'static str,
    },
    /// A profile cannot be swept, turned or filled.
    #[error("the profile {0}")]
    Profile(&'static str),
    /// A path cannot be followed.
    #[error("the path {0}")]
    Path(&'static str),
    /// A face cannot be filled or mapped.
    #[error("the face {0}")]
    Face(&'static str),
    /// A transform would stretch the UVs, or is not finite.
    #[error("a transform may only move, turn, mirror and scale evenly")]
    Transform,
    /// A vertex holds NaN or an infinity.
    #[error("vertex {0} is not finite")]
    NotFinite(usize),
    /// Something is named that does not exist.
    #[error("there is no {what} {index}")]
    Missing {
        /// What kind of thing.
        what: &'static str,
        /// Its number.
        index: usize,
    },
    /// The mesh would pass the limits on its size.
    #[error("a mesh holds at most 16,777,216 vertices and 33,554,432 triangles")]
    TooLarge,
    /// The description wrote something else than it had counted.
    #[error("the description of a mesh runs twice, and must write the same both times")]
    Unrepeatable,
    /// A model's levels are missing or out of order.
    #[error("a model needs at least one level, and finite errors that never fall from level 0 on")]
    Levels,
}
