//! Chooses the square patches that draw the ground.
//!
//! This is continuous distance-dependent level of detail (Strugar, 2009). One small mesh is drawn
//! at many sizes, and toward the far end of its range each odd vertex slides onto an even one, so
//! that a patch has become the next coarser mesh exactly where the two meet. Distance ignores the
//! ground's own height, which keeps that true beside any cliff.

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles};
use landloom_stream::Bounds;
use landloom_world::{Ground, World};

use super::skyline::Skyline;
use crate::Camera;
use crate::camera::Frustum;
use crate::land::Resident;
use crate::land::profile::Profile;

/// The quads along a patch's side. A vertex's index holds its column in the low byte and its row
/// in the high one.
pub const QUADS: u16 = 16;
/// The share of its range that a level finer than the grid gets. Fine relief is low, so it keeps
/// to the same error on screen with larger triangles.
const FINE_RANGE_SHARE: f64 = 0.5;
/// The share of a level's range at which it starts to turn into the next.
const MORPH_START: f64 = 0.75;

/// One instance of the mesh.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Patch {
    /// The column and row of its north-west corner.
    pub origin: Vec2,
    /// The columns and rows that a quad spans: powers of two, so that corners are exact.
    pub step: Vec2,
    /// The distances at which it starts and finishes turning into the next level.
    pub morph_m: Vec2,
}

impl Patch {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x2],
    };

    /// The x and z of its north-west and south-east corners.
    pub fn corners_m(&self, layout: &landloom_base::Layout) -> [DVec2; 2] {
        [self.origin, self.origin + self.step * f32::from(QUADS)]
            .map(|at| layout.world_from_grid(at.as_dvec2().into()).into())
    }
}

/// The triangles of one patch.
pub fn indices() -> Vec<u16> {
    let corners = [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)];
    (0..QUADS * QUADS)
        .flat_map(|quad| corners.map(|(x, z)| (quad % QUADS + x) | ((quad / QUADS + z) << 8)))
        .collect()
}

/// How far the camera is from any ground, at least: the vertical part of every distance.
pub fn clearance_m(camera: &Camera, world: &World, land: &Resident) -> f64 {
    let (layout, eye) = (&world.ground.layout, camera.position);
    let half_m = DVec2::from(layout.size_m()) / 2.0;
    // Beyond the edge there is more ground than the bounds know of.
    let beyond_m = (eye.xz().abs() - half_m).max(DVec2::ZERO).length();
    let nearest_m = land.bounds.distance_m(layout, eye) - 2.0 * beyond_m - world.surface_reach_m();
    // The nearest ground may be to the side, and then counts in both parts of a distance.
    (eye.y - f64::from(land.profile.base_m + land.profile.relief_m)).max(0.7 * nearest_m).max(0.0)
}

/// How many quads away a level finer than the grid ends.
pub fn fine_range_quads(range_quads: f64) -> f64 {
    // What `Selection::levels` comes to when patches are as few as morphing allows.
    let least = std::f64::consts::SQRT_2 * f64::from(QUADS) / (MORPH_START - 0.5);
    (FINE_RANGE_SHARE * range_quads).max(least)
}

struct Level {
    step: DVec2,
    range_m: f64,
}

struct Found {
    patches: Vec<Patch>,
    skyline: Skyline,
}

/// One frame's search for patches.
pub struct Selection<'a> {
    pub ground: &'a Ground,
    pub profile: &'a Profile,
    pub bounds: &'a Bounds,
    pub camera: &'a Camera,
    pub frustum: Option<Frustum>,
    /// From below, the ground hides nothing.
    pub is_above_ground: bool,
    /// How many quads away a quad is when it is as small on screen as any should get.
    pub range_quads: f64,
    /// See [`clearance_m`].
    pub clearance_m: f64,
    /// The near ring's step, in columns and rows.
    pub near_cells: DVec2,
    /// The furthest that tiles move the ground from the spline.
    pub relief_m: f64,
    /// On the world, the terraces' mesh draws all ground that is higher than this.
    pub underlay_m: Option<f64>,
}

