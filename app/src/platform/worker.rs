//! A thread for work of which only the newest request matters.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

/// Does one job at a time off the window's thread, and passes over those that a newer one replaced.
/// Once dropped, it ends after the job in hand.
pub struct Worker<Job, Done> {
    jobs: Sender<(u64, Job)>,
    results: Receiver<(u64, Done)>,
    asked: u64,
    answered: u64,
}

impl<Job: Send + 'static, Done: Send + 'static> Worker<Job, Done> {
    /// Starts the thread. `wake` is called from it whenever there is something to take.
    pub fn start(
        mut work: impl FnMut(Job) -> Done + Send + 'static,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        let ((jobs, waiting), (finished, results)) = (channel(), channel());
        std::thread::spawn(move || {
            while let Ok(oldest) = waiting.recv() {
                let (number, job) = waiting.try_iter().last().unwrap_or(oldest);
                if finished.send((number, work(job))).is_err() {
                    break;
                }
                wake();
            }
        });
        Self { jobs, results, asked: 0, answered: 0 }
    }

    /// Queues a job, in place of any that has not begun.
    pub fn ask(&mut self, job: Job) {
        self.asked += u64::from(self.jobs.send((self.asked + 1, job)).is_ok());
    }

    /// The newest result that has not been taken.
    pub fn take(&mut self) -> Option<Done> {
        let mut newest = None;
        loop {
            match self.results.try_recv() {
                Ok((number, done)) => (self.answered, newest) = (number, Some(done)),
                Err(TryRecvError::Empty) => return newest,
                Err(TryRecvError::Disconnected) => {
                    self.answered = self.asked;
                    return newest;
                }
            }
        }
    }

    /// Whether the result of the last job is yet to be taken.
    pub fn is_busy(&self) -> bool {
        self.answered < self.asked
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jobs_that_are_replaced_while_they_wait_are_never_done() {
        let ((begin, begun), (release, released), (wake, woken)) =
            (channel(), channel(), channel());
        let work = move |job: u32| {
            begin.send(job).unwrap();
            released.recv().map(|()| job * 10).unwrap()
        };
        let mut worker = Worker::start(work, move || wake.send(()).unwrap());
        worker.ask(1);
        assert_eq!(begun.recv(), Ok(1));
        [2, 3, 4].into_iter().for_each(|job| worker.ask(job));
        for (result, is_busy) in [(10, true), (40, false)] {
            release.send(()).unwrap();
            woken.recv().unwrap();
            assert_eq!((worker.take(), worker.is_busy()), (Some(result), is_busy));
        }
    }
}
