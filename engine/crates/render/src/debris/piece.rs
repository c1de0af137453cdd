//! A prop or a shard, as the shaders read it.

use glam::{DQuat, DVec3, Vec3, Vec4};
use landloom_shatter::Template;

use crate::{Scene, uniforms};

/// Shaders take whole metres as integers.
const FURTHEST_M: f64 = 1e7;

uniforms::block! {
    /// Its twin is in `shaders/render/debris/piece.wgsl`. Nothing in it depends on the camera.
    Piece {
        rotation: Vec4,
        whole_m: Vec3, scale: f32,
        rest_m: Vec3, opacity: f32,
        pivot_m: Vec3, spare: f32,
    }
}

/// A piece, and the ball round it.
pub struct Posed<'a> {
    pub template: &'a Template,
    pub piece: Piece,
    pub position: DVec3,
    pub reach_m: f64,
}

/// The scene's props, and then its shards.
pub fn all<'a>(scene: &Scene<'a>) -> Vec<Posed<'a>> {
    let props = (scene.breakables.into_iter().flat_map(|breakables| breakables.iter()))
        .map(|it| posed(it.template(), it.position, it.rotation(), it.scale, 1.0));
    let shards = (scene.debris.into_iter().flat_map(|debris| debris.iter()))
        .map(|it| posed(&it.template, it.position, it.rotation, it.scale, it.opacity));
    let is_near = |it: &Posed| it.position.length() + it.reach_m < FURTHEST_M;
    props.chain(shards).filter(is_near).collect()
}

fn posed(template: &Template, position: DVec3, turn: DQuat, scale: f64, opacity: f64) -> Posed<'_> {
    let piece = Piece {
        rotation: turn.as_quat().into(),
        whole_m: position.floor().as_vec3(),
        scale: scale as f32,
        rest_m: (position - position.floor()).as_vec3(),
        opacity: opacity as f32,
        pivot_m: template.pivot_m().unwrap_or_default().as_vec3(),
        spare: 0.0,
    };
    Posed { template, piece, position, reach_m: template.reach_m() * scale }
}
