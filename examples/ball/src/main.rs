//! A ball that rolls on a world's colliders in rapier.
//!
//! `cargo run -p landloom-example-ball -- world.loom [X Z]`

mod solver;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::io::Write;
use std::process::ExitCode;

use landloom_engine::World;
use landloom_engine::glam::DVec3;
use landloom_engine::pack::Pack;
use landloom_engine::physics::{Colliders, Footprint, SupportQuery};

use solver::{RADIUS_M, Solver};

const SECONDS: u32 = 30;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let rolled = roll(&arguments, &mut std::io::stdout());
    rolled.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn roll(arguments: &[String], out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let metres = |text: &String| text.parse().map_err(|_| format!("`{text}` is not a number"));
    let (path, place_m) = match arguments {
        [path] => (path, None),
        [path, x, z] => (path, Some([metres(x)?, metres(z)?])),
        _ => return Err("give a pack, and then an x and a z in metres if you like".into()),
    };
    let pack = Pack::open(path)?;
    let mut colliders = Colliders::new(pack.world(), pack.recipe());
    let [x_m, z_m] = place_m.unwrap_or_else(|| hillside(pack.world()));
    let start = colliders.free_place_near(x_m, z_m, RADIUS_M) + DVec3::Y;
    colliders.set_origin(start.round())?;
    let mut solver = Solver::new(&colliders, start);

    writeln!(out, "   s         x        y         z    m/s  proxies  over")?;
    for second in 1..=SECONDS {
        for _ in 0..60 {
            solver.step(&mut colliders)?;
        }
        let (ball, speed_m_per_s, held) =
            (solver.position(), solver.speed_m_per_s(), solver.held.len());
        let below = colliders.support(&SupportQuery::at(ball, Footprint::Point, second.into()));
        let over = below.map_or("nothing", |below| below.material.name);
        let DVec3 { x, y, z } = ball;
        writeln!(out, "{second:4} {x:9.2} {y:8.2} {z:9.2} {speed_m_per_s:6.2} {held:8}  {over}")?;
        if below.is_err() || speed_m_per_s == 0.0 {
            break;
        }
    }
    Ok(())
}

/// The highest place of a coarse grid that has a fair slope.
fn hillside(world: &World) -> [f64; 2] {
    let [width_m, depth_m] = world.ground.layout.size_m();
    let share = |step: u32| f64::from(step) / 40.0 - 0.4;
    let places_m = (0..33 * 33).map(|at| [share(at % 33) * width_m, share(at / 33) * depth_m]);
    let sloping = places_m.filter(|&[x, z]| (15.0..35.0).contains(&world.slope_degrees_at(x, z)));
    let highest =
        sloping.max_by(|a, b| world.height_at(a[0], a[1]).total_cmp(&world.height_at(b[0], b[1])));
    highest.unwrap_or_default()
}
