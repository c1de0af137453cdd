//! The tiles that were used last.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::IVec2;

use crate::Colliders;
use crate::cell::Cell;

#[derive(Clone, Default)]
struct Kept {
    /// Each with the count of uses at its last one.
    cells: HashMap<IVec2, (Arc<Cell>, u64)>,
    uses: u64,
}

#[derive(Default)]
pub struct Cache(Mutex<Kept>);

impl Cache {
    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn count(&self) -> usize {
        self.kept().cells.len()
    }

    pub fn get(&self, tile: IVec2) -> Option<Arc<Cell>> {
        let Kept { cells, uses } = &mut *self.kept();
        let (cell, last_use) = cells.get_mut(&tile)?;
        *uses += 1;
        *last_use = *uses;
        Some(Arc::clone(cell))
    }

    /// No lock is held while `make` runs, so a thread that loads stops no other.
    pub fn get_or(&self, tile: IVec2, make: impl FnOnce() -> Cell) -> Arc<Cell> {
        self.get(tile).unwrap_or_else(|| {
            let cell = Arc::new(make());
            let Kept { cells, uses } = &mut *self.kept();
            *uses += 1;
            let cell = Arc::clone(&cells.entry(tile).or_insert((cell, *uses)).0);
            if cells.len() > Colliders::MOST_TILES_KEPT
                && let Some((&oldest, _)) = cells.iter().min_by_key(|(_, (_, last_use))| last_use)
            {
                cells.remove(&oldest);
            }
            cell
        })
    }
}

impl Clone for Cache {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.kept().clone()))
    }
}
