use bytemuck::{Pod, Zeroable};

use super::transfer::{PIECE_BYTES, RING};
use super::*;
use crate::{Gpu, ShaderSource, Shaders, assert_layout};

const SHADER: &str = r#"
#include "base/dispatch.wgsl"
struct Step { count: u32, add: u32 }
@group(0) @binding(0) var<uniform> params: Step;
@group(0) @binding(1) var<storage> before: array<u32>;
@group(0) @binding(2) var<storage, read_write> after: array<u32>;

@compute @workgroup_size(64)
fn step(@builtin(global_invocation_id) id: vec3u) {
    let index = linear_index(id);
    if index < params.count { after[index] = before[index] * 3u + params.add + index; }
}

@compute @workgroup_size(8, 4)
fn place(@builtin(global_invocation_id) id: vec3u) {
    if id.x < 10u && id.y < 5u { after[id.y * 10u + id.x] = id.y * 100u + id.x; }
}
"#;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Step {
    count: u32,
    add: u32,
}

fn source() -> ShaderSource {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("test.wgsl"), SHADER).unwrap();
    Shaders::with_folder(folder.path()).load("test.wgsl").unwrap()
}

fn set_up(count: usize) -> (Recorder, [Kernel; 2], [wgpu::Buffer; 2]) {
    let gpu = Gpu::open(None).unwrap();
    let kernels = Kernel::compile_all(&gpu, &source(), ["step", "place"]).unwrap();
    let buffers = ["a", "b"].map(|label| storage_buffer::<u32>(&gpu, label, count).unwrap());
    (Recorder::new(&gpu).unwrap(), kernels, buffers)
}

#[test]
fn dispatches_keep_their_order_and_parameters_across_slices() {
    let (mut recorder, [step, _], [mut a, mut b]) = set_up(70);
    let mut expected = [0u32; 70];
    for round in 0..500 {
        let params = Step { count: 70, add: round / 2 };
        recorder.dispatch(&step, 70, &params, &[("after", &b), ("before", &a)]);
        if round % 7 == 0 {
            recorder.copy::<u32>(&b, &a, 70);
        } else {
            std::mem::swap(&mut a, &mut b);
        }
        for (index, value) in (0..).zip(&mut expected) {
            *value = value.wrapping_mul(3).wrapping_add(params.add + index);
        }
    }
    assert_eq!(recorder.read::<u32>(&a, 70).unwrap(), expected);
    recorder.clear(&a);
    assert_eq!(recorder.read::<u32>(&a, 70).unwrap(), [0; 70]);
}

#[test]
fn a_linear_dispatch_passes_the_limit_on_workgroups() {
    let count = 65_536 * 64 + 5;
    let (mut recorder, [step, _], [a, b]) = set_up(count);
    let params = Step { count: count as u32, add: 1 };
    recorder.dispatch(&step, count, &params, &[("before", &a), ("after", &b)]);
    assert!(recorder.read::<u32>(&b, count).unwrap().into_iter().eq(1..=count as u32));
}

#[test]
fn a_rectangle_is_covered_and_timed() {
    let (mut recorder, [_, place], [a, _]) = set_up(50);
    let timed = recorder.start_profile().unwrap();
    for _ in 0..3 {
        recorder.dispatch_2d(&place, [10, 5], &(), &[("after", &a)]);
    }
    let expected: Vec<u32> = (0..50).map(|cell| cell / 10 * 100 + cell % 10).collect();
    assert_eq!(recorder.read::<u32>(&a, 50).unwrap(), expected);
    let times = recorder.take_profile().unwrap();
    let counts: Vec<_> = times.iter().map(|time| (time.kernel.as_str(), time.dispatches)).collect();
    assert_eq!(counts, Vec::from_iter(timed.then_some(("test.wgsl:place", 3))));
}

#[test]
fn bytes_of_any_length_come_back_as_they_went() {
    let most = (RING + 1) * PIECE_BYTES + 3;
    let (mut recorder, _, [a, _]) = set_up(most.div_ceil(4));
    for length in [0, 5, 300_001, most, 2] {
        let period: Vec<u8> = (0..251).map(|byte| byte ^ length as u8).collect();
        let bytes = &period.repeat(length / 251 + 1)[..length];
        recorder.upload(&a, bytes).unwrap();
        assert!(recorder.read::<u8>(&a, length).unwrap() == bytes, "{length} bytes");
    }
}

#[test]
fn a_kernel_that_does_not_fit_its_driver_is_named_and_the_recorder_recovers() {
    let (mut recorder, [step, _], [a, b]) = set_up(4);
    let missing = Kernel::compile(recorder.gpu(), &source(), "absent").unwrap_err();
    assert_eq!(missing.to_string(), "test.wgsl:absent: there is no such compute entry point");

    let params = Step { count: 4, add: 1 };
    recorder.dispatch(&step, 4, &params, &[("after", &b)]);
    let error = recorder.finish().unwrap_err();
    assert_eq!(error.to_string(), "test.wgsl:step: there is no buffer `before`");
    recorder.dispatch(&step, 4, &0u32, &[("before", &a), ("after", &b)]);
    let error = recorder.finish().unwrap_err();
    assert_eq!(error.to_string(), "test.wgsl:step: its uniform has 8 bytes, not 4");
    recorder.dispatch(&step, 4, &params, &[("before", &a), ("after", &a)]);
    assert!(matches!(recorder.finish(), Err(ComputeError::Refused(_))));

    recorder.dispatch(&step, 4, &params, &[("before", &a), ("after", &b)]);
    assert_eq!(recorder.read::<u32>(&b, 4).unwrap(), [1, 2, 3, 4]);
}

#[test]
fn discarded_work_never_runs() {
    let (mut recorder, [step, _], [a, b]) = set_up(4);
    recorder.dispatch(&step, 4, &Step { count: 4, add: 1 }, &[("before", &a), ("after", &b)]);
    recorder.discard();
    assert_eq!(recorder.read::<u32>(&b, 4).unwrap(), [0; 4]);
}

#[test]
fn an_oversized_buffer_and_a_dead_device_are_errors() {
    let (mut recorder, _, [a, _]) = set_up(4);
    let oversized = storage_buffer::<u64>(recorder.gpu(), "huge", usize::MAX);
    assert!(matches!(oversized, Err(ComputeError::OverLimit { .. })));
    recorder.gpu().device.destroy();
    assert!(recorder.read::<u32>(&a, 4).is_err());
}

#[test]
fn scratch_is_kept_until_it_is_too_small() {
    let gpu = Gpu::open(None).unwrap();
    let mut scratch = Scratch::default();
    let first = scratch.reserve::<u32>(&gpu, "scratch", 10).unwrap();
    assert_eq!(scratch.reserve::<u8>(&gpu, "scratch", 40).unwrap(), first);
    assert_eq!(scratch.reserve::<u32>(&gpu, "scratch", 11).unwrap().size(), 44);
}

#[test]
fn a_layout_check_notices_swapped_fields() {
    assert_layout!(&source(), Step { count, add });
    assert!(check_layout(&source(), "Step", 8, &[("add", 0), ("count", 4)]).is_err());
}
