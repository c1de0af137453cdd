//! Draws a world's structures.
//!
//! Workers mesh them in bundles of neighbours, each level only within its reach. Their depth is drawn
//! first, where two levels share out the samples while one gives way to the other. They are then
//! shaded where that depth is theirs, so a street of houses behind houses shades each pixel once.

mod coats;
mod drawing;
mod geometry;
mod list;
mod night;
mod store;
mod survey;

use std::time::Instant;

use glam::{DVec2, Vec3};
use landloom_buildings::LEVEL_ERRORS_M;
use landloom_gpu::Gpu;
use wgpu::BindGroup;

use self::coats::Coats;
pub use self::drawing::JOBS;
use self::geometry::{Geometry, Packed};
use self::list::{List, Reach};
use self::store::Store;
use self::survey::Survey;
use crate::camera::Frustum;
use crate::plumbing::groups::Resource;
use crate::plumbing::passes::Passes;
use crate::plumbing::upload::Uniform;
use crate::shadows::Cascade;
use crate::sight::Sight;
use crate::{Camera, Lamp, Overlay, uniforms};

const LEVELS: usize = LEVEL_ERRORS_M.len();
/// How long new towns take to appear.
const FADE_S: f32 = 0.3;
/// Smoke is drawn as far as this level is.
const SMOKE_LEVEL: usize = 2;

uniforms::block! {
    /// Its twin is in `shaders/render/built/site.wgsl`.
    Showing {
        ends_m: Vec3, lamps_end_m: f32,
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
    /// Those of the nearest lanterns.
    pub lamps: Vec<Lamp>,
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
            lamps: Vec::new(),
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
        (self.group, self.is_settled, self.lamps) = (None, true, Vec::new());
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
            let shown = if is_ready { (self.showing.shown + step).min(1.0) } else { 0.0 };
            let (dusk, mut lamps_end_m) = (night::dusk(sight.state), 0.0);
            if dusk * shown > 0.0 {
                let (lanterns_m, eye) = (&store.survey.lanterns_m, scene.camera.position);
                (self.lamps, lamps_end_m) =
                    night::lamps(lanterns_m, eye, dusk * shown, |low, high| {
                        sight.may_see(low, high)
                    });
            }
            self.showing = Showing {
                ends_m: Vec3::from_array(std::array::from_fn(|level| reach.end_m(level) as f32)),
                lamps_end_m,
                shown,
                dusk,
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
        passes.group(&drawing::BUILT, &[sites.into(), (&self.block).into(), coats, sparks.into()])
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
}

#[cfg(test)]
mod tests {
    use landloom_buildings::Stuff;

    use super::survey::{Site, Spark};
    use super::*;

    const SHADER: &str = "render/built/sparks.wgsl";

    #[test]
    fn the_shaders_read_structures_as_they_are_written() {
        for (name, fields, size) in [
            ("Site", Site::FIELDS, size_of::<Site>()),
            ("Spark", Spark::FIELDS, size_of::<Spark>()),
            ("Showing", Showing::FIELDS, size_of::<Showing>()),
        ] {
            uniforms::assert_twins(SHADER, name, fields, size);
        }
        let source = landloom_gpu::Shaders::embedded().load(SHADER).unwrap();
        let stuffs = Stuff::ALL.map(|it| (it.name().to_uppercase(), it as u32));
        for (name, value) in stuffs
            .into_iter()
            .chain([("PUFFS".into(), drawing::PUFFS), ("LEVELS".into(), LEVELS as u32)])
        {
            assert!(source.text().contains(&format!("const {name} = {value}u;")), "{name}");
        }
        for constant in [
            format!("LEVEL_FADE_START = {:?};", list::FADE_START),
            format!("LAMP_FADE_START = {:?};", night::FADE_START),
            format!("LANTERN_LIGHT = vec3f{:?};", <(f32, f32, f32)>::from(night::LIGHT)),
        ] {
            assert!(source.text().contains(&constant), "{constant}");
        }
    }
}
