//! A tiny picture of the plants, rocks and buildings before a camera, to measure what they hide and add.

use glam::{DVec2, Vec3Swizzles};
use landloom_world::{InstanceClass, World};

use super::scenery::Thing;
use crate::Camera;

const COLUMNS: usize = 48;
const ROWS: usize = 24;
const CELL: f64 = 1.0 / (COLUMNS * ROWS) as f64;
const NOTHING: usize = usize::MAX;

/// Shares are of the whole picture, from 0 to 1.
pub struct Sketch {
    /// Column by column from the bottom: how far off the nearest thing is, and which it is.
    cells: [[(f64, usize); ROWS]; COLUMNS],
    /// The row at the eye's level.
    horizon: usize,
    /// The share that the biggest thing takes.
    pub largest: f64,
    /// From 0 to 1: how well things that are big enough to be looked at furnish the picture.
    pub subjects: f64,
    /// How many kinds of thing are seen.
    pub kinds: usize,
    /// From 0 to 1: how nearly the eye is inside something.
    pub crowding: f64,
}

impl Sketch {
    pub fn of(world: &World, things: &[Thing], camera: &Camera, aspect: f64) -> Self {
        let (eye, half) = (camera.position, camera.half_extent(aspect));
        let (ahead, right) = (camera.forward().xz().normalize(), camera.right().xz());
        let tilt = camera.pitch_degrees.to_radians().tan();
        // The first cell whose middle is past a slope.
        let cell = |share: f64, cells: usize| {
            (((0.5 + 0.5 * share) * cells as f64).round() as usize).min(cells)
        };
        let column_at = |across: f64| cell(across / half.x, COLUMNS);
        let row_at = |rise: f64| cell((rise - tilt) / half.y, ROWS);
        let mut cells = [[(f64::MAX, NOTHING); ROWS]; COLUMNS];
        let mut clearance_m = f64::MAX;
        for (index, thing) in things.iter().enumerate() {
            let way = thing.foot - eye;
            let at = DVec2::new(way.xz().dot(right), way.xz().dot(ahead));
            if at.abs().max_element() < thing.radius_m + 3.0 {
                clearance_m = clearance_m.min(thing.clearance_m(eye));
            }
            let depths_m = [at.y - thing.radius_m, at.y + thing.radius_m].map(|m| m.max(1e-3));
            let [left, right] = [-1.0, 1.0].map(|side| {
                let [near, far] = depths_m.map(|depth_m| (side * at.x + thing.radius_m) / depth_m);
                column_at(side * near.max(far))
            });
            if left >= right || at.y < -thing.radius_m {
                continue;
            }
            // A brow of ground on the way hides its foot.
            let brow = eye + 0.6 * way;
            let floor = (world.ground.spline_at(brow.x, brow.z) - eye.y) / (0.6 * at.y);
            let floor = if at.y > 20.0 { floor } else { f64::MIN };
            for (column, cells) in cells.iter_mut().enumerate().take(right).skip(left) {
                let across = ((column as f64 + 0.5) / COLUMNS as f64 * 2.0 - 1.0) * half.x;
                let ray = DVec2::new(across, 1.0);
                let middle_m = at.dot(ray) / ray.length_squared();
                let missed_m2 = at.distance_squared(ray * middle_m);
                for tier in &thing.tiers {
                    let half_m2 = (tier.radius_m.powi(2) - missed_m2) / ray.length_squared();
                    if half_m2 <= 0.0 || middle_m + half_m2.sqrt() <= 0.0 {
                        continue;
                    }
                    let [near_m, far_m] =
                        [-1.0, 1.0].map(|side| (middle_m + side * half_m2.sqrt()).max(1e-3));
                    let [low_m, high_m] = tier.heights_m.map(|height_m| height_m + way.y);
                    let low = row_at((low_m / near_m).min(low_m / far_m).max(floor));
                    let high = row_at((high_m / near_m).max(high_m / far_m));
                    for cell in cells[..high].iter_mut().skip(low).filter(|it| near_m < it.0) {
                        *cell = (near_m, index);
                    }
                }
            }
        }

        // Each thing's share, and the same less what is at the picture's very edge.
        let mut shares = vec![[0.0; 2]; things.len()];
        for (column, cells) in cells.iter().enumerate() {
            let inward = (column.min(COLUMNS - 1 - column) as f64 / 7.0).min(1.0).powi(2);
            for &(_, index) in cells.iter().filter(|cell| cell.1 != NOTHING) {
                shares[index][0] += CELL;
                shares[index][1] += CELL * inward;
            }
        }
        let seen = || things.iter().zip(&shares).filter(|(_, share)| share[0] > 0.0);
        let worths = seen().map(|(thing, [_, share])| {
            let worth = if thing.class == InstanceClass::Bush { 0.35 } else { 1.0 };
            worth * (share / 0.028).min(1.0).powf(0.75)
        });
        // One good subject counts for more than a crowd of specks.
        let (most, sum) = worths.fold((0.0, 0.0), |(most, sum), it| (it.max(most), sum + it));
        let mut kinds: Vec<_> = seen().map(|(thing, _)| thing.kind).collect();
        kinds.sort_unstable();
        kinds.dedup();
        Self {
            cells,
            horizon: row_at(0.0).clamp(2, ROWS - 1),
            largest: shares.iter().map(|share| share[0]).fold(0.0, f64::max),
            subjects: 0.6 * most + 0.4 * (sum / 3.0).min(1.0),
            kinds: kinds.len(),
            crowding: (1.0 - clearance_m / 2.5).clamp(0.0, 1.0),
        }
    }

