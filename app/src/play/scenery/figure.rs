//! A hooded rambler with a mallet, posed from how it moves.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{DVec3, Quat, Vec3, vec3};
use landloom_engine::physics::Walker;
use landloom_engine::{Camera, Placement};

use super::{Piece, Sketch};

/// How long a swing of the mallet takes, and the share of it after which it lands.
pub const SWING_S: f64 = 0.4;
pub const LANDS: f64 = 0.375;
const HIP_M: f32 = 0.42;
const HEAD: Vec3 = vec3(0.0, 0.79, -0.01);
const SHOULDER: Vec3 = vec3(0.23, 0.42, 0.0);
const HAND: Vec3 = vec3(0.0, -0.34, 0.0);

/// All that decides a figure's pose.
#[derive(Clone, Copy)]
pub struct Figure<'a> {
    pub walker: &'a Walker,
    pub feet: DVec3,
    /// A compass heading.
    pub heading_degrees: f64,
    /// Linear.
    pub colour: Vec3,
    /// Squash and stretch, about its feet.
    pub scale: Vec3,
    /// How far through a swing it is, from 0 to 1.
    pub swing: Option<f64>,
    /// From standing, 0, to flat on its back, 1.
    pub fallen: f32,
    /// Whether it leaps with its arms in the air.
    pub cheers: bool,
    /// A clock of its own, so that no two breathe or blink together.
    pub clock_s: f64,
}

/// A joint: where it is from the feet, and how it is turned.
#[derive(Clone, Copy)]
struct Joint(Vec3, Quat);

impl Joint {
    fn then(self, offset: Vec3, turn: Quat) -> Self {
        Self(self.0 + self.1 * offset, self.1 * turn)
    }
}

/// Angles in radians. A limb swings forward as its angle grows; pairs are left, then right.
struct Stance {
    rise_m: f32,
    lean: f32,
    roll: f32,
    legs: [f32; 2],
    arms: [f32; 2],
    /// How far the arms are held out to the sides.
    spread: f32,
}

impl<'a> Figure<'a> {
    /// A figure at its ease, facing the way that its walker does.
    pub fn new(walker: &'a Walker, colour: Vec3, clock_s: f64) -> Self {
        Self {
            walker,
            feet: walker.position(),
            heading_degrees: walker.heading_degrees(),
            colour,
            scale: Vec3::ONE,
            swing: None,
            fallen: 0.0,
            cheers: false,
            clock_s,
        }
    }

    pub fn sketch(&self, sketch: &mut Sketch) {
        let Stance { rise_m, lean, roll, legs, mut arms, spread } = self.stance();
        let (mut wrist, swing) = (1.75, self.swing.map(swing));
        if let Some((share, [arm, bent])) = swing {
            arms[1] += (arm - arms[1]) * share;
            wrist += (bent - wrist) * share;
        }
        let lean = lean + swing.map_or(0.0, |(share, [arm, _])| share * (1.9 - arm) * 0.3);

        let facing = Quat::from_rotation_y(-self.heading_degrees.to_radians() as f32);
        let root = Joint(Vec3::Y * (rise_m + 0.3 * self.fallen), facing)
            .then(Vec3::ZERO, Quat::from_rotation_x(self.fallen * FRAC_PI_2));
        let hips = root.then(Vec3::Y * HIP_M, Quat::from_rotation_x(-lean));
        let torso = hips.then(Vec3::ZERO, Quat::from_rotation_z(roll));
        let glance = 0.35 * self.wave(0.13) * self.wave(0.31) / (1.0 + 3.0 * self.pace());
        let nod = Quat::from_rotation_y(glance) * Quat::from_rotation_x(0.7 * lean);
        let head = torso.then(HEAD, nod);

        // It stretches as it rises or falls fast.
        let stretch = 1.0 + 0.018 * self.air_m_per_s().abs().min(9.0);
        let scale = self.scale * vec3(stretch.powf(-0.5), stretch, stretch.powf(-0.5));
        let mut put = |piece, Joint(at, turn): Joint, own: Vec3, tint| {
            let place = self.feet + (at * scale).as_dvec3();
            let mut placement = Placement::at(place).turned(turn);
            let along = |axis: Vec3| (turn * axis * scale).length();
            placement.scale = Vec3::from(Vec3::AXES.map(along)) * own;
            sketch.put(piece, placement, tint);
        };
        let is_shut = self.fallen > 0.0 || self.clock_s.rem_euclid(3.7) < 0.13;
        put(Piece::Cloak, torso, Vec3::ONE, self.colour);
        put(Piece::Gear, torso, Vec3::ONE, Vec3::ONE);
        put(Piece::Hood, head, Vec3::ONE, self.colour);
        put(Piece::Face, head, Vec3::ONE, Vec3::ONE);
        put(Piece::Eyes, head, vec3(1.0, if is_shut { 0.2 } else { 1.0 }, 1.0), Vec3::ONE);
        for (index, side) in [-1.0, 1.0].into_iter().enumerate() {
            let leg = hips.then(Vec3::X * 0.125 * side, Quat::from_rotation_x(legs[index] + lean));
            put(Piece::Leg, leg, Vec3::ONE, Vec3::ONE);
            let turn = Quat::from_rotation_x(arms[index]) * Quat::from_rotation_z(spread * side);
            let arm = torso.then(SHOULDER * vec3(side, 1.0, 1.0), turn);
            put(Piece::Arm, arm, Vec3::ONE, self.colour);
            if side > 0.0 {
                let grip = Quat::from_rotation_z(-spread) * Quat::from_rotation_x(wrist);
                put(Piece::Mallet, arm.then(HAND, grip), Vec3::ONE, Vec3::ONE);
            }
        }
    }

