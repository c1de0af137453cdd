//! Properties of tiles and of the cache, over seeded worlds and flights.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::{DVec2, DVec3, IVec2};
use landloom_base::{Grid, Key, Layout, scramble};
use landloom_world::{Detail, Ground, World};

use crate::hex::Hex;
use crate::streamer::{EVICTION_SHARE, TILES_A_FRAME, page_index};
use crate::tile::{Tile, half_float};
use crate::*;

fn share(seed: u32) -> f64 {
    f64::from(scramble(seed)) / f64::from(u32::MAX)
}

fn world_of(seed: u32, layout: Layout, height_m: impl Fn(f64, f64) -> f64) -> World {
    let grid = Grid::from_fn(layout.width, layout.height, |column, row| {
        let [x, z] = layout.world_from_grid([column as f64, row as f64]);
        height_m(x, z) as f32
    });
    let key = Key::builder("test").floats(grid.cells()).finish();
    let mut world = World::new(Arc::new(Ground::new(key, layout, grid)));
    world.detail = Detail::new(seed, 1.0);
    world
}

/// Steep hills, on a grid whose cells are not square.
fn hills(seed: u32) -> World {
    let spacing_m = [8.0 + 20.0 * share(seed), 8.0 + 20.0 * share(seed + 99)];
    world_of(seed, Layout::new(90, 70, spacing_m), |x, z| {
        60.0 * (x / 70.0).sin() * (z / 90.0).cos()
    })
}

fn float_of(half: u16) -> f64 {
    let (exponent, fraction) = (i32::from(half >> 10) & 31, f64::from(half & 1023) / 1024.0);
    let size = if exponent == 0 { 0.0 } else { (1.0 + fraction) * 2_f64.powi(exponent - 15) };
    if half >> 15 == 1 { -size } else { size }
}

/// A streamer, and the slots that it has filled.
struct Rig {
    world: World,
    bounds: Bounds,
    rings: Rings,
    streamer: Streamer,
    slots: HashMap<usize, Vec<Texel>>,
    /// Nothing west of this can be seen.
    west_m: f64,
}

impl Rig {
    fn new(world: World, slots: usize) -> Self {
        Self {
            bounds: Bounds::of(&world.ground.height_m),
            rings: Rings::new(&world.ground.layout, 100.0, 1.0, slots),
            streamer: Streamer::new(slots),
            slots: HashMap::new(),
            west_m: f64::MIN,
            world,
        }
    }

    /// A frame from eye height.
    fn frame(&mut self, at: DVec2, pace: Pace) -> StreamStats {
        let view = Viewpoint {
            world: &self.world,
            bounds: &self.bounds,
            rings: self.rings,
            eye: DVec3::new(at.x, self.world.height_at(at.x, at.y) + 1.7, at.y),
            may_see: &|_, high| high.x >= self.west_m,
            looks_around: true,
        };
        let mut store = |slot, texels: &[Texel]| drop(self.slots.insert(slot, texels.to_vec()));
        self.streamer.update(&view, pace, &mut store)
    }

    fn pages(&self) -> impl Iterator<Item = u32> {
        self.streamer.pages().iter().copied().filter(|&page| page != 0)
    }

    /// The page of the hex that holds a place.
    fn page_at(&self, ring: usize, at: DVec2) -> u32 {
        let cell = DVec2::from(self.world.ground.layout.grid_from_world(at.into()));
        self.streamer.pages()
            [page_index(ring, nearest_hexes(cell / self.rings.step_cells(ring))[0])]
    }
}

/// The hexes round a point of the lattice, nearest first, by brute force.
fn nearest_hexes(point: DVec2) -> Vec<Hex> {
    let regular = DVec2::new(1.0 / 52.0, 0.75_f64.sqrt() / 45.0);
    let away = |hex: &Hex| ((hex.centre().as_dvec2() - point) * regular).length();
    let mut hexes: Vec<_> = Hex::covering(point - 60.0, point + 60.0).collect();
    hexes.sort_by(|a, b| away(a).total_cmp(&away(b)));
    hexes
}

