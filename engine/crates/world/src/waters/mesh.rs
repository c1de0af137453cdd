//! The water's surface as triangles. Every rim lies under the ground or in other water, so the
//! waterline is where the two surfaces cross.

use std::collections::HashMap;
use std::ops::RangeBounds;

use glam::{DVec2, DVec3, Vec2};

use super::{RiverEnd, RiverPoint, Waters, ease};
use crate::World;

/// A vertex of a [`WaterMesh`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WaterVertex {
    /// Where it is.
    pub position_m: DVec3,
    /// Its height above the ground: negative under a bank.
    pub depth_m: f32,
    /// The flow along x and z.
    pub velocity_m_per_s: Vec2,
    /// How far the surface falls in a metre downstream.
    pub drop: f32,
    /// On a river: the metres from its source, and the metres to the right of its middle.
    pub along_m: Vec2,
    /// On a river: from its middle to the edge of its channel.
    pub half_width_m: f32,
    /// Its share of the surface: it falls to 0 where a river hands over to other water.
    pub share: f32,
}

/// One body of water.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WaterMesh {
    /// The vertices.
    pub vertices: Vec<WaterVertex>,
    /// Three to a triangle, anticlockwise from above.
    pub indices: Vec<u32>,
}

/// How far under the ground a rim goes, at least.
const DIVE_M: f64 = 0.02;
/// A river's vertices between its rims, in half widths from the middle.
const ACROSS: [f32; 5] = [-0.97, -0.55, 0.0, 0.55, 0.97];
const COLUMNS: u32 = ACROSS.len() as u32 + 2;

impl Waters {
    /// For each point of the river with this index, its [`WaterVertex::share`].
    #[doc(hidden)]
    pub fn surface_shares(&self, index: usize) -> Vec<f32> {
        let river = &self.rivers[index];
        let end_m = river.points[river.points.len() - 1].place_m;
        // A tributary's last stretch lies in the river that it joins.
        let overlap_m = match river.end {
            RiverEnd::River(other) => {
                let away_m = |p: &&RiverPoint| p.place_m.distance_squared(end_m).to_bits();
                self.rivers[other].points.iter().min_by_key(away_m).map(|p| p.width_m / 2.0)
            }
            _ => None,
        };
        let share = |point: &RiverPoint| {
            let left_m = point.place_m.distance(end_m) as f32;
            point.hold * overlap_m.map_or(1.0, |m| ease(1.3 * m, 2.0 * m + point.width_m, left_m))
        };
        river.points.iter().map(share).collect()
    }
}

impl World {
    /// The surface of the river with this index, along a range of its points: `..` is all of it.
    /// Dry stretches are left out.
    pub fn river_mesh(&self, index: usize, range: impl RangeBounds<usize>) -> Option<WaterMesh> {
        let waters = self.waters.as_ref()?;
        let river = waters.rivers.get(index)?;
        let (points, shares) = (&river.points, waters.surface_shares(index));
        let (mut mesh, mut joined, mut along_m) = (WaterMesh::default(), false, 0.0);
        for (at, point) in points.iter().enumerate() {
            let (above, below) = (at.saturating_sub(1), (at + 1).min(points.len() - 1));
            along_m += points[above].place_m.distance(point.place_m) as f32;
            if !range.contains(&at) || points[above..=below].iter().all(|point| point.wet == 0.0) {
                joined = false;
                continue;
            }
            let downstream = (points[below].place_m - points[above].place_m).normalize_or(DVec2::X);
            let half_m = point.width_m / 2.0;
            let rim = 1.0 + 0.5 * point.bank_run_m() / half_m;
            for across in [-rim].into_iter().chain(ACROSS).chain([rim]) {
                let place_m = point.place_m + downstream.perp() * f64::from(across * half_m);
                let level_m = waters.section_at(place_m).map_or(point.level_m, |s| s.level_m);
                let is_rim = across.abs() == rim || point.wet == 0.0 || above == at || below == at;
                let speed = point.speed_m_per_s * (1.0 - 0.6 * across * across).max(0.0);
                mesh.vertices.push(WaterVertex {
                    velocity_m_per_s: downstream.as_vec2() * speed,
                    drop: river.drop_at(at),
                    half_width_m: half_m,
                    along_m: Vec2::new(along_m, across * half_m),
                    share: shares[at],
                    ..self.vertex(place_m, level_m, is_rim)
                });
            }
            if std::mem::replace(&mut joined, true) {
                let row = mesh.vertices.len() as u32 - COLUMNS;
                for left in row..row + COLUMNS - 1 {
                    let [a, b, c, d] = [left - COLUMNS, left - COLUMNS + 1, left, left + 1];
                    mesh.indices.extend([a, b, c, b, d, c]);
                }
            }
        }
        Some(mesh)
    }

    /// The surface of the lake with this index, with a vertex at each of the grid's samples.
    pub fn lake_mesh(&self, index: usize) -> Option<WaterMesh> {
        let (lake, layout) = (self.waters.as_ref()?.lakes.get(index)?, &self.ground.layout);
        let water_m = &self.drainage.as_ref()?.water_m;
        let [column, row] = layout.grid_from_world(lake.deepest_m.into()).map(f64::round);

        // A lake never touches the border, so every wet sample has all of its neighbours.
        let mut samples = vec![(column as usize, row as usize)];
        let mut numbers = HashMap::from([(samples[0], 0)]);
        let is_wet = |sample| water_m[sample] == lake.level_m;
        let mut next = 0;
        while let Some(&(x, z)) = samples.get(next) {
            next += 1;
            for near in (0..9).filter(|_| is_wet((x, z))).map(|i| (x + i % 3 - 1, z + i / 3 - 1)) {
                numbers.entry(near).or_insert_with(|| {
                    samples.push(near);
                    samples.len() as u32 - 1
                });
            }
        }

        let mut mesh = WaterMesh::default();
        for &(x, z) in &samples {
            let place_m = layout.world_from_grid([x as f64, z as f64]).into();
            mesh.vertices.push(self.vertex(place_m, lake.level_m, !is_wet((x, z))));
            let corners = [(x, z), (x, z + 1), (x + 1, z), (x + 1, z + 1)];
            if corners.into_iter().any(|corner| numbers.contains_key(&corner) && is_wet(corner))
                && let [Some(&a), Some(&b), Some(&c), Some(&d)] = corners.map(|c| numbers.get(&c))
            {
                mesh.indices.extend([a, b, c, b, d, c]);
            }
        }
        Some(mesh)
    }

    /// A vertex of still water. One on a rim sinks under ground that is too low to hide it,
    /// unless other water covers that ground.
    fn vertex(&self, place_m: DVec2, level_m: f32, is_rim: bool) -> WaterVertex {
        let ground_m = self.height_at(place_m.x, place_m.y);
        let mut y_m = f64::from(level_m);
        if is_rim && y_m > ground_m - DIVE_M {
            let other_m = self.water_at(place_m.x, place_m.y);
            y_m = y_m.min(other_m.unwrap_or(ground_m - DIVE_M));
        }
        WaterVertex {
            position_m: DVec3::new(place_m.x, y_m, place_m.y),
            depth_m: (y_m - ground_m) as f32,
            share: 1.0,
            ..WaterVertex::default()
        }
    }
}
