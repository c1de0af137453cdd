//! Flat outlines, to be swept, extruded or turned.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use crate::MeshError;
use crate::polygon::{Triangulator, signed_area};
use crate::writer::held_bytes;

/// A flat outline in metres, for a [`Sweep`](crate::Sweep), a [`Prism`](crate::Prism) or a
/// [`Lathe`](crate::Lathe). Its corners are hard until it is [smoothed](Self::smooth).
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    pub(crate) points_m: Vec<Vec2>,
    pub(crate) rim: Vec<Rim>,
    /// The triangles that fill it, or none if it is open.
    pub(crate) cap: Vec<[u32; 3]>,
}

/// A vertex of the outline. A hard corner has two, and so has a closed outline's start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rim {
    /// Its number among the profile's points.
    pub point: u32,
    pub normal: Vec2,
    pub along_m: f32,
    /// Whether an edge comes to it from the vertex before.
    pub joined: bool,
}

impl Profile {
    /// A closed outline that does not touch itself, given in either direction.
    pub fn polygon(points_m: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self, MeshError> {
        let mut points_m = distinct(points_m)?;
        if points_m.first() == points_m.last() {
            points_m.pop();
        }
        if points_m.len() < 3 {
            return Err(MeshError::Profile("needs three different points"));
        }
        if signed_area(&points_m) < 0.0 {
            points_m[1..].reverse();
        }
        let cap = Triangulator::default().fill(&points_m).map_err(MeshError::Profile)?.to_vec();
        Ok(Self { points_m, rim: Vec::new(), cap }.smooth(0.0))
    }

    /// An open outline. With x rightward and y up, its outside is on the right of its direction.
    pub fn line(points_m: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self, MeshError> {
        Ok(Self { points_m: distinct(points_m)?, rim: Vec::new(), cap: Vec::new() }.smooth(0.0))
    }

    /// A rectangle about the origin.
    pub fn rectangle(width_m: f32, height_m: f32) -> Result<Self, MeshError> {
        let (x, y) = (0.5 * width_m, 0.5 * height_m);
        Self::polygon([[-x, -y], [x, -y], [x, y], [-x, y]])
    }

    /// Shades as a curve each corner that turns by less than `crease_degrees`, which is at most 120.
    #[must_use]
    pub fn smooth(mut self, crease_degrees: f32) -> Self {
        let crease = crease_degrees.clamp(0.0, 120.0).to_radians();
        let (count, closed) = (self.points_m.len(), self.is_closed());
        let edges = if closed { count } else { count - 1 };
        let edge = |at: usize| self.points_m[(at + 1) % count] - self.points_m[at % count];
        let blend = |at: usize| {
            let (before, after) = (edge(at + count - 1), edge(at));
            let turn = libm::atan2f(before.perp_dot(after).abs(), before.dot(after));
            // These weights give the tangent of the circle through the three points.
            let direction = before / before.length_squared() + after / after.length_squared();
            (turn < crease && (closed || (at > 0 && at < edges))).then_some(direction)
        };
        self.rim.clear();
        let mut along_m = 0.0;
        for at in 0..edges {
            let rim = |end: usize, along_m| Rim {
                point: (end % count) as u32,
                normal: -blend(end).unwrap_or(edge(at)).normalize_or_zero().perp(),
                along_m,
                joined: end > at,
            };
            if at == 0 || blend(at).is_none() {
                self.rim.push(rim(at, along_m));
            }
            along_m += edge(at).length();
            self.rim.push(rim(at + 1, along_m));
        }
        self
    }

    pub(crate) fn is_closed(&self) -> bool {
        !self.cap.is_empty()
    }

    pub(crate) fn length_m(&self) -> f32 {
        self.rim.last().map_or(0.0, |rim| rim.along_m)
    }

    pub(crate) fn empty() -> Self {
        Self { points_m: Vec::new(), rim: Vec::new(), cap: Vec::new() }
    }

    /// Becomes the unit circle, with true normals and arc lengths, and its seam at -y.
    pub(crate) fn make_circle(&mut self, sides: u32) {
        if self.points_m.len() == sides as usize {
            return;
        }
        let step = TAU / sides as f32;
        self.points_m.clear();
        self.points_m.extend((0..sides).map(|side| {
            let (sine, cosine) = libm::sincosf(side as f32 * step - 0.5 * PI);
            Vec2::new(cosine, sine)
        }));
        self.rim.clear();
        self.rim.extend((0..=sides).map(|side| Rim {
            point: side % sides,
            normal: self.points_m[(side % sides) as usize],
            along_m: side as f32 * step,
            joined: side > 0,
        }));
        self.cap.clear();
        self.cap.extend((2..sides).map(|side| [0, side - 1, side]));
    }

    pub(crate) fn held_bytes(&self) -> usize {
        held_bytes(&self.points_m) + held_bytes(&self.rim) + held_bytes(&self.cap)
    }
}

fn distinct(points_m: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Vec<Vec2>, MeshError> {
    let mut points_m: Vec<Vec2> = points_m.into_iter().map(Into::into).collect();
    // The sine of a half turn is not quite zero, but a lathe must see that it is on the axis.
    let rounding_m = 1e-6 * points_m.iter().map(|point| point.x.abs()).fold(0.0, f32::max);
    points_m.iter_mut().filter(|point| point.x.abs() < rounding_m).for_each(|point| point.x = 0.0);
    points_m.dedup();
    if !points_m.iter().all(|point| point.length_squared().is_finite()) {
        Err(MeshError::Profile("is not finite"))
    } else if points_m.len() < 2 {
        Err(MeshError::Profile("needs two different points"))
    } else {
        Ok(points_m)
    }
}
