//! Signed distances to water, by passing each sample's nearest seed on to its neighbours.

use glam::{DVec2, Vec2};
use landloom_base::{Grid, Layout};
use landloom_world::{Distances, Drainage, Ground, River, RiverPoint};

/// A disc, measured in metres from the grid's first sample.
#[derive(Clone, Copy)]
struct Seed {
    place_m: Vec2,
    radius_m: f32,
}

/// The nearest seed to each sample that is known so far.
struct Nearest {
    spacing_m: Vec2,
    seeds: Vec<Seed>,
    numbers: Grid<u32>,
    distances_m: Grid<f32>,
}

/// A channel with less water than this counts as a dry bed.
const TRICKLE: f32 = 0.25;
const NO_SEED: u32 = u32::MAX;

pub fn measure(ground: &Ground, drainage: &Drainage, rivers: &[River]) -> Distances {
    let to_channels = |wet: bool| from_channels(&ground.layout, rivers, wet);
    let ([shore_m, level_m], (river_m, dry_bed_m)) = rayon::join(
        || from_shores(ground, drainage),
        || rayon::join(|| to_channels(true), || to_channels(false)),
    );
    Distances::new([shore_m, level_m, river_m, dry_bed_m])
}

/// The distance to the shore of the sea or a lake, and the level there.
fn from_shores(ground: &Ground, drainage: &Drainage) -> [Grid<f32>; 2] {
    let (Layout { width, height, .. }, water_m) = (ground.layout, &drainage.water_m);
    let (mut nearest, mut levels_m) = (Nearest::new(&ground.layout), Vec::new());
    for here in (0..height).flat_map(|row| (0..width).map(move |column| (column, row))) {
        // One over the offset to the nearest crossing along each axis: the shore's normal.
        let (mut normal, mut level_m) = (Vec2::ZERO, f32::NAN);
        for (axis, step) in [(0, -1), (0, 1), (1, -1), (1, 1)] {
            let [east, south] = if axis == 0 { [step, 0] } else { [0, step] };
            let there = (here.0.wrapping_add_signed(east), here.1.wrapping_add_signed(south));
            if there.0 < width
                && there.1 < height
                && water_m[here].is_nan() != water_m[there].is_nan()
            {
                level_m = water_m[here].max(water_m[there]);
                let share = (level_m - ground.height_m[here])
                    / (ground.height_m[there] - ground.height_m[here]);
                let inverse =
                    step as f32 / (share.abs().clamp(1e-3, 1.0) * nearest.spacing_m[axis]);
                if inverse.abs() > normal[axis].abs() {
                    normal[axis] = inverse;
                }
            }
        }
        if normal != Vec2::ZERO {
            let place_m = nearest.place_m(here) + normal / normal.length_squared();
            nearest.seeds.push(Seed { place_m, radius_m: 0.0 });
            nearest.offer(here, levels_m.len() as u32);
            levels_m.push(level_m);
        }
    }
    nearest.spread();
    let Nearest { numbers, mut distances_m, .. } = nearest;
    for (distance_m, level_m) in distances_m.cells_mut().iter_mut().zip(water_m.cells()) {
        *distance_m *= if level_m.is_nan() { 1.0 } else { -1.0 };
    }
    let no_level_m = ground.sea_level_m.unwrap_or(ground.min_m);
    let level_m = |number: u32| levels_m.get(number as usize).copied().unwrap_or(no_level_m);
    let levels_m = numbers.into_vec().into_iter().map(level_m).collect();
    [distances_m, Grid::from_vec(width, height, levels_m)]
}

/// The distance to the edge of running water, or else of a dry bed.
fn from_channels(layout: &Layout, rivers: &[River], wet: bool) -> Grid<f32> {
    let mut nearest = Nearest::new(layout);
    let (spacing_m, half_size_m) =
        (DVec2::from(layout.spacing_m), DVec2::from(layout.size_m()) / 2.0);
    let radius_m = |p: &RiverPoint| if wet { p.wet_width_m() } else { p.width_m } / 2.0;
    // A spring starts dry, but is no dry bed.
    let skipped = |river: &River| {
        if wet { 0 } else { river.points.iter().take(4).position(|p| p.wet > TRICKLE).unwrap_or(0) }
    };
    for pair in rivers.iter().flat_map(|river| river.points.windows(2).skip(skipped(river))) {
        let [a, b] = [&pair[0], &pair[1]];
        if (a.wet.max(b.wet) > TRICKLE) != wet {
            continue;
        }
        let steps = (2.0 * a.place_m.distance(b.place_m) / spacing_m.min_element()).ceil().max(1.0);
        for share in (0..steps as u32).map(|step| (f64::from(step) + 0.5) / steps) {
            let place_m = a.place_m.lerp(b.place_m, share) + half_size_m;
            let radius_m = radius_m(a) + (radius_m(b) - radius_m(a)) * share as f32;
            let number = nearest.seeds.len() as u32;
            nearest.seeds.push(Seed { place_m: place_m.as_vec2(), radius_m });
            let corner = (place_m / spacing_m).as_usizevec2();
            for (x, z) in (0..4).map(|at| (corner.x + at % 2, corner.y + at / 2)) {
                nearest.offer((x.min(layout.width - 1), z.min(layout.height - 1)), number);
            }
        }
    }
    nearest.spread();
    nearest.distances_m
}

impl Nearest {
    fn new(layout: &Layout) -> Self {
        let (Layout { width, height, .. }, samples) = (*layout, layout.samples());
        let far_m = DVec2::from(layout.size_m()).max_element() as f32;
        Self {
            spacing_m: DVec2::from(layout.spacing_m).as_vec2(),
            seeds: Vec::new(),
            numbers: Grid::from_vec(width, height, vec![NO_SEED; samples]),
            distances_m: Grid::from_vec(width, height, vec![far_m; samples]),
        }
    }

    #[inline(always)]
    fn place_m(&self, (column, row): (usize, usize)) -> Vec2 {
        Vec2::new(column as i32 as f32, row as i32 as f32) * self.spacing_m
    }

    #[inline(always)]
    fn offer(&mut self, sample: (usize, usize), number: u32) {
        if number != self.numbers[sample]
            && let Some(seed) = self.seeds.get(number as usize)
        {
            let distance_m = seed.place_m.distance(self.place_m(sample)) - seed.radius_m;
            if distance_m < self.distances_m[sample] {
                (self.distances_m[sample], self.numbers[sample]) = (distance_m, number);
            }
        }
    }

    /// Danielsson's four sweeps: south and then north, each row in both directions.
    fn spread(&mut self) {
        if self.seeds.is_empty() {
            return;
        }
        let (width, height) = (self.numbers.width(), self.numbers.height());
        let south = (0..height).map(|row| (row, row.saturating_sub(1)));
        for (row, before) in south.chain((0..height - 1).rev().map(|row| (row, row + 1))) {
            for column in 0..width {
                self.offer((column, row), self.numbers[(column, before)]);
                self.offer((column, row), self.numbers[(column.saturating_sub(1), row)]);
            }
            for column in (1..width).rev() {
                self.offer((column - 1, row), self.numbers[(column, row)]);
            }
        }
    }
}
