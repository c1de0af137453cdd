//! A headless game server, with no wgpu: two teams race for a flag while the weather turns.
//!
//!     landloom build highlands -o highlands.loom
//!     cargo run -p landloom-example-server -- highlands.loom
//!
//! It plays as fast as it can, and the same way every time. A real one would read each player's
//! input from the network where this one steers them, and send out what this one prints.

use std::error::Error;
use std::process::ExitCode;

use landloom_engine::GroundMaterials;
use landloom_engine::glam::Vec3Swizzles;
use landloom_engine::maths::{ground_distance_m, mulberry32};
use landloom_engine::prelude::*;

const TICK_S: f64 = 1.0 / 30.0;
const PLAYERS: [&str; 4] = ["Ada", "Ben", "Cleo", "Dev"];
/// Players and flags start this far from the middle of the field, at most.
const FIELD_M: f64 = 25.0;

fn main() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1) else {
        eprintln!("usage: landloom-example-server WORLD.loom");
        return ExitCode::from(2);
    };
    let opened = Runtime::open(path).map_err(Box::from);
    match opened.and_then(|runtime| play(runtime, |line| println!("{line}"))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn play(mut runtime: Runtime, mut send: impl FnMut(String)) -> Result<(), Box<dyn Error>> {
    let world = runtime.world().clone();
    let materials = GroundMaterials::new(&world, runtime.recipe());
    let middle = level_field(&world);
    let biome = world.biome_at(middle.x, middle.y).map_or("open land", |biome| &biome.name);
    send(format!("Playing at {middle:.0}, in {biome}"));

    let mut random = mulberry32(1);
    let mut free_place = |colliders: &Colliders| {
        let [x_m, z_m] = middle.to_array().map(|at_m| at_m + random.between(-FIELD_M, FIELD_M));
        colliders.free_place_near(x_m, z_m, 0.5)
    };
    let mut walkers = PLAYERS.map(|_| Walker::new(free_place(&runtime.colliders)));
    let mut flag = free_place(&runtime.colliders);

    let mut rules = GameRules::default();
    (rules.rounds, rules.round_s, rules.countdown_s) = (2, 25.0, 3.0);
    let mut game = GameMode::builder(rules).teams(Teams::new(["Red", "Blue"])).build()?;
    for player in 0..PLAYERS.len() as u32 {
        game.join(PlayerId(player));
    }

    let mut clock_s = 0.0;
    while game.phase() != GamePhase::End {
        clock_s += TICK_S;
        runtime.tick(TICK_S);
        game.tick(TICK_S);
        let mut say = |text: String| send(format!("{clock_s:5.1} s  {text}"));

        for message in game.messages() {
            let teams = game.teams().iter().map(|team| format!("{} {}", team.name, team.score));
            let scores = teams.collect::<Vec<_>>().join(", ");
            let wetness = runtime.simulation.state().weather.wetness;
            match message.kind {
                MessageKind::RoundStart => say(format!("Round {} starts", game.round())),
                MessageKind::RoundEnd => {
                    say(format!("{scores}. The ground is {:.0}% wet", 100.0 * wetness));
                    runtime.simulation.set_kind(WeatherKind::Storm);
                }
                MessageKind::End => say(format!("Final score: {scores}")),
                _ => {}
            }
        }

        let is_playing = game.phase() == GamePhase::Round;
        for (player, walker) in (0..).zip(&mut walkers) {
            let input = if is_playing { run_at(flag, walker) } else { WalkerInput::default() };
            walker.step(TICK_S, input, &runtime.colliders);

            if is_playing && ground_distance_m(walker.position(), flag) < 1.5 {
                let (name, ground) =
                    (PLAYERS[player as usize], materials.ground_at(flag.x, flag.z));
                say(format!("{name} takes the flag, on {} at {flag:.0}", ground.name));
                game.add_point(PlayerId(player));
                flag = free_place(&runtime.colliders);
            }
        }
    }
    Ok(())
}

/// Straight at a target, but aside and over whatever slows the runner down.
fn run_at(target: DVec3, walker: &Walker) -> WalkerInput {
    let way = (target - walker.position()).xz().normalize_or_zero();
    let is_blocked = walker.velocity().xz().dot(way) < 1.0;
    let way = if is_blocked { way + way.perp() } else { way };
    WalkerInput::toward(way).running(true).jumping(is_blocked && walker.is_grounded())
}

/// The driest and most level of some places on the world.
fn level_field(world: &World) -> DVec2 {
    let (mut random, size_m) = (mulberry32(2), DVec2::from(world.ground.layout.size_m()));
    let places = (0..500).map(|_| (DVec2::new(random.next_f64(), random.next_f64()) - 0.5) * 0.8);
    let roughness = |middle: DVec2| -> f64 {
        let probes = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
        let cost =
            |DVec2 { x, y: z }| world.water_at(x, z).map_or(world.slope_degrees_at(x, z), |_| 90.0);
        probes.into_iter().map(|toward| cost(middle + toward * FIELD_M)).sum()
    };
    let rated = places.map(|place| (roughness(place * size_m), place * size_m));
    rated.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(DVec2::ZERO, |(_, place)| place)
}

#[cfg(test)]
mod tests {
    use landloom_engine::{Grid, Ground, Key, Layout};

    use super::*;

    #[test]
    fn a_match_ends_the_same_way_twice_with_a_point_for_each_flag() {
        let heights_m = Grid::from_fn(33, 33, |column, row| (column % 3 + row % 4) as f32);
        let layout = Layout::new(33, 33, [16.0; 2]);
        let world =
            World::new(Ground::new(Key::builder("hills").finish(), layout, heights_m).into());
        let [first, second] = [(); 2].map(|()| {
            let mut lines = Vec::new();
            play(Runtime::new(world.clone(), Recipe::default()), |line| lines.push(line)).unwrap();
            lines
        });
        assert_eq!(first, second);
        let flags = first.iter().filter(|line| line.contains("takes the flag")).count();
        let scores = first.last().unwrap().split_once("Final score:").unwrap().1.split([' ', ',']);
        assert!(flags > 4, "{first:#?}");
        assert_eq!(scores.filter_map(|word| word.parse::<usize>().ok()).sum::<usize>(), flags);
    }
}
