//! The time of each phase of the last frames, the slow ones, and the watchdog's catch.

use std::time::Duration;

use egui::{Align2, Color32, Id, Mesh, Rect, Role, Sense, Shape, Ui, Vec2, WidgetInfo, vec2};
use landloom_engine::{FrameProfile, Phase, Renderer};
use lucide_icons::Icon;

use crate::editor::Workspace;
use crate::platform::{FrameLog, json_lines, median_ms};
use crate::widgets::{self, Fold, Graph, NumberEdit, Scale, theme};

/// A plot is as wide as this many frames, or as all that are kept.
const FEWEST_COLUMNS: usize = 30;
const SLOW_FRAMES_LISTED: usize = 6;

type Reading = fn(&FrameProfile, Phase) -> Option<f32>;
const CPU: Reading = |frame, phase| Some(frame.cpu_ms_of(phase));
const GPU: Reading = FrameProfile::gpu_ms_of;

/// The Profiler panel.
#[derive(Default)]
pub struct Profiler {
    pictures_seen: u64,
}

impl Profiler {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let screen = workspace.viewport.screen.as_mut();
        let Some(screen) = screen.filter(|screen| screen.pictures_drawn() > 0) else {
            widgets::hint(ui, "Nothing has been drawn yet.");
            return;
        };
        // The GPU's times arrive after their frame, which may be the last for a while.
        let drawn = screen.pictures_drawn();
        if std::mem::replace(&mut self.pictures_seen, drawn) != drawn {
            ui.ctx().request_repaint_after(Duration::from_millis(300));
        }
        if !workspace.session.timeline().playing {
            widgets::hint(ui, "Time is paused, so only a change draws a frame.");
        }
        if let Some(renderer) = screen.renderer() {
            let frames = Vec::from_iter(renderer.profiler().frames());
            plot(ui, "CPU", &frames, CPU, screen.log.budget_ms);
            plot(ui, "GPU", &frames, GPU, screen.log.budget_ms);
            medians(ui, &frames);
            ui.separator();
            let stats = screen.stats;
            let figures = [
                ("Triangles", format!("{:.0} k", stats.triangles as f64 / 1e3)),
                ("Draw calls", stats.draw_calls.to_string()),
                ("Uploaded", format!("{:.1} kB", stats.uploaded_bytes as f64 / 1e3)),
                ("Late pipelines", renderer.late_pipelines().len().to_string()),
            ];
            widgets::figures(ui, &figures);
            late_pipelines(ui, renderer);
        }
        slow_frames(ui, &mut screen.log);
    }
}

fn phases() -> impl Iterator<Item = (Phase, Color32)> {
    Phase::ALL.iter().copied().zip(theme::SERIES.into_iter().cycle())
}

fn total_ms(frame: &FrameProfile, read: Reading) -> Option<f32> {
    Phase::ALL.iter().map(|&phase| read(frame, phase)).sum()
}

/// A column for each frame, with its phases stacked, the newest at the right.
fn plot(ui: &mut Ui, name: &str, frames: &[&FrameProfile], read: Reading, budget_ms: f32) {
    let usual_ms = median_ms(frames.iter().filter_map(|frame| total_ms(frame, read)));
    // By the median, so that one hitch does not flatten all the rest.
    let top_ms = f64::from(usual_ms.unwrap_or(budget_ms) * 2.0).max(0.1);
    let columns = frames.len().max(FEWEST_COLUMNS);
    let across = [frames.len() as f64 - columns as f64, frames.len() as f64];
    let (title, _) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
    let graph = Graph::without_axis(ui, &format!("{name} times"), 68.0, across, [0.0, top_ms]);
    let mut mesh = Mesh::default();
    for (column, frame) in frames.iter().enumerate() {
        let (left, mut below_ms) = (column as f64, 0.0);
        for (phase, colour) in phases() {
            let above_ms = top_ms.min(below_ms + f64::from(read(frame, phase).unwrap_or(0.0)));
            let corners = [(left, above_ms), (left + 1.0, below_ms)];
            let [min, max] = corners.map(|(across, up)| graph.screen_from_values(across, up));
            mesh.add_colored_rect(Rect { min, max }, colour);
            below_ms = above_ms;
        }
    }
    graph.painter.add(Shape::mesh(mesh));
    let budget_y = graph.screen_from_values(0.0, budget_ms.into()).y;
    graph.painter.hline(graph.plot.x_range(), budget_y, (1.0, theme::ERROR));

    let pointed = graph.pointed().filter(|&at| at >= 0.0).and_then(|at| frames.get(at as usize));
    let text = match (pointed, usual_ms) {
        (_, None) if frames.is_empty() => String::new(),
        (_, None) => "This adapter gives no times".into(),
        (Some(frame), _) => {
            format!("Frame {}: {} ms", frame.number, write_ms(total_ms(frame, read)))
        }
        (None, usual_ms) => format!("{} ms", write_ms(usual_ms)),
    };
    widgets::fitted_text(ui, title, Align2::LEFT_CENTER, name, theme::LABEL);
    widgets::fitted_text(ui, title, Align2::RIGHT_CENTER, &text, theme::TEXT);
}

