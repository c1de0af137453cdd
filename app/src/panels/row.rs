//! One parameter as a line of a panel: its label, the control that its kind calls for, and a reset.

use egui::{Align2, ComboBox, Id, Label, Response, RichText, Sense, Ui, vec2};
use landloom_engine::param::{Kind, Param, ParamError, Value, Variant};
use lucide_icons::Icon;

use super::relevance;
use crate::editor::{Action, Workspace};
use crate::session::{Command, describe_value, full_label, unit_symbol};
use crate::widgets::{self, NumberEdit, Scale, theme};

/// What a control did to its parameter.
enum Edit {
    /// Part of a gesture.
    Drag(Value),
    /// A whole step.
    Set(Value),
    /// Text, still to be read as `--set` would.
    Text(String),
    /// Something for the editor to do.
    Request(Action),
}

/// Shows a parameter of the recipe, dimmed if it has no effect at present.
pub fn param_row(ui: &mut Ui, workspace: &mut Workspace, param: &Param) {
    let value = workspace.session.value(param);
    let idle_because = relevance::idle_because(workspace.session.recipe(), &param.path);
    let name = full_label(param);
    let changed = value != param.default;
    let width = ui.available_width() - theme::ROW - 2.0 * theme::GAP;
    let label_width = (width * 0.46).min(200.0).round();

    let row = ui.horizontal(|ui| {
        let (room, label) = ui.allocate_exact_size(vec2(label_width, theme::ROW), Sense::hover());
        label.on_hover_ui(|ui| explain(ui, param, idle_because));
        if idle_because.is_some() {
            ui.disable();
        }
        let colour = if changed { theme::TEXT } else { theme::LABEL };
        widgets::fitted_text(ui, room, Align2::LEFT_CENTER, &param.label, colour);

        let automatic = workspace.session.recipe().automatic(&param.path);
        let control =
            Control { param, name: &name, value: &value, automatic, width: width - label_width };
        let mut edit = control.show(ui);
        if changed {
            ui.add_space((room.left() + width + 2.0 * theme::GAP - ui.cursor().left()).max(0.0));
            let reset = widgets::icon_toggle(ui, Icon::RotateCcw, &format!("Reset {name}"), true);
            if reset.clicked() {
                edit = Some(Edit::Set(param.default.clone()));
            }
        }
        edit
    });
    match row.inner {
        Some(Edit::Drag(value)) => workspace.drag(Command::set(&param.path, value)),
        Some(Edit::Set(value)) => workspace.apply(Command::set(&param.path, value)),
        Some(Edit::Text(text)) => match param.parse(&text) {
            Ok(value) => workspace.apply(Command::set(&param.path, value)),
            Err(error) => workspace.refuse(&error),
        },
        Some(Edit::Request(action)) => workspace.request(action),
        None => {}
    }
}

/// A parameter's control alone, for a value that is not the session's. Returns what it was set to.
pub fn param_control(
    ui: &mut Ui,
    param: &Param,
    value: &Value,
    width: f32,
) -> Option<Result<Value, ParamError>> {
    match (Control { param, name: &param.label, value, automatic: None, width }).show(ui)? {
        Edit::Drag(value) | Edit::Set(value) => Some(Ok(value)),
        Edit::Text(text) => Some(param.parse(&text)),
        Edit::Request(_) => None,
    }
}

fn explain(ui: &mut Ui, param: &Param, idle_because: Option<&str>) {
    ui.label(RichText::new(&param.label).color(theme::TEXT));
    ui.add(Label::new(param.doc.replace('`', "")).wrap());
    if let Some(reason) = idle_because {
        ui.colored_label(theme::ACCENT, reason);
    }
    let mut facts = format!("Default {}", describe_value(param, &param.default));
    if let Some(range) = &param.range {
        let end = describe_value(param, &Value::Number(*range.end()));
        facts += &format!("  ·  from {} to {end}", range.start());
    }
    widgets::hint(ui, &format!("{facts}\n{}", param.path));
}

struct Control<'a> {
    param: &'a Param,
    name: &'a str,
    value: &'a Value,
    /// The value that it follows while it is unset, if there is one.
    automatic: Option<f64>,
    width: f32,
}

