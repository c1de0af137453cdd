//! A world as plain arrays, for a game with a renderer of its own.
