//! A question that the user must answer before anything else happens.

use egui::{Context, Key, Label, Modifiers, ScrollArea};

use super::task::Task;
use crate::widgets;

/// A message with answers. Escape, and the last button, leave everything as it is.
pub struct Question {
    title: String,
    text: String,
    answers: Vec<(&'static str, Task)>,
    refusal: &'static str,
    /// Whether Enter gives the first answer: never for one that destroys something, nor for a
    /// question that may appear while the user is typing.
    enter_agrees: bool,
}

impl Question {
    /// A message with only a button to close it.
    pub fn new(title: impl Into<String>, text: impl ToString) -> Self {
        let (title, text) = (title.into(), text.to_string());
        Self { title, text, answers: Vec::new(), refusal: "Close", enter_agrees: false }
    }

    /// Adds an answer. The first is the one that is expected.
    pub fn answer(mut self, label: &'static str, task: Task) -> Self {
        self.answers.push((label, task));
        Self { refusal: "Cancel", ..self }
    }

    /// Renames the button that does nothing.
    pub fn refusal(self, refusal: &'static str) -> Self {
        Self { refusal, ..self }
    }

    /// Lets Enter give the first answer.
    pub fn on_enter(self) -> Self {
        Self { enter_agrees: true, ..self }
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    /// Returns what to do, once it is answered.
    pub fn show(&self, ctx: &Context) -> Option<Task> {
        let (answer, dismissed) = widgets::dialog(ctx, &self.title, 460.0, |ui| {
            let height = (ctx.content_rect().height() - 190.0).max(60.0);
            let text = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            text.show(ui, |ui| ui.add(Label::new(&self.text).wrap().selectable(true)));
            widgets::dialog_buttons(ui, |ui| {
                let mut answer = None;
                for (index, (label, task)) in self.answers.iter().enumerate() {
                    let button =
                        if index == 0 { widgets::primary_button } else { widgets::dialog_button };
                    if button(ui, label).clicked() {
                        answer = Some(task.clone());
                    }
                }
                answer
                    .or(widgets::dialog_button(ui, self.refusal).clicked().then_some(Task::Nothing))
            })
        });
        let entered = (self.enter_agrees || self.answers.is_empty())
            && ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        let expected = || self.answers.first().map_or(Task::Nothing, |(_, task)| task.clone());
        answer.or(entered.then(expected)).or(dismissed.then_some(Task::Nothing))
    }
}
