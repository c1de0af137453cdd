//! The mesh compiler.
