//! The wind's shader against its Rust twin, and what both promise.

use std::f32::consts::TAU;

use bytemuck::Zeroable;
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use landloom_base::scramble;
use landloom_flora::Part;
use landloom_sim::{SceneState, WindState};
use wgpu::BufferUsages;

use super::*;
use crate::plants::blocks::Foliage;
use crate::plants::motion::{BatchKey, Motion, STRONGEST, motion_of, strength};
use crate::plants::tally::read_words;
use crate::plumbing::upload;
use crate::uniforms::{CLOCK_WRAP_S, State};

const CANOPY_M: f32 = 16.0;
const MOTIONS: [Motion; 3] = [Motion::Still, Motion::Trunk, Motion::Leaf];

/// One vertex of one plant.
#[derive(Clone, Copy, Debug)]
struct Probe {
    local_m: Vec3,
    canopy_m: f32,
    motion: Motion,
    phase: f32,
}

/// The twin of `sway_m` in `wind.wgsl`.
fn sway_m(foliage: &Foliage, clock_s: f64, probe: Probe) -> Vec3 {
    let Probe { local_m, motion, phase, .. } = probe;
    if motion == Motion::Still {
        return Vec3::ZERO;
    }
    let wave = |per_s: f64, phase: f32| {
        let turns = clock_s * (per_s * CLOCK_WRAP_S).round() / CLOCK_WRAP_S;
        (TAU * (turns.fract() as f32 + phase)).sin()
    };
    let set_m = foliage.canopy_height_m;
    let canopy_m = if set_m > 0.0 { set_m } else { probe.canopy_m }.max(0.5);
    let height = (local_m.y / canopy_m).clamp(0.0, 1.0);
    let strength = foliage.wind_strength * (canopy_m / 12.0).min(1.0).sqrt();
    let (along, aside) = (foliage.wind_direction, foliage.wind_direction.perp());
    let lean = along * (0.68 + 0.28 * wave(0.21, phase)) + aside * 0.2 * wave(0.13, 2.0 * phase);
    let mut moved_m = lean * foliage.lean_m * height * height * strength;
    let mut drop_m = 0.5 * moved_m.length_squared() / local_m.y.max(0.5);
    if motion == Motion::Leaf {
        let freedom = strength * (2.0 * height).min(1.0);
        let swing = wave(0.57, phase + local_m.dot(Vec3::new(0.9, 1.3, 0.7)) / canopy_m);
        let out = (0.3 + 3.0 * local_m.xz().length() / canopy_m).min(1.0);
        let swing_m = foliage.branch_m * freedom * out;
        moved_m += (0.7 * along + 0.4 * aside) * swing * swing_m;
        drop_m += 0.25 * (1.0 + swing) * swing_m;
        let hash = local_m.dot(Vec3::new(0.83, 0.61, 1.07));
        let flutter = along * wave(2.3, phase + hash) + aside * wave(3.1, 1.3 * hash);
        moved_m += 0.7 * foliage.flutter_m * freedom * flutter;
    }
    Vec3::new(moved_m.x, -drop_m, moved_m.y)
}

static PROBE: LazyLock<wgpu::ComputePipeline> = LazyLock::new(|| {
    const SHADER: &str = r#"#include "render/plants/wind.wgsl"
@group(0) @binding(100) var<storage, read_write> probes: array<vec4f>;
@compute @workgroup_size(1)
fn probe(@builtin(workgroup_id) id: vec3u) {
    let at = probes[2u * id.x];
    let rest = probes[2u * id.x + 1u];
    probes[2u * id.x] = vec4f(sway_m(at.xyz, at.w, u32(rest.x), rest.y), 0.0);
}"#;
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("probe.wgsl"), SHADER).unwrap();
    let source = Shaders::with_folder(folder.path()).load("probe.wgsl").unwrap();
    GPU.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &source.module(&GPU).unwrap(),
        entry_point: Some("probe"),
        compilation_options: Default::default(),
        cache: None,
    })
});

