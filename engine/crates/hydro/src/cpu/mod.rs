//! The threaded, vectorised path.

mod descent;
mod drain;
mod hollows;
mod passes;
mod regions;
mod sets;
mod tree;

pub use drain::drain;
pub use hollows::HollowRouter;
pub use tree::FlowTree;

/// The rows in each strip of a grid that threads share. No result depends on it.
fn strip_rows(height: usize) -> usize {
    // Seams cost serial work, so strips are few: enough to even out land and sea.
    const STRIPS_A_THREAD: usize = 2;
    const LEAST_ROWS: usize = 32;
    height.div_ceil(rayon::current_num_threads() * STRIPS_A_THREAD).max(LEAST_ROWS)
}

/// Sizes scratch memory whose contents do not matter. Fresh pages are left untouched, so that the
/// threads which use them fault them in, and those never used cost nothing.
fn fit<T: bytemuck::Zeroable>(scratch: &mut Vec<T>, len: usize) -> &mut [T] {
    if scratch.len() < len {
        *scratch = bytemuck::zeroed_vec(len);
    }
    &mut scratch[..len]
}
