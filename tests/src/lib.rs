//! End-to-end tests of Landloom.