/// What the shader makes of each probe at several times, once the twin has agreed.
fn moved(foliage: &Foliage, probes: &[Probe]) -> Vec<(Probe, Vec3)> {
    let mut all = Vec::new();
    // The last is a month into a game.
    for clock_s in [0.0, 1.7, 59.3, 1023.9, 2.6e6] {
        let mut state = SceneState::default();
        state.clock_s = clock_s;
        let words = probes.iter().flat_map(|it| {
            [
                it.local_m.extend(it.canopy_m),
                Vec4::new(f32::from(it.motion as u8), it.phase, 0.0, 0.0),
            ]
        });
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        let buffers = [
            (12, upload::filled(&GPU, "state", &[State::of(&state)], BufferUsages::UNIFORM)),
            (70, upload::filled(&GPU, "foliage", &[*foliage], BufferUsages::UNIFORM)),
            (100, upload::filled(&GPU, "probes", &words.collect::<Vec<_>>(), usage)),
        ];
        let entries = buffers.each_ref().map(|(binding, buffer)| wgpu::BindGroupEntry {
            binding: *binding,
            resource: buffer.as_entire_binding(),
        });
        let layout = &PROBE.get_bind_group_layout(0);
        let descriptor = wgpu::BindGroupDescriptor { label: None, layout, entries: &entries };
        let mut encoder = GPU.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&PROBE);
        pass.set_bind_group(0, &GPU.device.create_bind_group(&descriptor), &[]);
        pass.dispatch_workgroups(probes.len() as u32, 1, 1);
        drop(pass);
        GPU.queue.submit([encoder.finish()]);
        let words = read_words(&GPU, &buffers[2].1).unwrap();
        for (&probe, words) in probes.iter().zip(words.chunks(8)) {
            let in_shader_m = Vec3::from_slice(bytemuck::cast_slice(words));
            let in_twin_m = sway_m(foliage, clock_s, probe);
            assert!(
                in_shader_m.abs_diff_eq(in_twin_m, 2e-3),
                "{in_shader_m} {in_twin_m} {probe:?}"
            );
            all.push((probe, in_shader_m));
        }
    }
    all
}

fn storm() -> Foliage {
    let wind_direction = Vec2::new(0.6, -0.8);
    let (lean_m, branch_m, flutter_m) = (1.1, 0.35, 0.09);
    Foliage { wind_direction, wind_strength: 1.0, lean_m, branch_m, flutter_m, ..Foliage::zeroed() }
}

/// Vertices of every kind of part, between two shares of the canopy's height.
fn probes([low, high]: [f32; 2]) -> Vec<Probe> {
    let random = |seed: u32| (scramble(seed + 1) >> 8) as f32 / (1 << 24) as f32;
    let probe = |index: u32| {
        let [x, y, z, phase] = [0, 1, 2, 3].map(|part| random(4 * index + part));
        let local_m = Vec3::new(x - 0.5, low + (high - low) * y, z - 0.5) * CANOPY_M;
        Probe { local_m, canopy_m: CANOPY_M, motion: MOTIONS[index as usize % 3], phase }
    };
    (0..240).map(probe).collect()
}

fn swaying(all: Vec<(Probe, Vec3)>) -> impl Iterator<Item = (Probe, Vec3)> {
    all.into_iter().filter(|(probe, _)| probe.motion != Motion::Still)
}

#[test]
fn nothing_moves_in_a_calm_or_at_the_base_and_other_things_never_do() {
    let calm = Foliage { wind_strength: 0.0, ..storm() };
    assert!(moved(&calm, &probes([0.0, 1.2])).iter().all(|(_, by)| *by == Vec3::ZERO));
    for base in [[0.0; 2], [-0.1, 0.0]] {
        assert!(moved(&storm(), &probes(base)).iter().all(|(_, by)| *by == Vec3::ZERO));
    }
    for (probe, by_m) in moved(&storm(), &probes([0.1, 1.2])) {
        assert_eq!(by_m == Vec3::ZERO, probe.motion == Motion::Still);
    }
}

#[test]
fn the_strength_follows_the_scenes_wind_unless_swaying_is_off() {
    let mut foliage = Recipe::default().foliage;
    let at = |foliage: &_, speed_m_per_s| {
        let mut wind = WindState::default();
        wind.speed_m_per_s = speed_m_per_s;
        strength(foliage, &wind)
    };
    let [calm, breeze, storm, absurd] = [0.0, 2.0, 18.0, 1e6].map(|speed| at(&foliage, speed));
    assert!(calm == 0.0 && breeze > 0.1 && storm > 3.0 * breeze && absurd <= STRONGEST);
    assert_eq!([f32::NAN, f32::INFINITY].map(|speed| at(&foliage, speed)), [0.0; 2]);
    foliage.enabled = false;
    assert_eq!(at(&foliage, 18.0), 0.0);
}

#[test]
fn the_crown_moves_no_further_than_the_settings_add_up_to() {
    let foliage = Foliage { wind_strength: STRONGEST, ..storm() };
    let most_m = STRONGEST * (foliage.lean_m + foliage.branch_m + foliage.flutter_m);
    let moves = moved(&foliage, &probes([0.9, 3.0]));
    let furthest_m = moves.iter().map(|(_, by)| by.length()).fold(0.0, f32::max);
    assert!((0.7 * most_m..=most_m).contains(&furthest_m), "{furthest_m} of {most_m}");
}

#[test]
fn a_storm_always_bends_a_trunk_downwind_at_mid_height() {
    let moves = swaying(moved(&storm(), &probes([0.5; 2])));
    for (_, by_m) in moves.filter(|(probe, _)| probe.motion == Motion::Trunk) {
        assert!(by_m.xz().dot(storm().wind_direction) > 0.1, "{by_m}");
    }
}

