//! The zip file: named entries, each checked against the manifest.

mod read;
mod write;

pub use read::{Archive, reserved};
pub use write::{Sealed, zip};

/// The most entries in a pack.
const MOST_ENTRIES: usize = 20_000;
/// What every zip file's first entry starts with.
pub const SIGNATURE: &[u8; 4] = b"PK\x03\x04";
