//! A copy of a GPU buffer that knows which of its bytes the GPU lacks.

use std::ops::Range;

use bytemuck::Pod;

use crate::MeshError;

/// GPU copies start and end on a multiple of this many bytes.
const ALIGNMENT: usize = 4;

/// Vertices, indices or instances that are edited in place, and uploaded only where they changed.
#[derive(Clone, Debug)]
pub struct EditBuffer<T> {
    /// As long as the GPU's buffer, and a multiple of the alignment in any element size.
    storage: Vec<T>,
    len: usize,
    /// Byte ranges, sorted and apart.
    changed: Vec<Range<usize>>,
    has_grown: bool,
}

/// Bytes to copy to the GPU. The offset and the length are multiples of four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Upload<'a> {
    /// Whether to make a new buffer of `bytes`, in place of the old one.
    pub is_new_buffer: bool,
    /// Where in the buffer they go.
    pub offset_bytes: u64,
    /// The bytes.
    pub bytes: &'a [u8],
}

impl<T: Pod> EditBuffer<T> {
    /// A buffer of `values`, whose first upload is all of them.
    pub fn new(values: &[T]) -> Self {
        let mut buffer =
            Self { storage: Vec::new(), len: 0, changed: Vec::new(), has_grown: false };
        buffer.replace(values);
        buffer
    }

    /// The values.
    pub fn values(&self) -> &[T] {
        &self.storage[..self.len]
    }

    /// Overwrites values from `first` on, growing if they run past the end.
    pub fn write(&mut self, first: usize, values: &[T]) -> Result<(), MeshError> {
        if first > self.len {
            return Err(MeshError::Missing { what: "element", index: first });
        }
        self.store(first, values);
        Ok(())
    }

    /// Replaces all the values. Only those that differ are uploaded.
    pub fn replace(&mut self, values: &[T]) {
        self.len = 0;
        self.store(0, values);
    }

    /// Hands over each range that has changed since the last flush. If none has, nothing happens.
    pub fn flush(&mut self, mut upload: impl FnMut(Upload)) {
        let all: &[u8] = bytemuck::cast_slice(&self.storage);
        if std::mem::take(&mut self.has_grown) {
            self.changed.clear();
            upload(Upload { is_new_buffer: true, offset_bytes: 0, bytes: all });
        }
        for range in self.changed.drain(..) {
            upload(Upload {
                is_new_buffer: false,
                offset_bytes: range.start as u64,
                bytes: &all[range],
            });
        }
    }

    fn store(&mut self, first: usize, values: &[T]) {
        let end = first + values.len();
        if end > self.storage.len() {
            let room = end.max(self.storage.len() * 3 / 2).next_multiple_of(ALIGNMENT);
            self.storage.resize(room, T::zeroed());
            self.has_grown = true;
        }
        self.len = self.len.max(end);
        let new: &[u8] = bytemuck::cast_slice(values);
        let old: &mut [u8] = bytemuck::cast_slice_mut(&mut self.storage[first..end]);
        let differs = |byte: &usize| old[*byte] != new[*byte];
        if let Some(low) = (0..new.len()).find(differs) {
            let high = (low..new.len()).rfind(differs).unwrap_or(low) + 1;
            old[low..high].copy_from_slice(&new[low..high]);
            let offset = first * size_of::<T>();
            self.mark(
                (offset + low) / ALIGNMENT * ALIGNMENT..(offset + high).next_multiple_of(ALIGNMENT),
            );
        }
    }

    fn mark(&mut self, mut range: Range<usize>) {
        let from = self.changed.partition_point(|other| other.end < range.start);
        let to = self.changed.partition_point(|other| other.start <= range.end);
        for other in self.changed.drain(from..to) {
            range = range.start.min(other.start)..range.end.max(other.end);
        }
        self.changed.insert(from, range);
    }
}
