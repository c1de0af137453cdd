//! Allocation, as the allocator itself sees it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use glam::Vec3;
use landloom_mesh::*;

use crate::measure::*;

#[derive(Clone, Copy)]
struct Tally {
    calls: usize,
    held: isize,
    peak: isize,
}

const NOTHING: Tally = Tally { calls: 0, held: 0, peak: 0 };

thread_local!(static TALLY: Cell<Tally> = const { Cell::new(NOTHING) });

struct Counting;

fn count(calls: usize, bytes: isize) {
    let Tally { calls: before, held, peak } = TALLY.get();
    TALLY.set(Tally { calls: before + calls, held: held + bytes, peak: peak.max(held + bytes) });
}

// SAFETY: every call goes to the system's allocator unchanged.
#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(1, layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(0, -(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn tallied<T>(work: impl FnOnce() -> T) -> (T, Tally) {
    TALLY.set(NOTHING);
    (work(), TALLY.get())
}

fn thicket(branches: u32) -> Mesh {
    let mesh = Mesh::build(|writer| {
        let mut seed = 3;
        writer.detail(Detail::Segments(5));
        for _ in 0..branches {
            let tip_m = random_vector(&mut seed).normalize();
            let path = [0.0, 0.5, 1.0].map(|t| Knot::new(tip_m * t, 0.05 * (1.0 - t)));
            writer.material(0).add(Sweep::tube(&path));
            writer.material(1).add(Card::new(0.1, 0.2).at(tip_m, tip_m, Vec3::Y));
        }
    });
    mesh.unwrap()
}

#[test]
fn ten_thousand_branches_take_no_more_allocations_than_one() {
    let ((_, one), (mesh, many)) = (tallied(|| thicket(1)), tallied(|| thicket(10_000)));
    assert!(one.calls == many.calls && many.calls < 12, "{} {}", one.calls, many.calls);
    assert_eq!(mesh.vertices.capacity(), mesh.vertices.len());
    assert_eq!(valid(mesh).validate().peak_memory_bytes as isize, many.peak);
}

#[test]
fn the_reported_peak_includes_smoothing() {
    let (mesh, tally) = tallied(|| {
        Mesh::build(|writer| {
            for _ in 0..300 {
                let corners = Vec3::AXES.map(|axis| writer.point(axis));
                writer.smoothing(Some(0)).face(&corners);
            }
        })
    });
    assert_eq!(mesh.unwrap().validate().peak_memory_bytes as isize, tally.peak);
}

#[test]
fn a_still_frame_allocates_and_uploads_nothing() {
    let model = Model::from(thicket(10));
    let vertices = &model.levels()[0].vertices;
    let mut buffer = EditBuffer::new(vertices);
    buffer.flush(|_| ());
    let (_, tally) = tallied(|| {
        buffer.replace(&model.levels()[model.choose(100.0, 1.0).level].vertices);
        buffer.flush(|_| panic!("nothing changed"));
    });
    assert_eq!(tally.calls, 0);
}
