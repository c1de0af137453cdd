use std::f64::consts::{PI, TAU};

use glam::DVec2;
use landloom_base::maths::{Mulberry32, mulberry32};
use landloom_shatter::{Fractured, ShatterError, Solid};

use super::*;

fn point(random: &mut Mulberry32) -> DVec3 {
    DVec3::from_array([(); 3].map(|()| random.between(-1.0, 1.0)))
}

/// A lattice, so that many points lie in its faces and along its edges.
fn cube() -> Solid {
    let lattice =
        (0..27).map(|at| DVec3::new((at % 3).into(), (at / 3 % 3).into(), (at / 9).into()));
    Solid::convex(&lattice.collect::<Vec<_>>()).unwrap()
}

fn outline(points: &[[f64; 2]]) -> Vec<DVec2> {
    points.iter().map(|&point| point.into()).collect()
}

fn cup() -> Vec<DVec2> {
    outline(&[[0.0, 0.0], [1.0, 0.0], [1.0, 2.0], [0.9, 2.0], [0.9, 0.1], [0.0, 0.1]])
}

/// By the solid angles of its triangles (van Oosterom and Strackee 1983).
fn holds(template: &Template, point: DVec3) -> bool {
    let angles = triangles(template, None).map(|corners| {
        let [a, b, c] = corners.map(|corner| (corner - point).normalize());
        2.0 * a.dot(b.cross(c)).atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
    });
    angles.sum::<f64>() > TAU
}

#[test]
fn a_cube_breaks_into_as_many_convex_pieces_as_were_asked_for() {
    assert_near(cube().volume_m3(), 8.0, 1e-12);
    for count in [1, 2, 7, 256] {
        let Fractured { whole, pieces, .. } = Fractured::new(&cube(), count, 5).unwrap();
        assert_eq!(pieces.len(), count as usize);
        assert_adds_up(&whole, &pieces);
        for piece in &pieces {
            for [a, b, c] in triangles(piece, None) {
                let facing = (b - a).cross(c - a);
                let mut corners = triangles(piece, None).flatten();
                assert!(corners.all(|corner| (corner - a).dot(facing) < 2e-4));
            }
        }
    }
}

#[test]
fn random_hulls_hold_their_points_and_break_into_closed_pieces_that_add_up() {
    for seed in 0..150 {
        let random = &mut mulberry32(seed);
        let stretch = point(random).map(|power| 3_f64.powf(power)) * 10_f64.powf(point(random).x);
        let points: Vec<_> = (0..4 + seed % 60).map(|_| (point(random) + 2.0) * stretch).collect();
        let solid = Solid::convex(&points).unwrap_or_else(|why| panic!("{seed}: {why}"));
        let Fractured { whole, pieces, .. } = Fractured::new(&solid, 2 + seed % 40, seed).unwrap();
        assert_adds_up(&whole, &pieces);
        let middle = points.iter().sum::<DVec3>() / points.len() as f64;
        assert!(points.iter().all(|point| holds(&whole, point.lerp(middle, 0.001))), "{seed}");
    }
}

#[test]
fn random_profiles_have_the_volume_of_their_frusta_and_break_into_pieces_that_add_up() {
    for seed in 0..90 {
        let random = &mut mulberry32(seed);
        let rise = 0..3 + seed % 9;
        let wall: Vec<_> =
            rise.map(|up| DVec2::new(random.between(0.3, 1.0), f64::from(up) / 4.0)).collect();
        let within = wall.iter().rev().map(|point| *point - DVec2::X * 0.06);
        let mut profile = wall.clone();
        match seed % 3 {
            0 => profile.extend([wall[wall.len() - 1].with_x(0.0), DVec2::ZERO]),
            1 => profile.extend(within),
            _ => {
                profile.extend(within.take(wall.len() - 1));
                profile.extend([wall[1].with_x(0.0), DVec2::ZERO]);
            }
        }
        let sides = 3 + seed % 30;
        let next = profile.iter().cycle().skip(1);
        let frusta = profile.iter().zip(next);
        let round: f64 =
            frusta.map(|(a, b)| (b.y - a.y) * (a.x * a.x + a.x * b.x + b.x * b.x) / 3.0).sum();
        if seed % 2 == 0 {
            profile.reverse();
        }
        let solid = Solid::lathe(&profile, sides).unwrap_or_else(|why| panic!("{seed}: {why}"));
        let Fractured { whole, pieces, .. } = Fractured::new(&solid, 2 + seed % 30, seed).unwrap();
        let polygon = f64::from(sides) / 2.0 * (TAU / f64::from(sides)).sin();
        assert_near(volume(&whole), round * polygon, 1e-5);
        assert_adds_up(&whole, &pieces);
        assert!(pieces.len() as u32 >= 2 + seed % 30);
    }
}

