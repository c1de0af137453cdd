//! Makes another quality's pipelines on a thread, while frames go on with those that there are.

use std::panic::resume_unwind;
use std::thread::JoinHandle;

use super::pipelines::Pipelines;

#[derive(Default)]
pub struct Preparation {
    thread: Option<JoinHandle<Option<Pipelines>>>,
}

impl Preparation {
    /// Starts the work or takes in its result, and says whether there is nothing to wait for.
    pub fn poll(&mut self, pipelines: &mut Pipelines, fine: bool) -> bool {
        if let Some(finished) = self.thread.take_if(|thread| thread.is_finished()) {
            match finished.join().unwrap_or_else(|panic| resume_unwind(panic)) {
                Some(made) => pipelines.take_in(made),
                // The frame will meet the same fault, and report it.
                None => return true,
            }
        }
        let is_ready = pipelines.serve(fine);
        if !is_ready && self.thread.is_none() {
            let mut copy = pipelines.clone();
            self.thread = Some(std::thread::spawn(move || copy.set_fine(fine).ok().map(|()| copy)));
        }
        is_ready
    }
}

impl Drop for Preparation {
    fn drop(&mut self) {
        // Drivers crash if the process ends in the middle of their work.
        self.thread.take().map(JoinHandle::join);
    }
}
