//! The dialog's fields. One that is left on auto shows what the file gave, or what was guessed.

use std::path::Path;

use egui::{Align2, RichText, Sense, Ui, vec2};
use landloom_engine::Recipe;
use landloom_engine::internal::{Findings, Format};
use landloom_engine::param::{Choice, Param, Params, Value};
use lucide_icons::Icon;

use super::study::Shown;
use crate::panels::param_control;
use crate::widgets::quantity::tidy;
use crate::widgets::{self, Fold, NumberEdit, Scale, theme};

const LABEL_WIDTH: f32 = 112.0;
/// The room for a reset button, or for the word that marks a guess.
const NOTE_WIDTH: f32 = 50.0;

/// The value that a field on auto has come to.
struct Found {
    value: Value,
    is_guessed: bool,
}

struct Fields<'a> {
    draft: &'a mut Recipe,
    refusal: &'a mut Option<String>,
}

pub fn show(
    ui: &mut Ui,
    draft: &mut Recipe,
    found: Option<&Findings>,
    shown: Option<&Shown>,
    refusal: &mut Option<String>,
) {
    let mut fields = Fields { draft, refusal };
    let format = found
        .map(|found| found.format)
        .or(Format::by_extension(Path::new(&fields.draft.import.file)));
    let encoded = found.map_or(format == Some(Format::Png), |found| found.encoding.is_some());
    if (format == Some(Format::Raw) || encoded) && group(ui, "File", Fold::OpenGroup) {
        fields.packing(ui, found, encoded);
    }
    if group(ui, "Scale", Fold::OpenGroup) {
        fields.scale(ui, found);
    }
    if group(ui, "World", Fold::OpenGroup) {
        fields.world(ui, found, shown);
    }
    if group(ui, "More", Fold::Quiet) {
        for name in [
            "offset_m",
            "detail",
            "height_unit",
            "map_unit",
            "epsg",
            "south_row_first",
            "crop_latitude_degrees",
            "crop_longitude_degrees",
        ] {
            fields.row(ui, &format!("import.{name}"), None);
        }
    }
}

fn group(ui: &mut Ui, title: &str, kind: Fold) -> bool {
    widgets::fold(ui, title, &format!("Import dialog › {title}"), kind, false).1
}

fn guessed<T: Choice>(choice: Option<T>) -> Option<Found> {
    choice.map(|choice| Found { value: Value::Text(choice.name().into()), is_guessed: true })
}

