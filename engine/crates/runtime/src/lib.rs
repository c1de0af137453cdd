//! A Landloom world in motion.
