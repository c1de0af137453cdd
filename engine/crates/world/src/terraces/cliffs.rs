//! The nearest wall to a place.

use glam::{DVec2, IVec2, UVec2};
use landloom_base::Grid;

use super::TerracedLand;
use crate::nearest_on;

const NO_WALL: u32 = u32::MAX;

/// The nearest point of a terrace's wall, as it was cut. A river or a road may have worn it away.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cliff {
    /// Its x and z.
    pub place_m: DVec2,
    /// How far away it is.
    pub distance_m: f64,
    /// The unit x and z that the wall faces, toward the lower ground.
    pub facing: DVec2,
    /// The terrace on top of it.
    pub terrace: usize,
}

impl TerracedLand {
    /// The nearest wall, if the land has any. Within a cell of a wall it is exact. Further off, it
    /// may be up to a cell and a half further than the nearest.
    pub fn cliff_near(&self, place_m: DVec2) -> Option<Cliff> {
        let (own, _) = self.locate(self.source.layout.grid_from_world(place_m.into()).into());
        let nearest = self.nearest_walls.get_or_init(|| self.find_nearest_walls());
        let wall = unpacked(nearest[(own.x as usize, own.y as usize)])?;
        let (own, last) = (own.as_ivec2(), self.cells().as_ivec2() - 1);
        let round = |middle: IVec2| (0..9).map(move |at| middle + IVec2::new(at % 3, at / 3) - 1);
        let is_apart = move |cell: &IVec2| cell.chebyshev_distance(wall) > 1;
        let cells = round(wall).chain(round(own).filter(is_apart)).filter(|&cell| {
            let has_wall = || nearest[(cell.x as usize, cell.y as usize)] == packed(cell);
            cell == cell.clamp(IVec2::ZERO, last) && has_wall()
        });
        let cliffs = cells.flat_map(|cell| self.chords_in(cell.as_uvec2())).filter_map(|chord| {
            let terrace = chord.line.checked_sub(self.shore_lines())? + 1;
            let [from_m, to_m] = chord.ends.map(|end| self.place_m(end.at.as_dvec2()));
            let (_, offset_m) = nearest_on([from_m, to_m], place_m);
            let (distance_m, facing) = (offset_m.length(), (from_m - to_m).perp());
            Some(Cliff { place_m: place_m - offset_m, distance_m, facing, terrace })
        });
        let cliff = cliffs.min_by(|a, b| a.distance_m.total_cmp(&b.distance_m))?;
        // A chord can be tiny and turned any way, so the way to it is the better guide.
        let side = if self.terrace_at(place_m) < cliff.terrace { 1.0 } else { -1.0 };
        let facing =
            if cliff.distance_m > 1e-3 { side * (place_m - cliff.place_m) } else { cliff.facing };
        Some(Cliff { facing: facing.normalize_or_zero(), ..cliff })
    }

    /// For each cell, the nearest that a wall crosses: each passes its own on to its neighbours.
    fn find_nearest_walls(&self) -> Grid<u32> {
        let (cells, spacing_m) =
            (self.cells().as_ivec2(), DVec2::from(self.source.layout.spacing_m));
        let mut nearest = Grid::from_fn(cells.x as usize, cells.y as usize, |column, row| {
            let cell = UVec2::new(column as u32, row as u32);
            let lines = self.lines_in(self.corners_m(cell));
            let has_wall = !lines.is_empty() && lines.end > self.shore_lines();
            if has_wall { packed(cell.as_ivec2()) } else { NO_WALL }
        });
        let mut offer = |cell: IVec2, from: &[[i32; 2]]| {
            let away = |&wall: &u32| {
                unpacked(wall).map_or(f64::MAX, |wall| {
                    ((wall - cell).as_dvec2() * spacing_m).length_squared()
                })
            };
            let mut best = nearest[(cell.x as usize, cell.y as usize)];
            for &[east, south] in from {
                let wall = nearest.clamped((cell.x + east) as isize, (cell.y + south) as isize);
                if wall != best && away(&wall) < away(&best) {
                    best = wall;
                }
            }
            nearest[(cell.x as usize, cell.y as usize)] = best;
        };
        for (row, from) in
            (0..cells.y).map(|row| (row, -1)).chain((0..cells.y).rev().map(|row| (row, 1)))
        {
            for column in 0..cells.x {
                offer(IVec2::new(column, row), &[[-1, 0], [-1, from], [0, from], [1, from]]);
            }
            for column in (0..cells.x).rev() {
                offer(IVec2::new(column, row), &[[1, 0]]);
            }
        }
        nearest
    }
}

fn packed(cell: IVec2) -> u32 {
    (cell.y << 16 | cell.x) as u32
}

fn unpacked(wall: u32) -> Option<IVec2> {
    (wall != NO_WALL).then(|| IVec2::new((wall & 0xffff) as i32, (wall >> 16) as i32))
}
