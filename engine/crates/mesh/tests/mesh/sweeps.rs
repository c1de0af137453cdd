use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use landloom_mesh::*;

use crate::measure::*;

const EVERY_RING: Detail = Detail::Segments(64);

fn curve(knots: u32, at: impl Fn(f32) -> Knot) -> Vec<Knot> {
    (0..=knots).map(|knot| at(knot as f32 / knots as f32)).collect()
}

fn polyline<const N: usize>(points: [[f32; 3]; N]) -> [Knot; N] {
    points.map(|point| Vec3::from(point).into())
}

/// The strip's direction across, and the path's tangent, at each ring of a swept line.
fn frames(mesh: &Mesh) -> Vec<(Vec3, Vec3)> {
    let frame = |ends: &[Vertex]| {
        let across = (ends[1].position_m - ends[0].position_m).normalize();
        (across, (ends[0].bitangent() + ends[1].bitangent()).reject_from(across).normalize())
    };
    mesh.vertices.chunks(2).map(frame).collect()
}

fn strip() -> Profile {
    Profile::line([[-0.01, 0.0], [0.01, 0.0]]).unwrap()
}

/// The angle that the strip rolls through from each ring to the next.
fn rolls(mesh: &Mesh) -> Vec<f32> {
    let roll = |pair: &[(Vec3, Vec3)]| {
        pair[0].0.cross(pair[1].0).dot((pair[0].1 + pair[1].1).normalize()).asin()
    };
    frames(mesh).windows(2).map(roll).collect()
}

#[test]
fn a_tapering_tube_is_a_cone() {
    let path = curve(6, |t| Knot::new(Vec3::Y * 4.0 * t, 1.0 - t));
    let mesh = build(EVERY_RING, Sweep::tube(&path));
    assert_near(volume(&mesh), 4.0 * PI / 3.0, 3e-3);
    assert_eq!(euler(&mesh), 2);
    let (cap, side): (Vec<&Vertex>, Vec<_>) = mesh.vertices.iter().partition(|v| v.normal.y < 0.0);
    assert_eq!(cap.len(), 64);
    for vertex in side {
        assert_near(vertex.normal.y, 1.0 / 17f32.sqrt(), 1e-4);
        assert_near(vertex.uv_m.y + 1.0, vertex.position_m.y * 17f32.sqrt() / 4.0 + 1.0, 1e-5);
    }
    assert_near(mesh.vertices[64].uv_m.x - mesh.vertices[0].uv_m.x, TAU, 1e-6);
    assert_eq!(build(Detail::WithinM(0.01), Sweep::tube(&path)).bounds.size_m().y, 4.0);
}

#[test]
fn a_closed_tube_is_a_torus() {
    let path = curve(96, |t| Knot::new(Vec2::from_angle(TAU * t).extend(0.0) * 2.0, 0.5));
    let mesh = build(EVERY_RING, Sweep::tube(&path).closed());
    assert_near(volume(&mesh), PI * PI, 4e-3);
    assert_eq!(euler(&mesh), 0);
    for Vertex { position_m, normal, .. } in mesh.vertices {
        let offset_m = position_m - position_m.with_z(0.0).normalize() * 2.0;
        assert!(normal.abs_diff_eq(offset_m.normalize(), 1e-3));
    }
    assert_eq!(euler(&build(Detail::WithinM(100.0), Sweep::tube(&path).closed())), 0);
}

#[test]
fn on_a_helix_the_frame_falls_behind_frenets_by_the_torsion() {
    let (radius, pitch) = (1.0, 0.5_f32);
    let at = |angle: f32| (Vec2::from_angle(angle) * radius).extend(pitch * angle);
    let path = curve(200, |t| at(TAU * t).into());
    let frames = frames(&build(EVERY_RING, Sweep::new(&strip(), &path)));
    let from_frenet = |ring: usize| {
        let inward = -Vec2::from_angle(TAU * ring as f32 / 200.0).extend(0.0);
        inward.cross(frames[ring].0).dot(frames[ring].1).atan2(inward.dot(frames[ring].0))
    };
    let torsion_angle = TAU * 0.9 * pitch / pitch.hypot(radius);
    assert_near((from_frenet(10) - from_frenet(190)).rem_euclid(TAU), torsion_angle, 2e-3);
}

