//! How closely tufts stand, and how far they reach.

use crate::Overlay;
use crate::sight::Sight;

pub const MOST_LAYERS: usize = 4;

/// Square lattices that are fixed to the world. Each has twice the spacing of the one before, and
/// is drawn twice as far.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub layers: u32,
    /// Of the first layer.
    pub spacing_m: f32,
    pub reach_cells: f32,
    /// Where the last blade ends.
    pub reach_m: f32,
    /// Nearer blades are curved.
    pub curved_m: f32,
    /// Sparser blades are wider.
    pub width: f32,
}

impl Lattice {
    /// None if the scene shows no blades.
    pub fn of(sight: &Sight) -> Option<Self> {
        /// A blade this tall is left out where it is lower than a pixel.
        const LOW_BLADE_M: f32 = 0.2;
        let (scene, grass) = (sight.scene, &sight.scene.recipe.grass);
        let (layers, spacing_m, first_reach_m, curved_m, width): (u32, f32, f32, f32, f32) =
            match sight.budget.level {
                0 => (3, 0.3, 17.0, 4.0, 1.6),
                1 => (4, 0.19, 24.0, 11.0, 1.0),
                _ => (4, 0.15, 26.0, 15.0, 0.8),
            };
        // A recipe that was made in code may be out of range, and these set a buffer's size.
        let (density, distance) = (grass.density.clamp(0.1, 2.0), grass.draw_distance.min(2.0));
        let (spacing_m, first_reach_m) = (spacing_m / density.sqrt(), first_reach_m * distance);
        let focal_px = scene.camera.focal_length_px(sight.size.y) as f32;
        let reach_m = (first_reach_m * (1 << (layers - 1)) as f32).min(LOW_BLADE_M * focal_px);
        let is_shown = grass.enabled
            && scene.overlay == Overlay::None
            && !scene.recipe.look.faceted
            && spacing_m > 0.0
            && first_reach_m > 0.0;
        let reach_cells = first_reach_m / spacing_m;
        is_shown.then_some(Self { layers, spacing_m, reach_cells, reach_m, curved_m, width })
    }

    /// Of the square that is searched round the camera, in each layer.
    pub fn cells_a_side(&self) -> u32 {
        2 * self.reach_cells.ceil() as u32 + 1
    }

    /// Room for a level meadow that is seen all round.
    pub fn pool(&self) -> usize {
        // Tufts end from half of their layer's reach to all of it, which leaves ln(4) / 3 of them.
        const KEPT: f32 = 0.5;
        let a_layer = KEPT * std::f32::consts::PI * (self.reach_cells + 4.0).powi(2);
        a_layer as usize * self.layers as usize
    }
}
