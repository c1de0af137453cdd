use std::cell::Cell;
use std::mem::offset_of;

use glam::{Affine3A, Quat, Vec2, Vec3};
use landloom_mesh::*;

use crate::measure::*;

/// An octahedron, with `prepare` called before each face with the signs of its octant.
fn octahedron(prepare: impl Fn(&mut Writer, Vec3)) -> Mesh {
    let mesh = Mesh::build(|writer| {
        let tips = Vec3::AXES.map(|axis| [axis, -axis].map(|tip| writer.point(tip)));
        for octant in 0..8 {
            let ends = [0, 1, 2].map(|axis| (octant >> axis) & 1);
            let signs = 1.0 - 2.0 * Vec3::from(ends.map(|end| end as f32));
            let [x, y, z] = [0, 1, 2].map(|axis| tips[axis][ends[axis]]);
            prepare(writer, signs);
            writer.face(&if signs.element_product() > 0.0 { [x, y, z] } else { [x, z, y] });
        }
    });
    valid(mesh.unwrap())
}

#[test]
fn the_vertex_layout_is_the_documented_one() {
    let offsets =
        [offset_of!(Vertex, normal), offset_of!(Vertex, tangent), offset_of!(Vertex, uv_m)];
    assert_eq!((offsets, offset_of!(Vertex, colour), size_of::<Vertex>()), ([12, 24, 40], 48, 52));
}

#[test]
fn smoothing_groups_share_normals_and_split_at_their_borders() {
    let flat = octahedron(|_, _| ());
    assert_eq!((flat.vertices.len(), euler(&flat)), (24, 2));
    assert!(flat.vertices.iter().all(|v| (v.normal.abs().max_element() - 0.57735).abs() < 1e-5));

    // Normals are shared even across materials and charts.
    let round =
        octahedron(|writer, signs| _ = writer.smoothing(Some(1)).material((signs.x > 0.0).into()));
    assert!(round.vertices.iter().all(|v| v.normal.abs_diff_eq(v.position_m, 1e-6)));

    let creased = octahedron(|writer, signs| _ = writer.smoothing(Some((signs.y > 0.0).into())));
    for vertex in creased.vertices.iter().filter(|vertex| vertex.position_m.y == 0.0) {
        assert_near(vertex.normal.y.abs(), 0.5f32.sqrt(), 1e-5);
    }
}

#[test]
fn vertices_split_at_mirrored_tangents_and_material_borders() {
    let from_above = |slot: fn(Vec3) -> u32| {
        octahedron(|writer, signs| {
            if signs == Vec3::ONE {
                writer.chart(Chart::Plane { origin_m: Vec3::ZERO, u: Vec3::X, v: Vec3::NEG_Z });
            }
            writer.smoothing(Some(0)).material(slot(signs));
        })
    };
    let mesh = from_above(|_| 0);
    assert_eq!(mesh.vertices.len(), 2 + 2 * 4);
    assert_eq!(mesh.vertices.iter().filter(|vertex| vertex.tangent[3] < 0.0).count(), 5);
    assert!(mesh.vertices.iter().all(|v| v.uv_m == Vec2::new(v.position_m.x, -v.position_m.z)));
    assert_eq!(from_above(|signs| (signs.x > 0.0).into()).vertices.len(), 4 * 4);
}

#[test]
fn vertices_split_where_faces_disagree_on_a_uv() {
    let vertices = |shift_m: f32| {
        let mesh = Mesh::build(|writer| {
            let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
            let [a, b, c, d] = corners.map(|at| (writer.point(at.extend(0.0)), at));
            writer.kind(GroupKind::Sheet).smoothing(Some(0)).mapped_face(&[a, b, c]);
            writer.mapped_face(&[a, c, d].map(|(point, uv_m)| (point, uv_m + shift_m)));
        });
        valid(mesh.unwrap()).vertices.len()
    };
    assert_eq!([vertices(0.0), vertices(5.0)], [4, 6]);
}