#[test]
fn a_closed_path_spreads_its_returning_turn_evenly() {
    let path = curve(240, |t| {
        let level = Vec2::from_angle(TAU * t) + 2.0 * Vec2::from_angle(-2.0 * TAU * t);
        level.extend((3.0 * TAU * t).sin()).into()
    });
    let legs_m: Vec<f32> =
        path.windows(2).map(|k| k[0].position_m.distance(k[1].position_m)).collect();
    let (strip, length_m) = (strip(), legs_m.iter().sum::<f32>());
    let total = |sweep: Sweep| rolls(&build(EVERY_RING, sweep)).iter().sum::<f32>();
    let open = Sweep::new(&strip, &path);
    assert!(total(open).abs() < 0.01);

    let ends = frames(&build(EVERY_RING, open));
    let returned = ends[240].0.cross(ends[0].0).dot(ends[0].1).atan2(ends[240].0.dot(ends[0].0));
    assert!(returned.abs() > 0.5);
    for (roll, leg_m) in rolls(&build(EVERY_RING, open.closed())).iter().zip(legs_m) {
        assert_near(roll / leg_m, returned / length_m, 0.03);
    }
    assert_near(total(open.closed().twist_degrees(360.0)), returned + TAU, 0.01);
    assert!(try_build(EVERY_RING, open.closed().twist_degrees(90.0)).is_err());
}

#[test]
fn a_twisted_strip_is_a_helicoid() {
    let (strip, path) =
        (Profile::line([[-0.3, 0.0], [0.3, 0.0]]).unwrap(), polyline([[0.; 3], [0., 0., 2.]]));
    let sweep = Sweep::new(&strip, &path).twist_degrees(180.0);
    for Vertex { position_m: p, normal, uv_m, .. } in build(EVERY_RING, sweep).vertices {
        let (across, s) = (Vec2::from_angle(PI * p.z / 2.0), uv_m.x);
        assert!(p.truncate().abs_diff_eq(across * s, 1e-5));
        let along = (across.perp() * s * PI / 2.0).extend(1.0);
        assert!(normal.abs_diff_eq(across.extend(0.0).cross(along).normalize(), 1e-5));
    }
    let coarse = build(Detail::WithinM(0.05), sweep);
    let off_helicoid = |p: Vec3| Vec2::from_angle(PI * p.z / 2.0).perp_dot(p.truncate());
    assert!(farthest(&coarse, off_helicoid) <= coarse.error_m && coarse.error_m <= 0.05);
}

#[test]
fn square_corners_are_mitred_and_keep_their_uvs() {
    let bar = Profile::rectangle(0.2, 0.1).unwrap();
    let path = polyline([[0., 0., 0.], [2., 0., 0.], [2., 0., 1.], [0., 0., 1.]]);
    let frame = build(EVERY_RING, Sweep::new(&bar, &path).closed());
    assert_near(volume(&frame), 0.02 * 6.0, 1e-5);
    assert_near(frame.validate().uv_stretch, 1.0, 1e-4);
    assert!(frame.vertices.iter().all(|vertex| vertex.normal.abs().max_element() > 0.99999));
    assert_eq!(euler(&frame), 0);
    assert_near(frame.bounds.size_m().y, 0.1, 1e-5);
    let on_edge = build(EVERY_RING, Sweep::new(&bar, &path).closed().up(Vec3::Z));
    assert_near(on_edge.bounds.size_m().y, 0.2, 1e-5);
}

#[test]
fn a_path_that_doubles_back_breaks_there_and_keeps_its_up() {
    let wedge = Profile::polygon([[-0.1, 0.0], [0.1, 0.0], [0.0, 0.3]]).unwrap();
    let path = polyline([[0., 0., 0.], [2., 0., 0.], [2., 0., 0.], [1., 0., 0.]]);
    let mesh = build(EVERY_RING, Sweep::new(&wedge, &path));
    assert_near(volume(&mesh), 0.03 * 3.0, 1e-5);
    assert_eq!((euler(&mesh), mesh.bounds.min_m.y), (4, 0.0));
}

