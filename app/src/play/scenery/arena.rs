//! How a match looks: its fighters, its pickups, its checkpoints and its zone.

use egui::Color32;
use glam::{DVec3, Quat, Vec3, Vec3Swizzles};
use landloom_engine::gameplay::GamePhase;
use landloom_engine::recipe::PickupKind;
use landloom_engine::{Lamp, Placement, SceneState};

use super::{Curtain, Figure, Piece, Sketch, linear};
use crate::arena::{Arena, Fighter, What};
use crate::widgets::theme;

/// Only what is this near the camera is drawn, since a recipe may place thousands of things.
const SIGHT_M: f64 = 400.0;
const LAMP_SIGHT_M: f64 = 40.0;
/// A fighter that is knocked out falls, lies, and by this time has shrunk away.
const GONE_S: f64 = 1.6;

/// A team's colour, or that of a fighter who is in none.
pub fn colour(index: usize) -> Color32 {
    theme::TEAMS[index % theme::TEAMS.len()]
}

pub fn pickup_colour(kind: PickupKind) -> Color32 {
    emblem(kind).1
}

fn emblem(kind: PickupKind) -> (Piece, Color32) {
    match kind {
        PickupKind::Speed => (Piece::Bolt, theme::PICKUPS[1]),
        PickupKind::Power => (Piece::Star, theme::PICKUPS[2]),
        PickupKind::Shield => (Piece::Shield, theme::PICKUPS[3]),
        _ => (Piece::Heart, theme::PICKUPS[0]),
    }
}

/// The pose of the fighter with this index, unless it is gone.
pub fn fighter_figure(arena: &Arena, index: usize, clock_s: f64) -> Option<Figure<'_>> {
    let fighter = arena.fighters().get(index)?;
    let flash = fighter.flinch().map_or(0.0, |done| (1.0 - done as f32).powi(2));
    let shimmers = fighter.health.is_invulnerable() && (clock_s * 4.0).fract() < 0.5;
    let pale = flash.max(if shimmers { 0.2 } else { 0.0 });
    let tint = linear(colour(fighter.colour)).lerp(Vec3::splat(1.6), pale);
    let mut figure = Figure::new(&fighter.walker, tint, clock_s + 1.37 * index as f64);
    (figure.feet, figure.heading_degrees) = (fighter.position(), fighter.yaw_degrees());
    (figure.scale, figure.swing) = (fighter.squash().as_vec3(), fighter.swing());
    figure.cheers = arena.phase() == GamePhase::End
        && arena.winner().is_some_and(|winner| winner.colour == fighter.colour);
    if !fighter.health.is_alive() {
        let is_its =
            |what: &What| matches!(what, What::Knockout { target, .. } if *target == index);
        let fall = arena.events().iter().rfind(|event| is_its(&event.what))?;
        let down_s = Some(arena.time_s() - fall.time_s).filter(|&down_s| down_s < GONE_S)?;
        figure.fallen = (down_s as f32 / 0.25).clamp(0.01, 1.0);
        figure.scale = Vec3::splat(((GONE_S - down_s) as f32 / 0.3).min(1.0));
    }
    Some(figure)
}

/// Everything but the figures, as seen from `eye`.
pub fn sketch_course(
    arena: &Arena,
    eye: DVec3,
    state: &SceneState,
    clock_s: f64,
    sketch: &mut Sketch,
) {
    let is_over = arena.phase() == GamePhase::End;
    if let Some(zone) = arena.zone().filter(|zone| zone.radius_m() > 0.0 && !is_over) {
        let (centre_m, colour) = (zone.centre().xz(), linear(theme::ZONE));
        let height_m = (0.2 * zone.radius_m()).clamp(6.0, 60.0);
        let wall = Curtain { centre_m, radius_m: zone.radius_m(), height_m, colour, strength: 0.9 };
        sketch.curtains.push(wall);
        if (0.1..zone.radius_m()).contains(&zone.next_radius_m()) {
            let radius_m = zone.next_radius_m();
            sketch.curtains.push(Curtain { radius_m, height_m: 0.7, strength: 0.45, ..wall });
        }
    }
    checkpoints(arena, eye, state, clock_s, sketch);
    arena.fighters().iter().for_each(|fighter| buffs(fighter, clock_s, sketch));
    let near = arena.pickups().iter().filter(|pickup| pickup.position.distance(eye) < SIGHT_M);
    for pickup in near.filter(|pickup| pickup.is_present()) {
        let (piece, colour) = emblem(pickup.item.kind);
        let (colour, phase) = (linear(colour), clock_s * 2.2 + pickup.position.x);
        let at = pickup.position + DVec3::Y * (1.0 + 0.1 * phase.sin());
        // It rocks rather than spins, so that it is never seen edge on.
        let facing = spun((eye.x - at.x).atan2(eye.z - at.z) + 0.7 * (0.8 * phase).sin());
        sketch.put(piece, Placement::at(at).turned(facing).scaled(1.15), colour);
        let centre_m = pickup.position.xz();
        let halo = Curtain { centre_m, radius_m: 0.55, height_m: 0.7, colour, strength: 0.7 };
        sketch.curtains.push(halo);
        if at.distance(eye) < LAMP_SIGHT_M {
            let fade = (1.0 - at.distance(eye) / LAMP_SIGHT_M).sqrt() as f32;
            sketch.lamps.push(Lamp::point(at + DVec3::Y * 0.5, colour * 1.2 * fade, 4.0));
        }
    }
}

fn checkpoints(arena: &Arena, eye: DVec3, state: &SceneState, clock_s: f64, sketch: &mut Sketch) {
    let next = arena.player().and(arena.next_checkpoint(0));
    let next = next.filter(|_| arena.phase() != GamePhase::End);
    let downwind = (-state.wind.direction.y).atan2(state.wind.direction.x);
    for (index, checkpoint) in arena.checkpoints().iter().enumerate() {
        let (at, is_next) = (checkpoint.position, next == Some(index));
        if at.distance(eye) > SIGHT_M {
            continue;
        }
        let colour = linear(theme::CHECKPOINT);
        let (height_m, strength) = if is_next { (5.0, 0.9) } else { (0.9, 0.5) };
        let (centre_m, radius_m) = (at.xz(), checkpoint.radius_m);
        sketch.curtains.push(Curtain { centre_m, radius_m, height_m, colour, strength });
        sketch.put(Piece::Pole, Placement::at(at), Vec3::ONE);
        let flutter = 0.18 * (clock_s * 5.0 + at.x).sin() as f32;
        let flying = Quat::from_rotation_y(downwind + flutter) * Quat::from_rotation_x(flutter);
        let pennant = Placement::at(at + DVec3::Y * 2.72).turned(flying).scaled(0.8);
        sketch.put(Piece::Pennant, pennant, colour * if is_next { 1.0 } else { 0.45 });
    }
}

/// Small emblems circle a fighter, one for each buff.
fn buffs(fighter: &Fighter, clock_s: f64, sketch: &mut Sketch) {
    for (index, buff) in fighter.buffs.iter().enumerate().filter(|_| fighter.health.is_alive()) {
        let (piece, colour) = emblem(buff.stat);
        let turn = spun(clock_s * 3.0 + 2.1 * index as f64);
        let at = fighter.position() + (turn * Vec3::new(0.0, 0.85, 0.62)).as_dvec3();
        sketch.put(piece, Placement::at(at).turned(turn).scaled(0.4), linear(colour));
    }
}

fn spun(radians: f64) -> Quat {
    Quat::from_rotation_y(radians.rem_euclid(std::f64::consts::TAU) as f32)
}