    fn stance(&self) -> Stance {
        let (pace, phase) = (self.pace(), self.walker.stride() as f32 * TAU);
        let stride = phase.cos() * (2.0 * pace).min(0.55 + 0.5 * pace);
        let walking = Stance {
            rise_m: 0.008 * self.wave(0.4) + 0.09 * pace * phase.sin().abs(),
            lean: 0.26 * pace,
            roll: 0.07 * stride,
            legs: [stride, -stride],
            arms: [-0.9 * stride, 0.3 + 0.45 * stride],
            spread: 0.42 + 0.02 * self.wave(0.4),
        };
        if self.fallen > 0.0 {
            Stance { rise_m: 0.0, lean: 0.0, legs: [0.3, 0.1], spread: 1.3, ..walking }
        } else if self.walker.is_swimming() {
            let [kick, stroke] = [self.wave(1.8), self.wave(0.9)];
            let (lean, legs) = (0.35 + 0.9 * pace, [0.4 * kick - 0.6, -0.4 * kick - 0.6]);
            // Its head is lower than a walker's, and must stay out of the water.
            let rise_m = 0.42 + 0.03 * stroke + 0.2 * pace;
            Stance { rise_m, lean, roll: 0.0, legs, arms: [1.9; 2], spread: 0.75 + 0.55 * stroke }
        } else if self.cheers {
            let (rise_m, roll) = (0.4 * self.wave(0.9).abs(), 0.15 * self.wave(0.9));
            Stance { rise_m, roll, arms: [2.8; 2], spread: 0.6, ..walking }
        } else if !self.walker.is_grounded() {
            let spread = 1.15 - 0.08 * self.air_m_per_s().clamp(-9.0, 6.0);
            Stance { rise_m: 0.0, legs: [0.6, -0.45], arms: [0.2; 2], spread, ..walking }
        } else {
            walking
        }
    }

    /// From standing, 0, to a full run, 1.
    fn pace(&self) -> f32 {
        (self.walker.velocity().with_y(0.0).length() as f32 / 6.0).min(1.0)
    }

    fn air_m_per_s(&self) -> f32 {
        let is_in_air = !self.walker.is_grounded() && !self.walker.is_swimming();
        if is_in_air { self.walker.velocity().y as f32 } else { 0.0 }
    }

    fn wave(&self, per_s: f64) -> f32 {
        ((self.clock_s * per_s).fract() as f32 * TAU).sin()
    }
}

/// During a swing: how much it has taken over the arm, and the angles of the arm and the wrist.
fn swing(done: f64) -> (f32, [f32; 2]) {
    let done = done as f32;
    let down = (done / LANDS as f32).min(1.0).powi(2);
    let back = ((done - 0.55) / 0.45).max(0.0);
    (1.0 - back * back * (3.0 - 2.0 * back), [2.9 - 1.75 * down, 0.9 - 0.6 * down])
}

/// The arm and the mallet as the figure itself sees them.
pub fn held_mallet(figure: &Figure, camera: &Camera, sketch: &mut Sketch) {
    let view = Quat::from_rotation_y(-camera.yaw_degrees.to_radians() as f32)
        * Quat::from_rotation_x(camera.pitch_degrees.to_radians() as f32);
    let bob_m = 0.02 * figure.pace() * (figure.walker.stride() as f32 * 2.0 * TAU).sin();
    let struck = figure.swing.map(swing).map_or(0.0, |(share, [arm, _])| share * (2.3 - arm));
    let turn =
        Quat::from_rotation_y(0.15 + 0.3 * struck) * Quat::from_rotation_x(1.6 - 0.1 * struck);
    let arm = Joint(Vec3::ZERO, view).then(vec3(0.42, -0.4 + bob_m, -0.4), turn);
    let mallet = arm.then(HAND * 0.6, Quat::from_rotation_x(1.15 - 0.85 * struck));
    for (piece, Joint(at, turn), tint) in
        [(Piece::Arm, arm, figure.colour), (Piece::Mallet, mallet, Vec3::ONE)]
    {
        let place: DVec3 = camera.position + at.as_dvec3();
        let mut placement = Placement::at(place).turned(turn).scaled(0.6);
        placement.casts_shadow = false;
        sketch.put(piece, placement, tint);
    }
}
