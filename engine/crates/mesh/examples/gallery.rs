//! Builds some props at three detail levels, prints their reports, and saves them as OBJ files.
//!
//!     cargo run -p landloom-mesh --example gallery -- FOLDER

use std::error::Error;
use std::f32::consts::TAU;
use std::fmt::Write;
use std::path::PathBuf;

use glam::{Quat, Vec2, Vec3};
use landloom_mesh::{Capsule, Card, Cone, Cuboid, Knot, Lathe, Mesh, Model, Prism, Profile};
use landloom_mesh::{Rock, Shape, Sphere, Sweep, Torus, Writer};

const TOLERANCES_M: [f32; 3] = [0.005, 0.015, 0.04];
const BARK: u32 = 0;
const LEAF: u32 = 1;

/// A shape of our own: a branch that forks `depth` more times, and then bears leaves.
struct Branch {
    base_m: Vec3,
    direction: Vec3,
    length_m: f32,
    depth: u32,
}

impl Shape for Branch {
    fn write(&self, writer: &mut Writer) {
        let Self { base_m, direction, length_m, depth } = *self;
        let (side, radius_m) = (direction.any_orthonormal_vector(), 0.07 * length_m);
        let path: [Knot; 9] = std::array::from_fn(|knot| {
            let t = knot as f32 / 8.0;
            let position_m = base_m + (direction * t + side * 0.3 * t * (1.0 - t)) * length_m;
            Knot::new(position_m, radius_m * (1.0 - 0.3 * t))
        });
        if 2.0 * radius_m > writer.tolerance_m() {
            writer.material(BARK).add(Sweep::tube(&path));
        } else {
            writer.strays(2.0 * radius_m);
        }
        for fork in 0..3 {
            let out = Quat::from_axis_angle(direction, fork as f32 * TAU / 3.0 + length_m) * side;
            let (base_m, direction) = (path[8].position_m, (direction + 0.8 * out).normalize());
            if depth > 0 {
                writer.add(Self { base_m, direction, length_m: 0.68 * length_m, depth: depth - 1 });
            } else {
                let leaf = Card::new(0.1, 0.16).at(base_m, direction, out);
                writer.material(LEAF).add(leaf.canopy(Vec3::Y, 0.7));
            }
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args().nth(1).ok_or("name a folder for the OBJ files")?);
    std::fs::create_dir_all(&folder)?;

    let belly =
        (0..=16).map(|k| k as f32 / 16.0).map(|t| Vec2::new(0.3 + 0.2 * (4.6 * t).sin(), t));
    let lip = [[0.18, 1.08], [0.12, 1.06], [0.0, 0.9]].map(Vec2::from);
    let pot = Profile::line([Vec2::ZERO].into_iter().chain(belly).chain(lip))?.smooth(35.0);
    let plan = Profile::polygon([[0., 0.], [1., 0.], [1., 1.], [0.6, 1.], [0.6, 0.4], [0., 0.4]])?;
    let bar = Profile::rectangle(0.14, 0.14)?;
    let trefoil: Vec<Knot> = (0..120)
        .map(|knot| {
            let t = knot as f32 * TAU / 120.0;
            let level = (Vec2::from_angle(t) + 2.0 * Vec2::from_angle(-2.0 * t)) * 0.2;
            level.extend(0.2 * (3.0 * t).sin()).into()
        })
        .collect();
    let rail = [[0., 0., 0.], [0., 0.8, 0.], [1., 0.8, 0.], [1., 0.8, 0.7]];
    let rail = rail.map(|position_m| Knot::from(Vec3::from(position_m)));
    let post = [Vec3::ZERO, Vec3::Y].map(Knot::from);
    let boulder_m = Vec3::new(1.5, 1.0, 1.2);

    let shapes: [(&str, &dyn Shape); 16] = [
        ("rounded", &Cuboid::new(1.0, 0.7, 0.8).rounded(0.2)),
        ("bevelled", &Cuboid::new(1.0, 0.7, 0.8).bevelled(0.1)),
        ("cone", &Cone::new(0.5, 1.0)),
        ("sphere", &Sphere::new(0.5)),
        ("capsule", &Capsule::new(0.3, 1.2)),
        ("torus", &Torus::new(0.5, 0.2)),
        ("pot", &Lathe::new(&pot)),
        ("prism", &Prism::new(&plan, 0.5)),
        ("trefoil", &Sweep::new(&bar, &trefoil).closed()),
        ("rail", &Sweep::new(&bar, &rail)),
        ("post", &Sweep::new(&bar, &post).twist_degrees(360.0)),
        ("rock-1", &Rock::new(boulder_m, 1)),
        ("rock-2", &Rock::new(boulder_m, 2).wear(0.0).roughness(0.8)),
        ("rock-3", &Rock::new(boulder_m, 3).faceted()),
        ("rock-4", &Rock::new(boulder_m, 4).wear(1.0).roughness(0.1)),
        ("tree", &Branch { base_m: Vec3::ZERO, direction: Vec3::Y, length_m: 0.8, depth: 4 }),
    ];
    for (name, shape) in shapes {
        let model = Model::build(&TOLERANCES_M, |writer| shape.write(writer))?;
        for (level, mesh) in model.levels().iter().enumerate() {
            println!("{name} {level}: within {:.1} mm, {}", 1e3 * mesh.error_m, mesh.validate());
            std::fs::write(folder.join(format!("{name}-{level}.obj")), obj(mesh)?)?;
        }
    }
    Ok(())
}

fn obj(mesh: &Mesh) -> Result<String, std::fmt::Error> {
    let mut text = String::new();
    for vertex in &mesh.vertices {
        let (p, n, uv) = (vertex.position_m, vertex.normal, vertex.uv_m);
        writeln!(text, "v {} {} {}\nvn {} {} {}", p.x, p.y, p.z, n.x, n.y, n.z)?;
        writeln!(text, "vt {} {}", uv.x, uv.y)?;
    }
    for group in &mesh.groups {
        writeln!(text, "usemtl slot{}", group.slot)?;
        for [a, b, c] in mesh.triangles_of(group).map(|corners| corners.map(|index| index + 1)) {
            writeln!(text, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}")?;
        }
    }
    Ok(text)
}
