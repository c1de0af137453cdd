//! Landloom's device set-up, shader loading and compute plumbing.
