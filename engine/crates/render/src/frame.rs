//! The frame: the list of its passes.

use landloom_gpu::Gpu;

use crate::built::{self, Built};
use crate::caves::{self, Caves};
use crate::debris::{self, Shards};
use crate::decals::{self, Decals, Lie};
use crate::grass::{self, Grass};
use crate::ground::{self, Ground, GroundGroups};
use crate::look::{self, Materials};
use crate::objects::{self, Objects};
use crate::particles::{self, Particles};
use crate::plants::{self, Plants};
use crate::plumbing::groups::Resource;
use crate::plumbing::job::Job;
use crate::plumbing::passes::Passes;
use crate::post::{self, Post};
use crate::profiler::Phase;
use crate::shadows::{self, Shadows};
use crate::sight::Sight;
use crate::sky::{self, Sky};
use crate::terraces::{self, Terraces};
use crate::water::{self, Water};
use crate::weather::{self, Weather};
use crate::{Scene, land, targets};

/// Every job that a frame can need.
pub fn jobs() -> Vec<&'static Job> {
    [
        land::JOBS,
        look::JOBS,
        sky::JOBS,
        shadows::JOBS,
        ground::JOBS,
        terraces::JOBS,
        decals::JOBS,
        built::JOBS,
        caves::JOBS,
        plants::JOBS,
        grass::JOBS,
        particles::JOBS,
        debris::JOBS,
        objects::JOBS,
        targets::JOBS,
        water::JOBS,
        weather::JOBS,
        post::JOBS,
    ]
    .concat()
}

/// The parts of the scene, with all that each keeps from frame to frame.
pub struct Parts {
    pub materials: Materials,
    sky: Sky,
    shadows: Shadows,
    ground: Ground,
    pub terraces: Terraces,
    pub decals: Decals,
    built: Built,
    pub caves: Caves,
    pub plants: Plants,
    pub grass: Grass,
    particles: Particles,
    pub shards: Shards,
    objects: Objects,
    water: Water,
    weather: Weather,
    post: Post,
    /// Set while all that is outside a cave rests: whether its history became void meanwhile.
    resting: Option<bool>,
}

