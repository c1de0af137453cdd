//! The editor's look, and the controls that panels and dialogs are made of.

mod band;
mod buttons;
mod card;
mod colour;
mod dialog;
mod fold;
mod graph;
mod number;
mod progress;
pub mod quantity;
mod scale;
mod swatch;
mod text;
pub mod theme;

pub use band::band;
pub use buttons::{
    dialog_button, glyph, icon_button, icon_toggle, labelled_button, labelled_toggle, list_row,
    paint_chevron, primary_button, switch,
};
pub use card::{CARD_ASPECT, Thumbnail, card, card_grid};
pub use colour::colour_field;
pub use dialog::{dialog, dialog_buttons, dialog_scroll};
pub use fold::{Fold, fold};
pub use graph::{Graph, figures};
pub use number::{NumberEdit, number_field, paint_beside_stand_in};
pub use progress::progress_bar;
pub use scale::Scale;
pub use swatch::{Swatch, from_linear, percent};
pub use text::{
    callout, capitalised, committed_text, fitted_text, focus_and_select, hint, line_edit,
    matches_words, search_field, sentence_case,
};
