//! Builds worlds on a thread of their own, always the newest that was asked for.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use landloom_engine::{
    Backend, Build, BuildError, Generator, Observer, Recipe, Shaders, StageReport, World,
};

use super::pacer::{FINISHED, Pacer};

/// Progress alone wakes the window no more often than this.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

/// A world to build.
pub struct Job {
    pub recipe: Recipe,
    pub folder: PathBuf,
    pub shaders: Arc<Shaders>,
    /// The recipe's world, if a pack holds it.
    pub stored: Option<World>,
    /// Counts the documents opened. Nothing of an earlier document's is ever shown.
    pub document: u64,
}

/// What the thread calls for each job.
pub type BuildFn = Box<dyn FnMut(&Job, &mut dyn Observer) -> Result<Build, BuildError> + Send>;

/// How far the running build has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The stage at work.
    pub stage: &'static str,
    /// How much of it is done, from 0 to 1.
    pub done: f32,
}

/// What a finished build has to say.
#[derive(Clone, Debug)]
pub struct Report {
    /// Each stage's time and device.
    pub stages: Vec<StageReport>,
    /// What was guessed or repaired.
    pub notices: Vec<String>,
}

/// A preview, or with its report a finished world.
pub struct Delivery {
    pub world: World,
    pub report: Option<Report>,
}

/// Everything that has happened since the last look.
pub struct News {
    pub delivery: Option<Delivery>,
    pub failure: Option<String>,
    pub progress: Option<Progress>,
    pub busy: bool,
}

struct State {
    next: Option<Job>,
    document: u64,
    running: bool,
    closed: bool,
    pacer: Pacer<Delivery>,
    ready: Option<Delivery>,
    failure: Option<String>,
    progress: Option<Progress>,
}

impl State {
    /// Moves on what the pacer has been holding, if it is due. Returns whether it was.
    fn release_due(&mut self) -> bool {
        self.pacer.take(Instant::now()).map(|delivery| self.ready = Some(delivery)).is_some()
    }

    fn is_busy(&self) -> bool {
        self.running || self.next.is_some() || self.pacer.due().is_some()
    }
}

struct Shared {
    state: Mutex<State>,
    changed: Condvar,
    wake: Box<dyn Fn() + Send + Sync>,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn announce(&self, state: MutexGuard<'_, State>) {
        drop(state);
        self.changed.notify_all();
        (self.wake)();
    }
}

/// The handle of the building thread.
pub struct Builder {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

impl Builder {
    /// Starts the thread. It calls `wake` whenever there is news.
    pub fn start(build: BuildFn, budget: Duration, wake: Box<dyn Fn() + Send + Sync>) -> Self {
        let state = Mutex::new(State {
            next: None,
            document: 0,
            running: false,
            closed: false,
            pacer: Pacer::new(budget, Instant::now()),
            ready: None,
            failure: None,
            progress: None,
        });
        let shared = Arc::new(Shared { state, changed: Condvar::new(), wake });
        let theirs = Arc::clone(&shared);
        Self { shared, thread: Some(std::thread::spawn(move || work(&theirs, build))) }
    }

    /// Replaces whatever job is waiting. `held` says that a drag is going on.
    pub fn request(&self, job: Job, held: bool) {
        let mut state = self.shared.lock();
        if state.document != job.document {
            (state.document, state.ready) = (job.document, None);
            state.pacer.abandon();
        }
        state.pacer.edited(held, Instant::now());
        (state.next, state.failure) = (Some(job), None);
        self.shared.changed.notify_all();
    }

    /// The drag has ended, so the picture may refine at once.
    pub fn release(&self) {
        self.shared.lock().pacer.released();
    }

    pub fn news(&self) -> News {
        let mut state = self.shared.lock();
        state.release_due();
        News {
            delivery: state.ready.take(),
            failure: state.failure.take(),
            progress: state.progress,
            busy: state.is_busy(),
        }
    }

    /// When there will be news even if the thread says nothing.
    pub fn due(&self) -> Option<Instant> {
        self.shared.lock().pacer.due()
    }

