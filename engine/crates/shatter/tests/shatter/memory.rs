//! Allocation, as the allocator itself sees it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use glam::DVec3;
use landloom_recipe::Recipe;
use landloom_shatter::{Breakables, Debris};

thread_local!(static HELD_BYTES: Cell<isize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call goes to the system's allocator unchanged.
#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD_BYTES.set(HELD_BYTES.get() + layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD_BYTES.set(HELD_BYTES.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_thousand_bursts_hold_not_a_byte_more_than_the_first_hundred() {
    let recipe = Recipe::default();
    let (mut breakables, mut debris) = (Breakables::new(&recipe), Debris::new(&recipe));
    let mut held_after = |bursts: usize| {
        for (kind, _) in recipe.shatter.props.iter().cycle().take(bursts) {
            let id = breakables.place(kind, DVec3::ZERO, 0.0, 1.0).unwrap();
            breakables.smash(id, DVec3::X, &mut debris).unwrap();
            debris.update(0.04, None);
        }
        assert_eq!(debris.len(), 1024);
        HELD_BYTES.get()
    };
    assert_eq!(held_after(100), held_after(1000));
}

#[test]
fn kinds_that_are_not_placed_build_no_geometry() {
    let (recipe, before) = (Recipe::default(), HELD_BYTES.get());
    let unused = (Breakables::new(&recipe), Debris::new(&recipe));
    let held = HELD_BYTES.get() - before;
    unused.0.fractured("pot").unwrap();
    assert!(held < 20_000 && HELD_BYTES.get() - before > 200_000, "{held}");
}
