//! Bakes the land's shadows out to the horizon, a strip a frame.
//!
//! Strips gather out of sight and are shown together, so there is never a seam. The map holds the
//! skyline's angle, so shadows follow the light's height at once and only its heading lags.

use glam::Vec3;
use landloom_base::Key;
use landloom_gpu::Gpu;
use wgpu::{LoadOp, TextureFormat, TextureView};

use super::CRESTS_BINDING;
use crate::land::BAKED_FORMAT;
use crate::plumbing::groups::{FILTERED, Layout, block};
use crate::plumbing::job::Job;
use crate::plumbing::passes::{Depth, Passes, onto};
use crate::plumbing::texture;
use crate::plumbing::upload::Uniform;
use crate::sight::Sight;

const SHADER: &str = "render/skyline.wgsl";
const FORMAT: TextureFormat = TextureFormat::Rg16Float;
/// The frames that a bake takes, by quality.
const STRIPS: [u32; 3] = [2, 6, 12];
/// Less than a texel at the far end of any shadow.
const UNSEEN_RADIANS: f32 = 5e-4;

static TOWARD: Layout = Layout { label: "skyline", runs: &[(0, &[block::<[f32; 4]>()])] };
static FINISHED: Layout = Layout { label: "finished skyline", runs: &[(1, &[FILTERED])] };
pub static BAKE: Job = Job { groups: &[&TOWARD], ..Job::fill(SHADER, "bake_skyline", &[FORMAT]) };
pub static SHOW: Job = Job {
    groups: &[&FINISHED],
    write_mask: wgpu::ColorWrites::RED,
    ..Job::fill(SHADER, "show_skyline", &[BAKED_FORMAT, TextureFormat::R16Float])
};

pub struct Skyline {
    /// The light that is being baked for, or that last was.
    toward: Vec3,
    block: Uniform<[f32; 4]>,
    /// Where strips gather, and the distances to the crests on show.
    maps: Option<[TextureView; 2]>,
    shader: Option<Key>,
    /// The next strip of a bake under way.
    strip: Option<u32>,
    is_behind: bool,
}

impl Skyline {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            toward: Vec3::ZERO,
            block: Uniform::new(gpu, "skyline"),
            maps: None,
            shader: None,
            strip: None,
            is_behind: false,
        }
    }

    pub fn crests(&self) -> Option<&TextureView> {
        self.maps.as_ref().map(|[_, crests]| crests)
    }

    pub fn is_settled(&self) -> bool {
        self.strip.is_none() && !self.is_behind
    }

    pub fn bake(&mut self, passes: &mut Passes, sight: &Sight, land_was_baked: bool) {
        let (light, wanted) = (&sight.land.light, sight.state.sky.key_direction);
        let size = light.texture().size();
        self.maps.take_if(|[gathered, _]| gathered.texture().size() != size);
        let shader = passes.inputs(&BAKE);
        let is_lost = land_was_baked || self.maps.is_none() || self.shader != shader;
        let is_inexact = self.toward != wanted || self.strip.is_some();
        let at_once = is_lost || (sight.history_is_void && is_inexact);
        let shines = sight.state.sky.key.max_element() > 0.0;
        let has_left = |toward: Vec3| shines && toward.distance(wanted) > UNSEEN_RADIANS;
        if at_once || (self.strip.is_none() && has_left(self.toward)) {
            (self.toward, self.shader, self.strip) = (wanted, shader, Some(0));
            self.block.write(passes.gpu, &wanted.extend(0.0).to_array());
        }
        self.is_behind = has_left(self.toward);
        let Some(strip) = self.strip else { return };

        let [gathered, crests] = &*self.maps.get_or_insert_with(|| {
            [FORMAT, TextureFormat::R16Float].map(|format| {
                texture::drawable(passes.gpu, "skyline", [size.width, size.height], format, false)
            })
        });
        passes.share(CRESTS_BINDING, crests.into());
        let strips = STRIPS[sight.budget.level as usize];
        let end = if at_once { strips } else { strip + 1 };
        let [top, bottom] = [strip, end].map(|strip| size.height * strip / strips);
        let toward = passes.group(&TOWARD, &[(&self.block).into()]);
        let mut pass = passes.begin(&[onto(gathered, LoadOp::Load)], Depth::None);
        pass.set_scissor_rect(0, top, size.width, bottom - top);
        passes.cover(&mut pass, &BAKE, &[&toward]);
        drop(pass);

        self.strip = (end < strips).then_some(end);
        if self.strip.is_none() {
            let finished = passes.group(&FINISHED, &[gathered.into()]);
            let targets = [light, crests].map(|target| onto(target, LoadOp::Load));
            let mut pass = passes.begin(&targets, Depth::None);
            passes.cover(&mut pass, &SHOW, &[&finished]);
        }
    }
}
