//! The Shaders panel: where they come from, what is wrong with them, and their parameters.

use std::path::Path;

use egui::text::{LayoutJob, TextFormat};
use egui::{FontId, Frame, Label, RichText, Stroke, Ui};
use landloom_engine::ShaderError;
use lucide_icons::Icon;

use super::{param_row, scrolled};
use crate::editor::{Action, ShaderOrigin, Workspace};
use crate::widgets::{self, theme};

/// The files to start with, and what each changes.
const HOOKS: [(&str, &str); 3] = [
    ("hooks/field.wgsl", "the land's shape"),
    ("hooks/ground.wgsl", "the ground's colour"),
    ("hooks/picture.wgsl", "the final picture"),
];

pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    scrolled(ui, |ui| {
        let followed = workspace.shaders.followed.clone();
        if let Some(fault) = &workspace.shaders.fault {
            fault_card(ui, fault, followed.as_ref().map(|(folder, _)| folder.as_path()));
        }
        heading(ui, "Parameters");
        let params = workspace.session.params();
        for param in params.iter().filter(|param| param.path.starts_with("shader.")) {
            param_row(ui, workspace, param);
        }
        widgets::hint(ui, "A shader adds its own with a comment:");
        widgets::hint(ui, "// @param foam: f32 = 0.5 [0, 1]");

        ui.separator();
        heading(ui, "Files");
        match followed {
            Some((folder, origin)) => folder_section(ui, workspace, &folder, origin),
            None => {
                ui.label(
                    "The built-in shaders are in use. Edit a copy, and each save shows at once.",
                );
                edit_button(ui, workspace);
            }
        }
    });
}

fn heading(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).color(theme::TEXT));
}

fn edit_button(ui: &mut Ui, workspace: &mut Workspace) {
    let button = widgets::labelled_button(ui, Icon::FileCode, "Edit shaders");
    let about = "Copies the built-in shaders to a folder for this world. Files there are kept.";
    if button.on_hover_text(about).clicked() {
        workspace.request(Action::EditShaders);
    }
}

fn folder_section(ui: &mut Ui, workspace: &mut Workspace, folder: &Path, origin: ShaderOrigin) {
    let live = &workspace.shaders;
    let whose = match origin {
        ShaderOrigin::CommandLine => "the folder from the command line",
        ShaderOrigin::Recipe => "this world's folder",
        ShaderOrigin::Checkout => "the source tree's folder",
    };
    match &live.unwatched {
        Some(cause) => widgets::callout(ui, Icon::TriangleAlert, theme::ERROR, cause),
        None => _ = ui.label(format!("Watching {whose}")),
    }
    widgets::hint(ui, &folder.display().to_string());
    if let Some((names, took)) = live.reloaded.as_ref().filter(|_| live.fault.is_none()) {
        let text = format!("Reloaded {} in {} ms", names.join(", "), took.as_millis());
        widgets::callout(ui, Icon::Check, theme::MUTED, &text);
    }
    if live.shape_the_world {
        let text = "The land itself depends on these shaders. Keep the folder with the recipe.";
        widgets::callout(ui, Icon::Mountain, theme::ACCENT, text);
        if let Some(failure) = workspace.session.failure() {
            widgets::callout(ui, Icon::CircleAlert, theme::ERROR, failure);
        }
        if !workspace.records_shaders()
            && widgets::labelled_button(ui, Icon::Link, "Name the folder in the recipe").clicked()
        {
            workspace.name_shader_folder("Depend on custom shaders", Some(folder));
        }
    }
    ui.horizontal_wrapped(|ui| {
        if widgets::labelled_button(ui, Icon::FolderOpen, "Open folder").clicked()
            && let Err(error) = open_in_file_manager(folder)
        {
            ui.copy_text(folder.display().to_string());
            workspace.toasts.warn(format!("No file manager opened ({error}). The path is copied."));
        }
        if origin != ShaderOrigin::Recipe || workspace.shaders.unwatched.is_some() {
            edit_button(ui, workspace);
        }
        if origin == ShaderOrigin::Recipe
            && widgets::labelled_button(ui, Icon::Unlink, "Stop using it").clicked()
        {
            workspace.name_shader_folder("Use the built-in shaders", None);
        }
    });

    ui.separator();
    heading(ui, "Hooks");
    for (name, changes) in HOOKS {
        let short = name.trim_start_matches("hooks/");
        let row = widgets::list_row(ui, Some(Icon::Copy), short, changes, false);
        if row.on_hover_text("Copy its path. The file starts with an example.").clicked() {
            ui.copy_text(folder.join(name).display().to_string());
            workspace.toasts.done(format!("Copied the path of {name}"));
        }
    }
}

fn fault_card(ui: &mut Ui, fault: &ShaderError, folder: Option<&Path>) {
    let file =
        folder.and_then(|folder| fault.file.strip_prefix(folder).ok()).unwrap_or(&fault.file);
    let place = match fault.line {
        0 => file.display().to_string(),
        line => format!("{}:{line}:{}", file.display(), fault.column),
    };
    let card = Frame::new().fill(theme::RAISED).corner_radius(theme::RADIUS).inner_margin(8);
    card.stroke((1.0, theme::ERROR)).show(ui, |ui| {
        ui.take_available_width();
        ui.horizontal(|ui| {
            if widgets::icon_button(ui, Icon::Copy, "Copy the error").clicked() {
                ui.copy_text(fault.to_string());
            }
            ui.add(Label::new(RichText::new(place).color(theme::ERROR)).wrap());
        });
        ui.add(Label::new(RichText::new(&fault.message).color(theme::TEXT)).wrap());
        if !fault.source_line.trim().is_empty() {
            let code = Frame::new().fill(theme::CHROME).corner_radius(theme::RADIUS);
            code.inner_margin(6).show(ui, |ui| {
                ui.take_available_width();
                ui.add(Label::new(marked_line(fault)).wrap());
            });
        }
        widgets::hint(ui, "The last good shaders stay in use until this is mended.");
    });
}

/// The source line, with the word at the fault's column marked.
fn marked_line(fault: &ShaderError) -> LayoutJob {
    let line = &fault.source_line;
    let start = line.char_indices().nth(fault.column.saturating_sub(1)).map(|(at, _)| at);
    let (before, rest) = line.split_at(start.unwrap_or(line.len()));
    let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
    let (word, after) = rest.split_at(word.max(rest.chars().next().map_or(0, char::len_utf8)));
    let plain = TextFormat::simple(FontId::monospace(11.5), theme::LABEL);
    let underline = Stroke::new(1.5, theme::ERROR);
    let marked = TextFormat { color: theme::ERROR, underline, ..plain.clone() };
    let mut job = LayoutJob::default();
    job.append(before.trim_start(), 0.0, plain.clone());
    job.append(word, 0.0, marked);
    job.append(after, 0.0, plain);
    job
}

fn open_in_file_manager(folder: &Path) -> std::io::Result<()> {
    let program = match std::env::consts::OS {
        "windows" => "explorer",
        "macos" => "open",
        _ => "xdg-open",
    };
    let mut child = std::process::Command::new(program).arg(folder).spawn()?;
    std::thread::spawn(move || child.wait());
    Ok(())
}
