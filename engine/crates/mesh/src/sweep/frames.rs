//! Rotation-minimising frames along a path, and the rings that stand in them.
//!
//! Between straight legs, the frame that turns least is the last one turned by the shortest arc
//! between their directions. Twist is added afterwards, evenly by distance.

use glam::Vec3;

use super::{Knot, Sweep};
use crate::MeshError;
use crate::vertex::{square_to, up_along};

/// The cosines of the turns at which a joint becomes a hard mitre (60°), and then a break (120°).
const SMOOTH_COSINE: f32 = 0.499;
const MITRE_COSINE: f32 = -0.501;

/// Within this of a half turn, there is no shortest arc.
const REVERSED: f32 = 1e-4;

/// The most that a leg twists between two rings: 5°.
const TWIST_STEP: f32 = 0.0873;

/// How a ring is tied to the one before it.
#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    /// By a band of quads.
    Band,
    /// It is the same ring again, with the next leg's normals.
    Mitre,
    /// Not at all: the surface ends there, and starts again here.
    Break,
}

/// A straight part of the path.
#[derive(Clone, Copy)]
pub struct Leg {
    knots: [Knot; 2],
    direction: Vec3,
    length_m: f32,
    /// Where the profile's y points, before twist.
    up: Vec3,
}

#[derive(Clone, Copy)]
pub struct Ring {
    pub link: Link,
    pub centre_m: Vec3,
    /// Where the profile's x and y land: mitred, twisted and scaled.
    pub axes: [Vec3; 2],
    /// The unit frame that normals are found in: the profile's x and y, and the path's tangent.
    pub frame: [Vec3; 3],
    pub scale: f32,
    /// The rates of change of the scale, the tangent and the twist, for each metre of path.
    pub taper: f32,
    pub curvature: Vec3,
    pub twist_rate: f32,
    /// The distance along the path, and that along the tapering surface.
    pub along_m: f32,
    pub v_m: f32,
    pub colour: [u8; 4],
    pub is_kept: bool,
}

/// Turns `vector`, which is square to `from`, by the shortest arc from `from` to `to`.
fn transport(vector: Vec3, from: Vec3, to: Vec3) -> Vec3 {
    let nearness = 1.0 + from.dot(to);
    if nearness < REVERSED {
        // The path doubles back. Half a turn about the vector itself leaves it as it was.
        return square_to(to, vector);
    }
    square_to(to, vector - (from + to) * (vector.dot(to) / nearness))
}

fn joint(before: Option<&Leg>, after: Option<&Leg>) -> Link {
    match before.zip(after).map(|(before, after)| before.direction.dot(after.direction)) {
        Some(cosine) if cosine > SMOOTH_COSINE => Link::Band,
        Some(cosine) if cosine > MITRE_COSINE => Link::Mitre,
        _ => Link::Break,
    }
}

impl Leg {
    fn taper(&self) -> f32 {
        (self.knots[1].scale - self.knots[0].scale) / self.length_m
    }

    /// What a ring needs from the end where this leg meets `other`: the mitre's shear, the tangent,
    /// the taper and the curvature, which is given as if `other` came next.
    fn end(&self, other: Option<&Self>) -> (Vec3, Vec3, f32, Vec3) {
        let (link, other) = (joint(Some(self), other), other.unwrap_or(self));
        let middle = (self.direction + other.direction).normalize_or_zero();
        let shear = middle / middle.dot(self.direction);
        let span_m = self.length_m + other.length_m;
        match link {
            Link::Break => (Vec3::ZERO, self.direction, self.taper(), Vec3::ZERO),
            Link::Mitre => (shear, self.direction, self.taper(), Vec3::ZERO),
            Link::Band => {
                let taper =
                    (self.taper() * other.length_m + other.taper() * self.length_m) / span_m;
                (shear, middle, taper, (other.direction - self.direction) * (2.0 / span_m))
            }
        }
    }
}

