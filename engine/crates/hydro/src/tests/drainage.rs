//! The drainage stage.

use bytemuck::cast_slice;
use landloom_base::Grid;

use super::{Device, assert_cells, grounds, twins, with_each_thread_count};
use crate::direction::{OUTLET, PIT, STEPS};
use crate::{DrainageRules, Drained, drain};

const DRY: DrainageRules = DrainageRules {
    spacing_m: [30.0, 30.0],
    sea_level_m: None,
    min_lake_depth_m: 0.0,
    min_lake_samples: 1,
};

fn on_gpu(ground_m: &Grid<f32>, rules: &DrainageRules) -> Drained {
    let mut device = Device::lock();
    let (size, buffer) = ([ground_m.width(), ground_m.height()], device.buffer(ground_m.cells()));
    let Device { recorder, flow } = &mut *device;
    let drained = flow.drain(recorder, size, &buffer, rules).unwrap();
    recorder.finish().unwrap();
    drained
}

/// The CPU's answer, once the GPU has given the same bits.
fn on_both(ground_m: &Grid<f32>, rules: &DrainageRules, name: &str) -> Drained {
    let drained = drain(ground_m, rules);
    compare(&on_gpu(ground_m, rules), &drained, name);
    drained
}

fn compare(found: &Drained, expected: &Drained, name: &str) {
    let what = |part: &str| format!("{part} of {name}");
    let bits = |grid: &Grid<f32>| cast_slice::<f32, u32>(grid.cells()).to_vec();
    assert_cells(&bits(&found.filled_m), &bits(&expected.filled_m), &what("fill"));
    assert_cells(found.direction.cells(), expected.direction.cells(), &what("directions"));
    assert_cells(found.flow.cells(), expected.flow.cells(), &what("flow"));
    assert_cells(&bits(&found.water_m), &bits(&expected.water_m), &what("water"));
    assert_eq!(found.lakes, expected.lakes, "{}", what("lakes"));
}

fn map<T: Copy, U>(grid: &Grid<T>, convert: impl Fn(T) -> U) -> Grid<U> {
    Grid::from_fn(grid.width(), grid.height(), |x, y| convert(grid[(x, y)]))
}

fn descend(heights: &Grid<i32>, [x_m, z_m]: [f64; 2], directions: &mut Grid<u8>) {
    for (cell, way) in directions.cells_mut().iter_mut().enumerate() {
        let mut steepest = 0.0;
        for (code, other) in twins::around(heights, cell) {
            let [right, down] = STEPS[usize::from(code)];
            let drop = f64::from(heights.cells()[cell] - heights.cells()[other]);
            let slope = drop / (right as f64 * x_m).hypot(down as f64 * z_m);
            if slope > steepest && *way != OUTLET {
                (steepest, *way) = (slope, code);
            }
        }
    }
}

/// The stage, by the twins, for heights in whole metres.
fn by_twins(ground: &Grid<i32>, rules: &DrainageRules) -> Drained {
    let (width, height, heights) = (ground.width(), ground.height(), ground.cells());
    let on_border = |cell| twins::on_border(ground, cell);
    let mut water_m = map(ground, |_| f32::NAN);
    let mut direction =
        Grid::from_fn(width, height, |x, y| if on_border(y * width + x) { OUTLET } else { PIT });
    if let Some(level_m) = rules.sea_level_m {
        let low = twins::regions(ground, |cell| (heights[cell] as f32) < level_m).into_iter();
        for cell in low.filter(|region| region.iter().copied().any(on_border)).flatten() {
            (water_m.cells_mut()[cell], direction.cells_mut()[cell]) = (level_m, OUTLET);
        }
    }
    let filled = Grid::from_vec(width, height, twins::priority_flood(ground, &direction));
    descend(ground, rules.spacing_m, &mut direction);
    direction = twins::route(ground, &direction);
    descend(&filled, rules.spacing_m, &mut direction);

    let depth = |cell: usize| filled.cells()[cell] - heights[cell];
    let mut lakes = twins::regions(ground, |cell| depth(cell) > 0);
    lakes.retain(|lake| lake.len() >= rules.min_lake_samples as usize);
    lakes.retain(|lake| lake.iter().any(|&cell| depth(cell) as f32 >= rules.min_lake_depth_m));
    for &cell in lakes.iter().flatten() {
        water_m.cells_mut()[cell] = filled.cells()[cell] as f32;
    }
    let flow =
        Grid::from_vec(width, height, twins::accumulate(&direction, &vec![1; heights.len()]));
    let filled_m = map(&filled, |level| level as f32);
    Drained { filled_m, direction, flow, water_m, lakes: lakes.len() }
}

