//! The map, round the camera, of where decals press down grass and small plants.

use wgpu::{BindGroup, BlendComponent, BlendState, TextureFormat, TextureView};

use super::list::{Instance, List};
use super::{IMAGES, Lie};
use crate::grass::lattice::Lattice;
use crate::ground::GroundGroups;
use crate::land::MAPS;
use crate::plumbing::groups::Resource;
use crate::plumbing::job::Job;
use crate::plumbing::passes::{CLEAR, Depth, Passes, onto};
use crate::plumbing::texture;
use crate::sight::Sight;

/// Along the side of each of its two squares, as in `pressed.wgsl`.
const TEXELS: u32 = 512;
/// A decal that is narrower than this, such as a footprint, leaves small plants standing.
pub const CLEARING_M: f64 = 0.8;
const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
const GREATER: BlendComponent = BlendComponent {
    src_factor: wgpu::BlendFactor::One,
    dst_factor: wgpu::BlendFactor::One,
    operation: wgpu::BlendOperation::Max,
};

pub static PRESS: Job = Job {
    vertex: "place_press",
    groups: &[&MAPS, &IMAGES],
    buffers: &[Some(Instance::LAYOUT)],
    blend: Some(BlendState { color: GREATER, alpha: GREATER }),
    ..Job::fill("render/decals/press.wgsl", "shade_press", &[FORMAT])
};

/// What decals press down in a frame.
pub struct Pressed {
    /// For `pressed.wgsl`.
    pub map: Resource,
    /// Changes when the small plants that are left standing may have.
    pub clearings: u64,
}

pub fn anything_grows(sight: &Sight, ground: &GroundGroups) -> bool {
    let has_blades = ground.look.any_blades && Lattice::of(sight).is_some();
    has_blades || sight.scene.world.scatter.is_some() || sight.scene.is_warm_up
}

#[derive(Default)]
pub struct Pressing {
    map: Option<TextureView>,
}

impl Pressing {
    pub fn draw(&mut self, passes: &mut Passes, groups: &[&BindGroup], list: &List) -> Pressed {
        let create =
            || texture::drawable(passes.gpu, "pressed", [2 * TEXELS, TEXELS], FORMAT, false);
        let map = &*self.map.get_or_insert_with(create);
        let mut pass = passes.begin(&[onto(map, CLEAR)], Depth::None);
        passes.set(&mut pass, &PRESS, groups);
        list.draw(passes, &mut pass, Lie::Draped, 12);
        Pressed { map: map.into(), clearings: list.clearings }
    }
}

#[test]
fn the_shader_agrees_on_the_sizes() {
    let shader = include_str!("../../../../../shaders/render/decals/pressed.wgsl");
    assert!(shader.contains(&format!("PRESSED_TEXELS = {TEXELS}.0;")));
    assert!(shader.contains(&format!("CLEARING_M = {CLEARING_M};")));
}
