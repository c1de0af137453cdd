//! What stands in for a piece of the world in a solver.

use std::sync::Arc;

use glam::{DQuat, DVec3, Vec3};

use crate::{Area, Heightfield, Hulls, PhysicsMaterial, TriangleMesh};

/// Names one proxy. Equal ids from one [`Colliders`](crate::Colliders) mean the same shape, place
/// and material, so a game keeps a collider for as long as its id is handed out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct ProxyId {
    /// What it stands for. That of a trunk, a rock or a log is its `Instance::id`.
    pub key: u64,
    /// Rises when its source or its quality changes.
    pub generation: u64,
}

/// The top four bits of a key that is no instance's.
#[derive(Clone, Copy)]
pub(crate) enum Family {
    Cave = 11,
    Structure = 12,
    Ground = 13,
    Ice = 14,
    Obstacle = 15,
}

impl Family {
    pub fn key(self, number: u64) -> u64 {
        (self as u64) << 60 | number
    }
}

/// What a proxy stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ProxyKind {
    /// A tile of the ground, under water too.
    Ground,
    /// A tree's stems and the roots that show, without its boughs.
    Trunk,
    /// A boulder, an outcrop, a spire or a block of ice.
    Rock,
    /// A log, a stump or driftwood.
    Log,
    /// A tile of the ice on a frozen sea or lake.
    Ice,
    /// A tile of a cave's rock, or a feature that stands in the cave.
    Cave,
    /// A building, a wall, a fence, or anything else that people have built but a bridge or a dock.
    Structure,
    /// A bridge or a dock, with its parapets and piers.
    Bridge,
    /// Something that the game added.
    Obstacle,
}

/// Which sides of a proxy's faces stop a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sidedness {
    /// An open sheet that stops what comes from its front. Its back is never the right side to be on.
    OneSided,
    /// A volume, which stops what comes from anywhere outside.
    Closed,
}

/// What an answer was made from. Both numbers only rise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Revisions {
    /// Of the data that it was made from.
    pub source: u64,
    /// Of the origin that its `f32` position is measured from.
    pub origin: u64,
}

/// How far a proxy may be from its source. `docs/physics.md` defines each for ground and solids.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ErrorBounds {
    /// The farthest that either lies from the other, in any direction.
    pub position_m: f64,
    /// The farthest that the proxy's top lies above or below the source's.
    pub height_m: f64,
    /// The widest angle between their normals.
    pub normal_degrees: f64,
}

impl ErrorBounds {
    pub(crate) fn new(distance_m: f64, normal_degrees: f64) -> Self {
        Self { position_m: distance_m, height_m: distance_m, normal_degrees }
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self {
            position_m: self.position_m.max(other.position_m),
            height_m: self.height_m.max(other.height_m),
            normal_degrees: self.normal_degrees.max(other.normal_degrees),
        }
    }
}

/// A proxy's geometry: in metres, before its rotation and its position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ProxyShape {
    /// A grid of heights.
    Heightfield(Arc<Heightfield>),
    /// Convex pieces, which may overlap.
    Hulls(Hulls),
    /// Triangles that face the air.
    Mesh(Arc<TriangleMesh>),
}

/// A static collider. A clone shares its geometry.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Proxy {
    /// Its stable name.
    pub id: ProxyId,
    /// What it stands for.
    pub kind: ProxyKind,
    /// Its geometry.
    pub shape: ProxyShape,
    /// Where its shape's origin lies in the world.
    pub position: DVec3,
    /// The same, measured from [`Colliders::origin`](crate::Colliders::origin).
    pub position_from_origin: Vec3,
    /// Its shape's rotation. A heightfield has none.
    pub rotation: DQuat,
    /// Its friction and bounce.
    pub material: PhysicsMaterial,
    /// Which sides stop a body.
    pub sidedness: Sidedness,
    /// The part of the map that it covers.
    pub area: Area,
    /// What it was made from.
    pub revisions: Revisions,
    /// An obstacle's tag, a structure's id, or 0.
    pub tag: u64,
}

/// When a set of proxies last changed, on the colliders' one count of changes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stamp {
    pub source: u64,
    pub generation: u64,
}

impl Stamp {
    pub fn new(revision: u64) -> Self {
        Self { source: revision, generation: revision }
    }
}

impl Proxy {
    /// How far it may be from its source. The first call for a tile or a model measures it, which
    /// takes milliseconds.
    pub fn error(&self) -> ErrorBounds {
        match &self.shape {
            ProxyShape::Heightfield(field) => field.error(),
            ProxyShape::Hulls(hulls) => hulls.error(),
            ProxyShape::Mesh(mesh) => mesh.error(),
        }
    }

    /// Its origin's fields are filled in as it is handed out.
    pub(crate) fn new(
        (key, stamp): (u64, Stamp),
        kind: ProxyKind,
        shape: ProxyShape,
        (position, rotation): (DVec3, DQuat),
        material: PhysicsMaterial,
    ) -> Self {
        let (sidedness, area) = match &shape {
            ProxyShape::Heightfield(field) => (Sidedness::OneSided, field.area),
            ProxyShape::Hulls(hulls) => (Sidedness::Closed, hulls.area(position, rotation)),
            ProxyShape::Mesh(mesh) => (Sidedness::OneSided, mesh.area),
        };
        Self {
            id: ProxyId { key, generation: stamp.generation },
            kind,
            shape,
            position,
            position_from_origin: position.as_vec3(),
            rotation,
            material,
            sidedness,
            area,
            revisions: Revisions { source: stamp.source, origin: 0 },
            tag: 0,
        }
    }
}
