//! The import dialog: an elevation file's preview, what was guessed about it, and its crop.
//!
//! It edits a copy of the recipe, so that Cancel changes nothing and accepting is one undo step.

mod crop;
mod fields;
mod preview;
mod study;
mod wording;

use std::path::{Path, PathBuf};

use egui::{Align, Context, Key, Label, Layout, Modifiers, RichText, ScrollArea, Ui, vec2};
use landloom_engine::internal::Findings;
use landloom_engine::{MAX_SAMPLES_A_SIDE, Recipe, recipe_for_elevation_file};
use lucide_icons::Icon;

use self::study::{Shown, Study};
use super::task::Task;
use super::{Dialog, Editor};
use crate::platform::Worker;
use crate::session::{Command, Document, in_labels};
use crate::widgets::{self, theme};

const WIDTH: f32 = 980.0;
const HEIGHT: f32 = 520.0;
const FIELDS_WIDTH: f32 = 340.0;
/// The samples a side that a file too large for a world is offered at.
const REDUCED_RESOLUTION: u32 = 4096;

pub struct ImportDialog {
    draft: Recipe,
    folder: PathBuf,
    /// The file's own recipe if it is being opened; none if the open document is being adjusted.
    plain: Option<Recipe>,
    worker: Worker<Recipe, Study>,
    asked: Option<Recipe>,
    shown: Option<Shown>,
    /// How the file was last read. It outlasts a failure, so that the fields stay as they were.
    findings: Option<Findings>,
    failure: Option<String>,
    /// Why the last typed value was not taken.
    refusal: Option<String>,
    crop: crop::Crop,
    /// Whether the user has accepted, and the draft is still being checked.
    accepting: bool,
}

enum Answer {
    Cancel,
    Accept,
}

impl Editor {
    /// Shows the dialog for a file that is to be opened.
    pub(super) fn offer_import(&mut self, path: &Path) {
        let (recipe, folder) = recipe_for_elevation_file(path);
        let dialog = ImportDialog::new(&self.ctx, recipe.clone(), folder);
        self.dialog =
            Some(Dialog::Import(Box::new(ImportDialog { plain: Some(recipe), ..dialog })));
    }

    /// Shows the dialog for the open document's file.
    pub(super) fn adjust_import(&mut self) {
        let session = &self.workspace.session;
        if session.recipe().import.is_used() {
            let dialog = ImportDialog::new(
                &self.ctx,
                session.recipe().clone(),
                session.document().folder.clone(),
            );
            self.dialog = Some(Dialog::Import(Box::new(dialog)));
        } else {
            self.perform(super::Action::OpenElevation);
        }
    }

    /// Returns whether the dialog stays open.
    pub(super) fn show_import(&mut self, ctx: &Context, dialog: &mut ImportDialog) -> bool {
        match dialog.show(ctx) {
            None => return true,
            Some(Answer::Cancel) => return false,
            Some(Answer::Accept) => {}
        }
        // They have just been read here, and need not come up again as messages.
        self.notices =
            dialog.findings.iter().flat_map(|findings| findings.notices.clone()).collect();
        let mut recipe = dialog.draft.clone();
        let task = match dialog.plain.clone() {
            Some(plain) => {
                let open = Task::Open(Box::new(Document::untitled(plain, dialog.folder.clone())));
                let settle = Task::Apply(Command::replace("Import settings", recipe));
                Task::Both(Box::new([open, settle])).after_leaving()
            }
            None => {
                // The recipe may have been reloaded from disk meanwhile.
                let draft = std::mem::replace(&mut recipe, self.workspace.session.recipe().clone());
                recipe.import = draft.import;
                recipe.world.resolution = draft.world.resolution;
                recipe.erosion.enabled = draft.erosion.enabled;
                Task::Apply(Command::replace("Import settings", recipe))
            }
        };
        self.run(task);
        // Cancelling the question about unsaved changes comes back to the dialog as it was.
        !self.questions.is_empty()
    }
}

impl ImportDialog {
    fn new(ctx: &Context, draft: Recipe, folder: PathBuf) -> Self {
        Self {
            worker: study::start(ctx, folder.clone()),
            draft,
            folder,
            plain: None,
            asked: None,
            shown: None,
            findings: None,
            failure: None,
            refusal: None,
            crop: crop::Crop::default(),
            accepting: false,
        }
    }

