//! A prop, whole and in pieces.

use glam::DVec3;
use landloom_base::maths::mulberry32;

use crate::props::chiselled;
use crate::solid::{Side, Skin, box_round};
use crate::{ShatterError, Solid, Substance, Template};

const CHIPS: u32 = 4;

/// A prop, whole and in pieces, with its foot at the origin. A clone shares its geometry.
///
/// ```
/// # use glam::{DVec2, Vec3};
/// # use landloom_shatter::{Coat, Fractured, Solid, Substance};
/// let profile = [[0.0, 0.0], [0.2, 0.0], [0.3, 0.5], [0.27, 0.5], [0.18, 0.03], [0.0, 0.03]];
/// let clay = |shade| Coat::new(Substance::Clay, Vec3::new(0.5, 0.2, 0.1) * shade);
/// let planter = Solid::lathe(&profile.map(DVec2::from), 24)?.coated(clay(1.0), clay(1.5));
/// assert!(Fractured::new(&planter, 14, 1)?.pieces.len() >= 14);
/// # Ok::<(), landloom_shatter::ShatterError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fractured {
    /// The prop as it stands.
    pub whole: Template,
    /// Closed pieces that add up to it, each with a pivot.
    pub pieces: Vec<Template>,
    /// Small flakes of the same stuff, with no pivots.
    pub chips: Vec<Template>,
}

impl Fractured {
    /// Breaks a solid as [`Solid::fracture`] does.
    pub fn new(solid: &Solid, pieces: u32, seed: u32) -> Result<Self, ShatterError> {
        let (pieces, parts) = (solid.fracture(pieces, seed)?, std::slice::from_ref(solid));
        Ok(Self { whole: whole(parts), pieces, chips: chips(parts, seed) })
    }

    /// A prop of several parts, which break each by itself. Iron does not break.
    pub(crate) fn assembled(whole: Template, parts: &[Solid], pieces: u32, seed: u32) -> Self {
        let breaks = |part: &Solid| part.outside.substance != Substance::Iron;
        let mut random = mulberry32(seed);
        // Large parts mostly break first.
        let weights: Vec<f64> = (parts.iter())
            .map(|part| f64::from(breaks(part)) * part.volume_m3() * random.between(0.5, 1.0))
            .collect();
        let mut counts = vec![1; parts.len()];
        for _ in parts.len()..pieces as usize {
            let claim = |part: &usize| weights[*part] / f64::from(counts[*part]);
            let next = (0..parts.len()).max_by(|a, b| claim(a).total_cmp(&claim(b)));
            counts[next.unwrap_or_default()] += 1;
        }
        let pieces = parts.iter().zip(counts).flat_map(|(part, count)| {
            let broken = (count > 1).then(|| part.fracture(count, random.next_u32()).ok());
            broken.flatten().unwrap_or_else(|| vec![part.as_piece()])
        });
        Self { whole, pieces: pieces.collect(), chips: chips(parts, seed) }
    }
}

/// One mesh, with a slot for each part.
pub(crate) fn whole(parts: &[Solid]) -> Template {
    let mut skin = Skin::default();
    for (slot, part) in (0..).zip(parts) {
        skin.cover(part, Side::Outer, slot, DVec3::ZERO);
    }
    Template::of_sound(skin.into_mesh(), parts.iter().map(|part| part.outside).collect())
}

fn chips(parts: &[Solid], seed: u32) -> Vec<Template> {
    let [low, high] = box_round(parts.iter().flat_map(Solid::corners));
    let (size_m, mut random) = ((high - low).element_sum() / 3.0, mulberry32(seed));
    let mut coat = parts[0].inside;
    coat.grain = glam::Vec3::X;
    let shape = match coat.substance {
        Substance::Wood => DVec3::new(0.09, 0.007, 0.014),
        Substance::Stone => DVec3::new(0.045, 0.028, 0.036),
        _ => DVec3::new(0.05, 0.011, 0.036),
    };
    let chip = |_| {
        let half_m = shape * size_m * random.between(0.6, 1.1);
        let mesh = Skin::of(&chiselled(half_m, 7, &mut random), DVec3::ZERO).into_mesh();
        Template::of_sound(mesh, vec![coat])
    };
    (0..CHIPS).map(chip).collect()
}
