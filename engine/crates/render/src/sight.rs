//! One view of one frame, as every pass reads it.

use glam::{DVec2, DVec3, Vec3};
use landloom_sim::SceneState;

use crate::Scene;
use crate::budget::Budget;
use crate::camera::Frustum;
use crate::caves::Below;
use crate::land::Resident;
use crate::targets::Targets;
use crate::uniforms::Frame;

/// What is settled before any pass is recorded, and that none can change.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub scene: &'a Scene<'a>,
    pub state: &'a SceneState,
    /// The pixels that the scene is drawn at, after the render scale.
    pub size: DVec2,
    pub budget: Budget,
    /// With none, nothing is culled.
    pub frustum: Option<Frustum>,
    pub land: &'a Resident,
    pub targets: &'a Targets,
    /// Where the camera is among the caves.
    pub below: &'a Below,
    /// Whether what was kept from earlier frames is void: the ground, the quality or the targets
    /// are new, or the frame is a picture, which must not depend on those before it.
    pub history_is_void: bool,
    /// Whether the frame waits for all that streams: a picture, or the last of a warm-up.
    pub is_picture: bool,
}

impl Sight<'_> {
    /// False only if no part of the box can be seen.
    pub fn may_see(&self, low: DVec3, high: DVec3) -> bool {
        self.frustum.is_none_or(|frustum| frustum.may_see(low, high))
    }

    /// The camera's block, but for what the ground adds.
    pub fn frame_block(&self) -> Frame {
        /// As in `bindings.wgsl`.
        const WRAP_M: f64 = 1024.0;
        let Self { scene, size, land: Resident { profile, .. }, .. } = self;
        let camera = &scene.camera;
        let half = camera.half_extent(size.x / size.y);
        let layout = &scene.world.ground.layout;
        let place = DVec2::from(layout.grid_from_world([camera.position.x, camera.position.z]));
        // The horizon is drawn nearer than the Earth's, so that from the air the land stands
        // against the sky and not against a wall of sea.
        let above_m = (camera.position.y as f32 - profile.base_m).max(0.0);
        let horizon_m = (profile.surround_reach_m + profile.size_m).max(1.7 * profile.size_m)
            + camera.position.with_y(0.0).length() as f32;
        let horizon_m = horizon_m.max(4.0 * above_m);
        let axis = |direction: DVec3, length: f64| -> Vec3 { (direction * length).as_vec3() };
        Frame {
            clip_from_offset: camera.clip_from_offset(size.x / size.y),
            camera: camera.position.as_vec3(),
            pixel_radians: camera.focal_length_px(size.y).recip() as f32,
            right: axis(camera.right(), half.x),
            up: axis(camera.up(), half.y),
            forward: axis(camera.forward(), 1.0),
            shadow_step_growth: self.budget.shadow_step_growth,
            contour_m: scene.overlay.contour_m(scene.world),
            horizon_m,
            horizon_dip: above_m / horizon_m.hypot(above_m),
            camera_cell: place.floor().as_vec2(),
            camera_in_cell: (place - place.floor()).as_vec2(),
            camera_wrapped: camera.position.rem_euclid(DVec3::splat(WRAP_M)).as_vec3(),
            size_px: size.as_vec2(),
            quality: self.budget.level,
            ..bytemuck::Zeroable::zeroed()
        }
    }
}
