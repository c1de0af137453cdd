//! Shows the caves' networks through the ground, while the Underground panel is open.

use std::f64::consts::TAU;

use egui::{Color32, Pos2, Rect, Shape, Stroke, vec2};
use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_engine::{Cave, CaveKind, CaveNode, PlaceId};

use super::{Canvas, Tool};
use crate::editor::Workspace;
use crate::panels::Panel;
use crate::panels::underground::describe;
use crate::widgets::theme;

/// A network whose passages are narrower than this, in points, is drawn as lines.
const SOLID_WIDTH: f32 = 2.5;
/// The points round a node's outline.
const ROUND: u32 = 12;

pub struct XRay {
    pub is_on: bool,
    /// The cave whose name is written first.
    pub chosen: Option<PlaceId>,
}

impl Default for XRay {
    fn default() -> Self {
        Self { is_on: true, chosen: None }
    }
}

impl Tool for XRay {
    fn panel(&self) -> Panel {
        Panel::Underground
    }

    fn hint(&self) -> String {
        String::new()
    }

    fn paint(&self, canvas: &Canvas, _: &Workspace) {
        let caves = canvas.world.underground.as_ref().map_or(&[][..], |it| it.caves());
        // From inside a cave, there is no ground to see through.
        if !self.is_on || caves.is_empty() || canvas.world.cave_at(canvas.camera.position).is_some()
        {
            return;
        }
        canvas.painter.rect_filled(canvas.painter.clip_rect(), 0.0, theme::X_RAY);
        let away_m = |cave: &&Cave| cave.nodes[0].floor_m.distance(canvas.camera.position);
        let mut caves: Vec<_> = caves.iter().filter(|cave| !cave.nodes.is_empty()).collect();
        caves.sort_by(|a, b| away_m(b).total_cmp(&away_m(a)));
        caves.iter().for_each(|cave| network(canvas, cave));
        for cave in &caves {
            let rim = (1.5, describe(cave.kind).2);
            let at = canvas.project(cave.nodes[0].floor_m);
            at.map(|at| canvas.painter.circle(at, 3.5, theme::CHROME, rim));
        }
        caves.sort_by_key(|cave| Some(cave.id) == self.chosen);
        let mut taken = Vec::new();
        caves.iter().rev().for_each(|cave| name(canvas, cave, &mut taken));
    }
}

