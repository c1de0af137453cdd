//! Draws a world's structures.
//!
//! Workers mesh them in bundles of neighbours, each level only within its reach. Their depth is drawn
//! first, where two levels share out the samples while one gives way to the other. They are then
//! shaded where that depth is theirs, so a street of houses behind houses shades each pixel once.

mod coats;
mod geometry;
mod list;
mod night;
mod store;
mod survey;

use std::time::Instant;

use glam::{DVec2, Vec3};
use landloom_buildings::LEVEL_ERRORS_M;
use landloom_gpu::Gpu;
use wgpu::{BindGroup, RenderPass};

use self::coats::Coats;
use self::geometry::{CORNERS, Geometry, Packed, SKINS};
use self::list::{FADE_START, List, Reach, Run};
use self::store::Store;
use self::survey::Survey;
use crate::camera::Frustum;
use crate::plumbing::groups::{LAYERS, Layout, Resource, WORDS, block};
use crate::plumbing::job::{Job, Output};
use crate::plumbing::passes::{Depth, Passes};
use crate::plumbing::upload::Uniform;
use crate::shadows::{self, Cascade, Caster, Casting};
use crate::sight::Sight;
use crate::{Camera, Lamp, Overlay, uniforms};

const LEVELS: usize = LEVEL_ERRORS_M.len();
/// How long new towns take to appear.
const FADE_S: f32 = 0.3;
/// Smoke is drawn as far as this level is.
const SMOKE_LEVEL: usize = 2;
/// As in `sparks.wgsl`.
const PUFFS: u32 = 14;
/// Sails turn in this many of the cascades. The others would be drawn again for too little.
const TURNING_CASCADES: usize = 2;

static BUILT: Layout =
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

uniforms::block! {
    /// Its twin is in `shaders/render/built/site.wgsl`.
    Showing {
        ends_m: Vec3, fade_start: f32,
        shown: f32, dusk: f32, lit_share: f32, smoke_reach_m: f32,
    }
}

/// All that the lists depend on.
#[derive(PartialEq)]
struct Chosen {
    version: u64,
    view: (Camera, Option<Frustum>, DVec2, Reach),
    cascades: Vec<Cascade>,
}

pub struct Built {
    store: Option<Store>,
    coats: Option<Coats>,
    block: Uniform<Showing>,
    showing: Showing,
    /// There is one while anything is drawn.
    group: Option<BindGroup>,
    /// What a warm-up draws.
    blank: Option<Geometry>,
    seen: List,
    casters: Vec<List>,
    chosen: Option<Chosen>,
    last_frame: Instant,
    is_settled: bool,
}

