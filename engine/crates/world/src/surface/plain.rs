//! The fine detail an octave at a time: the twin that the vectorised one is held to.

use std::sync::Arc;

use glam::{DVec2, Vec2};
use landloom_base::maths::mulberry32;
use landloom_base::{Grid, Key, Layout, scramble};

use super::spline::Span;
use crate::{Detail, Distances, Ground, River, RiverEnd, RiverPoint, Waters, World};

const FINEST_M: f64 = 3.0;
const MOST_OCTAVES: u32 = 10;
const LEVEL_RELIEF: f32 = 0.014;
const CLIFF_RELIEF: f32 = 0.1;

fn detail_at(detail: Detail, ground: &Ground, x_m: f64, z_m: f64, footprint_m: f64) -> f64 {
    let mut octaves = octaves(&ground.layout, footprint_m).peekable();
    if detail.amount == 0.0 || octaves.peek().is_none() {
        return 0.0;
    }
    let spans = ground.spans(x_m, z_m);
    let rise = ground.rise(&spans).as_vec2();
    let slope = rise.length();
    let bare = 1.0 - 0.8 * sediment(ground, &spans);
    let steep = ease((slope - 0.1) * 1.1) * bare;
    let contour = rise.perp() / (slope + 0.05);

    let mut sum_m = 0.0;
    for (octave, step_m, height_m) in octaves {
        let turn = TURNS[octave as usize % TURNS.len()];
        let point = turn.rotate(DVec2::new(x_m, z_m)) / step_m;
        let seed = scramble(detail.seed ^ scramble(octave + 1));
        let [hummock, rib] = lattice(point, turn.as_vec2().rotate(contour), seed);
        let ribbed = steep * [0.0, 0.35, 0.7][octave.min(2) as usize];
        sum_m += (hummock + (rib - hummock) * ribbed) * height_m;
    }
    let level = LEVEL_RELIEF * (0.4 + 0.6 * bare);
    f64::from(sum_m * detail.amount * (level + (CLIFF_RELIEF - level) * steep))
}

const TURNS: [DVec2; 3] = [DVec2::new(0.8, 0.6), DVec2::new(0.28, 0.96), DVec2::new(0.96, 0.28)];

fn octaves(layout: &Layout, footprint_m: f64) -> impl Iterator<Item = (u32, f64, f32)> {
    let spacing_m = layout.spacing_m[0].max(layout.spacing_m[1]);
    let steps_m = (0..MOST_OCTAVES).map(|octave| (octave, FINEST_M * f64::from(1 << octave)));
    let below_grid = steps_m.take_while(move |&(_, step_m)| step_m < 4.0 * spacing_m);
    below_grid.filter_map(move |(octave, step_m)| {
        let fine_enough = ease((4.0 - step_m / spacing_m) as f32 / 3.0);
        let resolved = ease((2.0 - 3.0 * footprint_m / step_m) as f32);
        let gain = [0.5, 0.75, 1.0][octave.min(2) as usize];
        (resolved > 0.0).then_some((octave, step_m, step_m as f32 * gain * fine_enough * resolved))
    })
}

fn lattice(point: DVec2, contour: Vec2, seed: u32) -> [f32; 2] {
    let corner = point.floor();
    let within = (point - corner).as_vec2();
    let fade = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    let (mut hummock, mut rib) = (0.0, 0.0);
    for (east, south) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        let column = ((corner.x as i32).wrapping_add(east) as u32).wrapping_mul(0x1e37_79b1);
        let row = ((corner.y as i32).wrapping_add(south) as u32).wrapping_mul(0x65eb_ca77);
        let hash = scramble(column ^ row ^ seed);
        let random = Vec2::new((hash & 0xffff) as f32, (hash >> 16) as f32) / 32_767.5 - 1.0;
        let side = Vec2::new(east as f32, south as f32);
        let weight = (1.0 - side - fade).abs().element_product();
        hummock += weight * random.dot(within - side);
        let turns = 0.8 * contour.dot(within - side + 0.6 * random);
        let from_crest = (turns - (turns + 0.5).floor()).abs();
        rib += weight * (0.5 - ease(2.0 * from_crest));
    }
    [hummock, rib]
}

