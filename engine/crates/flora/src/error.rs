//! Why something could not be grown.

use landloom_base::param::ParamError;
use landloom_mesh::MeshError;

/// Why something could not be grown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GrowError {
    /// Neither table has a row of this name.
    #[error("there is no species or prop called `{0}`")]
    Unknown(String),
    /// A field was written directly, with a value outside its range.
    #[error("`{name}` cannot be grown: {cause}")]
    Parameter {
        /// The row.
        name: String,
        /// What is wrong with it.
        cause: Box<ParamError>,
    },
    /// The mesh compiler refused a shape.
    #[error("`{name}` cannot be grown: {cause}")]
    Mesh {
        /// The row.
        name: String,
        /// What was refused.
        cause: MeshError,
    },
}
