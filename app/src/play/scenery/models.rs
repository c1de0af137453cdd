//! The game's models. Each faces north, and what is white in it takes its placement's tint.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};
use landloom_engine::Material;
use landloom_engine::mesh::{
    Capsule, Cone, Cuboid, Cylinder, Knot, Lathe, MeshError, Model, Prism, Profile, Sphere, Sweep,
    Torus, Writer,
};

/// Vertex colours, which are linear.
const WHITE: [u8; 4] = [255; 4];
const SHADED: [u8; 4] = [140, 140, 140, 255];
const CREAM: [u8; 4] = [245, 185, 95, 255];
const SLATE: [u8; 4] = [30, 34, 44, 255];
const SKIN: [u8; 4] = [225, 135, 80, 255];
const BLUSH: [u8; 4] = [230, 75, 55, 255];
const INK: [u8; 4] = [4, 3, 5, 255];
const LEATHER: [u8; 4] = [70, 32, 14, 255];
const CANVAS: [u8; 4] = [150, 92, 38, 255];
const WOOD: [u8; 4] = [130, 66, 24, 255];
const BRASS: [u8; 4] = [240, 160, 40, 255];

/// Material slots.
const GLOSSY: u32 = 1;
const GLOWING: u32 = 2;

/// A model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// About the hips, as is the gear.
    Cloak,
    Gear,
    /// About the head's middle, as are the face and the eyes.
    Hood,
    Face,
    Eyes,
    /// These three hang from their joints.
    Arm,
    Leg,
    Mallet,
    Heart,
    Bolt,
    Star,
    Shield,
    Pole,
    /// It flies east from the origin.
    Pennant,
    /// A ball of one metre across.
    Puff,
}

impl Piece {
    pub const ALL: [Self; 15] = {
        use Piece::*;
        [
            Cloak, Gear, Hood, Face, Eyes, Arm, Leg, Mallet, Heart, Bolt, Star, Shield, Pole,
            Pennant, Puff,
        ]
    };

    pub fn model(self) -> Result<Model, MeshError> {
        Model::build(&[0.0015, 0.006, 0.025], |writer| {
            if let Err(error) = self.write(writer) {
                writer.fail(error);
            }
        })
    }

    pub fn materials(self) -> [Material; 3] {
        [(0.05, 0.0), (0.7, 0.0), (0.6, 0.55)].map(|(gloss, glow)| {
            let mut material = Material::new(Vec3::splat(0.58));
            // What runs about gathers no snow.
            (material.gloss, material.glow, material.weathers) = (gloss, Vec3::splat(glow), false);
            material
        })
    }

    fn write(self, writer: &mut Writer) -> Result<(), MeshError> {
        match self {
            Self::Cloak => cloak(writer)?,
            Self::Gear => gear(writer),
            Self::Hood => hood(writer),
            Self::Face => face(writer),
            Self::Eyes => eyes(writer),
            Self::Arm => {
                writer.add_at(Vec3::Y * -0.14, Capsule::new(0.068, 0.38));
                writer.colour(SHADED).add_at(Vec3::Y * -0.34, Sphere::new(0.088));
            }
            Self::Leg => {
                writer.colour(SLATE).add_at(Vec3::Y * -0.16, Capsule::new(0.072, 0.4));
                writer.colour(LEATHER).add_at(Vec3::Y * -0.36, Cylinder::new(0.088, 0.14));
                writer
                    .add_at(vec3(0.0, -0.36, -0.045), Cuboid::new(0.18, 0.12, 0.28).rounded(0.055));
            }
            Self::Mallet => mallet(writer),
            Self::Heart => token(writer, (0..28).map(|step| heart(step as f32 * TAU / 28.0)))?,
            Self::Bolt => {
                let half = [vec2(0.12, 0.36), vec2(-0.2, -0.06), vec2(-0.03, -0.06)];
                token(writer, half.into_iter().chain(half.map(|at| -at)))?;
            }
            Self::Star => {
                let reach_m = |step: usize| [0.32, 0.15][step % 2];
                let corner = |step: usize| Vec2::from_angle(FRAC_PI_2 + step as f32 * PI / 5.0);
                token(writer, (0..10).map(|step| corner(step) * reach_m(step)))?;
            }
            Self::Shield => {
                let half = [(0.11, 0.25), (0.25, 0.23), (0.24, 0.0), (0.16, -0.19)].map(Vec2::from);
                let other = half.into_iter().rev().map(|at| at * vec2(-1.0, 1.0));
                let [top, tip] = [vec2(0.0, 0.31), vec2(0.0, -0.32)];
                token(writer, [top].into_iter().chain(half).chain([tip]).chain(other))?;
            }
            Self::Pole => {
                writer.colour(WOOD).add_at(Vec3::Y * -0.3, Cylinder::new(0.04, 3.3));
                writer.colour(BRASS).material(GLOSSY).add_at(Vec3::Y * 3.05, Sphere::new(0.085));
            }
            Self::Pennant => {
                let tails = [(0.0, 0.28), (0.0, -0.28), (1.0, -0.2), (0.72, 0.0), (1.0, 0.2)];
                upright(writer.material(GLOWING), &Profile::polygon(tails)?, 0.02);
            }
            Self::Puff => _ = writer.add(Sphere::new(0.5)),
        }
        Ok(())
    }
}

fn cloak(writer: &mut Writer) -> Result<(), MeshError> {
    let side = [
        (0.0, -0.03),
        (0.29, -0.05),
        (0.32, -0.02),
        (0.315, 0.05),
        (0.28, 0.2),
        (0.24, 0.36),
        (0.18, 0.49),
        (0.1, 0.56),
        (0.0, 0.58),
    ];
    writer.add(Lathe::new(&Profile::line(side)?.smooth(70.0)));
    Ok(())
}

