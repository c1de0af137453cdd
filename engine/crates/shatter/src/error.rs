//! What can be wrong with a shape.

/// Why a shape cannot be made or broken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShatterError {
    /// The points of a convex solid are at fault.
    #[error("the points of a convex solid {0}")]
    Points(&'static str),
    /// The profile of a lathed solid is at fault.
    #[error("the profile of a lathed solid {0}")]
    Profile(&'static str),
    /// A number of pieces or sides is out of range.
    #[error("{given} {what} were asked for, but there can be {least} to {most}")]
    #[non_exhaustive]
    Count {
        /// What was counted.
        what: &'static str,
        /// The number asked for.
        given: u32,
        /// The least that is allowed.
        least: u32,
        /// The most that is allowed.
        most: u32,
    },
    /// Every attempt left a piece that single precision cannot hold.
    #[error("the solid is too thin for its size to break into {0} sound pieces")]
    TooThin(u32),
    /// The mesh of a template is at fault.
    #[error("the mesh of a template {0}")]
    Mesh(&'static str),
}

pub(crate) fn counted(
    what: &'static str,
    given: u32,
    [least, most]: [u32; 2],
) -> Result<usize, ShatterError> {
    let fault = ShatterError::Count { what, given, least, most };
    (least..=most).contains(&given).then_some(given as usize).ok_or(fault)
}