fn network(canvas: &Canvas, cave: &Cave) {
    let (colour, painter) = (describe(cave.kind).2, &canvas.painter);
    let Some(ends) =
        cave.passages.iter().map(|ends| nodes(cave, *ends)).collect::<Option<Vec<_>>>()
    else {
        return;
    };
    let is_near = |node: &CaveNode| {
        let across = [DVec3::X, DVec3::Z].map(|way| canvas.project(node.floor_m + 4.0 * way));
        let at = canvas.project(node.floor_m).filter(|at| painter.clip_rect().contains(*at));
        at.is_some_and(|at| across.iter().flatten().any(|it| it.distance(at) > SOLID_WIDTH))
    };
    if !cave.nodes.iter().step_by(3).any(is_near) {
        let stroke = Stroke::new(1.5, colour);
        return ends.iter().for_each(|ends| canvas.path(ends.map(|end| end.floor_m), stroke));
    }
    // Plumb lines from the ground show how deep the halls and the dead ends lie.
    for (number, node) in (0..).zip(&cave.nodes).skip(2) {
        let is_end = cave.passages.iter().filter(|ends| ends.contains(&number)).count() == 1;
        if is_end || node.width_m > 2.0 * cave.nodes[1].width_m {
            let top_m = canvas.on_ground(node.floor_m.xz());
            canvas.path([node.floor_m, top_m], Stroke::new(1.0, colour.gamma_multiply(0.3)));
            canvas
                .project(top_m)
                .map(|at| painter.circle_filled(at, 1.5, colour.gamma_multiply(0.6)));
        }
    }
    // All the rims go under all the bodies, so that only the network's outline shows.
    let outline = |ends: &[&CaveNode; 2], levels: &[(f64, f64)]| outline(canvas, ends, levels);
    let bodies: Vec<_> =
        ends.iter().filter_map(|it| outline(it, &[(0.0, 1.0), (0.6, 0.9), (1.0, 0.35)])).collect();
    for stroke in [Stroke::new(7.0, colour.gamma_multiply(0.1)), Stroke::new(2.5, colour)] {
        painter.extend(bodies.iter().map(|body| Shape::closed_line(body.clone(), stroke)));
    }
    let shade = |colour: Color32, share: f32| theme::CHROME.lerp_to_gamma(colour, share);
    let filled = |points, fill| Shape::convex_polygon(points, fill, Stroke::NONE);
    painter.extend(bodies.into_iter().map(|body| filled(body, shade(colour, 0.2))));
    let top_m = cave.nodes[0].floor_m.y;
    for it in &ends {
        // Deeper floors are darker.
        let light = 0.62 - 0.012 * (top_m - it[1].floor_m.y).clamp(-10.0, 24.0) as f32;
        painter
            .extend(outline(it, &[(0.0, 0.85)]).map(|floor| filled(floor, shade(colour, light))));
    }
    for it in &ends {
        let is_wet = it.map(|end| end.water_depth_m > 0.0);
        let wet = if is_wet[0] { *it } else { [it[1]; 2] };
        let water = outline(&wet, &[(0.0, 0.4)]).filter(|_| is_wet[1]);
        painter.extend(water.map(|water| filled(water, describe(CaveKind::SubterraneanRiver).2)));
    }
}

fn nodes(cave: &Cave, [a, b]: [u32; 2]) -> Option<[&CaveNode; 2]> {
    Some([cave.nodes.get(a as usize)?, cave.nodes.get(b as usize)?])
}

/// The convex outline of level rings round a passage's ends, each at a share of the height and of
/// the width. There is none unless it is in front of the camera.
fn outline(canvas: &Canvas, ends: &[&CaveNode; 2], rings: &[(f64, f64)]) -> Option<Vec<Pos2>> {
    let near = canvas.painter.clip_rect().expand(2000.0);
    let mut points = Vec::new();
    for (node, (height, width)) in ends.iter().flat_map(|end| rings.iter().map(move |it| (end, it)))
    {
        for step in 0..ROUND {
            let out = DVec2::from_angle(TAU * f64::from(step) / f64::from(ROUND));
            let out_m = out * (width * f64::from(node.width_m) / 2.0);
            let point_m =
                node.floor_m + DVec3::new(out_m.x, height * f64::from(node.height_m), out_m.y);
            points.push(canvas.project(point_m).filter(|at| near.contains(*at))?);
        }
    }
    Some(hull(points)).filter(|hull| hull.len() > 2)
}

/// Andrew's monotone chain, clockwise on the screen.
fn hull(mut points: Vec<Pos2>) -> Vec<Pos2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull: Vec<Pos2> = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &point in &points {
            while let [.., a, b] = hull[start..]
                && (b - a).x * (point - a).y - (b - a).y * (point - a).x <= 0.05
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}

/// Names a cave at its mouth, if there is room.
fn name(canvas: &Canvas, cave: &Cave, taken: &mut Vec<Rect>) {
    let (icon, _, colour) = describe(cave.kind);
    let Some(at) = canvas.project(cave.nodes[0].floor_m) else { return };
    let text = format!("{} {}", icon.unicode(), cave.name);
    let size = canvas.painter.layout_no_wrap(text.clone(), theme::small(), colour).size();
    let rect = Rect::from_center_size(at - vec2(0.0, 18.0), size + vec2(12.0, 6.0));
    if !taken.iter().any(|other| other.intersects(rect)) {
        taken.push(rect);
        canvas.label(at - vec2(0.0, 9.0), &text, colour);
    }
}
