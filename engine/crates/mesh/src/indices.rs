//! Index buffers of either width.

/// Three vertex numbers a triangle, anticlockwise seen from outside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Indices {
    /// For up to 65,535 vertices, which leaves the restart index unused.
    U16(Vec<u16>),
    /// For more.
    U32(Vec<u32>),
}

impl Indices {
    /// Stores `indices` in 16 bits if they all fit.
    pub fn new(indices: Vec<u32>) -> Self {
        if indices.iter().all(|&index| index < u32::from(u16::MAX)) {
            Self::U16(indices.iter().map(|&index| index as u16).collect())
        } else {
            Self::U32(indices)
        }
    }

    /// How many indices there are.
    pub fn len(&self) -> usize {
        self.bytes().len() / self.width_bytes()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.bytes().is_empty()
    }

    /// The size of one index: 2 or 4.
    pub fn width_bytes(&self) -> usize {
        match self {
            Self::U16(_) => 2,
            Self::U32(_) => 4,
        }
    }

    /// The index at `position`.
    pub fn get(&self, position: usize) -> Option<u32> {
        match self {
            Self::U16(indices) => indices.get(position).map(|&index| index.into()),
            Self::U32(indices) => indices.get(position).copied(),
        }
    }

    /// Every index, in order.
    pub fn iter(&self) -> impl Iterator<Item = u32> + '_ {
        (0..self.len()).filter_map(|position| self.get(position))
    }

    /// Every whole triangle, in order.
    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> + '_ {
        (0..self.len() / 3).filter_map(|triangle| self.triangle(triangle))
    }

    /// The corners of one triangle.
    pub fn triangle(&self, triangle: usize) -> Option<[u32; 3]> {
        let first = triangle.checked_mul(3)?;
        Some([self.get(first)?, self.get(first + 1)?, self.get(first + 2)?])
    }

    /// The buffer's contents. An odd number of 16-bit triangles is not a multiple of four bytes.
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::U16(indices) => bytemuck::cast_slice(indices),
            Self::U32(indices) => bytemuck::cast_slice(indices),
        }
    }
}
