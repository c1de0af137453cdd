//! The Underground panel: the x-ray, a list of the caves, and the sorts of network.

use egui::{Button, Color32, Ui};
use glam::{DVec3, Vec3Swizzles};
use landloom_engine::recipe::row_label;
use landloom_engine::{Camera, Cave, CaveKind, World};
use lucide_icons::Icon;

use super::map::visit::seeing;
use super::table::{self, RowEditor, Table};
use super::{form, scrolled};
use crate::editor::Workspace;
use crate::tools::x_ray::XRay;
use crate::widgets::{self, Fold, quantity, theme};

const NETWORKS: Table = Table { path: "underground.networks", noun: "sort of network" };
/// A network is seen from this many of its radii, looking down this steeply.
const RADII_AWAY: f64 = 2.9;
const PITCH_DEGREES: f64 = -42.0;
/// A mouth is seen from this far before it, where no tree stands yet.
const BEFORE_M: f64 = 5.0;

/// The sign, the name and the colour of a kind of cave.
pub fn describe(kind: CaveKind) -> (Icon, &'static str, Color32) {
    let (icon, name, colour) = match kind {
        CaveKind::LavaTubes => (Icon::Flame, "Lava tubes", 1),
        CaveKind::CrystalCaves => (Icon::Gem, "Crystal caves", 2),
        CaveKind::SubterraneanRiver => (Icon::Waves, "Subterranean river", 3),
        CaveKind::FungalGroves => (Icon::Sprout, "Fungal groves", 4),
        CaveKind::MineShafts => (Icon::Pickaxe, "Mine shafts", 5),
        CaveKind::Sewers => (Icon::BrickWall, "Sewers", 6),
        _ => (Icon::Mountain, "Caverns", 0),
    };
    (icon, name, theme::CAVES[colour])
}

#[derive(Default)]
pub struct UndergroundPanel {
    rows: RowEditor,
}

impl UndergroundPanel {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        workspace.tools.get::<XRay>();
        if self.rows.open_row(workspace.session.recipe()).is_some() {
            return self.rows.page(ui, workspace, |_, _| {});
        }
        scrolled(ui, |ui| {
            let is_on = &mut workspace.tools.get::<XRay>().is_on;
            let button = Button::new((widgets::glyph(Icon::ScanEye), "X-ray")).selected(*is_on);
            let button =
                ui.add(button.fill(if *is_on { theme::ACCENT_FILL } else { theme::FIELD }));
            if button
                .accessible_name("X-ray")
                .on_hover_text("See the networks through the ground")
                .clicked()
            {
                *is_on ^= true;
                ui.ctx().request_repaint();
            }
            form(ui, workspace, "underground");
            if widgets::fold(
                ui,
                "Sorts of network",
                "Underground › Networks",
                Fold::ClosedGroup,
                false,
            )
            .1
            {
                self.networks(ui, workspace);
            }
            caves(ui, workspace);
        });
    }

    fn networks(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let recipe = workspace.session.recipe();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (name, row) in recipe.underground.networks.iter() {
                let changed = table::is_changed(recipe, NETWORKS, name).then_some(Icon::Pencil);
                let note = format!("{} of {}", row.count, quantity::distance(row.length_m.into()));
                if widgets::list_row(ui, changed, &row_label(name), &note, false).clicked() {
                    self.rows.open(NETWORKS, name);
                }
            }
        });
        self.rows.add_button(ui, workspace, NETWORKS, "caverns");
    }
}

fn caves(ui: &mut Ui, workspace: &mut Workspace) {
    let world = workspace.session.world().cloned();
    let all =
        world.as_ref().and_then(|it| it.underground.as_ref()).map_or(&[][..], |it| it.caves());
    let Some(world) = world.as_ref().filter(|_| !all.is_empty()) else {
        let lack =
            match (workspace.session.recipe().underground.enabled, workspace.session.is_building())
            {
                (false, _) => "Switch on \"Enabled\" to dig under this world.",
                (true, true) => "Building…",
                (true, false) => {
                    "There are none. Caves need hillsides, mines roads, and sewers a city."
                }
            };
        widgets::hint(ui, lack);
        return;
    };
    let title =
        format!("Caves ({}, {})", all.len(), quantity::distance(all.iter().map(length_m).sum()));
    if !widgets::fold(ui, &title, "Underground › Caves", Fold::OpenGroup, false).1 {
        return;
    }
    let x_ray = workspace.tools.get::<XRay>();
    let hint = if x_ray.is_on { "see all of it" } else { "stand at its mouth" };
    widgets::hint(ui, &format!("Click one to {hint}."));
    ui.spacing_mut().item_spacing.y = 0.0;
    for cave in all {
        let (icon, kind, _) = describe(cave.kind);
        let note = quantity::distance(length_m(cave).round());
        let row =
            widgets::list_row(ui, Some(icon), &cave.name, &note, x_ray.chosen == Some(cave.id));
        if row.on_hover_text(kind).clicked() {
            let yaw_degrees = workspace.viewport.camera().yaw_degrees;
            let camera =
                if x_ray.is_on { over(cave, world, yaw_degrees) } else { before(cave, world) };
            workspace.viewport.set_camera(camera);
            x_ray.chosen = Some(cave.id);
            ui.ctx().request_repaint();
        }
    }
}

fn length_m(cave: &Cave) -> f64 {
    let ends_m = cave.passages.iter().map(|ends| ends.map(|end| cave.nodes[end as usize].floor_m));
    ends_m.map(|[from_m, to_m]| from_m.distance(to_m)).sum()
}

/// The camera that takes in a whole network, from above the ground.
fn over(cave: &Cave, world: &World, yaw_degrees: f64) -> Camera {
    let floors_m = cave.nodes.iter().map(|node| node.floor_m);
    let low_m = floors_m.clone().fold(DVec3::MAX, DVec3::min);
    let high_m = floors_m.fold(DVec3::MIN, DVec3::max);
    let middle_m = low_m.midpoint(high_m);
    let top_m = middle_m.with_y(world.top_at(middle_m.x, middle_m.z));
    let away_m = RADII_AWAY * low_m.distance(high_m) / 2.0;
    let camera = seeing(Camera::new(top_m, yaw_degrees, PITCH_DEGREES), world, top_m, away_m);
    Camera::looking_at(camera.position, middle_m)
}

/// The camera of someone who is about to walk in.
fn before(cave: &Cave, world: &World) -> Camera {
    let [outer_m, inner_m] = [0, 1].map(|node| cave.nodes[node].floor_m);
    let at_m = outer_m.xz() + (outer_m - inner_m).xz().normalize_or_zero() * BEFORE_M;
    let eye_m = world.top_at(at_m.x, at_m.y).max(outer_m.y) + 2.0;
    Camera::looking_at(DVec3::new(at_m.x, eye_m, at_m.y), inner_m + 2.0 * DVec3::Y)
}
