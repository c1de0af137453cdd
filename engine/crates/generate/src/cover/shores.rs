//! How each part of the world lies to its sea, lakes and rivers.

use landloom_base::{Grid, Layout};
use landloom_world::{Climate, Distances, Drainage, Ground, RiverEnd, Waters};

use crate::raster::*;

/// In a preview, a river starts where this share of the world drains through one sample.
const PREVIEW_RIVER_BASIN: f32 = 0.004;
/// In a preview, lakes and rivers are dry below this moisture.
const PREVIEW_DRY_MOISTURE: f32 = 0.2;
/// How far the largest river's mouth reaches, as a share of the world's side.
const MOUTH_REACH: f32 = 0.035;

/// A preview has no waters yet, so its drainage stands in for them, on `layout`.
pub fn guess(
    layout: &Layout,
    ground: &Ground,
    drainage: &Drainage,
    climate: &Climate,
) -> Distances {
    let pick = Resampler::new(&ground.layout, layout);
    let runs = |at| climate.moisture[at] > PREVIEW_DRY_MOISTURE;
    let level_m = fill(layout, |x, z| {
        let level_m = pick.nearest(&drainage.water_m, (x, z));
        if Some(level_m) == ground.sea_level_m || runs((x, z)) { level_m } else { f32::NAN }
    });
    let least_flow = (PREVIEW_RIVER_BASIN * ground.layout.samples() as f32) as u32;
    let to_layout = |at: usize, from: usize, to: usize| (at * (to - 1)) as f32 / (from - 1) as f32;
    let rivers = |wet: bool| {
        let on_land = |&(x, z): &(usize, usize)| {
            drainage.flow[(x, z)] > least_flow && drainage.water_m[(x, z)].is_nan()
        };
        let seeds = samples(&ground.layout).filter(on_land).map(|(x, z)| {
            let Layout { width, height, .. } = ground.layout;
            ([to_layout(x, width, layout.width), to_layout(z, height, layout.height)], 0.0)
        });
        let found = nearest_seeds(
            layout,
            seeds.filter(|([x, z], _)| runs((*x as usize, *z as usize)) == wet),
        );
        fill(layout, |x, z| found[(x, z)][0])
    };
    let shore = || {
        let is_shore = |&(x, z): &(usize, usize)| {
            let dry = |east, south| level_m.clamped(x as isize + east, z as isize + south).is_nan();
            !dry(0, 0) && (dry(1, 0) || dry(-1, 0) || dry(0, 1) || dry(0, -1))
        };
        let seed = |(x, z)| ([x as f32, z as f32], level_m[(x, z)]);
        nearest_seeds(layout, samples(layout).filter(is_shore).map(seed))
    };
    let (shore, (river_m, dry_bed_m)) =
        rayon::join(shore, || rayon::join(|| rivers(true), || rivers(false)));
    let half_m = layout.spacing_m[0] as f32 / 2.0;
    let shore_m = fill(layout, |x, z| match level_m[(x, z)].is_nan() {
        true => shore[(x, z)][0] - half_m,
        false => -shore[(x, z)][0] - half_m,
    });
    let shore_level_m = fill(layout, |x, z| match level_m[(x, z)].is_nan() {
        true => shore[(x, z)][1],
        false => level_m[(x, z)],
    });
    Distances::new([shore_m, shore_level_m, river_m, dry_bed_m])
}

fn samples(layout: &Layout) -> impl Iterator<Item = (usize, usize)> {
    let width = layout.width;
    (0..layout.height).flat_map(move |z| (0..width).map(move |x| (x, z)))
}

/// What the nearest shore alone does not say, on a coarse layout.
pub struct Reaches {
    /// The distance to the sea, even where a lake is nearer; then the same to a lake.
    pub sea: Grid<[f32; 2]>,
    pub lake: Grid<[f32; 2]>,
    /// The distance to a river's bed, and the height of the ground there.
    pub river: Grid<[f32; 2]>,
    /// How near a river's mouth each sample is, and how large the river.
    pub mouth: Grid<f32>,
}

impl Reaches {
    /// `distances` lie on `fine`, and `height_m` on `layout`.
    pub fn new(
        layout: &Layout,
        (fine, distances): (&Layout, &Distances),
        height_m: &Grid<f32>,
        sea_level_m: Option<f32>,
        waters: Option<&Waters>,
    ) -> Self {
        let pick = Resampler::new(fine, layout);
        let still = |sea: bool| {
            let is_wet = |&at: &(usize, usize)| {
                pick.nearest(&distances.shore_m, at) < 0.0
                    && (Some(pick.nearest(&distances.shore_level_m, at)) == sea_level_m) == sea
            };
            nearest_seeds(
                layout,
                samples(layout).filter(is_wet).map(|(x, z)| ([x as f32, z as f32], 0.0)),
            )
        };
        let river = || match waters {
            Some(waters) => {
                let points = waters.rivers.iter().flat_map(|river| &river.points);
                let place = |place_m| layout.grid_from_world(place_m).map(|at| at as f32);
                nearest_seeds(layout, points.map(|p| (place(p.place_m.to_array()), p.level_m)))
            }
            None => {
                let reach_m = 0.6 * layout.spacing_m[0] as f32;
                let in_bed = |&at: &(usize, usize)| {
                    pick.get(&distances.river_m, at).min(pick.get(&distances.dry_bed_m, at))
                        < reach_m
                };
                let seed = |(x, z)| ([x as f32, z as f32], height_m[(x, z)]);
                nearest_seeds(layout, samples(layout).filter(in_bed).map(seed))
            }
        };
        let (river, (sea, lake)) =
            rayon::join(river, || rayon::join(|| still(true), || still(false)));
        Self { sea, lake, river, mouth: mouths(layout, waters) }
    }
}

fn mouths(layout: &Layout, waters: Option<&Waters>) -> Grid<f32> {
    let rivers = waters.iter().flat_map(|waters| &waters.rivers);
    let ends = rivers.filter(|river| river.end == RiverEnd::Sea).filter_map(|r| r.points.last());
    let ends: Vec<_> = ends.filter(|end| end.wet > 0.5).collect();
    let largest = ends.iter().map(|end| end.discharge_m3_per_s).fold(f32::MIN_POSITIVE, f32::max);
    let mut mouth = Grid::from_fn(layout.width, layout.height, |_, _| 0.0_f32);
    for end in ends {
        let size = (end.discharge_m3_per_s / largest).sqrt();
        let reach_m = (MOUTH_REACH * side_m(layout) * (0.3 + size)).max(f32::MIN_POSITIVE);
        let corner = |sign: f64| {
            layout.grid_from_world(end.place_m.to_array().map(|m| m + sign * f64::from(reach_m)))
        };
        let ([west, north], [east, south]) = (corner(-1.0), corner(1.0));
        for z in north as usize..(south as usize + 1).min(layout.height) {
            for x in west as usize..(east as usize + 1).min(layout.width) {
                let place_m = layout.world_from_grid([x as f64, z as f64]);
                let away_m = end.place_m.distance(place_m.into()) as f32;
                mouth[(x, z)] = mouth[(x, z)].max(size * ramp(reach_m, 0.0, away_m));
            }
        }
    }
    mouth
}
