//! Where Landloom's caves, mines and sewers run.
