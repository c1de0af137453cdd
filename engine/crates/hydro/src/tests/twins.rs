//! The rules of `docs/drainage.md`, written to be obvious and to share nothing with either path.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use landloom_base::{Grid, scramble};

use crate::direction::{OUTLET, PIT, STEPS};

/// A cell's neighbours on the grid, and the codes that lead to them.
pub fn around<T>(grid: &Grid<T>, cell: usize) -> impl Iterator<Item = (u8, usize)> + use<T> {
    let (width, height) = (grid.width(), grid.height());
    (0..8).zip(STEPS).filter_map(move |(code, [right, down])| {
        let x = (cell % width).checked_add_signed(right).filter(|&x| x < width)?;
        let y = (cell / width).checked_add_signed(down).filter(|&y| y < height)?;
        Some((code, y * width + x))
    })
}

pub fn on_border<T>(grid: &Grid<T>, cell: usize) -> bool {
    around(grid, cell).count() < 8
}

pub fn receiver(directions: &Grid<u8>, cell: usize) -> Option<usize> {
    let [right, down] = STEPS.get(usize::from(directions.cells()[cell]))?;
    cell.checked_add_signed(down * directions.width() as isize + right)
}

/// Every cell, each after its receiver. Panics on a cycle.
pub fn from_the_roots(directions: &Grid<u8>) -> Vec<usize> {
    let cells = directions.cells().len();
    let mut order: Vec<_> =
        (0..cells).filter(|&cell| receiver(directions, cell).is_none()).collect();
    for index in 0..cells {
        let cell = *order.get(index).expect("the directions have a cycle");
        let others = around(directions, cell).map(|(_, other)| other);
        order.extend(others.filter(|&other| receiver(directions, other) == Some(cell)));
    }
    order
}

pub fn accumulate(directions: &Grid<u8>, weights: &[u32]) -> Vec<u32> {
    let mut sums = weights.to_vec();
    for cell in from_the_roots(directions).into_iter().rev() {
        if let Some(below) = receiver(directions, cell) {
            sums[below] = sums[below].wrapping_add(sums[cell]);
        }
    }
    sums
}

pub fn climb(directions: &Grid<u8>, [rise, low, high]: &[Vec<i32>; 3]) -> Vec<i32> {
    let mut heights = low.clone();
    for cell in from_the_roots(directions) {
        if let Some(below) = receiver(directions, cell) {
            heights[cell] = (heights[below] + rise[cell]).clamp(low[cell], high[cell]);
        }
    }
    heights
}

/// The fill, by flooding in from the outlets, lowest first.
pub fn priority_flood(heights: &Grid<i32>, directions: &Grid<u8>) -> Vec<i32> {
    let mut filled = vec![None; heights.cells().len()];
    let outlets = (0..filled.len()).filter(|&cell| directions.cells()[cell] == OUTLET);
    let mut shore: BinaryHeap<_> =
        outlets.map(|cell| Reverse((heights.cells()[cell], cell))).collect();
    while let Some(Reverse((level, cell))) = shore.pop() {
        if filled[cell].is_none() {
            filled[cell] = Some(level);
            let inland =
                around(heights, cell).filter(|&(_, other)| directions.cells()[other] != OUTLET);
            shore.extend(
                inland.map(|(_, other)| Reverse((level.max(heights.cells()[other]), other))),
            );
        }
    }
    filled.into_iter().flatten().collect()
}

/// Routes hollows by Prim's algorithm, which grows the tree from the outside, the right way round.
pub fn route(heights: &Grid<i32>, given: &Grid<u8>) -> Grid<u8> {
    let (heights_of, cells) = (heights.cells(), heights.cells().len());
    let mut directions = given.clone();
    for pit in (0..cells).filter(|&cell| given.cells()[cell] == PIT) {
        let pits = around(given, pit).filter(|&(_, other)| given.cells()[other] == PIT);
        let lowest = (pits.chain([(PIT, pit)]))
            .min_by_key(|&(_, cell)| (heights_of[cell], scramble(cell as u32)));
        directions.cells_mut()[pit] = lowest.unwrap().0;
    }

    let mut pit_of = vec![None; cells];
    let mut members = BTreeMap::<Option<usize>, Vec<usize>>::new();
    for cell in from_the_roots(&directions) {
        let own = (directions.cells()[cell] == PIT).then_some(cell);
        pit_of[cell] = receiver(&directions, cell).map_or(own, |below| pit_of[below]);
        members.entry(pit_of[cell]).or_default().push(cell);
    }

    let mut passes = BinaryHeap::new();
    let mut reached = members.remove(&None);
    loop {
        for outer in reached.into_iter().flatten() {
            for (code, inner) in
                around(heights, outer).filter(|&(_, cell)| pit_of[cell] != pit_of[outer])
            {
                let number = outer.min(inner) as u32 * 4 + u32::from(code % 4);
                let height = heights_of[outer].max(heights_of[inner]);
                passes.push(Reverse((height, scramble(number), inner, (code + 4) % 8)));
            }
        }
        let Some(Reverse((_, _, inner, way_out))) = passes.pop() else { return directions };
        reached = members.remove(&pit_of[inner]);
        let mut next = reached.is_some().then_some((inner, way_out));
        while let Some((cell, way)) = next {
            next = receiver(&directions, cell)
                .map(|below| (below, (directions.cells()[cell] + 4) % 8));
            directions.cells_mut()[cell] = way;
        }
    }
}

/// The 8-connected regions of the cells that pass a test.
pub fn regions<T>(grid: &Grid<T>, is_member: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
    let mut unseen: Vec<bool> = (0..grid.cells().len()).map(is_member).collect();
    let mut regions = Vec::new();
    for start in 0..unseen.len() {
        let (mut region, mut stack) = (Vec::new(), vec![start]);
        while let Some(cell) = stack.pop() {
            if std::mem::take(&mut unseen[cell]) {
                region.push(cell);
                stack.extend(around(grid, cell).map(|(_, other)| other));
            }
        }
        regions.extend((!region.is_empty()).then_some(region));
    }
    regions
}
