//! The time of each phase of each frame, on the CPU and on the GPU.

mod record;
mod timer;

use std::collections::VecDeque;
use std::time::Instant;

use landloom_gpu::Gpu;

pub use record::{FrameProfile, Phase};
use timer::Timer;

/// The frames that a profiler remembers.
const KEPT_FRAMES: usize = 300;

/// Keeps the times of a renderer's last 300 frames.
///
/// It never waits for the GPU, so a frame's record arrives a few frames after it was drawn.
pub struct Profiler {
    /// A frame that takes longer than this, on the CPU or on the GPU, is over budget.
    pub budget_ms: f32,
    frames: VecDeque<FrameProfile>,
    over_budget: VecDeque<FrameProfile>,
    /// Drawn, and waiting for the GPU's times, each with its slot in the timer.
    waiting: VecDeque<(FrameProfile, Option<usize>)>,
    timer: Option<Timer>,
    open: FrameProfile,
    /// The number of the last frame that is not to be kept.
    forgotten: u64,
    phase: Phase,
    since: Instant,
}

impl Profiler {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            budget_ms: 1e3 / 60.0,
            frames: VecDeque::with_capacity(KEPT_FRAMES),
            over_budget: VecDeque::new(),
            waiting: VecDeque::new(),
            timer: Timer::new(gpu),
            open: FrameProfile::new(0),
            forgotten: 0,
            phase: Phase::Streaming,
            since: Instant::now(),
        }
    }

    /// The frames whose times are known, oldest first.
    pub fn frames(&self) -> impl DoubleEndedIterator<Item = &FrameProfile> + ExactSizeIterator {
        self.frames.iter()
    }

    /// The frames that went over budget since this was last called: at most the last 300.
    pub fn take_over_budget(&mut self) -> Vec<FrameProfile> {
        self.over_budget.drain(..).collect()
    }

    /// Takes in the times of the frames that the GPU has finished. Drawing does so too.
    pub fn collect(&mut self) {
        if let Some(timer) = &self.timer {
            timer.poll();
        }
        while let Some((frame, slot)) = self.waiting.front_mut() {
            if let Some((timer, slot)) = self.timer.as_mut().zip(*slot)
                && !timer.read(slot, frame)
            {
                break;
            }
            let frame = *frame;
            self.waiting.pop_front();
            if frame.number <= self.forgotten {
                continue;
            }
            keep(&mut self.frames, frame);
            if frame.cpu_ms().max(frame.gpu_ms().unwrap_or(0.0)) > self.budget_ms {
                keep(&mut self.over_budget, frame);
            }
        }
    }

    /// Forgets every frame so far.
    pub(crate) fn clear(&mut self) {
        self.forgotten = self.open.number;
        self.frames.clear();
        self.over_budget.clear();
    }

    pub(crate) fn begin_frame(&mut self) {
        self.collect();
        self.open = FrameProfile::new(self.open.number + 1);
        (self.phase, self.since) = (Phase::Streaming, Instant::now());
        if let Some(timer) = &mut self.timer {
            timer.begin_frame();
        }
    }

    pub(crate) fn phase(&self) -> Phase {
        self.phase
    }

    pub(crate) fn enter(&mut self, phase: Phase) {
        let now = Instant::now();
        self.open.cpu_ms[self.phase as usize] += (now - self.since).as_secs_f32() * 1e3;
        (self.phase, self.since) = (phase, now);
    }

    /// Where the next pass writes its start, with its end after that.
    pub(crate) fn stamps(&mut self) -> Option<(&wgpu::QuerySet, u32)> {
        self.timer.as_mut()?.stamps(self.phase)
    }

    /// Submits the frame.
    pub(crate) fn submit(&mut self, gpu: &Gpu, mut encoder: wgpu::CommandEncoder) {
        self.enter(Phase::Submit);
        let slot = self.timer.as_mut().and_then(|timer| timer.end_frame(&mut encoder));
        gpu.queue.submit([encoder.finish()]);
        self.enter(Phase::Submit);
        self.waiting.push_back((self.open, slot));
    }
}

fn keep(frames: &mut VecDeque<FrameProfile>, frame: FrameProfile) {
    if frames.len() == KEPT_FRAMES {
        frames.pop_front();
    }
    frames.push_back(frame);
}
