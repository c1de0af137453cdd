//! The Resources panel: the drill, the cross-section, an overlay for each resource, and the tables.

pub mod core_log;
mod section;
mod section_picture;

use egui::{Align, Align2, Layout, Role, Sense, Ui, WidgetInfo, vec2};
use landloom_engine::Overlay;
use landloom_engine::recipe::{ResourceGroup, row_label};
use lucide_icons::Icon;

use super::table::{self, RowEditor, Table};
use super::{form, scrolled};
use crate::editor::{Action, Workspace};
use crate::tools;
use crate::tools::drill::Drill;
use crate::tools::slice::Slice;
use crate::widgets::{self, Fold, theme};

const KINDS: Table = Table { path: "resources.kinds", noun: "resource" };
const GEOLOGIES: Table = Table { path: "resources.biomes", noun: "biome" };

const SHELVES: &[(&str, &[ResourceGroup])] = &[
    ("Metals", &[ResourceGroup::CommonMetal, ResourceGroup::RareMetal]),
    ("Minerals and volatiles", &[ResourceGroup::Mineral, ResourceGroup::Volatile]),
    ("Water", &[ResourceGroup::Water]),
    ("Stones", &[ResourceGroup::Stone]),
    ("Soils", &[ResourceGroup::Soil]),
    ("Remains and specials", &[ResourceGroup::Remains, ResourceGroup::Special]),
];

#[derive(Default)]
pub struct ResourcesPanel {
    rows: RowEditor,
    section: section::SectionCard,
    /// The document that the core and the line belong to.
    document: u64,
}

impl ResourcesPanel {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let is_on = workspace.session.recipe().resources.enabled;
        let document = workspace.session.documents_opened();
        if std::mem::replace(&mut self.document, document) != document || !is_on {
            *workspace.tools.get::<Drill>() = Drill::default();
            *workspace.tools.get::<Slice>() = Slice::default();
        }
        if !is_on && (workspace.tools.is_armed::<Drill>() || workspace.tools.is_armed::<Slice>()) {
            workspace.tools.put_down();
        }
        self.section.show(ui.ctx(), workspace);
        if self.rows.open_row(workspace.session.recipe()).is_some() {
            return self.rows.page(ui, workspace, |_, _| {});
        }
        scrolled(ui, |ui| {
            ui.add_enabled_ui(is_on, |ui| {
                ui.horizontal(|ui| {
                    tools::toggle::<Drill>(ui, workspace, Icon::Drill, "Drill");
                    tools::toggle::<Slice>(ui, workspace, Icon::Slice, "Cross-section");
                });
            });
            kept_core(ui, workspace);
            ui.add_space(2.0);
            form(ui, workspace, "resources");
            if widgets::fold(
                ui,
                "Show on the ground",
                "Resources › Overlays",
                Fold::OpenGroup,
                false,
            )
            .1
            {
                ui.add_enabled_ui(is_on, |ui| self.overlays(ui, workspace));
            }
            if widgets::fold(ui, "Under each biome", "Resources › Biomes", Fold::ClosedGroup, false)
                .1
            {
                self.biomes(ui, workspace);
            }
        });
    }

    fn overlays(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let (recipe, shown) = (workspace.session.recipe(), workspace.viewport.overlay);
        let (settings, mut chosen) = (&recipe.resources, None);
        ui.horizontal_wrapped(|ui| {
            for (overlay, icon, label) in [
                (Overlay::Veins, Icon::Gem, "All veins"),
                (Overlay::WaterTable, Icon::Droplets, "Water table"),
            ] {
                let toggle = widgets::labelled_toggle(ui, icon, label, shown == overlay);
                chosen = toggle.accessible_name(label).clicked().then_some(overlay).or(chosen);
            }
        });
        for (title, groups) in SHELVES {
            widgets::hint(ui, title);
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
                for (name, row) in
                    settings.kinds.iter().filter(|(_, it)| groups.contains(&it.group))
                {
                    let is_found = settings.specials || row.group != ResourceGroup::Special;
                    let (overlay, colour) =
                        (Overlay::resource(name), widgets::from_linear(row.color));
                    let response = chip(ui, overlay.label(), colour, shown == overlay, is_found);
                    let tip = match is_found {
                        true => "Click to show where it lies. Right-click to edit it.",
                        false => "Switch on \"Specials\" to bury these.",
                    };
                    if response.secondary_clicked() {
                        self.rows.open(KINDS, name);
                    }
                    chosen = response.on_hover_text(tip).clicked().then_some(overlay).or(chosen);
                }
            });
        }
        let current = settings.kinds.get(shown.name()).map(|_| shown.name());
        let like = current.unwrap_or("iron");
        ui.add_space(2.0);
        if let Some(name) = current
            && widgets::labelled_button(ui, Icon::Pencil, &format!("Edit {}", row_label(name)))
                .clicked()
        {
            self.rows.open(KINDS, name);
        }
        self.rows.add_button(ui, workspace, KINDS, like);
        if let Some(overlay) = chosen {
            workspace.request(Action::Overlay(if overlay == shown {
                Overlay::None
            } else {
                overlay
            }));
        }
    }

    fn biomes(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let recipe = workspace.session.recipe();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (name, row) in recipe.resources.biomes.iter() {
                let changed = table::is_changed(recipe, GEOLOGIES, name).then_some(Icon::Pencil);
                let rich = row.rich.join(", ").replace('_', " ");
                if widgets::list_row(ui, changed, &row_label(name), &rich, false).clicked() {
                    self.rows.open(GEOLOGIES, name);
                }
            }
        });
        widgets::hint(ui, "A row applies to the biome that has its name.");
        self.rows.add_button(ui, workspace, GEOLOGIES, "temperate");
    }
}

