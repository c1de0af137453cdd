//! The Landloom world editor and command line.

mod arena;
pub mod cli;
pub mod editor;
mod panels;
pub mod platform;
mod play;
pub mod session;
mod tools;
mod viewport;
mod widgets;