/// Each small ground with no sea and with one. Heights are few, so no two slopes are nearly equal.
fn for_each_case(check: impl Fn(&Grid<f32>, &DrainageRules, &Drained, &str)) {
    let coast = DrainageRules {
        spacing_m: [71.0, 92.5],
        sea_level_m: Some(-1.0),
        min_lake_depth_m: 2.0,
        min_lake_samples: 3,
    };
    for (name, ground) in grounds::small() {
        let ground = map(&ground, |height| height % 1000);
        for rules in [DRY, coast] {
            let name = format!("{name}, sea {:?}", rules.sea_level_m);
            check(&map(&ground, |height| height as f32), &rules, &by_twins(&ground, &rules), &name);
        }
    }
}

fn assert_flow_is_conserved(drained: &Drained) {
    let cells = drained.flow.cells().iter().zip(drained.direction.cells());
    let out: u32 = cells.filter(|(_, code)| **code == OUTLET).map(|(flow, _)| flow).sum();
    assert_eq!(out as usize, drained.flow.cells().len());
}

#[test]
fn the_cpu_agrees_with_the_twins_on_any_thread_count() {
    with_each_thread_count(|| {
        for_each_case(|ground_m, rules, expected, name| {
            compare(&drain(ground_m, rules), expected, name);
            assert_flow_is_conserved(expected);
        });
    });
}

#[test]
fn the_gpu_agrees_with_the_twins() {
    for_each_case(|ground_m, rules, expected, name| {
        compare(&on_gpu(ground_m, rules), expected, name)
    });
}

#[test]
fn inland_ground_below_sea_level_is_a_lake_and_not_the_sea() {
    let profile_m = [-5.0, -1.0, 2.0, -3.0, 1.0, 9.0];
    let ground_m = Grid::from_fn(6, 3, |x, y| if y == 1 { profile_m[x] } else { 9.0 });
    let drained = on_both(&ground_m, &DrainageRules { sea_level_m: Some(0.0), ..DRY }, "a bar");
    assert_eq!(drained.filled_m.row(1), [-5.0, -1.0, 2.0, 2.0, 2.0, 9.0]);
    assert_eq!(format!("{:?}", drained.water_m.row(1)), "[0.0, 0.0, NaN, 2.0, 2.0, NaN]");
    assert_eq!(drained.direction.row(1), [OUTLET, OUTLET, 4, 4, 4, OUTLET]);
    assert_eq!(drained.flow.row(1), [1, 4, 3, 2, 1, 1]);
    assert_eq!(drained.lakes, 1);
}

#[test]
fn a_world_that_is_all_sea_has_no_rivers() {
    let ground_m = map(&grounds::hills([70, 45], 1), |height| height as f32);
    let drained = on_both(&ground_m, &DrainageRules { sea_level_m: Some(5e3), ..DRY }, "sea");
    assert_eq!(drained.filled_m, ground_m);
    assert!(drained.flow.cells().iter().all(|&flow| flow == 1));
    assert!(drained.water_m.cells().iter().all(|&water_m| water_m == 5e3));
}

#[test]
fn the_paths_agree_on_denormals_both_zeros_and_huge_heights() {
    let odd_m = [0.0, -0.0, 1e-45, -1e-45, 3e-39, 2e-38, -1e-30, 1e-25, 0.1, 0.3, -1e30, 1e30];
    let ground_m = map(&grounds::noise([61, 47], 5, 12), |index| odd_m[(index + 6) as usize]);
    for sea_level_m in [None, Some(-0.0), Some(1e-40)] {
        let rules = DrainageRules { sea_level_m, min_lake_depth_m: 1e-40, ..DRY };
        assert_flow_is_conserved(&on_both(&ground_m, &rules, "odd floats"));
    }
}

#[test]
#[ignore = "needs LANDLOOM_TEST_DATA"]
fn the_fill_of_real_land_is_the_one_that_richdem_gives() {
    let folder = std::env::var_os("LANDLOOM_TEST_DATA").expect("LANDLOOM_TEST_DATA is set");
    let bytes = std::fs::read(std::path::Path::new(&folder).join("tuj513_le.r16")).unwrap();
    let metres = |unit: u16| (347.0 + f32::from(unit) / 65535.0 * (1989.0 - 347.0)).round();
    let heights_m = bytes.as_chunks().0.iter().map(|&pair| metres(u16::from_le_bytes(pair)));
    let ground_m = Grid::from_vec(513, 513, heights_m.collect());

    let drained = on_both(&ground_m, &DRY, "Big Tujunga");
    assert_flow_is_conserved(&drained);
    // The raised cells of RichDEM 2.2's fill, and the 64-bit FNV-1a hash of its bytes.
    let raised = drained.filled_m.cells().iter().zip(ground_m.cells()).filter(|(a, b)| a > b);
    let bytes = drained.filled_m.cells().iter().flat_map(|level_m| level_m.to_le_bytes());
    let hash = bytes.fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    assert_eq!((raised.count(), hash), (1503, 0x7845_025c_21e7_afbe));
}
