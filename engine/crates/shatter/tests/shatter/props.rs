use glam::DQuat;
use landloom_base::Params;
use landloom_recipe::Recipe;
use landloom_shatter::{Breakables, Debris, Fractured, Solid};

use super::*;

const KINDS: [&str; 5] = ["pot", "urn", "crate", "barrel", "rock"];

fn stage() -> (Recipe, Breakables, Debris) {
    let recipe = Recipe::default();
    let (breakables, debris) = (Breakables::new(&recipe), Debris::new(&recipe));
    (recipe, breakables, debris)
}

#[test]
fn the_five_props_add_up_and_have_the_size_and_the_pieces_of_their_rows() {
    // The recipe's own, and then the corners of the ranges.
    let sizes = [None, Some((0.05, 0.4, 128)), Some((20.0, 2.5, 1)), Some((3.0, 0.4, 64))];
    for (seed, size) in (1..).zip(sizes) {
        let mut recipe = Recipe::default();
        for kind in KINDS {
            let row = recipe.shatter.props.get_mut(kind).unwrap();
            if let Some(size) = size {
                ((row.height_m, row.width, row.pieces), row.seed) = (size, seed);
            }
            let (row, breakables) = (row.clone(), Breakables::new(&recipe));
            let Fractured { whole, pieces, chips, .. } = breakables.fractured(kind).unwrap();
            println!("{kind}, {size:?}");
            assert_adds_up(whole, pieces);
            assert!(chips.iter().all(|chip| chip.mesh().validate().is_valid()));
            let least = whole.coats().len().max(row.pieces as usize);
            assert!((least..=least + least / 8).contains(&pieces.len()), "{}", pieces.len());
            let bounds = whole.mesh().bounds;
            assert!(bounds.min_m.y.abs() < 1e-4 * row.height_m);
            assert_near(bounds.max_m.y.into(), row.height_m.into(), 0.03);
            let width_m = bounds.size_m().with_y(0.0).max_element();
            assert_near(width_m.into(), (row.width * row.height_m).into(), 0.04);
        }
    }
}

#[test]
fn a_smashed_prop_is_whole_at_time_zero_with_its_chips_inside() {
    let (_, mut breakables, mut debris) = stage();
    for kind in KINDS {
        debris.clear();
        let foot = DVec3::new(500.0, 20.0, -70.0);
        let id = breakables.place(kind, foot, 35.0, 2.0).unwrap();
        let prop = breakables.smash(id, DVec3::X, &mut debris).unwrap();
        assert!(breakables.is_empty() && breakables.smash(id, DVec3::X, &mut debris).is_none());
        let pieces = &breakables.fractured(kind).unwrap().pieces;
        assert_eq!(debris.len(), pieces.len() + 8);
        let turn = DQuat::from_rotation_y(35_f64.to_radians());
        for (shard, piece) in debris.iter().skip(8).zip(pieces) {
            assert_eq!(shard.template.geometry_id(), piece.geometry_id());
            let corner = piece.mesh().vertices[0].position_m.as_dvec3();
            let in_the_prop = foot + turn * (corner + piece.pivot_m().unwrap()) * 2.0;
            let thrown = shard.position + shard.rotation * corner * shard.scale;
            assert!(thrown.distance(in_the_prop) < 1e-9);
        }
        let middle = foot + DVec3::Y * prop.height_m / 2.0;
        assert!(debris.iter().take(8).all(|chip| chip.position.distance(middle) < prop.radius_m));
        // With no ground, the chips fall to the prop's foot as its pieces do.
        (0..60).for_each(|_| debris.update(0.02, None));
        assert!(debris.iter().all(|shard| shard.position.y < foot.y + 0.09));
    }
}

#[test]
fn a_ray_meets_the_nearest_surface_and_can_pass_down_a_pots_neck() {
    let (_, mut breakables, _) = stage();
    let far = breakables.place("pot", DVec3::new(20.0, 0.0, 0.0), 0.0, 1.0).unwrap();
    let near = breakables.place("pot", DVec3::new(10.0, 0.0, 0.0), 90.0, 2.0).unwrap();
    let belly = DVec3::Y * 0.51 * 1.2;
    let hit = breakables.ray_cast(belly, DVec3::X * 3.0, 100.0).unwrap();
    assert_eq!(hit.id, near);
    assert_near(hit.distance_m, 10.0 - 0.6, 1e-4);
    assert!(breakables.ray_cast(belly, DVec3::X, 9.0).is_none());
    assert!(breakables.ray_cast(belly, DVec3::NEG_X, 100.0).is_none());
    assert!(breakables.ray_cast(belly, DVec3::ZERO, 100.0).is_none());
    let down = breakables.ray_cast(DVec3::new(20.01, 5.0, 0.0), DVec3::NEG_Y, 100.0).unwrap();
    assert!(down.id == far && (0.02..0.04).contains(&down.position.y));
}

