//! The meshes and solids of Landloom's caves.