/// What the GPU reads from a tile at a point of the lattice.
fn interpolated(tile: &Tile, hex: Hex, point: DVec2) -> [f64; 4] {
    let middle = IVec2::from(TILE_TEXELS.map(|texels| texels as i32 / 2));
    let (corner, within) = (point.floor().as_ivec2() - hex.centre() + middle, point.fract_gl());
    let mut sum = [f64::from(tile.base_m), 0.0, 0.0, 0.0];
    for side in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
        let weight = (1.0 - side.as_dvec2() - within).abs().element_product();
        let texel = corner + side;
        let texel = tile.texels[texel.y as usize * TILE_TEXELS[0] + texel.x as usize];
        sum = std::array::from_fn(|channel| sum[channel] + weight * float_of(texel[channel]));
    }
    sum
}

#[test]
fn half_floats_round_to_the_nearest() {
    assert_eq!([1.0, -2.5, 0.0, 1e9].map(half_float), [0x3c00, 0xc100, 0, 0x7bff]);
    for seed in 0..2000 {
        let value = (1e4_f64.powf(2.0 * share(seed) - 1.0) as f32).copysign(seed as f32 - 999.5);
        let miss = float_of(half_float(value)) / f64::from(value) - 1.0;
        assert!(miss.abs() <= 1.0 / 2048.0, "{value}");
    }
}

#[test]
fn neighbouring_tiles_agree_all_along_their_border() {
    for seed in 0..12 {
        let world = hills(seed);
        let rings = Rings::new(&world.ground.layout, 1.0, 1.0, 0);
        let step_cells = rings.step_cells(seed as usize % 6);
        let cell = DVec2::new(89.0 * share(seed + 7), 69.0 * share(seed + 8));
        let hex = nearest_hexes(cell / step_cells)[0];
        let tile = Tile::make(&world, step_cells, hex);
        let corners = [(0, -30), (26, -15), (26, 15), (0, 30), (-26, 15), (-26, -15), (0, -30)];
        for side in corners.map(|corner| (hex.centre() + IVec2::from(corner)).as_dvec2()).windows(2)
        {
            let across = nearest_hexes(side[0] + side[1] - hex.centre().as_dvec2())[0];
            let neighbour = Tile::make(&world, step_cells, across);
            assert_ne!(across, hex);
            for along in 0..=97 {
                let point = side[0].lerp(side[1], f64::from(along) / 97.0);
                let ours = interpolated(&tile, hex, point);
                let theirs = interpolated(&neighbour, across, point);
                assert!((ours[0] - theirs[0]).abs() < 0.004, "seed {seed} at {point}");
                assert_eq!(ours[1..], theirs[1..], "seed {seed} at {point}");
            }
        }
    }
}

#[test]
fn a_near_tile_holds_the_height_and_normal_that_queries_give() {
    let mut highest_m: f64 = 0.0;
    for seed in 0..200 {
        let world = hills(seed % 5);
        let (ground, rings) = (&world.ground, Rings::new(&world.ground.layout, 1.0, 1.0, 0));
        assert!(rings.get(0).step_m <= 0.5);
        let cell = DVec2::new(1.0 + 87.0 * share(3 * seed), 1.0 + 67.0 * share(3 * seed + 1));
        let (point, [x, z]) = (cell / rings.near_cells, ground.layout.world_from_grid(cell.into()));
        let hex = nearest_hexes(point)[0];
        let [rise_m, east, south, _] =
            interpolated(&Tile::make(&world, rings.near_cells, hex), hex, point);
        assert!((ground.spline_at(x, z) + rise_m - world.height_at(x, z)).abs() < 0.02);
        let spline = |dx, dz| (ground.spline_at(x + dx, z + dz) - ground.spline_at(x, z)) * 1e3;
        let normal = DVec3::new(-east - spline(1e-3, 0.0), 1.0, -south - spline(0.0, 1e-3));
        assert!(normal.angle_between(world.normal_at(x, z)) < 0.05, "seed {seed}");
        highest_m = highest_m.max(rise_m.abs());
    }
    assert!(highest_m > 0.5, "{highest_m} m");
}

