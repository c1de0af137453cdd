//! Profiles and tubes swept along paths.

mod frames;
mod thin;

use glam::{Vec2, Vec3};

use crate::profile::Rim;
use crate::writer::{held_bytes, sagitta_m};
use crate::{GroupKind, MeshError, Profile, Shape, Vertex, Writer};
use frames::{Leg, Link, Ring};

const MOST_TWIST_DEGREES: f32 = 360_000.0;

/// A point on a sweep's path.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Knot {
    /// Where the path passes.
    pub position_m: Vec3,
    /// What the profile is multiplied by here. For a tube, that is its radius in metres.
    pub scale: f32,
    /// The vertex colour here.
    pub colour: [u8; 4],
}

impl Knot {
    /// A white knot. A scale of zero, at either end of a path, makes a point.
    pub fn new(position_m: Vec3, scale: f32) -> Self {
        Self { position_m, scale, colour: Vertex::WHITE }
    }

    /// The same knot in another colour.
    #[must_use]
    pub fn coloured(self, colour: [u8; 4]) -> Self {
        Self { colour, ..self }
    }
}

/// A knot with a scale of 1.
impl From<Vec3> for Knot {
    fn from(position_m: Vec3) -> Self {
        Self::new(position_m, 1.0)
    }
}

/// A profile or a circle carried along a path: a rail, a rope, a branch.
///
/// Give the whole path at every detail level. Rings are dropped to suit the tolerance, after the
/// frames and UVs have been found, so that those are the same at every level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep<'a> {
    /// None for a circle.
    profile: Option<&'a Profile>,
    path: &'a [Knot],
    up: Option<Vec3>,
    twist_degrees: f32,
    is_closed: bool,
    is_capped: bool,
    cap_slot: Option<u32>,
}

/// The lists that one sweep leaves for the next.
#[derive(Default)]
pub(crate) struct Scratch {
    legs: Vec<Leg>,
    rings: Vec<Ring>,
    circle: Option<Profile>,
}

impl Scratch {
    pub fn held_bytes(&self) -> usize {
        let circle = self.circle.as_ref().map_or(0, Profile::held_bytes);
        held_bytes(&self.legs) + held_bytes(&self.rings) + circle
    }
}

impl<'a> Sweep<'a> {
    /// `profile` along `path`, which comes out of the page that the profile is drawn on.
    pub fn new(profile: &'a Profile, path: &'a [Knot]) -> Self {
        Self { profile: Some(profile), ..Self::tube(path) }
    }

    /// A round tube along `path`, with each knot's scale as its radius.
    pub fn tube(path: &'a [Knot]) -> Self {
        Self {
            profile: None,
            path,
            up: None,
            twist_degrees: 0.0,
            is_closed: false,
            is_capped: true,
            cap_slot: None,
        }
    }

    /// Sets where the profile's y points at the start. It is otherwise up, or north on an upright path.
    #[must_use]
    pub fn up(self, up: Vec3) -> Self {
        Self { up: Some(up), ..self }
    }

    /// Turns the profile anticlockwise, evenly along the path. A closed path takes whole turns.
    #[must_use]
    pub fn twist_degrees(self, twist_degrees: f32) -> Self {
        Self { twist_degrees, ..self }
    }

    /// Joins the last knot to the first.
    #[must_use]
    pub fn closed(self) -> Self {
        Self { is_closed: true, ..self }
    }

    /// Leaves the ends open, which makes it a sheet.
    #[must_use]
    pub fn uncapped(self) -> Self {
        Self { is_capped: false, ..self }
    }

    /// Gives the caps a material of their own, such as a log's end grain.
    #[must_use]
    pub fn cap_material(self, slot: u32) -> Self {
        Self { cap_slot: Some(slot), ..self }
    }

    fn write_with(&self, writer: &mut Writer, scratch: &mut Scratch) -> Result<(), MeshError> {
        let Scratch { legs, rings, circle } = scratch;
        let twist_rate = self.lay_legs(legs)?;
        let lengths_m = self.profile.iter().flat_map(|p| &p.points_m).map(|point| point.length());
        let reach_m = lengths_m.reduce(f32::max).unwrap_or(1.0);
        self.raise_rings(legs, twist_rate, reach_m, rings);

        let mut rim_error_m = 0.0;
        let profile = self.profile.unwrap_or_else(|| {
            let radius_m =
                rings.iter().map(|ring| thin::magnification(ring.axes)).fold(0.0, f32::max);
            let sides = writer.segments(radius_m, 0.5);
            rim_error_m = sagitta_m(radius_m, sides as f32);
            let circle = circle.get_or_insert_with(Profile::empty);
            circle.make_circle(sides);
            circle
        });
        let edges_m = profile.rim.windows(2).map(|edge| edge[1].along_m - edge[0].along_m);
        let extent = thin::Extent { reach_m, longest_edge_m: edges_m.fold(0.0, f32::max) };
        let path_error_m = thin::thin(rings, extent, writer.tolerance_m() - rim_error_m);
        rings.retain(|ring| ring.is_kept);
        writer.strays(rim_error_m + path_error_m);
        self.skin(writer, profile, rings);
        Ok(())
    }

