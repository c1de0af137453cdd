//! What can be placed for a match, and how each thing is shown.

use egui::Color32;
use glam::DVec2;
use landloom_engine::recipe::{Gameplay, PickupKind, row_label};
use lucide_icons::Icon;

use crate::widgets::theme;

/// One of the lists in the recipe's `gameplay`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Spawn,
    Checkpoint,
    Pickup,
    Destructible,
}

/// Evaluates `$work` with the table of a sort, whose rows differ in type.
macro_rules! with_table {
    ($gameplay:expr, $sort:expr, |$table:ident| $work:expr) => {
        match ($gameplay, $sort) {
            (Gameplay { spawns: $table, .. }, Sort::Spawn) => $work,
            (Gameplay { checkpoints: $table, .. }, Sort::Checkpoint) => $work,
            (Gameplay { pickups: $table, .. }, Sort::Pickup) => $work,
            (Gameplay { destructibles: $table, .. }, Sort::Destructible) => $work,
        }
    };
}
pub(super) use with_table;

impl Sort {
    pub const ALL: [Self; 4] = [Self::Spawn, Self::Checkpoint, Self::Pickup, Self::Destructible];

    /// What one row is called.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Spawn => "spawn",
            Self::Checkpoint => "checkpoint",
            Self::Pickup => "pickup",
            Self::Destructible => "destructible",
        }
    }

    /// Its table's path in the recipe.
    pub fn table(self) -> String {
        format!("gameplay.{}s", self.noun())
    }

    pub fn icon(self) -> Icon {
        match self {
            Self::Spawn => Icon::User,
            Self::Checkpoint => Icon::Flag,
            Self::Pickup => Icon::Heart,
            Self::Destructible => Icon::Box,
        }
    }

    pub fn count(self, gameplay: &Gameplay) -> usize {
        with_table!(gameplay, self, |table| table.len())
    }

    /// The marker of the row at a place in the list.
    pub fn marker(self, gameplay: &Gameplay, index: usize) -> Marker<'_> {
        let (name, at_m) =
            with_table!(gameplay, self, |table| (table.name(index), table[index].at_m));
        let mut marker = Marker {
            sort: self,
            name,
            index,
            at_m: at_m.into(),
            heading_degrees: None,
            radius_m: None,
            icon: self.icon(),
            colour: theme::LABEL,
        };
        match self {
            Self::Spawn => {
                let spawn = &gameplay.spawns[index];
                let team = (spawn.team as usize).checked_sub(1).and_then(|it| theme::TEAMS.get(it));
                marker.colour = team.copied().unwrap_or(theme::TEXT);
                marker.heading_degrees = Some(spawn.yaw_degrees);
            }
            Self::Checkpoint => {
                marker.colour = theme::CHECKPOINT;
                marker.radius_m = Some(gameplay.checkpoints[index].radius_m);
            }
            Self::Pickup => {
                (marker.icon, marker.colour) = pickup_look(gameplay.pickups[index].kind)
            }
            Self::Destructible => {
                marker.colour = theme::DESTRUCTIBLE;
                marker.heading_degrees = Some(-gameplay.destructibles[index].yaw_degrees);
            }
        }
        marker
    }
}

/// The icon and the colour of a kind of pickup.
pub fn pickup_look(kind: PickupKind) -> (Icon, Color32) {
    match kind {
        PickupKind::Speed => (Icon::Zap, theme::PICKUPS[1]),
        PickupKind::Power => (Icon::Sword, theme::PICKUPS[2]),
        PickupKind::Shield => (Icon::Shield, theme::PICKUPS[3]),
        _ => (Icon::Heart, theme::PICKUPS[0]),
    }
}

/// Something that can be selected. It may have gone from the recipe since.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Thing {
    Row(Sort, String),
    Zone,
}

impl Thing {
    pub fn label(&self) -> String {
        match self {
            Self::Row(_, name) => row_label(name),
            Self::Zone => "Zone".to_owned(),
        }
    }

    /// The path of one of its fields in the recipe.
    pub fn path(&self, field: &str) -> String {
        match self {
            Self::Row(sort, name) => format!("{}.{name}.{field}", sort.table()),
            Self::Zone => format!("gameplay.zone.{field}"),
        }
    }

    /// Its marker, if it is a row that exists.
    pub fn marker<'a>(&self, gameplay: &'a Gameplay) -> Option<Marker<'a>> {
        let Self::Row(sort, name) = self else { return None };
        Some(sort.marker(gameplay, with_table!(gameplay, *sort, |table| table.index_of(name))?))
    }
}

/// A row, as the viewport, the map and the list show it.
#[derive(Clone, Copy, Debug)]
pub struct Marker<'a> {
    pub sort: Sort,
    pub name: &'a str,
    /// Its place in its list.
    pub index: usize,
    pub at_m: DVec2,
    /// The way that it faces by the compass, if it can be turned.
    pub heading_degrees: Option<f64>,
    pub radius_m: Option<f64>,
    pub icon: Icon,
    pub colour: Color32,
}

impl Marker<'_> {
    pub fn thing(&self) -> Thing {
        Thing::Row(self.sort, self.name.to_owned())
    }

    pub fn is(&self, thing: Option<&Thing>) -> bool {
        matches!(thing, Some(Thing::Row(sort, name)) if *sort == self.sort && name == self.name)
    }

    /// What its badge shows: a checkpoint's number, or else its icon.
    pub fn sign(&self) -> String {
        match self.sort {
            Sort::Checkpoint => (self.index + 1).to_string(),
            _ => self.icon.unicode().to_string(),
        }
    }
}

/// Every row's marker, list by list.
pub fn markers(gameplay: &Gameplay) -> impl Iterator<Item = Marker<'_>> {
    let of = move |sort: Sort| (0..sort.count(gameplay)).map(move |at| sort.marker(gameplay, at));
    Sort::ALL.into_iter().flat_map(of)
}
