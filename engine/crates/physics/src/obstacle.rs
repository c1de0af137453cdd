//! A game's own static colliders.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::{PI, TAU};

use glam::{DQuat, DVec3, IVec2};

use crate::cell::{between, tile_at};
use crate::error::{PhysicsError, check, check_place};
use crate::proxy::Stamp;
use crate::solid::Hull;
use crate::{ErrorBounds, Hulls, PhysicsMaterial, Proxy, ProxyId, ProxyKind, ProxyShape};

const SIDES: u32 = 16;
const MOST_CORNERS: usize = 128;
const SIZES_M: [f64; 2] = [0.001, 256.0];
/// Covers the rounding of corners to `f32`.
const ROUNDING_M: f64 = 1e-4;

#[derive(Clone, Debug, PartialEq)]
enum Form {
    Cylinder { radius_m: f64, height_m: f64 },
    Cuboid { half_m: DVec3 },
    Hull(Vec<DVec3>),
}

/// Something convex and static of a game's own, such as a crate, a wall or a bridge's deck.
/// Build anything else from several. It is made of wood unless it is given a material.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Obstacle {
    form: Form,
    position: DVec3,
    rotation: DQuat,
    material: PhysicsMaterial,
    tag: u64,
}

impl Obstacle {
    /// An upright cylinder that stands on `foot`. Its proxy has 16 sides.
    pub fn cylinder(foot: DVec3, radius_m: f64, height_m: f64) -> Self {
        Self::new(Form::Cylinder { radius_m, height_m }, foot, DQuat::IDENTITY)
    }

    /// A box that reaches `half_m` each way from its middle, before it is turned.
    pub fn cuboid(middle: DVec3, half_m: DVec3, rotation: DQuat) -> Self {
        Self::new(Form::Cuboid { half_m }, middle, rotation)
    }

    /// The convex hull of points in the world. Its proxy keeps the 128 that matter most.
    pub fn hull(points: &[DVec3]) -> Self {
        let position = points.first().copied().unwrap_or_default();
        let offsets_m = points.iter().map(|&point| point - position).collect();
        Self::new(Form::Hull(offsets_m), position, DQuat::IDENTITY)
    }

    /// The same, with a number of the game's that its proxy, hits and samples carry.
    pub fn with_tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// The same, in another material.
    pub fn with_material(self, material: PhysicsMaterial) -> Self {
        Self { material, ..self }
    }

    fn new(form: Form, position: DVec3, rotation: DQuat) -> Self {
        Self { form, position, rotation, material: PhysicsMaterial::named_or_dirt("wood"), tag: 0 }
    }

    pub(crate) fn proxy(&self, name: (u64, Stamp), kind: ProxyKind) -> Result<Proxy, PhysicsError> {
        check_place("an obstacle's position", &self.position.to_array())?;
        check("the length of an obstacle's rotation", self.rotation.length(), [0.5, 2.0])?;
        check("an obstacle's friction", self.material.friction.into(), [0.0, 100.0])?;
        check("an obstacle's restitution", self.material.restitution.into(), [0.0, 1.0])?;
        let (points, error) = self.form.points()?;
        let hull = Hull::of(&points, 1e-6, MOST_CORNERS);
        let short_m = points.iter().map(|&point| hull.distance_m(point)).fold(0.0, f64::max);
        // A hull with no volume of its own has been thickened.
        let nearest_m =
            |it: &DVec3| points.iter().map(|at| at.distance(*it)).fold(f64::MAX, f64::min);
        let strays_m = hull.corners.iter().map(nearest_m).fold(short_m, f64::max);
        let normal_degrees = if strays_m > ROUNDING_M { 180.0 } else { error.normal_degrees };
        let error = ErrorBounds::new(error.position_m + strays_m + ROUNDING_M, normal_degrees);
        let shape = ProxyShape::Hulls(Hulls::single(hull, error));
        let pose = (self.position, self.rotation.normalize());
        Ok(Proxy { tag: self.tag, ..Proxy::new(name, kind, shape, pose, self.material) })
    }
}

impl Form {
    /// The points whose hull stands for it, and how well.
    fn points(&self) -> Result<(Vec<DVec3>, ErrorBounds), PhysicsError> {
        match *self {
            Self::Cylinder { radius_m, height_m } => {
                check("a cylinder's radius_m", radius_m, SIZES_M)?;
                check("a cylinder's height_m", height_m, SIZES_M)?;
                let edge = |side: u32| {
                    let (sine, cosine) = libm::sincos(TAU * f64::from(side) / f64::from(SIDES));
                    [0.0, height_m].map(|y_m| DVec3::new(cosine * radius_m, y_m, sine * radius_m))
                };
                let half = PI / f64::from(SIDES);
                let error = ErrorBounds::new(radius_m * (1.0 - libm::cos(half)), half.to_degrees());
                Ok(((0..SIDES).flat_map(edge).collect(), error))
            }
            Self::Cuboid { half_m } => {
                (half_m.to_array().into_iter())
                    .try_for_each(|half_m| check("a cuboid's half_m", half_m, SIZES_M))?;
                let side = |bits: u32, bit: u32| if bits & bit == 0 { -1.0 } else { 1.0 };
                let corner = |bits| half_m * DVec3::from([1, 2, 4].map(|bit| side(bits, bit)));
                Ok(((0..8).map(corner).collect(), ErrorBounds::default()))
            }
            Self::Hull(ref points) => {
                check("the number of a hull's points", points.len() as f64, [1.0, 100_000.0])?;
                for point in points {
                    check("a hull's width", point.length(), [0.0, 2.0 * SIZES_M[1]])?;
                }
                Ok((points.clone(), ErrorBounds::default()))
            }
        }
    }
}

/// Every obstacle, and the tiles that each reaches into.
#[derive(Clone, Default)]
pub(crate) struct Obstacles {
    all: BTreeMap<ProxyId, Proxy>,
    by_tile: BTreeMap<[i32; 2], BTreeSet<ProxyId>>,
}

impl Obstacles {
    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn contains(&self, id: ProxyId) -> bool {
        self.all.contains_key(&id)
    }

    pub fn add(&mut self, proxy: Proxy) {
        for tile in tiles(&proxy) {
            self.by_tile.entry(tile).or_default().insert(proxy.id);
        }
        self.all.insert(proxy.id, proxy);
    }

    pub fn remove(&mut self, id: ProxyId) -> bool {
        let Some(proxy) = self.all.remove(&id) else { return false };
        for tile in tiles(&proxy) {
            if self.by_tile.get_mut(&tile).is_some_and(|ids| ids.remove(&id) && ids.is_empty()) {
                self.by_tile.remove(&tile);
            }
        }
        true
    }

    pub fn in_tile(&self, tile: IVec2) -> impl Iterator<Item = &Proxy> {
        self.by_tile.get(&tile.to_array()).into_iter().flatten().map(|id| &self.all[id])
    }
}

fn tiles(proxy: &Proxy) -> impl Iterator<Item = [i32; 2]> + use<> {
    between(tile_at(proxy.area.min_m), tile_at(proxy.area.max_m)).map(|tile| tile.to_array())
}
