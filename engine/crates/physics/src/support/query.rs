//! What a support sample is asked, and what it answers.

use glam::{DVec3, Vec3};

use super::Footprint;
use crate::{Area, ErrorBounds, PhysicsMaterial, ProxyId, ProxyKind, Revisions};

/// A stretch of the game's time, ends included. An instant has equal ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interval {
    /// Its start.
    pub from_s: f64,
    /// Its end.
    pub until_s: f64,
}

impl Interval {
    /// Whether a time lies in it.
    pub fn contains(&self, time_s: f64) -> bool {
        (self.from_s..=self.until_s).contains(&time_s)
    }
}

/// Asks what would hold a body up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct SupportQuery {
    /// The middle of the body's underside, at the start of the interval.
    pub position: DVec3,
    /// What the body covers.
    pub footprint: Footprint,
    /// When it is asked for.
    pub interval: Interval,
    /// The body's steady velocity through the interval, in metres a second.
    pub velocity: DVec3,
    /// Whether the answer has a separation.
    pub wants_separation: bool,
    /// Whether a tile that is not loaded is an [`Absence`], and not a wait while it loads.
    pub is_loaded_only: bool,
}

impl SupportQuery {
    /// A footprint at an instant.
    pub fn at(position: DVec3, footprint: Footprint, time_s: f64) -> Self {
        Self::during(position, footprint, time_s, time_s)
    }

    /// A footprint through an interval.
    pub fn during(position: DVec3, footprint: Footprint, from_s: f64, until_s: f64) -> Self {
        Self {
            position,
            footprint,
            interval: Interval { from_s, until_s },
            velocity: DVec3::ZERO,
            wants_separation: false,
            is_loaded_only: false,
        }
    }

    /// The same for a body that moves: the answer covers all that it passes over.
    pub fn moving(self, velocity: DVec3) -> Self {
        Self { velocity, ..self }
    }

    /// The same, with a separation in the answer.
    pub fn with_separation(self) -> Self {
        Self { wants_separation: true, ..self }
    }

    /// The same, but never waiting for a tile to load.
    pub fn loaded_only(self) -> Self {
        Self { is_loaded_only: true, ..self }
    }
}

/// The highest point of the proxies under a footprint. It does not move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SupportSample {
    /// The point.
    pub position: DVec3,
    /// The same, measured from [`Colliders::origin`](crate::Colliders::origin).
    pub position_from_origin: Vec3,
    /// The proxy's unit normal there.
    pub normal: DVec3,
    /// The proxy.
    pub id: ProxyId,
    /// What that stands for.
    pub kind: ProxyKind,
    /// What it is made of.
    pub material: PhysicsMaterial,
    /// An obstacle's tag, a structure's id, or 0.
    pub tag: u64,
    /// The footprint that was used, about the middle of the body's move. One that reaches over
    /// 8 m from its middle is cut down, and one that moves becomes the rectangle round its path.
    pub footprint: Footprint,
    /// The box round that footprint, as far as it lies on the world.
    pub area: Area,
    /// It holds for as long as these are [`Colliders::revisions`](crate::Colliders::revisions).
    pub revisions: Revisions,
    /// The times that it holds for: all of them for a body at rest, and otherwise the interval, or
    /// as much of it as takes the body 32 m.
    pub validity: Interval,
    /// The widest bounds of the proxies that lie under the footprint.
    pub error: ErrorBounds,
    /// If it was asked for: the body's least height above the point, negative when it is sunk in.
    pub separation_m: Option<f64>,
}

/// Why there is no sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Absence {
    /// No part of the footprint lies on the world.
    #[error("the footprint is off the world")]
    OffWorld,
    /// The query is for loaded tiles only, and one that it needs is not loaded.
    #[error("a tile under the footprint is not loaded")]
    NotLoaded,
    /// A number is not finite, a size is negative, or the interval ends before it starts.
    #[error("the query has a number that is not finite, a negative size or a backward interval")]
    Invalid,
}
