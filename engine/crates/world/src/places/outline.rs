//! The shapes that works have on the map.

use glam::DVec2;

use crate::nearest_on;

/// A shape on the map, in x and z.
#[derive(Clone, Copy, Debug)]
pub enum Outline {
    /// All that lies within a radius of a line.
    Strip([DVec2; 2], f64),
    /// A convex shape with four corners, in turn either way.
    Quad([DVec2; 4]),
}

impl Outline {
    /// Nothing that is built is larger than this, so whatever is comes from a damaged file.
    const LARGEST_M: f64 = 4096.0;

    /// The distance to its edge: negative inside.
    #[inline]
    pub fn distance_m(&self, place_m: DVec2) -> f64 {
        match *self {
            Self::Strip(ends_m, radius_m) => nearest_on(ends_m, place_m).1.length() - radius_m,
            Self::Quad(corners_m) => {
                let (mut least_m2, mut turns) = (f64::MAX, 0_i32);
                for side in 0..4 {
                    let (from_m, to_m) = (corners_m[side], corners_m[(side + 1) % 4]);
                    least_m2 = least_m2.min(nearest_on([from_m, to_m], place_m).1.length_squared());
                    let turn = (to_m - from_m).perp_dot(place_m - from_m);
                    turns |= i32::from(turn > 0.0) | i32::from(turn < 0.0) << 1;
                }
                let is_inside = turns == 1 || turns == 2;
                if is_inside { -least_m2.sqrt() } else { least_m2.sqrt() }
            }
        }
    }

    /// The north-west and south-east corners of its box.
    pub fn bounds_m(&self) -> [DVec2; 2] {
        match *self {
            Self::Strip([a, b], radius_m) => [a.min(b) - radius_m, a.max(b) + radius_m],
            Self::Quad([a, b, c, d]) => [a.min(b).min(c).min(d), a.max(b).max(c).max(d)],
        }
    }

    /// Whether its numbers are such as a world can hold.
    pub fn is_sound(&self) -> bool {
        let is_finite = match self {
            Self::Strip(ends_m, radius_m) => {
                ends_m.iter().all(|end| end.is_finite()) && *radius_m >= 0.0
            }
            Self::Quad(corners_m) => corners_m.iter().all(|corner| corner.is_finite()),
        };
        let [low_m, high_m] = self.bounds_m();
        is_finite && (high_m - low_m).max_element() <= Self::LARGEST_M
    }
}