impl Sweep<'_> {
    /// Lays out the legs, and returns the twist in radians for each metre.
    pub(super) fn lay_legs(&self, legs: &mut Vec<Leg>) -> Result<f32, MeshError> {
        legs.clear();
        let is_sound = |knot: &Knot| {
            knot.position_m.length_squared().is_finite()
                && (0.0..f32::INFINITY).contains(&knot.scale)
        };
        if !self.path.iter().all(is_sound) {
            return Err(MeshError::Path("has a knot that is not finite, or a negative scale"));
        }
        let mut knots = self.path.iter().chain(self.path.first().filter(|_| self.is_closed));
        let mut from = knots.next().ok_or(MeshError::Path("has no knots"))?;
        for to in knots {
            let length_m = from.position_m.distance(to.position_m);
            // Knots that only rounding tells apart are one knot.
            if length_m <= 1e-6 * to.position_m.length().max(1e-3) {
                continue;
            }
            let direction = (to.position_m - from.position_m) / length_m;
            let up = match (legs.last(), self.up) {
                (Some(last), _) => transport(last.up, last.direction, direction),
                (None, Some(up)) => square_to(direction, up),
                (None, None) => up_along(direction),
            };
            legs.push(Leg { knots: [*from, *to], direction, length_m, up });
            from = to;
        }
        let (Some(first), Some(last)) = (legs.first(), legs.last()) else {
            return Err(MeshError::Path("needs two different knots"));
        };
        let tips = [first.knots[0].scale, last.knots[1].scale].map(|scale| scale == 0.0);
        if legs[1..].iter().any(|leg| leg.knots[0].scale == 0.0)
            || (self.is_closed && tips != [false; 2])
            || (legs.len() == 1 && tips == [true; 2])
        {
            return Err(MeshError::Path("may shrink to nothing only at an end"));
        }
        let mut twist = self.twist_degrees.to_radians();
        if self.is_closed {
            let back = transport(last.up, last.direction, first.direction);
            twist += libm::atan2f(back.cross(first.up).dot(first.direction), back.dot(first.up));
        }
        Ok(twist / legs.iter().map(|leg| leg.length_m).sum::<f32>())
    }

    /// Stands a ring at every knot, two at a hard one, and more where the twist needs them.
    pub(super) fn raise_rings(
        &self,
        legs: &[Leg],
        twist_rate: f32,
        reach_m: f32,
        rings: &mut Vec<Ring>,
    ) {
        rings.clear();
        let (mut along_m, mut v_m) = (0.0, 0.0);
        for (number, leg) in legs.iter().enumerate() {
            let before = legs[..number].last().or(legs.last().filter(|_| self.is_closed));
            let after = legs.get(number + 1).or(legs.first().filter(|_| self.is_closed));
            let (start, end, link) = (leg.end(before), leg.end(after), joint(before, Some(leg)));
            let [from, to] = leg.knots;
            let slant_m = libm::hypotf(leg.length_m, (to.scale - from.scale) * reach_m);
            let steps = ((twist_rate.abs() * leg.length_m / TWIST_STEP).ceil() as u32).max(1);
            for step in u32::from(number > 0 && link == Link::Band)..=steps {
                let share = step as f32 / steps as f32;
                let mix = |a: f32, b: f32| a * (1.0 - share) + b * share;
                let (sine, cosine) = libm::sincosf(twist_rate * (along_m + share * leg.length_m));
                let y = leg.up * cosine + leg.direction.cross(leg.up) * sine;
                let (shear, scale) = (start.0.lerp(end.0, share), mix(from.scale, to.scale));
                let tangent = start.1.lerp(end.1, share).normalize();
                let frame_y = transport(y, leg.direction, tangent);
                let mut ring = Ring {
                    link: if step == 0 { link } else { Link::Band },
                    centre_m: from.position_m * (1.0 - share) + to.position_m * share,
                    axes: [y.cross(leg.direction), y]
                        .map(|axis| (axis - leg.direction * axis.dot(shear)) * scale),
                    frame: [frame_y.cross(tangent), frame_y, tangent],
                    scale,
                    taper: mix(start.2, end.2),
                    curvature: (-start.3).lerp(end.3, share),
                    twist_rate,
                    along_m: along_m + share * leg.length_m,
                    v_m: v_m + share * slant_m,
                    colour: std::array::from_fn(|k| {
                        mix(from.colour[k].into(), to.colour[k].into()).round() as u8
                    }),
                    is_kept: true,
                };
                // Rings that are one must agree to the bit.
                let closes = number + 1 == legs.len() && step == steps;
                let twin = match rings.first() {
                    Some(first) if closes && first.link != Link::Break => Some(first),
                    _ => rings.last().filter(|_| ring.link == Link::Mitre),
                };
                if let Some(twin) = twin {
                    (ring.centre_m, ring.axes) = (twin.centre_m, twin.axes);
                }
                rings.push(ring);
            }
            along_m += leg.length_m;
            v_m += slant_m;
        }
    }
}
