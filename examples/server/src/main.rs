//! A headless game server, with no wgpu.

fn main() {}
