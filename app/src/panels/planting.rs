//! What grows in each biome: the list of this world's biomes, and a switch for each species.

use egui::{Align2, Sense, Ui, vec2};
use landloom_engine::Recipe;
use landloom_engine::recipe::{HabitatClass, row_label};

use super::table::{self, RowEditor, Table};
use crate::editor::Workspace;
use crate::session::Command;
use crate::widgets::{self, Fold, Swatch, theme};

pub const PLANTINGS: Table = Table { path: "vegetation.biomes", noun: "planting" };

const GROUPS: [(&str, &[HabitatClass]); 4] = [
    ("Trees", &[HabitatClass::Tree]),
    ("Bushes", &[HabitatClass::Bush]),
    ("Small plants", &[HabitatClass::SmallPlant]),
    ("Rocks and wood", &[HabitatClass::LargeRock, HabitatClass::Rock, HabitatClass::SmallRock]),
];

/// The biomes, each macro biome over its sub-biomes. A click opens one's page.
pub fn list(ui: &mut Ui, recipe: &Recipe, rows: &mut RowEditor) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut line = |ui: &mut Ui, name: &str, color: [f32; 3]| {
        if recipe.vegetation.biomes.get(name).is_none() {
            return;
        }
        let (label, changed) = (&row_label(name), table::is_changed(recipe, PLANTINGS, name));
        let swatch = Swatch { colour: widgets::from_linear(color), label, share: None, changed };
        if swatch.show(ui, &format!("Vegetation of {label}")).clicked() {
            rows.open(PLANTINGS, name);
        }
    };
    for (parent, row) in recipe.biomes.macros.iter() {
        line(ui, parent, row.color);
        ui.indent(parent, |ui| {
            let subs = recipe.biomes.subs.iter().filter(|(_, sub)| sub.parent == parent);
            subs.for_each(|(name, sub)| line(ui, name, sub.color));
        });
    }
}

/// A switch for each species, in the biome of this name.
pub fn species(ui: &mut Ui, workspace: &mut Workspace, biome: &str) {
    let recipe = workspace.session.recipe().clone();
    for (title, classes) in GROUPS {
        let rows =
            recipe.vegetation.habitats.iter().filter(|(_, row)| classes.contains(&row.class));
        let mut all: Vec<_> = rows.map(|(_, row)| row.species.as_str()).collect();
        all.sort_unstable();
        all.dedup();
        let grown: Vec<_> = all.iter().map(|species| grows(&recipe, biome, species)).collect();
        let heading = format!("{title}: {}", grown.iter().filter(|&&on| on).count());
        if !widgets::fold(ui, &heading, &format!("Species › {title}"), Fold::Quiet, false).1 {
            continue;
        }
        for (species, on) in all.into_iter().zip(grown) {
            let label = row_label(species);
            let row = ui.horizontal(|ui| {
                let switch = widgets::switch(ui, on, &format!("Grow {label}"));
                let room = vec2(ui.available_width(), theme::ROW);
                let (room, _) = ui.allocate_exact_size(room, Sense::hover());
                let colour = if on { theme::TEXT } else { theme::LABEL };
                widgets::fitted_text(ui, room, Align2::LEFT_CENTER, &label, colour);
                switch
            });
            if row.inner.clicked() {
                let [verb, place] = if on { ["Remove", "from"] } else { ["Add", "to"] };
                let step = format!("{verb} {label} {place} {}", row_label(biome));
                workspace.apply(Command::replace(step, switched(&recipe, biome, species, !on)));
            }
        }
    }
}

fn habitats_of<'a>(recipe: &'a Recipe, species: &'a str) -> impl Iterator<Item = &'a str> {
    let rows = recipe.vegetation.habitats.iter().filter(move |(_, row)| row.species == species);
    rows.map(|(name, _)| name)
}

/// Whether a sub-biome has a habitat, or any sub-biome of a macro biome does.
fn has(recipe: &Recipe, biome: &str, habitat: &str) -> bool {
    let mut subs =
        recipe.biomes.subs.iter().filter(|(name, sub)| *name == biome || sub.parent == biome);
    subs.any(|(name, _)| recipe.vegetation.has_habitat(&recipe.biomes, name, habitat))
}

fn grows(recipe: &Recipe, biome: &str, species: &str) -> bool {
    habitats_of(recipe, species).any(|habitat| has(recipe, biome, habitat))
}

/// The recipe with a species switched on or off in a biome, by as few names as will do it.
fn switched(recipe: &Recipe, biome: &str, species: &str, on: bool) -> Recipe {
    let (own, mut changed) = (Vec::from_iter(habitats_of(recipe, species)), recipe.clone());
    let Some(row) = changed.vegetation.biomes.get_mut(biome) else { return changed };
    for list in [&mut row.with, &mut row.without] {
        list.retain(|name| !own.contains(&name.as_str()));
    }
    let native = own.iter().filter(|habitat| has(&changed, biome, habitat));
    let native: Vec<_> = native.map(|&habitat| habitat.to_owned()).collect();
    if let Some(row) = changed.vegetation.biomes.get_mut(biome) {
        if !on {
            row.without.extend(native);
        } else if native.is_empty() {
            row.with.extend(own.first().map(|&habitat| habitat.to_owned()));
        }
    }
    changed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_switch_changes_one_species_and_switching_back_restores_the_recipe() {
        let recipe = Recipe::default();
        for biome in ["mixed_forest", "temperate"] {
            for (species, usual) in [("birch", true), ("cactus", false)] {
                assert_eq!(grows(&recipe, biome, species), usual);
                let changed = switched(&recipe, biome, species, !usual);
                assert_eq!(grows(&changed, biome, species), !usual);
                assert!(grows(&changed, biome, "oak") && grows(&changed, "boreal_forest", "birch"));
                assert!(switched(&changed, biome, species, usual) == recipe);
            }
        }
    }
}
