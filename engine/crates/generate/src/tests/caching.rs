//! What is rebuilt, what is previewed, and how a build stops.

use std::cell::Cell;

use landloom_world::World;

use super::{build, build_with, recipe};
use crate::{Halt, Observer, Order, Pipeline};

#[test]
fn only_the_stages_that_a_change_reaches_run_again() {
    let mut pipeline = Pipeline::default();
    let mut rebuilt = |settings| {
        let small = "world.size_m=3000 world.resolution=129";
        let order = Order { recipe: &recipe(&format!("{small} {settings}")), elevation: None };
        let stages = pipeline.build(order, &mut ()).unwrap().stages;
        stages.iter().filter(|stage| !stage.cached).map(|stage| stage.name).collect::<Vec<_>>()
    };
    let all = "field erosion landforms drainage climate waters places cover resources underground scatter";
    let all: Vec<_> = all.split(' ').collect();
    assert_eq!(rebuilt(""), all);
    assert!(rebuilt("sky.hour=12 look.palette.warmth=1").is_empty());
    assert_eq!(rebuilt("biomes.subs.meadow.tint=0.2,0.3,0.1 biomes.woodland=0.8"), all[7..]);
    assert_eq!(rebuilt("roads.loops=0"), all[6..]);
    assert_eq!(rebuilt("vegetation.trees=0.5 vegetation.biomes.taiga.size=2"), ["scatter"]);
    assert_eq!(rebuilt("climate.rainfall=0.1"), all[2..]);
    assert!(!rebuilt("fractal.traits.heat=0.9").contains(&"erosion"));
    assert_eq!(rebuilt("erosion.sediment=0.9"), all[1..]);
    assert!(rebuilt("").is_empty());
}

#[derive(Default)]
struct Follower {
    previews: Vec<World>,
    passes_left: Cell<Option<usize>>,
}

impl Observer for Follower {
    fn wants_previews(&self) -> bool {
        true
    }

    fn preview(&mut self, world: World) {
        self.previews.push(world);
    }

    fn cancelled(&self) -> bool {
        self.passes_left.replace(self.passes_left.get().map(|left| left.saturating_sub(1)))
            == Some(0)
    }
}

#[test]
fn previews_grow_finer_and_do_not_change_the_result() {
    let (settings, mut follower) = ("world.resolution=700 world.aspect=3", Follower::default());
    let order = Order { recipe: &recipe(settings), elevation: None };
    let world = Pipeline::default().build(order, &mut follower).unwrap().world;
    let widths: Vec<_> = follower.previews.iter().map(|world| world.ground.layout.width).collect();
    assert_eq!(widths, [257, 513]);
    assert_eq!(world.digest(), build(settings).digest());
}

#[test]
fn a_cancelled_build_leaves_nothing_wrong_in_the_cache() {
    let settings = "world.resolution=400 world.aspect=4";
    let (recipe, expected) = (recipe(settings), build(settings).digest());
    for passes in [0, 3, 200, 450, 700] {
        let mut pipeline = Pipeline::default();
        let mut follower = Follower { passes_left: Some(passes).into(), ..Follower::default() };
        let outcome = pipeline.build(Order { recipe: &recipe, elevation: None }, &mut follower);
        assert!(matches!(outcome, Err(Halt::Cancelled)), "after {passes} passes");
        assert_eq!(build_with(&mut pipeline, &recipe, None).digest(), expected);
    }
}
