//! Planes, and the pool that recycles their memory.

use std::sync::{Arc, Mutex, PoisonError, Weak};

/// Unused planes up to this size are kept between builds, where they make previews quicker.
const MOST_SAMPLES_KEPT: usize = 1100 * 1100;

type Spare<S> = Mutex<Vec<(usize, S)>>;

/// One 32-bit value for each cell of a grid, in host or device memory `S`.
///
/// A plane never changes once it is made. Clones share it.
pub struct Plane<S>(Arc<Lease<S>>);

struct Lease<S> {
    store: Option<S>,
    samples: usize,
    pool: Weak<Spare<S>>,
}

impl<S> Plane<S> {
    pub fn store(&self) -> &S {
        self.0.store.as_ref().expect("a lease holds its store until it is dropped")
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub fn samples(&self) -> usize {
        self.0.samples
    }

    pub fn bytes(&self) -> usize {
        self.0.samples * size_of::<i32>()
    }
}

impl<S> Clone for Plane<S> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<S> Drop for Lease<S> {
    fn drop(&mut self) {
        if let (Some(pool), Some(store)) = (self.pool.upgrade(), self.store.take()) {
            pool.lock().unwrap_or_else(PoisonError::into_inner).push((self.samples, store));
        }
    }
}

/// Takes back the memory of dropped planes: fresh memory costs more than most passes do.
pub struct Pool<S>(Arc<Spare<S>>);

impl<S> Default for Pool<S> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<S> Pool<S> {
    /// Spare memory of this size, holding whatever its last user left.
    pub fn take(&self, samples: usize) -> Option<S> {
        let mut spare = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let found = spare.iter().rposition(|(size, _)| *size == samples)?;
        Some(spare.remove(found).1)
    }

    pub fn lend(&self, samples: usize, store: S) -> Plane<S> {
        Plane(Arc::new(Lease { store: Some(store), samples, pool: Arc::downgrade(&self.0) }))
    }

    /// Frees the large spares, and all but the latest small ones. Says whether any was large.
    pub fn trim(&self) -> bool {
        const MOST_KEPT: usize = 64;
        let mut spare = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let before = spare.len();
        spare.retain(|(samples, _)| *samples <= MOST_SAMPLES_KEPT);
        let had_large = spare.len() < before;
        let excess = spare.len().saturating_sub(MOST_KEPT);
        spare.drain(..excess);
        had_large
    }
}