fn sediment(ground: &Ground, [columns, rows]: &[Span; 2]) -> f32 {
    let Some(cover) = &ground.sediment else { return 0.0 };
    let mix = |[from, to]: [f32; 2], span: &Span| from + (to - from) * ease(span.fraction as f32);
    let along = |row| mix([1, 2].map(|tap| cover[(columns.indices[tap], row)].into()), columns);
    mix([1, 2].map(|tap| along(rows.indices[tap])), rows) / 255.0
}

fn ease(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

#[test]
fn the_surface_has_the_bits_of_its_plain_twin_on_any_grid_and_footprint() {
    let mut random = mulberry32(11);
    // From no octave at all to every one.
    for spacing_m in [0.5, 0.75, 2.0, 12.0, 15.64, 190.0, 200.0, 9000.0] {
        let layout = Layout::new(9, 7, [spacing_m, 0.8 * spacing_m]);
        let heights = Grid::from_fn(9, 7, |_, _| random.between(0.0, 2.0 * spacing_m) as f32);
        let mut ground = Ground::new(Key::builder("rough").finish(), layout, heights);
        ground.sediment = Some(Grid::from_fn(9, 7, |_, _| random.next_u32() as u8));
        let detail = Detail::new(random.next_u32(), 1.3);
        let world = World { detail, ..World::new(Arc::new(ground)) };
        let mut places_m = vec![DVec2::ZERO, DVec2::new(-3e12, 7e13)];
        let mut side_m = || random.between(-5.0, 5.0) * spacing_m;
        places_m.extend((0..999).map(|_| DVec2::new(side_m(), side_m())));
        for (&DVec2 { x, y: z }, batched_m) in places_m.iter().zip(world.heights_at(&places_m)) {
            assert_eq!(batched_m.to_bits(), world.height_at(x, z).to_bits());
            for footprint_m in [0.0, 1.7, 2.0, 9.0, 64.0, 700.0, -1.0, f64::INFINITY, f64::NAN] {
                let plain_m = world.ground.spline_at(x, z)
                    + detail_at(detail, &world.ground, x, z, footprint_m);
                let fast_m = world.surface_at(x, z, footprint_m);
                assert_eq!(fast_m.to_bits(), plain_m.to_bits(), "{spacing_m} {footprint_m}");
            }
        }
    }
}

#[test]
fn passing_over_inland_places_and_sorting_a_batch_change_no_bit() {
    let (key, layout) = (Key::builder("coast").finish(), Layout::new(90, 71, [10.0, 13.0]));
    let mut random = mulberry32(12);
    let heights = Grid::from_fn(90, 71, |_, _| random.between(0.0, 9.0) as f32);
    let shore = Grid::from_fn(90, 71, |x, z| 7.0 * (x + z) as f32 - 300.0);
    let point = |step: i32| RiverPoint {
        place_m: DVec2::new(f64::from(step) * 9.0, 200.0 + f64::from(step * step) * 0.1),
        width_m: 8.0,
        depth_m: 1.0,
        reach_m: 11.0,
        ..RiverPoint::default()
    };
    let rivers = vec![River::new((-50..50).map(point).collect(), None, RiverEnd::Edge)];
    let distances = Distances::new([shore, heights.clone(), heights.clone(), heights.clone()]);
    let waters = Arc::new(Waters::new(key, layout, rivers, Vec::new(), distances, 9.0));
    let ground = Arc::new(Ground::new(key, layout, heights));
    let world =
        World { detail: Detail::new(1, 1.0), waters: Some(waters.clone()), ..World::new(ground) };

    let mut side_m = || random.between(-500.0, 500.0);
    let places_m: Vec<_> = (0..40_000).map(|_| DVec2::new(side_m(), side_m())).collect();
    for (&DVec2 { x, y: z }, batched_m) in places_m.iter().zip(world.heights_at(&places_m)) {
        let spline_m = world.ground.spline_at(x, z);
        let detail_m = detail_at(world.detail, &world.ground, x, z, 0.0);
        let plain_m = waters.carve(x, z, 0.0, spline_m + waters.calmed(x, z, spline_m, detail_m));
        assert_eq!([batched_m, world.height_at(x, z)].map(f64::to_bits), [plain_m.to_bits(); 2]);
    }
    let inland = places_m.iter().filter(|&&place_m| !waters.may_shape(place_m)).count();
    assert!((20_000..36_000).contains(&inland), "{inland}");
    assert!(
        world.heights_at(&[DVec2::NAN, DVec2::INFINITY].repeat(5000)).iter().all(|m| m.is_nan())
    );
}
