// Change the land here. This runs for every sample before erosion, so the result reaches the
// grid, queries and exports as well as the picture.
//
//   point.position_m   x east and z south of the world's centre (read only)
//   point.height       in peak heights, with the sea at 0; from -0.35 to 1.6
//   point.uplift       0 to 2: erosion builds high, steep land where this is high
//   point.keep         0 to 1: how much of `height` survives erosion
//
// For the same world on every GPU, use `add`, `sub`, `mul` and the rest of `generate/exact.wgsl`
// in place of the operators and built-in functions.
//
// For example, a cone 2 km wide in the middle of the world:
//
//   let cone = saturate(1.0 - length(point.position_m) / 1000.0);
//   return FieldPoint(point.position_m, point.height + cone * 0.6, point.uplift, max(point.keep, sqrt(cone)));

fn field_hook(point: FieldPoint) -> FieldPoint {
    return point;
}
