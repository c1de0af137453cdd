use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, Vec3Swizzles};
use landloom_mesh::*;

use crate::measure::*;

const FINE: Detail = Detail::Segments(128);
const SIZE: Vec3 = Vec3::new(2.0, 1.0, 3.0);

fn cuboid() -> Cuboid {
    Cuboid::new(SIZE.x, SIZE.y, SIZE.z)
}

type Smooth = (Box<dyn Shape>, fn(Vec3) -> Vec3, f32);

/// Shapes that lie at one distance from a core, with the offset of a point from that core.
fn smooth_shapes() -> [Smooth; 4] {
    [
        (Box::new(Sphere::new(0.7)), |p| p, 0.7),
        (Box::new(Capsule::new(0.5, 3.0)), |p| p - Vec3::Y * p.y.clamp(-1.0, 1.0), 0.5),
        (Box::new(Torus::new(2.0, 0.5)), |p| p - p.with_y(0.0).normalize() * 2.0, 0.5),
        (Box::new(cuboid().rounded(0.3)), |p| p - p.clamp(0.3 - SIZE / 2.0, SIZE / 2.0 - 0.3), 0.3),
    ]
}

#[test]
fn solids_have_their_area_volume_and_euler_characteristic() {
    let ball = |r: f32| 4.0 / 3.0 * PI * r.powi(3);
    // A core of 1.6 by 0.6 by 2.6 m, with a skin of 0.2 m.
    let (core, faces, edges) = (1.6 * 0.6 * 2.6, 2.0 * (0.96 + 1.56 + 4.16), 4.8);
    let shapes: [(&dyn Shape, f32, f32, i32); 9] = [
        (&cuboid(), 22.0, 6.0, 2),
        (&Cylinder::new(1.0, 2.0), 6.0 * PI, TAU, 2),
        (&Cone::new(3.0, 4.0), 24.0 * PI, 12.0 * PI, 2),
        (&Cone::new(1.0, 4.0).top_radius_m(4.0), 42.0 * PI, 28.0 * PI, 2),
        (&Sphere::new(2.0), 16.0 * PI, ball(2.0), 2),
        (&Capsule::new(1.0, 5.0), 10.0 * PI, ball(1.0) + 3.0 * PI, 2),
        (&Torus::new(2.0, 0.5), 4.0 * PI * PI, PI * PI, 0),
        (
            &cuboid().rounded(0.2),
            faces + TAU * 0.2 * edges + 0.16 * PI,
            core + 0.2 * faces + 0.04 * PI * edges + ball(0.2),
            2,
        ),
        (
            &cuboid().bevelled(0.2),
            faces + 0.8 * 2f32.sqrt() * edges + 0.16 * 3f32.sqrt(),
            core + 0.2 * faces + 0.08 * edges + 0.008 * 4.0 / 3.0,
            2,
        ),
    ];
    for (shape, expected_area, expected_volume, characteristic) in shapes {
        let mesh = build(FINE, shape);
        assert_near(area(&mesh), expected_area, 1.5e-3);
        assert_near(volume(&mesh), expected_volume, 1.5e-3);
        assert!(mesh.validate().uv_stretch < 1.6);
        for segments in [0, 4, 5, 9, 16] {
            assert_eq!(euler(&build(Detail::Segments(segments), shape)), characteristic);
        }
    }
}

#[test]
fn normals_are_exact_however_coarse_the_mesh() {
    for (shape, offset, _) in smooth_shapes() {
        for vertex in build(Detail::Segments(7), &*shape).vertices {
            assert!(vertex.normal.abs_diff_eq(offset(vertex.position_m).normalize(), 1e-5));
        }
    }
    let cone = build(Detail::Segments(5), Cone::new(3.0, 4.0));
    let on_side = |vertex: &&Vertex| (vertex.normal.y - 0.6).abs() < 1e-6;
    assert_eq!(cone.vertices.iter().filter(on_side).count(), 6 + 5);
}

#[test]
fn the_stated_error_bounds_the_measured_one_closely() {
    for (shape, offset, radius_m) in smooth_shapes() {
        for tolerance_m in [0.001, 0.004, 0.02, 0.1] {
            let mesh = build(Detail::WithinM(tolerance_m), &*shape);
            let measured_m = farthest(&mesh, |point| offset(point).length() - radius_m);
            assert!(mesh.error_m <= tolerance_m);
            assert!(
                (0.5..1.005).contains(&(measured_m / mesh.error_m)),
                "{measured_m} {tolerance_m}"
            );
        }
    }
    let sharp = build(Detail::WithinM(0.1), cuboid().bevelled(0.05));
    assert_eq!(sharp.triangle_count(), 12);
    assert_near(
        distance_to(&build(FINE, cuboid().bevelled(0.05)), SIZE / 2.0),
        sharp.error_m,
        1e-3,
    );
}

