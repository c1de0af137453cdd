// The ranges of the values in a ground's texture. A test in `look/block.rs` checks their twins.

// The steepest rise over run.
const STEEPEST_GRAIN = 2.5;
// The brightest texel, as a multiple of the mean.
const BRIGHTEST_GRAIN = 3.0;
// A texture has faded out when its tile spans this many pixels.
const FEWEST_PIXELS = 32.0;
