use glam::Vec3;
use landloom_mesh::Vertex;
use landloom_recipe::{Flora, Leaf, Recipe};

use super::levels::{SIDE, silhouette};
use super::{built_in, corners, linear, mean, species_names, triangles};
use crate::{grow, textures};

#[test]
fn a_variant_is_repeatable_and_unlike_the_others() {
    let flora = Flora::default();
    for name in species_names() {
        let [first, second, third] = [0, 1, 2].map(|variant| grow(&flora, &name, variant).unwrap());
        assert!(first == built_in(&name), "{name}");
        let pixel_m = 1.3 * first.height_m.max(2.0 * first.crown_radius_m) / SIDE as f32;
        let seen = [first, second, third].map(|specimen| silhouette(&specimen, 1, pixel_m));
        for (a, b) in [(0, 1), (0, 2), (1, 2)] {
            let either = seen[a].iter().zip(&seen[b]).filter(|(a, b)| **a || **b);
            let unlike = mean(either.map(|(a, b)| f32::from(a != b)));
            assert!(unlike > 0.15, "{name}'s variants {a} and {b} differ in {unlike}");
        }
    }
}

#[test]
fn a_plant_is_as_tall_as_its_species_and_rooted_under_the_ground() {
    for (name, species) in Flora::default().species.iter() {
        let specimen = built_in(name);
        let ratio = specimen.height_m / species.height_m;
        assert!((0.9..1.35).contains(&ratio), "{name} is {ratio} of its height");
        for level in specimen.model.levels() {
            let wood = triangles(&specimen, level).filter(|(part, _)| !part.is_cut_out);
            let lowest_m =
                wood.flat_map(|(_, all)| all).map(|v| v.position_m.y).fold(0.0, f32::min);
            assert!(lowest_m < -specimen.trunk_radius_m, "{name} would float on a 45° slope");
        }
    }
}

#[test]
fn a_bough_leaves_a_straight_trunk_at_its_angle() {
    for degrees in [50.0, 75.0, 100.0] {
        let mut flora = Flora::default();
        let tree = flora.species.get_mut("oak").unwrap();
        (tree.leaf, tree.crown.base, tree.crown.width) = (Leaf::Leafless, 0.5, 0.8);
        (tree.trunk.lean, tree.trunk.crookedness, tree.trunk.clear) = (0.0, 0.0, 0.0);
        (tree.trunk.radius, tree.roots.count, tree.boughs.twigs) = (0.003, 0, 0);
        (tree.boughs.count, tree.boughs.arch, tree.boughs.angle_degrees) = (1, 0.0, [degrees; 2]);
        let specimen = grow(&flora, "oak", 0).unwrap();
        // The trunk is written first and ends on the axis, in a point.
        let places: Vec<Vec3> = corners(&specimen, false).iter().map(|v| v.position_m).collect();
        let top = places.iter().rposition(|place| place.y == specimen.height_m).unwrap();
        let mut bough: Vec<Vec3> = places[top + 3..].to_vec();
        bough.sort_by(|a, b| a.with_y(0.0).length().total_cmp(&b.with_y(0.0).length()));
        let found = (bough[bough.len() - 1] - bough[0]).angle_between(Vec3::Y).to_degrees();
        assert!((found - degrees).abs() < 6.0, "{found} for {degrees}");
    }
}

#[test]
fn a_crown_faces_outward_and_is_sheltered_inside() {
    for name in ["oak", "beech", "spruce", "bush"] {
        let specimen = built_in(name);
        let mut leaves = corners(&specimen, true);
        let middle_m = leaves.iter().map(|v| v.position_m).sum::<Vec3>() / leaves.len() as f32;
        let out = |vertex: &Vertex| (vertex.position_m - middle_m).with_y(0.0);
        assert!(mean(leaves.iter().map(|v| v.normal.dot(out(v).normalize()))) > 0.3, "{name}");

        leaves.retain(|vertex| vertex.position_m.y < middle_m.y);
        leaves.sort_by(|a, b| out(a).length().total_cmp(&out(b).length()));
        let openness = |some: &[&Vertex]| mean(some.iter().map(|v| f32::from(v.colour[3])));
        let tenth = leaves.len() / 10;
        assert!(openness(&leaves[..tenth]) < 0.85 * openness(&leaves[9 * tenth..]), "{name}");
    }
}

#[test]
fn summer_crowns_are_near_the_colour_that_the_ground_paints_for_them() {
    let features = Recipe::default().biomes.features;
    for (name, feature) in [
        ("oak", "broadleaves"),
        ("birch", "birches"),
        ("willow", "willows"),
        ("spruce", "conifers"),
        ("acacia", "acacias"),
        ("palm", "palms"),
        ("jungle_giant", "canopy_trees"),
        ("jungle_tree", "jungle_trees"),
        ("mangrove", "mangroves"),
    ] {
        let specimen = built_in(name);
        let (part, leaves) = (&specimen.parts[1], corners(&specimen, true));
        let texels = textures().mips[0].chunks(256 * 256).nth(part.layer as usize).unwrap();
        let green = mean(texels.iter().filter(|texel| texel[3] > 127).map(|&t| linear(t).y))
            * mean(leaves.iter().map(|vertex| f32::from(vertex.colour[1]) / 255.0))
            * part.at(0.5).colour.y;
        let ratio = green / features.get(feature).unwrap().crown[1];
        assert!((0.8..1.4).contains(&ratio), "{name} is {ratio} times as bright");
    }
}
