//! What the validator finds.

use std::fmt;
use std::time::Duration;

/// Something that can be wrong with a mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Check {
    /// A vertex holds NaN or an infinity.
    NotFinite,
    /// An index names no vertex.
    IndexOutOfRange,
    /// A triangle has no area.
    NoArea,
    /// A triangle faces against its normals, or belongs to a solid that is inside out.
    FacesInward,
    /// A vertex's normal is not a unit vector.
    NormalNotUnit,
    /// A vertex's tangent is not unit and square to its normal, or its handedness is not 1 or -1.
    TangentMalformed,
    /// A triangle's tangents or bitangents point against its UVs.
    TangentFlipped,
    /// A triangle's UVs are too far from real distances.
    StretchedUvs,
    /// The bounds are not the smallest box round the vertices.
    WrongBounds,
    /// Indices belong to no group, or a group ends within a triangle.
    GroupGap,
    /// Indices belong to two groups, or a group runs backwards or past the end.
    GroupOverlap,
    /// A solid's triangle has an edge that no other triangle runs back along.
    OpenEdge,
    /// A vertex has no identity, or is not where the others of its identity are.
    Torn,
}

/// A check that failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// Which check.
    pub check: Check,
    /// The first vertex, index or triangle that fails it.
    pub first: usize,
    /// How many times it failed.
    pub count: usize,
}

/// A mesh's faults and costs. It prints as a line, and one more for each fault.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The checks that failed, each once.
    pub faults: Vec<Fault>,
    /// How many vertices there are.
    pub vertices: usize,
    /// How many triangles there are.
    pub triangles: usize,
    /// The size of an index.
    pub index_width_bytes: usize,
    /// The size of a vertex.
    pub stride_bytes: usize,
    /// The size of the vertex and index buffers together.
    pub bytes: usize,
    /// How long both of the writer's passes took, or zero for arrays made elsewhere.
    pub build_time: Duration,
    /// The most that the writer held at once: the mesh's arrays, and its own working lists.
    pub peak_memory_bytes: usize,
    /// The largest factor by which UV distances are too long or too short.
    pub uv_stretch: f32,
}

impl Report {
    /// Whether every check passed.
    pub fn is_valid(&self) -> bool {
        self.faults.is_empty()
    }

    pub(super) fn note(&mut self, check: Check, at: usize) {
        match self.faults.binary_search_by_key(&check, |fault| fault.check) {
            Ok(known) => {
                let fault = &mut self.faults[known];
                (fault.first, fault.count) = (fault.first.min(at), fault.count + 1);
            }
            Err(place) => self.faults.insert(place, Fault { check, first: at, count: 1 }),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (what, problem) = match self.check {
            Check::WrongBounds => return f.write_str("the bounds do not fit the vertices"),
            Check::NotFinite => ("vertex", "is not finite"),
            Check::IndexOutOfRange => ("index", "is out of range"),
            Check::NoArea => ("triangle", "has no area"),
            Check::FacesInward => ("triangle", "faces inward"),
            Check::NormalNotUnit => ("vertex", "has a normal that is not unit"),
            Check::TangentMalformed => ("vertex", "has a malformed tangent"),
            Check::TangentFlipped => ("triangle", "has a flipped tangent"),
            Check::StretchedUvs => ("triangle", "has stretched UVs"),
            Check::GroupGap => ("index", "starts a gap among the groups"),
            Check::GroupOverlap => ("index", "starts an overlap among the groups"),
            Check::OpenEdge => ("triangle", "has an open edge"),
            Check::Torn => ("vertex", "is torn from its identity"),
        };
        write!(f, "{what} {} {problem} ({} in all)", self.first, self.count)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{} vertices of {} bytes, {} triangles, {}-bit indices, {} bytes, UV stretch {:.2}; \
             built in {:.1?} with a peak of {} bytes",
            self.vertices,
            self.stride_bytes,
            self.triangles,
            8 * self.index_width_bytes,
            self.bytes,
            self.uv_stretch,
            self.build_time,
            self.peak_memory_bytes,
        )?;
        self.faults.iter().try_for_each(|fault| write!(f, "\n{fault}"))
    }
}
