//! Sites for Landloom's settlements, and the roads between them.