#[test]
fn the_lean_goes_by_the_square_of_the_height_over_a_canopy_of_at_least_half_a_metre() {
    let lean_m = |foliage: &Foliage, height_m: f32, canopy_m| {
        let probe =
            Probe { local_m: Vec3::Y * height_m, canopy_m, motion: Motion::Trunk, phase: 0.3 };
        moved(foliage, &[probe])[1].1.xz().length()
    };
    let top_m = lean_m(&storm(), CANOPY_M, CANOPY_M);
    assert!((lean_m(&storm(), 0.5 * CANOPY_M, CANOPY_M) / top_m - 0.25).abs() < 1e-3);
    assert_eq!(lean_m(&storm(), 0.1, 0.0), lean_m(&storm(), 0.1, 0.5));
    let doubled = Foliage { canopy_height_m: 2.0 * CANOPY_M, ..storm() };
    assert!((lean_m(&doubled, CANOPY_M, CANOPY_M) / top_m - 0.25).abs() < 1e-3);
}

#[test]
fn leaves_swing_and_flutter_and_trunks_do_neither() {
    let leaning = Foliage { branch_m: 0.0, flutter_m: 0.0, ..storm() };
    let probes = probes([0.3, 1.0]);
    let plain = moved(&leaning, &probes);
    for added in [Foliage { branch_m: 0.3, ..leaning }, Foliage { flutter_m: 0.1, ..leaning }] {
        for ((probe, by_m), (_, plain_m)) in moved(&added, &probes).into_iter().zip(&plain) {
            assert_eq!(by_m != *plain_m, probe.motion == Motion::Leaf, "{probe:?}");
        }
    }
}

#[test]
fn no_vertex_rises() {
    let wild = Foliage { wind_strength: STRONGEST, branch_m: 2.0, flutter_m: 0.5, ..storm() };
    let mut probes = probes([-0.1, 1.5]);
    probes.iter_mut().step_by(2).for_each(|probe| probe.canopy_m = 3.0);
    let heights_m: Vec<_> = swaying(moved(&wild, &probes)).map(|(_, by)| by.y).collect();
    assert!(heights_m.iter().all(|&y| y <= 0.0) && heights_m.iter().any(|&y| y < -0.1));
}

/// Bark, leaves, a rock, and a fence's cut-out wire.
fn parts() -> [Part; 4] {
    let any = landloom_flora::grow(&Recipe::default().flora, "oak", 0).unwrap().parts.remove(0);
    [(true, false), (true, true), (false, false), (false, true)].map(|(is_plant, is_cut_out)| {
        let mut part = any.clone();
        (part.is_plant, part.is_cut_out) = (is_plant, is_cut_out);
        part
    })
}

#[test]
fn only_leaves_and_the_wood_of_a_plant_that_has_some_are_classed_as_swaying() {
    use Motion::{Leaf, Still, Trunk};
    let [bark, leaves, rock, wire] = parts();
    let classes = |all: &[&Part], may_sway| {
        let all: Vec<Part> = all.iter().copied().cloned().collect();
        all.iter().map(|part| motion_of(part, &all, may_sway)).collect::<Vec<_>>()
    };
    assert_eq!(classes(&[&bark, &leaves], true), [Trunk, Leaf]);
    assert_eq!(classes(&[&leaves, &bark, &bark], true), [Leaf, Trunk, Trunk]);
    assert_eq!(classes(&[&leaves], true), [Leaf]);
    assert_eq!(classes(&[&bark], true), [Still]);
    assert_eq!(classes(&[&bark, &wire], true), [Still, Still]);
    assert_eq!(classes(&[&rock, &wire, &bark, &leaves], true), [Still, Still, Trunk, Leaf]);
    assert_eq!(classes(&[&bark, &leaves], false), [Still, Still]);

    let shader = include_str!("../../../../../shaders/render/plants/wind.wgsl");
    for motion in MOTIONS {
        let name = format!("{motion:?}").to_uppercase();
        assert!(shader.contains(&format!("const {name} = {}u;", motion as u8)));
    }
}

#[test]
fn parts_of_one_mesh_share_a_batch_only_if_they_are_cut_and_moved_alike() {
    let all = parts();
    let keys = |mesh, may_sway| all.each_ref().map(|part| BatchKey::of(mesh, part, &all, may_sway));
    let distinct = |keys: &[BatchKey]| keys.iter().collect::<std::collections::HashSet<_>>().len();
    assert_eq!(distinct(&keys(0, true)), 4);
    assert_eq!(distinct(&[keys(0, true), keys(1, true)].concat()), 8);
    // As a fence, the same mesh's bark goes with its rock, and its leaves with its wire.
    let ([bark, leaves, rock, wire], as_plant) = (keys(0, false), keys(0, true));
    assert_eq!([bark, leaves], [rock, wire]);
    assert!(as_plant[0] != bark && as_plant[1] != leaves && as_plant[2..] == [rock, wire]);
}
