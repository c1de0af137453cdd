//! Runs tasks off the thread that draws, most urgent first.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

const MOST_THREADS: usize = 4;

pub type Task<V> = Box<dyn FnOnce() -> V + Send>;

struct State<K, V> {
    /// Most urgent last.
    queue: Vec<(K, Task<V>)>,
    running: Vec<K>,
    done: Vec<(K, thread::Result<V>)>,
    closed: bool,
}

struct Shared<K, V> {
    state: Mutex<State<K, V>>,
    changed: Condvar,
}

impl<K: Copy + PartialEq, V> Shared<K, V> {
    fn lock(&self) -> MutexGuard<'_, State<K, V>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work_while(&self, goes_on: impl Fn(&State<K, V>) -> bool) {
        let mut state = self.lock();
        while goes_on(&state) {
            let Some((key, task)) = state.queue.pop() else {
                state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            state.running.push(key);
            drop(state);
            // A panic is handed to whoever collects the result, who would otherwise wait for ever.
            let result = catch_unwind(AssertUnwindSafe(task));
            state = self.lock();
            state.running.retain(|running| *running != key);
            state.done.push((key, result));
            self.changed.notify_all();
        }
    }
}

/// The threads start with the first task, and end when this is dropped.
pub struct Workers<K, V> {
    shared: Arc<Shared<K, V>>,
    started: bool,
}

impl<K: Copy + PartialEq + Send + 'static, V: Send + 'static> Workers<K, V> {
    pub fn new() -> Self {
        let state = State { queue: vec![], running: vec![], done: vec![], closed: false };
        let shared = Shared { state: Mutex::new(state), changed: Condvar::new() };
        Self { shared: Arc::new(shared), started: false }
    }

    /// Replaces whatever has not been begun with `tasks`, most urgent first.
    pub fn order(&mut self, mut tasks: Vec<(K, Task<V>)>) {
        let mut state = self.shared.lock();
        tasks.retain(|(key, _)| {
            !state.running.contains(key) && state.done.iter().all(|(done, _)| done != key)
        });
        tasks.reverse();
        state.queue = tasks;
        if state.queue.is_empty() {
            return;
        }
        drop(state);
        self.shared.changed.notify_all();
        if !std::mem::replace(&mut self.started, true) {
            let cores = thread::available_parallelism().map_or(1, usize::from);
            for _ in 0..(cores / 2).clamp(1, MOST_THREADS) {
                let shared = Arc::clone(&self.shared);
                thread::spawn(move || shared.work_while(|state| !state.closed));
            }
        }
    }

    /// Works on this thread too, until every task is done.
    pub fn finish(&self) {
        self.shared.work_while(|state| !state.queue.is_empty() || !state.running.is_empty());
    }

    /// Up to `most` results, the earliest first.
    pub fn collect(&self, most: usize) -> Vec<(K, V)> {
        let mut state = self.shared.lock();
        let count = most.min(state.done.len());
        let done: Vec<_> = state.done.drain(..count).collect();
        drop(state);
        let unwound = |result: thread::Result<V>| result.unwrap_or_else(|it| resume_unwind(it));
        done.into_iter().map(|(key, result)| (key, unwound(result))).collect()
    }
}

impl<K, V> Drop for Workers<K, V> {
    fn drop(&mut self) {
        self.shared.state.lock().unwrap_or_else(PoisonError::into_inner).closed = true;
        self.shared.changed.notify_all();
    }
}