    fn skin(&self, writer: &mut Writer, profile: &Profile, rings: &[Ring]) {
        let is_capped = self.is_capped && profile.is_closed();
        writer.kind(if is_capped { GroupKind::Solid } else { GroupKind::Sheet });
        let points = profile.points_m.len() as u32;
        let first_identity = writer.new_identities(points);
        let (mut identity, mut below) = (first_identity, 0);
        for (number, ring) in rings.iter().enumerate() {
            let next_link = rings.get(number + 1).unwrap_or(&rings[0]).link;
            if number + 1 == rings.len() && next_link != Link::Break {
                identity = first_identity;
            } else if number > 0 && ring.link != Link::Mitre {
                identity = writer.new_identities(points);
            }
            let (above, is_tip) = (writer.next_index(), ring.scale == 0.0);
            for rim in &profile.rim {
                writer.put(identity + if is_tip { 0 } else { rim.point }, || {
                    side(profile, ring, rim)
                });
            }
            if number > 0 && ring.link == Link::Band {
                for (edge, _) in (0..).zip(&profile.rim[1..]).filter(|(_, rim)| rim.joined) {
                    let (low, high) = (below + edge, above + edge);
                    if rings[number - 1].scale > 0.0 {
                        writer.join([low, low + 1, high + 1]);
                    }
                    if !is_tip {
                        writer.join([low, high + 1, high]);
                    }
                }
            }
            below = above;
            for (link, facing) in [(ring.link, -1.0), (next_link, 1.0)] {
                if is_capped && !is_tip && link == Link::Break {
                    writer.add(Cap { profile, ring, identity, facing, slot: self.cap_slot });
                }
            }
            if writer.has_failed() {
                return;
            }
        }
    }
}

impl Shape for Sweep<'_> {
    fn write(&self, writer: &mut Writer) {
        let (name, twist) = ("a sweep's twist_degrees", self.twist_degrees);
        if (twist.abs() <= MOST_TWIST_DEGREES || writer.refuse(name, twist, "within 1,000 turns"))
            && (!self.is_closed
                || twist % 360.0 == 0.0
                || writer.refuse(name, twist, "whole turns on a closed path"))
            && self.up.is_none_or(|up| writer.positive("the length of a sweep's up", up.length()))
        {
            let mut scratch = std::mem::take(&mut writer.sweep_scratch);
            if let Err(error) = self.write_with(writer, &mut scratch) {
                writer.fail(error);
            }
            writer.sweep_scratch = scratch;
        }
    }
}

/// A vertex of the swept surface, with the normal of its two partial derivatives.
fn side(profile: &Profile, ring: &Ring, rim: &Rim) -> Vertex {
    let point_m = profile.points_m[rim.point as usize];
    let [x, y, forward] = ring.frame;
    let offset_m = ring.axes[0] * point_m.x + ring.axes[1] * point_m.y;
    let (outward, round) = (x * point_m.x + y * point_m.y, y * rim.normal.x - x * rim.normal.y);
    // The inside of a bend is shorter than the path, but must never run backwards.
    let along = forward * (1.0 - ring.curvature.dot(offset_m)).max(0.1)
        + outward * ring.taper
        + forward.cross(outward) * (ring.scale * ring.twist_rate);
    // `u` is zero opposite the seam, which halves the shear that taper brings.
    let u_m = (rim.along_m - 0.5 * profile.length_m()) * ring.scale;
    let uv_m = Vec2::new(u_m, ring.v_m + offset_m.dot(forward));
    Vertex::new(ring.centre_m + offset_m, round.cross(along), round, uv_m).tinted(ring.colour)
}

/// A flat end, with vertices of its own.
struct Cap<'a> {
    profile: &'a Profile,
    ring: &'a Ring,
    identity: u32,
    /// 1 along the path, or -1 against it.
    facing: f32,
    slot: Option<u32>,
}

impl Shape for Cap<'_> {
    fn write(&self, writer: &mut Writer) {
        let Self { profile, ring, identity, facing, slot } = *self;
        if let Some(slot) = slot {
            writer.material(slot);
        }
        let first = writer.next_index();
        for (identity, point_m) in (identity..).zip(&profile.points_m) {
            writer.put(identity, || {
                let offset_m = ring.axes[0] * point_m.x + ring.axes[1] * point_m.y;
                let uv_m = Vec2::new(point_m.x * facing, point_m.y) * ring.scale;
                let [x, _, forward] = ring.frame.map(|axis| axis * facing);
                Vertex::new(ring.centre_m + offset_m, forward, x, uv_m).tinted(ring.colour)
            });
        }
        for &[a, b, c] in &profile.cap {
            writer.join(if facing > 0.0 { [a, b, c] } else { [a, c, b] }.map(|k| first + k));
        }
    }
}
