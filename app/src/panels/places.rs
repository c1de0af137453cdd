//! The Settlements and Roads panels: their parameters, and lists of what was built.

use egui::Ui;
use glam::{DVec3, Vec3Swizzles};
use landloom_engine::param::Params;
use landloom_engine::{
    Camera, Key, Recipe, Road, RoadRank, Settlement, SettlementKind, StructureKind, Works,
};
use lucide_icons::Icon;

use super::form::{form, form_without};
use super::map::visit::seeing;
use super::param_row;
use crate::editor::Workspace;
use crate::widgets::{self, Fold, quantity};

/// How steeply a visit looks down.
const PITCH_DEGREES: f64 = -24.0;
/// It looks from this many times a place's radius.
const RADII_AWAY: f64 = 2.4;
const NEAREST_M: f64 = 40.0;

/// These fold away, so that the list is in sight.
const LAYOUT: &[&str] = &[
    "settlements.density",
    "settlements.winding",
    "settlements.steepest_plot_degrees",
    "settlements.walls",
    "settlements.lamps",
    "settlements.farmland",
    "settlements.field_length_m",
];

/// The sign and the name of a kind of settlement.
pub fn describe(kind: SettlementKind) -> (Icon, &'static str) {
    match kind {
        SettlementKind::City => (Icon::Landmark, "City"),
        SettlementKind::Town => (Icon::Church, "Town"),
        SettlementKind::Castle => (Icon::Castle, "Castle"),
        _ => (Icon::House, "Village"),
    }
}

/// A line of a list, and where a click on it goes.
struct Row {
    icon: Icon,
    name: String,
    note: String,
    place_m: DVec3,
    radius_m: f64,
}

#[derive(Default)]
struct Listing {
    figures: Vec<(&'static str, String)>,
    lists: Vec<(&'static str, Vec<Row>)>,
}

/// Either panel. It keeps its lists for as long as the places stay the same.
#[derive(Default)]
pub struct PlacesPanel {
    listed: Option<Key>,
    listing: Listing,
    /// The place last gone to, and the camera that showed it.
    visited: Option<(DVec3, Camera)>,
}

impl PlacesPanel {
    pub fn settlements(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        form_without(ui, workspace, "settlements", LAYOUT);
        let params = LAYOUT.iter().filter_map(|path| Recipe::schema().param(path).ok());
        let changed = params.clone().any(|param| workspace.session.is_changed(param));
        let title = "Streets, walls and fields";
        if widgets::fold(ui, title, &format!("Settlements › {title}"), Fold::Quiet, changed).1 {
            params.for_each(|param| param_row(ui, workspace, param));
        }
        let lack = match workspace.session.recipe().settlements.enabled {
            true => {
                "Nobody has settled here. People need dry land that is level enough to build on."
            }
            false => "Switch on \"Enabled\" to settle this world.",
        };
        self.lists(ui, workspace, list_settlements, lack);
    }

    pub fn roads(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        form(ui, workspace, "roads");
        let recipe = workspace.session.recipe();
        let lack = match recipe.roads.enabled && recipe.settlements.enabled {
            true => "There are no roads. They need two settlements on the same land.",
            false => "There are no roads.",
        };
        self.lists(ui, workspace, list_roads, lack);
    }

    fn lists(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        list: fn(&Works) -> Listing,
        lack: &str,
    ) {
        let world = workspace.session.world().cloned();
        let places = world.as_ref().and_then(|world| world.places.as_deref());
        // The last lists stay, dimmed, so that the panel does not jump while a slider is dragged.
        let is_stale = places.is_none() && workspace.session.is_building();
        if !is_stale && self.listed != places.map(|it| it.key()) {
            self.listed = places.map(|it| it.key());
            self.listing = places.map(|it| list(it.works())).unwrap_or_default();
        }
        ui.separator();
        if self.listing.lists.iter().all(|(_, rows)| rows.is_empty()) {
            widgets::hint(ui, if is_stale { "Building…" } else { lack });
            return;
        }
        ui.add_enabled_ui(!is_stale, |ui| {
            widgets::figures(ui, &self.listing.figures);
            let shown = workspace.viewport.camera();
            let visited = self.visited.filter(|&(_, camera)| camera == shown).map(|it| it.0);
            if let (Some(row), Some(world)) = (self.listing.show(ui, visited), &world) {
                let camera = Camera::new(row.place_m, shown.yaw_degrees, PITCH_DEGREES);
                let place = row.place_m.with_y(world.top_at(row.place_m.x, row.place_m.z));
                let camera =
                    seeing(camera, world, place, (RADII_AWAY * row.radius_m).max(NEAREST_M));
                workspace.viewport.set_camera(camera);
                self.visited = Some((row.place_m, camera));
                ui.ctx().request_repaint();
            }
        });
    }
}

impl Listing {
    /// Gives the row that was clicked.
    fn show(&self, ui: &mut Ui, visited: Option<DVec3>) -> Option<&Row> {
        let mut clicked = None;
        for (index, (title, rows)) in self.lists.iter().filter(|it| !it.1.is_empty()).enumerate() {
            let fold = if index == 0 { Fold::OpenGroup } else { Fold::ClosedGroup };
            let heading = format!("{title} ({})", rows.len());
            if !widgets::fold(ui, &heading, &format!("Places › {title}"), fold, false).1 {
                continue;
            }
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for row in rows {
                    let is_visited = visited == Some(row.place_m);
                    let line =
                        widgets::list_row(ui, Some(row.icon), &row.name, &row.note, is_visited);
                    if line.on_hover_text(format!("Go to {}", row.name)).clicked() {
                        clicked = Some(row);
                    }
                }
            });
        }
        clicked
    }
}

