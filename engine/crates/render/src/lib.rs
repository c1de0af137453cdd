//! Landloom's renderer.