fn kept_core(ui: &mut Ui, workspace: &mut Workspace) {
    let kept_m = &mut workspace.tools.get::<Drill>().kept_m;
    let Some((at_m, world)) = kept_m.zip(workspace.session.world()) else { return };
    let card = egui::Frame::new().fill(theme::RAISED).corner_radius(theme::RADIUS);
    card.inner_margin(8).show(ui, |ui| {
        ui.horizontal(|ui| {
            widgets::hint(ui, &format!("Core at {:.0}, {:.0}", at_m.x, at_m.y));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                kept_m.take_if(|_| {
                    widgets::icon_button(ui, Icon::X, "Throw the core away").clicked()
                });
            });
        });
        // A preview has no core. Keeping its room stops the sliders below from jumping in a drag.
        let height = 18.0 + ui.spacing().item_spacing.y + core_log::HEIGHT;
        ui.vertical(|ui| {
            ui.set_min_height(height);
            core_log::show(ui, world, at_m, core_log::HEIGHT);
        });
    });
}

/// A small button with a dot of colour.
fn chip(
    ui: &mut Ui,
    label: &str,
    colour: egui::Color32,
    is_on: bool,
    is_found: bool,
) -> egui::Response {
    let ink = if is_found { theme::TEXT } else { theme::MUTED };
    let text = ui.painter().layout_no_wrap(label.to_owned(), theme::small(), ink);
    let (rect, response) = ui.allocate_exact_size(vec2(text.size().x + 26.0, 20.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, label));
    let is_hot = response.hovered() || response.has_focus();
    let rest = if is_hot { theme::FIELD_HOVER } else { theme::FIELD };
    ui.painter().rect_filled(rect, 10.0, if is_on { theme::ACCENT_FILL } else { rest });
    ui.painter().circle(rect.left_center() + vec2(10.0, 0.0), 4.5, colour, (1.0, theme::FILL));
    let at = Align2::LEFT_CENTER.anchor_size(rect.left_center() + vec2(19.0, 0.0), text.size());
    ui.painter().galley(at.min, text, ink);
    response
}
