//! Writes and reads Landloom's world packs.
