//! Trunks, rocks, logs, structures and obstacles, as sets of convex hulls.

mod bounds;
mod built;
mod hull;
mod library;
mod placed;
mod shells;
mod split;

use std::fmt;
use std::sync::{Arc, OnceLock};

use glam::{DMat3, DQuat, DVec3, Vec3, Vec3Swizzles};
use landloom_world::Structure;

pub(crate) use built::Built;
pub(crate) use hull::Hull;
pub(crate) use library::Library;
pub(crate) use placed::Placed;
use shells::Shell;
use split::Piece;

use crate::{Area, ErrorBounds};

/// The hulls that every instance of one variant shares.
struct Model {
    hulls: Vec<Hull>,
    source: Source,
    error: OnceLock<ErrorBounds>,
}

/// What hulls stand for, to measure their error against.
enum Source {
    Shells(Vec<(Shell, Vec<Piece>)>),
    Structure(Structure),
}

impl Model {
    fn cut_from(shells: Vec<Shell>, gap_m: f64) -> Self {
        let cut = |shell: Shell| {
            let pieces = split::pieces(&shell.triangles, gap_m);
            (shell, pieces)
        };
        let source: Vec<_> = shells.into_iter().map(cut).collect();
        let hulls = source.iter().flat_map(|it| &it.1).map(|piece| piece.hull.clone()).collect();
        Self { hulls, source: Source::Shells(source), error: OnceLock::new() }
    }
}

/// A closed, convex mesh.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ConvexMesh {
    /// Its corners, before the proxy's rotation and position.
    pub corners_m: Vec<Vec3>,
    /// Indices into the corners, anticlockwise from outside.
    pub triangles: Vec<[u32; 3]>,
}

/// The convex pieces of a proxy.
#[derive(Clone)]
pub struct Hulls {
    model: Arc<Model>,
    scale: f64,
}

impl Hulls {
    /// Each piece, at its true size.
    pub fn meshes(&self) -> impl ExactSizeIterator<Item = ConvexMesh> {
        self.model.hulls.iter().map(|hull| {
            // A corner that the hull has grown past belongs to no face.
            let mut used: Vec<u32> = hull.faces.iter().flat_map(|face| face.corners).collect();
            used.sort_unstable();
            used.dedup();
            let corner_m = |&corner: &u32| (hull.corners[corner as usize] * self.scale).as_vec3();
            let renumbered = |corner: u32| used.partition_point(|&other| other < corner) as u32;
            ConvexMesh {
                corners_m: used.iter().map(corner_m).collect(),
                triangles: hull.faces.iter().map(|face| face.corners.map(renumbered)).collect(),
            }
        })
    }

    pub(crate) fn single(hull: Hull, error: ErrorBounds) -> Self {
        let model =
            Model { hulls: vec![hull], source: Source::Shells(Vec::new()), error: error.into() };
        Self { model: Arc::new(model), scale: 1.0 }
    }

    pub(crate) fn error(&self) -> ErrorBounds {
        let error = self.model.error.get_or_init(|| match &self.model.source {
            Source::Shells(shells) => bounds::measure(shells),
            Source::Structure(structure) => built::measure(structure, &self.model.hulls),
        });
        ErrorBounds::new(error.position_m * self.scale, error.normal_degrees)
    }

    /// The part of the map under the pieces' boxes.
    pub(crate) fn area(&self, position: DVec3, rotation: DQuat) -> Area {
        let world_from_model = DMat3::from_quat(rotation) * self.scale;
        let boxes = self.model.hulls.iter().map(|hull| turned_box(hull, world_from_model));
        let [low, high] =
            boxes.fold([DVec3::MAX, DVec3::MIN], |a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        Area::new((position + low).xz(), (position + high).xz())
    }

    /// How far a ray from outside goes to reach a piece, and the normal there.
    pub(crate) fn entry(&self, origin: DVec3, direction: DVec3) -> Option<(f64, DVec3)> {
        let (origin, direction) = (origin / self.scale, direction / self.scale);
        let entries = self.model.hulls.iter().filter_map(|hull| hull.entry(origin, direction));
        entries.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

fn turned_box(hull: &Hull, world_from_model: DMat3) -> [DVec3; 2] {
    let [low, high] = hull.bounds;
    let middle = world_from_model * low.midpoint(high);
    let half_m = world_from_model.abs() * ((high - low) / 2.0);
    [middle - half_m, middle + half_m]
}

impl PartialEq for Hulls {
    fn eq(&self, other: &Self) -> bool {
        self.scale == other.scale && self.model.hulls == other.model.hulls
    }
}

impl fmt::Debug for Hulls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Hulls({})", self.model.hulls.len())
    }
}
