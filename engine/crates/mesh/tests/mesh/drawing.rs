use glam::{Affine3A, Quat, Vec3};
use landloom_mesh::*;

use crate::measure::*;

fn meshes() -> Vec<Mesh> {
    let sign = |height_m| {
        Mesh::build(|writer| {
            writer.add(Cylinder::new(0.1, height_m)).material(1).add(Card::new(1.0, height_m));
        })
    };
    (1..=6).map(|height| sign(height as f32).unwrap()).collect()
}

fn at(mesh: usize, x_m: f32) -> Item {
    Item::new(mesh, Affine3A::from_translation(Vec3::X * x_m))
}

#[test]
fn repeats_are_instanced_varied_meshes_batched_and_static_ones_merged() {
    let meshes = meshes();
    let meshes: Vec<&Mesh> = meshes.iter().collect();
    let mut items: Vec<Item> = (0..9).map(|k| at(0, k as f32).flagged(k % 2)).collect();
    items.extend([at(1, 0.0), at(2, 0.0), at(2, 5.0)]);
    items.extend([at(3, 1.0), at(4, 2.0), at(5, 900.0)].map(Item::fixed));
    let plan = Plan::new(&meshes, &items).unwrap();
    let posts = plan.draws().iter().filter(|draw| draw.slot == 0);
    let items_of = |draw: &Draw| draw.parts.iter().map(|part| part.item).collect::<Vec<_>>();
    let expected = [
        (Method::Instanced, vec![0, 2, 4, 6, 8]),
        (Method::Batched, vec![9, 10, 11]),
        (Method::Merged, vec![12, 13]),
        (Method::Merged, vec![14]),
        (Method::Instanced, vec![1, 3, 5, 7]),
    ];
    assert_eq!(posts.map(|draw| (draw.method, items_of(draw))).collect::<Vec<_>>(), expected);
    let copies = |draw| valid(plan.emit(draw).unwrap()).triangle_count() / 128;
    assert_eq!([0, 1, 2].map(copies), [1, 2, 2]);
    assert!(Plan::new(&meshes, &[at(6, 0.0)]).is_err() && plan.emit(10).is_err());
}

#[test]
fn the_draws_put_every_triangle_where_its_item_has_it() {
    let (meshes, mut seed) = (meshes(), 1);
    let meshes: Vec<&Mesh> = meshes.iter().collect();
    let items: Vec<Item> = (0..40)
        .map(|k| {
            let scale = Vec3::new(if k % 5 == 0 { -2.0 } else { 2.0 }, 2.0, 2.0);
            let turn = Quat::from_scaled_axis(random_vector(&mut seed));
            let place = Affine3A::from_scale_rotation_translation(
                scale,
                turn,
                random_vector(&mut seed) * 200.0,
            );
            let item = Item::new((random(&mut seed).powi(2) * 6.0) as usize, place);
            if k % 2 == 0 { item.fixed() } else { item }
        })
        .collect();
    let plan = Plan::new(&meshes, &items).unwrap();
    assert_eq!(plan.draws().iter().map(|draw| draw.parts.len()).sum::<usize>(), 80);
    for (number, draw) in plan.draws().iter().enumerate() {
        let emitted = valid(plan.emit(number).unwrap());
        for part in &draw.parts {
            let (item, range) = (items[part.item], Group::new(0, draw.kind, part.indices.clone()));
            let source = meshes[item.mesh];
            let place = match draw.method {
                Method::Merged => Affine3A::from_translation(draw.origin_m),
                _ => item.world_from_mesh,
            };
            assert_eq!(draw.is_mirrored, place.matrix3.determinant() < 0.0);
            let centres = |mesh: &Mesh, group: &Group, place: Affine3A| -> Vec<Vec3> {
                let position =
                    |index: u32| place.transform_point3(mesh.vertices[index as usize].position_m);
                mesh.triangles_of(group)
                    .map(|t| t.map(position).iter().sum::<Vec3>() / 3.0)
                    .collect()
            };
            let expected = centres(source, &source.groups[part.group], item.world_from_mesh);
            let found = centres(&emitted, &range, place);
            assert_eq!(found.len(), expected.len());
            for (found, expected) in found.into_iter().zip(expected) {
                assert!(found.abs_diff_eq(expected, 1e-3));
                assert!(found.clamp(part.bounds.min_m, part.bounds.max_m).abs_diff_eq(found, 1e-3));
            }
        }
    }
}

#[test]
fn an_edit_uploads_only_the_bytes_that_changed() {
    let mut vertices = build(Detail::default(), Sphere::new(1.0)).vertices;
    let mut buffer = EditBuffer::new(&vertices);
    let uploads = |buffer: &mut EditBuffer<Vertex>| {
        let mut seen = Vec::new();
        buffer.flush(|upload| {
            seen.push((upload.is_new_buffer, upload.offset_bytes, upload.bytes.len()))
        });
        seen
    };
    assert!(matches!(uploads(&mut buffer)[..], [(true, 0, _)]));
    vertices[10].colour[1] = 0;
    buffer.replace(&vertices);
    vertices[400].colour = [0; 4];
    buffer.write(399, &vertices[399..402]).unwrap();
    assert_eq!(uploads(&mut buffer), [(false, 10 * 52 + 48, 4), (false, 400 * 52 + 48, 4)]);
    buffer.replace(&vertices);
    assert_eq!(uploads(&mut buffer), []);
    assert!(buffer.write(usize::MAX, &vertices).is_err());
}

#[test]
fn uploads_keep_a_copy_equal_through_any_edits() {
    let (mut buffer, mut twin, mut gpu, mut seed) =
        (EditBuffer::<u16>::new(&[]), Vec::new(), Vec::new(), 5);
    for round in 0..600 {
        let mut below = |limit: usize| (random(&mut seed) * limit as f32) as usize;
        let values: Vec<u16> = (0..below(12)).map(|_| below(3) as u16).collect();
        let first = below(twin.len() + 1);
        if round % 200 == 199 {
            buffer.replace(&values);
            twin = values;
        } else {
            buffer.write(first, &values).unwrap();
            twin.resize(twin.len().max(first + values.len()), 0);
            twin[first..first + values.len()].copy_from_slice(&values);
        }
        if round % 4 == 0 {
            buffer.flush(|Upload { is_new_buffer, offset_bytes, bytes, .. }| {
                assert!(offset_bytes % 4 == 0 && bytes.len() % 4 == 0);
                if is_new_buffer {
                    gpu = vec![0xff; bytes.len()];
                }
                gpu[offset_bytes as usize..][..bytes.len()].copy_from_slice(bytes);
            });
            assert!(buffer.values() == twin && gpu.starts_with(bytemuck::cast_slice(&twin)));
        }
    }
}
