//! Fracture against volumes and the validator, and flight against closed forms.

mod bursts;
mod fracture;
mod memory;
mod props;

use glam::DVec3;
use landloom_mesh::{Cuboid, Mesh};
use landloom_shatter::{Coat, Substance, Template};

/// A tile 2 cm thick, with no pivot.
fn tile() -> Template {
    let mesh = Mesh::build(|writer| _ = writer.add(Cuboid::new(0.2, 0.02, 0.2))).unwrap();
    Template::new(mesh, &[Coat::new(Substance::Plain, glam::Vec3::ONE)]).unwrap()
}

/// The triangles of one slot or of all, where they lie in the prop.
fn triangles(template: &Template, slot: Option<u32>) -> impl Iterator<Item = [DVec3; 3]> {
    let (mesh, pivot_m) = (template.mesh(), template.pivot_m().unwrap_or_default());
    let groups = mesh.groups.iter().filter(move |group| slot.is_none_or(|slot| slot == group.slot));
    groups.flat_map(|group| group.indices.start / 3..group.indices.end / 3).map(move |triangle| {
        let corners = mesh.indices.triangle(triangle as usize).unwrap();
        corners.map(|index| pivot_m + mesh.vertices[index as usize].position_m.as_dvec3())
    })
}

fn volume(template: &Template) -> f64 {
    triangles(template, None).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

fn area(template: &Template, slot: Option<u32>) -> f64 {
    triangles(template, slot).map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, share: f64) {
    assert!((found - expected).abs() <= share * expected.abs(), "{found} is not {expected}");
}

/// Every piece is sound, and together they have the volume and the outer surface of the whole.
#[track_caller]
fn assert_adds_up(whole: &Template, pieces: &[Template]) {
    for template in pieces.iter().chain([whole]) {
        let report = template.mesh().validate();
        assert!(report.is_valid(), "{report}");
        assert!(volume(template) > 0.0);
    }
    assert_near(pieces.iter().map(volume).sum(), volume(whole), 1e-3);
    assert_near(pieces.iter().map(|piece| area(piece, Some(0))).sum(), area(whole, None), 1e-3);
}