fn list_settlements(works: &Works) -> Listing {
    use {SettlementKind::*, StructureKind::*};
    let is_building =
        |kind| matches!(kind, Hut | House | Townhouse | Barn | Hall | Temple | Mill | Keep);
    let buildings = || works.structures.iter().filter(|it| is_building(it.kind));
    let settlements = works.settlements.iter().map(|it| {
        let (icon, kind) = describe(it.kind);
        let count = buildings().filter(|building| building.settlement == Some(it.id)).count();
        let note = format!("{kind}, {count} building{}", if count == 1 { "" } else { "s" });
        let (place_m, radius_m) = (it.position_m, it.radius_m.into());
        Row { icon, name: it.name.clone(), note, place_m, radius_m }
    });
    let ruins = works.structures.iter().filter(|it| it.kind == Ruin).map(|it| Row {
        icon: Icon::BrickWall,
        name: near("Ruin", works, it.position_m),
        note: String::new(),
        place_m: it.position_m,
        radius_m: it.size_m.max_element().into(),
    });
    let count = |kind| works.settlements.iter().filter(|it| it.kind == kind).count().to_string();
    let harbours = works.settlements.iter().filter(|it| it.harbour_m.is_some()).count();
    Listing {
        figures: vec![
            ("Cities", count(City)),
            ("Towns", count(Town)),
            ("Villages", count(Village)),
            ("Castles", count(Castle)),
            ("Harbours", harbours.to_string()),
            ("Buildings", buildings().count().to_string()),
        ],
        lists: vec![("Settlements", settlements.collect()), ("Ruins", ruins.collect())],
    }
}

fn list_roads(works: &Works) -> Listing {
    let ways = |ranks: &'static [RoadRank]| {
        let roads =
            works.roads.iter().filter(|it| ranks.contains(&it.rank) && it.settlement.is_none());
        let mut roads: Vec<_> = roads.map(|road| (length_m(road), road)).collect();
        roads.sort_by(|a, b| a.1.rank.cmp(&b.1.rank).then(b.0.total_cmp(&a.0)));
        Vec::from_iter(
            roads.into_iter().filter_map(|(length_m, road)| road_row(works, road, length_m)),
        )
    };
    let bridges = works.bridges.iter().map(|bridge| {
        let [from_m, to_m] = bridge.ends_m;
        let (place_m, span_m) = (from_m.midpoint(to_m), from_m.distance(to_m));
        let (name, note) = (near("Bridge", works, place_m), quantity::distance(span_m.round()));
        Row { icon: Icon::Waves, name, note, place_m, radius_m: 0.6 * span_m }
    });
    let total = |rank| {
        quantity::distance(works.roads.iter().filter(|it| it.rank == rank).map(length_m).sum())
    };
    let grades = works.roads.iter().flat_map(steps).map(|step| step.y.abs() / step.xz().length());
    let steepest = grades.filter(|grade| grade.is_finite()).fold(0.0, f64::max);
    Listing {
        figures: vec![
            ("Roads", total(RoadRank::Road)),
            ("Tracks", total(RoadRank::Track)),
            ("Trails", total(RoadRank::Trail)),
            ("Streets", total(RoadRank::Street)),
            ("Bridges", works.bridges.len().to_string()),
            ("Steepest", format!("{:.1}%", 100.0 * steepest)),
        ],
        lists: vec![
            ("Roads and tracks", ways(&[RoadRank::Road, RoadRank::Track])),
            ("Trails", ways(&[RoadRank::Trail])),
            ("Bridges", bridges.collect()),
        ],
    }
}

/// A road is named after the settlements nearest to its ends.
fn road_row(works: &Works, road: &Road, length_m: f64) -> Option<Row> {
    let [from_m, to_m] = [road.points.first()?, road.points.last()?].map(|it| it.position_m);
    let (icon, noun) = match road.rank {
        RoadRank::Road => (Icon::Route, "Road"),
        RoadRank::Trail => (Icon::Footprints, "Trail"),
        _ => (Icon::Signpost, "Track"),
    };
    let name = match (nearest(works, from_m), nearest(works, to_m)) {
        (Some(from), Some(to)) if from.id != to.id => format!("{} – {}", from.name, to.name),
        _ => near(noun, works, from_m),
    };
    let place_m = road.points[road.points.len() / 2].position_m;
    let radius_m = place_m.distance(from_m).max(place_m.distance(to_m));
    Some(Row { icon, name, note: quantity::distance(length_m.round()), place_m, radius_m })
}

fn steps(road: &Road) -> impl Iterator<Item = DVec3> {
    road.points.windows(2).map(|pair| pair[1].position_m - pair[0].position_m)
}

fn length_m(road: &Road) -> f64 {
    steps(road).map(DVec3::length).sum()
}

fn nearest(works: &Works, place_m: DVec3) -> Option<&Settlement> {
    let away_m = |it: &Settlement| it.position_m.distance(place_m);
    works.settlements.iter().min_by(|a, b| away_m(a).total_cmp(&away_m(b)))
}

fn near(noun: &str, works: &Works, place_m: DVec3) -> String {
    nearest(works, place_m).map_or(noun.to_owned(), |it| format!("{noun} near {}", it.name))
}
