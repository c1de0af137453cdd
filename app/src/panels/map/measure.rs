//! The measuring tool: a path on the map, its figures, and its height profile.

use egui::{CursorIcon, Id, Key, LayerId, Order, Painter, Pos2, Response, Ui, vec2};
use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_engine::World;
use lucide_icons::Icon;

use super::lens::Placed;
use super::marks::REACH;
use super::profile::{Profile, Station};
use super::profile_graph;
use crate::viewport::Viewport;
use crate::widgets::{self, Fold, theme};

const ADVICE: &str = "Click two or more points, on the map or in the 3D view. On the map, drag one to \
                      move it, or right-click to remove it.";

#[derive(Default)]
pub struct Measure {
    /// Whether a click adds a point.
    in_hand: bool,
    points_m: Vec<DVec2>,
    /// The point that is being dragged.
    held: Option<usize>,
    profile: Option<Profile>,
    /// What the profile was made from.
    followed: Option<(Vec<DVec2>, landloom_engine::Key, bool)>,
    /// The place that the pointer picks out on the profile.
    pointed: Option<Station>,
}

impl Measure {
    pub fn is_in_hand(&self) -> bool {
        self.in_hand
    }

    /// Taking the tool up starts a new path. Putting it down leaves the path on show.
    pub fn toggle(&mut self) {
        if !self.in_hand {
            *self = Self::default();
        }
        self.in_hand ^= true;
    }

    /// Adds, drags or removes a point. Returns whether that used the pointer.
    pub fn take_input(
        &mut self,
        ui: &Ui,
        canvas: &Response,
        placed: Placed,
        world: &World,
    ) -> bool {
        // The world may have shrunk.
        if !self.points_m.iter().all(|&at_m| world.ground.layout.contains(at_m.into())) {
            self.points_m.clear();
        }
        let point_at = |at: Pos2| {
            self.points_m
                .iter()
                .rposition(|&at_m| placed.screen_from_world(at_m).distance(at) <= REACH)
        };
        let hovered = canvas.hover_pos().and_then(point_at);
        if canvas.drag_started() {
            self.held = ui.input(|input| input.pointer.press_origin()).and_then(point_at);
        }
        self.held = self.held.filter(|&index| canvas.dragged() && index < self.points_m.len());
        if hovered.or(self.held).is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::Move);
        }
        let Some(at_m) = canvas.interact_pointer_pos().map(|at| placed.on_world(at)) else {
            return false;
        };
        match (self.held, hovered) {
            (Some(index), _) => self.points_m[index] = at_m,
            (_, Some(index)) if canvas.secondary_clicked() => _ = self.points_m.remove(index),
            _ if self.in_hand && canvas.clicked() => self.points_m.push(at_m),
            _ => return false,
        }
        true
    }

    /// Draws the path on the map.
    pub fn paint(&self, painter: &Painter, placed: Placed) {
        let points: Vec<_> =
            self.points_m.iter().map(|&at_m| placed.screen_from_world(at_m)).collect();
        let pointed = self.pointed.map(|station| placed.screen_from_world(station.at_m));
        paint_path(painter, &points, &points, pointed);
    }

    /// Drapes the path over the 3D view, and takes points from clicks there.
    pub fn show_in_viewport(&mut self, ui: &Ui, viewport: &Viewport, world: &World) {
        if let Some(at) = viewport.under_cursor().filter(|_| self.in_hand) {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
            if ui.input(|input| input.pointer.primary_clicked()) {
                self.points_m.push(at.xz());
                ui.ctx().request_repaint();
            }
        }
        self.in_hand &=
            !(viewport.has_keyboard && ui.input(|input| input.key_pressed(Key::Escape)));

        let layer = LayerId::new(Order::Background, Id::unique("measured path"));
        let painter = ui.ctx().layer_painter(layer).with_clip_rect(viewport.rect());
        let project = |at_m: DVec2, top_m: f64| viewport.project(DVec3::new(at_m.x, top_m, at_m.y));
        let stations = self.profile.as_ref().map_or(&[][..], |profile| &profile.stations);
        let thinned =
            stations.iter().step_by(stations.len().div_ceil(400).max(1)).chain(stations.last());
        let draped: Vec<_> = thinned.map(|station| project(station.at_m, station.top_m)).collect();
        // The path breaks where it passes behind the camera.
        for stretch in draped.split(Option::is_none) {
            paint_path(&painter, &Vec::from_iter(stretch.iter().flatten().copied()), &[], None);
        }
        let points =
            self.points_m.iter().filter_map(|&at_m| project(at_m, world.top_at(at_m.x, at_m.y)));
        let pointed = self.pointed.and_then(|station| project(station.at_m, station.top_m));
        paint_path(&painter, &[], &Vec::from_iter(points), pointed);
    }

    /// The figures and the profile, while there is something to measure.
    pub fn show(&mut self, ui: &mut Ui, world: &World) {
        let wanted = Some((self.points_m.clone(), world.ground.key, world.drainage.is_some()));
        if self.followed != wanted {
            (self.profile, self.followed) = (Profile::along(&self.points_m, world), wanted);
        }
        let was_pointed = self.pointed.take().map(|station| station.along_m);
        if self.points_m.is_empty() && !self.in_hand {
            return;
        }
        let (header, open) =
            widgets::fold(ui, "Measurement", "Map › Measurement", Fold::OpenGroup, false);
        let corner =
            header.rect.with_min_x(header.rect.right() - theme::ROW - 1.0).shrink2(vec2(0.0, 1.0));
        let mut corner = ui.new_child(egui::UiBuilder::new().max_rect(corner));
        if widgets::icon_button(&mut corner, Icon::X, "Clear the measurement").clicked() {
            *self = Self::default();
            return ui.ctx().request_repaint();
        }
        match &self.profile {
            _ if !open => {}
            None => _ = widgets::hint(ui, ADVICE),
            Some(profile) => {
                self.pointed = profile_graph::plot(ui, profile);
                profile_graph::list_figures(ui, profile);
            }
        }
        ui.add_space(theme::GAP);
        // The map has already been drawn.
        if was_pointed != self.pointed.map(|station| station.along_m) {
            ui.ctx().request_repaint();
        }
    }
}

fn paint_path(painter: &Painter, line: &[Pos2], points: &[Pos2], pointed: Option<Pos2>) {
    for stroke in [(3.5, theme::GLASS), (1.75, theme::ACCENT)] {
        painter
            .extend(line.windows(2).map(|leg| egui::Shape::line_segment([leg[0], leg[1]], stroke)));
    }
    for &at in points {
        painter.circle(at, 3.5, theme::ACCENT, (1.5, theme::GLASS));
    }
    if let Some(at) = pointed {
        painter.circle(at, 3.5, theme::TEXT, (1.5, theme::GLASS));
    }
}
