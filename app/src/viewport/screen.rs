//! The texture that the renderer draws into and egui shows.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::mutex::RwLock;
use egui::{Context, TextureId};
use landloom_engine::recipe::{Look, Quality, Render};
use landloom_engine::{
    Camera, Gpu, Overlay, Recipe, Renderer, Scene, ShaderError, Shaders, StreamStats, World,
};

use crate::session::output_keys;

/// The pixels that a software adapter draws while anything moves.
const DRAFT_PIXELS: f32 = 130_000.0;
/// How long nothing must have moved before it draws them all.
const REST: Duration = Duration::from_millis(250);
/// How often it then looks whether their tiles have come.
const TILE_POLL: Duration = Duration::from_millis(40);

/// Everything that decides the picture.
#[derive(Clone)]
pub struct Subject {
    pub world: World,
    pub recipe: Recipe,
    pub camera: Camera,
    pub overlay: Overlay,
    /// Whether it will soon be replaced: the world is a preview, or a slider is held.
    pub is_fleeting: bool,
    /// Whether the world is a preview, which is gone before its tiles could be made.
    pub is_preview: bool,
    /// In physical pixels.
    pub size: [u32; 2],
}

impl Subject {
    fn scene<'a>(&'a self, render: &'a Render) -> Scene<'a> {
        let mut scene = Scene::new(&self.world, &self.recipe, self.camera);
        (scene.overlay, scene.render, scene.streams) = (self.overlay, render, !self.is_preview);
        scene
    }

    fn looks_like(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.recipe, &other.recipe);
        Arc::ptr_eq(&self.world.ground, &other.world.ground)
            && output_keys(&self.world) == output_keys(&other.world)
            && (self.is_fleeting, self.is_preview) == (other.is_fleeting, other.is_preview)
            && ours.look == theirs.look
            && (self.camera, self.overlay, self.size) == (other.camera, other.overlay, other.size)
            && (&ours.sky, &ours.render, &ours.shader)
                == (&theirs.sky, &theirs.render, &theirs.shader)
    }
}

struct Target {
    view: wgpu::TextureView,
    size: [u32; 2],
    id: TextureId,
}

/// The viewport's renderer and its last picture.
pub struct Screen {
    /// The window's device.
    pub gpu: Gpu,
    renderer: Renderer,
    egui: Arc<RwLock<egui_wgpu::Renderer>>,
    target: Option<Target>,
    drawn: Option<Subject>,
    /// When the picture was drawn, if it is only a draft.
    drafted: Option<Instant>,
    tiles: StreamStats,
    pictures_drawn: u64,
}

impl Screen {
    pub fn new(
        gpu: Gpu,
        shaders: &Shaders,
        egui: Arc<RwLock<egui_wgpu::Renderer>>,
    ) -> Result<Self, ShaderError> {
        let renderer = Renderer::new(&gpu, shaders)?;
        Ok(Self {
            gpu,
            renderer,
            egui,
            target: None,
            drawn: None,
            drafted: None,
            tiles: StreamStats::default(),
            pictures_drawn: 0,
        })
    }

    /// Draws with other shaders from now on. On an error, nothing changes.
    pub fn reload_shaders(&mut self, shaders: &Shaders) -> Result<(), ShaderError> {
        self.renderer.reload_shaders(shaders)?;
        // A parameter's default can change without any pipeline changing.
        self.drawn = None;
        Ok(())
    }

    /// Keeps the grounds' images as their files have them, and gives the faults that are new.
    pub fn follow_images(&mut self, ctx: &Context, look: &Look, folder: &Path) -> Vec<String> {
        // Images may lie in any folders, which need not exist yet, so they are polled.
        const POLL: Duration = Duration::from_millis(500);
        if look.grounds.iter().any(|(_, ground)| ground.has_images()) {
            ctx.request_repaint_after(POLL);
        }
        let known: Vec<_> = self.renderer.image_errors().cloned().collect();
        if self.renderer.load_images(look, folder) {
            self.drawn = None;
        }
        let new = self.renderer.image_errors().filter(|error| !known.contains(error));
        new.map(ToString::to_string).collect()
    }

