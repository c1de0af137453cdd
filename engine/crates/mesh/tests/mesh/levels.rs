use glam::Vec3;
use landloom_mesh::*;

use crate::measure::*;

fn model(errors_m: &[f32]) -> Result<Model, MeshError> {
    let level = |&error_m: &f32| Mesh::build(|writer| _ = writer.strays(error_m));
    Model::new(errors_m.iter().map(level).collect::<Result<_, _>>()?)
}

#[test]
fn levels_get_cheaper_and_materials_keep_their_slots() {
    let model = Model::build(&[0.001, 0.01, 0.1], |writer| {
        if writer.tolerance_m() < 0.05 {
            writer.material(1).add_at(Vec3::Y, Sphere::new(0.04));
        } else {
            writer.strays(0.08);
        }
        writer.material(4).add(Cylinder::new(0.05, 1.0));
    });
    let levels = model.as_ref().unwrap().levels();
    let slots = |mesh: &Mesh| mesh.groups.iter().map(|group| group.slot).collect::<Vec<_>>();
    assert_eq!(levels.iter().map(slots).collect::<Vec<_>>(), [vec![1, 4], vec![1, 4], vec![4]]);
    assert!(levels.is_sorted_by(|a, b| a.triangle_count() > b.triangle_count()));
    assert_eq!(levels[2].error_m, 0.08);
}

#[test]
fn a_level_is_chosen_by_its_error_in_physical_pixels() {
    // At 90 degrees and 1,000 pixels, a centimetre covers one pixel at 5 m.
    let model = model(&[0.001, 0.01, 0.1]).unwrap();
    let level = |distance_m, height_px| {
        model.choose(pixels_per_metre(distance_m, 90.0, height_px), 1.0).level
    };
    assert_eq!([0.0, 4.99, 5.01, 49.9, 50.1, 1e9].map(|d| level(d, 1000.0)), [0, 0, 1, 1, 2, 2]);
    assert_eq!([level(9.9, 2000.0), level(10.1, 2000.0), level(f32::NAN, 1.0)], [0, 1, 0]);
    assert_near(model.choose(1.0, 0.01125).finer_share, 0.5, 1e-4);
}

#[test]
fn no_level_pops_even_among_close_or_equal_errors() {
    let model = model(&[0.0, 0.01, 0.011, 0.05, 0.05, 0.2]).unwrap();
    let shares = |step: i32| {
        let (choice, mut shares) = (model.choose(1.0, 0.005 * 1.001f32.powi(step)), [0.0; 6]);
        shares[choice.level] += 1.0 - choice.finer_share;
        shares[choice.finer] += choice.finer_share;
        shares
    };
    for step in 0..5000 {
        assert!(shares(step).iter().zip(shares(step + 1)).all(|(a, b)| (a - b).abs() < 0.02));
    }
    assert_eq!([shares(0)[0], shares(5000)[5]], [1.0; 2]);
}

#[test]
fn levels_out_of_order_are_refused() {
    assert_eq!(model(&[]), Err(MeshError::Levels));
    assert_eq!(model(&[0.2, 0.1]), Err(MeshError::Levels));
    assert!(Model::build(&[f32::NAN], |_| ()).is_err());
}
