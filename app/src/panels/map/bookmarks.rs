//! Camera bookmarks. They are part of the recipe, so they are saved and undone with it.

use egui::{Align, Align2, Id, Layout, Role, Sense, Ui, WidgetInfo, vec2};
use landloom_engine::Camera;
use landloom_engine::recipe::Bookmark;
use lucide_icons::Icon;

use crate::editor::Workspace;
use crate::session::Command;
use crate::widgets::quantity::tidy;
use crate::widgets::{self, Fold, theme};

/// The camera that a bookmark holds.
pub fn camera(bookmark: &Bookmark) -> Camera {
    let mut camera =
        Camera::new(bookmark.position_m.into(), bookmark.yaw_degrees, bookmark.pitch_degrees);
    camera.fov_degrees = bookmark.fov_degrees;
    camera
}

/// Bookmarks the present view, and returns the name that it was given.
pub fn add(workspace: &mut Workspace) -> String {
    let bookmarks = &workspace.session.recipe().bookmarks;
    let mut names = (bookmarks.len() + 1..).map(|number| format!("View {number}"));
    let name =
        names.find(|name| bookmarks.iter().all(|other| other.name != *name)).unwrap_or_default();
    let bookmark = capture(name.clone(), workspace.viewport.camera());
    change(workspace, format!("Bookmark {name}"), |all| all.push(bookmark));
    name
}

/// Goes to the bookmark after the one on show, or else to the first.
pub fn go_to_next(workspace: &mut Workspace) {
    let (bookmarks, shown) = (&workspace.session.recipe().bookmarks, workspace.viewport.camera());
    let present = bookmarks.iter().rposition(|bookmark| is_shown(bookmark, shown));
    match bookmarks.iter().cycle().nth(present.map_or(0, |index| index + 1)) {
        Some(next) => workspace.viewport.set_camera(camera(next)),
        None => workspace.toasts.warn("There are no bookmarks yet. B makes one."),
    }
}

/// Rounded, so that the recipe stays readable.
fn capture(name: String, camera: Camera) -> Bookmark {
    let mut bookmark = Bookmark::default();
    bookmark.name = name;
    bookmark.position_m = camera.position.to_array().map(|metres| tidy(metres, 2));
    bookmark.yaw_degrees = tidy(camera.yaw_degrees.rem_euclid(360.0), 2);
    bookmark.pitch_degrees = tidy(camera.pitch_degrees, 2);
    bookmark.fov_degrees = tidy(camera.fov_degrees, 2);
    bookmark
}

/// The height is left out, since ground that has risen lifts the camera.
fn is_shown(bookmark: &Bookmark, shown: Camera) -> bool {
    let [ours, theirs] =
        [camera(bookmark), shown].map(|camera| (camera.position.with_y(0.0), camera.forward()));
    ours.0.abs_diff_eq(theirs.0, 0.01) && ours.1.abs_diff_eq(theirs.1, 1e-3)
}

fn change(workspace: &mut Workspace, label: String, change: impl FnOnce(&mut Vec<Bookmark>)) {
    let mut recipe = workspace.session.recipe().clone();
    change(&mut recipe.bookmarks);
    workspace.apply(Command::replace(label, recipe));
}

/// The list of bookmarks.
#[derive(Default)]
pub(super) struct List {
    /// The one whose name is being typed.
    renaming: Option<usize>,
}

impl List {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        if !widgets::fold(ui, "Bookmarks", "Map › Bookmarks", Fold::OpenGroup, false).1 {
            return;
        }
        for (index, bookmark) in workspace.session.recipe().bookmarks.clone().iter().enumerate() {
            let size = vec2(ui.available_width(), theme::ROW);
            ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                self.row(ui, workspace, index, bookmark);
            });
        }
        let button = widgets::labelled_button(ui, Icon::BookmarkPlus, "Bookmark this view");
        if button.on_hover_text("B. Shift+B goes to the next bookmark.").clicked() {
            add(workspace);
        }
        ui.add_space(2.0);
    }

    /// Added from right to left.
    fn row(&mut self, ui: &mut Ui, workspace: &mut Workspace, index: usize, bookmark: &Bookmark) {
        let (name, shown) = (&bookmark.name, workspace.viewport.camera());
        let field = Id::unique(("bookmark name", index));
        if widgets::icon_button(ui, Icon::Trash2, &format!("Delete {name}")).clicked() {
            self.renaming = None;
            change(workspace, format!("Delete bookmark {name}"), |all| drop(all.remove(index)));
        }
        if widgets::icon_button(ui, Icon::Camera, &format!("Move {name} to this view")).clicked() {
            let moved = capture(name.clone(), shown);
            change(workspace, format!("Move bookmark {name}"), |all| all[index] = moved);
        }
        let mut rename =
            widgets::icon_button(ui, Icon::Pencil, &format!("Rename {name}")).clicked();

        if self.renaming == Some(index) {
            let (_, typed) =
                widgets::committed_text(ui, field, name, "Bookmark's name", ui.available_width());
            if !ui.memory(|memory| memory.has_focus(field)) {
                self.renaming = None;
            }
            if let Some(typed) = typed.filter(|typed| !typed.trim().is_empty()) {
                change(workspace, format!("Rename bookmark {name}"), |all| {
                    all.iter_mut()
                        .skip(index)
                        .take(1)
                        .for_each(|one| one.name = typed.trim().to_owned());
                });
            }
        } else {
            let button = name_button(ui, index + 1, name, is_shown(bookmark, shown));
            rename |= button.double_clicked();
            if button.clicked() {
                workspace.viewport.set_camera(camera(bookmark));
                ui.ctx().request_repaint();
            }
        }
        if rename {
            self.renaming = Some(index);
            widgets::focus_and_select(ui.ctx(), field, [0, name.chars().count()]);
        }
    }
}

fn name_button(ui: &mut Ui, number: usize, name: &str, is_shown: bool) -> egui::Response {
    let (rect, button) =
        ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW), Sense::click());
    button.widget_info(|| {
        WidgetInfo::selected(Role::Button, true, is_shown, format!("Go to {name}"))
    });
    if is_shown || button.hovered() || button.has_focus() {
        let fill = if is_shown { theme::ACCENT_FILL } else { theme::FIELD_HOVER };
        ui.painter().rect_filled(rect, theme::RADIUS, fill);
    }
    let at = rect.left_center() + vec2(theme::ROW / 2.0, 0.0);
    ui.painter().text(at, Align2::CENTER_CENTER, format!("{number}"), theme::small(), theme::LABEL);
    widgets::fitted_text(
        ui,
        rect.with_min_x(rect.left() + theme::ROW),
        Align2::LEFT_CENTER,
        name,
        theme::TEXT,
    );
    button
}