impl Parts {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            materials: Materials::new(gpu),
            sky: Sky::new(gpu),
            shadows: Shadows::new(gpu),
            ground: Ground::new(gpu),
            terraces: Terraces::default(),
            decals: Decals::default(),
            built: Built::new(gpu),
            caves: Caves::new(gpu),
            plants: Plants::new(gpu),
            grass: Grass::new(gpu),
            particles: Particles::new(gpu),
            shards: Shards::new(gpu),
            objects: Objects::new(gpu),
            water: Water::new(gpu),
            weather: Weather::new(gpu),
            post: Post::new(gpu),
            resting: None,
        }
    }

    /// Group 0 after its first run. A part that replaces one of its own during the frame calls
    /// [`Passes::share`].
    pub fn resources(&self) -> Vec<Resource> {
        let Self { sky, shadows, objects, water, weather, plants, .. } = self;
        [
            sky.resources(),
            shadows.resources(),
            objects.resources(),
            water.resources(),
            weather.resources(),
            plants.resources(),
            self.materials.resources(),
        ]
        .concat()
    }

    /// False while work that is spread over frames is under way.
    pub fn is_settled(&self) -> bool {
        if self.resting.is_some() {
            return self.caves.is_settled();
        }
        self.shadows.is_settled()
            && self.caves.is_settled()
            && self.terraces.is_settled()
            && self.built.is_settled()
            && self.plants.is_settled()
            && self.particles.is_settled()
    }

    /// Records a frame into `output`.
    pub fn draw(
        &mut self,
        passes: &mut Passes,
        sight: &Sight,
        tiles: wgpu::BindGroup,
        (output, output_size): (&wgpu::TextureView, [u32; 2]),
    ) {
        let history_is_void = sight.history_is_void | (self.resting.take() == Some(true));
        let sight = &Sight { history_is_void, ..*sight };
        if sight.below.is_sealed && !sight.land.needs_baking(passes) && !sight.scene.is_warm_up {
            self.resting = Some(history_is_void);
            passes.phase(Phase::Objects);
            self.shards.prepare(passes, sight, &[]);
            self.objects.prepare(passes, sight, &[], &self.caves.lamps(sight));
            return self.draw_underground(passes, sight, output, output_size);
        }
        let Self { materials, sky, shadows, ground, plants, grass, particles, .. } = self;
        let (shards, objects, post) = (&mut self.shards, &mut self.objects, &mut self.post);
        let (water, weather) = (&mut self.water, &mut self.weather);
        let (decals, terraces) = (&mut self.decals, &mut self.terraces);
        let (built, caves) = (&mut self.built, &mut self.caves);
        let Sight { land, targets, .. } = sight;

        passes.phase(Phase::Baking);
        let bakes_land = land.needs_baking(passes);
        if bakes_land {
            land.bake(passes);
        }
        let look = materials.prepare(passes, sight);
        let groups = GroundGroups { maps: land.maps(passes), look, tiles };

        shadows.place(sight);
        passes.phase(Phase::Decals);
        let pressed = decals.prepare(passes, sight, &groups);
        passes.phase(Phase::Places);
        built.prepare(passes, sight, shadows.cascades());
        passes.phase(Phase::Plants);
        let mut added = particles.prepare(passes, sight);
        let mut planted: Scene = *sight.scene;
        if !added.is_empty() {
            added.extend_from_slice(planted.plants);
            planted.plants = &added;
        }
        let planted = Sight { scene: &planted, ..*sight };
        plants.prepare(passes, &planted, shadows.cascades(), &groups.tiles, &pressed);
        passes.phase(Phase::Objects);
        shards.prepare(passes, sight, shadows.cascades());
        let lanterns = [caves.lamps(sight), built.lamps.clone()].concat();
        objects.prepare(passes, sight, shadows.cascades(), &lanterns);
        passes.phase(Phase::Water);
        water.prepare(passes, sight);
        passes.phase(Phase::Weather);
        weather.prepare(passes, sight);

        passes.phase(Phase::Shadows);
        shadows.draw(
            passes,
            sight,
            bakes_land,
            &mut [terraces, built, caves, plants, shards, objects],
        );
        passes.phase(Phase::Sky);
        sky.prepare(passes, sight);
        if sight.below.is_sealed {
            return self.draw_underground(passes, sight, output, output_size);
        }

        passes.phase(Phase::Ground);
        ground.draw_depth(passes, sight, &groups, terraces, caves);
        passes.phase(Phase::Places);
        built.draw_depth(passes, sight);
        passes.phase(Phase::Ground);
        ground.shade(passes, sight, &groups);
        terraces.draw_walls(passes, sight, &groups);
        passes.phase(Phase::Decals);
        decals.drape(passes, sight, &groups);
        passes.phase(Phase::Places);
        built.shade(passes, sight);
        caves.draw_opaque(passes, sight);
        passes.phase(Phase::Plants);
        plants.draw(passes, sight);
        grass.draw(passes, sight, &groups, pressed.map);
        passes.phase(Phase::Objects);
        shards.draw_opaque(passes, sight);
        objects.draw_opaque(passes, sight);
        passes.phase(Phase::Sky);
        sky.draw(passes, sight, &groups);
        decals.draw_sheets(passes, sight, &groups, Lie::SheetUnderWater);

        passes.phase(Phase::Water);
        if caves.has_clear()
            || built.reads_depth()
            || water.reads_depth(sight)
            || weather.reads_depth(sight)
            || objects.reads_depth(sight)
        {
            targets.map_depth(passes);
        }
        if water.reads_scene(sight) || caves.reads_scene(sight) {
            targets.copy_scene(passes);
        }
        water.draw(passes, sight, &groups);
        decals.draw_sheets(passes, sight, &groups, Lie::Sheet);
        passes.phase(Phase::Places);
        built.draw_sparks(passes, sight);
        caves.draw_clear(passes, sight);
        passes.phase(Phase::Objects);
        shards.draw_fading(passes, sight);
        objects.draw_transparent(passes, sight);
        passes.phase(Phase::Plants);
        particles.draw(passes, sight, &groups);
        passes.phase(Phase::Weather);
        weather.draw(passes, sight, &groups);

        passes.phase(Phase::Post);
        targets.resolve(passes);
        post.draw(passes, sight, output, output_size);
    }

    /// The rest of a frame in which nothing outside a cave can be seen.
    fn draw_underground(
        &mut self,
        passes: &mut Passes,
        sight: &Sight,
        output: &wgpu::TextureView,
        output_size: [u32; 2],
    ) {
        let Self { caves, shards, objects, post, .. } = self;
        passes.phase(Phase::Places);
        caves.draw_opaque(passes, sight);
        passes.phase(Phase::Objects);
        shards.draw_opaque(passes, sight);
        objects.draw_opaque(passes, sight);
        passes.phase(Phase::Places);
        sight.targets.map_depth(passes);
        if caves.reads_scene(sight) {
            sight.targets.copy_scene(passes);
        }
        caves.draw_clear(passes, sight);
        passes.phase(Phase::Objects);
        shards.draw_fading(passes, sight);
        objects.draw_transparent(passes, sight);

        passes.phase(Phase::Post);
        sight.targets.resolve(passes);
        post.draw(passes, sight, output, output_size);
    }
}