#[test]
fn each_place_in_a_hollow_prop_is_in_one_piece_and_its_hollow_in_none() {
    let solid = Solid::lathe(&cup(), 16).unwrap();
    let Fractured { whole, pieces, .. } = Fractured::new(&solid, 20, 3).unwrap();
    let (random, mut in_the_wall) = (&mut mulberry32(1), 0);
    for _ in 0..600 {
        let place = point(random) + DVec3::Y;
        let owners = pieces.iter().filter(|piece| holds(piece, place)).count();
        assert_eq!(owners, usize::from(holds(&whole, place)), "{place}");
        in_the_wall += owners;
    }
    assert_near(in_the_wall as f64 / 600.0, PI * (2.0 - 0.81 * 1.9) / 8.0, 0.25);
}

#[test]
fn a_pivot_is_the_centre_of_mass_and_broken_faces_have_the_inner_coat() {
    let coats = [0.2, 0.8].map(|shade| Coat::new(Substance::Clay, glam::Vec3::splat(shade)));
    let solid = Solid::lathe(&cup(), 12).unwrap().coated(coats[0], coats[1]);
    for piece in solid.fracture(9, 1).unwrap() {
        let moments =
            triangles(&piece, None).map(|[a, b, c]| a.dot(b.cross(c)) * (a + b + c) / 24.0);
        let centre = moments.sum::<DVec3>() / volume(&piece);
        assert!(centre.distance(piece.pivot_m().unwrap()) < 1e-4);
        assert_eq!(piece.coats(), coats);
        assert!(area(&piece, Some(1)) > 0.0);
    }
}

#[test]
fn wood_breaks_into_pieces_that_are_long_along_its_grain() {
    let slenderness = |substance| {
        let coat = Coat::new(substance, glam::Vec3::ONE);
        let pieces = cube().coated(coat, coat).fracture(60, 2).unwrap();
        let size: glam::Vec3 = pieces.iter().map(|piece| piece.mesh().bounds.size_m()).sum();
        size.y / size.x
    };
    assert!(slenderness(Substance::Stone) < 1.2 && slenderness(Substance::Wood) > 1.8);
}

#[test]
fn a_seed_always_gives_the_same_pieces_and_another_gives_others() {
    let meshes = |seed| -> Vec<Mesh> {
        cube().fracture(6, seed).unwrap().iter().map(|piece| piece.mesh().clone()).collect()
    };
    assert!(meshes(1) == meshes(1) && meshes(1) != meshes(2));
}

#[test]
fn degenerate_shapes_are_refused_with_their_cause() {
    let (x, y, z, zero) = (DVec3::X, DVec3::Y, DVec3::Z, DVec3::ZERO);
    let convex = |points: &[DVec3]| Solid::convex(points).map(drop);
    let lathe = |points: &[[f64; 2]]| Solid::lathe(&outline(points), 8).map(drop);
    let mut torn = tile().mesh().clone();
    torn.vertices.pop();
    let faults: [(Result<(), ShatterError>, &str); 17] = [
        (convex(&[]), "4 to 2,048"),
        (convex(&[x; 5]), "must span"),
        (convex(&[zero, x, 2.0 * x, 3.0 * x]), "one plane"),
        (convex(&[zero, x, y, x + y]), "one plane"),
        (convex(&[zero, x, y, DVec3::NAN]), "finite"),
        (convex(&[zero, x, y, z * 1e300]), "must span"),
        (convex(&[zero, x, y, z].map(|point| point + 1e12)), "single precision"),
        (lathe(&[[0.0, 0.0], [1.0, 0.0]]), "3 to 128"),
        (lathe(&[[0.0, 0.0], [0.0, 1.0], [0.0, 2.0]]), "no area"),
        (lathe(&[[0.0, 0.0], [-1.0, 0.0], [0.0, 1.0]]), "negative"),
        (lathe(&[[0.0, 0.0], [1.0, 2.0], [1.0, 0.0], [0.0, 1.0]]), "crosses itself"),
        (lathe(&[[0.0, 0.0], [f64::INFINITY, 0.0], [0.0, 1.0]]), "finite"),
        (Solid::lathe(&cup(), 2).map(drop), "2 sides"),
        (cube().fracture(0, 1).map(drop), "0 pieces"),
        (cube().fracture(u32::MAX, 1).map(drop), "1 to 256"),
        (Template::new(tile().mesh().clone(), &[]).map(drop), "no coat"),
        (Template::new(torn, tile().coats()).map(drop), "beyond its last vertex"),
    ];
    for (outcome, cause) in faults {
        let message = outcome.expect_err(cause).to_string();
        assert!(message.contains(cause), "`{message}` does not say `{cause}`");
    }
}
