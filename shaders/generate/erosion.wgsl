// The erosion passes.
#include "generate/units.wgsl"
