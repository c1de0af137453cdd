//! One decal: what was asked for, and how that shows at its age.

use glam::{DVec2, DVec3};
use landloom_base::maths::Mulberry32;
use landloom_recipe::DecalKind;

use crate::DecalOptions;

/// A surface whose normal rises less than this, about 70° from level, is a wall.
const WALL_RISE: f64 = 0.35;

/// Names a decal, for [`Decals::remove`](crate::Decals::remove). It never names a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DecalId(pub(crate) u64);

/// A decal as it shows now: all that a renderer needs, beside its kind.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decal {
    /// Its kind's place in [`Decals::kinds`](crate::Decals::kinds).
    pub kind: usize,
    /// Its middle, on its surface. It is drawn its kind's `lift_m` further along the normal.
    pub position: DVec3,
    /// Its surface's unit normal.
    pub normal: DVec3,
    /// The unit vector toward the image's right.
    pub right: DVec3,
    /// The unit vector toward the image's top.
    pub top: DVec3,
    /// Its width and its height.
    pub size_m: DVec2,
    /// Its kind's tint times its own colour.
    pub color: [f32; 3],
    /// How far it has faded in and not yet out, from 0 to 1.
    pub alpha: f32,
}

/// What a decal was added with. Its kind is read afresh each time, so editing that changes it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub kind: usize,
    position: DVec3,
    normal: DVec3,
    options: DecalOptions,
    /// Where it lies in its kind's range of sizes, and in a full turn.
    chances: [f64; 2],
}

impl Mark {
    pub fn new(
        kind: usize,
        position: DVec3,
        normal: DVec3,
        options: DecalOptions,
        random: &mut Mulberry32,
    ) -> Self {
        // Dividing first keeps the direction of a normal whose squared length would overflow.
        let longest = normal.abs().max_element();
        let normal = (normal / longest).try_normalize().filter(|_| longest > 1e-9);
        let (normal, chances) = (normal.unwrap_or(DVec3::Y), [(); 2].map(|()| random.next_f64()));
        Self { kind, position, normal, options: options.checked(), chances }
    }

    pub fn shown(&self, kind: &DecalKind, alpha: f32) -> Decal {
        let Self { position, normal, options, chances: [size, turn], .. } = *self;
        let [low_m, high_m] = kind.size_m.map(f64::from);
        let height_m = (low_m + (high_m - low_m) * size) * options.scale;
        let degrees = options.rotation_degrees.or(kind.rotation_degrees.map(f64::from));
        let top = top_of(normal, degrees.unwrap_or(360.0 * turn).to_radians());
        Decal {
            kind: self.kind,
            position,
            normal,
            right: if options.mirrored { normal.cross(top) } else { top.cross(normal) },
            top,
            size_m: DVec2::new(height_m * f64::from(kind.aspect), height_m),
            color: std::array::from_fn(|channel| kind.tint[channel] * options.color[channel]),
            alpha,
        }
    }
}

/// On a slope, the direction that has the heading when seen from above. On a wall, a turn from
/// upright.
fn top_of(normal: DVec3, radians: f64) -> DVec3 {
    let (sin, cos) = libm::sincos(radians);
    if normal.y.abs() >= WALL_RISE {
        let rise = (cos * normal.z - sin * normal.x) / normal.y;
        return DVec3::new(sin, rise, -cos).normalize();
    }
    let upright = (DVec3::Y - normal * normal.y).normalize();
    upright * cos + upright.cross(normal) * sin
}

pub(crate) fn has_ended(kind: &DecalKind, age_s: f64) -> bool {
    kind.life_s > 0.0 && age_s >= f64::from(kind.life_s)
}

pub(crate) fn alpha(kind: &DecalKind, age_s: f64) -> f32 {
    let ramp = |along_s: f64, over_s: f32| match over_s > 0.0 {
        true => (along_s / f64::from(over_s)).clamp(0.0, 1.0) as f32,
        false => 1.0,
    };
    let left_s = if kind.life_s > 0.0 { f64::from(kind.life_s) - age_s } else { f64::INFINITY };
    ramp(age_s, kind.fade_in_s).min(ramp(left_s, kind.fade_out_s))
}
