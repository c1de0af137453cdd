//! The erosion stage: stream power from coarse to fine, then deposition.
//!
//! 1. [`guide`] grows the main rivers, once for each seed.
//! 2. The land is built up along them, by the recipe's uplift and rock.
//! 3. Each finer level cuts rivers of its own into that.
//! 4. [`deposit`] lays sediment on the rock of any level, which makes it a preview or the result.
//!
//! Imported ground has its valleys already, so it starts at step 3.

mod appraise;
mod deposit;
mod flow;
mod grade;
mod guide;
mod law;
mod level;
mod planes;
mod resample;
mod sediment;

use std::time::Instant;

use landloom_base::{Grid, Layout};
use landloom_recipe::sections::Edge;
use rayon::prelude::*;

use deposit::Floodplain;
pub use level::{Datum, FREE, Level, UNITS_PER_PEAK};
use planes::Rivers;
pub use planes::Site;

use crate::machine::{Entry, Machine, PlaneOf};
use crate::stages::{EROSION, Order};
use crate::worker::{Work, Worker};
use crate::{field, import};

pub const ENTRIES: &[Entry] = &[
    appraise::APPRAISE.entry,
    flow::STEER.entry,
    flow::LIFT.entry,
    flow::INCISE.entry,
    flow::CREEP.entry,
    grade::MOULD.entry,
    grade::BRACE.entry,
    grade::GRADE.entry,
    grade::SLUMP.entry,
    grade::SUM.entry,
    grade::DEPART.entry,
    resample::PICK.entry,
    resample::RESAMPLE.entry,
    resample::REFINE.entry,
    sediment::COMPOSE.entry,
    sediment::DROP.entry,
    sediment::SPREAD.entry,
    sediment::INHERIT.entry,
    sediment::SETTLE.entry,
];

/// The cells along the longer side of the level that decides the mountains and main valleys.
const SOLVED_CELLS: usize = 256;
/// The rung of that level. Those below it are the guide's.
const SOLVED_RUNG: u32 = 3;
/// A slump reaches this many cells, which is about the longest hillside and its foot.
const SLUMPS: usize = 160;
/// The steps of each level from the solved one on. Only imported ground takes the first's.
const STEPS: [usize; 6] = [12, 8, 8, 6, 5, 4];
/// An open world is solved with this much more land round it, so that its border combs no valley.
const OPEN_REACH: f32 = 1.25;

/// The grids that erosion works through. All but the last depend on the world's extent alone.
pub fn ladder(order: Order) -> Vec<Layout> {
    let last = order.layout();
    let last_cells = last.width.max(last.height) - 1;
    let doubling = std::iter::successors(Some(SOLVED_CELLS), |cells| Some(cells * 2));
    let needed = |&cells: &usize| {
        cells + cells / 4 < last_cells
            || (cells == SOLVED_CELLS && cells != last_cells && order.elevation.is_none())
    };
    let coarser = doubling.take_while(needed);
    coarser.map(|cells| Layout::covering(order.extent_m(), cells + 1)).chain([last]).collect()
}

/// Rock, eroded as far as one level of the ladder.
pub struct Eroding<'a, M: Machine> {
    plan: Plan<'a, M>,
    /// The level's index in the ladder.
    index: usize,
    rock: Bedrock<M>,
    floodplain: Floodplain<M>,
}

struct Plan<'a, M: Machine> {
    order: Order<'a>,
    datum: Datum,
    levels: Vec<(Layout, Level)>,
    /// Imported ground, on the last level.
    imported: Option<PlaneOf<M>>,
}

struct Bedrock<M: Machine> {
    site: Site<M>,
    /// The part of the site's base that is kept.
    shape: PlaneOf<M>,
    height: PlaneOf<M>,
}

impl<'a, M: Machine> Eroding<'a, M> {
    /// Erodes the coarsest level.
    pub fn start(worker: &mut Worker<M>, order: Order<'a>) -> Work<Self> {
        worker.observer.progress(EROSION, 0.0);
        let plan = Plan::new(worker, order)?;
        let (rock, area) = if plan.imported.is_some() {
            let site = plan.site(worker, 0)?;
            let mut rock = Bedrock::unworn(worker, &plan.levels[0].1, site)?;
            let area = plan.wear(worker, 0, &mut rock)?;
            (rock, area)
        } else {
            plan.solve(worker)?
        };
        let floodplain = Floodplain { site: rock.site.clone(), area };
        Ok(Self { plan, index: 0, rock, floodplain })
    }

