//! The frames that are drawn unseen, so that the first that is seen has nothing left to make.

use landloom_sim::Moment;
use landloom_stream::Pace;

use crate::plumbing::texture;
use crate::{Overlay, Renderer, Scene};

/// The headings in the camera's turn.
const HEADINGS: u32 = 8;

/// A warm-up under way. Call [`WarmUp::step`] between the frames of a progress screen.
///
/// [`Renderer::new`] has made the pipelines. This uploads and bakes every texture, then draws a
/// full turn of the camera, through rain, snow and lightning, since some drivers finish a pipeline
/// only when it first draws.
#[derive(Debug, Default)]
pub struct WarmUp {
    steps_done: u32,
    target: Option<wgpu::TextureView>,
}

impl WarmUp {
    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.steps_done as f32 / (HEADINGS + 1) as f32
    }

    /// Whether every step is done.
    pub fn is_done(&self) -> bool {
        self.steps_done > HEADINGS
    }

    /// Draws one frame of the warm-up, for a view of `size` that will open on `scene`.
    pub fn step(&mut self, renderer: &mut Renderer, scene: &Scene, size: [u32; 2]) {
        if self.is_done() {
            return;
        }
        let longest = renderer.gpu.device.limits().max_texture_dimension_2d;
        let size = size.map(|side| side.clamp(1, longest));
        self.target.take_if(|view| [view.texture().width(), view.texture().height()] != size);
        let target = self.target.get_or_insert_with(|| {
            texture::drawable(&renderer.gpu, "warm-up", size, Renderer::FORMAT, false)
        });

        let mut scene = *scene;
        scene.is_warm_up = true;
        scene.camera.yaw_degrees += 360.0 * f64::from(self.steps_done) / f64::from(HEADINGS);
        let mut state = scene.moment.current;
        let weather = &mut state.weather;
        match self.steps_done {
            1 => (weather.rain, weather.wetness, weather.lightning.flash) = (1.0, 1.0, 1.0),
            2 => (weather.snowfall, weather.snow_cover, weather.fog) = (1.0, 1.0, 1.0),
            3 => scene.overlay = Overlay::Rings,
            _ => {}
        }
        scene.moment = Moment::still(state);
        // The turn ends where it began, and that frame waits for its tiles.
        let pace = if self.steps_done == HEADINGS { Pace::Complete } else { Pace::Ready };
        renderer.draw_at(Some(pace), &scene, target, size);

        self.steps_done += 1;
        if self.is_done() {
            self.target = None;
            renderer.profiler_mut().clear();
        }
    }
}

impl Renderer {
    /// Runs a whole [`WarmUp`], for a host with no progress screen.
    pub fn warm_up(&mut self, scene: &Scene, size: [u32; 2]) {
        let mut warm_up = WarmUp::default();
        while !warm_up.is_done() {
            warm_up.step(self, scene, size);
        }
    }
}
