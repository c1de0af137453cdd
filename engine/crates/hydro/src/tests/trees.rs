//! Routing, accumulating and climbing.

use landloom_base::Grid;

use super::grounds::{self, random};
use super::{Device, assert_cells, twins, with_each_thread_count};
use crate::direction::{OUTLET, PIT};
use crate::{Climb, FlowTree, HollowRouter};

struct Case {
    name: String,
    heights: Grid<i32>,
    directions: Grid<u8>,
    weights: Vec<u32>,
    /// Rise, low and high: first loose enough to carry along a whole path, then at their limits.
    ramps: [[Vec<i32>; 3]; 2],
}

#[derive(Default)]
struct Answers {
    unrouted_flow: Vec<u32>,
    routed: Vec<u8>,
    filled: Vec<i32>,
    sums: Vec<u32>,
    climbed: [Vec<i32>; 2],
}

impl Case {
    /// Every other case has outlets inland too.
    fn new(index: usize, (name, heights): (String, Grid<i32>)) -> Self {
        const MOST: i32 = (1 << 29) - 1;
        let (seed, cells) = (index as u32 * 8, 0..heights.cells().len());
        let direction = |cell: usize| {
            let is_inland_outlet =
                index % 2 == 1 && cell < cells.end / 3 && random(seed, cell, 9) == 0;
            let lowest =
                twins::around(&heights, cell).min_by_key(|&(_, other)| heights.cells()[other]);
            match lowest {
                _ if twins::on_border(&heights, cell) || is_inland_outlet => OUTLET,
                Some((code, other)) if heights.cells()[other] < heights.cells()[cell] => code,
                _ => PIT,
            }
        };
        let directions = cells.clone().map(direction).collect();
        let values = |salt: u32, least: i32, most: i32| -> Vec<i32> {
            let bound = most.abs_diff(least) + 1;
            cells.clone().map(|cell| least + random(seed + salt, cell, bound)).collect()
        };
        Self {
            directions: Grid::from_vec(heights.width(), heights.height(), directions),
            weights: bytemuck::cast_vec(values(1, -MOST, MOST)),
            ramps: [
                [values(2, 0, 9), values(3, -500, 500), values(4, 1 << 24, 1 << 25)],
                [values(5, 0, MOST), values(6, -MOST, 0), values(7, 0, MOST)],
            ],
            name,
            heights,
        }
    }

    fn by_twins(&self) -> Answers {
        let routed = twins::route(&self.heights, &self.directions);
        assert!(!routed.cells().contains(&PIT));
        Answers {
            unrouted_flow: twins::accumulate(&self.directions, &vec![1; self.weights.len()]),
            filled: twins::priority_flood(&self.heights, &self.directions),
            sums: twins::accumulate(&routed, &self.weights),
            climbed: self.ramps.each_ref().map(|ramps| twins::climb(&routed, ramps)),
            routed: routed.into_vec(),
        }
    }

    fn on_cpu(&self, router: &mut HollowRouter, tree: &mut FlowTree) -> Answers {
        let cells = self.weights.len();
        let (mut unrouted_flow, mut sums) = (vec![7; cells], vec![7; cells]);
        let (mut routed, mut filled) = (self.directions.clone(), vec![7; cells]);
        tree.rebuild(&routed);
        tree.accumulate(None, &mut unrouted_flow);
        router.route(self.heights.cells(), &mut routed, Some(&mut filled));
        tree.rebuild(&routed);
        tree.accumulate(Some(&self.weights), &mut sums);
        let climbed = self.ramps.each_ref().map(|[rise, low, high]| {
            let mut heights = vec![7; cells];
            tree.climb(rise, low, high, &mut heights);
            heights
        });
        Answers { unrouted_flow, routed: routed.into_vec(), filled, sums, climbed }
    }

