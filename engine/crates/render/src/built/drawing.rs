//! The pipelines that draw structures, and their passes.

use wgpu::RenderPass;

use super::geometry::{CORNERS, SKINS};
use super::list::{List, Run};
use super::store::Store;
use super::{Built, SMOKE_LEVEL, Showing, coats};
use crate::plumbing::groups::{LAYERS, Layout, WORDS, block};
use crate::plumbing::job::{Job, Output};
use crate::plumbing::passes::{Depth, Passes};
use crate::shadows::{self, Cascade, Caster, Casting};
use crate::sight::Sight;

/// As in `sparks.wgsl`.
pub const PUFFS: u32 = 14;
/// Sails turn in this many of the cascades. The others would be drawn again for too little.
const TURNING_CASCADES: usize = 2;

pub static BUILT: Layout =
    Layout { label: "built", runs: &[(0, &[WORDS, block::<Showing>(), LAYERS, WORDS])] };
static GROUPS: &[&Layout] = &[&BUILT];

static DEPTH: Job = Job {
    groups: GROUPS,
    buffers: &[Some(CORNERS)],
    output: Output::SceneDepth,
    cull: Some(wgpu::Face::Back),
    writes_depth: true,
    ..Job::scene("render/built/depth.wgsl", "place_depth", "")
};
static FADING_DEPTH: Job = Job { fragment: "share_samples", ..DEPTH };
static SHADE: Job = Job {
    groups: GROUPS,
    buffers: &[Some(CORNERS), Some(SKINS)],
    cull: Some(wgpu::Face::Back),
    compare: wgpu::CompareFunction::Equal,
    ..Job::scene("render/built/shade.wgsl", "place_structure", "shade_structure")
};
static CAST: Job = Job {
    groups: GROUPS,
    buffers: &[Some(CORNERS)],
    ..shadows::casting("render/built/depth.wgsl", "cast_structure", "")
};
static SPARKS: Job = Job {
    groups: GROUPS,
    blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
    write_mask: wgpu::ColorWrites::COLOR,
    ..Job::scene("render/built/sparks.wgsl", "place_spark", "shade_spark")
};
pub static JOBS: &[&Job] = &[&coats::BAKE, &DEPTH, &FADING_DEPTH, &SHADE, &CAST, &SPARKS];

impl Built {
    /// Whether [`Built::draw_sparks`] reads the scene's depth map.
    pub fn reads_depth(&self) -> bool {
        self.showing.dusk > 0.0 && !self.seen.is_empty()
    }

    /// Before the ground is shaded, so that what they hide of it is not.
    pub fn draw_depth(&self, passes: &mut Passes, sight: &Sight) {
        if self.seen.is_empty() && self.blank.is_none() {
            return;
        }
        let fades = |run: &Run| run.fades() || self.showing.shown < 1.0;
        let mut pass = passes.begin(&[], Depth::Written(&sight.targets.depth));
        self.draw_list(passes, &mut pass, &self.seen, &DEPTH, |run| !fades(run));
        self.draw_list(passes, &mut pass, &self.seen, &FADING_DEPTH, fades);
    }

    pub fn shade(&self, passes: &mut Passes, sight: &Sight) {
        if !self.seen.is_empty() || self.blank.is_some() {
            let mut pass = sight.targets.begin_over(passes);
            self.draw_list(passes, &mut pass, &self.seen, &SHADE, |_| true);
        }
    }

    fn draw_list(
        &self,
        passes: &mut Passes,
        pass: &mut RenderPass,
        list: &List,
        job: &'static Job,
        is_drawn: impl Fn(&Run) -> bool,
    ) {
        let Some(group) = &self.group else { return };
        let with_skins = job.buffers.len() > 1;
        passes.set(pass, job, &[group]);
        if let Some(store) = &self.store {
            list.draw(passes, pass, store, with_skins, is_drawn);
        }
        if let Some(blank) = &self.blank {
            blank.bind(pass, with_skins);
            pass.draw_indexed(0..3, 0, 0..1);
        }
    }

    /// Smoke, and at night the glow of lanterns and of far windows.
    pub fn draw_sparks(&self, passes: &mut Passes, sight: &Sight) {
        let mut draws = Vec::from_iter(self.blank.as_ref().map(|_| (3, 0..1)));
        if let Some(Store { survey, .. }) = self.store.as_ref().filter(|_| !self.seen.is_empty()) {
            let near = || self.seen.runs().filter(|run| run.level <= SMOKE_LEVEL);
            let chimneys = |site: u32| &survey.standing[site as usize].chimneys;
            let first = near().map(|run| chimneys(run.sites.start).start).min();
            let end = near().map(|run| chimneys(run.sites.end - 1).end).max();
            draws.push((6 * PUFFS, first.unwrap_or(0)..end.unwrap_or(0)));
            draws.extend(self.reads_depth().then(|| (12, survey.lights.clone())));
        }
        draws.retain(|(_, sparks)| !sparks.is_empty());
        let Some(group) = self.group.as_ref().filter(|_| !draws.is_empty()) else { return };
        let mut pass = sight.targets.begin_over(passes);
        passes.set(&mut pass, &SPARKS, &[group]);
        for (vertices, sparks) in draws {
            passes.draw_calls += 1;
            passes.triangles += u64::from(vertices / 3) * sparks.len() as u64;
            pass.draw(0..vertices, sparks);
        }
    }
}

impl Caster for Built {
    fn casting(&self, sight: &Sight, cascade: &Cascade) -> Casting {
        match (self.casters.get(cascade.index), &self.store) {
            _ if self.blank.is_some() => Casting::Moving,
            (Some(list), Some(store)) if !list.is_empty() => {
                let turns = list.has_sails && cascade.index < TURNING_CASCADES;
                let state = sight.state;
                let sails = turns.then_some((state.clock_s.to_bits(), state.wind.strength > 0.0));
                Casting::Still(shadows::hash((store.key, Vec::from_iter(list.runs()), sails)))
            }
            _ => Casting::Nothing,
        }
    }

    fn cast(
        &mut self,
        passes: &mut Passes,
        pass: &mut RenderPass<'static>,
        _: &Sight,
        cascade: &Cascade,
    ) {
        let none = List::default();
        let list = self.casters.get(cascade.index).unwrap_or(&none);
        self.draw_list(passes, pass, list, &CAST, |_| true);
    }
}
