//! The camp's models.

use std::error::Error;

use landloom_engine::glam::{Vec2, Vec3};
use landloom_engine::mesh::{Card, Cylinder, Mesh, Model, Rock, Sphere};
use landloom_engine::{Image, Material, ModelId, SceneHandle};

type Added = Result<ModelId, Box<dyn Error>>;

const WOOD: Vec3 = Vec3::new(0.24, 0.15, 0.08);

/// At three levels of detail.
pub fn stone(handle: &mut SceneHandle) -> Added {
    let model = Model::build(&[0.004, 0.015, 0.06], |writer| {
        writer.add_at(Vec3::Y * 0.06, Rock::new(Vec3::new(1.0, 0.7, 0.8), 3));
    })?;
    Ok(handle.add_model(&model, &[Material::new(Vec3::new(0.2, 0.195, 0.18))])?)
}

/// With a glossy knob.
pub fn pole(handle: &mut SceneHandle) -> Added {
    let model = Model::build(&[0.001, 0.01], |writer| {
        writer.material(0).add_at(Vec3::Y * -0.3, Cylinder::new(0.04, 4.3));
        writer.material(1).add_at(Vec3::Y * 4.05, Sphere::new(0.08));
    })?;
    let mut brass = Material::new(Vec3::new(0.7, 0.45, 0.1));
    brass.gloss = 0.9;
    Ok(handle.add_model(&model, &[Material::new(WOOD), brass])?)
}

/// A post, and a trellis that is one cut-out card with a normal map.
pub fn hurdle(handle: &mut SceneHandle) -> Added {
    let mesh = Mesh::build(|writer| {
        for x_m in [-1.0, 1.0] {
            writer.material(0).add_at(Vec3::new(x_m, -0.4, 0.0), Cylinder::new(0.06, 1.9));
        }
        writer.material(1).add(Card::new(2.0, 1.3));
    })?;
    // How far a pixel lies from the middle of the nearest lath, along its diagonal.
    let laths = (0..64 * 64).map(|index| {
        let (x, y) = (index % 64, index / 64);
        let [falling, rising] = [x - y, x + y].map(|sum: i32| sum.rem_euclid(64) - 32);
        if falling.abs() < rising.abs() { (falling, 1) } else { (rising, -1) }
    });
    let colours =
        laths.clone().flat_map(|(away, _)| [205, 175, 130, 255 * u8::from(away.abs() < 8)]);
    let normals = laths.flat_map(|(away, up)| {
        let tilt = 9 * away.clamp(-8, 8);
        [(128 + tilt) as u8, (128 + up * tilt) as u8, 230, 255]
    });
    let mut trellis = Material::new(Vec3::splat(0.7));
    trellis.colour_texture = Some(Image::new([64, 64], &colours.collect::<Vec<_>>())?);
    trellis.normal_map = Some(Image::new([64, 64], &normals.collect::<Vec<_>>())?);
    (trellis.texture_size_m, trellis.is_cut_out) = (Vec2::splat(0.4), true);
    Ok(handle.add_model(&mesh.into(), &[Material::new(WOOD), trellis])?)
}
