//! Why a scene handle refused something.

/// Why a [`SceneHandle`](super::SceneHandle) refused something. It is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SceneError {
    /// The model was removed, or belongs to another handle.
    #[error("the model was removed, or belongs to another scene handle")]
    NoSuchModel,
    /// A mesh uses a material slot that was not given.
    #[error("material slot {slot} is used, but only {given} materials were given")]
    NoMaterial {
        /// The slot.
        slot: u32,
        /// How many materials the model has.
        given: usize,
    },
    /// A mesh cannot be drawn.
    #[error("detail level {level} cannot be drawn: {cause}")]
    Mesh {
        /// Which of the model's levels it is.
        level: usize,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// An image is empty or too large, or its bytes do not fill it.
    #[error(
        "an image of {}x{} with {bytes} bytes cannot be used: each side must be 1 to {most} \
         pixels, and each pixel 4 bytes", size[0], size[1]
    )]
    Image {
        /// Its width and height.
        size: [u32; 2],
        /// The bytes given.
        bytes: usize,
        /// The longest side allowed.
        most: u32,
    },
    /// There is no room for another.
    #[error("all {most} {things} are in use")]
    Full {
        /// Such as "lamps".
        things: &'static str,
        /// How many a handle holds.
        most: usize,
    },
}
