//! Turns the keyboard and the mouse into what the player wants.

use egui::{Context, CursorGrab, CursorIcon, Event, InputState, Key, Pos2, ViewportCommand};
use glam::DVec2;

const DEGREES_A_COUNT: f64 = 0.1;
const DEGREES_A_DRAGGED_POINT: f64 = 0.25;
const ARROW_DEGREES_A_SECOND: f64 = 130.0;
/// Tablets, virtual machines and remote desktops give places as motion, far larger than any mouse's.
const LARGEST_COUNT: f32 = 2500.0;
/// The window does not say when a grab fails, so it is given up after so many frames that doubt it.
const DOUBTS: u32 = 5;

/// What the player asks for in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wish {
    /// To the right and ahead, each from -1 to 1.
    pub stride: DVec2,
    /// To the right and up.
    pub turn_degrees: DVec2,
    /// The wheel's turn toward the figure.
    pub nearer_points: f64,
    pub runs: bool,
    pub jumps: bool,
    pub strikes: bool,
    pub switches_view: bool,
    pub restarts: bool,
}

/// What the mouse is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mouse {
    /// It is to be held from the next frame.
    #[default]
    Wanted,
    /// It is hidden and held in the window, and its motion turns the view.
    Held,
    /// It was let go, until the next click.
    Free,
    /// It cannot be held here, so a drag turns the view.
    Refused,
}

/// The state of the mouse.
#[derive(Default)]
pub struct Controls {
    pub mouse: Mouse,
    doubts: u32,
    /// Where the cursor was taken from.
    held_from: Option<Pos2>,
    /// Whether the button has stayed down since the click that took hold of the mouse.
    is_taking_hold: bool,
}

impl Controls {
    /// Reads a frame that took `frame_s`, in a view whose middle is `centre`.
    pub fn read(&mut self, ctx: &Context, centre: Pos2, frame_s: f64) -> Wish {
        let before = self.mouse;
        let wish = ctx.input(|input| {
            self.follow_mouse(input);
            self.wish(input, before, frame_s)
        });
        match (before == Mouse::Held, self.mouse == Mouse::Held) {
            (false, true) => {
                self.held_from = ctx.input(|input| input.pointer.latest_pos());
                hold(ctx, centre);
            }
            (true, false) => let_go(ctx),
            _ => {}
        }
        if self.mouse == Mouse::Held {
            ctx.set_cursor_icon(CursorIcon::None);
        }
        wish
    }

    /// Puts the cursor back where it was taken from.
    pub fn finish(&self, ctx: &Context) {
        if self.mouse == Mouse::Held {
            let_go(ctx);
            self.held_from
                .inspect(|&at| ctx.send_viewport_cmd(ViewportCommand::CursorPosition(at)));
        }
    }

    fn follow_mouse(&mut self, input: &InputState) {
        let pointer = &input.pointer;
        let is_doubtful = !pointer.has_pointer() || pointer.delta() != egui::Vec2::ZERO;
        self.doubts = if pointer.motion().is_some_and(|by| by != egui::Vec2::ZERO) {
            0
        } else {
            self.doubts + u32::from(is_doubtful)
        };
        let is_wild = |event: &Event| matches!(event, Event::MouseMoved(by) if by.abs().max_elem() > LARGEST_COUNT);
        let tabbed = input.key_pressed(Key::Tab) && !input.modifiers.alt;
        let lost_focus = input.events.contains(&Event::WindowFocused(false));
        self.is_taking_hold &= pointer.primary_down();
        self.mouse = match self.mouse {
            Mouse::Held if tabbed || lost_focus => Mouse::Free,
            Mouse::Held if self.doubts > DOUBTS || input.events.iter().any(is_wild) => {
                Mouse::Refused
            }
            Mouse::Held => Mouse::Held,
            mouse if mouse == Mouse::Wanted || tabbed => Mouse::Held,
            Mouse::Free if pointer.primary_pressed() => {
                self.is_taking_hold = true;
                Mouse::Held
            }
            mouse => mouse,
        };
        if self.mouse != Mouse::Held {
            self.doubts = 0;
        }
    }

    fn wish(&self, input: &InputState, before: Mouse, frame_s: f64) -> Wish {
        // A tap may begin and end within one slow frame.
        let held = |key| input.key_down(key) || input.key_pressed(key);
        let axis = |more, less| f64::from(held(more)) - f64::from(held(less));
        let tapped = |wanted| {
            let is_tap = |event: &Event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if *key == wanted);
            input.events.iter().any(is_tap)
        };
        let pointer = &input.pointer;
        let (moved, degrees, clicks) = match (before, self.mouse) {
            (Mouse::Held, Mouse::Held) => {
                let is_down = pointer.primary_down() || pointer.primary_pressed();
                (pointer.motion(), DEGREES_A_COUNT, is_down && !self.is_taking_hold)
            }
            (_, Mouse::Refused) => {
                let dragged = pointer.is_decidedly_dragging().then(|| pointer.delta());
                (dragged, DEGREES_A_DRAGGED_POINT, pointer.primary_clicked())
            }
            _ => (None, 0.0, false),
        };
        let moved = moved.unwrap_or_default();
        let arrows =
            DVec2::new(axis(Key::ArrowRight, Key::ArrowLeft), axis(Key::ArrowUp, Key::ArrowDown));
        Wish {
            stride: DVec2::new(axis(Key::D, Key::A), axis(Key::W, Key::S)),
            turn_degrees: DVec2::new(moved.x.into(), (-moved.y).into()) * degrees
                + arrows * DVec2::new(1.0, 0.6) * ARROW_DEGREES_A_SECOND * frame_s,
            nearer_points: input.smooth_scroll_delta().y.into(),
            runs: input.modifiers.shift,
            jumps: held(Key::Space),
            strikes: clicks || held(Key::E),
            switches_view: tapped(Key::V),
            restarts: tapped(Key::R),
        }
    }
}

fn hold(ctx: &Context, centre: Pos2) {
    ctx.send_viewport_cmd(ViewportCommand::CursorPosition(centre));
    // X11 can only confine it and macOS only lock it. Each keeps what it can do.
    for grab in [CursorGrab::Locked, CursorGrab::Confined] {
        ctx.send_viewport_cmd(ViewportCommand::CursorGrab(grab));
    }
}

fn let_go(ctx: &Context) {
    ctx.send_viewport_cmd(ViewportCommand::CursorGrab(CursorGrab::None));
}