impl Built {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            store: None,
            coats: None,
            block: Uniform::new(gpu, "showing"),
            showing: bytemuck::Zeroable::zeroed(),
            group: None,
            blank: None,
            seen: List::default(),
            casters: Vec::new(),
            chosen: None,
            last_frame: Instant::now(),
            is_settled: true,
        }
    }

    /// False while structures are still being made, or fading in.
    pub fn is_settled(&self) -> bool {
        self.is_settled
    }

    /// Bakes, streams and culls.
    pub fn prepare(&mut self, passes: &mut Passes, sight: &Sight, cascades: &[Cascade]) {
        let (gpu, scene, reach) = (passes.gpu, sight.scene, Reach::of(sight));
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        let places = scene.world.places.as_ref().filter(|it| !it.works().structures.is_empty());
        if self.store.take_if(|store| places.is_none_or(|it| it.key() != store.key)).is_some() {
            (self.chosen, self.showing.shown) = (None, 0.0);
        }
        (self.group, self.is_settled) = (None, true);
        self.blank = scene.is_warm_up.then(|| Geometry::upload(gpu, Packed::blank()));

        // An overlay's colours must not be hidden.
        let places = places.filter(|_| scene.streams && scene.overlay == Overlay::None);
        if let Some(places) = places {
            let store = self.store.get_or_insert_with(|| Store::new(places));
            store.update(gpu, scene.camera.position, &reach, sight.is_picture);
            let shape = coats::Shape::of(passes, sight);
            self.coats.take_if(|coats| coats.shape != shape);
            let coats = self.coats.get_or_insert_with(|| Coats::new(passes, shape));
            let is_baked = coats.bake(passes, store.stuffs, sight.is_picture);

            // After a pause, a fade still takes several frames.
            let step =
                if sight.is_picture { 1.0 } else { (elapsed.as_secs_f32() / FADE_S).min(0.35) };
            let is_ready = store.is_whole();
            self.showing = Showing {
                ends_m: Vec3::from_array(std::array::from_fn(|level| reach.end_m(level) as f32)),
                fade_start: FADE_START as f32,
                shown: if is_ready { (self.showing.shown + step).min(1.0) } else { 0.0 },
                dusk: night::dusk(sight.state),
                lit_share: night::lit_share(sight.state),
                smoke_reach_m: reach.end_m(SMOKE_LEVEL) as f32,
            };
            self.block.write(gpu, &self.showing);
            self.is_settled = store.is_settled && is_baked && self.showing.shown == 1.0;
            if let Some(buffers) = store.buffers.clone().filter(|_| is_ready) {
                let layers = (&coats.layers).into();
                self.group = Some(self.group_of(passes, &buffers, layers));
                return self.choose(sight, reach, cascades);
            }
        }
        (self.seen, self.casters, self.chosen) = Default::default();
        if scene.is_warm_up {
            let buffers = store::buffers_of(gpu, &Survey::default());
            self.group = Some(self.group_of(passes, &buffers, Resource::Blank));
        }
    }

    fn group_of(
        &self,
        passes: &mut Passes,
        [sites, sparks]: &[wgpu::Buffer; 2],
        coats: Resource,
    ) -> BindGroup {
        passes.group(&BUILT, &[sites.into(), (&self.block).into(), coats, sparks.into()])
    }

    fn choose(&mut self, sight: &Sight, reach: Reach, cascades: &[Cascade]) {
        let Some(store) = &self.store else { return };
        let view = (sight.scene.camera, sight.frustum, sight.size, reach);
        let chosen = Some(Chosen { version: store.version, view, cascades: cascades.to_vec() });
        if self.chosen != chosen {
            self.chosen = chosen;
            self.seen = List::of(store, sight, &reach, None);
            self.casters =
                cascades.iter().map(|it| List::of(store, sight, &reach, Some(it))).collect();
        }
    }

    /// The lanterns that light their surroundings.
    pub fn lamps(&self, sight: &Sight) -> Vec<Lamp> {
        let strength = self.showing.dusk * self.showing.shown;
        let Some(store) = self.store.as_ref().filter(|_| self.chosen.is_some() && strength > 0.0)
        else {
            return Vec::new();
        };
        let may_show = |low, high| sight.may_see(low, high);
        night::lamps(&store.survey.lanterns_m, sight.scene.camera.position, strength, may_show)
    }

    pub fn draw(&self, passes: &mut Passes, sight: &Sight) {
        if self.seen.is_empty() && self.blank.is_none() {
            return;
        }
        let fades = |run: &Run| run.fades() || self.showing.shown < 1.0;
        let mut pass = passes.begin(&[], Depth::Written(&sight.targets.depth));
        self.draw_list(passes, &mut pass, &self.seen, &DEPTH, |run| !fades(run));
        self.draw_list(passes, &mut pass, &self.seen, &FADING_DEPTH, fades);
        drop(pass);
        let mut pass = sight.targets.begin_over(passes);
        self.draw_list(passes, &mut pass, &self.seen, &SHADE, |_| true);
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
            draws.extend((self.showing.dusk > 0.0).then(|| (6, survey.lights.clone())));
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

#[cfg(test)]
mod tests {
    use landloom_buildings::Stuff;

    use super::survey::{Site, Spark};
    use super::*;

    #[test]
    fn the_shaders_read_structures_as_they_are_written() {
        for (name, fields, size) in [
            ("Site", Site::FIELDS, size_of::<Site>()),
            ("Spark", Spark::FIELDS, size_of::<Spark>()),
            ("Showing", Showing::FIELDS, size_of::<Showing>()),
        ] {
            uniforms::assert_twins(SPARKS.shader, name, fields, size);
        }
        let source = landloom_gpu::Shaders::embedded().load(SPARKS.shader).unwrap();
        let stuffs = Stuff::ALL.map(|it| (it.name().to_uppercase(), it as u32));
        for (name, value) in
            stuffs.into_iter().chain([("PUFFS".into(), PUFFS), ("LEVELS".into(), LEVELS as u32)])
        {
            assert!(source.text().contains(&format!("const {name} = {value}u;")), "{name}");
        }
    }
}
