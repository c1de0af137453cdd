//! Cutting cells with a plane.

use std::borrow::Cow;
use std::collections::BTreeMap;

use glam::DVec3;

use super::{Cell, Corner, Face, Side, Solid, size_m};

/// No cut passes closer to a point than this share of the solid's size, so it leaves no slivers.
pub const CLEARANCE: f64 = 2e-5;

/// Takes away all that lies beyond a plane.
pub struct Knife {
    /// Of unit length, toward what goes.
    pub normal: DVec3,
    pub through: DVec3,
    pub clearance_m: f64,
    /// What the new faces are.
    pub side: Side,
}

/// The point that was made on each cut edge, by its kept and its lost end.
type Crossings = BTreeMap<(u32, u32), u32>;

impl Knife {
    pub fn cut(&self, points: &mut Vec<DVec3>, cells: &mut Vec<Cow<Cell>>) {
        let beyond_m: Vec<f64> = (points.iter().map(|&at| (at - self.through).dot(self.normal)))
            .map(|beyond_m| beyond_m.abs().max(self.clearance_m).copysign(beyond_m))
            .collect();
        let mut crossings = Crossings::new();
        cells.retain_mut(|cell| {
            let corners = || cell.iter().flat_map(|face| &face.corners);
            let goes = |corner: &Corner| beyond_m[corner.point as usize] > 0.0;
            if corners().all(goes) {
                return false;
            }
            if corners().any(goes) {
                *cell = Cow::Owned(self.cut_cell(cell, &beyond_m, points, &mut crossings));
            }
            true
        });
    }

    fn cut_cell(
        &self,
        cell: &Cell,
        beyond_m: &[f64],
        points: &mut Vec<DVec3>,
        crossings: &mut Crossings,
    ) -> Cell {
        let beyond_m = |corner: &Corner| beyond_m[corner.point as usize];
        let mut cross = |kept: &Corner, lost: &Corner| {
            let share = beyond_m(kept) / (beyond_m(kept) - beyond_m(lost));
            let point = *crossings.entry((kept.point, lost.point)).or_insert_with(|| {
                points.push(points[kept.point as usize].lerp(points[lost.point as usize], share));
                points.len() as u32 - 1
            });
            let blend = |from: f32, to: f32| from + (to - from) * share as f32;
            Corner {
                point,
                normal: kept.normal + (lost.normal - kept.normal) * share as f32,
                tone: blend(kept.tone, lost.tone),
                openness: blend(kept.openness, lost.openness),
            }
        };
        // The cap's edges, each of which runs against the edge that a face gains.
        let (mut faces, mut rim) = (Vec::with_capacity(cell.len() + 1), BTreeMap::new());
        for face in cell {
            let Some(start) = face.corners.iter().position(|it| beyond_m(it) < 0.0) else {
                continue;
            };
            let count = face.corners.len();
            let mut corners: Vec<Corner> = Vec::with_capacity(count + 1);
            for step in start..start + count {
                let (here, next) = (&face.corners[step % count], &face.corners[(step + 1) % count]);
                match (beyond_m(here) < 0.0, beyond_m(next) < 0.0) {
                    (true, true) => corners.push(*here),
                    (true, false) => corners.extend([*here, cross(here, next)]),
                    (false, true) => {
                        let back = cross(next, here);
                        rim.insert(back.point, corners[corners.len() - 1].point);
                        corners.push(back);
                    }
                    (false, false) => {}
                }
            }
            faces.push(Face { corners, ..*face });
        }
        let caps = std::iter::from_fn(|| {
            let (first, mut next) = rim.pop_first()?;
            let mut ring = vec![first];
            while let Some(after) = rim.remove(&next) {
                ring.push(std::mem::replace(&mut next, after));
            }
            Some(ring)
        });
        let caps = caps.filter(|ring| ring.len() >= 3);
        faces.extend(caps.map(|ring| Face::flat(ring, self.side, self.normal)));
        faces
    }
}

impl Solid {
    /// What is left behind a plane, with a new outer face.
    pub(crate) fn trimmed(mut self, normal: DVec3, through: DVec3) -> Self {
        let clearance_m = CLEARANCE * size_m(self.corners());
        let knife = Knife { normal: normal.normalize(), through, clearance_m, side: Side::Outer };
        let mut cells = self.cells.into_iter().map(Cow::Owned).collect();
        knife.cut(&mut self.points, &mut cells);
        Self { cells: cells.into_iter().map(Cow::into_owned).collect(), ..self }
    }
}