    fn show(&mut self, ctx: &Context) -> Option<Answer> {
        if let Some(study) = self.worker.take() {
            self.learn(study);
        }
        // Enter and Escape belong to a field while it is being typed in.
        let typing = ctx.text_edit_focused();
        let escaped = !typing
            && !egui::Popup::is_any_open(ctx)
            && ctx.input(|input| input.key_pressed(Key::Escape));
        let focused = ctx.memory(|memory| memory.focused().is_some());

        let name = Path::new(&self.draft.import.file).file_name().unwrap_or_default();
        let title = format!("Import {}", name.to_string_lossy());
        let (answer, _) = widgets::dialog(ctx, &title, WIDTH, |ui| {
            self.body(ui);
            widgets::dialog_buttons(ui, |ui| self.buttons(ui))
        });
        if self.asked.as_ref() != Some(&self.draft) {
            self.worker.ask(self.asked.insert(self.draft.clone()).clone());
            ctx.request_repaint();
        }

        let entered =
            !focused && ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        self.accepting |= entered || matches!(answer, Some(Answer::Accept));
        if escaped || matches!(answer, Some(Answer::Cancel)) {
            return Some(Answer::Cancel);
        }
        let checked = !self.worker.is_busy() && std::mem::take(&mut self.accepting);
        (checked && self.failure.is_none()).then_some(Answer::Accept)
    }

    fn learn(&mut self, study: Study) {
        let first = self.shown.is_none() && self.findings.is_none();
        self.shown = study.shown;
        match study.outcome {
            Ok(findings) => (self.findings, self.failure) = (Some(findings), None),
            Err(failure) => self.failure = Some(failure),
        }
        let is_too_large =
            |shown: &Shown| shown.window.width.max(shown.window.height) > MAX_SAMPLES_A_SIDE;
        if first && self.plain.is_some() && self.shown.as_ref().is_some_and(is_too_large) {
            (self.draft.import.keep_resolution, self.draft.world.resolution) =
                (false, REDUCED_RESOLUTION);
            self.failure = None;
        }
    }

    fn body(&mut self, ui: &mut Ui) {
        let height = (ui.ctx().content_rect().height() - 170.0).clamp(120.0, HEIGHT);
        let (room, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), height), egui::Sense::hover());
        let split = room.right() - FIELDS_WIDTH.min(room.width() * 0.56);
        let mut within = |rect| ui.new_child(egui::UiBuilder::new().max_rect(rect));
        let (mut left, mut right) =
            (within(room.with_max_x(split - 3.0 * theme::GAP)), within(room.with_min_x(split)));

        let waiting = self.worker.is_busy() || self.asked.is_none();
        preview::show(&mut left, self.shown.as_ref(), waiting, &mut self.crop, &mut self.draft);
        ScrollArea::vertical().id_salt("import fields").auto_shrink(false).show(&mut right, |ui| {
            if let Some(problem) = self.refusal.as_ref().or(self.failure.as_ref()) {
                // Over the preview, so that no field moves while it is being dragged.
                preview::explain(&mut left, &in_labels(problem));
            }
            let found = self.findings.as_ref();
            fields::show(ui, &mut self.draft, found, self.shown.as_ref(), &mut self.refusal);
            for notice in found.iter().flat_map(|findings| &findings.notices) {
                if !wording::is_marked_on_a_field(notice) {
                    widgets::callout(ui, Icon::Info, theme::MUTED, &in_labels(notice));
                }
            }
        });
    }

    /// Added from right to left.
    fn buttons(&self, ui: &mut Ui) -> Option<Answer> {
        let verb = if self.plain.is_some() { "Import" } else { "Apply" };
        let accept = |ui: &mut Ui| {
            widgets::primary_button(ui, verb).accessible_name(format!("{verb} this ground"))
        };
        let accepted = ui.add_enabled_ui(self.failure.is_none(), accept).inner.clicked();
        let cancelled = widgets::dialog_button(ui, "Cancel").clicked();
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let summary = match &self.findings {
                _ if self.accepting => "Reading the file…".to_owned(),
                Some(findings) if self.failure.is_none() => wording::result(findings),
                _ => String::new(),
            };
            ui.add(Label::new(RichText::new(summary).color(theme::TEXT)).truncate());
        });
        accepted.then_some(Answer::Accept).or(cancelled.then_some(Answer::Cancel))
    }
}