#[test]
fn a_footing_leaves_no_gap_under_a_prop_on_a_slope() {
    let (world, (_, breakables, _)) = (crate::bursts::hillside(), stage());
    for kind in KINDS {
        let foot = breakables.footing(kind, &world, [3.0, 4.0], 2.0);
        let corners = triangles(&breakables.fractured(kind).unwrap().whole, None).flatten();
        let base = corners.filter(|corner| corner.y < 1e-3).map(|corner| foot + corner * 2.0);
        let gap_m = base.map(|at| at.y - world.height_at(at.x, at.z)).fold(f64::MIN, f64::max);
        assert!((-0.1..0.03).contains(&gap_m), "{kind}: {gap_m}");
    }
}

#[test]
fn a_barrels_hoops_stay_whole_and_come_to_lie_flat() {
    let (_, mut breakables, mut debris) = stage();
    let id = breakables.place("barrel", DVec3::ZERO, 0.0, 1.0).unwrap();
    breakables.smash(id, DVec3::X, &mut debris);
    (0..80).for_each(|_| debris.update(0.02, None));
    let hoops = debris.iter().filter(|it| it.template.coats()[0].substance == Substance::Iron);
    assert_eq!(hoops.filter(|hoop| (hoop.rotation * DVec3::Y).y.abs() > 0.999).count(), 4);
}

#[test]
fn bad_placements_give_nothing_and_an_id_is_never_used_again() {
    let (_, mut breakables, _) = stage();
    assert!(breakables.place("teapot", DVec3::ZERO, 0.0, 1.0).is_none());
    assert!(breakables.place("pot", DVec3::NAN, 0.0, 1.0).is_none());
    assert!(breakables.place("pot", DVec3::ZERO, f64::INFINITY, 1.0).is_none());
    for scale in [0.0, -1.0, f64::NAN] {
        assert!(breakables.place("pot", DVec3::ZERO, 0.0, scale).is_none());
    }
    let first = breakables.place("pot", DVec3::ZERO, 0.0, 1.0).unwrap();
    breakables.clear();
    let second = breakables.place("pot", DVec3::ZERO, 0.0, 1.0).unwrap();
    assert!(!breakables.remove(first) && breakables.get(second).is_some());
    assert!(breakables.remove(second) && breakables.is_empty());
}

#[test]
fn props_follow_their_own_row_and_go_with_it() {
    let (mut recipe, mut breakables, _) = stage();
    recipe.copy_row("shatter.props", "jar", "pot").unwrap();
    breakables.set_recipe(&recipe);
    let [jar, rock] =
        ["jar", "rock"].map(|it| breakables.place(it, DVec3::ZERO, 0.0, 1.0).unwrap());
    let geometry = |all: &Breakables| all.get(rock).unwrap().template().geometry_id();
    let (before, revision) = (geometry(&breakables), breakables.revision());
    breakables.set_recipe(&recipe);
    assert_eq!(breakables.revision(), revision);

    recipe.set_text("shatter.props.jar.height_m", "2").unwrap();
    breakables.set_recipe(&recipe);
    assert_eq!(breakables.get(jar).unwrap().template().mesh().bounds.max_m.y, 2.0);
    assert_eq!((breakables.get(jar).unwrap().height_m, geometry(&breakables)), (2.0, before));
    recipe.shatter.props.get_mut("jar").unwrap().height_m = f32::NAN;
    breakables.set_recipe(&recipe);
    assert!(breakables.get(jar).is_none() && breakables.len() == 1);
}

#[test]
fn a_games_own_kind_outlasts_a_new_recipe_and_is_smashed_like_any() {
    let (mut recipe, mut breakables, mut debris) = stage();
    let cone = Solid::lathe(&[[0.0, 0.0], [0.5, 0.0], [0.0, 3.0]].map(Into::into), 12).unwrap();
    breakables.define("pot", Fractured::new(&cone, 5, 1).unwrap());
    recipe.set_text("shatter.props.pot.height_m", "2").unwrap();
    breakables.set_recipe(&recipe);
    let id = breakables.place("pot", DVec3::ZERO, 0.0, 1.0).unwrap();
    let prop = breakables.smash(id, DVec3::ZERO, &mut debris).unwrap();
    assert_eq!((prop.radius_m, prop.height_m, debris.len()), (0.5, 3.0, 5 + 8));
}
