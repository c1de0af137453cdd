//! Turns eroded rock into finished ground: lake basins, sediment and silted hollows.

use landloom_base::{Grid, Layout};
use rayon::prelude::*;

use super::Site;
use super::flow::STEER;
use super::grade::SUM;
use super::level::{Datum, Level};
use super::resample::RESAMPLE;
use super::sediment::{COMPOSE, COVER_BITS, DROP, INHERIT, SETTLE, SPREAD};
use crate::machine::{Machine, PlaneOf, Uniform};
use crate::worker::{Work, Worker};

/// Sediment spreads about the root of this many cells on the coarsest level.
const FIRST_SPREADS: usize = 96;
/// Each finer level only has to smooth what it inherits.
const LATER_SPREADS: usize = 10;

/// The coarsest level, where rivers drop their load.
pub struct Floodplain<M: Machine> {
    pub site: Site<M>,
    pub area: PlaneOf<M>,
}

/// The ground and its sediment cover, from the rock on the last of `levels`.
pub fn finish<M: Machine>(
    worker: &mut Worker<M>,
    levels: &[(Layout, Level)],
    floodplain: &Floodplain<M>,
    (site, height): (&Site<M>, &PlaneOf<M>),
    datum: Datum,
) -> Work<(Grid<f32>, Grid<u8>)> {
    let (layout, finest) = &levels[levels.len() - 1];
    let [rock] = worker.run(&COMPOSE, finest, [height, &site.base, &site.pin, &site.keep_basin])?;
    let sediment = sediment(worker, levels, floodplain, &rock)?;
    let [surface] = worker.run(&SUM, finest, [&rock, &sediment])?;
    drop(rock);
    let [downhill] = worker.run(&STEER, finest, [&surface, &site.pin])?;
    let filled = worker.proceed()?.fill(finest.size(), &surface, downhill)?;
    let [settled] =
        worker.run(&SETTLE, finest, [&surface, &filled, &sediment, &site.keep_basin])?;

    let packed = worker.machine.download(&settled)?;
    let height_m = packed.par_iter().map(|cell| datum.metres(cell >> COVER_BITS)).collect();
    let cover = packed.par_iter().map(|&cell| cell as u8).collect();
    let Layout { width, height, .. } = *layout;
    Ok((Grid::from_vec(width, height, height_m), Grid::from_vec(width, height, cover)))
}

fn sediment<M: Machine>(
    worker: &mut Worker<M>,
    levels: &[(Layout, Level)],
    Floodplain { site, area }: &Floodplain<M>,
    finest_rock: &PlaneOf<M>,
) -> Work<PlaneOf<M>> {
    let finest = &levels[levels.len() - 1].1;
    let mut coarser: Option<(Level, PlaneOf<M>, PlaneOf<M>)> = None;
    for (layout, level) in levels {
        let level = level.in_proportion(layout);
        let mut rock = finest_rock.clone();
        if level.size != finest.size {
            [rock] = worker.run(&RESAMPLE, &level.reading(finest, 1.0), [finest_rock])?;
        }
        let ([mut sediment], spreads) = match &coarser {
            None => {
                let inputs = [&rock, area, &site.pin, &site.keep_basin];
                (worker.run(&DROP, &level, inputs)?, FIRST_SPREADS)
            }
            Some((source, coarse_rock, coarse_sediment)) => {
                let inputs = [coarse_rock, coarse_sediment, &rock];
                (worker.run(&INHERIT, &level.reading(source, 1.0), inputs)?, LATER_SPREADS)
            }
        };
        for _ in 0..spreads {
            [sediment] = worker.run(&SPREAD, &level, [&rock, &sediment])?;
        }
        coarser = Some((level, rock, sediment));
    }
    Ok(coarser.expect("a ladder has a level").2)
}
