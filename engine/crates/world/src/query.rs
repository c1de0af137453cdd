//! Questions about a point of the world.
