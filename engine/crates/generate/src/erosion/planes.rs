//! The groups of planes that erosion passes around.

use super::flow::STEER;
use super::level::Level;
use crate::machine::{Climb, Machine, PlaneOf, Uniform};
use crate::worker::{Work, Worker};

/// What erosion takes of each cell.
pub struct Site<M: Machine> {
    /// The ground before erosion.
    pub base: PlaneOf<M>,
    /// The height that the cell is held at, where rivers end, or [`FREE`](super::FREE).
    pub pin: PlaneOf<M>,
    /// Two shares: half the uplift, and the rock's hardness.
    pub uplift_rock: PlaneOf<M>,
    /// Two shares: how much of `base` the land keeps, and how deep a lake basin sinks here.
    pub keep_basin: PlaneOf<M>,
}

impl<M: Machine> From<[PlaneOf<M>; 4]> for Site<M> {
    fn from([base, pin, uplift_rock, keep_basin]: [PlaneOf<M>; 4]) -> Self {
        Self { base, pin, uplift_rock, keep_basin }
    }
}

impl<M: Machine> Clone for Site<M> {
    fn clone(&self) -> Self {
        [&self.base, &self.pin, &self.uplift_rock, &self.keep_basin].map(Clone::clone).into()
    }
}

/// A flow tree in which every cell reaches an outlet.
pub struct Rivers<M: Machine> {
    pub direction: PlaneOf<M>,
    /// The cells that drain through each cell.
    pub area: PlaneOf<M>,
}

impl<M: Machine> Clone for Rivers<M> {
    fn clone(&self) -> Self {
        Self { direction: self.direction.clone(), area: self.area.clone() }
    }
}

impl<M: Machine> Rivers<M> {
    pub fn find(
        worker: &mut Worker<M>,
        level: &Level,
        height: &PlaneOf<M>,
        pin: &PlaneOf<M>,
    ) -> Work<Self> {
        let [downhill] = worker.run(&STEER, level, [height, pin])?;
        let direction = worker.proceed()?.route(level.size(), height, downhill)?;
        let area = worker.proceed()?.accumulate(level.size(), &direction)?;
        Ok(Self { direction, area })
    }

    /// Builds heights from the outlets up.
    pub fn climb(
        &self,
        worker: &mut Worker<M>,
        level: &Level,
        [rise, low, high]: [PlaneOf<M>; 3],
    ) -> Work<PlaneOf<M>> {
        let climb = Climb { rise: &rise, low: &low, high: &high };
        Ok(worker.proceed()?.climb(level.size(), &self.direction, climb)?)
    }
}
