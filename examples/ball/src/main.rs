//! A ball that rolls on a world's colliders in rapier.

fn main() {}
