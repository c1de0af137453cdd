//! The game's own character: rigid parts on joints, posed afresh in each frame.

mod parts;

use std::f32::consts::{PI, TAU};

use landloom_engine::maths::Fbm;
use landloom_engine::mesh::Model;
use landloom_engine::prelude::*;
use landloom_engine::{LampId, ObjectId};

use crate::Outcome;
use crate::game::Game;
use parts::{FOREARM_M, SHIN_M, THIGH_M, TORCH_M, UPPER_ARM_M};

const TORCH_LIGHT: Vec3 = Vec3::new(2.6, 1.0, 0.25);
const TORCH_RANGE_M: f32 = 16.0;

/// Parts that come in twos are left, then right.
pub struct Traveller {
    body: ObjectId,
    head: ObjectId,
    thighs: [ObjectId; 2],
    shins: [ObjectId; 2],
    upper_arms: [ObjectId; 2],
    forearms: [ObjectId; 2],
    torch: ObjectId,
    flames: [ObjectId; 6],
    lamp: LampId,
    /// How far her legs swing. It eases, so that she comes to rest.
    swing_radians: f32,
}

/// A joint that lies at `offset_m` in its parent, and swings forward from there.
fn joint(parent: Placement, offset_m: Vec3, forward_radians: f32) -> Placement {
    Placement::at(parent.position + (parent.rotation * offset_m).as_dvec3())
        .turned(parent.rotation * Quat::from_rotation_x(forward_radians))
}

fn copies<const COUNT: usize>(
    handle: &mut SceneHandle,
    model: Model,
) -> Outcome<[ObjectId; COUNT]> {
    let model = handle.add_model(&model, &parts::materials())?;
    let mut ids = [handle.attach(model, Placement::at(DVec3::ZERO))?; COUNT];
    for id in &mut ids[1..] {
        *id = handle.attach(model, Placement::at(DVec3::ZERO))?;
    }
    Ok(ids)
}

impl Traveller {
    pub fn new(handle: &mut SceneHandle) -> Outcome<Self> {
        let [body] = copies(handle, parts::body()?)?;
        let [head] = copies(handle, parts::head()?)?;
        let [torch] = copies(handle, parts::torch()?)?;
        Ok(Self {
            body,
            head,
            thighs: copies(handle, parts::thigh()?)?,
            shins: copies(handle, parts::shin()?)?,
            upper_arms: copies(handle, parts::upper_arm()?)?,
            forearms: copies(handle, parts::forearm()?)?,
            torch,
            flames: copies(handle, parts::flame()?)?,
            lamp: handle.add_lamp(Lamp::point(DVec3::ZERO, Vec3::ZERO, TORCH_RANGE_M))?,
            swing_radians: 0.0,
        })
    }

    pub fn pose(&mut self, handle: &mut SceneHandle, game: &Game, dt_s: f64) {
        let walker = &game.walker;
        let speed_m_per_s = walker.velocity().with_y(0.0).length() as f32;
        let wanted_radians = (0.36 * speed_m_per_s.sqrt()).min(0.8);
        self.swing_radians += (wanted_radians - self.swing_radians) * (10.0 * dt_s as f32).min(1.0);
        let (swing, phase) = (self.swing_radians, walker.stride() as f32 * TAU);

        // The hips sink as the legs part, so that the feet stay on the ground.
        let facing = Quat::from_rotation_y(-walker.heading_degrees().to_radians() as f32);
        let feet = Placement::at(walker.position()).turned(facing);
        let hips = joint(feet, Vec3::Y * (THIGH_M + SHIN_M) * (swing * phase.cos()).cos(), 0.0);
        let body = joint(hips, Vec3::ZERO, -0.2 * swing);
        handle.place(self.body, body);
        handle.place(self.head, joint(body, Vec3::Y * 0.54, 0.2 * swing));

        for (side, across) in [-1.0, 1.0].into_iter().enumerate() {
            let phase = phase + PI * side as f32;
            // The knee bends while its leg comes forward, and more so to clear the water.
            let lift = swing * (-phase.sin()).max(0.0) * if walker.is_wading() { 2.6 } else { 1.7 };
            let thigh = joint(hips, Vec3::X * 0.09 * across, swing * phase.cos() + 0.5 * lift);
            handle.place(self.thighs[side], thigh);
            handle.place(self.shins[side], joint(thigh, Vec3::Y * -THIGH_M, -lift));

            let holds_torch = side == 1;
            let (shoulder, elbow) = if holds_torch {
                (0.9 + 0.1 * swing * phase.cos(), 0.9)
            } else {
                (-swing * phase.cos(), 0.4)
            };
            let mut arm = joint(body, Vec3::new(0.19 * across, 0.43, 0.0), shoulder);
            arm.rotation *= Quat::from_rotation_z(0.25 * across);
            let forearm = joint(arm, Vec3::Y * -UPPER_ARM_M, elbow);
            handle.place(self.upper_arms[side], arm);
            handle.place(self.forearms[side], forearm);
            if holds_torch {
                let hand = joint(forearm, Vec3::Y * -FOREARM_M, 0.0);
                let torch = joint(hand.turned(facing), Vec3::ZERO, -0.25);
                handle.place(self.torch, torch);
                self.burn(handle, joint(torch, Vec3::Y * TORCH_M, 0.0).position, game);
            }
        }
    }

    /// Tongues of flame rise in turn, trail behind her, shrink and redden.
    fn burn(&self, handle: &mut SceneHandle, wick: DVec3, game: &Game) {
        let clock_s = game.runtime.simulation.state().clock_s;
        let flicker = |channel: usize| Fbm::new(channel as u32).at(clock_s * 500.0, 50.0) as f32;
        let trail = -game.walker.velocity().as_vec3().clamp_length_max(3.0) * 0.2;
        for (index, &flame) in self.flames.iter().enumerate() {
            let age = (clock_s * 2.5 + index as f64 / self.flames.len() as f64).fract() as f32;
            let sway = Vec3::new(flicker(2 * index), 0.0, flicker(2 * index + 1));
            let up = (Vec3::Y + trail + sway * 0.7).normalize();
            let mut tongue = Placement::at(wick + (up * 0.2 * age + sway * 0.04).as_dvec3())
                .turned(Quat::from_rotation_arc(Vec3::Y, up))
                .scaled(1.15 * (1.0 - age * age));
            (tongue.tint, tongue.casts_shadow) =
                (Vec3::ONE.lerp(Vec3::new(0.4, 0.15, 0.1), age), false);
            handle.place(flame, tongue);
        }
        let light = TORCH_LIGHT * (1.0 + 0.5 * flicker(0));
        handle.set_lamp(self.lamp, Lamp::point(wick + DVec3::Y * 0.25, light, TORCH_RANGE_M));
    }
}