    /// Blocks until there is a delivery, or nothing is left to do.
    pub fn wait(&self) {
        const LONGEST_NAP: Duration = Duration::from_secs(1);
        let mut state = self.shared.lock();
        while !state.release_due() && state.ready.is_none() && state.is_busy() {
            let nap = state.pacer.due().map_or(LONGEST_NAP, |due| due - Instant::now());
            let woken = self.shared.changed.wait_timeout(state, nap);
            state = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

impl Drop for Builder {
    fn drop(&mut self) {
        self.shared.lock().closed = true;
        self.shared.changed.notify_all();
        // Drivers crash if the process ends in the middle of their work.
        self.thread.take().map(JoinHandle::join);
    }
}

/// Builds with a generator that is kept, for its cache.
pub fn generate_on(backend: Backend) -> BuildFn {
    let mut kept: Option<Generator> = None;
    Box::new(move |job, observer| {
        if let Some(world) = &job.stored {
            return Ok(world.clone().into());
        }
        // Taken out for the build, so that a panic drops it with whatever it left half done.
        let mut generator =
            kept.take().unwrap_or_else(|| Generator::new(backend.clone(), Shaders::embedded()));
        generator.set_shaders(Shaders::clone(&job.shaders));
        let built = generator.build_observed(&job.recipe, &job.folder, observer);
        kept = Some(generator);
        built
    })
}

fn work(shared: &Shared, mut build: BuildFn) {
    while let Some(job) = next_job(shared) {
        let mut watcher = Watcher { shared, document: job.document, woke: Instant::now() };
        let outcome = catch_unwind(AssertUnwindSafe(|| build(&job, &mut watcher)));
        let failure = match outcome {
            Ok(Ok(Build { world, stages, notices, .. })) => {
                let report = Some(Report { stages, notices });
                watcher.deliver(FINISHED, Delivery { world, report });
                None
            }
            Ok(Err(BuildError::Cancelled)) => None,
            Ok(Err(error)) => Some(error.to_string()),
            Err(panic) => Some(describe_panic(&*panic)),
        };
        let mut state = shared.lock();
        if failure.is_some() && state.next.is_none() {
            state.pacer.abandon();
            state.failure = failure;
        }
        (state.running, state.progress) = (false, None);
        shared.announce(state);
    }
}

fn next_job(shared: &Shared) -> Option<Job> {
    let idle = |state: &mut State| state.next.is_none() && !state.closed;
    let woken = shared.changed.wait_while(shared.lock(), idle);
    let mut state = woken.unwrap_or_else(PoisonError::into_inner);
    let job = state.next.take().filter(|_| !state.closed)?;
    state.running = true;
    state.pacer.started(Instant::now());
    Some(job)
}

/// Words a caught panic for the user.
pub fn describe_panic(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let cause = text.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("unknown cause");
    format!("Landloom hit a bug of its own: {cause}")
}

/// Passes a running build's news on, and tells it when to stop.
struct Watcher<'a> {
    shared: &'a Shared,
    document: u64,
    woke: Instant,
}

impl Watcher<'_> {
    fn deliver(&self, level: usize, delivery: Delivery) {
        let mut state = self.shared.lock();
        if state.document == self.document {
            state.pacer.deliver(level, delivery);
            state.release_due();
            self.shared.announce(state);
        }
    }
}

impl Observer for Watcher<'_> {
    fn wants_previews(&self) -> bool {
        true
    }

    fn preview(&mut self, world: World) {
        // By powers of two, so that a level keeps its name while the world's shape is dragged.
        let layout = world.ground.layout;
        let level = (layout.width.max(layout.height) as f32).log2().round() as usize;
        self.deliver(level, Delivery { world, report: None });
    }

    fn progress(&mut self, stage: &'static str, done: f32) {
        let mut state = self.shared.lock();
        state.progress = Some(Progress { stage, done });
        if self.woke.elapsed() >= PROGRESS_INTERVAL {
            self.woke = Instant::now();
            self.shared.announce(state);
        }
    }

    fn cancelled(&self) -> bool {
        let mut state = self.shared.lock();
        let released = state.release_due();
        let stop = state.closed || state.document != self.document || state.pacer.is_spent();
        if released {
            self.shared.announce(state);
        }
        stop
    }
}
