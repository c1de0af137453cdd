//! Marks on the ground of a Landloom world.
