//! Cuts the drainage tree into rivers, each following its largest branch back to a source.

use std::collections::BTreeMap;

use landloom_world::RiverEnd;
use rayon::prelude::*;

use super::site::{Site, receiver};

/// A river as the grid has it.
pub struct Reach {
    /// In downstream order. The last lies in whatever the river runs into.
    pub cells: Vec<usize>,
    /// How many of them have only this river's own flow.
    pub own: usize,
    pub source_lake: Option<usize>,
    /// A river's index here is a reach's.
    pub end: RiverEnd,
}

/// Every reach, the largest first, and so each after the one that it runs into.
pub fn trace(site: &Site) -> Vec<Reach> {
    if site.water.rivers == 0.0 {
        return Vec::new();
    }
    let channel = channel_cells(site);
    let ranked = |(cells, end): (Vec<usize>, RiverEnd)| {
        let own = cells[cells.len() - 1];
        ((site.catchment(own).to_bits(), own), (cells, end))
    };
    let mut waiting: BTreeMap<_, _> = mouths(site, &channel).map(ranked).collect();
    // Shorter tributaries than this would only fray their river's banks.
    let fewest_cells = (0.4 * site.least_catchment().sqrt()).max(3.0) as usize;
    let mut reaches = Vec::new();
    while let Some((_, (mut cells, end))) = waiting.pop_last() {
        let (mut head, mut branches) = (cells[cells.len() - 1], Vec::new());
        while site.lakes.at(head).is_none() {
            let mut donors: Vec<_> = site.donors(head).filter(|&cell| channel[cell]).collect();
            donors.sort_by(|&a, &b| site.catchment(a).total_cmp(&site.catchment(b)));
            let Some(main) = donors.pop() else { break };
            branches.extend(donors.into_iter().map(|donor| vec![head, donor]));
            cells.push(main);
            head = main;
        }
        let source_lake = site.lakes.at(head);
        if cells.len() >= fewest_cells || source_lake.is_some() || !branches.is_empty() {
            let joins = RiverEnd::River(reaches.len());
            waiting.extend(branches.into_iter().map(|cells| ranked((cells, joins))));
            cells.reverse();
            let own = cells.len() - usize::from(end != RiverEnd::Edge);
            reaches.push(Reach { cells, own, source_lake, end });
        }
    }
    reaches
}

/// Whether each cell carries a river: those with enough catchment, and every lake's outflow.
fn channel_cells(site: &Site) -> Vec<bool> {
    let (least, water_m) = (site.least_catchment(), site.drainage.water_m.cells());
    let is_open = |cell: usize| water_m[cell].is_nan() && !site.is_sink(cell);
    let mut channel: Vec<bool> = (0..water_m.len())
        .into_par_iter()
        .map(|cell| site.catchment(cell) >= least && is_open(cell) && !site.is_icebound(cell))
        .collect();
    for &exit in &site.lakes.exits {
        let mut cell = exit;
        while let Some(next) = receiver(site.drainage, cell).filter(|&next| is_open(next)) {
            (channel[exit], channel[next]) = (true, true);
            cell = next;
        }
    }
    channel
}

/// The last cells of each river that runs into no other, in upstream order.
fn mouths(site: &Site, channel: &[bool]) -> impl Iterator<Item = (Vec<usize>, RiverEnd)> {
    (0..channel.len()).filter(|&cell| channel[cell]).filter_map(|cell| {
        let Some(next) = receiver(site.drainage, cell) else {
            return Some((vec![cell], RiverEnd::Edge));
        };
        let end = match site.lakes.at(next) {
            Some(lake) => RiverEnd::Lake(lake),
            // What runs into a glacier comes out at its snout, and the river starts there.
            None if channel[next]
                || (site.is_icebound(next) && site.drainage.water_m.cells()[next].is_nan()) =>
            {
                return None;
            }
            None if site.drainage.water_m.cells()[next].is_nan() => RiverEnd::Dry,
            None => RiverEnd::Sea,
        };
        Some((vec![next, cell], end))
    })
}
