//! Detail levels, and the choice among them.

use crate::{Bounds, Mesh, MeshError};

/// One thing at several levels of detail, the finest first.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    levels: Vec<Mesh>,
    bounds: Bounds,
}

/// The level to draw, and the finer one that is still fading out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelChoice {
    /// The coarsest level whose error is small enough, or level 0 if none is.
    pub level: usize,
    /// The level that it replaces. Outside a cross-fade this is `level`.
    pub finer: usize,
    /// The share of pixels that still show `finer`, from 1 down to 0.
    pub finer_share: f32,
}

impl Model {
    /// A level has faded in fully at this multiple of the distance at which it first may be drawn.
    pub const FADE_RATIO: f32 = 1.25;

    /// A model of `levels`, whose [`Mesh::error_m`] must never fall from one to the next.
    pub fn new(levels: Vec<Mesh>) -> Result<Self, MeshError> {
        let errors = || levels.iter().map(|level| level.error_m);
        if levels.is_empty()
            || !errors().is_sorted()
            || !errors().all(|e| e >= 0.0 && e.is_finite())
        {
            return Err(MeshError::Levels);
        }
        let filled = levels.iter().filter(|level| !level.vertices.is_empty());
        let bounds = filled.map(|level| level.bounds).reduce(Bounds::union).unwrap_or_default();
        Ok(Self { levels, bounds })
    }

    /// The levels, the finest first. There is at least one.
    pub fn levels(&self) -> &[Mesh] {
        &self.levels
    }

    /// The box round every level.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Chooses the coarsest level whose error covers at most `allowed_px` physical pixels.
    ///
    /// `pixels_per_m` is [`pixels_per_metre`] times the instance's scale.
    pub fn choose(&self, pixels_per_m: f32, allowed_px: f32) -> LevelChoice {
        let allowed_m = allowed_px / pixels_per_m;
        let level = self.levels.iter().rposition(|level| level.error_m <= allowed_m).unwrap_or(0);
        let start_m = self.levels[level].error_m;
        // A fade ends before the next begins, so that no more than two levels are ever drawn.
        let next_m = self.levels.get(level + 1).map_or(f32::INFINITY, |next| next.error_m);
        let end_m = next_m.min(start_m * Self::FADE_RATIO);
        match self.levels.iter().rposition(|level| level.error_m < start_m) {
            Some(finer) if allowed_m < end_m => {
                LevelChoice { level, finer, finer_share: (end_m - allowed_m) / (end_m - start_m) }
            }
            _ => LevelChoice { level, finer: level, finer_share: 0.0 },
        }
    }
}

/// A model of one level.
impl From<Mesh> for Model {
    fn from(mut mesh: Mesh) -> Self {
        mesh.error_m = if mesh.error_m.is_finite() { mesh.error_m.max(0.0) } else { 0.0 };
        Self { bounds: mesh.bounds, levels: vec![mesh] }
    }
}

/// How many physical pixels a metre covers at `distance_m`, in a picture `height_px` tall whose
/// vertical field of view is `fov_degrees`.
pub fn pixels_per_metre(distance_m: f32, fov_degrees: f32, height_px: f32) -> f32 {
    height_px / (2.0 * libm::tanf(0.5 * fov_degrees.to_radians()) * distance_m.max(0.0))
}
