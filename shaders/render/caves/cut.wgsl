// The few patches of ground that have a hole in them. No other patch pays for the test.

#include "render/caves/shelter.wgsl"
#include "render/terraces/place.wgsl"

@fragment
fn cut_depth(point: GroundPoint) {
    if outside_holes_m(point.offset_m.xz) < 0.0 {
        discard;
    }
}
