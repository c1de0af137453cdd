//! The surface: a spline through the grid, plus fine detail, plus carving.

mod detail;
mod octaves;
#[cfg(test)]
mod plain;
mod spline;

use glam::{DVec2, DVec3, Vec2};
use landloom_base::Key;
use multiversion::multiversion;

pub use detail::Detail;

use crate::World;
use spline::Span;

/// Normals are measured across this, which is far finer than any detail.
const NORMAL_SPAN_M: f64 = 0.05;

impl World {
    /// The height of the ground, under water too, as samples `footprint_m` apart should see it:
    /// whatever is too fine for them is faded out.
    pub fn surface_at(&self, x_m: f64, z_m: f64, footprint_m: f64) -> f64 {
        surface_at(self, x_m, z_m, footprint_m)
    }

    /// The height of the ground, under water too.
    pub fn height_at(&self, x_m: f64, z_m: f64) -> f64 {
        self.surface_at(x_m, z_m, 0.0)
    }

    /// [`Self::height_at`] for many places, each an x and z. It is faster than a call for each.
    pub fn heights_at(&self, places_m: &[DVec2]) -> Vec<f64> {
        let mut heights_m = vec![0.0; places_m.len()];
        fill_heights(self, places_m, &mut heights_m);
        heights_m
    }

    /// The ground's upward unit normal.
    pub fn normal_at(&self, x_m: f64, z_m: f64) -> DVec3 {
        // Both samples stay on the world, so that a slope keeps its angle at the edge.
        let [half_x_m, half_z_m] =
            self.ground.layout.size_m().map(|side_m| (side_m - NORMAL_SPAN_M).max(0.0) / 2.0);
        let (x_m, z_m) = (x_m.clamp(-half_x_m, half_x_m), z_m.clamp(-half_z_m, half_z_m));
        let fall_m = |east: f64, south: f64| {
            let (east_m, south_m) = (east * NORMAL_SPAN_M / 2.0, south * NORMAL_SPAN_M / 2.0);
            self.height_at(x_m - east_m, z_m - south_m)
                - self.height_at(x_m + east_m, z_m + south_m)
        };
        DVec3::new(fall_m(1.0, 0.0), NORMAL_SPAN_M, fall_m(0.0, 1.0)).normalize()
    }

    /// The ground's angle from level.
    pub fn slope_degrees_at(&self, x_m: f64, z_m: f64) -> f64 {
        let normal = self.normal_at(x_m, z_m);
        libm::atan2(libm::hypot(normal.x, normal.z), normal.y).to_degrees()
    }

    /// Equal keys mean equal surfaces.
    pub fn surface_key(&self) -> Key {
        let key = Key::builder("surface").key(self.ground.key).key(self.detail.key());
        self.waters.iter().fold(key, |key, waters| key.key(waters.key)).finish()
    }

    /// The furthest that the surface lies above or below the spline.
    pub fn surface_reach_m(&self) -> f64 {
        let carved_m = self.waters.as_ref().map_or(0.0, |waters| waters.carve_limit_m);
        self.detail.reach_m(&self.ground.layout) + f64::from(carved_m)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn surface_at(world: &World, x_m: f64, z_m: f64, footprint_m: f64) -> f64 {
    let (ground, place_m) = (&*world.ground, DVec2::new(x_m, z_m));
    let spans = ground.spans(x_m, z_m);
    let is_by_river = fetch(world, &spans, place_m);
    let (spline_m, rise) = ground.height_and_rise(&spans);
    let detail_m = world.detail.at(ground, &spans, place_m, rise.as_vec2(), footprint_m);
    by_water(world, place_m, footprint_m, spline_m, detail_m, is_by_river)
}

/// Takes a few places through each step together, so that the processor overlaps them.
#[multiversion(targets("x86_64+avx2"))]
fn fill_heights(world: &World, places_m: &[DVec2], heights_m: &mut [f64]) {
    const GROUP: usize = 32;
    let ground = &*world.ground;
    let mut spans = [ground.spans(0.0, 0.0); GROUP];
    let (mut rises, mut details_m) = ([Vec2::ZERO; GROUP], [0.0; GROUP]);
    let mut by_river = [false; GROUP];
    for (places_m, heights_m) in places_m.chunks(GROUP).zip(heights_m.chunks_mut(GROUP)) {
        for (at, place_m) in places_m.iter().enumerate() {
            spans[at] = ground.spans(place_m.x, place_m.y);
        }
        for (at, &place_m) in places_m.iter().enumerate() {
            by_river[at] = fetch(world, &spans[at], place_m);
        }
        for (at, height_m) in heights_m.iter_mut().enumerate() {
            let (spline_m, rise) = ground.height_and_rise(&spans[at]);
            (*height_m, rises[at]) = (spline_m, rise.as_vec2());
        }
        for (at, &place_m) in places_m.iter().enumerate() {
            details_m[at] = world.detail.at(ground, &spans[at], place_m, rises[at], 0.0);
        }
        for (at, &place_m) in places_m.iter().enumerate() {
            heights_m[at] =
                by_water(world, place_m, 0.0, heights_m[at], details_m[at], by_river[at]);
        }
    }
}

/// Whether a river may reach a place. It also reads from every row that the surface there needs:
/// far from the last query each is a cache miss, and this way they are waited for together.
#[inline(always)]
fn fetch(world: &World, [columns, rows]: &[Span; 2], place_m: DVec2) -> bool {
    let ground = &*world.ground;
    let starts = rows.indices.map(|row| row * ground.layout.width + columns.indices[1]);
    let read = |cells: &[f32], row: usize| cells.get(starts[row]).map_or(0, |cell| cell.to_bits());
    let heights_m = ground.height_m.cells();
    let mut bits =
        read(heights_m, 0) | read(heights_m, 1) | read(heights_m, 2) | read(heights_m, 3);
    if let Some(sediment) = &ground.sediment {
        bits |= u32::from(sediment.cells()[starts[1]] | sediment.cells()[starts[2]]);
    }
    let mut is_by_river = false;
    if let Some(waters) = &world.waters {
        let shore_m = waters.distances.shore_m.cells();
        bits |= read(shore_m, 1) | read(shore_m, 2);
        is_by_river = waters.is_by_river(place_m);
    }
    std::hint::black_box(bits);
    is_by_river
}

/// The spline and its detail, calmed by shores and carved by rivers.
#[inline(always)]
fn by_water(
    world: &World,
    DVec2 { x, y: z }: DVec2,
    footprint_m: f64,
    spline_m: f64,
    detail_m: f64,
    is_by_river: bool,
) -> f64 {
    let Some(waters) = &world.waters else { return spline_m + detail_m };
    let detail_m = if detail_m == 0.0 { detail_m } else { waters.calmed(x, z, spline_m, detail_m) };
    let height_m = spline_m + detail_m;
    if is_by_river { waters.carve(x, z, footprint_m, height_m) } else { height_m }
}
