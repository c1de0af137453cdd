//! The traveller's rigid parts. Each hangs from its joint at the origin, and faces along -z.

use landloom_engine::glam::Affine3A;
use landloom_engine::mesh::{
    Capsule, Cone, Cuboid, Cylinder, Lathe, Model, Profile, Sphere, Torus, Writer,
};
use landloom_engine::prelude::*;

use crate::Outcome;

pub const THIGH_M: f32 = 0.44;
pub const SHIN_M: f32 = 0.46;
pub const UPPER_ARM_M: f32 = 0.27;
pub const FOREARM_M: f32 = 0.27;
pub const TORCH_M: f32 = 0.42;

const COAT: u32 = 0;
const CLOTH: u32 = 1;
const LEATHER: u32 = 2;
const SKIN: u32 = 3;
const STRAW: u32 = 4;
const SCARF: u32 = 5;
const FIRE: u32 = 6;

/// One for each of the slots above.
pub fn materials() -> [Material; 7] {
    let matt = |red, green, blue| Material::new(Vec3::new(red, green, blue));
    let mut fire = matt(0.0, 0.0, 0.0);
    (fire.glow, fire.weathers) = (Vec3::new(7.0, 1.9, 0.25), false);
    [
        matt(0.42, 0.24, 0.035),
        matt(0.035, 0.05, 0.08),
        matt(0.13, 0.065, 0.03),
        matt(0.45, 0.27, 0.19),
        matt(0.24, 0.18, 0.09),
        matt(0.42, 0.04, 0.03),
        fire,
    ]
}

fn model(describe: impl Fn(&mut Writer)) -> Outcome<Model> {
    Ok(Model::build(&[0.001, 0.006], describe)?)
}

fn turned(points_m: &[[f32; 2]]) -> Outcome<Profile> {
    Ok(Profile::line(points_m.iter().copied())?.smooth(50.0))
}

/// A limb that hangs from its joint, with a round end over each joint.
fn limb(writer: &mut Writer, radius_m: f32, length_m: f32) {
    writer.add_at(Vec3::Y * -length_m / 2.0, Capsule::new(radius_m, length_m + 2.0 * radius_m));
}

/// From the hips up: coat, belt, scarf and pack.
pub fn body() -> Outcome<Model> {
    let coat = turned(&[
        [0.0, -0.2],
        [0.245, -0.24],
        [0.2, -0.02],
        [0.155, 0.13],
        [0.175, 0.3],
        [0.18, 0.42],
        [0.13, 0.5],
        [0.0, 0.54],
    ])?;
    model(|writer| {
        writer.material(COAT).add(Lathe::new(&coat));
        writer.material(LEATHER).add_at(Vec3::Y * 0.12, Torus::new(0.15, 0.024));
        writer.add_at(Vec3::new(0.0, 0.28, 0.22), Cuboid::new(0.28, 0.34, 0.17).rounded(0.05));
        writer.material(SCARF).add_at(Vec3::Y * 0.52, Torus::new(0.075, 0.042));
        let across = Affine3A::from_rotation_translation(
            Quat::from_rotation_z(90_f32.to_radians()),
            Vec3::new(0.2, 0.5, 0.23),
        );
        writer.material(CLOTH).placed(across, |writer| _ = writer.add(Cylinder::new(0.065, 0.4)));
    })
}

/// From the neck up, under a rain hat.
pub fn head() -> Outcome<Model> {
    let hat = turned(&[[0.0, 0.2], [0.27, 0.16], [0.275, 0.17], [0.12, 0.25], [0.0, 0.33]])?;
    model(|writer| {
        writer.material(SKIN).add_at(Vec3::Y * 0.11, Sphere::new(0.108));
        writer.add_at(Vec3::new(0.0, 0.095, -0.106), Sphere::new(0.018));
        writer.material(LEATHER).add_at(Vec3::new(0.0, 0.115, 0.025), Sphere::new(0.112));
        for side_m in [-0.04, 0.04] {
            writer.material(CLOTH).add_at(Vec3::new(side_m, 0.125, -0.093), Sphere::new(0.012));
        }
        writer.material(STRAW).add(Lathe::new(&hat));
    })
}

pub fn thigh() -> Outcome<Model> {
    model(|writer| limb(writer.material(CLOTH), 0.07, THIGH_M))
}

/// With its boot.
pub fn shin() -> Outcome<Model> {
    model(|writer| {
        limb(writer.material(LEATHER), 0.06, SHIN_M - 0.08);
        writer.add_at(Vec3::Y * -0.08, Torus::new(0.06, 0.016));
        let toe_m = Vec3::new(0.0, 0.045 - SHIN_M, -0.05);
        writer.add_at(toe_m, Cuboid::new(0.11, 0.09, 0.25).rounded(0.04));
    })
}

pub fn upper_arm() -> Outcome<Model> {
    model(|writer| limb(writer.material(COAT), 0.056, UPPER_ARM_M))
}

/// With its hand.
pub fn forearm() -> Outcome<Model> {
    model(|writer| {
        limb(writer.material(COAT), 0.048, FOREARM_M - 0.08);
        writer.material(SKIN).add_at(Vec3::Y * -FOREARM_M, Sphere::new(0.045));
    })
}

/// Upright, held at the origin.
pub fn torch() -> Outcome<Model> {
    model(|writer| {
        let stick = Cone::new(0.014, TORCH_M + 0.1).top_radius_m(0.022);
        writer.material(LEATHER).add_at(Vec3::Y * -0.12, stick);
        writer.material(CLOTH).add_at(Vec3::Y * (TORCH_M - 0.04), Capsule::new(0.038, 0.13));
    })
}

/// One tongue of flame.
pub fn flame() -> Outcome<Model> {
    let tongue = turned(&[
        [0.0, -0.04],
        [0.03, -0.02],
        [0.04, 0.02],
        [0.03, 0.07],
        [0.01, 0.13],
        [0.0, 0.18],
    ])?;
    model(|writer| _ = writer.material(FIRE).add(Lathe::new(&tongue)))
}
