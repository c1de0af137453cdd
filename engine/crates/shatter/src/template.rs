//! The shape that shards are copies of.

use std::any::Any;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};

use glam::{DMat3, DVec3};
use landloom_mesh::Mesh;

use crate::{Coat, ShatterError};

/// A number that has not been given before in this process, so equal stamps mean equal contents.
pub(crate) fn stamp() -> u64 {
    static GIVEN: AtomicU64 = AtomicU64::new(0);
    GIVEN.fetch_add(1, Ordering::Relaxed) + 1
}

/// A mesh for shards to copy. Its clones, and all of its shards, share one geometry.
///
/// A shard turns about the mesh's origin, which should lie near its middle.
#[derive(Clone)]
pub struct Template {
    shape: Arc<Shape>,
    pivot_m: Option<DVec3>,
}

struct Shape {
    identity: u64,
    mesh: Mesh,
    coats: Vec<Coat>,
    reach_m: f64,
    thin_axis: DVec3,
    thickness_m: f64,
}

impl Template {
    /// A template with no pivot, and a coat for each of the mesh's slots.
    pub fn new(mesh: Mesh, coats: &[Coat]) -> Result<Self, ShatterError> {
        /// So that its buffer fits every device.
        const MOST_VERTICES: usize = 1 << 20;
        let (vertices, indices) = (&mesh.vertices, &mesh.indices);
        let is_held =
            |run: &std::ops::Range<u32>| run.start <= run.end && run.end as usize <= indices.len();
        let fault = if mesh.triangle_count() == 0 || mesh.groups.is_empty() {
            "has no triangles"
        } else if vertices.len() > MOST_VERTICES || mesh.triangle_count() > 2 * MOST_VERTICES {
            "has over 1,048,576 vertices, or twice as many triangles"
        } else if !vertices.iter().all(|it| it.position_m.is_finite() && it.normal.is_finite()) {
            "has a vertex that is not finite"
        } else if indices.iter().any(|index| index as usize >= vertices.len()) {
            "has an index beyond its last vertex"
        } else if !mesh.groups.iter().all(|group| is_held(&group.indices)) {
            "has a group beyond its last index"
        } else if mesh.groups.iter().any(|group| group.slot as usize >= coats.len()) {
            "has a slot with no coat"
        } else {
            return Ok(Self::of_sound(mesh, coats.to_vec()));
        };
        Err(ShatterError::Mesh(fault))
    }

    pub(crate) fn of_sound(mesh: Mesh, coats: Vec<Coat>) -> Self {
        let points = || mesh.vertices.iter().map(|vertex| vertex.position_m.as_dvec3());
        let thin_axis = thin_axis(&mesh);
        let furthest = |way: DVec3| points().map(|point| point.dot(way)).fold(f64::MIN, f64::max);
        let thickness_m = furthest(thin_axis) + furthest(-thin_axis);
        let reach_m = points().map(DVec3::length_squared).fold(0.0, f64::max).sqrt();
        let shape = Shape { identity: stamp(), mesh, coats, reach_m, thin_axis, thickness_m };
        Self { shape: Arc::new(shape), pivot_m: None }
    }

    /// The same geometry as a piece of a prop, with its origin at this place in the prop.
    /// A place that is not finite leaves it with no pivot.
    #[must_use]
    pub fn with_pivot(self, pivot_m: DVec3) -> Self {
        Self { pivot_m: pivot_m.is_finite().then_some(pivot_m), ..self }
    }

    /// Where its origin lies in its prop.
    pub fn pivot_m(&self) -> Option<DVec3> {
        self.pivot_m
    }

    /// Its triangles.
    pub fn mesh(&self) -> &Mesh {
        &self.shape.mesh
    }

    /// What each slot of its mesh is made of.
    pub fn coats(&self) -> &[Coat] {
        &self.shape.coats
    }

    /// The same for all templates that share a geometry, and never used for another.
    pub fn geometry_id(&self) -> u64 {
        self.shape.identity
    }

    /// The distance from its origin to its furthest vertex.
    pub fn reach_m(&self) -> f64 {
        self.shape.reach_m
    }

    /// Has a strong count for as long as anything holds its geometry.
    #[doc(hidden)]
    pub fn watch(&self) -> Weak<dyn Any + Send + Sync> {
        Arc::downgrade(&self.shape) as Weak<Shape>
    }

    /// The direction that is up when it lies flat, and its extent that way.
    pub(crate) fn thinnest(&self) -> (DVec3, f64) {
        (self.shape.thin_axis, self.shape.thickness_m)
    }
}

impl std::fmt::Debug for Template {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        (out.debug_struct("Template").field("triangles", &self.mesh().triangle_count()))
            .field("pivot_m", &self.pivot_m)
            .finish_non_exhaustive()
    }
}

/// The way in which the surface is least spread out.
fn thin_axis(mesh: &Mesh) -> DVec3 {
    let outer = |at: DVec3| DMat3::from_cols(at * at.x, at * at.y, at * at.z);
    let (mut total, mut first, mut second) = (0.0, DVec3::ZERO, DMat3::ZERO);
    for corners in mesh.indices.triangles() {
        let [a, b, c] = corners.map(|index| mesh.vertices[index as usize].position_m.as_dvec3());
        let area = (b - a).cross(c - a).length();
        total += area;
        first += (a + b + c) * area / 3.0;
        second += (outer(a) + outer(b) + outer(c) + outer(a + b + c)) * (area / 12.0);
    }
    let spread = second - outer(first) * total.recip();
    // The least axis of the spread is the greatest of this, and squaring leaves only the greatest.
    let trace = |of: DMat3| of.x_axis.x + of.y_axis.y + of.z_axis.z;
    let inertia = DMat3::IDENTITY * trace(spread) - spread;
    let greatest = (0..20).fold(inertia, |power, _| power * power * trace(power * power).recip());
    (greatest * DVec3::new(0.3, 0.8, 0.5)).normalize_or(DVec3::Y)
}
