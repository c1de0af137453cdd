//! A cut through the ground along a line, drawn as a geologist would.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};
use landloom_base::{Grid, scramble};
use landloom_world::{Band, Cave, Column, Layer, Resource, World, nearest_on};

const SKY: [Vec3; 2] = [Vec3::new(0.09, 0.11, 0.15), Vec3::new(0.2, 0.25, 0.31)];
const WATER: Vec3 = Vec3::new(0.25, 0.5, 0.7);
const VOID: Vec3 = Vec3::new(0.05, 0.045, 0.06);
const TURF: Vec3 = Vec3::new(0.5, 0.66, 0.3);
/// Under the floor of the strata.
const UNKNOWN: Vec3 = Vec3::new(0.07, 0.08, 0.09);
/// Samples along each side of a pixel.
const SAMPLES: usize = 2;

/// A section to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cut {
    /// The x and z of its left end and of its right.
    pub ends_m: [DVec2; 2],
    /// How far under the ground it must reach.
    pub depth_m: f64,
    /// Its width and height in pixels.
    pub size: [usize; 2],
    /// The pixels in a thin line.
    pub line_px: f32,
}

/// A drawn section.
pub struct Section {
    /// Its sRGB pixels.
    pub pixels: Grid<[u8; 3]>,
    /// Whether the ground is drawn level, because its relief would dwarf the depth.
    pub is_levelled: bool,
    /// The heights of its lower and upper edges; from the ground, if that is drawn level.
    pub heights_m: [f64; 2],
    /// What may be written on it, the most wanted first.
    pub captions: Vec<Caption>,
}

/// The name of something that a section cuts.
pub struct Caption {
    /// A resource's row, or a cave's name.
    pub name: String,
    /// Where it shows best, as shares of the width and the height.
    pub at: Vec2,
    /// Whether it names a layer or an aquifer, which is wide enough to write on.
    pub is_spread: bool,
    /// How thick it is there, in pixels.
    pub thickness_px: f32,
}

/// A cave's passage under one place.
pub struct Hollow<'a> {
    /// The cave.
    pub cave: &'a Cave,
    /// The depth of its roof and of its floor.
    pub depths_m: [f64; 2],
}

/// The passages under a place whose ground is at `ground_m`.
pub fn hollows(world: &World, place_m: DVec2, ground_m: f64) -> Vec<Hollow<'_>> {
    let caves = world.underground.iter().flat_map(|underground| underground.caves());
    let hollow = |cave: &Cave| {
        let spans = cave.passages.iter().filter_map(|ends| {
            let [a, b] = ends.map(|end| &cave.nodes[end as usize]);
            let (share, offset_m) = nearest_on([a.floor_m.xz(), b.floor_m.xz()], place_m);
            let sizes_m = [a, b].map(|it| DVec2::new(it.width_m.into(), it.height_m.into()));
            let size_m = sizes_m[0].lerp(sizes_m[1], share);
            let arch = 1.0 - 4.0 * offset_m.length_squared() / (size_m.x * size_m.x);
            let floor_m = ground_m - a.floor_m.lerp(b.floor_m, share).y;
            (arch > 0.0 && floor_m > 0.0).then(|| [floor_m - size_m.y * arch.sqrt(), floor_m])
        });
        spans.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    };
    caves.filter_map(|cave| Some(Hollow { cave, depths_m: hollow(cave)? })).collect()
}

/// A resource's sRGB colour, from 0 to 1.
pub fn resource_colour(resource: &Resource) -> Vec3 {
    crate::overlay_classes::srgb(resource.color)
}

/// One upright strip of samples.
struct Strip<'a> {
    place_m: DVec2,
    column: Column<'a>,
    hollows: Vec<Hollow<'a>>,
    /// The depth of the water over the ground.
    flood_m: f64,
    turf: Option<Vec3>,
}

