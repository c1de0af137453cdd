//! A terraced world's borders and chunks.

use std::sync::Arc;

use glam::UVec2;
use landloom_world::{Chord, CrossingId, TerracedLand, World};

use crate::patch::Patch;
use crate::{Border, TerraceChunk, border};

/// Gives a terraced world's borders, anchors and meshes. It needs no GPU, and threads can share it.
#[derive(Debug)]
pub struct TerraceMesher {
    pub(crate) world: World,
    pub(crate) land: Arc<TerracedLand>,
    pub(crate) borders: Vec<Border>,
    /// Each crossing that a chord starts at, in order, with its border and its place in that.
    starts: Vec<(CrossingId, u32, u32)>,
}

impl TerraceMesher {
    /// The cells along a chunk's side. Those at the world's east and south edges may have fewer.
    pub const CHUNK_CELLS: u32 = 64;

    /// Traces a world's borders. There is none if the world is not terraced.
    pub fn new(world: &World) -> Option<Self> {
        let land = world.ground.terraces.clone()?;
        let (borders, mut starts) = (border::trace(world, &land), Vec::new());
        for (number, border) in (0..).zip(&borders) {
            starts.extend(
                (0..).zip(border.points.windows(2)).map(|(at, it)| (it[0].crossing, number, at)),
            );
        }
        starts.sort_unstable();
        Some(Self { world: world.clone(), land, borders, starts })
    }

    /// Every outline, with its cliff's tops and toes, in order of id.
    pub fn borders(&self) -> &[Border] {
        &self.borders
    }

    /// The column and row of every chunk, row by row from the north-west.
    pub fn chunks(&self) -> impl Iterator<Item = UVec2> + use<> {
        let counts = self.land.cells().map(|cells| cells.div_ceil(Self::CHUNK_CELLS));
        (0..counts.y).flat_map(move |row| (0..counts.x).map(move |x| UVec2::new(x, row)))
    }

    /// Meshes a chunk, in any order. There is none off the world, nor where all is deep sea.
    pub fn chunk(&self, at: UVec2) -> Option<TerraceChunk> {
        let low = at.saturating_mul(UVec2::splat(Self::CHUNK_CELLS));
        self.mesh_cells(low, low.saturating_add(UVec2::splat(Self::CHUNK_CELLS)))
    }

    /// Meshes the cells from `low` up to `high`.
    pub(crate) fn mesh_cells(&self, low: UVec2, high: UVec2) -> Option<TerraceChunk> {
        let high = Some(high.min(self.land.cells())).filter(|high| high.cmpgt(low).all())?;
        let stretch = |chord: &Chord| {
            let found =
                self.starts.binary_search_by_key(&chord.ends[0].id, |start| start.0).ok()?;
            let (_, border, at) = self.starts[found];
            self.borders[border as usize].points.get(at as usize..at as usize + 2)
        };
        let patch = Patch::new(&self.world, &self.land, low, high);
        Some(TerraceChunk::new(&patch, stretch)).filter(|chunk| !chunk.mesh.groups.is_empty())
    }
}
