//! The frame's settings, from the recipe, the quality and the wind.

use glam::{DVec3, Vec4};

use super::blocks::Foliage;
use super::{motion, reach};
use crate::shadows::Cascade;
use crate::sight::Sight;

/// The block, but for what the garden adds.
pub fn settings(sight: &Sight, cascades: &[Cascade]) -> Foliage {
    let (foliage, wind) = (&sight.scene.recipe.foliage, &sight.state.wind);
    let camera = &sight.scene.camera;
    let half = camera.half_extent(sight.size.x / sight.size.y);
    let (wide, tall) = (camera.forward() * half.x, camera.forward() * half.y);
    let inward =
        [wide + camera.right(), wide - camera.right(), tall + camera.up(), tall - camera.up()];
    let culls = f32::from(u8::from(sight.frustum.is_some()));
    let wind_strength = motion::strength(foliage, wind);
    // Sway that a texel would not show is no reason to draw a cascade again. Most of a lean is steady.
    let sway_m = f64::from(wind_strength * (0.35 * foliage.lean_m + foliage.branch_m));
    Foliage {
        wind_direction: wind.direction,
        wind_strength,
        fitted_cascades: cascades.iter().take_while(|it| sway_m > it.texel_m).count() as u32,
        allowed_px: [11.0, 8.0, 4.5][sight.budget.level as usize] / foliage.detail,
        lean_m: foliage.lean_m,
        branch_m: foliage.branch_m,
        flutter_m: if sight.budget.fine { foliage.flutter_m } else { 0.0 },
        canopy_height_m: foliage
            .canopy_height_m
            .map_or(0.0, |height_m| height_m.max(f32::MIN_POSITIVE)),
        full_m: DVec3::from(reach::full_m(sight)).as_vec3().extend(1.0).max(Vec4::splat(1e-3)),
        sides: inward.map(|normal| normal.normalize().as_vec3().extend(0.0) * culls),
        variety: foliage.variety,
        ..bytemuck::Zeroable::zeroed()
    }
}
