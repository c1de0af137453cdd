mod levels;
mod parameters;
mod seasons;
mod shapes;
mod textures;

use glam::Vec3;
use landloom_mesh::{Mesh, Vertex};
use landloom_recipe::Flora;

use crate::{Part, Specimen, grow};

fn species_names() -> Vec<String> {
    Flora::default().species.iter().map(|(name, _)| name.to_owned()).collect()
}

fn built_in(name: &str) -> Specimen {
    grow(&Flora::default(), name, 0).unwrap()
}

/// Every triangle of a level, with its part.
fn triangles<'a>(
    specimen: &'a Specimen,
    mesh: &'a Mesh,
) -> impl Iterator<Item = (&'a Part, [&'a Vertex; 3])> {
    mesh.groups.iter().flat_map(move |group| {
        (group.indices.start as usize / 3..group.indices.end as usize / 3).map(move |number| {
            let corners = mesh.indices.triangle(number).unwrap();
            (&specimen.parts[group.slot as usize], corners.map(|k| &mesh.vertices[k as usize]))
        })
    })
}

/// The corners of the finest level's cards, or of its wood.
fn corners(specimen: &Specimen, is_cut_out: bool) -> Vec<&Vertex> {
    let all = triangles(specimen, &specimen.model.levels()[0]);
    all.filter(|(part, _)| part.is_cut_out == is_cut_out).flat_map(|(_, corners)| corners).collect()
}

fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0), |(sum, count), v| (sum + v, count + 1));
    sum / count as f32
}

fn linear([red, green, blue, _]: [u8; 4]) -> Vec3 {
    Vec3::from([red, green, blue].map(|byte| match f32::from(byte) / 255.0 {
        low @ ..0.04045 => low / 12.92,
        high => ((high + 0.055) / 1.055).powf(2.4),
    }))
}
