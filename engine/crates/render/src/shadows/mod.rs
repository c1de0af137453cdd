//! The key light's shadows: cascades near the camera, and the land's own out to the horizon.
//!
//! A cascade is drawn again only when it moves or its casters change, and one with no casters is
//! neither drawn nor read.

mod banks;
mod cascade;
mod skyline;

use std::hash::{DefaultHasher, Hash, Hasher};

use bytemuck::Zeroable;
use glam::{DVec3, Vec3, Vec4};
use landloom_gpu::Gpu;
use wgpu::{BindingType, RenderPass, TextureUsages, TextureView};

use crate::Overlay;
use crate::plumbing::groups::{FILTERED, Resource, block, map};
use crate::plumbing::job::{Job, Needed, Output};
use crate::plumbing::passes::{Depth, Passes};
use crate::plumbing::texture;
use crate::plumbing::upload::Uniform;
use crate::sight::Sight;
use crate::targets::DEPTH_FORMAT;
use crate::uniforms;
use banks::Banks;
use cascade::Plan;
pub use cascade::{Cascade, MOST_CASCADES};
use skyline::Skyline;

/// Its run of group 0.
pub const SLOTS: &[BindingType] = &[
    block::<Cascades>(),
    map(wgpu::TextureSampleType::Depth, wgpu::TextureViewDimension::D2Array),
    BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
    FILTERED,
];
const BLOCK_BINDING: u32 = 30;
const MAPS_BINDING: u32 = 31;
const CRESTS_BINDING: u32 = 33;

pub static JOBS: &[&Job] = &[&skyline::BAKE, &skyline::SHOW, &banks::CAST];

/// A job that draws into a cascade. Its vertex shader ends with `cascade_clip`, and it needs a
/// fragment shader only to cut holes.
pub const fn casting(shader: &'static str, vertex: &'static str, fragment: &'static str) -> Job {
    Job {
        needed: Needed::Once,
        output: Output::Depth,
        writes_depth: true,
        ..Job::scene(shader, vertex, fragment)
    }
}

uniforms::block! {
    /// Its twin is in `shaders/render/shadows/cascades.wgsl`.
    Cascades {
        across: Vec3, filled: u32,
        up: Vec3, drawn: u32,
        toward: Vec3, texels: f32,
        ends_m: Vec4,
        boxes: [Vec4; MOST_CASCADES],
    }
}

/// What a part has for one cascade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Casting {
    Nothing,
    /// Casters that stay as they are for as long as this number does.
    Still(u64),
    /// Casters that must be drawn in every frame.
    Moving,
}

/// A part of the scene that throws shadows.
pub trait Caster {
    /// Asked once a frame for each cascade.
    fn casting(&self, sight: &Sight, cascade: &Cascade) -> Casting;

    /// Draws with [`casting`] jobs. Not called for a cascade that the part has nothing for.
    fn cast(
        &mut self,
        passes: &mut Passes,
        pass: &mut RenderPass<'static>,
        sight: &Sight,
        cascade: &Cascade,
    );
}

/// The cascades' depth.
struct Maps {
    plan: Plan,
    all: TextureView,
    layers: Vec<TextureView>,
    /// What each layer shows: its place, and a hash of its casters.
    held: [Option<(Cascade, u64)>; MOST_CASCADES],
}

impl Maps {
    fn new(gpu: &Gpu, plan: Plan) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let mut descriptor = texture::descriptor("cascades", [plan.texels; 2], DEPTH_FORMAT, usage);
        let count = plan.ends_m.len() as u32;
        descriptor.size.depth_or_array_layers = count;
        let all = texture::create(gpu, &descriptor);
        let layers = (0..count).map(|layer| texture::layer(&all, layer, 0)).collect();
        Self { plan, all, layers, held: Default::default() }
    }
}

pub struct Shadows {
    cascades: Vec<Cascade>,
    block: Uniform<Cascades>,
    /// The block as each cascade's casters read it.
    while_drawing: [Uniform<Cascades>; MOST_CASCADES],
    comparison: wgpu::Sampler,
    maps: Option<Maps>,
    banks: Banks,
    skyline: Skyline,
}

