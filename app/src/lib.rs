//! The Landloom world editor and command line.

pub mod cli;
pub mod editor;
mod panels;
pub mod platform;
pub mod session;
mod tools;
mod viewport;
mod widgets;
