//! The Landloom world engine.