#[test]
fn uvs_are_real_distances_at_any_segment_count() {
    for segments in [3, 8, 50] {
        for Vertex { position_m: p, normal, uv_m, .. } in
            build(Detail::Segments(segments), Cylinder::new(0.5, 2.0)).vertices
        {
            if normal.y == 0.0 {
                assert!((uv_m.x.abs() - 0.5 * p.x.atan2(p.z).abs()).abs() < 1e-5 && uv_m.y == p.y);
            }
        }
        // On a sphere, a UV's length is the distance over the surface from the pole.
        for vertex in build(Detail::Segments(segments), Sphere::new(2.0)).vertices {
            let from_pole = vertex.normal.xz().length().atan2(vertex.normal.y.abs());
            assert!((vertex.uv_m.length() - 2.0 * from_pole).abs() < 1e-5);
        }
    }
    let unrollable: [&dyn Shape; 4] = [
        &cuboid(),
        &cuboid().bevelled(0.2),
        &Cone::new(1.0, 2.0),
        &Plane::new(2.0, 5.0).cells(3, 4),
    ];
    for shape in unrollable {
        assert_near(build(FINE, shape).validate().uv_stretch, 1.0, 1e-3);
    }
}

#[test]
fn tangents_follow_the_uvs() {
    let shapes: [&dyn Shape; 3] = [&Cone::new(1.0, 1.0), &Sphere::new(1.0), &cuboid().rounded(0.3)];
    for shape in shapes {
        for [a, b, c] in triangles(&build(FINE, shape)) {
            let (uv_b, uv_c) = (b.uv_m - a.uv_m, c.uv_m - a.uv_m);
            let along_u =
                (b.position_m - a.position_m) * uv_c.y - (c.position_m - a.position_m) * uv_b.y;
            assert!(along_u.normalize().dot(a.tangent_direction()) > 0.998);
        }
    }
}

#[test]
fn a_lathe_obeys_pappus() {
    let washer = Profile::polygon([[1.0, 0.0], [1.0, 1.0], [2.0, 1.0], [2.0, 0.0]]).unwrap();
    let mesh = build(FINE, Lathe::new(&washer));
    assert_near(volume(&mesh), TAU * 1.5, 1e-3);
    assert_eq!(euler(&mesh), 0);

    let wedge = Profile::polygon([[1.0, 0.0], [0.0, 3.0], [0.0, 0.0]]).unwrap();
    assert_near(volume(&build(FINE, Lathe::new(&wedge))), PI, 1e-3);

    let arc = (0..=40).map(|k| k as f32 / 40.0 * PI).map(|t| [t.sin(), -t.cos()]);
    let ball = build(FINE, Lathe::new(&Profile::line(arc).unwrap().smooth(30.0)));
    assert_near(volume(&ball), 4.0 / 3.0 * PI, 3e-3);
    assert!(ball.validate().uv_stretch < 1.5 && euler(&ball) == 2);
    assert!(ball.vertices.iter().all(|vertex| vertex.normal.dot(vertex.position_m) > 0.999));

    let skirt = Profile::line([[2.0, 0.0], [1.0, 1.0]]).unwrap();
    assert_eq!(build(FINE, Lathe::new(&skirt)).groups[0].kind, GroupKind::Sheet);
    let downward = Profile::line([[0.0, 1.0], [1.0, 0.0], [0.0, 0.0]]).unwrap();
    assert!(matches!(try_build(FINE, Lathe::new(&downward)), Err(MeshError::Profile(_))));
}