#[test]
fn split_vertices_keep_a_pillow_closed() {
    let pillow = |is_split: bool| {
        let mesh = Mesh::build(|writer| {
            let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
            let vertex =
                |k: usize, normal| Vertex::new(corners[k].extend(0.0), normal, Vec3::X, corners[k]);
            let front = [0, 1, 2, 3].map(|k| writer.vertex(vertex(k, Vec3::Z)));
            let back = [0, 3, 2, 1].map(|k| {
                let vertex = vertex(k, Vec3::NEG_Z).mirrored();
                if is_split { writer.split(front[k], vertex) } else { writer.vertex(vertex) }
            });
            writer.quad(front).quad(back);
        });
        mesh.unwrap().validate()
    };
    assert!(pillow(true).is_valid());
    assert_eq!(pillow(false).faults[0].check, Check::OpenEdge);
}

#[test]
fn interleaved_materials_become_one_group_each() {
    let mesh = Mesh::build(|writer| {
        for k in 0..5 {
            writer.material(7).colour([1, 2, 3, 4]).add(Card::new(1.0, 1.0));
            writer
                .material(2)
                .colour(Vertex::WHITE)
                .add_at(Vec3::X * k as f32, Cuboid::new(0.5, 1.0, 1.0));
        }
    });
    let mesh = valid(mesh.unwrap());
    let groups =
        [Group::new(2, GroupKind::Solid, 0..180), Group::new(7, GroupKind::Sheet, 180..210)];
    assert_eq!(mesh.groups, groups);
    let colour = |index: u32| mesh.vertices[index as usize].colour;
    assert!(mesh.triangles_of(&groups[1]).flatten().all(|index| colour(index) == [1, 2, 3, 4]));
    assert_eq!(valid(try_build(Detail::default(), &mesh).unwrap()), mesh);
}

#[test]
fn indices_are_16_bit_while_they_fit() {
    for (cells, width) in [((254, 256), 2), ((255, 255), 4)] {
        let mesh = build(Detail::default(), Plane::new(1.0, 1.0).cells(cells.0, cells.1));
        assert_eq!(mesh.indices.width_bytes(), width);
        assert_eq!(Indices::new(mesh.indices.iter().collect()), mesh.indices);
    }
}

#[test]
fn placements_nest_and_mirror_and_keep_uvs_and_errors_in_metres() {
    let outer = Affine3A::from_scale_rotation_translation(
        Vec3::splat(3.0),
        Quat::from_rotation_z(1.0),
        Vec3::X,
    );
    let mesh = Mesh::build(|writer| {
        writer.detail(Detail::WithinM(0.003)).placed(outer, |writer| {
            writer.placed(Affine3A::from_scale(Vec3::new(1.0, -1.0, 1.0)), |writer| {
                writer.add_at(Vec3::Y, Cone::new(1.0, 1.0));
            });
        });
    });
    let (mesh, plain) = (valid(mesh.unwrap()), build(Detail::WithinM(0.003), Cone::new(3.0, 3.0)));
    assert_near(volume(&mesh), volume(&plain), 1e-4);
    assert_near(mesh.error_m, plain.error_m, 1e-4);
    assert_near(mesh.validate().uv_stretch, 1.0, 0.01);
    assert!(distance_to(&mesh, outer.transform_point3(Vec3::Y * -2.0)) < 1e-4);

    let stretched = Affine3A::from_scale(Vec3::new(1.0, 2.0, 1.0));
    assert_eq!(
        Mesh::build(|writer| _ = writer.placed(stretched, |_| ())),
        Err(MeshError::Transform)
    );
}

#[test]
fn a_description_that_changes_between_passes_is_refused() {
    for counts in [[1, 2], [2, 1]] {
        let pass = Cell::new(0);
        let mesh = Mesh::build(|writer| {
            (0..counts[pass.replace(1)]).for_each(|_| _ = writer.add(Card::new(1.0, 1.0)));
        });
        assert_eq!(mesh, Err(MeshError::Unrepeatable));
    }
}

#[test]
fn a_mesh_too_large_is_refused_before_it_is_allocated() {
    let plane = Plane::new(1.0, 1.0).cells(2048, 2048);
    let mesh = Mesh::build(|writer| (0..100).for_each(|_| _ = writer.add(plane)));
    assert_eq!(mesh, Err(MeshError::TooLarge));
}
