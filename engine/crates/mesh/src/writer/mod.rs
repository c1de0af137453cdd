//! The writer, which runs a description twice: to count, and then to fill.

mod detail;
mod faces;
mod place;
mod smoothing;
mod store;

use std::rc::Rc;
use std::time::Instant;

use glam::{Affine3A, Vec3};

pub use detail::Detail;
pub(crate) use detail::sagitta_m;
pub use faces::{Chart, Point};
pub(crate) use place::Place;
pub(crate) use store::held_bytes;

use crate::shapes::Cut;
use crate::{GroupKind, Mesh, MeshError, Model, Shape, Vertex, sweep};

/// A vertex that has been written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VertexId {
    index: u32,
    identity: u32,
}

/// The settings that apply to whatever is written next.
#[derive(Clone, Copy)]
struct Style {
    slot: u32,
    kind: GroupKind,
    colour: [u8; 4],
    detail: Detail,
    place: Place,
    smoothing: Option<u32>,
    chart: Chart,
    chart_number: u32,
}

/// Takes shapes, faces and triangles in any order of material; see [`Mesh::build`].
///
/// Its methods never fail. The first fault is kept, and the build returns it.
pub struct Writer {
    style: Style,
    store: store::Store,
    identities: u32,
    charts: u32,
    error_m: f32,
    failure: Option<MeshError>,
    smoothing: smoothing::Smoothing,
    face_scratch: faces::Scratch,
    pub(crate) sweep_scratch: sweep::Scratch,
    /// What the first pass's searches found, and how many of them this pass has used.
    searches: (Vec<Rc<Cut>>, usize),
}

impl Mesh {
    /// Builds the mesh that `describe` writes.
    ///
    /// `describe` runs twice, first to count, so that each array is allocated once and at its final
    /// size. It must write the same both times: seed any random numbers inside it.
    pub fn build(describe: impl Fn(&mut Writer)) -> Result<Self, MeshError> {
        let start = Instant::now();
        let mut writer = Writer::new();
        writer.pass(&describe)?;
        writer.store.allocate(writer.smoothing.resolve())?;
        writer.pass(&describe)?;
        let mut mesh = writer.store.finish()?;
        mesh.error_m = writer.error_m;
        mesh.scratch_bytes += writer.smoothing.held_bytes()
            + writer.face_scratch.held_bytes()
            + writer.sweep_scratch.held_bytes()
            + held_bytes(&writer.searches.0)
            + writer.searches.0.iter().map(|cut| cut.bytes).sum::<usize>();
        mesh.build_time = start.elapsed();
        Ok(mesh)
    }
}

impl Model {
    /// Builds a level for each of the rising `tolerances_m`, with [`Detail::WithinM`].
    ///
    /// A level states the error that it reached, or the previous level's if that is larger.
    pub fn build(tolerances_m: &[f32], describe: impl Fn(&mut Writer)) -> Result<Self, MeshError> {
        if !tolerances_m.is_sorted() {
            return Err(MeshError::Levels);
        }
        let mut levels: Vec<Mesh> = Vec::with_capacity(tolerances_m.len());
        for &tolerance_m in tolerances_m {
            let floor_m = levels.last().map_or(0.0, |finer| finer.error_m);
            levels.push(Mesh::build(|writer| {
                describe(writer.detail(Detail::WithinM(tolerance_m)).strays(floor_m));
            })?);
        }
        Self::new(levels)
    }
}

impl Writer {
    /// Sets the material slot of what follows. It starts as 0.
    pub fn material(&mut self, slot: u32) -> &mut Self {
        self.style.slot = slot;
        self
    }

    /// Says whether the triangles and faces that follow enclose a volume, as they do at first.
    /// Shapes know their own kind.
    pub fn kind(&mut self, kind: GroupKind) -> &mut Self {
        self.style.kind = kind;
        self
    }

    /// Sets a colour that multiplies that of the vertices that follow.
    pub fn colour(&mut self, colour: [u8; 4]) -> &mut Self {
        self.style.colour = colour;
        self
    }

    /// Writes a shape. Any settings that it changes are put back.
    pub fn add(&mut self, shape: impl Shape) -> &mut Self {
        if self.failure.is_none() {
            let style = self.style;
            shape.write(self);
            self.style = style;
        }
        self
    }

    /// Writes a shape with its origin at `position_m`.
    pub fn add_at(&mut self, position_m: Vec3, shape: impl Shape) -> &mut Self {
        self.placed(Affine3A::from_translation(position_m), |writer| {
            writer.add(shape);
        })
    }

