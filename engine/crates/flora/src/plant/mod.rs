//! The branching generator.

use glam::{Vec2, Vec3};
use landloom_mesh::{Card, Detail, Knot, Mesh, MeshError, Model, Sweep};
use landloom_recipe::Species;

use crate::random::Random;
use crate::{Bare, Colours, Part, Specimen};

/// Grows a species whose fields are all in range.
pub fn grow(species: &Species, seed: u32) -> Result<Specimen, MeshError> {
    let (height_m, card_m) = (species.height_m, 0.15 * species.height_m);
    let centre_m = Vec3::Y * 0.62 * height_m;
    let trunk = [Knot::new(Vec3::Y * -0.5, 0.025 * height_m), Knot::new(centre_m, 0.01 * height_m)];
    let level = |(cards, scale, error): (u32, f32, f32)| {
        Mesh::build(|writer| {
            writer.detail(Detail::Segments(6)).strays(error * height_m).add(Sweep::tube(&trunk));
            let mut random = Random::new(seed);
            for _ in 0..cards {
                let (out, up) = (random.direction(), random.direction());
                let base_m = centre_m + out * 0.3 * height_m - up * 0.5 * card_m * scale;
                let card = Card::new(card_m * scale, card_m * scale).at(base_m, up, out);
                let card = card.canopy(centre_m, 0.8).uvs_m(Vec2::ZERO, Vec2::splat(card_m));
                writer.material(1).add(card);
            }
        })
    };
    let levels = [(400, 1.0, 0.002), (160, 1.6, 0.016), (60, 2.5, 0.04)].map(level);
    let model = Model::new(levels.into_iter().collect::<Result<_, _>>()?)?;
    let bark = Vec3::new(0.1, 0.07, 0.05);
    let leaves = Part::leaves(1, Vec2::splat(card_m), Vec3::new(0.054, 0.117, 0.023));
    let colours = Colours { autumn: Vec3::new(0.3, 0.12, 0.02), ..leaves.colours };
    let parts = vec![
        Part { is_plant: true, ..Part::solid(0, Vec2::ONE, bark) },
        Part { colours, falls: true, bare: Some(Bare { layer: 2, colour: bark * 2.0 }), ..leaves },
    ];
    Ok(Specimen::new(model, parts, 0.025 * height_m))
}
