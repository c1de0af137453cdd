//! Solids that are turned about the y axis.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};
use landloom_mesh::{MeshError, Profile};

use super::{Face, SIZES_M, Side, Solid, size_m};
use crate::ShatterError;
use crate::error::counted;

const MOST_POINTS: usize = 128;
/// The cosine of the sharpest turn that is shaded as a curve: 50°.
const CREASE: f64 = 0.643;

impl Solid {
    /// A closed outline of up to 128 points, each a radius and a height, turned in 3 to 64 sides.
    ///
    /// For a hollow prop, go up the outside and down the inside. The last point joins the first,
    /// so an outline may simply start and end on the axis. Turns of under 50° are shaded smoothly.
    pub fn lathe(profile_m: &[DVec2], sides: u32) -> Result<Self, ShatterError> {
        let sides = counted("sides", sides, [3, 64])?;
        let outline = outline(profile_m).map_err(ShatterError::Profile)?;
        let solid = Self::turned(&outline, &full_turn(sides), true);
        solid.ok_or(ShatterError::Profile("touches itself"))?.checked(ShatterError::Profile)
    }

    /// An anticlockwise outline, turned through rising angles from x toward z.
    pub(crate) fn turned(outline: &[DVec2], radians: &[f64], is_ring: bool) -> Option<Self> {
        let (count, steps) = (outline.len(), radians.len() - 1);
        let turn = |flat: DVec2, radians: f64| {
            let (sine, cosine) = libm::sincos(radians);
            DVec3::new(flat.x * cosine, flat.y, flat.x * sine)
        };
        let points: Vec<DVec3> =
            radians.iter().flat_map(|&by| outline.iter().map(move |&at| turn(at, by))).collect();
        let point = |corner: usize, step: usize| {
            let is_first = outline[corner].x == 0.0 || (is_ring && step == steps);
            (if is_first { corner } else { step * count + corner }) as u32
        };
        let edge = |from: usize| outline[(from + 1) % count] - outline[from % count];
        let outward = |from: usize| -edge(from).perp().normalize();
        let smoothed = |own: usize, other: usize| match outward(own).dot(outward(other)) > CREASE {
            true => (outward(own) + outward(other)).normalize(),
            false => outward(own),
        };
        let face = |mut corners: Vec<(u32, Option<DVec3>)>, side| {
            corners.dedup_by_key(|corner| corner.0);
            corners.truncate(corners.len() - usize::from(corners[0].0 == corners.last()?.0));
            let [a, b, c] = corners.first_chunk()?.map(|corner| points[corner.0 as usize]);
            let normal = (b - a).cross(c - a).normalize_or_zero();
            let mut face = Face::flat(corners.iter().map(|corner| corner.0), side, normal);
            for (corner, (_, shaded)) in face.corners.iter_mut().zip(corners) {
                corner.normal = shaded.unwrap_or(normal).as_vec3();
            }
            Some(face)
        };

        let mut cells = Vec::new();
        for [a, b, c] in triangles(outline)? {
            for step in 0..steps {
                let end = |corners: [usize; 3], step: usize| {
                    let is_bare = !is_ring && (step == 0 || step == steps);
                    let corners = corners.map(|corner| (point(corner, step), None)).to_vec();
                    face(corners, if is_bare { Side::Outer } else { Side::Joint })
                };
                let band = |(from, to): (usize, usize)| {
                    let corner = |at: usize, step: usize| {
                        let other = if at == from { from + count - 1 } else { to };
                        (point(at, step), Some(turn(smoothed(from, other), radians[step])))
                    };
                    let corners = [(from, step), (to, step), (to, step + 1), (from, step + 1)];
                    let side = if to == (from + 1) % count { Side::Outer } else { Side::Joint };
                    face(corners.map(|(at, step)| corner(at, step)).to_vec(), side)
                };
                let ends = [end([c, b, a], step), end([a, b, c], step + 1)];
                let faces = ends.into_iter().chain([(a, b), (b, c), (c, a)].map(band));
                cells.push(faces.flatten().collect());
            }
        }
        Some(Self::of(points, cells))
    }

    /// An anticlockwise outline that is known to be sound, turned all the way round.
    pub(crate) fn ring(outline: &[DVec2], sides: usize) -> Option<Self> {
        Self::turned(outline, &full_turn(sides), true)
    }
}

fn full_turn(sides: usize) -> Vec<f64> {
    (0..=sides).map(|side| TAU * side as f64 / sides as f64).collect()
}

/// The profile with no repeated points, anticlockwise.
fn outline(profile_m: &[DVec2]) -> Result<Vec<DVec2>, &'static str> {
    if !(3..=MOST_POINTS).contains(&profile_m.len()) {
        return Err("must have 3 to 128 points");
    } else if !profile_m.iter().all(|point| point.is_finite()) {
        return Err("is not finite");
    }
    let size_m = size_m(profile_m.iter().map(|point| point.extend(0.0)));
    // The sine of a half turn is not quite zero, but must be seen to be on the axis.
    let snapped = |at: &DVec2| if at.x.abs() < 1e-6 * size_m { at.with_x(0.0) } else { *at };
    let mut outline: Vec<DVec2> = profile_m.iter().map(snapped).collect();
    outline.dedup();
    outline.truncate(outline.len() - usize::from(outline.first() == outline.last()));
    if !SIZES_M.contains(&size_m) {
        return Err("must span 0.1 mm to 10 km");
    } else if outline.iter().any(|point| point.x < 0.0) {
        return Err("has a negative radius");
    }
    match Profile::polygon(outline.iter().map(|point| point.as_vec2())) {
        Err(MeshError::Profile(cause)) => return Err(cause),
        Err(_) => return Err("is no polygon"),
        Ok(_) => {}
    }
    let next = outline.iter().cycle().skip(1);
    if outline.iter().zip(next).map(|(here, next)| here.perp_dot(*next)).sum::<f64>() < 0.0 {
        outline.reverse();
    }
    Ok(outline)
}

/// Clips the ear with the shortest cut first, which crosses a thin wall rung by rung.
fn triangles(outline: &[DVec2]) -> Option<Vec<[usize; 3]>> {
    /// The sine of a turn that counts as none.
    const STRAIGHT: f64 = 1e-6;
    let turn = |a: DVec2, b: DVec2, c: DVec2| {
        (b - a).normalize_or_zero().perp_dot((c - a).normalize_or_zero())
    };
    let (mut left, mut triangles) = ((0..outline.len()).collect::<Vec<_>>(), Vec::new());
    while left.len() >= 3 {
        let ear = |at: usize| [left.len() - 1, 0, 1].map(|step| left[(at + step) % left.len()]);
        let cut_m = |at: usize| outline[ear(at)[0]].distance(outline[ear(at)[2]]);
        let mut order: Vec<usize> = (0..left.len()).collect();
        order.sort_by(|&one, &other| cut_m(one).total_cmp(&cut_m(other)));
        let at = order.into_iter().find(|&at| {
            let [a, b, c] = ear(at).map(|corner| outline[corner]);
            let is_within = |point: DVec2| {
                [(a, b), (b, c), (c, a)].iter().all(|&(p, q)| turn(p, q, point) >= -STRAIGHT)
            };
            let mut others = left.iter().filter(|other| !ear(at).contains(other));
            turn(a, b, c) > STRAIGHT && !others.any(|&other| is_within(outline[other]))
        })?;
        triangles.push(ear(at));
        left.remove(at);
    }
    Some(triangles)
}
