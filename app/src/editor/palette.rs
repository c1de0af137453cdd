//! The command palette: any action, preset, recent file or parameter, by a few of its letters.

use std::path::PathBuf;

use egui::{Align2, Context, Frame, Id, Key, Modal, Modifiers, ScrollArea, vec2};

use super::{Action, Workspace};
use crate::session::full_label;
use crate::widgets::{self, theme};

/// An open palette.
pub struct Palette {
    query: String,
    highlighted: usize,
    actions: Vec<Action>,
}

impl Palette {
    pub fn new(workspace: &Workspace, recent: &[PathBuf]) -> Self {
        let mut actions = Action::listed();
        actions.retain(|action| *action != Action::Palette);
        actions
            .extend(workspace.presets.all().map(|one| Action::ApplyPreset(Box::new(one.clone()))));
        actions.extend(workspace.session.params().iter().map(full_label).map(Action::Search));
        actions.extend(recent.iter().cloned().map(Action::OpenFile));
        Self { query: String::new(), highlighted: 0, actions }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ctx: &Context, workspace: &mut Workspace) -> bool {
        let take = |key| ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let (down, up, entered) = (take(Key::ArrowDown), take(Key::ArrowUp), take(Key::Enter));
        let id = Id::unique("palette");
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 56.0));
        let frame = Frame::window(&ctx.global_style()).inner_margin(8);
        let modal = Modal::new(id).area(area).frame(frame).backdrop_color(theme::BACKDROP);
        let shown = modal.show(ctx, |ui| {
            ui.set_width(520f32.min(ctx.content_rect().width() - 48.0));
            let field = widgets::search_field(ui, &mut self.query, "Type a command or a parameter");
            if !field.has_focus() {
                field.request_focus();
            }
            let found = matching(&self.actions, &self.query);
            let wanted = (self.highlighted + usize::from(down)).saturating_sub(usize::from(up));
            let last = found.len().saturating_sub(1);
            self.highlighted = if field.changed() { 0 } else { wanted.min(last) };

            let mut chosen = found.get(self.highlighted).copied().filter(|_| entered);
            let height = (ctx.content_rect().height() - 150.0).clamp(72.0, 336.0);
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for (index, &action) in found.iter().enumerate() {
                    let ((label, icon), lit) = (action.describe(), index == self.highlighted);
                    let row =
                        widgets::list_row(ui, Some(icon), &label, &action.shortcut_text(ctx), lit);
                    if lit && (down || up || field.changed()) {
                        row.scroll_to_me(None);
                    }
                    if row.clicked() {
                        chosen = Some(action);
                    }
                }
                if found.is_empty() {
                    widgets::hint(ui, "Nothing matches.");
                }
            });
            chosen.cloned()
        });
        let stays = !shown.should_close() && shown.inner.is_none();
        shown.inner.into_iter().for_each(|action| workspace.request(action));
        stays
    }
}

/// The actions whose labels have every word of `query`, those that start with it first.
fn matching<'a>(actions: &'a [Action], query: &str) -> Vec<&'a Action> {
    let mut found: Vec<_> = actions.iter().collect();
    found.retain(|action| widgets::matches_words(query, &action.describe().0));
    let start = query.trim().to_lowercase();
    found.sort_by_cached_key(|action| !action.describe().0.to_lowercase().starts_with(&start));
    found
}
