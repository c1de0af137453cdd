//! What each quality level spends.

use landloom_recipe::Quality;

/// What a quality level spends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Budget {
    /// 0, 1 or 2, from low to high.
    pub level: u32,
    /// Whether to use multisampling, anisotropic filtering and the costlier shading.
    pub fine: bool,
    /// The smallest that a ground triangle's side gets on screen; the largest is twice this.
    pub triangle_px: f64,
    /// The smallest that the step between a tile's samples gets on screen.
    pub tile_step_px: f64,
    /// The most texels along the map of slopes.
    pub shape_texels: usize,
    /// The most texels along the map of shadows and occlusion.
    pub light_texels: u32,
    /// How much longer each step of a shadow ray is than the last.
    pub shadow_step_growth: f32,
}

impl Budget {
    pub fn of(quality: Quality) -> Self {
        let (fine, [triangle_px, tile_step_px], shape_texels, light_texels, shadow_step_growth) =
            match quality {
                Quality::Low => (false, [9.0, 3.6], 2048, 512, 1.22),
                Quality::High => (true, [1.75, 1.5], 8192, 2560, 1.06),
                _ => (true, [5.25, 2.4], 4096, 1280, 1.11),
            };
        let level = quality as u32;
        Self {
            level,
            fine,
            triangle_px,
            tile_step_px,
            shape_texels,
            light_texels,
            shadow_step_growth,
        }
    }

    /// Whether the ground is shaded at every other pixel, and filled in between.
    pub fn is_chequered(&self) -> bool {
        self.level < 2
    }
}
