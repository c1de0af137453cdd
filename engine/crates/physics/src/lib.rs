//! Colliders, support samples and a walker for Landloom's worlds.
