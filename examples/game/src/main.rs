//! A windowed game on winit.

fn main() {}
