//! Turns the mouse and the keyboard into camera moves.

use egui::{Key, PointerButton, Pos2, Response, Ui};
use glam::{DVec2, DVec3};
use landloom_engine::{Camera, World};

use super::{navigation, ray_through};

const ORBIT_DEGREES_A_POINT: f64 = 0.3;
const LOOK_DEGREES_A_POINT: f64 = 0.12;
/// One notch of a wheel, 40 points, covers about a seventh of the way.
const ZOOM_A_POINT: f64 = 0.004;
const SPRINT: f64 = 4.0;

#[derive(Clone, Copy)]
enum Drag {
    Orbit(DVec3),
    Pan(DVec3),
    Look,
    /// A tool has it.
    Taken,
}

/// The move in progress.
#[derive(Default)]
pub struct Controls {
    drag: Option<Drag>,
    /// When the last step of a flight was taken, on egui's clock.
    flown: Option<f64>,
}

impl Controls {
    /// The camera after this frame's drag and wheel.
    pub fn point(&mut self, ui: &Ui, view: &Response, mut camera: Camera, world: &World) -> Camera {
        let ray = |camera: &Camera, at: Pos2| ray_through(camera, view.rect, at);
        let mut motion = view.drag_delta();
        if !view.dragged() {
            self.drag = None;
        } else if self.drag.is_none()
            && let Some(origin) = ui.input(|input| input.pointer.press_origin())
        {
            let held = navigation::anchor(&camera, world, ray(&camera, origin));
            self.drag = Some(if view.dragged_by(PointerButton::Secondary) {
                Drag::Look
            } else if view.dragged_by(PointerButton::Middle)
                || ui.input(|input| input.modifiers.shift)
            {
                Drag::Pan(held)
            } else {
                Drag::Orbit(held)
            });
            motion = view.total_drag_delta().unwrap_or(motion);
        }
        let turn = DVec2::new(motion.x.into(), (-motion.y).into());
        if let (Some(drag), Some(at)) = (self.drag, view.interact_pointer_pos())
            && turn != DVec2::ZERO
        {
            camera = match drag {
                Drag::Orbit(pivot) => {
                    navigation::orbit(camera, pivot, turn * ORBIT_DEGREES_A_POINT)
                }
                Drag::Pan(grabbed) => navigation::pan(camera, grabbed, ray(&camera, at)),
                Drag::Look => navigation::look(camera, turn * LOOK_DEGREES_A_POINT),
                Drag::Taken => camera,
            };
        }

        let (wheel, pinch) = ui.input(|input| (input.smooth_scroll_delta().y, input.zoom_delta()));
        let factor = (f64::from(-wheel) * ZOOM_A_POINT).exp() / f64::from(pinch);
        if let Some(at) = view.hover_pos().filter(|_| factor != 1.0) {
            let target = navigation::anchor(&camera, world, ray(&camera, at));
            camera = navigation::zoom(camera, target, factor);
        }
        camera
    }

    /// Leaves the rest of this drag alone.
    pub fn yield_drag(&mut self) {
        self.drag = Some(Drag::Taken);
    }

    /// The camera after this frame's flight.
    pub fn fly(&mut self, ui: &Ui, has_keyboard: bool, camera: Camera, world: &World) -> Camera {
        /// A stalled frame must not throw the camera across the world.
        const LONGEST_STEP_S: f64 = 0.25;
        const FIRST_STEP_S: f64 = 1.0 / 60.0;
        let (wish, now) = ui.input(|input| {
            let held =
                |key| f64::from(input.key_down(key) && has_keyboard && !input.modifiers.command);
            let axes = [(Key::D, Key::A), (Key::E, Key::Q), (Key::W, Key::S)];
            let wish = DVec3::from(axes.map(|(more, less)| held(more) - held(less)));
            (
                wish.normalize_or_zero() * if input.modifiers.shift { SPRINT } else { 1.0 },
                input.time,
            )
        });
        let before = std::mem::replace(&mut self.flown, (wish != DVec3::ZERO).then_some(now));
        if self.flown.is_none() {
            return camera;
        }
        ui.ctx().request_repaint();
        let seconds = before.map_or(FIRST_STEP_S, |before| (now - before).min(LONGEST_STEP_S));
        navigation::fly(camera, world, wish, seconds)
    }

    /// The point that the camera is orbiting, if it is.
    pub fn pivot(&self) -> Option<DVec3> {
        if let Some(Drag::Orbit(pivot)) = self.drag { Some(pivot) } else { None }
    }
}
