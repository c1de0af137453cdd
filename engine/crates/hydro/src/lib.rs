//! Depression filling, flow routing and accumulation, in Rust and WGSL.
