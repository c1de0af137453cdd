//! A Landloom world in motion: what a game, a server and the editor all run. It needs no GPU.

mod obstacles;
mod placed;
mod runtime;
#[cfg(test)]
mod tests;

pub use runtime::Runtime;
