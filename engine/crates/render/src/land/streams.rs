//! The larger streams, as a map that stays sharp when magnified.
//!
//! Each texel holds the offset to the nearest point of a stream. Offsets to a line blend exactly,
//! so a stream far narrower than a texel is drawn whole, where a mask would break into beads.

use glam::{DVec2, Vec2};
use landloom_base::{Grid, Layout};
use landloom_world::{Drainage, World};

use super::cover::{byte, map_layout};

/// The share of the world that must drain through a sample for it to show as a stream.
pub const LEAST_CATCHMENT: f32 = 0.0012;
/// How many texels from a stream its offset is known.
const REACH_TEXELS: f64 = 3.0;
const NEIGHBOURS: [(isize, isize); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
const FAR: [u8; 4] = [128, 128, 255, 0];

type Sample = (usize, usize);

/// The streams of a world.
pub struct Streams {
    /// The offset in red and green and its length in blue, as shares of `reach_m`; and in alpha
    /// the stream's width, as a share of the widest.
    pub map: Grid<[u8; 4]>,
    pub reach_m: f32,
}

impl Streams {
    pub fn of(world: &World) -> Self {
        let Some(drainage) = &world.drainage else {
            return Self { map: Grid::from_vec(1, 1, vec![FAR]), reach_m: 1.0 };
        };
        let (layout, map) = (&world.ground.layout, map_layout(world, 2100));
        let reach_m = (REACH_TEXELS * map.spacing_m[0].max(map.spacing_m[1])) as f32;
        let mut streams = Self { map: Grid::from_fn(map.width, map.height, |_, _| FAR), reach_m };
        let samples = layout.samples() as f32;
        let least = (LEAST_CATCHMENT * samples).max(16.0) as u32;
        for (index, &flow) in drainage.flow.cells().iter().enumerate() {
            let here = (index % layout.width, index / layout.width);
            if flow >= least
                && drainage.water_m[here].is_nan()
                && let Some(next) = downstream(drainage, here)
            {
                let ends = [here, next].map(|end| layout.world_from_grid(smoothed(drainage, end)));
                // Width grows as the square root of the catchment, and is full at a tenth of the world.
                let width = ((flow - least) as f32 / samples * 10.0).sqrt().min(1.0);
                streams.draw(&map, ends.map(DVec2::from), width);
            }
        }
        streams
    }

    fn draw(&mut self, map: &Layout, [from, to]: [DVec2; 2], width: f32) {
        let reach_m = f64::from(self.reach_m);
        let [left, top] = map.grid_from_world((from.min(to) - reach_m).into());
        let [right, bottom] = map.grid_from_world((from.max(to) + reach_m).into());
        let along = to - from;
        for row in top.ceil() as usize..=(bottom as usize).min(map.height - 1) {
            for column in left.ceil() as usize..=(right as usize).min(map.width - 1) {
                let point = DVec2::from(map.world_from_grid([column as f64, row as f64]));
                let share = (point - from).dot(along) / along.length_squared().max(1e-12);
                let offset: Vec2 =
                    ((from + along * share.clamp(0.0, 1.0) - point) / reach_m).as_vec2();
                let texel = &mut self.map[(column, row)];
                if byte(offset.length()) < texel[2] {
                    *texel = [offset.x / 2.0 + 0.5, offset.y / 2.0 + 0.5, offset.length(), width]
                        .map(byte);
                }
            }
        }
    }
}

fn neighbour(drainage: &Drainage, (column, row): Sample, direction: usize) -> Option<Sample> {
    let (dx, dz) = *NEIGHBOURS.get(direction)?;
    let sample = (column.checked_add_signed(dx)?, row.checked_add_signed(dz)?);
    (sample.0 < drainage.flow.width() && sample.1 < drainage.flow.height()).then_some(sample)
}

/// The sample that `sample` drains to.
pub fn downstream(drainage: &Drainage, sample: Sample) -> Option<Sample> {
    neighbour(drainage, sample, drainage.direction[sample].into())
}

/// The largest of the samples that drain to `sample`.
fn upstream(drainage: &Drainage, sample: Sample) -> Option<Sample> {
    (0..8)
        .filter_map(|direction| neighbour(drainage, sample, direction))
        .filter(|&donor| downstream(drainage, donor) == Some(sample))
        .max_by_key(|&donor| drainage.flow[donor])
}

/// A column and row averaged along the stream, which irons out the grid's eight directions.
fn smoothed(drainage: &Drainage, sample: Sample) -> [f64; 2] {
    let place = |(column, row): Sample| DVec2::new(column as f64, row as f64);
    let (mut above, mut below, mut sum) = (sample, sample, place(sample) * 3.0);
    for weight in [2.0, 1.0] {
        above = upstream(drainage, above).unwrap_or(above);
        below = downstream(drainage, below).unwrap_or(below);
        sum += (place(above) + place(below)) * weight;
    }
    (sum / 9.0).into()
}