    /// Moves, turns, mirrors or evenly scales what `describe` writes, and then puts back any
    /// settings that it changed. Placements nest.
    pub fn placed(&mut self, transform: Affine3A, describe: impl FnOnce(&mut Self)) -> &mut Self {
        let style = self.style;
        match Place::new(transform) {
            Ok(place) => {
                self.style.place = style.place.around(&place);
                describe(self);
            }
            Err(error) => self.fail(error),
        }
        self.style = style;
        self
    }

    /// Writes a vertex at a new point of the surface.
    pub fn vertex(&mut self, vertex: Vertex) -> VertexId {
        let identity = self.new_identities(1);
        VertexId { index: self.put(identity, || vertex), identity }
    }

    /// Writes another vertex at the same point as `of`, across a hard edge, a seam or a border.
    pub fn split(&mut self, of: VertexId, vertex: Vertex) -> VertexId {
        VertexId { index: self.put(of.identity, || vertex), ..of }
    }

    /// Writes a triangle, anticlockwise seen from outside.
    pub fn triangle(&mut self, corners: [VertexId; 3]) -> &mut Self {
        self.join(corners.map(|corner| corner.index));
        self
    }

    /// Writes two triangles, which meet from the first corner to the third.
    pub fn quad(&mut self, [a, b, c, d]: [VertexId; 4]) -> &mut Self {
        self.triangle([a, b, c]).triangle([a, c, d])
    }

    /// Makes the build fail with `error`, unless it has failed already.
    pub fn fail(&mut self, error: MeshError) {
        self.failure.get_or_insert(error);
    }
}

impl Style {
    fn new() -> Self {
        Self {
            slot: 0,
            kind: GroupKind::Solid,
            colour: Vertex::WHITE,
            detail: Detail::default(),
            place: Place::IDENTITY,
            smoothing: None,
            chart: Chart::PerFace,
            chart_number: 0,
        }
    }
}

impl Writer {
    fn new() -> Self {
        Self {
            style: Style::new(),
            store: store::Store::new(),
            identities: 0,
            charts: 0,
            error_m: 0.0,
            failure: None,
            smoothing: Default::default(),
            face_scratch: Default::default(),
            sweep_scratch: Default::default(),
            searches: Default::default(),
        }
    }

    fn pass(&mut self, describe: &impl Fn(&mut Self)) -> Result<(), MeshError> {
        (self.style, self.identities, self.charts, self.searches.1) = (Style::new(), 0, 0, 0);
        describe(self);
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Reserves `count` identities, and returns the first.
    pub(crate) fn new_identities(&mut self, count: u32) -> u32 {
        // Half the range is left over, so that a shape can always add its offsets.
        let first = self.identities;
        match first.checked_add(count).filter(|&end| end <= u32::MAX / 2) {
            Some(end) => self.identities = end,
            None => self.fail(MeshError::TooLarge),
        }
        first
    }

    /// The index that the next vertex will have. Those that follow are consecutive.
    pub(crate) fn next_index(&self) -> u32 {
        self.store.next_vertex()
    }

    /// Writes a vertex and returns its index. Counting does not call `make`.
    pub(crate) fn put(&mut self, identity: u32, make: impl FnOnce() -> Vertex) -> u32 {
        let (index, style) = (self.next_index(), &self.style);
        let placed = || style.place.vertex(make()).tinted(style.colour);
        if let Err(error) = self.store.vertex(identity, placed) {
            self.fail(error);
        }
        index
    }

    pub(crate) fn join(&mut self, [a, b, c]: [u32; 3]) {
        let corners = if self.style.place.mirrored { [a, c, b] } else { [a, b, c] };
        if self.failure.is_none() {
            self.failure = self.store.triangle((self.style.slot, self.style.kind), corners).err();
        }
    }

    /// Runs a costly search on the first pass, and recalls it on the second.
    pub(crate) fn search(&mut self, search: impl FnOnce() -> Cut) -> Option<Rc<Cut>> {
        if self.store.counting {
            self.searches.0.push(Rc::new(search()));
        }
        let found = self.searches.0.get(self.searches.1).cloned();
        self.searches.1 += 1;
        if found.is_none() {
            self.fail(MeshError::Unrepeatable);
        }
        found
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    pub(crate) fn refuse(&mut self, name: &'static str, value: f32, wanted: &'static str) -> bool {
        self.fail(MeshError::Dimension { name, value, wanted });
        false
    }

    /// Whether `value` is finite and above zero. If not, the build fails.
    pub(crate) fn positive(&mut self, name: &'static str, value: f32) -> bool {
        (value > 0.0 && value.is_finite()) || self.refuse(name, value, "finite and above zero")
    }

    /// Whether `value` is finite and not below zero. If not, the build fails.
    pub(crate) fn not_negative(&mut self, name: &'static str, value: f32) -> bool {
        (value >= 0.0 && value.is_finite()) || self.refuse(name, value, "finite and not negative")
    }
}