impl Selection<'_> {
    /// The patches that can be seen, nearest first so that hidden ground is not shaded.
    pub fn patches(&self) -> Vec<Patch> {
        let levels = self.levels();
        let side = levels[levels.len() - 1].step * f64::from(QUADS);
        let mut found = Found { patches: Vec::new(), skyline: Skyline::new(self.camera.position) };
        self.visit_four(&levels, -side, &mut found);
        found.patches
    }

    /// Every level, finest first; one patch of the last spans the world and its surroundings.
    fn levels(&self) -> Vec<Level> {
        let spacing_m = DVec2::from(self.ground.layout.spacing_m);
        // The finest quad worth its full range: one cell, or less of a very coarse one.
        let detail_m = spacing_m.min_element().min(f64::from(self.profile.size_m) / 128.0);
        let detail = (detail_m / spacing_m).map(|cells| cells.log2().round().exp2());
        let whole_m = f64::from(self.profile.size_m + self.profile.surround_reach_m);
        let mut levels: Vec<Level> = Vec::new();
        let finest = ((self.near_cells / detail).min_element().log2() as i32).min(-1);
        // A bare spline needs finer levels only close up, to round it off.
        let least_share = if self.relief_m > 0.0 { FINE_RANGE_SHARE } else { 0.0 };
        for power in finest.. {
            let step = detail * 2_f64.powi(power);
            let quad_m = step * spacing_m;
            let share = 2_f64.powi(power.min(0)).max(least_share);
            let wanted_m = quad_m.max_element() * self.range_quads * share;
            // A patch that touches the finer range must end before its own level starts to morph.
            let finer_m = levels.last().map_or(0.0, |finer| finer.range_m);
            let least_m = (finer_m + quad_m.length() * f64::from(QUADS)) / MORPH_START;
            levels.push(Level { step, range_m: wanted_m.max(least_m) });
            if quad_m.min_element() * f64::from(QUADS) >= whole_m {
                break;
            }
        }
        levels
    }

    /// Visits a square of four patches of the last level, starting on the camera's side.
    fn visit_four(&self, levels: &[Level], origin: DVec2, found: &mut Found) {
        let Some(level) = levels.last() else { return };
        let side = level.step * f64::from(QUADS);
        let middle_m = DVec2::from(self.ground.layout.world_from_grid((origin + side).into()));
        let nearest = DVec2::from(self.camera.position.xz().cmpge(middle_m));
        for away in [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE] {
            self.visit(levels, origin + (nearest - away).abs() * side, found);
        }
    }

    fn visit(&self, levels: &[Level], origin: DVec2, found: &mut Found) {
        let Some((level, finer)) = levels.split_last() else { return };
        let (layout, corners) =
            (&self.ground.layout, [origin, origin + level.step * f64::from(QUADS)]);
        let [low_m, high_m] = corners.map(|at| DVec2::from(layout.world_from_grid(at.into())));
        let half_m = DVec2::from(layout.size_m()) / 2.0;
        let beyond_m = (low_m - half_m).max(-half_m - high_m).max(DVec2::ZERO).length();
        if beyond_m > f64::from(self.profile.surround_reach_m) {
            return;
        }
        let [floor_m, top_m] = self.heights_m(corners).map(f64::from);
        let low = DVec3::new(low_m.x, floor_m - self.relief_m, low_m.y);
        let high = DVec3::new(high_m.x, top_m + self.relief_m, high_m.y);
        let is_within = low_m.cmpge(-half_m).all() && high_m.cmple(half_m).all();
        if is_within && self.underlay_m.is_some_and(|underlay_m| underlay_m < floor_m) {
            return;
        }
        if self.frustum.is_some_and(|frustum| !frustum.may_see(low, high)) {
            return;
        }
        let outline = found.skyline.outline(low, high).filter(|_| self.is_above_ground);
        if outline.as_ref().is_some_and(|outline| found.skyline.hides(outline)) {
            return;
        }

        let eye = self.camera.position.xz();
        let across_m = eye - eye.max(low_m).min(high_m);
        let distance_m = across_m.extend(self.clearance_m).length();
        if finer.last().is_some_and(|finer| distance_m < finer.range_m) {
            self.visit_four(finer, origin, found);
        } else {
            let morph_m = (DVec2::new(MORPH_START, 0.99) * level.range_m).as_vec2();
            let step = level.step.as_vec2();
            found.patches.push(Patch { origin: origin.as_vec2(), step, morph_m });
            outline.iter().for_each(|outline| found.skyline.add(outline));
        }
    }

    fn heights_m(&self, [low, high]: [DVec2; 2]) -> [f32; 2] {
        let last =
            DVec2::new(self.ground.layout.width as f64, self.ground.layout.height as f64) - 1.0;
        if low.min_element() >= 0.0 && high.cmple(last).all() {
            return self.bounds.closely_between(&self.ground.height_m, low, high);
        }
        let [floor_m, top_m] = match self.profile.is_island {
            true => self.bounds.between(low, high),
            false => self.bounds.whole(),
        };
        [floor_m.min(self.profile.surround_m), top_m.max(self.profile.surround_m)]
    }
}
