use std::sync::mpsc::{self, Receiver, Sender};

use landloom_engine::{Backend, Generator, Key, Observer};

use super::super::builder::{self, Job};
use super::*;

fn live(recipe: Recipe) -> Session {
    let mut session = Session::new(untitled(recipe), Backend::Cpu, Shaders::embedded(), || {});
    session.wait_until_built();
    session
}

fn digest_from_scratch(recipe: &Recipe) -> Key {
    let mut generator = Generator::new(Backend::Cpu, Shaders::embedded());
    generator.build(recipe, &PathBuf::new()).unwrap().world.digest()
}

fn digest(session: &Session) -> Key {
    session.finished_world().expect("the world is finished").digest()
}

/// A session whose builds each announce their seed, and then wait for leave to go on.
fn gated() -> (Session, Receiver<u32>, Sender<()>) {
    let ((announce, begun), (leave, gate)) = (mpsc::channel(), mpsc::channel());
    let mut generate = builder::generate_on(Backend::Cpu);
    let build = Box::new(move |job: &Job, observer: &mut dyn Observer| {
        announce.send(job.recipe.seed).ok();
        gate.recv().ok();
        assert_ne!(job.recipe.seed, 13, "an unlucky seed");
        generate(job, observer)
    });
    let (document, shaders) = (untitled(small_recipe()), Shaders::embedded());
    (Session::with_builder(document, build, Duration::ZERO, shaders, Box::new(|| {})), begun, leave)
}

#[test]
fn the_world_after_a_drag_and_after_its_undo_is_the_one_a_fresh_build_gives() {
    let mut session = live(small_recipe());
    let before = digest(&session);
    for degrees in [35.0, 30.0, 25.0, 20.0] {
        session.drag(talus(degrees)).unwrap();
        session.wait_for_world();
    }
    session.end_gesture();
    session.wait_until_built();
    assert_ne!(digest(&session), before);
    assert_eq!(digest(&session), digest_from_scratch(session.recipe()));

    session.undo();
    session.wait_until_built();
    assert_eq!(digest(&session), before);
}

#[test]
fn edits_never_wait_for_a_build_and_only_the_newest_is_built_next() {
    let (mut session, begun, leave) = gated();
    begun.recv().unwrap();
    for number in 100..=150 {
        session.drag(seed(number)).unwrap();
        session.poll();
    }
    assert!(session.is_building() && session.world().is_none());
    session.end_gesture();
    drop(leave);
    session.wait_until_built();
    assert_eq!(begun.try_iter().collect::<Vec<_>>(), [150]);
    assert_eq!(digest(&session), digest_from_scratch(session.recipe()));
}

#[test]
fn coarse_ground_is_shown_first_and_never_counts_as_finished() {
    let mut recipe = small_recipe();
    recipe.world.resolution = 600;
    let (leave, gate) = mpsc::channel::<()>();
    let mut generate = builder::generate_on(Backend::Cpu);
    // Holds the finished world back, so that the outcome does not depend on the machine's speed.
    let build = Box::new(move |job: &Job, observer: &mut dyn Observer| {
        let built = generate(job, observer);
        gate.recv().ok();
        built
    });
    let (shaders, wake) = (Shaders::embedded(), Box::new(|| {}));
    let mut session = Session::with_builder(untitled(recipe), build, Duration::ZERO, shaders, wake);

    session.wait_for_world();
    drop(leave);
    let coarse = session.world().unwrap();
    assert!(coarse.ground.layout.width < 600 && session.is_preview());
    assert!(session.finished_world().is_none());

    session.wait_until_built();
    assert_eq!(session.finished_world().unwrap().ground.layout.width, 600);
    assert!(session.report().unwrap().stages.iter().any(|stage| stage.name == "erosion"));
}

#[test]
fn nothing_of_the_last_document_is_shown_in_the_next() {
    let (mut session, begun, leave) = gated();
    begun.recv().unwrap();
    let mut next = small_recipe();
    next.seed = 4242;
    session.open(untitled(next));
    leave.send(()).unwrap();
    assert_eq!(begun.recv().unwrap(), 4242);
    session.poll();
    let shown = session.world().is_some();
    drop(leave);
    assert!(!shown);
}

#[test]
fn changing_the_sky_builds_nothing() {
    let mut session = live(small_recipe());
    session.apply(Command::set("sky.hour", Value::Number(9.0))).unwrap();
    assert!(!session.is_building() && session.is_dirty());
}

#[test]
fn a_failed_build_keeps_the_last_good_world_and_undo_mends_it() {
    let mut session = live(small_recipe());
    let good = digest(&session);
    session.apply(Command::set("import.file", Value::Text("nowhere.tif".into()))).unwrap();
    session.wait_until_built();
    assert!(session.failure().unwrap().contains("nowhere.tif"));
    assert!(session.finished_world().is_none() && session.world().unwrap().digest() == good);

    session.undo();
    session.wait_until_built();
    assert_eq!((session.failure(), digest(&session)), (None, good));
}

#[test]
fn a_panic_in_a_build_is_reported_and_the_next_build_works() {
    let (mut session, _begun, leave) = gated();
    drop(leave);
    session.apply(seed(13)).unwrap();
    session.wait_until_built();
    assert!(session.failure().unwrap().contains("an unlucky seed"));
    session.apply(seed(14)).unwrap();
    session.wait_until_built();
    assert_eq!(digest(&session), digest_from_scratch(session.recipe()));
}

#[test]
fn the_first_world_is_pinned_until_another_is_and_a_pin_waits_for_its_world() {
    let mut session = live(small_recipe());
    let first = digest(&session);
    session.apply(seed(900)).unwrap();
    assert_eq!(session.pinned().unwrap().world.digest(), first);
    session.pin();
    session.wait_until_built();
    let pinned = session.pinned().unwrap();
    assert_eq!((&*pinned.label, pinned.world.digest()), ("Seed 900", digest(&session)));
}
