//! Landloom's terraced land, as contours and meshes.