impl Cut {
    /// Draws it; `None` if the world has no resources.
    pub fn draw(&self, world: &World) -> Option<Section> {
        let [width, height] = self.size.map(|side| side.max(1));
        let strip = |index: usize| {
            let share = (index as f64 + 0.5) / (SAMPLES * width) as f64;
            let place_m @ DVec2 { x, y: z } = self.ends_m[0].lerp(self.ends_m[1], share);
            let column = world.column_at(x, z)?;
            let flood_m = world.water_at(x, z).map_or(0.0, |level_m| level_m - column.ground_m);
            let is_green = world.cover_at(x, z).is_some_and(|it| it.foliage + it.trees > 0.15);
            let hollows = hollows(world, place_m, column.ground_m);
            Some(Strip { place_m, column, hollows, flood_m, turf: is_green.then_some(TURF) })
        };
        let strips: Vec<_> = (0..SAMPLES * width).map(strip).collect::<Option<_>>()?;
        let low_m = strips.iter().map(|it| it.column.ground_m).fold(f64::MAX, f64::min);
        let high_m = strips.iter().map(|it| it.column.ground_m + it.flood_m).fold(low_m, f64::max);
        let is_whole = self.depth_m >= world.resources.as_ref()?.floor_m();
        let is_levelled = !is_whole && high_m - low_m > 1.5 * self.depth_m;
        let [low_m, high_m] = if is_levelled { [0.0; 2] } else { [low_m, high_m] };
        let bottom_m = low_m - self.depth_m;
        let top_m = high_m + 0.12 * (high_m - bottom_m);
        let pixel_m = (top_m - bottom_m) / height as f64;
        // The depth of the picture's upper edge.
        let edge_m = |strip: &Strip| if is_levelled { 0.0 } else { strip.column.ground_m } - top_m;

        let line_m = pixel_m * f64::from(self.line_px);
        let pixels = Grid::from_fn(width, height, |x, y| {
            let sample = |index: usize| {
                let (strip, down) = (&strips[SAMPLES * x + index % SAMPLES], index / SAMPLES);
                let row = y as f64 + (down as f64 + 0.5) / SAMPLES as f64;
                let sky = SKY[0].lerp(SKY[1], (2.0 * row / height as f64).min(1.0) as f32);
                let across = x as f32 / self.line_px;
                strip.colour(edge_m(strip) + row * pixel_m, line_m, across).unwrap_or(sky)
            };
            let sum: Vec3 = (0..SAMPLES * SAMPLES).map(sample).sum();
            crate::overlay_classes::bytes(sum / (SAMPLES * SAMPLES) as f32)
        });

        let mut captions: Vec<(f32, Caption)> = Vec::new();
        for (index, strip) in strips.iter().enumerate().step_by(SAMPLES) {
            let across = (index as f32 + 0.5) / strips.len() as f32;
            for (name, is_spread, depths_m) in strip.things() {
                let rows = depths_m.map(|it| ((it - edge_m(strip)) / pixel_m).min(height as f64));
                let thickness_px = (rows[1] - rows[0]) as f32;
                let at = Vec2::new(across, (rows[0] + rows[1]) as f32 / (2 * height) as f32);
                // Words need room on both sides.
                let merit = thickness_px * (14.0 * across.min(1.0 - across) - 0.4).min(1.0);
                let known = captions.iter().position(|(_, it)| it.name == name);
                if merit > known.map_or(0.0, |known| captions[known].0) {
                    known.inspect(|&known| _ = captions.swap_remove(known));
                    let name = name.to_owned();
                    captions.push((merit, Caption { name, at, is_spread, thickness_px }));
                }
            }
        }
        captions.sort_by(|(a, one), (b, other)| {
            one.is_spread.cmp(&other.is_spread).then(b.total_cmp(a))
        });
        let captions = captions.into_iter().map(|(_, caption)| caption).collect();
        Some(Section { pixels, is_levelled, heights_m: [bottom_m, top_m], captions })
    }
}