impl Fields<'_> {
    fn packing(&mut self, ui: &mut Ui, found: Option<&Findings>, encoded: bool) {
        if encoded {
            return self.row(
                ui,
                "import.encoding",
                guessed(found.and_then(|found| found.encoding)),
            );
        }
        let size =
            found.map(|found| Value::List(found.size.map(|side| Value::Whole(side as i64)).into()));
        self.row(ui, "import.raw_size", size.map(|value| Found { value, is_guessed: true }));
        self.row(ui, "import.raw_sample", guessed(found.and_then(|found| found.raw_sample)));
        self.row(ui, "import.byte_order", guessed(found.and_then(|found| found.byte_order)));
    }

    fn scale(&mut self, ui: &mut Ui, found: Option<&Findings>) {
        let spacing = |axis: usize| {
            found.map(|found| {
                let spacing_m = found.spacing_m[axis];
                let value =
                    Value::Number(tidy(spacing_m, 2 - spacing_m.log10().floor().min(2.0) as i32));
                Found { value, is_guessed: found.spacing_is_guessed }
            })
        };
        self.row(ui, "import.spacing_m", spacing(0));
        let is_oblong = found.is_some_and(|found| found.spacing_m[0] != found.spacing_m[1]);
        if is_oblong || self.draft.import.row_spacing_m.is_some() {
            self.row(ui, "import.row_spacing_m", spacing(1));
        }
        let range = found.map(|found| {
            let ends = found
                .height_range_m
                .unwrap_or(found.extremes_m)
                .map(|end| Value::Number(tidy(end, 1)));
            Found { value: Value::List(ends.into()), is_guessed: found.range_is_guessed }
        });
        self.row(ui, "import.height_range_m", range);
        self.row(ui, "import.exaggeration", None);
        self.row(ui, "import.smooth_steps", None);
        self.row(ui, "import.no_data", None);
    }

    fn world(&mut self, ui: &mut Ui, found: Option<&Findings>, shown: Option<&Shown>) {
        match shown {
            Some(shown) => self.crop(ui, shown),
            None => self.row(ui, "import.crop_samples", None),
        }
        self.row(ui, "import.keep_resolution", None);
        if !self.draft.import.keep_resolution {
            self.row(ui, "world.resolution", None);
        }
        let has_sea = self.draft.import.sea_level_m.is_some();
        if line(ui, "Sea", |ui, _| widgets::switch(ui, has_sea, "Sea").clicked()) {
            // At 0 where the ground reaches it; inland, high enough to be seen.
            let [low_m, high_m] = found.map_or([0.0; 2], |found| found.world_extremes_m);
            let level_m = if low_m < 0.0 { 0.0 } else { tidy(low_m + 0.1 * (high_m - low_m), 0) };
            self.draft.import.sea_level_m = (!has_sea).then_some(level_m.min(1e5) as f32);
        }
        if has_sea {
            self.row(ui, "import.sea_level_m", None);
        }
        let erodes = self.draft.erosion.enabled;
        self.draft.erosion.enabled ^= line(ui, "Erode further", |ui, _| {
            widgets::switch(ui, erodes, "Erode further").clicked()
        });
    }

    /// The crop's four numbers, each kept within the file.
    fn crop(&mut self, ui: &mut Ui, shown: &Shown) {
        let (window, size) = (shown.window, shown.findings.size.map(|side| side as u32));
        let whole = [window.column, window.row, window.width, window.height].map(|n| n as u32);
        let before = self.draft.import.crop_samples;
        let mut crop = before.unwrap_or(whole);
        for (first, label, names) in [
            (0, "Crop from", ["Crop column", "Crop row"]),
            (2, "Crop size", ["Crop width", "Crop height"]),
        ] {
            line(ui, label, |ui, width| {
                for (axis, name) in names.into_iter().enumerate() {
                    let limits = if first == 0 {
                        [0, size[axis] - 2]
                    } else {
                        [2, size[axis].saturating_sub(crop[axis]).max(2)]
                    };
                    let limits = limits.map(f64::from);
                    let scale =
                        Scale { limits, slider: None, logarithmic: false, whole: true, unit: "" };
                    let (id, value) = (ui.make_persistent_id(name), crop[first + axis].into());
                    let (field, edit) = widgets::number_field(
                        ui,
                        id,
                        name,
                        value,
                        &scale,
                        (width - theme::GAP) / 2.0,
                        None,
                    );
                    field.on_hover_text(format!(
                        "{name}, in samples from the north-west. You can also drag on the preview."
                    ));
                    if let Some(NumberEdit::Dragged(number) | NumberEdit::Typed(number)) = edit {
                        crop[first + axis] = number.clamp(limits[0], limits[1]) as u32;
                        crop[2 + axis] = crop[2 + axis].min(size[axis].saturating_sub(crop[axis]));
                        self.draft.import.crop_samples = Some(crop);
                    }
                }
                if first == 0
                    && before.is_some()
                    && widgets::icon_toggle(ui, Icon::RotateCcw, "Remove the crop", true).clicked()
                {
                    self.draft.import.crop_samples = None;
                }
            });
        }
    }

    fn row(&mut self, ui: &mut Ui, path: &str, found: Option<Found>) {
        let (Ok(param), Some(value)) = (Recipe::schema().param(path), self.draft.get(path)) else {
            return;
        };
        let is_set = value != param.default;
        let found = found.filter(|_| !is_set);
        let edit = line(ui, &param.label, |ui, width| {
            let end = ui.cursor().left() + width + theme::GAP;
            let edit = param_control(
                ui,
                param,
                found.as_ref().map_or(&value, |found| &found.value),
                width,
            );
            ui.add_space((end - ui.cursor().left()).max(0.0));
            let reset = note(ui, param, is_set, found.is_some_and(|found| found.is_guessed));
            if reset { Some(Ok(param.default.clone())) } else { edit }
        });
        if let Some(edit) = edit {
            let refusal = edit.and_then(|value| self.draft.set(path, value)).err();
            *self.refusal = refusal.map(|error| format!("{error}."));
        }
    }
}

/// A label, and a control of the given width.
fn line<R>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui, f32) -> R) -> R {
    let width = ui.available_width() - LABEL_WIDTH - NOTE_WIDTH - 2.0 * theme::GAP;
    let row = ui.horizontal(|ui| {
        let (room, _) = ui.allocate_exact_size(vec2(LABEL_WIDTH, theme::ROW), Sense::hover());
        widgets::fitted_text(ui, room, Align2::LEFT_CENTER, label, theme::LABEL);
        control(ui, width.max(40.0))
    });
    row.inner
}

/// Marks a guess, or offers to reset what the user has set. Returns whether to reset.
fn note(ui: &mut Ui, param: &Param, is_set: bool, is_guessed: bool) -> bool {
    if is_guessed {
        let mark = ui.label(RichText::new("guessed").small().color(theme::ACCENT));
        let name = format!("{} is guessed", param.label);
        mark.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &name));
        mark.on_hover_text("The file does not say. Change this if you know better.");
    }
    is_set
        && widgets::icon_toggle(ui, Icon::RotateCcw, &format!("Reset {}", param.label), true)
            .clicked()
}
