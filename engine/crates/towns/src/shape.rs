//! Convex shapes on the map.

use glam::DVec2;

/// Shapes that overlap by less than this only touch.
const TOUCH_M: f64 = 1e-3;

/// The unit vector at an angle from +x toward +z.
pub fn bearing(radians: f64) -> DVec2 {
    let (sine, cosine) = libm::sincos(radians);
    DVec2::new(cosine, sine)
}

/// How far along each of two segments they cross.
pub fn crossing([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> Option<[f64; 2]> {
    let turn = (b - a).perp_dot(d - c);
    let shares = [(c - a).perp_dot(d - c) / turn, (c - a).perp_dot(b - a) / turn];
    shares.iter().all(|share| (0.0..=1.0).contains(share)).then_some(shares)
}

/// The ends of each side of a polygon.
pub fn sides(corners: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> + '_ {
    let next = |at: usize| corners[if at + 1 < corners.len() { at + 1 } else { 0 }];
    (0..corners.len()).map(move |at| [corners[at], next(at)])
}

/// A polygon's area, which is positive if its inside lies on the `perp` side of its sides.
pub fn area_m2(corners: &[DVec2]) -> f64 {
    sides(corners).map(|[from, to]| (from - corners[0]).perp_dot(to - from)).sum::<f64>() / 2.0
}

/// The mean of some places.
pub fn middle_m(corners: &[DVec2]) -> DVec2 {
    corners.iter().sum::<DVec2>() / corners.len() as f64
}

/// The least and the greatest x and z of some places.
pub fn bounds_m(corners: &[DVec2]) -> [DVec2; 2] {
    corners.iter().fold([DVec2::MAX, DVec2::MIN], |[low, high], &at| [low.min(at), high.max(at)])
}

/// Whether two convex polygons share more than an edge.
pub fn overlap(first: &[DVec2], second: &[DVec2]) -> bool {
    let is_parted = |ours: &[DVec2], theirs: &[DVec2]| {
        sides(ours).any(|[from, to]| {
            let slack = TOUCH_M * from.distance(to);
            slack > 0.0 && theirs.iter().all(|&corner| (to - from).perp_dot(corner - from) < slack)
        })
    };
    !is_parted(first, second) && !is_parted(second, first)
}

/// The half of the map on one side of a line.
#[derive(Clone, Copy, Debug)]
pub struct Half {
    pub through_m: DVec2,
    /// A unit vector that points into it.
    pub inward: DVec2,
}

impl Half {
    /// The half that holds the polygon to which a side belongs.
    pub fn inside([from, to]: [DVec2; 2]) -> Self {
        Self { through_m: from, inward: (to - from).perp().normalize_or_zero() }
    }

    pub fn depth_m(&self, place_m: DVec2) -> f64 {
        (place_m - self.through_m).dot(self.inward)
    }

    pub fn other(self) -> Self {
        Self { inward: -self.inward, ..self }
    }

    pub fn inset(self, by_m: f64) -> Self {
        Self { through_m: self.through_m + self.inward * by_m, ..self }
    }

    /// The part of a convex polygon that lies in it.
    pub fn clip(&self, corners: &[DVec2]) -> Vec<DVec2> {
        let mut kept = Vec::with_capacity(corners.len() + 1);
        for [from, to] in sides(corners) {
            let (from_m, to_m) = (self.depth_m(from), self.depth_m(to));
            if from_m >= 0.0 {
                kept.push(from);
            }
            if from_m * to_m < 0.0 {
                kept.push(from.lerp(to, from_m / (from_m - to_m)));
            }
        }
        kept
    }
}

/// A convex piece of the map with four corners and a positive area.
#[derive(Clone, Copy, Debug)]
pub struct Quad(pub [DVec2; 4]);

impl Quad {
    /// The rectangle that is `size_m.x` wide, and `size_m.y` long toward the unit vector `ahead`.
    pub fn facing(middle_m: DVec2, ahead: DVec2, size_m: DVec2) -> Self {
        let (across_m, ahead_m) = (-ahead.perp() * size_m.x / 2.0, ahead * size_m.y / 2.0);
        let (back_m, front_m) = (middle_m - ahead_m, middle_m + ahead_m);
        Self([back_m - across_m, back_m + across_m, front_m + across_m, front_m - across_m])
    }

    /// The rectangle round a segment. Its first side runs the same way.
    pub fn along([from, to]: [DVec2; 2], half_m: f64) -> Self {
        let ahead = (to - from).normalize_or(DVec2::X).perp();
        Self::facing(from.midpoint(to), ahead, DVec2::new(from.distance(to), 2.0 * half_m))
    }

    /// The square round a place.
    pub fn around(middle_m: DVec2, half_m: f64) -> Self {
        Self::facing(middle_m, DVec2::Y, DVec2::splat(2.0 * half_m))
    }

    /// The largest that has its corners at a convex polygon's.
    pub fn within(polygon: &[DVec2]) -> Option<Self> {
        let mut corners = polygon.to_vec();
        while corners.len() > 4 {
            let count = corners.len();
            let ear_m2 = |at: &usize| area_m2(&[0, 1, 2].map(|i| corners[(at + i) % count]));
            let least = (0..count).min_by(|a, b| ear_m2(a).total_cmp(&ear_m2(b)))?;
            corners.remove((least + 1) % count);
        }
        corners.try_into().ok().map(Self).filter(Self::is_convex)
    }

    pub fn is_convex(&self) -> bool {
        (0..4).all(|at| area_m2(&[0, 1, 2].map(|i| self.0[(at + i) % 4])) > 1e-6)
    }

    /// The same with every side moved outward.
    pub fn grown(&self, by_m: f64) -> Self {
        let inward = |side: usize| Half::inside([self.0[side % 4], self.0[(side + 1) % 4]]).inward;
        Self([0, 1, 2, 3].map(|at| {
            let (before, after) = (inward(at + 3), inward(at));
            self.0[at] - (before + after) * by_m / (1.0 + before.dot(after)).max(0.05)
        }))
    }

    pub fn middle_m(&self) -> DVec2 {
        middle_m(&self.0)
    }

    pub fn holds(&self, place_m: DVec2) -> bool {
        sides(&self.0).all(|[from, to]| (to - from).perp_dot(place_m - from) >= 0.0)
    }

    /// The place that lies these shares of the way along its first and its second side.
    pub fn at(&self, along: f64, across: f64) -> DVec2 {
        let [a, b, c, d] = self.0;
        a.lerp(b, along).lerp(d.lerp(c, along), across)
    }

    /// Places all over it, edges included, no further apart than `step_m`.
    pub fn samples(self, step_m: f64) -> impl Iterator<Item = DVec2> {
        let [a, b, c, d] = self.0;
        let [columns, rows] = [a.distance(b).max(d.distance(c)), a.distance(d).max(b.distance(c))]
            .map(|side_m| (side_m / step_m).ceil().max(1.0));
        (0..=rows as u32).flat_map(move |row| {
            (0..=columns as u32)
                .map(move |column| self.at(f64::from(column) / columns, f64::from(row) / rows))
        })
    }
}