    /// The colour in the middle of the last picture.
    #[cfg(test)]
    pub fn middle_pixel(&self) -> [u8; 3] {
        let target = self.target.as_ref().unwrap();
        let rgba = self.renderer.read(target.view.texture()).unwrap();
        let [width, height] = target.size.map(|side| side as usize);
        std::array::from_fn(|channel| rgba[(height / 2 * width + width / 2) * 4 + channel])
    }

    /// The last picture.
    pub fn texture(&self) -> Option<TextureId> {
        self.target.as_ref().map(|target| target.id)
    }

    /// The last picture's size.
    #[cfg(test)]
    pub fn size_px(&self) -> Option<[u32; 2]> {
        self.target.as_ref().map(|target| target.size)
    }

    /// How many pictures have been drawn.
    #[cfg(test)]
    pub fn pictures_drawn(&self) -> u64 {
        self.pictures_drawn
    }

    /// The state of the tiles.
    pub fn tiles(&self) -> StreamStats {
        self.tiles
    }

    /// False while the picture is to be drawn again, larger or with more tiles.
    pub fn is_settled(&self) -> bool {
        self.drafted.is_none() && self.tiles.is_settled()
    }

    /// Draws, if the picture would differ from the last. While `busy`, a draft stays a draft.
    pub fn update(&mut self, ctx: &Context, subject: Subject, busy: bool) {
        let changed = !self.drawn.as_ref().is_some_and(|drawn| drawn.looks_like(&subject));
        let [width, height] = subject.size.map(|side| side as f32);
        let draft_scale = (DRAFT_PIXELS / (width * height)).sqrt();
        if changed && self.gpu.is_software() && draft_scale < 1.0 {
            self.draw(subject, draft_scale);
            self.drafted = Some(Instant::now());
        } else if changed || self.is_due(&subject, busy) {
            self.draw(subject, 1.0);
            self.drafted = None;
        }
        match self.drafted {
            Some(at) if !busy => {
                ctx.request_repaint_after(REST.saturating_sub(at.elapsed()).max(TILE_POLL));
            }
            None if !self.tiles.is_settled() => ctx.request_repaint(),
            _ => {}
        }
    }

    /// Whether to draw an unchanged subject again. A full picture takes a software adapter
    /// seconds, so it draws just one, when all of the tiles are there.
    fn is_due(&mut self, subject: &Subject, busy: bool) -> bool {
        let Some(at) = self.drafted else { return !self.tiles.is_settled() };
        if busy || at.elapsed() < REST {
            return false;
        }
        let render = self.settings(subject);
        self.tiles = self.renderer.preload(&subject.scene(&render), self.scaled(subject, 1.0));
        self.tiles.is_settled()
    }

    fn scaled(&self, subject: &Subject, scale: f32) -> [u32; 2] {
        let longest = self.gpu.device.limits().max_texture_dimension_2d;
        subject.size.map(|side| ((side as f32 * scale).round() as u32).clamp(1, longest))
    }

    fn settings(&self, subject: &Subject) -> Render {
        let mut render = subject.recipe.render.clone();
        // The window waits while a software adapter bakes the shadows of new ground or a new sun.
        if subject.is_fleeting && self.gpu.is_software() {
            render.quality = Quality::Low;
        }
        render
    }

    fn draw(&mut self, subject: Subject, scale: f32) {
        let size = self.scaled(&subject, scale);
        let target = match self.target.take() {
            Some(target) if target.size == size => target,
            old => self.new_target(size, old.map(|old| old.id)),
        };
        let render = self.settings(&subject);
        self.tiles = self.renderer.draw(&subject.scene(&render), &target.view, size).tiles;
        self.pictures_drawn += 1;
        (self.target, self.drawn) = (Some(target), Some(subject));
    }

    fn new_target(&self, size: [u32; 2], id: Option<TextureId>) -> Target {
        let (device, filter) = (&self.gpu.device, wgpu::FilterMode::Linear);
        let view = canvas(&self.gpu, size);
        let mut egui = self.egui.write();
        let id = match id {
            Some(id) => {
                egui.update_egui_texture_from_wgpu_texture(device, &view, filter, id);
                id
            }
            None => egui.register_native_texture(device, &view, filter),
        };
        Target { view, size, id }
    }
}

/// A texture for the renderer to draw into.
pub fn canvas(gpu: &Gpu, size: [u32; 2]) -> wgpu::TextureView {
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some("viewport"),
        size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: Renderer::FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT
            | wgpu::TextureUsages::TEXTURE_BINDING
            | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}
