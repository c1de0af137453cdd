//! The structures that one view or one cascade draws, and at which levels.

use std::ops::Range;

use glam::DVec3;
use landloom_buildings::LEVEL_ERRORS_M;
use wgpu::RenderPass;

use super::LEVELS;
use super::store::Store;
use super::survey::Standing;
use crate::plumbing::passes::Passes;
use crate::shadows::Cascade;
use crate::sight::Sight;

/// The share of its reach at which a level starts to give way to the next.
pub const FADE_START: f64 = 0.88;
/// The pixels that a level's error may cover, at each quality.
const ALLOWED_PX: [f64; 3] = [4.0, 3.5, 1.75];
/// A poster or a long lens would otherwise want whole cities at their finest.
const LONGEST_FOCUS_PX: f64 = 3000.0;
/// And a thumbnail would lose the roofs of a street that it stands in.
const SHORTEST_FOCUS_PX: f64 = 800.0;
/// A shadow is looked up about this far off its surface, so a caster may stray by as much.
const CLEARED_TEXELS: f64 = 2.1;
/// The level whose bundles are culled whole, before their structures are.
const CULLED_LEVEL: usize = 1;

/// How far from the eye each level is drawn.
#[derive(Clone, Copy, PartialEq)]
pub struct Reach {
    /// The distance at which an error of a metre is small enough.
    per_error: f64,
}

impl Reach {
    pub fn of(sight: &Sight) -> Self {
        let focus_px = sight.scene.camera.focal_length_px(sight.size.y);
        let allowed_px = ALLOWED_PX[sight.budget.level.min(2) as usize];
        Self { per_error: focus_px.clamp(SHORTEST_FOCUS_PX, LONGEST_FOCUS_PX) / allowed_px }
    }

    /// Where the next level has taken over.
    pub fn end_m(&self, level: usize) -> f64 {
        LEVEL_ERRORS_M.get(level + 1).map_or(f64::INFINITY, |&m| f64::from(m) * self.per_error)
    }

    fn level_at(&self, distance_m: f64) -> usize {
        (0..LEVELS - 1).take_while(|&level| distance_m >= self.end_m(level)).count()
    }
}

/// Whether a run shares its samples with the finer level, and with the coarser.
const AFTER_FINER: u32 = 1;
const BEFORE_COARSER: u32 = 2;

/// Sites that follow one another in a bundle.
#[derive(Clone, Debug, Hash)]
pub struct Run {
    pub level: usize,
    bundle: u32,
    pub sites: Range<u32>,
    sharing: u32,
}

impl Run {
    pub fn fades(&self) -> bool {
        self.sharing != 0
    }

    /// What the shaders read as its instance.
    fn role(&self) -> u32 {
        (self.level as u32) << 2 | self.sharing
    }
}

#[derive(Default)]
pub struct List {
    /// By level, so the nearest come first.
    runs: [Vec<Run>; LEVELS],
    pub has_sails: bool,
}

impl List {
    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        self.runs.iter().flatten()
    }

    pub fn is_empty(&self) -> bool {
        self.runs().next().is_none()
    }

    /// Chooses for a cascade, or with none for the view.
    pub fn of(store: &Store, sight: &Sight, reach: &Reach, cascade: Option<&Cascade>) -> Self {
        let (eye, survey, mut list) = (sight.scene.camera.position, &store.survey, Self::default());
        let is_wanted = |[low, high]: [DVec3; 2]| match cascade {
            Some(cascade) => cascade.may_cast(low, high),
            None => sight.may_see(low, high),
        };
        // A map cannot show what is finer than its texels, nor should it show more than is seen.
        let is_lost = |&&error_m: &&f32| {
            cascade.is_some_and(|it| f64::from(error_m) < CLEARED_TEXELS * it.texel_m)
        };
        let finest = LEVEL_ERRORS_M[1..].iter().take_while(is_lost).count();
        for bundle in survey.bundles[CULLED_LEVEL].iter().filter(|it| is_wanted(it.bounds_m)) {
            // Further out, a structure costs less than the draw that leaving it out would add.
            let is_near = bundle.distance_m(eye) < reach.end_m(CULLED_LEVEL);
            for site in bundle.sites.clone() {
                let standing = &survey.standing[site as usize];
                if is_near && !is_wanted(standing.bounds_m) {
                    continue;
                }
                let distance_m = standing.structure.position_m.distance(eye) - standing.radius_m;
                let wanted = reach.level_at(distance_m).max(finest);
                let is_held =
                    |&level: &usize| store.held[level][standing.bundles[level] as usize].is_some();
                let Some(level) = (wanted..LEVELS).find(is_held) else { continue };
                let gives_way = cascade.is_none() && distance_m > FADE_START * reach.end_m(level);
                if gives_way && is_held(&(level + 1)) {
                    list.add(site, standing, level, BEFORE_COARSER);
                    list.add(site, standing, level + 1, AFTER_FINER);
                } else {
                    list.add(site, standing, level, 0);
                }
            }
        }
        list
    }

    fn add(&mut self, site: u32, standing: &Standing, level: usize, sharing: u32) {
        let (bundle, runs) = (standing.bundles[level], &mut self.runs[level]);
        self.has_sails |= standing.has_sails;
        match runs.last_mut() {
            Some(run) if (run.sites.end, run.bundle, run.sharing) == (site, bundle, sharing) => {
                run.sites.end += 1;
            }
            _ => runs.push(Run { level, bundle, sites: site..site + 1, sharing }),
        }
    }

    /// Draws the runs that `is_drawn` picks, with the job that is set.
    pub fn draw(
        &self,
        passes: &mut Passes,
        pass: &mut RenderPass,
        store: &Store,
        with_skins: bool,
        is_drawn: impl Fn(&Run) -> bool,
    ) {
        let mut bound = None;
        for run in self.runs().filter(|run| is_drawn(run)) {
            let Some(geometry) = &store.held[run.level][run.bundle as usize] else { continue };
            let indices = geometry.indices(&run.sites);
            if indices.is_empty() {
                continue;
            }
            if bound.replace((run.level, run.bundle)) != Some((run.level, run.bundle)) {
                geometry.bind(pass, with_skins);
            }
            passes.draw_calls += 1;
            passes.triangles += indices.len() as u64 / 3;
            pass.draw_indexed(indices, 0, run.role()..run.role() + 1);
        }
    }
}