#[test]
fn any_flight_keeps_within_the_cache_and_each_frames_budget() {
    for (seed, slots) in [(0, 40), (1, 130), (2, 200)] {
        let (mut rig, mut at, mut made) = (Rig::new(hills(seed), slots), DVec2::ZERO, 0);
        for frame in 0..60 {
            let random = |lane: u32| share(seed * 1000 + frame * 4 + lane) - 0.5;
            at += DVec2::new(random(0), random(1)) * if frame % 20 == 0 { 400.0 } else { 25.0 };
            let live = frame % 5 != 0;
            let stats =
                rig.frame(at, if live { Pace::Live { seconds: 0.02 } } else { Pace::Complete });
            assert!(stats.cached < slots && rig.slots.keys().all(|&slot| slot < slots));
            assert!(if live { stats.stored <= TILES_A_FRAME } else { stats.is_settled() });
            let in_use: HashSet<_> = rig.pages().map(|page| page & 0x3fff).collect();
            assert_eq!(in_use.len(), stats.in_view - stats.waiting, "two tiles share a slot");
            made += stats.stored;
        }
        assert!(made > slots, "the flight never filled {slots} slots");
    }
}

#[test]
fn a_tile_is_kept_until_the_camera_has_moved_the_threshold_distance() {
    let level = world_of(1, Layout::new(65, 65, [16.0, 16.0]), |_, _| 0.0);
    for (part, kept) in [(0.9, true), (1.1, false)] {
        let mut rig = Rig::new(level.clone(), 2000);
        let made = rig.frame(DVec2::ZERO, Pace::Complete).stored;
        let near =
            rig.streamer.pages()[..PAGES_A_SIDE.pow(2)].iter().filter(|&&page| page != 0).count();
        // It looks away, so that it wants nothing.
        rig.west_m = f64::MAX;
        let away = DVec2::X * part * EVICTION_SHARE * rig.rings.get(0).range_m;
        let lost = if kept { 0 } else { near };
        assert_eq!(rig.frame(away, Pace::Complete).cached, made - lost);
        rig.west_m = f64::MIN;
        assert!(near > 0 && rig.frame(DVec2::ZERO, Pace::Complete).stored == lost);
    }
}

#[test]
fn tiles_out_of_view_are_cached_but_not_shown() {
    let mut rig = Rig::new(hills(3), 2000);
    rig.west_m = 0.0;
    let half = rig.frame(DVec2::ZERO, Pace::Complete);
    let range_m = rig.rings.get(3).range_m;
    assert_ne!(rig.page_at(3, DVec2::X * 0.5 * range_m), 0);
    assert_eq!(rig.page_at(3, DVec2::X * -0.8 * range_m), 0);

    let all = Rig::new(hills(3), 2000).frame(DVec2::ZERO, Pace::Complete).in_view;
    while rig.frame(DVec2::ZERO, Pace::Ready).cached < all {
        std::thread::yield_now();
    }
    assert!(rig.pages().count() == half.in_view && half.in_view < all * 3 / 4);
}

#[test]
fn rough_ground_earns_a_longer_range() {
    let layout = Layout::new(257, 257, [8.0, 8.0]);
    let world = world_of(1, layout, |x, z| if x > 0.0 { 12.0 * (z / 12.0).sin() } else { 0.0 });
    let mut rig = Rig::new(world, 2000);
    rig.rings.reach_steps = 400.0;
    let aside = DVec2::Y * 0.9 * rig.rings.get(0).range_m;
    for (x_m, loaded) in [(500.0, true), (-500.0, false)] {
        rig.frame(DVec2::X * x_m, Pace::Complete);
        assert_eq!(rig.page_at(0, DVec2::X * x_m + aside) != 0, loaded);
    }
}