#[test]
fn a_prism_fills_any_simple_outline() {
    let ell = [[0., 0.], [1., 0.], [2., 0.], [2., 1.], [1., 1.], [1., 3.], [0., 3.], [0., 1.]];
    let mesh = build(FINE, Prism::new(&Profile::polygon(ell).unwrap(), 2.0));
    assert_eq!((volume(&mesh), area(&mesh)), (8.0, 28.0));
    assert_eq!((mesh.bounds.min_m, mesh.bounds.max_m), (Vec3::Z * -3.0, Vec3::new(2.0, 2.0, 0.0)));
    for mut seed in 0..60 {
        let count = 4 + seed as usize;
        let step = TAU / count as f32;
        let radii: Vec<f32> = (0..count).map(|_| 0.2 + random(&mut seed)).collect();
        let star = radii.iter().zip(0..).map(|(r, k)| Vec2::from_angle(k as f32 * step) * r);
        let plan: f32 =
            (0..count).map(|k| radii[k] * radii[(k + 1) % count] * step.sin() / 2.0).sum();
        assert_near(
            volume(&build(FINE, Prism::new(&Profile::polygon(star).unwrap(), 1.0))),
            plan,
            1e-4,
        );
    }
    let bow_tie = Profile::polygon([[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 1.0]]);
    assert_eq!(bow_tie, Err(MeshError::Profile("crosses itself")));
    assert!(Profile::polygon([[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]).is_err());
}

#[test]
fn an_undisplaced_solid_is_an_ellipsoid() {
    let mesh = build(FINE, Displaced::new(SIZE, |_| 1.0));
    assert_near(volume(&mesh), 8.0 * PI, 3e-3);
    for vertex in &mesh.vertices {
        assert!(vertex.normal.dot((vertex.position_m / (SIZE * SIZE)).normalize()) > 0.9999);
    }
}

#[test]
fn rocks_are_closed_valid_and_of_their_size_at_every_level() {
    for seed in 0..24 {
        let mut state = seed;
        let size_m = 1.25 + 0.75 * random_vector(&mut state);
        let rock = Rock::new(size_m, seed).roughness(random(&mut state)).wear(random(&mut state));
        let rock = if seed % 3 == 0 { rock.faceted() } else { rock };
        for segments in [8, 20, 64] {
            let mesh = build(Detail::Segments(segments), rock);
            assert_eq!(euler(&mesh), 2);
            assert!(segments < 64 || (mesh.bounds.size_m() / size_m).abs_diff_eq(Vec3::ONE, 0.1));
        }
    }
    let rock = |seed| build(Detail::Segments(8), Rock::new(SIZE, seed));
    assert!(rock(1) == rock(1) && rock(1) != rock(2));
}

#[test]
fn a_rocks_stated_error_covers_its_finest_surface() {
    let rock = Rock::new(SIZE, 7).wear(0.0);
    let fine = build(Detail::Segments(148), rock);
    for coarse in [rock, rock.faceted()].map(|rock| build(Detail::WithinM(0.15), rock)) {
        let gaps_m = fine.vertices.iter().map(|vertex| distance_to(&coarse, vertex.position_m));
        let measured_m = gaps_m.fold(0.0, f32::max);
        assert!(coarse.error_m <= 0.15);
        assert!((0.3..1.0).contains(&(measured_m / coarse.error_m)), "{measured_m}");
    }
}

#[test]
fn canopy_cards_shade_as_a_ball_and_face_outward() {
    for mut seed in 0..200 {
        let [base_m, up, facing] = [(); 3].map(|()| random_vector(&mut seed));
        let card = Card::new(0.2, 0.5).at(base_m, up, facing);
        let mesh = build(FINE, card.canopy(Vec3::ZERO, 1.0));
        assert_near(area(&mesh), 0.1, 1e-4);
        assert!(mesh.vertices.iter().all(|v| v.normal.abs_diff_eq(v.position_m.normalize(), 1e-4)));
        let flipped = build(FINE, card.uvs_m(Vec2::Y * 0.5, Vec2::X * 0.2));
        assert!(
            flipped.vertices.iter().all(|v| v.tangent[3] == -1.0 && v.normal.dot(facing) > 0.0)
        );
    }
}

#[test]
fn bad_dimensions_are_refused_and_extreme_ones_never_panic() {
    let square = Profile::rectangle(1.0, 1.0).unwrap();
    for x in [f32::NAN, f32::INFINITY, -1.0, 0.0, 1e-40, 1e-20, 1e19, f32::MAX] {
        let path = [Knot::new(Vec3::ZERO, x), Knot::new(Vec3::Y * x, x)];
        let shapes: [&dyn Shape; 12] = [
            &Cuboid::new(x, 1.0, 1.0).rounded(0.1),
            &Cuboid::new(x, x, x).bevelled(0.1 * x),
            &Cylinder::new(x, 1.0),
            &Cone::new(1.0, x),
            &Sphere::new(x),
            &Capsule::new(0.1, x),
            &Torus::new(x, 0.1),
            &Prism::new(&square, x),
            &Plane::new(1.0, x),
            &Card::new(x, 1.0),
            &Displaced::new(Vec3::ONE, |_| x),
            &Sweep::tube(&path),
        ];
        for (number, shape) in shapes.into_iter().enumerate() {
            let report = try_build(Detail::Segments(8), shape).map(|mesh| mesh.validate());
            assert!(report.is_err() || (x > 0.0 && x.is_finite()), "shape {number} took {x}");
        }
    }
    let error = try_build(FINE, Sphere::new(-2.0)).unwrap_err().to_string();
    assert_eq!(error, "a sphere's radius_m is -2, but must be finite and above zero");
}

#[test]
fn facets_merge_into_few_triangles_even_on_slabs_and_spires() {
    for (seed, size_m) in (0..).zip([[2.0, 2.0, 2.0], [4.0, 0.5, 3.0], [0.6, 4.0, 0.7]]) {
        let rock = Rock::new(size_m.into(), seed);
        let smooth = try_build(Detail::WithinM(0.1), rock).unwrap();
        let faceted = build(Detail::WithinM(0.1), rock.faceted());
        assert!(faceted.error_m <= 0.1 && euler(&faceted) == 2);
        assert!(faceted.triangle_count() < smooth.triangle_count() / 2);
    }
}
