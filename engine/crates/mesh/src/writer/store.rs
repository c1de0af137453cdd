//! The output arrays: counted on the first pass, allocated once, and filled on the second.

use crate::{Bounds, Group, GroupKind, Indices, Mesh, MeshError, Vertex};

pub const MOST_VERTICES: u32 = 1 << 24;
const MOST_INDICES: u32 = 3 << 25;

/// Where one group's next index goes. While counting, every group starts from zero.
struct Cursor {
    key: (u32, GroupKind),
    start: u32,
    next: u32,
    end: u32,
}

pub struct Store {
    pub counting: bool,
    vertex_count: u32,
    index_count: u32,
    /// How many vertices the first pass counted.
    room: u32,
    vertices: Vec<Vertex>,
    identities: Vec<u32>,
    indices: Indices,
    /// Sorted by key.
    cursors: Vec<Cursor>,
}

impl Store {
    pub fn new() -> Self {
        Self {
            counting: true,
            vertex_count: 0,
            index_count: 0,
            room: MOST_VERTICES,
            vertices: Vec::new(),
            identities: Vec::new(),
            indices: Indices::U16(Vec::new()),
            cursors: Vec::new(),
        }
    }

    pub fn next_vertex(&self) -> u32 {
        self.vertex_count
    }

    /// Adds a vertex, which is only made on the second pass.
    pub fn vertex(
        &mut self,
        identity: u32,
        make: impl FnOnce() -> Vertex,
    ) -> Result<(), MeshError> {
        if self.vertex_count == self.room {
            return Err(if self.counting { MeshError::TooLarge } else { MeshError::Unrepeatable });
        }
        if !self.counting {
            let vertex = make();
            if !vertex.is_finite() {
                return Err(MeshError::NotFinite(self.vertices.len()));
            }
            self.vertices.push(vertex);
            self.identities.push(identity);
        }
        self.vertex_count += 1;
        Ok(())
    }

    pub fn triangle(&mut self, key: (u32, GroupKind), corners: [u32; 3]) -> Result<(), MeshError> {
        let found = self.cursors.binary_search_by_key(&key, |cursor| cursor.key);
        if self.counting {
            let at = found.unwrap_or_else(|at| {
                self.cursors.insert(at, Cursor { key, start: 0, next: 0, end: 0 });
                at
            });
            self.cursors[at].next += 3;
            self.index_count += 3;
            return if self.index_count > MOST_INDICES { Err(MeshError::TooLarge) } else { Ok(()) };
        }
        let cursor = &mut self.cursors[found.map_err(|_| MeshError::Unrepeatable)?];
        if cursor.next == cursor.end {
            return Err(MeshError::Unrepeatable);
        }
        if let Some(&index) = corners.iter().find(|&&index| index >= self.room) {
            return Err(MeshError::Missing { what: "vertex", index: index as usize });
        }
        let span = cursor.next as usize..cursor.next as usize + 3;
        match &mut self.indices {
            Indices::U16(all) => all[span].copy_from_slice(&corners.map(|index| index as u16)),
            Indices::U32(all) => all[span].copy_from_slice(&corners),
        }
        cursor.next += 3;
        Ok(())
    }

    /// Ends the count, with `more_vertices` that were only known at its end.
    pub fn allocate(&mut self, more_vertices: usize) -> Result<(), MeshError> {
        let vertices = self.vertex_count as usize + more_vertices;
        if vertices > MOST_VERTICES as usize {
            return Err(MeshError::TooLarge);
        }
        self.vertices = Vec::with_capacity(vertices);
        self.identities = Vec::with_capacity(vertices);
        self.indices = if vertices <= usize::from(u16::MAX) {
            Indices::U16(vec![0; self.index_count as usize])
        } else {
            Indices::U32(vec![0; self.index_count as usize])
        };
        let mut start = 0;
        for cursor in &mut self.cursors {
            *cursor = Cursor { key: cursor.key, start, next: start, end: start + cursor.next };
            start = cursor.end;
        }
        (self.counting, self.vertex_count, self.room) = (false, 0, vertices as u32);
        Ok(())
    }

    pub fn finish(self) -> Result<Mesh, MeshError> {
        if self.vertex_count != self.room || self.cursors.iter().any(|at| at.next != at.end) {
            return Err(MeshError::Unrepeatable);
        }
        let group = |at: &Cursor| Group::new(at.key.0, at.key.1, at.start..at.end);
        Ok(Mesh {
            bounds: Bounds::around(self.vertices.iter().map(|vertex| vertex.position_m)),
            groups: self.cursors.iter().map(group).collect(),
            vertices: self.vertices,
            indices: self.indices,
            identities: self.identities,
            error_m: 0.0,
            build_time: Default::default(),
            scratch_bytes: held_bytes(&self.cursors),
        })
    }
}

/// The memory that `list` holds, used or not.
pub fn held_bytes<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}
