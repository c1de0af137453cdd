//! What a game can get wrong.

/// A request that [`Colliders`](crate::Colliders) refuses. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PhysicsError {
    /// A number is not finite, or is out of its range.
    #[error("{name} is {value}, but must be from {least} to {most}")]
    #[non_exhaustive]
    OutOfRange {
        /// What the number is.
        name: &'static str,
        /// The number.
        value: f64,
        /// The least that it may be.
        least: f64,
        /// The most that it may be.
        most: f64,
    },
    /// An area has more tiles than one request may load.
    #[error("the area covers {tiles} tiles, but one request may load {most}; ask for it in parts")]
    #[non_exhaustive]
    AreaTooLarge {
        /// The tiles of the world that it covers.
        tiles: u64,
        /// The most that it may cover.
        most: u64,
    },
}

/// No coordinate is larger than this.
pub(crate) const FARTHEST_M: f64 = 1e8;

pub(crate) fn check(
    name: &'static str,
    value: f64,
    [least, most]: [f64; 2],
) -> Result<(), PhysicsError> {
    let is_in_range = (least..=most).contains(&value);
    is_in_range.then_some(()).ok_or(PhysicsError::OutOfRange { name, value, least, most })
}

pub(crate) fn check_place(name: &'static str, coordinates: &[f64]) -> Result<(), PhysicsError> {
    coordinates.iter().try_for_each(|&value| check(name, value, [-FARTHEST_M, FARTHEST_M]))
}