impl Shadows {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            cascades: Vec::new(),
            block: Uniform::new(gpu, "cascades"),
            while_drawing: std::array::from_fn(|_| Uniform::new(gpu, "cascade being drawn")),
            comparison: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(wgpu::CompareFunction::GreaterEqual),
                ..Default::default()
            }),
            maps: None,
            banks: Banks::new(gpu),
            skyline: Skyline::new(gpu),
        }
    }

    /// What fills [`SLOTS`].
    pub fn resources(&self) -> Vec<Resource> {
        let or_blank = |view: Option<&TextureView>| view.map_or(Resource::Blank, Resource::from);
        vec![
            (&self.block).into(),
            or_blank(self.maps.as_ref().map(|maps| &maps.all)),
            (&self.comparison).into(),
            or_blank(self.skyline.crests()),
        ]
    }

    /// Places this frame's cascades. From here on [`Shadows::cascades`] has them, and so does group
    /// 0 in any pass of the frame.
    pub fn place(&mut self, sight: &Sight) {
        let (plan, scene, sky) = (Plan::of(sight.budget.level), sight.scene, &sight.state.sky);
        let is_lit = sky.key.max_element() > 0.0 && scene.overlay == Overlay::None;
        let Some(toward) = sky.key_direction.as_dvec3().try_normalize().filter(|_| is_lit) else {
            return self.cascades.clear();
        };
        let aspect = sight.size.x / sight.size.y;
        let place = |index: usize| {
            // Turning the lattice about the last centre, not about the world's, keeps a moving sun
            // from sweeping texels past a camera that is far out.
            let last = self.cascades.get(index).filter(|_| !sight.history_is_void);
            let anchor = last.map(|last| last.centre).filter(|centre| centre.is_finite());
            let anchor = anchor.unwrap_or(DVec3::ZERO);
            Cascade::place(plan, index, &scene.camera, aspect, toward, anchor)
        };
        self.cascades = (0..plan.ends_m.len()).map(place).collect();
    }

    /// Nearest first. There are none in the dark or under an overlay.
    pub fn cascades(&self) -> &[Cascade] {
        &self.cascades
    }

    /// False while shadows are still catching up with the light or the camera.
    pub fn is_settled(&self) -> bool {
        self.skyline.is_settled() && self.banks.is_settled()
    }

    /// Bakes the land's shadows, and draws the cascades that have changed.
    pub fn draw(
        &mut self,
        passes: &mut Passes,
        sight: &Sight,
        land_was_baked: bool,
        casters: &mut [&mut dyn Caster],
    ) {
        self.skyline.bake(passes, sight, land_was_baked);
        let (gpu, plan) = (passes.gpu, Plan::of(sight.budget.level));
        self.banks.prepare(
            passes,
            sight,
            &self.cascades[..plan.with_ground.min(self.cascades.len())],
        );
        let mut casters: Vec<&mut dyn Caster> =
            casters.iter_mut().map(|caster| &mut **caster as &mut dyn Caster).collect();
        casters.insert(0, &mut self.banks);
        let castings: Vec<Vec<_>> = (self.cascades.iter())
            .map(|cascade| casters.iter().map(|caster| caster.casting(sight, cascade)).collect())
            .collect();
        let is_filled = |index: usize| castings[index].iter().any(|&c| c != Casting::Nothing);
        let filled = (0..castings.len()).map(|index| u32::from(is_filled(index)) << index).sum();
        let block = Cascades { filled, ..block_of(&self.cascades, plan, sight) };
        self.block.write(gpu, &block);

        self.maps.take_if(|maps| maps.plan != plan);
        if filled == 0 && !sight.scene.is_warm_up {
            return;
        }
        let maps = self.maps.get_or_insert_with(|| Maps::new(gpu, plan));
        passes.share(MAPS_BINDING, (&maps.all).into());
        for (cascade, castings) in self.cascades.iter().zip(&castings) {
            let index = cascade.index;
            passes.share(BLOCK_BINDING, (&self.while_drawing[index]).into());
            // Asked for even when it is not drawn with, so that it is kept.
            passes.shared_group(&[&maps.all]);
            let content =
                (!castings.contains(&Casting::Moving)).then(|| (*cascade, hash(castings)));
            let is_held = content.is_some() && maps.held[index] == content;
            if !is_filled(index) || (is_held && !sight.history_is_void) {
                continue;
            }
            maps.held[index] = content;
            self.while_drawing[index].write(gpu, &Cascades { drawn: index as u32, ..block });
            let mut pass = passes.begin(&[], Depth::Cleared(&maps.layers[index]));
            for (caster, &casting) in casters.iter_mut().zip(castings) {
                if casting != Casting::Nothing {
                    caster.cast(passes, &mut pass, sight, cascade);
                }
            }
        }
        passes.share(BLOCK_BINDING, (&self.block).into());
    }
}

/// A number for [`Casting::Still`].
pub fn hash(content: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    content.hash(&mut hasher);
    hasher.finish()
}

fn block_of(cascades: &[Cascade], plan: Plan, sight: &Sight) -> Cascades {
    let mut block = Cascades::zeroed();
    for (index, cascade) in cascades.iter().enumerate() {
        let Cascade { axes, centre, half_m, end_m, .. } = *cascade;
        [block.across, block.up, block.toward] =
            [axes.x_axis, axes.y_axis, axes.z_axis].map(|axis| axis.as_vec3());
        let centre_m = axes.transpose() * (centre - sight.scene.camera.position);
        block.boxes[index] = centre_m.extend(half_m).as_vec4();
        (index..MOST_CASCADES).for_each(|later| block.ends_m[later] = end_m as f32);
    }
    Cascades { texels: plan.texels as f32, ..block }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shader_reads_the_cascades_as_they_are_written() {
        let shader = "render/shadows/banks.wgsl";
        uniforms::assert_twins(shader, "Cascades", Cascades::FIELDS, size_of::<Cascades>());
        let source = landloom_gpu::Shaders::embedded().load(shader).unwrap();
        for constant in [
            format!("CASCADE_BLEND_START = {:?};", cascade::BLEND_START),
            format!("BANK_CORNERS = {}u;", banks::CORNERS),
        ] {
            assert!(source.text().contains(&constant), "{constant}");
        }
    }
}
