//! The camera that follows a figure, from behind or through its eyes.

use glam::{DVec2, DVec3};
use landloom_engine::Camera;
use landloom_engine::physics::Colliders;

use super::controls::Wish;

const FOV_DEGREES: f64 = 56.0;
/// It looks just over the figure's head.
const PIVOT_M: f64 = 1.75;
const EYE_M: f64 = 1.5;
const DISTANCES_M: [f64; 2] = [2.0, 24.0];
const PITCH_DEGREES: [f64; 2] = [-85.0, 75.0];
const ZOOM_A_POINT: f64 = 0.004;
/// What it keeps from the water and from whatever pushed it in.
const CLEARANCE_M: f64 = 0.25;
/// Any lower, it would see only blades of grass.
const OVER_GROUND_M: f64 = 0.7;
/// How fast it backs off again, and takes up a rise or a fall.
const EASE_PER_S: [f64; 2] = [3.0, 9.0];

/// Where the player looks, and from how far.
#[derive(Clone, Debug)]
pub struct Chase {
    pub yaw_degrees: f64,
    pub is_first_person: bool,
    pitch_degrees: f64,
    wanted_m: f64,
    /// Less than that while something is in the way.
    distance_m: f64,
    /// The feet, with their height eased.
    followed: Option<DVec3>,
}

impl Chase {
    pub fn new(yaw_degrees: f64, distance_m: f64) -> Self {
        Self {
            yaw_degrees,
            is_first_person: false,
            pitch_degrees: -13.0,
            wanted_m: distance_m,
            distance_m,
            followed: None,
        }
    }

    /// Turns, zooms and changes person.
    pub fn steer(&mut self, wish: &Wish) {
        let DVec2 { x: right, y: up } = wish.turn_degrees;
        self.yaw_degrees = (self.yaw_degrees + right).rem_euclid(360.0);
        self.pitch_degrees = (self.pitch_degrees + up).clamp(PITCH_DEGREES[0], PITCH_DEGREES[1]);
        let wanted_m = self.wanted_m * (-wish.nearer_points * ZOOM_A_POINT).exp();
        self.wanted_m = wanted_m.clamp(DISTANCES_M[0], DISTANCES_M[1]);
        self.is_first_person ^= wish.switches_view;
    }

    /// Whether the camera is so near that the figure would fill the picture.
    pub fn is_inside_figure(&self) -> bool {
        self.is_first_person || self.distance_m < 0.7
    }

    /// The camera for a figure that now stands at `feet`.
    pub fn follow(&mut self, feet: DVec3, dt_s: f64, colliders: &Colliders) -> Camera {
        let [backs_off, rises] = EASE_PER_S.map(|per_s| 1.0 - (-per_s * dt_s).exp());
        let lag_m = self.followed.map_or(0.0, |before| (before.y - feet.y) * (1.0 - rises));
        let followed = *self.followed.insert(feet + DVec3::Y * lag_m.clamp(-0.8, 0.8));

        let mut camera = Camera::new(feet + DVec3::Y * EYE_M, self.yaw_degrees, self.pitch_degrees);
        camera.fov_degrees = FOV_DEGREES;
        if !self.is_first_person {
            let (pivot, back) = (followed + DVec3::Y * PIVOT_M, -camera.forward());
            let hit = colliders.ray_cast(pivot, back, self.wanted_m + CLEARANCE_M);
            let free_m = hit.map_or(self.wanted_m, |hit| (hit.distance_m - CLEARANCE_M).max(0.0));
            self.distance_m = free_m.min(self.distance_m + (free_m - self.distance_m) * backs_off);
            camera.position = pivot + back * self.distance_m;
        }
        if let Some(position) = colliders.world().within_cave(camera.position, CLEARANCE_M) {
            camera.position = position;
            return camera;
        }
        let DVec3 { x, y, z } = camera.position;
        let (ground_m, top_m) = (colliders.world().height_at(x, z), colliders.world().top_at(x, z));
        camera.position.y = y.max(ground_m + OVER_GROUND_M).max(top_m + CLEARANCE_M);
        camera
    }
}