#[test]
fn a_late_tile_fades_in_over_several_frames_however_slow_they_are() {
    let (mut rig, mut shown) = (Rig::new(hills(4), 2000), vec![0]);
    while !rig.frame(DVec2::ZERO, Pace::Live { seconds: 9.0 }).is_settled() {
        shown.push((rig.page_at(0, DVec2::ZERO) >> 14) & 63);
    }
    shown.push((rig.page_at(0, DVec2::ZERO) >> 14) & 63);
    assert!(shown.windows(2).all(|pair| (pair[0]..=pair[0] + 11).contains(&pair[1])), "{shown:?}");
    assert_eq!(shown.last(), Some(&63));
}

#[test]
fn old_detail_stands_in_for_new_but_other_ground_does_not() {
    let mut rig = Rig::new(hills(5), 2000);
    rig.frame(DVec2::ZERO, Pace::Complete);
    let underfoot = |rig: &Rig| rig.slots[&(rig.page_at(0, DVec2::ZERO) as usize & 0x3fff)].clone();
    let old = underfoot(&rig);

    rig.world.detail.amount = 0.5;
    let stats = rig.frame(DVec2::ZERO, Pace::Live { seconds: 0.0 });
    assert!(stats.waiting == stats.in_view && underfoot(&rig) == old);
    rig.frame(DVec2::ZERO, Pace::Complete);
    assert!(underfoot(&rig) != old);

    rig.world = world_of(5, rig.world.ground.layout, |_, _| 0.0);
    rig.frame(DVec2::ZERO, Pace::Live { seconds: 0.0 });
    assert_eq!(rig.pages().count(), 0);
}

#[test]
fn steps_keep_their_size_in_pixels_and_features_thin_out() {
    let layout = Layout::new(1024, 1024, [125.1, 125.1]);
    for focal_length_px in [500.0, 1000.0] {
        let rings: Vec<_> = Rings::new(&layout, focal_length_px, 2.5, 9000).iter().collect();
        for ring in &rings {
            assert!((ring.step_m / ring.range_m * focal_length_px - 2.5).abs() < 1e-9);
        }
        assert!(rings.is_sorted_by(|near, far| near.feature_density >= far.feature_density));
        let (near, far) = (rings[0], rings[rings.len() - 1]);
        assert!(near.feature_density == 1.0 && far.feature_density < 1e-3 && far.range_m > 128e3);
    }
}

#[test]
fn no_ground_is_outside_its_bounds_or_nearer_than_their_distance() {
    let jagged = |x: f64, z: f64| x / 3.0 + 30.0 * share((x * 977.0 + z + 2e6) as u32);
    let ground = world_of(0, Layout::new(150, 70, [6.0, 11.0]), jagged).ground;
    let bounds = Bounds::of(&ground.height_m);
    let eye = DVec3::new(-300.0, 60.0, 40.0);
    let distance_m = bounds.distance_m(&ground.layout, eye);
    assert!(distance_m > 50.0, "{distance_m}");
    for seed in 0..5000 {
        let cell = DVec2::new(149.0 * share(3 * seed), 69.0 * share(3 * seed + 1));
        let [x, z] = ground.layout.world_from_grid(cell.into());
        let (y, reach) = (ground.spline_at(x, z), 12.0 * share(3 * seed + 2).powi(4));
        let [low_m, high_m] = bounds.closely_between(&ground.height_m, cell - reach, cell + reach);
        assert!(
            (low_m..=high_m).contains(&(y as f32))
                && eye.distance(DVec3::new(x, y, z)) >= distance_m
        );
    }
}

#[test]
fn a_float_can_name_every_lattice_point_of_any_world() {
    for spacing_m in [0.001, 0.5, 30.0, 900.0, 40_000.0] {
        let rings = Rings::new(&Layout::new(1001, 3, [spacing_m, 3.0 * spacing_m]), 1e9, 1.0, 9000);
        let last = 1000.0 - rings.near_cells.x;
        assert_eq!(f64::from(last as f32), last, "{spacing_m} m");
        let reach_steps = rings.get(0).range_m / rings.near_m.min_element();
        assert!(reach_steps / f64::from(HEX_ROW_STEPS) + 2.0 < PAGES_A_SIDE as f64 / 2.0);
    }
}