impl Strip<'_> {
    /// Each thing that it cuts: its name, whether it is spread out, and its depths.
    fn things(&self) -> impl Iterator<Item = (&str, bool, [f64; 2])> {
        let Column { layers, veins, aquifers, .. } = &self.column;
        let layers = layers.iter().map(|it| (&*it.material.name, true, [it.top_m, it.bottom_m]));
        let veins =
            veins.iter().map(|it| (&*it.vein.resource.name, false, [it.top_m, it.bottom_m]));
        let waters = aquifers.iter().map(|it| {
            (&*it.water.name, !it.water.is_channel(), [it.depth_m, it.depth_m + it.thickness_m])
        });
        let hollows = self.hollows.iter().map(|it| (&*it.cave.name, false, it.depths_m));
        hollows.chain(veins).chain(waters).chain(layers)
    }

    /// The colour at a depth, unless that is in the air. `across` counts thin lines from the left.
    fn colour(&self, depth_m: f64, line_m: f64, across: f32) -> Option<Vec3> {
        let lines = |length_m: f64| (length_m / line_m) as f32;
        if depth_m < 0.0 {
            let under = lines(self.flood_m + depth_m);
            let shade = if under < 1.0 { 1.35 } else { 1.0 - 0.4 * (under / 60.0).min(1.0) };
            let turf = self.turf.filter(|_| self.flood_m == 0.0 && lines(-depth_m) < 1.6);
            return turf.or((under > 0.0).then_some(WATER * shade));
        }
        let is_within = |[top_m, bottom_m]: [f64; 2]| (top_m..bottom_m).contains(&depth_m);
        if self.hollows.iter().any(|hollow| is_within(hollow.depths_m)) {
            return Some(VOID);
        }
        let Some(layer) = self.column.layer_at(depth_m) else { return Some(UNKNOWN) };
        let mut colour = resource_colour(layer.material);
        // Rock is held back, so that veins and water stand out.
        colour = colour.lerp(Vec3::splat(colour.element_sum() / 3.0), 0.08) * 0.9;
        colour *= pattern(layer, lines(depth_m - layer.top_m), across);
        for water in &self.column.aquifers {
            let under = lines(depth_m - water.depth_m);
            if is_within([water.depth_m, water.depth_m + water.thickness_m]) {
                let is_table = under < 1.2 && across % 7.0 < 4.5;
                let is_open = is_table || water.water.is_channel();
                let wet = if is_open { 0.9 } else { 0.18 + 0.3 * water.saturation };
                colour = colour.lerp(resource_colour(water.water), wet);
            }
        }
        let point_m = DVec3::new(self.place_m.x, self.column.ground_m - depth_m, self.place_m.y);
        for strike in &self.column.veins {
            let inside = lines((depth_m - strike.top_m).min(strike.bottom_m - depth_m));
            if inside > -0.35 {
                let glint = fleck(across, lines(depth_m), 1.5) - 0.5;
                let rich = strike.vein.grade_at(point_m);
                colour =
                    resource_colour(strike.vein.resource) * (0.88 + rich * (0.25 + 0.3 * glint));
            } else if inside > -1.3 {
                colour *= 0.62;
            }
        }
        let floor_m = self.column.layers.last().map_or(1.0, |last| last.bottom_m);
        let fade = ((depth_m / floor_m) as f32 - 0.86).max(0.0) / 0.14;
        Some(colour.min(Vec3::ONE).lerp(UNKNOWN, fade * fade))
    }
}

/// What a layer's texture multiplies its colour by, `down` thin lines under its top.
fn pattern(layer: &Layer, down: f32, across: f32) -> f32 {
    let grain = fleck(across, down, 1.0) - 0.5;
    let parting = if down < 0.9 && layer.top_m > 0.0 { 0.76 } else { 1.0 };
    // Light falls on the top of each bed.
    let lit = 1.0 + 0.09 * (1.0 - down / 26.0).max(0.0);
    let course =
        |pitch: f32| fleck(across / 40.0 + (down / pitch).floor() * 0.37, down / pitch, 1.0);
    let texture = match layer.band {
        Band::Topsoil | Band::Subsoil => {
            0.1 * grain + if fleck(across, down, 2.5) > 0.93 { 0.2 } else { 0.0 }
        }
        Band::SoftRock => 0.04 * grain + 0.11 * (course(2.5) - 0.5),
        _ => 0.07 * grain + 0.07 * (fleck(0.0, down, 4.0) - 0.5),
    };
    parting * lit * (1.0 + texture)
}

/// From 0 to 1, the same across each square of side `size`.
fn fleck(across: f32, down: f32, size: f32) -> f32 {
    let [column, row] = [across, down].map(|at| (at / size) as u32);
    (scramble(column ^ scramble(row)) >> 8) as f32 / 16_777_216.0
}
