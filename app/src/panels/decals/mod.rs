//! The Decals panel: kinds with a lit preview, and a brush that stamps them.

mod preview;

use std::path::Path;

use egui::{Align2, Sense, Ui, vec2};
use landloom_engine::decals::DecalKind;
use landloom_engine::param::Params;
use landloom_engine::recipe::{row_label, row_name};
use landloom_engine::{Disk, Files, Recipe, Renderer};
use lucide_icons::Icon;

use super::presets::preset_strip;
use super::table::{RowEditor, Table};
use super::{form, scrolled};
use crate::editor::{Action, Workspace};
use crate::session::Command;
use crate::tools::stamp::{Eraser, Stamper};
use crate::tools::toggle;
use crate::widgets::{self, Fold, NumberEdit, Scale, theme};
use preview::Previews;

pub const KINDS: Table = Table { path: "decals.kinds", noun: "decal" };

/// The Decals panel.
#[derive(Default)]
pub struct DecalsPanel {
    rows: RowEditor,
    previews: Previews,
}

impl DecalsPanel {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let kinds = workspace.session.recipe().decals.kinds.clone();
        self.previews.keep(|name| kinds.get(name).is_some());
        let open = self.rows.open_row(workspace.session.recipe()).map(|(_, name)| name);
        let stamper = workspace.tools.get::<Stamper>();
        let chosen = open.as_deref().unwrap_or(stamper.kind());
        let chosen = kinds.index_of(chosen).unwrap_or(0);
        stamper.choose(kinds.name(chosen), &kinds[chosen]);

        if let Some(name) = open {
            return self.rows.page(ui, workspace, |ui, workspace| {
                self.previews.large(ui, &name, &kinds[chosen], &files(workspace));
                ui.horizontal(|ui| tools(ui, workspace));
            });
        }
        scrolled(ui, |ui| {
            let files = files(workspace);
            widgets::card_grid(ui, kinds.len(), 76.0, |ui, index, width| {
                let (name, kind) = (kinds.name(index), &kinds[index]);
                let (ctx, label) = (ui.ctx().clone(), row_label(name));
                let picture = || self.previews.small(&ctx, name, kind, &files);
                let card = widgets::card(ui, &label, width, index == chosen, picture);
                if card.clicked() {
                    workspace.tools.get::<Stamper>().choose(name, kind);
                    workspace.tools.arm::<Stamper>();
                }
                if card.double_clicked() {
                    self.rows.open(KINDS, name);
                }
            });
            ui.horizontal(|ui| {
                tools(ui, workspace);
                let edit = widgets::labelled_button(ui, Icon::Pencil, "Edit");
                if edit.on_hover_text("Change how the chosen decal looks and lasts.").clicked() {
                    self.rows.open(KINDS, kinds.name(chosen));
                }
            });
            if widgets::fold(ui, "Brush", "Decals › Brush", Fold::OpenGroup, false).1 {
                brush(ui, workspace.tools.get());
            }
            if widgets::fold(ui, "In the world", "Decals › In the world", Fold::OpenGroup, false).1
            {
                stock(ui, workspace);
                form(ui, workspace, "decals");
            }
            ui.add_space(theme::GAP);
            if widgets::labelled_button(ui, Icon::ImagePlus, "Add from an image…").clicked() {
                workspace.request(Action::Browse(KINDS.path.to_owned()));
            }
            self.rows.add_button(ui, workspace, KINDS, kinds.name(chosen));
            preset_strip(ui, workspace, "decals");
            if widgets::labelled_button(ui, Icon::SwatchBook, "Save or choose a set…").clicked() {
                workspace.request(Action::Presets("decals"));
            }
        });
    }
}

fn files(workspace: &Workspace) -> Disk {
    Disk::at(&workspace.session.document().folder)
}

fn tools(ui: &mut Ui, workspace: &mut Workspace) {
    toggle::<Stamper>(ui, workspace, Icon::Stamp, "Stamp");
    toggle::<Eraser>(ui, workspace, Icon::Eraser, "Erase");
}

