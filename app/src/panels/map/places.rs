//! Roads, buildings and the names of settlements, over the map.

use egui::{Align2, Mesh, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glam::Vec3Swizzles;
use landloom_engine::{Road, RoadRank, SettlementKind, Works};

use super::lens::Placed;
use crate::widgets::theme;

/// Streets and buildings show once a point of the window covers less ground than this.
const CLOSE_M: f64 = 6.0;
/// Villages and castles are named once a point covers less than this share of their radius.
const NAMED_RADII: f64 = 0.4;
/// A line leaves out corners that lie closer together than this, in points.
const LEAST_STEP: f32 = 2.5;

pub fn paint(painter: &Painter, placed: Placed, works: &Works) {
    let is_close = placed.point_m < CLOSE_M;
    let roads = works.roads.iter().filter(|road| is_close || road.rank != RoadRank::Street);
    let lines: Vec<_> = roads.map(|road| (road, line_of(placed, road))).collect();
    let width = |road: &Road, least: f32| least.max(road.width_m / placed.point_m as f32);
    for is_casing in [true, false] {
        for (road, line) in &lines {
            let width = width(road, if road.rank == RoadRank::Road { 1.8 } else { 1.0 });
            let stroke = match is_casing {
                true => Stroke::new(width + 1.4, theme::GLASS.gamma_multiply(0.6)),
                false => Stroke::new(width, theme::ROAD),
            };
            for run in line.split(Option::is_none).filter(|run| run.len() > 1) {
                let run: Vec<_> = run.iter().flatten().copied().collect();
                match road.rank {
                    RoadRank::Trail if is_casing => {}
                    RoadRank::Trail => painter.extend(Shape::dashed_line(&run, stroke, 3.0, 2.5)),
                    _ => _ = painter.add(Shape::line(run, stroke)),
                }
            }
        }
    }
    if is_close {
        footprints(painter, placed, works);
    }
    settlements(painter, placed, works, is_close);
}

/// Its corners in the window, with gaps where it is far outside.
fn line_of(placed: Placed, road: &Road) -> Vec<Option<Pos2>> {
    let (mut line, mut last) = (Vec::new(), None::<Pos2>);
    for (index, point) in road.points.iter().enumerate() {
        let at = placed.screen_from_world(point.position_m.xz());
        if index + 1 < road.points.len() && last.is_some_and(|last| last.distance(at) < LEAST_STEP)
        {
            continue;
        }
        let step = last.replace(at).map(|last| [last, at]);
        match step
            .filter(|&[from, to]| Rect::from_two_pos(from, to).intersects(placed.rect.expand(20.0)))
        {
            Some([from, _]) if line.last() != Some(&Some(from)) => {
                line.extend([None, Some(from), Some(at)])
            }
            Some(_) => line.push(Some(at)),
            None => {}
        }
    }
    line
}

fn footprints(painter: &Painter, placed: Placed, works: &Works) {
    let mut mesh = Mesh::default();
    for structure in &works.structures {
        let reach = structure.size_m.xz().length() / placed.point_m as f32;
        let middle = placed.screen_from_world(structure.position_m.xz());
        let is_bridge = structure.kind == landloom_engine::StructureKind::Bridge;
        if is_bridge || !placed.rect.expand(reach).contains(middle) {
            continue;
        }
        let first = mesh.vertices.len() as u32;
        for corner_m in structure.corners_m() {
            mesh.colored_vertex(placed.screen_from_world(corner_m), theme::BUILDING);
        }
        mesh.add_triangle(first, first + 1, first + 2);
        mesh.add_triangle(first, first + 2, first + 3);
    }
    painter.add(mesh);
}

/// A dot for each, and a name on whichever side has room. Higher ranks choose first.
fn settlements(painter: &Painter, placed: Placed, works: &Works, is_close: bool) {
    let mut taken = Vec::new();
    let on_map =
        works.settlements.iter().map(|it| (placed.screen_from_world(it.position_m.xz()), it));
    let on_map: Vec<_> = on_map.filter(|(at, _)| placed.rect.contains(*at)).collect();
    for &(at, settlement) in on_map.iter().filter(|_| !is_close) {
        let radius = match settlement.kind {
            SettlementKind::City => 4.5,
            SettlementKind::Town => 3.5,
            _ => 2.5,
        };
        let (mark, edge) =
            (Rect::from_center_size(at, vec2(2.0, 2.0) * radius), (1.0, theme::TEXT));
        match settlement.kind {
            SettlementKind::Castle => {
                painter.rect(mark, 0.0, theme::GLASS, edge, egui::StrokeKind::Middle)
            }
            _ => painter.circle(at, radius, theme::BUILDING, edge),
        };
        taken.push(mark);
    }
    for (at, settlement) in on_map {
        let is_major = matches!(settlement.kind, SettlementKind::City | SettlementKind::Town);
        if !is_major && placed.point_m > NAMED_RADII * f64::from(settlement.radius_m) {
            continue;
        }
        let colour = if is_major { theme::TEXT } else { theme::LABEL };
        let text = painter.layout_no_wrap(settlement.name.clone(), theme::small(), colour);
        let sides =
            [Align2::LEFT_CENTER, Align2::RIGHT_CENTER, Align2::CENTER_TOP, Align2::CENTER_BOTTOM];
        let backing = |side: Align2| {
            side.anchor_size(at - 7.0 * side.to_sign(), text.size() + vec2(6.0, 1.0))
        };
        let is_free = |it: &Rect| {
            placed.rect.contains_rect(*it)
                && !taken.iter().any(|other: &Rect| other.intersects(*it))
        };
        if let Some(backing) = sides.map(backing).into_iter().find(is_free) {
            taken.push(backing);
            painter.rect_filled(backing, theme::RADIUS, theme::GLASS.gamma_multiply(0.75));
            painter.galley(backing.center() - text.size() / 2.0, text, colour);
        }
    }
}
