//! Colliders, support samples and a walker for Landloom's worlds.
//!
//! [`Colliders`] makes proxies of a world's ground, trees, rocks and structures where they are
//! asked for. A game hands them to its own solver, samples them, or moves a [`Walker`] among them.

mod area;
mod cache;
mod cave;
mod cell;
mod colliders;
mod error;
mod ground;
mod material;
mod obstacle;
mod proxy;
mod quality;
mod ray;
mod solid;
mod support;
#[cfg(test)]
mod tests;
mod triangle;
mod walker;

pub use area::Area;
pub use cave::TriangleMesh;
pub use colliders::Colliders;
pub use error::PhysicsError;
pub use ground::Heightfield;
pub use material::PhysicsMaterial;
pub use obstacle::Obstacle;
pub use proxy::{ErrorBounds, Proxy, ProxyId, ProxyKind, ProxyShape, Revisions, Sidedness};
pub use quality::ProxyQuality;
pub use ray::ProxyHit;
pub use solid::{ConvexMesh, Hulls};
pub use support::{Absence, Footprint, Interval, SupportQuery, SupportSample};
pub use walker::{Foot, Footfall, Walker, WalkerInput, WalkerOptions};
