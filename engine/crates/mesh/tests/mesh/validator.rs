use glam::{Vec2, Vec3};
use landloom_mesh::*;

use crate::measure::*;

fn cube() -> Mesh {
    build(Detail::default(), Cuboid::new(1.0, 1.0, 1.0))
}

fn failed(damage: impl FnOnce(&mut Mesh)) -> Vec<Check> {
    let mut mesh = cube();
    damage(&mut mesh);
    mesh.validate().faults.iter().map(|fault| fault.check).collect()
}

fn indices(mesh: &mut Mesh) -> &mut Vec<u16> {
    let Indices::U16(indices) = &mut mesh.indices else { panic!("a cube fits in 16 bits") };
    indices
}

fn turn_inside_out(mesh: &mut Mesh) {
    indices(mesh).reverse();
    for vertex in &mut mesh.vertices {
        *vertex = vertex.mirrored();
        vertex.normal = -vertex.normal;
    }
}

#[test]
fn nan_is_caught() {
    assert_eq!(failed(|mesh| mesh.vertices[3].position_m.x = f32::NAN), [Check::NotFinite]);
    assert_eq!(failed(|mesh| mesh.vertices[3].uv_m.y = f32::INFINITY), [Check::NotFinite]);
}

#[test]
fn an_index_out_of_range_is_caught() {
    assert_eq!(failed(|mesh| indices(mesh)[5] = 24), [Check::IndexOutOfRange]);
}

#[test]
fn a_triangle_with_no_area_is_caught() {
    let damage = |mesh: &mut Mesh| {
        indices(mesh).extend([0, 1, 1]);
        mesh.groups[0].indices.end += 3;
    };
    assert_eq!(failed(damage), [Check::NoArea]);
}

#[test]
fn a_triangle_facing_inward_is_caught() {
    assert_eq!(failed(|mesh| indices(mesh).swap(0, 1)), [Check::FacesInward, Check::OpenEdge]);
}

#[test]
fn a_solid_that_is_inside_out_is_caught_unless_it_is_a_cavity() {
    assert_eq!(failed(turn_inside_out), [Check::FacesInward]);
    let mut hole = cube();
    turn_inside_out(&mut hole);
    let in_ball = |at_m| Mesh::build(|w| _ = w.add(Sphere::new(2.0)).add_at(at_m, &hole)).unwrap();
    assert!(
        in_ball(Vec3::ZERO).validate().is_valid() && !in_ball(Vec3::X * 9.0).validate().is_valid()
    );
}

#[test]
fn a_normal_that_is_not_unit_is_caught() {
    assert_eq!(failed(|mesh| mesh.vertices[0].normal *= 1.01), [Check::NormalNotUnit]);
}

#[test]
fn a_malformed_tangent_is_caught() {
    assert_eq!(failed(|mesh| mesh.vertices[0].tangent[3] = 0.0), [Check::TangentMalformed]);
}

#[test]
fn a_flipped_tangent_or_handedness_is_caught() {
    for signs in [[-1.0; 4], [1.0, 1.0, 1.0, -1.0]] {
        let flip = |v: &mut Vertex| v.tangent = std::array::from_fn(|k| v.tangent[k] * signs[k]);
        assert_eq!(
            failed(|mesh| mesh.vertices[..4].iter_mut().for_each(flip)),
            [Check::TangentFlipped]
        );
    }
}

#[test]
fn stretched_uvs_are_caught_and_measured() {
    for scale in [Vec2::new(5.0, 1.0), Vec2::new(1.0, 0.2), Vec2::ZERO] {
        let stretch = |mesh: &mut Mesh| mesh.vertices.iter_mut().for_each(|v| v.uv_m *= scale);
        assert_eq!(failed(stretch), [Check::StretchedUvs]);
    }
    let mut mesh = cube();
    mesh.vertices.iter_mut().for_each(|vertex| vertex.uv_m.x *= 2.0);
    assert_eq!(mesh.validate().uv_stretch, 2.0);
    assert!(mesh.validate().is_valid() && !mesh.validate_with(1.5).is_valid());
}

#[test]
fn bounds_too_small_or_too_large_are_caught() {
    for change_m in [-0.01, 0.01] {
        assert_eq!(failed(|mesh| mesh.bounds.max_m.y += change_m), [Check::WrongBounds]);
    }
}

#[test]
fn gaps_and_overlaps_among_groups_are_caught() {
    let grouped = |ranges: [std::ops::Range<u32>; 2]| {
        failed(|mesh| mesh.groups = ranges.map(|at| Group::new(0, GroupKind::Sheet, at)).to_vec())
    };
    assert_eq!(grouped([0..12, 12..36]), []);
    assert_eq!(grouped([0..12, 15..36]), [Check::GroupGap]);
    assert_eq!(grouped([0..12, 12..33]), [Check::GroupGap]);
    assert_eq!(grouped([0..13, 13..36]), [Check::GroupGap]);
    assert_eq!(grouped([0..15, 12..36]), [Check::GroupOverlap]);
    assert_eq!(grouped([0..12, 12..u32::MAX]), [Check::GroupOverlap]);
}

#[test]
fn an_open_edge_is_caught_in_a_solid_only() {
    let holed = |kind| {
        failed(|mesh| {
            indices(mesh).truncate(33);
            mesh.groups = vec![Group::new(0, kind, 0..33)];
        })
    };
    assert_eq!(holed(GroupKind::Solid), [Check::OpenEdge]);
    assert_eq!(holed(GroupKind::Sheet), []);
}

#[test]
fn a_crack_between_split_vertices_is_caught() {
    assert_eq!(failed(|mesh| mesh.vertices[0].position_m *= 0.99), [Check::Torn]);
    assert_eq!(failed(|mesh| mesh.identities.clear()), [Check::Torn]);
}

#[test]
fn arrays_from_elsewhere_are_welded_by_position() {
    let Mesh { vertices, indices, groups, .. } = cube();
    assert_eq!(euler(&valid(Mesh::from_arrays(vertices, indices.iter().collect(), groups))), 2);
}

#[test]
fn the_report_counts_and_names() {
    let mut mesh = cube();
    mesh.vertices[7].normal *= 2.0;
    let text = mesh.validate().to_string();
    assert!(text.starts_with("24 vertices of 52 bytes, 12 triangles, 16-bit indices, 1320 bytes"));
    assert!(text.ends_with("vertex 7 has a normal that is not unit (1 in all)"), "{text}");
}
