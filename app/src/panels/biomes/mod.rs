//! The biomes: where the climate puts them, how they share the land, and what each is made of.

mod border;
mod chart;
mod survey;

use egui::{Color32, Ui};
use landloom_engine::Recipe;
use landloom_engine::param::{Param, Params};
use landloom_engine::recipe::{FeatureKind, row_label};
use lucide_icons::Icon;

use self::chart::Chart;
use self::survey::Survey;
use super::table::{self, RowEditor, Table};
use super::{form, scrolled};
use crate::editor::Workspace;
use crate::session::{OutputKeys, describe_value, output_keys};
use crate::widgets::{self, Fold, Swatch, theme};

const MACROS: Table = Table { path: "biomes.macros", noun: "macro biome" };
const SUBS: Table = Table { path: "biomes.subs", noun: "biome" };
const LAYERS: Table = Table { path: "biomes.layers", noun: "layer" };
const FEATURES: Table = Table { path: "biomes.features", noun: "feature" };

/// The Biomes panel.
#[derive(Default)]
pub struct Biomes {
    chart: Chart,
    rows: RowEditor,
    surveyed: Option<OutputKeys>,
    survey: Option<Survey>,
    /// The macro biome whose sub-biomes are listed.
    unfolded: Option<String>,
}

impl Biomes {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let world = workspace.session.world();
        if self.surveyed != world.map(output_keys) {
            (self.surveyed, self.survey) = (world.map(output_keys), world.and_then(Survey::of));
        }
        let biomes = workspace.session.recipe().biomes.clone();
        let shares = match &self.survey {
            Some(survey) => survey.land_shares(&biomes),
            None => vec![None; biomes.subs.len()],
        };
        if let Some((table, name)) = self.rows.open_row(workspace.session.recipe()) {
            let share =
                biomes.subs.index_of(&name).filter(|_| table == SUBS).and_then(|it| shares[it]);
            return self.rows.page(ui, workspace, |ui, workspace| {
                let limits = describe_limits(workspace.session.recipe(), table, &name);
                let lines = Vec::from_iter(limits.into_iter().chain(share.map(describe_share)));
                if !lines.is_empty() {
                    widgets::hint(ui, &lines.join("\n"));
                }
            });
        }
        scrolled(ui, |ui| {
            if let Some(row) = self.chart.show(ui, workspace, self.survey.as_ref()) {
                self.unfolded = Some(biomes.macros.name(row).to_owned());
            }
            if widgets::fold(ui, "Share of the land", "Biomes › Shares", Fold::OpenGroup, false).1
            {
                ui.scope(|ui| self.list(ui, workspace.session.recipe(), &shares));
                let unfolded =
                    biomes.subs.iter().find(|it| Some(&it.1.parent) == self.unfolded.as_ref());
                self.rows.add_button(ui, workspace, SUBS, unfolded.map_or("meadow", |it| it.0));
            }
            if widgets::fold(ui, "All biomes", "Biomes › All biomes", Fold::OpenGroup, false).1 {
                form(ui, workspace, "biomes");
            }
            self.parts(ui, workspace);
        });
    }

    /// The macro biomes, with the sub-biomes of one of them.
    fn list(&mut self, ui: &mut Ui, recipe: &Recipe, shares: &[Option<f32>]) {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (parent, row) in recipe.biomes.macros.iter() {
            let subs =
                recipe.biomes.subs.iter().zip(shares).filter(|((_, it), _)| it.parent == parent);
            let share = subs.clone().filter_map(|(_, share)| *share).reduce(|a, b| a + b);
            let changed = table::is_changed(recipe, MACROS, parent)
                || subs.clone().any(|((name, _), _)| table::is_changed(recipe, SUBS, name));
            let (label, colour) = (&row_label(parent), widgets::from_linear(row.color));
            let is_unfolded = self.unfolded.as_deref() == Some(parent);
            let swatch = Swatch { colour, label, share, changed };
            if swatch.show(ui, &format!("Macro biome: {label}")).clicked() {
                self.unfolded = (!is_unfolded).then(|| parent.to_owned());
            }
            if !is_unfolded {
                continue;
            }
            ui.indent(parent, |ui| {
                for ((name, sub), &share) in subs {
                    self.line(ui, recipe, SUBS, name, widgets::from_linear(sub.color), share);
                }
                let edit = format!("Edit {label}");
                if widgets::list_row(ui, Some(Icon::Pencil), &edit, "", false).clicked() {
                    self.rows.open(MACROS, parent);
                }
            });
        }
    }

    /// The tables that sub-biomes choose from.
    fn parts(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let recipe = &workspace.session.recipe().clone();
        let ground =
            |name: &str| recipe.look.grounds.get(name).map(|it| widgets::from_linear(it.color));
        let layers = recipe.biomes.layers.iter().map(|(name, it)| (name, ground(&it.ground)));
        let features = recipe.biomes.features.iter().map(|(name, it)| {
            let is_tree = it.kind == FeatureKind::Tree;
            (name, is_tree.then(|| widgets::from_linear(it.crown)))
        });
        let lists: [(_, _, Vec<_>); 2] = [
            ("Layers of cover", LAYERS, layers.collect()),
            ("Features", FEATURES, features.collect()),
        ];
        for (title, table, rows) in lists {
            if widgets::fold(ui, title, &format!("Biomes › {title}"), Fold::ClosedGroup, false).1
            {
                ui.scope(|ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    for &(name, colour) in &rows {
                        self.line(ui, recipe, table, name, colour.unwrap_or(theme::FILL), None);
                    }
                });
                self.rows.add_button(ui, workspace, table, rows[0].0);
            }
        }
    }

    fn line(
        &mut self,
        ui: &mut Ui,
        recipe: &Recipe,
        table: Table,
        name: &str,
        colour: Color32,
        share: Option<f32>,
    ) {
        let (label, changed) = (&row_label(name), table::is_changed(recipe, table, name));
        let title = format!("{}: {label}", widgets::capitalised(table.noun));
        if (Swatch { colour, label, share, changed }).show(ui, &title).clicked() {
            self.rows.open(table, name);
        }
    }
}

/// Those of a row's conditions that are in force, which would otherwise lie in a closed fold.
fn describe_limits(recipe: &Recipe, table: Table, name: &str) -> Option<String> {
    let rows = recipe.rows(table.path)?;
    let describe = |param: &Param| match rows.value(name, &param.path)?.items() {
        [low, high] => Some(format!(
            "{} is {low} to {}",
            param.label.to_lowercase(),
            describe_value(param, high)
        )),
        _ => None,
    };
    let limits = rows.row_schema().section("when")?.params().into_iter().filter_map(describe);
    let limits = Vec::from_iter(limits).join(", and ");
    (!limits.is_empty()).then(|| format!("Where {limits}."))
}

fn describe_share(share: f32) -> String {
    if share > 0.0 {
        return format!("It has {} of this world's land.", widgets::percent(share));
    }
    "This world has none. Its parent, its limits under When, or a biome of higher priority keep it out.".into()
}