fn brush(ui: &mut Ui, stamper: &mut Stamper) {
    let number = |ui: &mut Ui, label: &str, doc: &str, value: &mut f64, slider: [f64; 2]| {
        labelled(ui, label, doc, |ui, name, width| {
            let (limits, slider) = ([0.05, 100.0], Some(slider));
            let scale = Scale { limits, slider, logarithmic: true, whole: false, unit: "×" };
            let id = ui.make_persistent_id(name);
            if let (_, Some(NumberEdit::Dragged(new) | NumberEdit::Typed(new))) =
                widgets::number_field(ui, id, name, *value, &scale, width, None)
                && new.is_finite()
            {
                *value = new.clamp(limits[0], limits[1]);
            }
        });
    };
    let switch = |ui: &mut Ui, label: &str, doc: &str, on: &mut bool| {
        labelled(ui, label, doc, |ui, name, _| *on ^= widgets::switch(ui, *on, name).clicked());
    };
    let Stamper { scale, keeps, stroke, .. } = stamper;
    number(ui, "Size", "Multiplies the decal's own size.", scale, [0.2, 20.0]);
    let doc = "From one stamp of a drag to the next, in decal lengths.";
    number(ui, "Spacing", doc, &mut stroke.spacing, [0.2, 8.0]);
    let doc = "Turns each stamp along the drag, or away from the camera for a click.";
    switch(ui, "Along the stroke", doc, &mut stroke.follows);
    switch(ui, "Left and right", "Mirrors every other stamp, as feet fall.", &mut stroke.paces);
    let doc = "Kept stamps are saved with the recipe and the pack, and never fade. Others live and \
               fade as in a game.";
    switch(ui, "Keep in the world", doc, keeps);
}

/// A line that is laid out as a parameter's is. `control` takes its name and its width.
fn labelled(ui: &mut Ui, label: &str, doc: &str, control: impl FnOnce(&mut Ui, &str, f32)) {
    let width = ui.available_width() - theme::ROW - 2.0 * theme::GAP;
    let label_width = (width * 0.46).min(200.0).round();
    ui.horizontal_top(|ui| {
        let (room, response) =
            ui.allocate_exact_size(vec2(label_width, theme::ROW), Sense::hover());
        response.on_hover_text(doc);
        widgets::fitted_text(ui, room, Align2::LEFT_CENTER, label, theme::LABEL);
        control(ui, &format!("Brush › {label}"), width - label_width);
    });
}

/// How many decals there are, with a button that clears each sort.
fn stock(ui: &mut Ui, workspace: &mut Workspace) {
    let line = |ui: &mut Ui, label: &str, doc: &str, count: usize, verb: &str| {
        let mut is_cleared = false;
        labelled(ui, label, doc, |ui, _, width| {
            let (room, _) = ui.allocate_exact_size(vec2(width, theme::ROW), Sense::hover());
            widgets::fitted_text(ui, room, Align2::LEFT_CENTER, &count.to_string(), theme::TEXT);
            is_cleared = count > 0 && widgets::icon_button(ui, Icon::Trash2, verb).clicked();
        });
        is_cleared
    };
    let (kept, verb) = (workspace.session.recipe().decals.stamps.len(), "Remove all kept stamps");
    if line(ui, "Kept", "Stamps that are saved with the recipe.", kept, verb) {
        let mut recipe = workspace.session.recipe().clone();
        recipe.decals.stamps.clear();
        workspace.apply(Command::replace(verb, recipe));
    }
    let passing = workspace.stage.runtime().map_or(0, |runtime| runtime.decals.len());
    if line(ui, "Passing", "Decals that are not saved.", passing, "Clear the passing decals")
        && let Some(runtime) = workspace.stage.runtime_mut()
    {
        runtime.decals.clear();
    }
}

/// Adds a kind that shows an image, at its own aspect, and picks it up to stamp.
pub fn add_from_image(workspace: &mut Workspace, path: &Path) {
    let file = &*path.to_string_lossy();
    let bytes = Disk::default().read(file).map_err(|why| why.to_string());
    let aspect = match bytes.and_then(|bytes| Renderer::image_aspect(&bytes)) {
        Ok(aspect) => aspect,
        Err(cause) => return workspace.toasts.warn(format!("Cannot use {file}: {cause}.")),
    };
    let (mut recipe, mut kind) = (workspace.session.recipe().clone(), DecalKind::default());
    (kind.texture, kind.size_m) = (file.to_owned(), [2.0; 2]);
    kind.aspect = (aspect.clamp(0.01, 100.0) * 1000.0).round() / 1000.0;
    let name = free_name(&recipe, file);
    let added = recipe.copy_row(KINDS.path, &name, "splat");
    match added.and_then(|()| recipe.decals.kinds.insert(&name, kind.clone())) {
        Ok(()) => {
            let folder = &workspace.session.document().folder;
            recipe.rebase(folder, folder);
            workspace
                .apply(Command::replace(format!("Add the decal {}", row_label(&name)), recipe));
            workspace.tools.get::<Stamper>().choose(&name, &kind);
            workspace.tools.arm::<Stamper>();
        }
        Err(error) => workspace.refuse(&error),
    }
}

fn free_name(recipe: &Recipe, file: &str) -> String {
    let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
    let mut stem = row_name(&stem.chars().take(28).collect::<String>());
    if !stem.starts_with(char::is_alphabetic) || ["none", "auto", "true", "false"].contains(&&*stem)
    {
        stem = row_name(&format!("image {stem}"));
    }
    let mut names =
        (1..).map(|count| if count == 1 { stem.clone() } else { format!("{stem}_{count}") });
    names.find(|name| recipe.decals.kinds.get(name).is_none()).unwrap_or_default()
}
