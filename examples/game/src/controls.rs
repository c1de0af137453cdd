//! The keys and the mouse.

use std::collections::HashSet;

use landloom_engine::prelude::*;
use winit::event::WindowEvent;
use winit::keyboard::{KeyCode, PhysicalKey};

const DEGREES_PER_PIXEL: f64 = 0.25;

#[derive(Default)]
pub struct Controls {
    pub quits: bool,
    held: HashSet<KeyCode>,
    has_been_used: bool,
    pointer: DVec2,
    is_dragging: bool,
    dragged: DVec2,
}

impl Controls {
    pub fn take(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::CloseRequested => self.quits = true,
            WindowEvent::Focused(false) => self.held.clear(),
            WindowEvent::MouseInput { state, .. } => self.is_dragging = state.is_pressed(),
            WindowEvent::CursorMoved { position, .. } => {
                let pointer = DVec2::new(position.x, position.y);
                if self.is_dragging {
                    self.dragged += pointer - self.pointer;
                }
                self.pointer = pointer;
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                let PhysicalKey::Code(key) = event.physical_key else { return };
                if event.state.is_pressed() {
                    self.held.insert(key);
                    self.has_been_used = true;
                    self.quits |= key == KeyCode::Escape;
                } else {
                    self.held.remove(&key);
                }
            }
            _ => {}
        }
    }

    /// How far the camera was dragged since the last call: right, and down.
    pub fn take_turn_degrees(&mut self) -> DVec2 {
        std::mem::take(&mut self.dragged) * DEGREES_PER_PIXEL
    }

    /// What the keys ask for, as seen from a camera. There is nothing before the first key.
    pub fn input(&self, yaw_degrees: f64) -> Option<WalkerInput> {
        let holds = |key| self.held.contains(&key);
        let axis = |plus, minus| f64::from(holds(plus)) - f64::from(holds(minus));
        let (forward, right) =
            (axis(KeyCode::KeyW, KeyCode::KeyS), axis(KeyCode::KeyD, KeyCode::KeyA));
        let input = WalkerInput::relative(yaw_degrees, forward, right)
            .running(holds(KeyCode::ShiftLeft))
            .jumping(holds(KeyCode::Space));
        self.has_been_used.then_some(input)
    }
}
