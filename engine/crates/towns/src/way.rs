//! Lines that houses face: roads, streets and the sides of squares.

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_world::PlaceId;

#[derive(Clone)]
pub struct Way {
    pub id: PlaceId,
    pub half_m: f64,
    /// How many turnings lie between it and a main street.
    pub turnings: u32,
    /// At least two.
    pub points_m: Vec<DVec3>,
    /// How far along it each point is, on the map.
    pub along_m: Vec<f64>,
}

impl Way {
    pub fn new(id: PlaceId, half_m: f64, turnings: u32, points_m: Vec<DVec3>) -> Self {
        let mut along_m = vec![0.0];
        for (at, pair) in points_m.windows(2).enumerate() {
            along_m.push(along_m[at] + pair[0].xz().distance(pair[1].xz()));
        }
        Self { id, half_m, turnings, points_m, along_m }
    }

    pub fn length_m(&self) -> f64 {
        self.along_m[self.along_m.len() - 1]
    }

    /// The point this far along it, or its nearer end.
    pub fn at(&self, along_m: f64) -> DVec3 {
        let next = self.along_m.partition_point(|&m| m < along_m).clamp(1, self.along_m.len() - 1);
        let [from_m, to_m] = [self.along_m[next - 1], self.along_m[next]];
        let share = ((along_m - from_m) / (to_m - from_m).max(1e-9)).clamp(0.0, 1.0);
        self.points_m[next - 1].lerp(self.points_m[next], share)
    }

    /// The way that it runs over `span_m` round a point.
    pub fn heading(&self, along_m: f64, span_m: f64) -> DVec2 {
        let chord_m = self.at(along_m + span_m / 2.0) - self.at(along_m - span_m / 2.0);
        chord_m.xz().normalize_or(DVec2::X)
    }
}

/// One straight piece of a way.
#[derive(Clone, Copy)]
pub struct Stretch {
    /// The way's place in its site's list.
    pub way: usize,
    pub ends_m: [DVec3; 2],
    pub half_m: f64,
}

impl Stretch {
    pub fn line_m(&self) -> [DVec2; 2] {
        self.ends_m.map(|end_m| end_m.xz())
    }

    pub fn heading(&self) -> DVec2 {
        (self.ends_m[1] - self.ends_m[0]).xz().normalize_or_zero()
    }
}