/// A scarf, a belt, and a pack with a bedroll, since the back is what a player mostly sees.
fn gear(writer: &mut Writer) {
    writer.colour(CREAM).add_at(Vec3::Y * 0.51, Torus::new(0.16, 0.065));
    writer.placed(lying(vec3(0.0, 0.09, 0.36)), |roll| _ = roll.add(Capsule::new(0.07, 0.42)));
    writer.colour(LEATHER).add_at(Vec3::Y * 0.17, Torus::new(0.275, 0.028));
    writer.add_at(vec3(0.0, 0.385, 0.3), Cuboid::new(0.32, 0.12, 0.2).rounded(0.045));
    writer.colour(CANVAS).add_at(vec3(0.0, 0.28, 0.29), Cuboid::new(0.3, 0.28, 0.19).rounded(0.06));
    writer.colour(BRASS).material(GLOSSY);
    for at in [vec3(0.0, 0.17, -0.3), vec3(0.0, 0.33, 0.395)] {
        writer.add_at(at, Cuboid::new(0.07, 0.07, 0.03).rounded(0.012));
    }
}

fn hood(writer: &mut Writer) {
    writer.add_at(vec3(0.0, 0.02, 0.04), Sphere::new(0.3));
    let rim = Affine3A::from_rotation_translation(
        Quat::from_rotation_x(FRAC_PI_2 - 0.12),
        vec3(0.0, -0.01, -0.165),
    );
    writer.placed(rim, |rim| _ = rim.colour(SHADED).add(Torus::new(0.222, 0.042)));
    let tip = [(0.12, 0.07, 0.255), (0.27, 0.13, 0.17), (0.37, 0.22, 0.11), (0.4, 0.33, 0.07)];
    let tip = tip.into_iter().chain([(0.37, 0.43, 0.045), (0.3, 0.5, 0.025)]);
    let knots: Vec<_> = tip.map(|(y, z, radius_m)| Knot::new(vec3(0.0, y, z), radius_m)).collect();
    writer.add(Sweep::tube(&knots));
}

fn face(writer: &mut Writer) {
    writer.colour(SKIN).add_at(vec3(0.0, -0.015, -0.06), Sphere::new(0.245));
    writer.colour(BLUSH).add_at(vec3(0.0, -0.05, -0.3), Sphere::new(0.036));
    for x in [-0.118, 0.118] {
        writer.add_at(vec3(x, -0.075, -0.218), Sphere::new(0.056));
    }
    let smile = [-0.8, -0.4, 0.0, 0.4, 0.8].map(|angle: f32| {
        let (x, y) = (0.06 * angle.sin(), -0.065 - 0.06 * angle.cos());
        Knot::new(vec3(x, y, -0.278 + 0.004 * angle.cos() - 0.008 * angle.abs()), 0.008)
    });
    writer.colour(LEATHER).add(Sweep::tube(&smile));
    writer.colour(BRASS).material(GLOSSY).add_at(vec3(0.0, 0.265, 0.52), Sphere::new(0.055));
}

fn eyes(writer: &mut Writer) {
    for x in [-0.088, 0.088] {
        writer.material(GLOSSY).colour(INK).add_at(vec3(x, 0.02, -0.274), Capsule::new(0.03, 0.1));
        writer.colour(WHITE).add_at(vec3(x + 0.009, 0.042, -0.298), Sphere::new(0.01));
    }
}

fn mallet(writer: &mut Writer) {
    writer.colour(LEATHER).add_at(Vec3::Y * -0.2, Capsule::new(0.026, 0.66));
    let head =
        Affine3A::from_rotation_translation(Quat::from_rotation_x(FRAC_PI_2), Vec3::Y * -0.52);
    writer.placed(head, |head| {
        for end in [Affine3A::IDENTITY, Affine3A::from_rotation_x(PI)] {
            head.placed(end, |half| {
                half.colour(WOOD).add(Cone::new(0.125, 0.18).top_radius_m(0.105));
                half.colour(BRASS).material(GLOSSY).add_at(Vec3::Y * 0.12, Torus::new(0.11, 0.014));
            });
        }
    });
}

fn heart(angle: f32) -> Vec2 {
    let up = [13.0, -5.0, -2.0, -1.0].into_iter().zip(1u8..);
    let up: f32 = up.map(|(size, turns)| size * (f32::from(turns) * angle).cos()).sum();
    // Blunter than the usual curve, whose cusps are too thin to extrude.
    vec2(16.0 * angle.sin() * (0.25 + 0.75 * angle.sin().powi(2)), up + 2.0) * 0.018
}

/// A glowing emblem with a raised middle.
fn token(writer: &mut Writer, outline: impl Iterator<Item = Vec2>) -> Result<(), MeshError> {
    let outline: Vec<_> = outline.collect();
    for (share, thickness_m) in [(1.0, 0.08), (0.72, 0.14)] {
        let profile = Profile::polygon(outline.iter().map(|&at| at * share))?.smooth(40.0);
        upright(writer.material(GLOWING), &profile, thickness_m);
    }
    Ok(())
}

fn upright(writer: &mut Writer, profile: &Profile, thickness_m: f32) {
    writer.placed(Affine3A::from_rotation_x(FRAC_PI_2), |writer| {
        writer.add_at(Vec3::Y * -thickness_m / 2.0, Prism::new(profile, thickness_m));
    });
}

/// Lays what stands along y down along x.
fn lying(at: Vec3) -> Affine3A {
    Affine3A::from_rotation_translation(Quat::from_rotation_z(FRAC_PI_2), at)
}