impl Control<'_> {
    fn show(self, ui: &mut Ui) -> Option<Edit> {
        let id = ui.make_persistent_id(&self.param.path);
        let Some((icon, verb, on_click)) = self.companion() else { return self.field(ui, id) };
        let edit = Self { width: self.width - theme::ROW - theme::GAP, ..self }.field(ui, id);
        if widgets::icon_button(ui, icon, &verb).clicked() { Some(on_click) } else { edit }
    }

    /// The button that some parameters have beside their field.
    fn companion(&self) -> Option<(Icon, String, Edit)> {
        let label = self.param.label.to_lowercase();
        let asking =
            |action: Action| (action.describe().1, action.describe().0, Edit::Request(action));
        Some(match (&*self.param.path, self.automatic, self.value) {
            ("seed", ..) => asking(Action::NewSeed),
            ("import.file", ..) => asking(Action::Browse(self.param.path.clone())),
            (_, Some(automatic), Value::Unset) => {
                let own = Value::Number(scale_of(self.param).rounded(automatic));
                (Icon::Link2, format!("Unlink the {label} from the size"), Edit::Set(own))
            }
            (_, Some(_), _) => {
                (Icon::Link2Off, format!("Link the {label} to the size"), Edit::Set(Value::Unset))
            }
            _ => return None,
        })
    }

    fn field(&self, ui: &mut Ui, id: Id) -> Option<Edit> {
        match (self.param.kind, self.value) {
            (Kind::Toggle, Value::Toggle(on)) => {
                let switch = self.with_tooltip(widgets::switch(ui, *on, self.name));
                switch.clicked().then_some(Edit::Set(Value::Toggle(!on)))
            }
            (Kind::Choice(variants), _) => self.choice(ui, id, variants),
            (Kind::Numbers(3), Value::List(channels)) if self.param.color => {
                self.colour(ui, channels)
            }
            (Kind::Whole | Kind::Number, Value::Whole(_) | Value::Number(_)) => {
                self.number(ui, id, self.name, self.value, self.width, Value::Number)
            }
            (Kind::Number, Value::Unset) if self.automatic.is_some() => {
                let shown = Value::Number(scale_of(self.param).rounded(self.automatic?));
                self.number(ui, id, self.name, &shown, self.width, Value::Number)
            }
            (Kind::Wholes(2) | Kind::Numbers(2), Value::List(pair)) => self.pair(ui, id, pair),
            _ => self.text(ui, id),
        }
    }

    fn number(
        &self,
        ui: &mut Ui,
        id: Id,
        name: &str,
        number: &Value,
        width: f32,
        whole_value: impl Fn(f64) -> Value,
    ) -> Option<Edit> {
        let scale = scale_of(self.param);
        let (response, edit) = widgets::number_field(ui, id, name, number.as_f64()?, &scale, width);
        self.with_tooltip(response);
        Some(match edit? {
            NumberEdit::Dragged(number) => Edit::Drag(whole_value(number)),
            NumberEdit::Typed(number) => Edit::Set(whole_value(number)),
            NumberEdit::Unreadable(text) => Edit::Text(text),
        })
    }

    fn pair(&self, ui: &mut Ui, id: Id, pair: &[Value]) -> Option<Edit> {
        let width = (self.width - theme::GAP) / 2.0;
        let mut edit = None;
        for (index, number) in pair.iter().enumerate() {
            let name = format!("{} {}", self.name, index + 1);
            let with = |number| {
                let mut pair = pair.to_vec();
                pair[index] = Value::Number(number);
                Value::List(pair)
            };
            edit = self.number(ui, id.with(index), &name, number, width, with).or(edit);
        }
        edit
    }

    fn choice(&self, ui: &mut Ui, id: Id, variants: &[Variant]) -> Option<Edit> {
        let chosen = self.value.as_str();
        let label = widgets::sentence_case(&self.param.format(self.value));
        let menu = ComboBox::from_id_salt(id).width(self.width).truncate().selected_text(label);
        let shown = menu.icon(widgets::paint_chevron).show_ui(ui, |ui| {
            let mut picked = None;
            for variant in variants {
                let item = ui.selectable_label(chosen == Some(variant.name), variant.label());
                if item.on_hover_text(variant.doc.replace('`', "")).clicked() {
                    picked = Some(Value::Text(variant.name.into()));
                }
            }
            let unset = self.param.unset.map(widgets::sentence_case);
            if unset.is_some_and(|word| ui.selectable_label(chosen.is_none(), word).clicked()) {
                picked = Some(Value::Unset);
            }
            picked
        });
        self.with_tooltip(shown.response.accessible_name(self.name));
        shown.inner.flatten().map(Edit::Set)
    }

    fn colour(&self, ui: &mut Ui, channels: &[Value]) -> Option<Edit> {
        let mut rgb = [0, 1, 2].map(|index| channels[index].as_f64().unwrap_or(0.0) as f32);
        ui.spacing_mut().interact_size.x = self.width;
        let button =
            self.with_tooltip(ui.color_edit_button_rgb(&mut rgb).accessible_name(self.name));
        let tidy = |channel: f32| Value::Number((f64::from(channel) * 1e4).round() / 1e4);
        button.changed().then(|| Edit::Drag(Value::List(rgb.map(tidy).into())))
    }

    fn text(&self, ui: &mut Ui, id: Id) -> Option<Edit> {
        let shown = self.param.format(self.value);
        let (response, text) = widgets::committed_text(ui, id, &shown, self.name, self.width);
        self.with_tooltip(response);
        let text = text?;
        let single = matches!(self.param.kind, Kind::Whole | Kind::Number);
        Some(match scale_of(self.param).read(&text).filter(|_| single) {
            Some(number) => Edit::Set(Value::Number(number)),
            None => Edit::Text(text),
        })
    }

    fn with_tooltip(&self, response: Response) -> Response {
        if response.has_focus() || response.is_pointer_button_down_on() {
            return response;
        }
        response.on_hover_ui(|ui| explain(ui, self.param, None))
    }
}

fn scale_of(param: &Param) -> Scale<'static> {
    /// A range wider than this only bounds the number; no slider could usefully span it.
    const WIDEST_SLIDER: f64 = 1e6;
    let ends = |range: std::ops::RangeInclusive<f64>| [*range.start(), *range.end()];
    let usable = |&[low, high]: &[f64; 2]| low < high && high - low <= WIDEST_SLIDER;
    Scale {
        limits: param.range.clone().map_or([f64::MIN, f64::MAX], ends),
        slider: param.slider_range().map(ends).filter(usable),
        logarithmic: param.log,
        whole: matches!(param.kind, Kind::Whole | Kind::Wholes(_)),
        unit: unit_symbol(param),
    }
}
