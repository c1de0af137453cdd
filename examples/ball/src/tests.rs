use std::sync::Arc;

use landloom_engine::glam::{DQuat, Vec3Swizzles};
use landloom_engine::physics::{Obstacle, ProxyQuality};
use landloom_engine::{Grid, Ground, Key, Layout, Recipe};

use super::*;

/// How far rapier lets a body sink into another: at rest, and in a step of a fast roll.
const SOLVER_SLACKS_M: [f64; 2] = [0.01, 0.03];

fn world(height_m: impl Fn(f64, f64) -> f64) -> World {
    let layout = Layout::new(121, 101, [2.0, 2.0]);
    let heights_m = Grid::from_fn(121, 101, |column, row| {
        let [x_m, z_m] = layout.world_from_grid([column as f64, row as f64]);
        height_m(x_m, z_m) as f32
    });
    World::new(Arc::new(Ground::new(Key::builder("test").finish(), layout, heights_m)))
}

/// From the ball's skin to the world's own surface, and the stated error of the ground there.
fn gap_m(solver: &Solver, colliders: &Colliders) -> [f64; 2] {
    let (ball, world) = (solver.position(), colliders.world());
    let places_m = (0..21 * 21).map(|at| [at % 21, at / 21].map(|it| f64::from(it - 10) * 0.03));
    let surface = places_m.map(|[x, z]| {
        (ball + DVec3::new(x, 0.0, z)).with_y(world.height_at(ball.x + x, ball.z + z))
    });
    let nearest_m = surface.map(|point| point.distance(ball)).fold(f64::MAX, f64::min);
    let query = SupportQuery::at(ball, Footprint::Disc { radius_m: RADIUS_M }, 0.0);
    assert!(ball.y > world.height_at(ball.x, ball.z), "it fell through at {ball}");
    [nearest_m - RADIUS_M, colliders.support(&query).unwrap().error.position_m]
}

#[test]
fn it_rolls_down_a_bowl_and_rests_on_the_surface_within_the_stated_error() {
    let world = world(|x, z| 0.35 * ((x - 9.0).hypot(z + 7.0)).hypot(3.0));
    let mut colliders = Colliders::new(&world, &Recipe::default());
    let start = colliders.free_place_near(-70.0, 40.0, RADIUS_M) + DVec3::Y * 0.5;
    let (mut solver, mut first) = (Solver::new(&colliders, start), None);
    for step in 0..60 * 60 {
        if step == 200 {
            // Every tile is replaced under the ball.
            colliders.set_quality(ProxyQuality::new(1.0, 0.1)).unwrap();
        }
        solver.step(&mut colliders).unwrap();
        first = first.or(solver.held.keys().next().copied());
        assert!(solver.held.len() <= 9 && solver.rapier.colliders.len() == solver.held.len() + 1);
        assert!(solver.held.keys().all(|id| (id.generation > 0) == (step >= 200)));
        let [gap_m, error_m] = gap_m(&solver, &colliders);
        assert!(gap_m > -error_m - SOLVER_SLACKS_M[1], "{gap_m} m at step {step}");
    }
    let (end, [gap_m, error_m]) = (solver.position(), gap_m(&solver, &colliders));
    assert!(end.xz().distance([9.0, -7.0].into()) < 1.0 && solver.speed_m_per_s() < 0.05, "{end}");
    assert!(
        gap_m.abs() <= error_m + SOLVER_SLACKS_M[0] && error_m < 0.06,
        "{gap_m} m, {error_m} m"
    );
    assert!(solver.held.keys().all(|id| id.key != first.unwrap().key));
    assert!(colliders.revisions().origin >= 2);
}

#[test]
fn a_turned_wall_stops_it_until_the_wall_is_removed() {
    let mut colliders = Colliders::new(&world(|x, _| -0.2 * x), &Recipe::default());
    let quarter_turn = DQuat::from_rotation_y(std::f64::consts::FRAC_PI_2);
    let wall = Obstacle::cuboid(DVec3::X * 4.0, DVec3::new(9.0, 3.0, 0.5), quarter_turn);
    let wall = colliders.add_obstacle(wall).unwrap();
    let mut solver = Solver::new(&colliders, DVec3::new(0.0, 0.5, 3.0));
    (0..360).for_each(|_| solver.step(&mut colliders).unwrap());
    assert!((solver.position().x - 3.1).abs() < 0.02, "{}", solver.position());
    colliders.remove_obstacle(wall);
    (0..240).for_each(|_| solver.step(&mut colliders).unwrap());
    assert!(solver.position().x > 6.0, "{}", solver.position());
}

#[test]
fn bad_arguments_are_named() {
    let error = |arguments: &[&str]| {
        let arguments: Vec<String> = arguments.iter().map(|&it| it.into()).collect();
        roll(&arguments, &mut Vec::new()).unwrap_err().to_string()
    };
    assert!(error(&[]).contains("give a pack"));
    assert!(error(&["absent.loom"]).contains("absent.loom"));
    assert!(error(&["absent.loom", "1", "north"]).contains("`north`"));
}
