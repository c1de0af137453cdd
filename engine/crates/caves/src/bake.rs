//! The light that does not change: glow that has bounced round the rock, and how much of the sky's
//! comes in from the mouth.

use glam::{DVec3, Vec3, Vec3Swizzles};
use landloom_base::maths::smoothstep;
use landloom_world::Hollow;

use crate::furnish::Light;

/// Bounced light carries this much further than a light's own range.
pub const CARRY: f64 = 1.5;
/// It comes as if from a ball of this radius.
const SPREAD_M: f64 = 2.4;
/// Daylight falls to a third over each such distance from the portal, in the portal's heights.
const TWILIGHT_HEIGHTS: f64 = 1.5;

/// What reaches a point from each direction.
pub struct Probe {
    /// The way toward each light, and what arrives from it.
    glows: Vec<(Vec3, Vec3)>,
    toward_portal: Vec3,
    /// The shares of the sky's light that come from all round, and straight from the portal.
    daylight: [f32; 2],
    /// 1 on the rock outside the cave, and 0 within its passages.
    pub outdoors: f32,
}

impl Probe {
    /// `point` is in the air.
    pub fn new(hollow: &Hollow, lights: &[Light], point: DVec3) -> Self {
        let glow = |light: &Light| {
            let (way, away_m) = (light.position - point).normalize_and_length();
            let out = away_m / (CARRY * f64::from(light.range_m));
            (out < 1.0).then(|| {
                let fade =
                    (1.0 - out * out) * (1.0 - out * out) / (away_m * away_m + SPREAD_M * SPREAD_M);
                (way.as_vec3(), light.colour * (fade * seen(hollow, point, light.position)) as f32)
            })
        };
        let (mouth, section) = (&hollow.mouth, hollow.section_at(point));
        let is_up =
            mouth.outside_m(point.xz()) < 4.0 && point.y > mouth.ground_at(point.xz()) - 0.8;
        let outdoors = match section {
            Some(section) => f64::from(is_up) * smoothstep(0.0, -0.5, section.inside_m),
            None => f64::from(is_up),
        };
        let behind_m = section.map_or(f64::MAX, |it| it.walk_m) - mouth.portal_walk_m;
        let height_m = f64::from(mouth.portal.height_m);
        let portal = mouth.portal.floor_m + DVec3::Y * 0.65 * height_m;
        let depth = (behind_m + 0.5).max(0.0) / (TWILIGHT_HEIGHTS * height_m);
        let mut daylight = [outdoors, 0.0];
        if depth < 9.0 {
            let beam =
                (1.0 - depth / 9.0) * depth / (0.3 + depth * (1.0 + 2.5 * depth * depth.sqrt()));
            daylight =
                [libm::exp(-2.2 * depth).max(outdoors), 0.6 * beam * seen(hollow, point, portal)];
        }
        Self {
            glows: lights.iter().filter_map(glow).collect(),
            toward_portal: (portal - point).normalize_or_zero().as_vec3(),
            daylight: daylight.map(|share| share as f32),
            outdoors: outdoors as f32,
        }
    }

    /// The glow on a white surface, and its share of the daylight.
    pub fn light_on(&self, normal: Vec3) -> (Vec3, f32) {
        let glow = self.glows.iter().map(|&(way, light)| light * (0.62 + 0.38 * normal.dot(way)));
        let facing = (0.3 + 0.7 * normal.dot(self.toward_portal)).max(0.05);
        (glow.sum(), (self.daylight[0] + self.daylight[1] * facing).min(1.0))
    }
}

/// From 1 with a clear line between two points, to 0 with thick rock across it.
fn seen(hollow: &Hollow, from: DVec3, to: DVec3) -> f64 {
    const SOUNDINGS: u32 = 3;
    let room_m =
        |step: u32| hollow.room_m(from.lerp(to, f64::from(step) / f64::from(SOUNDINGS + 1)));
    smoothstep(-2.2, -0.4, (1..=SOUNDINGS).map(room_m).fold(f64::MAX, f64::min))
}

/// The share of the light from all round that the rock nearby leaves to a point on it.
pub fn openness(hollow: &Hollow, point: DVec3, normal: DVec3) -> f64 {
    let free = |away_m: f64| (hollow.air_m(point + normal * away_m) / away_m).clamp(0.0, 1.0);
    0.6 * free(0.4) + 0.4 * free(1.1)
}