    pub fn layout(&self) -> Layout {
        self.plan.levels[self.index].0
    }

    pub fn is_done(&self) -> bool {
        self.index + 1 == self.plan.levels.len()
    }

    /// Erodes the next level.
    pub fn refine(self, worker: &mut Worker<M>) -> Work<Self> {
        let Self { plan, index, rock, floodplain } = self;
        let ((coarse, source), (fine, level)) = (&plan.levels[index], &plan.levels[index + 1]);
        let is_finer = fine.samples() > coarse.samples();
        let level = Level { stray: if is_finer { level.stray } else { 0.0 }, ..*level };
        let site = plan.site(worker, index + 1)?;
        let mut rock = rock.carried(worker, source, &level.reading(source, 1.0), site)?;
        if is_finer {
            plan.wear(worker, index + 1, &mut rock)?;
        }
        Ok(Self { plan, index: index + 1, rock, floodplain })
    }

    /// The ground in metres and its sediment cover, on this level.
    pub fn finish(&self, worker: &mut Worker<M>) -> Work<(Grid<f32>, Grid<u8>)> {
        let (levels, rock) = (&self.plan.levels[..=self.index], &self.rock);
        let datum = self.plan.datum;
        deposit::finish(worker, levels, &self.floodplain, (&rock.site, &rock.height), datum)
    }

    /// The seconds of one step on the last level, as it first comes from the level before: rough,
    /// and full of pits.
    pub fn time_step(worker: &mut Worker<M>, order: Order) -> Work<f64> {
        let mut eroding = Eroding::start(worker, order)?;
        while eroding.index + 2 < eroding.plan.levels.len() {
            eroding = eroding.refine(worker)?;
        }
        let Eroding { plan, index, rock, .. } = eroding;
        let (last, source) = (plan.levels.len() - 1, &plan.levels[index].1);
        let (level, site) = (plan.levels[last].1.reading(source, 1.0), plan.site(worker, last)?);
        let mut rock = rock.carried(worker, source, &level, site)?;
        // The first step also allocates the memory that all later ones reuse.
        let rough = rock.height.clone();
        rock.step(worker, &level)?;
        rock.height = rough;
        worker.machine.wait()?;
        let start = Instant::now();
        rock.step(worker, &level)?;
        worker.machine.wait()?;
        Ok(start.elapsed().as_secs_f64())
    }
}

impl<'a, M: Machine> Plan<'a, M> {
    fn new(worker: &mut Worker<M>, order: Order<'a>) -> Work<Self> {
        let datum = Datum::of(order);
        let level = |(rung, layout)| (layout, Level::new(order, datum, &layout, rung));
        let levels = (SOLVED_RUNG..).zip(ladder(order)).map(level).collect();
        let imported = order.elevation.map(|elevation| {
            let metres = import::detailed(order.recipe, elevation).into_vec();
            worker.machine.upload(metres.into_par_iter().map(|m| datum.units(m)).collect())
        });
        Ok(Self { order, datum, levels, imported: imported.transpose()? })
    }

    fn site(&self, worker: &mut Worker<M>, index: usize) -> Work<Site<M>> {
        let ((layout, level), (_, last)) = (&self.levels[index], &self.levels[self.levels.len() - 1]);
        let Some(mut base) = self.imported.clone() else {
            return field::survey(worker, self.order.recipe, layout, 1.0);
        };
        if level.size != last.size {
            [base] = worker.run(&resample::RESAMPLE, &level.reading(last, 1.0), [&base])?;
        }
        let [pin, uplift_rock, keep_basin] = worker.run(&appraise::APPRAISE, level, [&base])?;
        Ok(Site { base, pin, uplift_rock, keep_basin })
    }

