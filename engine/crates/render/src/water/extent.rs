//! Where a world's water lies, in boxes, so that a view with none in it skips the water's pass.

use glam::{DVec2, DVec3};
use landloom_world::World;

use super::bodies::SWELL_REACH_M;
use crate::land::{Identity, Resident};
use crate::sight::Sight;

/// The boxes along the world's longer side.
const BOXES_A_SIDE: usize = 48;
/// Allows for waves, and for ground that is drawn coarser than it is, as a share of the world.
const MARGIN: f64 = 0.002;

#[derive(Clone, Copy)]
struct Pool {
    corners: [DVec3; 2],
    /// That of the sea or a lake. A river has none.
    level_m: Option<f32>,
}

/// Boxes round all of one world's water.
pub struct Extent {
    pub identity: Identity,
    pools: Vec<Pool>,
}

impl Extent {
    pub fn of(world: &World, land: &Resident) -> Self {
        let margin_m = 1.0 + MARGIN * f64::from(land.profile.size_m);
        let mut pools = [standing(world, land), running(world), beyond(world, land)].concat();
        for Pool { corners: [low, high], .. } in &mut pools {
            (*low, *high) = (*low - margin_m, *high + margin_m);
        }
        Self { identity: land.identity, pools }
    }

    pub fn is_in(&self, sight: &Sight) -> bool {
        self.pools.iter().any(|&Pool { corners: [low, high], .. }| sight.may_see(low, high))
    }

    /// The level of the nearest sea or lake in view, if its swell could be seen to move.
    pub fn swell_level_m(&self, sight: &Sight) -> Option<f32> {
        let eye = sight.scene.camera.position;
        let near = self.pools.iter().filter_map(|&Pool { corners: [low, high], level_m }| {
            let level_m = level_m.filter(|&level_m| f64::from(level_m) < eye.y)?;
            let away_m = eye.clamp(low, high).with_y(level_m.into()).distance(eye);
            (away_m < SWELL_REACH_M && sight.may_see(low, high)).then_some((away_m, level_m))
        });
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, level_m)| level_m)
    }
}

fn level_pool(low_m: DVec2, high_m: DVec2, level_m: f32) -> Pool {
    let corners = [low_m, high_m].map(|at| DVec3::new(at.x, level_m.into(), at.y));
    Pool { corners, level_m: Some(level_m) }
}

/// The sea and the lakes.
fn standing(world: &World, land: &Resident) -> Vec<Pool> {
    let layout = &world.ground.layout;
    let side = layout.width.max(layout.height).div_ceil(BOXES_A_SIDE);
    let spans = |samples: usize| {
        (0..samples - 1).step_by(side).map(move |first| [first, (first + side).min(samples - 1)])
    };
    let mut pools = Vec::new();
    for [north, south] in spans(layout.height) {
        for [west, east] in spans(layout.width) {
            let cells = [[west, north], [east, south]].map(|at| at.map(|index| index as f64));
            let mut levels_m = Vec::new();
            if let Some(drainage) = &world.drainage {
                let samples = (north..=south).flat_map(|z| &drainage.water_m.row(z)[west..=east]);
                for level_m in samples.filter(|level_m| !level_m.is_nan()) {
                    if !levels_m.contains(level_m) {
                        levels_m.push(*level_m);
                    }
                }
            } else {
                let [lowest_m, _] = land.bounds.between(cells[0].into(), cells[1].into());
                levels_m.extend(world.ground.sea_level_m.filter(|&sea_m| lowest_m < sea_m));
            }
            let [low_m, high_m] = cells.map(|cell| DVec2::from(layout.world_from_grid(cell)));
            pools.extend(levels_m.iter().map(|&level_m| level_pool(low_m, high_m, level_m)));
        }
    }
    pools
}

/// The rivers, a stretch at a time.
fn running(world: &World) -> Vec<Pool> {
    const POINTS: usize = 96;
    let rivers = world.waters.iter().flat_map(|waters| &waters.rivers);
    let stretches = rivers.flat_map(|river| {
        let points = &river.points;
        let firsts = (0..points.len()).step_by(POINTS);
        firsts.map(move |first| &points[first..(first + POINTS + 1).min(points.len())])
    });
    (stretches.filter(|points| points.iter().any(|point| point.wet > 0.0)))
        .map(|points| Pool { corners: super::surfaces::bounds(points), level_m: None })
        .collect()
}

/// The sea that runs to the horizon, and the mirrored rivers of the made-up land round the world.
fn beyond(world: &World, land: &Resident) -> Vec<Pool> {
    const FAR_M: f64 = 1e8;
    let half_m = DVec2::from(world.ground.layout.size_m()) / 2.0;
    let round = |reach_m: f64| {
        let (inner, outer) = (half_m, half_m + reach_m);
        let north = [-outer, DVec2::new(outer.x, -inner.y)];
        let west = [-outer, DVec2::new(-inner.x, outer.y)];
        [north, west, [-north[1], -north[0]], [-west[1], -west[0]]]
    };
    let mut pools = Vec::new();
    if let Some(sea_m) = world.ground.sea_level_m {
        pools.extend(round(FAR_M).map(|[low_m, high_m]| level_pool(low_m, high_m, sea_m)));
    }
    if world.waters.as_ref().is_some_and(|waters| !waters.rivers.is_empty()) {
        // As `inland_share` in `rivers.wgsl`.
        pools.extend(round(0.3 * f64::from(land.profile.size_m)).map(|[low_m, high_m]| {
            let low = DVec3::new(low_m.x, world.ground.min_m.into(), low_m.y);
            let high = DVec3::new(high_m.x, world.ground.max_m.into(), high_m.y);
            Pool { corners: [low, high], level_m: None }
        }));
    }
    pools
}
