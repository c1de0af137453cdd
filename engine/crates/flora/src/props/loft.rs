//! Skins that are stretched over rings: trunks, pillars and fingers.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::surface::{Finish, Surface};

/// How a skin is mapped.
#[derive(Clone, Copy)]
pub enum Skin {
    /// From the sides of a box, with `v` upward.
    Boxed,
    /// With `v` along it, and `u` going round in this many metres.
    Wrapped(f32),
    /// Outward from the top of a dome with this centre.
    Draped(Vec3),
}

/// What closes one end of a skin.
#[derive(Clone, Copy)]
pub struct End {
    pub hub_m: Vec3,
    /// How open the hub is to the sky.
    pub openness: f32,
    /// The finish of a face that shows the inside, and the UV of its hub.
    pub cut: Option<(Finish, Vec2)>,
}

impl End {
    pub fn at(hub_m: Vec3) -> Self {
        Self { hub_m, openness: 1.0, cut: None }
    }
}

/// Rings round a path of middles and radii. For a knot's number, a side's number and its angle,
/// `shape` gives what the radius is multiplied by, and how many radii the point moves along.
pub fn rings(
    path: &[(Vec3, f32)],
    sides: usize,
    shape: impl Fn(usize, usize, f32) -> (f32, f32),
) -> Vec<Vec<Vec3>> {
    let mut across = Vec3::new(0.0, 0.28, 0.96);
    let ring = |(knot, &(middle_m, radius_m)): (usize, &(Vec3, f32))| {
        let chord = path[(knot + 1).min(path.len() - 1)].0 - path[knot.saturating_sub(1)].0;
        let along = chord.normalize_or(Vec3::Y);
        across = across.reject_from_normalized(along).normalize_or(along.any_orthonormal_vector());
        let point = |side: usize| {
            let angle = TAU * side as f32 / sides as f32;
            let ((sine, cosine), (out, on)) = (libm::sincosf(angle), shape(knot, side, angle));
            middle_m
                + radius_m * (out * (across * cosine + along.cross(across) * sine) + on * along)
        };
        (0..sides).map(point).collect()
    };
    path.iter().enumerate().map(ring).collect()
}

impl Surface {
    /// Joins rings of equally many points, each anticlockwise seen from the next, and closes them.
    pub fn loft(&mut self, rings: &[Vec<Vec3>], ends: [End; 2], skin: Skin) {
        let (first, sides) = (self.spots.len(), rings[0].len());
        let mut lengths_m: Vec<f32> = Vec::new();
        for (index, &point) in rings.iter().flatten().enumerate() {
            let before = index.checked_sub(sides);
            let to_here =
                |k: usize| lengths_m[k] + self.spots[first + k].position_m.distance(point);
            lengths_m.push(before.map_or(0.0, to_here));
            self.spot(point, 1.0);
        }
        let draped = |point: Vec3| {
            let Skin::Draped(centre_m) = skin else { return None };
            let out = point - centre_m;
            let arc_m = out.length() * libm::acosf(out.normalize_or(Vec3::Y).y.clamp(-1.0, 1.0));
            Some(Vec2::new(out.x, out.z).normalize_or_zero() * arc_m)
        };
        for index in 0..sides * (rings.len() - 1) {
            let side = index % sides;
            let [a, b] = [index, index - side + (side + 1) % sides].map(|k| first + k);
            self.polygon(&[a, b, b + sides, a + sides], None, |spot, point| {
                let Skin::Wrapped(girth_m) = skin else { return draped(point) };
                let round = side + usize::from((spot - first) % sides != side);
                Some(Vec2::new(girth_m * round as f32 / sides as f32, lengths_m[spot - first]))
            });
        }

        let (finish, last) = (self.finish, first + sides * (rings.len() - 1));
        let rims = [(first..first + sides).rev().collect(), Vec::from_iter(last..last + sides)];
        for (end, rim) in ends.into_iter().zip(rims) {
            let hub = self.spot(end.hub_m, 1.0);
            self.spots[hub].openness = end.openness;
            let Some((cut, hub_uv_m)) = end.cut else {
                for side in 0..sides {
                    let corners = [hub, rim[side], rim[(side + 1) % sides]];
                    self.polygon(&corners, None, |_, point| draped(point));
                }
                continue;
            };
            let [a, b, c] = [0, 1, 2].map(|k| self.spots[rim[k * sides / 3]].position_m);
            let (u, v) = (b - a).cross(c - a).normalize_or(Vec3::Y).any_orthonormal_pair();
            self.finish = cut;
            for side in 0..sides {
                self.polygon(&[hub, rim[side], rim[(side + 1) % sides]], None, |_, point| {
                    Some(hub_uv_m + Vec2::new(u.dot(point - end.hub_m), v.dot(point - end.hub_m)))
                });
            }
            self.finish = finish;
        }
    }

    /// A round limb along a path of middles and radii, with blunt ends.
    pub fn limb(&mut self, path: &[(Vec3, f32)], sides: usize, skin: Skin) {
        let end = |(last_m, radius_m): (Vec3, f32), (before_m, _): (Vec3, f32)| {
            End::at(last_m + (last_m - before_m).normalize_or_zero() * 0.8 * radius_m)
        };
        let ends = [end(path[0], path[1]), end(path[path.len() - 1], path[path.len() - 2])];
        self.loft(&rings(path, sides, |_, _, _| (1.0, 0.0)), ends, skin);
    }

    /// The cheapest limb, which has three sides and comes to a point.
    pub fn spike(&mut self, (base_m, radius_m): (Vec3, f32), tip_m: Vec3) {
        let rings = rings(&[(base_m, 1.5 * radius_m), (tip_m, 0.0)], 3, |_, _, _| (1.0, 0.0));
        let [a, b, c, tip] =
            [rings[0][0], rings[0][1], rings[0][2], tip_m].map(|at| self.spot(at, 1.0));
        for corners in [[c, b, a], [a, b, tip], [b, c, tip], [c, a, tip]] {
            self.polygon(&corners, None, |_, _| None);
        }
    }
}
