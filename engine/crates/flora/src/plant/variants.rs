//! How a species' variants differ in build, beyond the luck of their boughs.

use landloom_recipe::Species;

/// The species as one variant has it. Variant 0 is the species itself, and the rest step through
/// the builds by irrational strides, so that even the first few lie far apart.
pub fn varied(species: &Species, variant: u32) -> Species {
    // Each is from -1 to 1.
    let [slender, old, open] = [0.372, 0.293, 0.618_034]
        .map(|stride: f32| 2.0 * ((variant % 4096) as f32 * stride + 0.5).fract() - 1.0);
    let mut varied = species.clone();
    let Species { height_m, crown, trunk, boughs, .. } = &mut varied;
    *height_m *= 1.0 + 0.1 * slender - 0.03 * old;
    crown.width *= 1.0 - 0.17 * slender;
    crown.widest = (crown.widest * (1.0 + 0.3 * old)).min(0.9);
    crown.fullness *= 1.0 + 0.12 * old;
    crown.raggedness = (crown.raggedness * (1.0 + 0.25 * old)).min(1.0);
    crown.tiers = (crown.tiers as f32 * (1.0 + 0.2 * open)).round() as u32;
    // A tree that grew in a crowd has lost its lowest boughs.
    let lift = (0.55 * trunk.clear).min(0.3 * (1.0 - trunk.clear)).min(0.09) * slender;
    crown.base = (crown.base + lift).clamp(0.0, 0.9);
    trunk.clear += lift;
    trunk.radius *= 1.0 + 0.1 * old - 0.08 * slender;
    trunk.lean *= 1.0 + 0.6 * open;
    boughs.angle_degrees = boughs.angle_degrees.map(|angle| angle * (1.0 - 0.06 * slender));
    let count = boughs.count as f32;
    let change = -(0.08 * count).max(1.4) * open;
    boughs.count = (count + change).round().max(1.0) as u32;
    varied
}