    /// Builds the land up along the guide's rivers. Also returns the areas that they drain.
    fn solve(&self, worker: &mut Worker<M>) -> Work<(Bedrock<M>, PlaneOf<M>)> {
        let (recipe, (layout, level)) = (self.order.recipe, &self.levels[0]);
        let reach = if recipe.world.edge == Edge::Open { OPEN_REACH } else { 1.0 };
        let wide = level.widened(reach);
        let rivers = guide::rivers(worker, recipe, reach)?;
        let site = field::survey(worker, recipe, layout, reach)?;
        let mut rock = Bedrock::unworn(worker, &wide, site)?;

        let Bedrock { site: Site { base, pin, uplift_rock, keep_basin }, shape, .. } = &rock;
        let inputs = [&rivers.direction, &rivers.area, shape, base, pin, uplift_rock, keep_basin];
        let [slope, rise, low, high] = worker.run(&grade::GRADE, &wide, inputs)?;
        let mut departure = rivers.climb(worker, &wide, [rise, low, high])?;
        // Neighbouring basins climb to different heights. Slumping joins them in a ridge.
        for _ in 0..SLUMPS {
            [departure] = worker.run(&grade::SLUMP, &wide, [&departure, &slope])?;
        }
        [rock.height] = worker.run(&grade::SUM, &wide, [&departure, &rock.shape])?;
        if reach == 1.0 {
            return Ok((rock, rivers.area));
        }

        let cropping = Level { stray: 0.0, ..level.reading(&wide, reach) };
        let [area] = worker.run(&resample::PICK, &cropping, [&rivers.area])?;
        let site = self.site(worker, 0)?;
        Ok((rock.carried(worker, &wide, &cropping, site)?, area))
    }

    /// Runs a level's steps, and returns the areas that its rivers drain.
    fn wear(&self, worker: &mut Worker<M>, index: usize, rock: &mut Bedrock<M>) -> Work<PlaneOf<M>> {
        let cost = |index: usize| self.levels[index].0.samples() * STEPS[index];
        let (before, total) = ((0..index).map(cost), (0..self.levels.len()).map(cost));
        let (before, total) = (before.sum::<usize>(), total.sum::<usize>());
        let (layout, level) = &self.levels[index];
        for step in 1..STEPS[index] {
            rock.step(worker, level)?;
            let done = (before + step * layout.samples()) as f32 / total as f32;
            worker.observer.progress(EROSION, done);
        }
        rock.step(worker, level)
    }
}

impl<M: Machine> Bedrock<M> {
    fn unworn(worker: &mut Worker<M>, level: &Level, site: Site<M>) -> Work<Self> {
        let [shape] = worker.run(&grade::MOULD, level, [&site.base, &site.pin, &site.keep_basin])?;
        Ok(Self { height: site.base.clone(), site, shape })
    }

    /// This rock on another level, which reads from `own`.
    fn carried(self, worker: &mut Worker<M>, own: &Level, level: &Level, site: Site<M>) -> Work<Self> {
        let [departure] = worker.run(&grade::DEPART, own, [&self.height, &self.shape])?;
        let mut rock = Self::unworn(worker, level, site)?;
        let Site { pin, uplift_rock, keep_basin, .. } = &rock.site;
        let inputs = [&departure, &rock.shape, pin, uplift_rock, keep_basin];
        [rock.height] = worker.run(&resample::REFINE, level, inputs)?;
        Ok(rock)
    }

    /// One step of erosion. Returns the areas that the rivers drain.
    fn step(&mut self, worker: &mut Worker<M>, level: &Level) -> Work<PlaneOf<M>> {
        let Site { base, pin, uplift_rock, keep_basin } = &self.site;
        let rivers = Rivers::find(worker, level, &self.height, pin)?;
        let Rivers { direction, area } = &rivers;
        let inputs = [&self.height, direction, area, &self.shape, base, uplift_rock, keep_basin];
        let climb = worker.run(&flow::INCISE, level, inputs)?;
        self.height = rivers.climb(worker, level, climb)?;
        [self.height] = worker.run(&flow::CREEP, level, [&self.height, direction, area, keep_basin])?;
        Ok(rivers.area)
    }
}
