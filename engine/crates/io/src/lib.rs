//! Elevation files in, world files out.