fn write_ms(time_ms: Option<f32>) -> String {
    time_ms.map_or("-".into(), |ms| format!("{ms:.*}", if ms < 100.0 { 2 } else { 0 }))
}

fn medians(ui: &mut Ui, frames: &[&FrameProfile]) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        line(ui, None, "Median, in ms", ["CPU".into(), "GPU".into()]);
        for (phase, colour) in phases() {
            let median = |read: Reading| median_ms(frames.iter().filter_map(|it| read(it, phase)));
            let times = [CPU, GPU].map(median).map(write_ms);
            line(ui, Some(colour), &widgets::sentence_case(phase.name()), times);
        }
    });
}

/// A line of a table of times. One with no colour is its heading.
fn line(ui: &mut Ui, colour: Option<Color32>, name: &str, [cpu, gpu]: [String; 2]) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name} {cpu} {gpu}")));
    let ink = if colour.is_some() { theme::LABEL } else { theme::MUTED };
    let mut room = rect;
    if let Some(colour) = colour {
        let swatch = Rect::from_center_size(rect.left_center() + vec2(5.0, 0.0), Vec2::splat(9.0));
        ui.painter().rect_filled(swatch, 2.0, colour);
        room.min.x += 16.0;
    }
    for time in [&gpu, &cpu] {
        widgets::fitted_text(ui, room, Align2::RIGHT_CENTER, time, ink);
        room.max.x -= 56.0;
    }
    widgets::fitted_text(ui, room, Align2::LEFT_CENTER, name, ink);
}

fn late_pipelines(ui: &mut Ui, renderer: &Renderer) {
    for late in renderer.late_pipelines() {
        let text = format!("A frame had to make the pipeline “{}”.", late.name);
        widgets::callout(ui, Icon::TriangleAlert, theme::ERROR, &text);
        if let Some(backtrace) = &late.backtrace
            && widgets::labelled_button(ui, Icon::Copy, "Copy its backtrace").clicked()
        {
            ui.ctx().copy_text(backtrace.clone());
        }
    }
}

fn slow_frames(ui: &mut Ui, log: &mut FrameLog) {
    let title = "Frames over budget";
    if !widgets::fold(ui, title, title, Fold::OpenGroup, !log.slow.is_empty()).1 {
        return;
    }
    ui.horizontal(|ui| {
        ui.label("Budget");
        let (limits, slider) = ([0.0, 1e4], Some([2.0, 100.0]));
        let scale = Scale { limits, slider, logarithmic: true, whole: false, unit: "ms" };
        let (id, width) = (Id::unique("budget"), ui.available_width() - theme::ROW - theme::GAP);
        let budget_ms = scale.rounded(log.budget_ms.into());
        let (_, edit) =
            widgets::number_field(ui, id, "Frame budget", budget_ms, &scale, width, None);
        if let Some(NumberEdit::Dragged(budget_ms) | NumberEdit::Typed(budget_ms)) = edit {
            log.budget_ms = scale.rounded(budget_ms) as f32;
        }
        if widgets::icon_button(ui, Icon::Copy, "Copy them as JSON Lines").clicked() {
            ui.ctx().copy_text(json_lines(&log.slow));
        }
    });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for frame in log.slow.iter().rev().take(SLOW_FRAMES_LISTED) {
            let time_ms = |phase| frame.cpu_ms_of(phase).max(frame.gpu_ms_of(phase).unwrap_or(0.0));
            let worst = phases().max_by(|a, b| time_ms(a.0).total_cmp(&time_ms(b.0)));
            let Some((phase, colour)) = worst else { continue };
            let name = format!("Frame {}: {}", frame.number, phase.name());
            line(ui, Some(colour), &name, [Some(frame.cpu_ms()), frame.gpu_ms()].map(write_ms));
        }
    });
    if log.slow.is_empty() {
        widgets::hint(ui, "None so far.");
    }
}
