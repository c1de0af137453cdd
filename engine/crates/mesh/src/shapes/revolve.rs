//! Surfaces of revolution about y, written a band at a time.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use crate::{Vertex, Writer};

/// A circle of the surface. In its vectors x is away from the axis, and y is up.
#[derive(Clone, Copy)]
pub struct Row {
    pub point_m: Vec2,
    pub normal: Vec2,
    /// The distance along the profile.
    pub along_m: f32,
}

/// A band's UV chart: a cone, unrolled. It is exact on cylinders, cones and discs.
#[derive(Clone, Copy)]
pub struct Unrolled {
    /// The cone's radius at `along_m`.
    pub radius_m: f32,
    pub along_m: f32,
    /// How fast its radius grows along the profile: 0 for a cylinder, and 1 or -1 for a disc.
    pub flare: f32,
}

impl Unrolled {
    pub fn cylinder(radius_m: f32) -> Self {
        Self { radius_m, along_m: 0.0, flare: 0.0 }
    }

    /// The cone through two rows.
    pub fn through(from: Row, to: Row) -> Self {
        let flare = (to.point_m.x - from.point_m.x) / (to.along_m - from.along_m);
        Self { radius_m: from.point_m.x, along_m: from.along_m, flare }
    }

    pub fn radius_at(&self, along_m: f32) -> f32 {
        self.radius_m + self.flare * (along_m - self.along_m)
    }

    fn vertex(&self, row: Row, angle: f32, position_m: Vec3) -> Vertex {
        let (sine, cosine) = libm::sincosf(angle);
        let turned = |vector: Vec2| Vec3::new(vector.x * sine, vector.y, vector.x * cosine);
        // The row unrolls to an arc. Written by its chord, that stays exact as the flare nears zero.
        let half = 0.5 * self.flare * angle;
        let (half_sine, half_cosine) = libm::sincosf(half);
        let arc_m = self.radius_at(row.along_m) * angle;
        let chord_m = if half == 0.0 { arc_m } else { arc_m * half_sine / half };
        let uv_m = Vec2::new(chord_m * half_cosine, row.along_m - chord_m * half_sine);
        // Where the chart's circle is longer than the true one, `u` leans towards the meridian.
        let squeeze =
            if row.point_m.x > 0.0 { row.point_m.x / self.radius_at(row.along_m) } else { 1.0 };
        let tangent = Vec3::new(cosine, 0.0, -sine) * squeeze * (1.0 - 2.0 * half_sine * half_sine)
            + turned(row.normal.perp()) * (2.0 * half_sine * half_cosine);
        Vertex::new(position_m, turned(row.normal), tangent, uv_m)
    }
}

/// Joins bands that meet at exactly the same point of the profile.
pub struct Revolver {
    sides: u32,
    /// The first and the latest circle, each with its first identity.
    first: Option<(Vec2, u32)>,
    latest: Option<(Vec2, u32)>,
}

impl Revolver {
    pub fn new(sides: u32) -> Self {
        Self { sides, first: None, latest: None }
    }

    /// Writes `rows`, of which no two in a row are on the axis. The seam is at -z.
    pub fn band(&mut self, writer: &mut Writer, chart: Unrolled, rows: impl Iterator<Item = Row>) {
        let sides = self.sides;
        let angle = |side: f32| TAU * side / sides as f32 - PI;
        let mut below: Option<(u32, bool)> = None;
        for row in rows {
            let (identity, above) = (self.identity(writer, row.point_m), writer.next_index());
            let is_pole = row.point_m.x == 0.0;
            if is_pole {
                // A pole has a vertex for each side, with the normal of that side's middle.
                for side in 0..sides {
                    let position_m = Vec3::Y * row.point_m.y;
                    writer
                        .put(identity, || chart.vertex(row, angle(side as f32 + 0.5), position_m));
                }
            } else {
                for side in 0..=sides {
                    writer.put(identity + side % sides, || {
                        let (sine, cosine) = libm::sincosf(angle((side % sides) as f32));
                        let Vec2 { x: radius_m, y } = row.point_m;
                        let position_m = Vec3::new(radius_m * sine, y, radius_m * cosine);
                        chart.vertex(row, angle(side as f32), position_m)
                    });
                }
            }
            if let Some((below, was_pole)) = below {
                for (low, high) in (below..below + sides).zip(above..) {
                    if !was_pole {
                        writer.join([low, low + 1, if is_pole { high } else { high + 1 }]);
                    }
                    if !is_pole {
                        writer.join([low, high + 1, high]);
                    }
                }
            }
            below = Some((above, is_pole));
        }
    }

    /// Writes the straight band from one point of the profile to another.
    pub fn straight(&mut self, writer: &mut Writer, from_m: Vec2, to_m: Vec2) {
        if from_m != to_m {
            let normal = (from_m - to_m).normalize_or_zero().perp();
            let from = Row { point_m: from_m, normal, along_m: 0.0 };
            let to = Row { point_m: to_m, normal, along_m: from_m.distance(to_m) };
            self.band(writer, Unrolled::through(from, to), [from, to].into_iter());
        }
    }

    fn identity(&mut self, writer: &mut Writer, point_m: Vec2) -> u32 {
        let known = [self.latest, self.first].into_iter().flatten().find(|at| at.0 == point_m);
        let circle = known.unwrap_or_else(|| (point_m, writer.new_identities(self.sides)));
        self.first.get_or_insert(circle);
        self.latest = Some(circle);
        circle.1
    }
}
