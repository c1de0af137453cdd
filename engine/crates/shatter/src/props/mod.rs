//! The props that a recipe describes. Each is a list of solids that do not overlap.

mod barrel;
mod packing_crate;
mod pottery;
mod rock;

use glam::{DVec3, Vec3};
use landloom_base::maths::{Mulberry32, mulberry32};
use landloom_recipe::{BreakableForm, BreakableKind};

pub use self::rock::chiselled;
use crate::{Coat, Solid, Substance};

/// What a prop is built from.
struct Plan<'a> {
    kind: &'a BreakableKind,
    height_m: f64,
    radius_m: f64,
    random: Mulberry32,
}

/// There is at least one.
pub fn parts(kind: &BreakableKind) -> Vec<Solid> {
    let height_m = f64::from(kind.height_m);
    let radius_m = height_m * f64::from(kind.width) / 2.0;
    let mut plan = Plan { kind, height_m, radius_m, random: mulberry32(kind.seed) };
    let parts = match kind.form {
        BreakableForm::Pot => pottery::pot(&plan),
        BreakableForm::Urn => pottery::urn(&plan),
        BreakableForm::Crate => Some(packing_crate::build(&mut plan)),
        BreakableForm::Barrel => barrel::build(&mut plan),
        _ => None,
    };
    parts.unwrap_or_else(|| vec![rock::build(&mut plan)])
}

/// The radius of a form's base, as a share of half its width.
pub fn base_share(form: BreakableForm) -> f64 {
    match form {
        BreakableForm::Pot | BreakableForm::Urn => 0.55,
        BreakableForm::Crate => std::f64::consts::SQRT_2,
        _ => 0.8,
    }
}

impl Plan<'_> {
    fn coat(&self, substance: Substance, colour: [f32; 3]) -> Coat {
        let (accent_colour, size_m) = (self.kind.accent_color.into(), self.kind.height_m);
        Coat { accent_colour, size_m, ..Coat::new(substance, colour.into()) }
    }

    /// Coats a board in a shade of its own. It is nailed `nailed_m` to either side of its middle.
    fn wooden(&mut self, board: Solid, colour: [f32; 3], grain: DVec3, nailed_m: f64) -> Solid {
        let (light, warmth) = (self.random.between(0.8, 1.25), self.random.between(-0.07, 0.07));
        let shade = (light * DVec3::new(1.0 + warmth, 1.0, 1.0 - warmth)).as_vec3();
        let (middle_m, grain) = (board.mass().1.as_vec3(), grain.as_vec3());
        let coat = |colour: [f32; 3], nailed_m: f32| Coat {
            colour: (Vec3::from(colour) * shade).min(Vec3::ONE),
            grain,
            middle_m,
            nailed_m,
            ..self.coat(Substance::Wood, colour)
        };
        board.coated(coat(colour, nailed_m as f32), coat(self.kind.inner_color, 0.0))
    }
}
