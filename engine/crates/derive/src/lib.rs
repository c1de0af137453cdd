//! Derives that declare Landloom's parameters.
