//! Landloom's generation stages and their cache.
