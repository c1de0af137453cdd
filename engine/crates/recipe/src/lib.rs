//! Landloom's recipes: everything that is authored.