#[test]
fn caps_may_have_their_own_material_or_be_left_off() {
    let path = [Knot::new(Vec3::ZERO, 0.5).coloured([9; 4]), Knot::new(Vec3::X, 0.5)];
    let log = build(Detail::Segments(8), Sweep::tube(&path).cap_material(3));
    let groups = [Group::new(0, GroupKind::Solid, 0..48), Group::new(3, GroupKind::Solid, 48..84)];
    assert_eq!(log.groups, groups);
    assert!(log.vertices.iter().all(|v| (v.colour == [9; 4]) == (v.position_m.x == 0.0)));
    let pipe = build(Detail::Segments(8), Sweep::tube(&path).uncapped());
    assert_eq!(pipe.groups, [Group::new(0, GroupKind::Sheet, 0..48)]);
}

#[test]
fn coarse_branches_stay_within_their_error_and_keep_their_uvs() {
    for mut seed in 0..30 {
        let [start, bend, wave] = [(); 3].map(|()| random_vector(&mut seed));
        let (heading, tip) = (start.normalize() * 3.0, if seed % 2 == 0 { 0.0 } else { 0.03 });
        let path = curve(24, |t| {
            let position_m = heading * t + bend * t * t + wave * 0.15 * (7.0 * t).sin();
            Knot::new(position_m, tip + 0.12 * (1.0 - t) * (1.0 - t))
        });
        let fine = build(Detail::Segments(24), Sweep::tube(&path));
        for tolerance_m in [0.01, 0.04, 0.3] {
            let coarse = build(Detail::WithinM(tolerance_m), Sweep::tube(&path));
            assert!(coarse.error_m <= tolerance_m && euler(&coarse) == 2);
            assert!(coarse.triangle_count() < fine.triangle_count() / 2);
            let gaps_m = fine.vertices.iter().map(|vertex| distance_to(&coarse, vertex.position_m));
            assert!(gaps_m.fold(0.0, f32::max) <= coarse.error_m);
            // Every level has a vertex on the seam of each ring that it keeps.
            let on_seam = |vertex: &&Vertex| fine.vertices.contains(vertex);
            let last_v_m = |all: Vec<&Vertex>| all.iter().map(|v| v.uv_m.y).fold(0.0, f32::max);
            let shared = last_v_m(coarse.vertices.iter().filter(on_seam).collect());
            assert_near(shared, last_v_m(fine.vertices.iter().collect()), 1e-5);
        }
    }
}

#[test]
fn paths_that_cannot_be_followed_are_refused() {
    let knot = |y: f32, radius_m| Knot::new(Vec3::Y * y, radius_m);
    let paths: [&[Knot]; 5] = [
        &[],
        &[knot(0.0, 1.0)],
        &[knot(1.0, 1.0), knot(1.0, 2.0)],
        &[knot(0.0, 1.0), knot(1.0, 0.0), knot(2.0, 1.0)],
        &[knot(0.0, 1.0), knot(f32::NAN, 1.0)],
    ];
    for path in paths {
        assert!(matches!(try_build(EVERY_RING, Sweep::tube(path)), Err(MeshError::Path(_))));
    }
}

#[test]
fn any_mix_of_joints_and_twist_gives_a_valid_solid() {
    let tee =
        [[-2., 1.], [-2., 0.], [-0.5, 0.], [-0.5, -2.], [0.5, -2.], [0.5, 0.], [2., 0.], [2., 1.]];
    let tee = Profile::polygon(tee).unwrap();
    for number in 0..300 {
        let mut seed = number;
        let path: Vec<Knot> = (0..3 + number % 5)
            .map(|_| Knot::new(random_vector(&mut seed) * 10.0, 0.02 + 0.02 * random(&mut seed)))
            .collect();
        let sweep = if number % 2 == 0 { Sweep::tube(&path) } else { Sweep::new(&tee, &path) };
        let sweep = if number % 3 == 0 { sweep.closed() } else { sweep };
        let sweep = sweep.twist_degrees(if number % 7 < 3 { -720.0 } else { 0.0 });
        for detail in [Detail::Segments(6), Detail::WithinM(0.02), Detail::WithinM(5.0)] {
            let report = try_build(detail, sweep).unwrap().validate();
            assert!(report.is_valid(), "path {number} at {detail:?}: {report}");
        }
    }
}
