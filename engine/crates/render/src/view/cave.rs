//! From eye height, into a cave's finest hall or down its longest gallery.

use glam::DVec3;
use landloom_caves::Interior;
use landloom_world::{CaveKind, Hollow, Passage, World};

use super::EYE_M;
use crate::Camera;

/// Caves are close, and want a wide lens.
const FOV_DEGREES: f64 = 58.0;
/// Only so many of the roomiest places are furnished, to count their lights.
const FINALISTS: usize = 8;
const FARTHEST_M: f64 = 40.0;

pub fn cave(world: &World, aspect: f64) -> Option<Camera> {
    let mut found = Vec::new();
    for (_, hollow) in world.underground.as_ref()?.hollows() {
        for passage in &hollow.passages {
            for share in [0.05, 0.5] {
                let camera = along(passage, share);
                let shelter = hollow.shelter(passage.walk_to_m(share * passage.length_m));
                let is_natural = !matches!(hollow.kind, CaveKind::MineShafts | CaveKind::Sewers);
                let favour = (0.01 + shelter) * if is_natural { 1.0 } else { 0.7 };
                found.push((favour * room(hollow, &camera, aspect), camera, hollow));
            }
        }
    }
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    let lit = found.into_iter().take(FINALISTS).map(|(room, camera, hollow)| {
        (room * (1.0 + light_in_view(&Interior::new(hollow), &camera)).sqrt(), camera)
    });
    lit.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, camera)| camera)
}

fn along(passage: &Passage, share: f64) -> Camera {
    let [from, to] = [share, 1.0].map(|share| passage.at(share * passage.length_m));
    let aim_m = (0.3 * f64::from(to.height_m))
        .clamp(EYE_M - 0.2, EYE_M + 0.12 * from.floor_m.distance(to.floor_m));
    let camera = Camera::looking_at(from.floor_m + DVec3::Y * EYE_M, to.floor_m + DVec3::Y * aim_m);
    Camera { fov_degrees: FOV_DEGREES, ..camera }
}

/// The mean root of the distance to the rock, over a fan of rays.
fn room(hollow: &Hollow, camera: &Camera, aspect: f64) -> f64 {
    let half = camera.half_extent(aspect);
    let reach_m = |[right, up]: [f64; 2]| {
        let ray = (camera.forward() + camera.right() * right * half.x + camera.up() * up * half.y)
            .normalize();
        let mut gone_m = 0.0;
        while gone_m < FARTHEST_M
            && let air_m = hollow.air_m(camera.position + ray * gone_m)
            && air_m > 0.1
        {
            gone_m += air_m.max(1.0);
        }
        gone_m.sqrt()
    };
    let rays = [[0.0, 0.0], [-0.5, 0.05], [0.5, 0.05], [0.0, 0.5]];
    rays.map(reach_m).iter().sum::<f64>() / rays.len() as f64
}

fn light_in_view(interior: &Interior, camera: &Camera) -> f64 {
    let passages = interior.hollow().passages.iter().enumerate();
    let near = passages.filter(|(_, it)| it.ends[0].floor_m.distance(camera.position) < FARTHEST_M);
    let lights = near.flat_map(|(number, _)| interior.lights(number));
    let counted = lights.map(|light| {
        let (way, away_m) = (light.position - camera.position).normalize_and_length();
        f64::from(way.dot(camera.forward()) > 0.75 && (4.0..FARTHEST_M / 1.5).contains(&away_m))
    });
    counted.sum::<f64>().min(6.0)
}
