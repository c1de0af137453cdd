//! The Landloom world editor and command line.