    fn on_gpu(&self, device: &mut Device) -> Answers {
        let (size, cells) = ([self.heights.width(), self.heights.height()], self.weights.len());
        let codes: Vec<u32> = self.directions.cells().iter().map(|&code| code.into()).collect();
        let (directions, heights) = (device.buffer(&codes), device.buffer(self.heights.cells()));
        let (weights, out) = (device.buffer(&self.weights), device.buffer(&self.weights));
        let ramps = self.ramps.each_ref().map(|all| all.each_ref().map(|one| device.buffer(one)));
        let Device { recorder, flow } = device;

        let mut answers = Answers::default();
        flow.accumulate(recorder, size, &directions, None, &out).unwrap();
        answers.unrouted_flow = recorder.read(&out, cells).unwrap();
        flow.route_hollows(recorder, size, &heights, &directions, Some(&out)).unwrap();
        answers.filled = recorder.read(&out, cells).unwrap();
        let codes: Vec<u32> = recorder.read(&directions, cells).unwrap();
        answers.routed = codes.into_iter().map(|code| code.try_into().unwrap()).collect();
        flow.accumulate(recorder, size, &directions, Some(&weights), &out).unwrap();
        answers.sums = recorder.read(&out, cells).unwrap();
        answers.climbed = ramps.each_ref().map(|[rise, low, high]| {
            flow.climb(recorder, size, &directions, Climb { rise, low, high }, &out).unwrap();
            recorder.read(&out, cells).unwrap()
        });
        recorder.finish().unwrap();
        answers
    }

    fn compare(&self, found: &Answers, expected: &Answers) {
        let what = |part: &str| format!("{part} of {}", self.name);
        assert_cells(&found.unrouted_flow, &expected.unrouted_flow, &what("flow into pits"));
        assert_cells(&found.routed, &expected.routed, &what("directions"));
        assert_cells(&found.filled, &expected.filled, &what("fill"));
        assert_cells(&found.sums, &expected.sums, &what("sums"));
        assert_cells(&found.climbed[0], &expected.climbed[0], &what("loose climb"));
        assert_cells(&found.climbed[1], &expected.climbed[1], &what("extreme climb"));
    }
}

fn cases(grounds: Vec<(String, Grid<i32>)>) -> impl Iterator<Item = Case> {
    grounds.into_iter().enumerate().map(|(index, ground)| Case::new(index, ground))
}

fn compare_paths(size: [usize; 2]) {
    let mut device = Device::lock();
    for case in cases(grounds::of_every_kind(size)) {
        let expected = case.on_cpu(&mut HollowRouter::default(), &mut FlowTree::default());
        case.compare(&case.on_gpu(&mut device), &expected);
    }
}

#[test]
fn the_cpu_agrees_with_the_twins_on_any_thread_count() {
    with_each_thread_count(|| {
        let (mut router, mut tree) = Default::default();
        // Backwards too, so that scratch memory is larger than the grid, and dirty.
        let grounds = [grounds::small(), grounds::small().into_iter().rev().collect()].concat();
        for case in cases(grounds) {
            case.compare(&case.on_cpu(&mut router, &mut tree), &case.by_twins());
        }
    });
}

#[test]
fn the_gpu_agrees_with_the_twins() {
    let mut device = Device::lock();
    for case in cases(grounds::small()) {
        case.compare(&case.on_gpu(&mut device), &case.by_twins());
    }
}

#[test]
fn the_paths_agree_on_rivers_longer_than_a_software_adapter_will_loop() {
    compare_paths([383, 401]);
}

#[test]
fn the_paths_agree_on_the_longest_thin_grids() {
    compare_paths([8192, 3]);
    compare_paths([4, 8192]);
}

#[test]
fn the_paths_agree_on_grids_as_large_as_the_adapter_does_quickly() {
    let is_software = Device::lock().recorder.gpu().is_software();
    // Just below 2^17 cells, the last workgroup of the spanning tree has the most left to do.
    let sizes: &[_] = if is_software { &[[362, 362]] } else { &[[1024, 1024], [2049, 2047]] };
    sizes.iter().copied().for_each(compare_paths);
}

#[test]
fn an_erosion_step_on_a_small_grid_takes_few_dispatches() {
    let (mut device, size) = (Device::lock(), [257, 257]);
    let [heights, directions, out] =
        [0, OUTLET.into(), 0].map(|all: u32| device.buffer(&[all; 257 * 257]));
    let Device { recorder, flow } = &mut *device;
    let before = recorder.dispatches();
    flow.route_hollows(recorder, size, &heights, &directions, None).unwrap();
    flow.accumulate(recorder, size, &directions, None, &out).unwrap();
    let climb = Climb { rise: &heights, low: &heights, high: &heights };
    flow.climb(recorder, size, &directions, climb, &out).unwrap();
    assert!(recorder.dispatches() - before < 30);
    recorder.discard();
}