    /// The share that things nearer than `reach_m` take.
    pub fn covered(&self, reach_m: f64) -> f64 {
        self.cells.iter().flatten().filter(|cell| cell.0 < reach_m).count() as f64 * CELL
    }

    /// The share that some of the things take, by their places in the list.
    pub fn share_of(&self, counts: impl Fn(usize) -> bool) -> f64 {
        let taken = self.cells.iter().flatten().filter(|cell| cell.1 != NOTHING && counts(cell.1));
        taken.count() as f64 * CELL
    }

    /// How far ahead the nearest thing is at a point, given as shares from the top left. `None`
    /// outside the picture.
    pub fn nearest_m(&self, share: DVec2) -> Option<f64> {
        let cell = DVec2::new(share.x * COLUMNS as f64, (1.0 - share.y) * ROWS as f64);
        let column = self.cells.get(cell.x as usize).filter(|_| cell.min_element() >= 0.0)?;
        Some(column.get(cell.y as usize)?.0)
    }

    /// From 0 to 1: how much of the distance is hidden, which matters most in the middle.
    pub fn hidden(&self) -> f64 {
        let rows = self.horizon - 2..(self.horizon + 6).min(ROWS);
        let weight = |column: usize| 0.2 + column.min(COLUMNS - 1 - column).min(14) as f64 / 14.0;
        let hidden = self.cells.iter().enumerate().map(|(column, cells)| {
            let taken = cells[rows.clone()].iter().filter(|cell| cell.1 != NOTHING);
            weight(column) * taken.count() as f64
        });
        hidden.sum::<f64>() / ((0..COLUMNS).map(weight).sum::<f64>() * rows.len() as f64)
    }

    /// From 0 to 1: how far toward `reach_m` the eye sees on the level, in the middle half.
    pub fn depth(&self, reach_m: f64) -> f64 {
        let middle = &self.cells[COLUMNS / 4..COLUMNS * 3 / 4];
        let clear = middle.iter().map(|cells| (cells[self.horizon].0 / reach_m).min(1.0));
        clear.sum::<f64>() / middle.len() as f64
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use glam::DVec3;
    use landloom_base::{Grid, Key, Layout};
    use landloom_recipe::Flora;
    use landloom_world::Ground;

    use super::super::scenery::{Tier, shape_of};
    use super::*;

    fn sketch(tiers: [Tier; 4], ahead_m: f64) -> Sketch {
        let camera = Camera::new(DVec3::Y * 1.7, 0.0, 0.0);
        let foot = (camera.forward() * ahead_m).with_y(0.0);
        let thing = Thing::new(foot, tiers, 1.0, 0, InstanceClass::Tree);
        let (key, level) = (Key::builder("level").finish(), Grid::from_fn(9, 9, |_, _| 0.0));
        let ground = Ground::new(key, Layout::new(9, 9, [20.0, 20.0]), level);
        Sketch::of(&World::new(Arc::new(ground)), &[thing], &camera, 2.0)
    }

    #[test]
    fn a_pillar_takes_the_share_between_its_tangents() {
        let pillar = [Tier { heights_m: [-99.0, 99.0], radius_m: 6.0 }; 4];
        let expected = (6.0_f64 / 18.0).asin().tan() / (2.0 * 20_f64.to_radians().tan());
        assert!((sketch(pillar, 18.0).largest - expected).abs() < 1.0 / COLUMNS as f64);
        assert_eq!(sketch(pillar, -18.0).largest, 0.0);
        assert_eq!((sketch(pillar, 2.0).hidden() * 1e3).round(), 1e3);
    }

    #[test]
    fn a_willows_curtain_hides_what_a_palm_leaves_in_sight() {
        let hidden = |name| sketch(shape_of(&Flora::default(), name).unwrap(), 12.0).hidden();
        assert!(hidden("willow") > 0.7 && hidden("palm") < 0.1);
    }
}
