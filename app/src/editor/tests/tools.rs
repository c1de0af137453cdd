use egui::{Event, Key, Modifiers, vec2};
use glam::DVec3;
use landloom_engine::param::Value;

use super::Rig;
use crate::editor::Workspace;
use crate::panels::Panel;
use crate::session::Command;
use crate::tools::{Pointer, Tool};

/// Notes its clicks, and sets the hour by how far it is dragged.
#[derive(Default)]
struct Probe {
    clicked: Vec<DVec3>,
    grabbed_x: f32,
    releases: u32,
}

impl Tool for Probe {
    fn panel(&self) -> Panel {
        Panel::Erosion
    }

    fn hint(&self) -> String {
        "Drag the sun".into()
    }

    fn click(&mut self, pointer: &Pointer, _: &mut Workspace) {
        self.clicked.extend(pointer.ground.map(|hit| hit.position));
    }

    fn grab(&mut self, pointer: &Pointer, _: &mut Workspace) -> bool {
        self.grabbed_x = pointer.at.x;
        true
    }

    fn drag(&mut self, pointer: &Pointer, workspace: &mut Workspace) {
        let hour = (pointer.at.x - self.grabbed_x) / 10.0;
        workspace.drag(Command::set("sky.hour", Value::Number(hour.into())));
    }

    fn release(&mut self, _: &mut Workspace) {
        self.releases += 1;
    }
}

fn armed() -> Rig {
    let mut rig = Rig::new();
    rig.editor().workspace.tools.arm::<Probe>();
    rig.settle();
    rig
}

#[test]
fn a_tool_gets_clicks_on_the_ground_and_its_drag_is_one_undo_step_that_moves_no_camera() {
    let mut rig = armed();
    let view = &rig.harness.state().workspace.viewport;
    let (at, camera) = (view.rect().center(), view.camera());
    rig.drag(at, vec2(0.0, 0.0));
    rig.drag(at, vec2(80.0, 0.0));
    assert_eq!((rig.recipe().sky.hour, rig.session().history().current()), (8.0, 1));
    let Workspace { viewport, tools, .. } = &mut rig.editor().workspace;
    let Probe { clicked, releases, .. } = tools.get::<Probe>();
    assert!(clicked.len() == 1 && viewport.project(clicked[0]).unwrap().distance(at) < 0.5);
    assert_eq!((*releases, viewport.camera()), (1, camera));

    rig.harness.event(Event::ModifiersChanged(Modifiers::ALT));
    rig.drag(at, vec2(40.0, 0.0));
    assert!(rig.editor().workspace.viewport.camera() != camera && rig.recipe().sky.hour == 8.0);
}

#[test]
fn a_tool_is_put_down_by_escape_or_with_its_panel_but_not_by_leaving_a_field() {
    let mut rig = armed();
    rig.click("Seed");
    rig.press(Key::Escape);
    assert!(rig.shows("Drag the sun"));
    rig.press(Key::Escape);
    assert!(!rig.shows("Drag the sun"));

    rig.editor().workspace.tools.arm::<Probe>();
    rig.click("Warp");
    assert!(!rig.editor().workspace.tools.is_armed::<Probe>());
}

#[test]
fn shards_fly_while_the_clock_is_paused_and_then_the_editor_sleeps() {
    let mut rig = Rig::new();
    let runtime = rig.editor().workspace.stage.runtime_mut().unwrap();
    let foot = DVec3::Y * runtime.world().height_at(0.0, 0.0);
    let pot = runtime.breakables.place("pot", foot, 0.0, 1.0).unwrap();
    runtime.smash(pot, DVec3::X);
    rig.editor().workspace.stage.time_scale = 4.0;
    let before = rig.editor().workspace.stage.revision();
    let frames = (0..10).map(|_| rig.harness.run_ok()).position(|steps| steps.is_some());
    let stage = &rig.harness.state().workspace.stage;
    assert!(frames.is_some() && stage.revision() > before + 30);
    let runtime = stage.runtime().unwrap();
    assert!(runtime.debris.is_empty() && runtime.simulation.state().clock_s == 0.0);
}
