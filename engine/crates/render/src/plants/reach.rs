//! How far each size of plant is drawn, and which stands a view needs for that.
//!
//! A stand holds one band of ranks in one square. The bands do not overlap, so every plant belongs
//! to exactly one stand, and drawing nearer only ever adds stands.

use std::ops::Range;

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use landloom_world::SizeLayer;

use super::blocks::{LONGEST_SHADOW_M, VIEWS};
use crate::shadows::Cascade;
use crate::sight::Sight;

/// A layer ends at this multiple of the distance at which it starts to thin.
pub const REACH_RATIO: f64 = 4.0;
/// A plant grows from nothing while the kept rank rises from its own to this multiple of it.
pub const GROWTH_RATIO: f64 = 1.2;
/// The layer of a game's own plants.
pub const ADDED: u32 = 3;
/// Ranks under this are kept in wider stands, which reach further.
const FAR_RANK: f32 = 0.25;

/// For each size layer: where it starts to thin at medium quality, and how far its plants may
/// stand out of their square.
const LAYERS: [(SizeLayer, f64, f64); 3] = [
    (SizeLayer::Large, 1300.0, 60.0),
    (SizeLayer::Medium, 190.0, 10.0),
    (SizeLayer::Small, 36.0, 4.0),
];

/// The distance within which no plant of each layer is left out.
pub fn full_m(sight: &Sight) -> [f64; 3] {
    /// Of the usual lens, at 1080p.
    const USUAL_FOCAL_LENGTH_PX: f64 = 1484.0;
    let lens = sight.scene.camera.focal_length_px(sight.size.y) / USUAL_FOCAL_LENGTH_PX;
    let share = [0.55, 1.0, 1.5][sight.budget.level as usize]
        * lens.cbrt().clamp(0.5, 1.3)
        * f64::from(sight.scene.recipe.foliage.draw_distance.clamp(0.0, 2.0));
    LAYERS.map(|(_, full_m, _)| full_m * share)
}

/// Which stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Plot {
    /// An index into [`LAYERS`].
    pub layer: u8,
    pub is_far: bool,
    pub square: IVec2,
}

impl Plot {
    pub fn size_layer(self) -> SizeLayer {
        LAYERS[usize::from(self.layer)].0
    }

    pub fn ranks(self) -> Range<f32> {
        if self.is_far { 0.0..FAR_RANK } else { FAR_RANK..1.0 }
    }

    fn tiles_a_side(self) -> i32 {
        if self.is_far { 4 } else { 2 }
    }

    /// The world's tiles that it spans.
    pub fn tiles(self) -> impl Iterator<Item = IVec2> {
        let side = self.tiles_a_side();
        (0..side * side).map(move |at| self.square * side + IVec2::new(at % side, at / side))
    }

    fn side_m(self) -> f64 {
        self.size_layer().tile_m() * f64::from(self.tiles_a_side())
    }
}

/// A stand that is in range.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    pub plot: Plot,
    /// No plant in it is nearer.
    pub distance_m: f64,
    /// A bit for each view that may draw it.
    pub views: u8,
}

/// The views that may draw something in a box, and how far away it is.
pub fn views_of(sight: &Sight, cascades: &[Cascade], low: DVec3, high: DVec3) -> (u8, f64) {
    let eye = sight.scene.camera.position;
    let distance_m = eye.distance(eye.max(low).min(high));
    let casts = |cascade: &&Cascade| {
        distance_m < cascade.end_m + LONGEST_SHADOW_M && cascade.may_cast(low, high)
    };
    let casting = cascades.iter().take(VIEWS - 1).filter(casts).map(|cascade| 2 << cascade.index);
    (u8::from(sight.may_see(low, high)) | casting.sum::<u8>(), distance_m)
}

/// Every stand in range: first those that some view draws, and among them the larger on screen.
pub fn wanted(sight: &Sight, cascades: &[Cascade], looks_around: bool) -> Vec<Wanted> {
    let (world, eye) = (sight.scene.world, sight.scene.camera.position.xz());
    let layout = &world.ground.layout;
    let half_m = DVec2::from(layout.size_m()) / 2.0;
    let mut wanted = Vec::new();
    if !eye.is_finite() {
        return wanted;
    }
    for (layer, (full_m, (_, _, overhang_m))) in (0..).zip(full_m(sight).into_iter().zip(LAYERS)) {
        for is_far in [false, true] {
            let band = Plot { layer, is_far, square: IVec2::ZERO };
            let last_ratio = (GROWTH_RATIO / f64::from(band.ranks().start)).sqrt();
            let (reach_m, side_m) = (full_m * last_ratio.min(REACH_RATIO), band.side_m());
            let [first, last] = [(eye - reach_m).max(-half_m), (eye + reach_m).min(half_m)]
                .map(|corner_m| (corner_m / side_m).floor().as_ivec2());
            let rows = first.y..=last.y;
            for square in rows.flat_map(|z| (first.x..=last.x).map(move |x| IVec2::new(x, z))) {
                let corners_m = [square, square + 1].map(|corner| corner.as_dvec2() * side_m);
                let [from, to] = corners_m.map(|at| {
                    DVec2::from(layout.grid_from_world(at.clamp(-half_m, half_m).into()))
                });
                let [floor_m, top_m] = sight.land.bounds.between(from, to).map(f64::from);
                let room_m = DVec3::splat(overhang_m) + DVec3::Y * world.surface_reach_m();
                let low = DVec3::new(corners_m[0].x, floor_m, corners_m[0].y) - room_m;
                let high = DVec3::new(corners_m[1].x, top_m, corners_m[1].y) + room_m;
                let (views, distance_m) = views_of(sight, cascades, low, high);
                if distance_m < reach_m && (views != 0 || looks_around) {
                    wanted.push(Wanted { plot: Plot { square, ..band }, distance_m, views });
                }
            }
        }
    }
    wanted
        .sort_by_cached_key(|it| (it.views == 0, (16.0 * it.distance_m / it.plot.side_m()) as u32));
    wanted
}
