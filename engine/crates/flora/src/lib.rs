//! Grows plants and rocks from their species.
