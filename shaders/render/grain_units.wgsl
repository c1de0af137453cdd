// The ranges of the values in a ground's texture.

// The steepest rise over run; `look/images.rs` has its twin.
const STEEPEST_GRAIN = 2.5;
// The brightest texel, as a multiple of the mean.
const BRIGHTEST_GRAIN = 3.0;
