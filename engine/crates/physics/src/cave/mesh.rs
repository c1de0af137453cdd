//! A tile of a cave's rock, or of terraced ground, as triangles.

use std::fmt;
use std::sync::{Arc, OnceLock};

use glam::{DVec2, DVec3, IVec2, Vec3, Vec3Swizzles};
use landloom_caves::{Shell, normal_at};
use landloom_world::Hollow;

use crate::cell::between;
use crate::triangle::{self, Triangle};
use crate::{Area, ErrorBounds};

/// Finds how far a mesh lies from what it stands for.
pub(crate) type Measure = Box<dyn Fn(&TriangleMesh) -> ErrorBounds + Send + Sync>;

/// An open sheet of triangles. Neighbouring tiles repeat those along their edge.
#[non_exhaustive]
pub struct TriangleMesh {
    /// Its corners, from the proxy's position.
    pub corners_m: Vec<Vec3>,
    /// Indices into the corners, anticlockwise seen from the air.
    pub triangles: Vec<[u32; 3]>,
    pub(crate) area: Area,
    origin: DVec3,
    /// The triangles that reach into each square, row by row from the area's corner.
    squares: Vec<Vec<u32>>,
    measure: Measure,
    error: OnceLock<ErrorBounds>,
}

impl TriangleMesh {
    /// The side of the squares that its triangles are listed by.
    pub(crate) const SQUARE_M: f64 = 1.0;

    pub(super) fn new(source: &Arc<Hollow>, shell: Shell, origin: DVec3) -> Self {
        let source = Arc::clone(source);
        Self::measured(
            &shell.corners_m,
            shell.triangles,
            origin,
            Box::new(move |mesh| mesh.error_from(&source)),
        )
    }

    pub(crate) fn measured(
        corners_m: &[DVec3],
        triangles: Vec<[u32; 3]>,
        origin: DVec3,
        measure: Measure,
    ) -> Self {
        let mut mesh = Self {
            corners_m: corners_m.iter().map(|corner| (corner - origin).as_vec3()).collect(),
            triangles,
            area: around(corners_m),
            origin,
            squares: Vec::new(),
            measure,
            error: OnceLock::new(),
        };
        let mut squares = vec![Vec::new(); mesh.counts().element_product() as usize];
        for number in 0..mesh.triangles.len() as u32 {
            mesh.squares_in(around(&mesh.face(number)))
                .for_each(|square| squares[square].push(number));
        }
        mesh.squares = squares;
        mesh
    }

    fn counts(&self) -> IVec2 {
        ((self.area.max_m - self.area.min_m) / Self::SQUARE_M).as_ivec2() + 1
    }

    fn squares_in(&self, area: Area) -> impl Iterator<Item = usize> + use<> {
        let counts = self.counts();
        let square = |at_m: DVec2| ((at_m - self.area.min_m) / Self::SQUARE_M).floor().as_ivec2();
        let (first, last) =
            (square(area.min_m).max(IVec2::ZERO), square(area.max_m).min(counts - 1));
        between(first, last).map(move |at| (at.y * counts.x + at.x) as usize)
    }

    fn face(&self, number: u32) -> Triangle {
        self.triangles[number as usize]
            .map(|it| self.origin + self.corners_m[it as usize].as_dvec3())
    }

    /// Those that may reach into an area, in the world. One may come more than once.
    pub(crate) fn faces_in(&self, area: Area) -> impl Iterator<Item = Triangle> {
        self.squares_in(area).flat_map(|square| &self.squares[square]).map(|&it| self.face(it))
    }

    pub(crate) fn error(&self) -> ErrorBounds {
        *self.error.get_or_init(|| (self.measure)(self))
    }

    /// Probes the field at each triangle's corners, middle and edges' middles.
    fn error_from(&self, source: &Hollow) -> ErrorBounds {
        /// Covers what lies between the probes, and where the field understates a distance.
        const MARGIN: f64 = 1.5;
        let (mut off_m, mut facing) = (0.0_f64, 1.0_f64);
        for face in (0..self.triangles.len() as u32).map(|number| self.face(number)) {
            let (middle, edges) = (triangle::middle(face), triangle::edges(face));
            let probes = edges.into_iter().flat_map(|[a, b]| [a, a.midpoint(b)]).chain([middle]);
            off_m = probes.map(|probe| source.air_m(probe).abs()).fold(off_m, f64::max);
            facing = facing.min(triangle::normal(face).dot(normal_at(source, middle, 0.01)));
        }
        ErrorBounds::new(MARGIN * off_m, libm::acos(facing.max(-1.0)).to_degrees())
    }
}

fn around(points: &[DVec3]) -> Area {
    let places_m = || points.iter().map(|point| point.xz());
    Area::new(places_m().fold(DVec2::MAX, DVec2::min), places_m().fold(DVec2::MIN, DVec2::max))
}

impl PartialEq for TriangleMesh {
    fn eq(&self, other: &Self) -> bool {
        self.corners_m == other.corners_m && self.triangles == other.triangles
    }
}

impl fmt::Debug for TriangleMesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TriangleMesh({})", self.triangles.len())
    }
}
