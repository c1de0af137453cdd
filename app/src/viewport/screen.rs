//! The texture that the renderer draws into and egui shows.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::mutex::RwLock;
use egui::{Context, TextureId};
use landloom_engine::recipe::Quality;
use landloom_engine::{Camera, Gpu, Overlay, Recipe, Renderer, Scene, ShaderError, Shaders, World};

/// The pixels that a software adapter draws while anything moves.
const DRAFT_PIXELS: f32 = 130_000.0;
/// How long nothing must have moved before it draws them all.
const REST: Duration = Duration::from_millis(250);

/// Everything that decides the picture.
#[derive(Clone)]
pub struct Subject {
    pub world: World,
    pub recipe: Recipe,
    pub camera: Camera,
    pub overlay: Overlay,
    /// Whether it will soon be replaced: the world is a preview, or a slider is held.
    pub is_fleeting: bool,
    /// In physical pixels.
    pub size: [u32; 2],
}

impl Subject {
    fn looks_like(&self, other: &Self) -> bool {
        let stages = |world: &World| {
            let (field, drainage) = (world.field.as_ref(), world.drainage.as_ref());
            (Arc::as_ptr(&world.ground), field.map(Arc::as_ptr), drainage.map(Arc::as_ptr))
        };
        let (ours, theirs) = (&self.recipe, &other.recipe);
        stages(&self.world) == stages(&other.world)
            && self.is_fleeting == other.is_fleeting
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

    /// Whether the picture is to be drawn again, larger.
    pub fn is_draft(&self) -> bool {
        self.drafted.is_some()
    }

    /// Draws, if the picture would differ from the last. While `busy`, a draft stays a draft.
    pub fn update(&mut self, ctx: &Context, subject: Subject, busy: bool) {
        let changed = !self.drawn.as_ref().is_some_and(|drawn| drawn.looks_like(&subject));
        let [width, height] = subject.size.map(|side| side as f32);
        let draft_scale = (DRAFT_PIXELS / (width * height)).sqrt();
        if changed && self.gpu.is_software() && draft_scale < 1.0 {
            self.draw(subject, draft_scale);
            self.drafted = Some(Instant::now());
        } else if changed || (!busy && self.drafted.is_some_and(|at| at.elapsed() >= REST)) {
            self.draw(subject, 1.0);
            self.drafted = None;
        }
        if let Some(at) = self.drafted.filter(|_| !busy) {
            ctx.request_repaint_after(REST.saturating_sub(at.elapsed()));
        }
    }

    fn draw(&mut self, subject: Subject, scale: f32) {
        let longest = self.gpu.device.limits().max_texture_dimension_2d;
        let size =
            subject.size.map(|side| ((side as f32 * scale).round() as u32).clamp(1, longest));
        let target = match self.target.take() {
            Some(target) if target.size == size => target,
            old => self.new_target(size, old.map(|old| old.id)),
        };
        let mut scene = Scene::new(&subject.world, &subject.recipe, subject.camera);
        scene.overlay = subject.overlay;
        let mut render = subject.recipe.render.clone();
        // The window waits while a software adapter bakes the shadows of new ground or a new sun.
        if subject.is_fleeting && self.gpu.is_software() {
            render.quality = Quality::Low;
        }
        scene.render = &render;
        self.renderer.draw(&scene, &target.view, size);
        self.pictures_drawn += 1;
        (self.target, self.drawn) = (Some(target), Some(subject));
    }

    fn new_target(&self, size: [u32; 2], id: Option<TextureId>) -> Target {
        let (device, filter) = (&self.gpu.device, wgpu::FilterMode::Linear);
        let texture = device.create_texture(&wgpu::TextureDescriptor {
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
        let view = texture.create_view(&Default::default());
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
