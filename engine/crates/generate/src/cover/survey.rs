//! Measures each sample of the world.
//!
//! Whatever looks beyond a sample's neighbours is measured on the field's layout, which no
//! resolution changes.

use landloom_base::{Grid, Layout};
use landloom_recipe::sections::Biomes;
use landloom_world::{Climate, Distances, Field, Ground, Landform, Places, Waters};

use super::measure::{Measure, Over, Place};
use super::settled::Settled;
use super::shores::Reaches;
use crate::climate::{self, Globe};
use crate::maths::stream;
use crate::raster::*;
use crate::stages::Order;

/// The longest wavelengths of the noises, in a world 16 km across.
const PATCH_M: f32 = 1_300.0;
const GROVE_M: f32 = 900.0;
const FLECK_M: f32 = 170.0;
/// The least changes of heat, moisture and altitude across a border of the automatic width.
const LEAST_CHANGES: [f32; 3] = [0.003, 0.005, 30.0];
/// About the most that a border's tongues differ in heat or moisture.
const MOST_RAGGED: f32 = 0.05;
const FIRST_STREAM: u32 = 410;
/// The share of the slope that it was cut from which a terrace's cap counts as having. Its walls
/// count for nothing, so that it is green out to its brink.
const CAP_SLOPE: f32 = 0.35;
/// The furthest from the sea and above it that terraced land's beach counts as, and the nearest
/// that its caps do: well within and well outside the conditions of the built-in coasts.
const ON_BEACH_M: [f32; 2] = [12.0, 2.0];
const INLAND_M: f32 = 160.0;

/// The values in each sample of [`Survey::broad`].
const BROAD: usize = 14;

pub struct Survey<'a> {
    layout: Layout,
    climate: &'a Climate,
    ground: &'a Ground,
    distances: &'a Distances,
    globe: Globe,
    from_ground: Resampler,
    from_distances: Resampler,
    from_broad: Resampler,
    height_m: Grid<f32>,
    /// The rise over run.
    slope: Grid<f32>,
    broad: Grid<[f32; BROAD]>,
    grove: Grid<f32>,
    fleck: Grid<f32>,
    settled: Option<Settled>,
    /// Metres in this world to a metre of the tables.
    scale: f32,
    side_m: f32,
    /// The border width over the automatic one.
    pub border: f32,
    woodland: f32,
}

/// What a survey reads.
pub struct Sources<'a> {
    pub ground: &'a Ground,
    pub field: &'a Field,
    pub climate: &'a Climate,
    pub waters: Option<&'a Waters>,
    pub places: Option<&'a Places>,
    /// The waters' distances or a guess at them, and their layout.
    pub distances: (&'a Distances, Layout),
}

impl<'a> Survey<'a> {
    pub fn new(order: Order, sources: &Sources<'a>) -> Self {
        let &Sources { ground, climate, distances: (distances, distances_layout), .. } = sources;
        let (layout, biomes) = (climate.layout, &order.recipe.biomes);
        let side_m = side_m(&layout);
        let scale = Biomes::length_scale(side_m);
        let border =
            biomes.border_width_m.map_or(1.0, |width_m| width_m / (Biomes::BORDER_M * scale));
        let noise = |layout: &Layout, index: u32, wavelength_m: f32, count| {
            let seed = stream(order.recipe.seed, FIRST_STREAM + index);
            even_noise(layout, seed, wavelength_m * scale * biomes.patch_scale, count)
        };
        let coarse = at_most(&sources.field.layout, layout.width.max(layout.height).max(129));
        let height_m = resampled(&ground.height_m, &ground.layout, &layout);
        let reach = slope_reach(&layout);
        let globe = Globe::of(order);
        let (broad, (slope, grove, fleck)) = rayon::join(
            || {
                let patch = noise(&coarse, 0, PATCH_M, 4);
                broad(&coarse, sources, &patch, (globe, Biomes::BORDER_M * scale, border))
            },
            || {
                let slopes = |height_m: &Grid<f32>, share: f32| {
                    fill(&layout, |x, z| share * length(rise(height_m, &layout, (x, z), reach)))
                };
                let slope = match &ground.terraces {
                    Some(land) => {
                        let source_m = resampled(&land.source.height_m, &ground.layout, &layout);
                        slopes(&source_m, CAP_SLOPE)
                    }
                    None => slopes(&height_m, 1.0),
                };
                (slope, noise(&layout, 1, GROVE_M, 5), noise(&layout, 2, FLECK_M, 3))
            },
        );
        Self {
            layout,
            climate,
            ground,
            distances,
            globe,
            from_ground: Resampler::new(&ground.layout, &layout),
            from_distances: Resampler::new(&distances_layout, &layout),
            from_broad: Resampler::new(&coarse, &layout),
            height_m,
            slope,
            broad,
            grove,
            fleck,
            settled: sources.places.and_then(|places| Settled::of(places.works(), &layout)),
            scale,
            side_m,
            border,
            woodland: biomes.woodland,
        }
    }

    pub fn measure(&self, at: (usize, usize), place: &mut Place) {
        use Measure::*;
        let [
            rugged,
            country_m,
            relief_m,
            near_m,
            hardness,
            patch,
            sandy,
            heat_sharpness,
            moisture_sharpness,
            altitude_sharpness,
            far_sea_m,
            far_lake_m,
            bed_level_m,
            mouth,
        ] = self.from_broad.blend(&self.broad, at, |values| *values);
        let (height_m, slope, fleck) = (self.height_m[at], self.slope[at], self.fleck[at]);
        let (heat, moisture) = (self.climate.heat[at], self.climate.moisture[at]);
        place.sharpness = [heat_sharpness, moisture_sharpness, altitude_sharpness, 1.0];
        (place[Patch], place[Fleck]) = (patch, fleck);
        place[Altitude] = self.globe.altitude_m(height_m);
        (place[Slope], place[Ruggedness]) = (degrees(slope), degrees(rugged));

        let ridge = squeeze((height_m - country_m) / (relief_m + self.side_m * 2e-4));
        // How far the sample stands out from the ground near it: ribs and knolls against gullies.
        let bulge = squeeze((height_m - near_m) / (self.side_m * 6e-4));
        // Each side of a border reaches into the other in tongues: the cold and wet by the gullies.
        let tongue = 0.4 * (fleck - 0.5) + 0.6 * (0.5 - self.grove[at]) + 0.25 * bulge;
        let ragged = |sharpness: f32| (1.5 / sharpness).min(MOST_RAGGED) * tongue;
        place[Heat] = heat + ragged(heat_sharpness);
        place[Moisture] = moisture - ragged(moisture_sharpness);
        place[Ridge] = 0.5 + 0.5 * ridge;
        // Plants bind the soil of a warm, wet slope well past the angle at which a cold one is bare.
        let bound = ramp(0.3, 0.6, heat) * ramp(0.25, 0.65, moisture);
        let crag =
            0.92 + 0.15 * bulge + 0.4 * (hardness - 0.5) + 0.16 * (fleck - 0.5) - 0.16 * bound;
        place[Rockiness] = (place[Slope] / 60.0 * crag).clamp(0.0, 1.0);
        place[UnderCliff] = self.under_cliff(at, slope) * (0.75 - 0.25 * bulge);

        let read = |grid| self.from_distances.get(grid, at);
        let (shore_m, river_m) = (read(&self.distances.shore_m), read(&self.distances.river_m));
        let bed_m = river_m.min(read(&self.distances.dry_bed_m));
        let shore_level_m = self.from_distances.nearest(&self.distances.shore_level_m, at);
        let by_sea = Some(shore_level_m) == self.ground.sea_level_m;
        let (sea_m, lake_m) = match by_sea {
            true => (shore_m, far_lake_m.max(shore_m.abs())),
            false => (far_sea_m.max(shore_m.abs()), shore_m),
        };
        place.over = match (shore_m < 0.0, by_sea) {
            (true, true) => Over::Sea,
            (true, false) => Over::Lake,
            _ if river_m < 0.0 => Over::River,
            _ => Over::Nothing,
        };
        place.river_samples = river_m / self.layout.spacing_m[0] as f32;
        place.depth_m = if shore_m < 0.0 { shore_level_m - height_m } else { -1.0 };
        // Noise keeps each band along the water from having one width.
        let per_m = (0.55 + 0.5 * fleck + 0.4 * patch) / self.scale;
        place[FromSea] = sea_m * per_m;
        place[FromFreshWater] = lake_m.min(river_m) * per_m;
        place[FromRiver] = bed_m * per_m;
        place[RiverMouth] = mouth * (0.8 + 0.4 * fleck);
        let by_river = ramp(0.35, 0.65, shore_m.max(0.0) / (shore_m.abs() + bed_m.abs() + 1e-6));
        place[AboveWater] = (height_m - mix(shore_level_m, bed_level_m, by_river)) / self.scale;

        let level = ramp(0.13, 0.015, 0.6 * slope + 0.4 * rugged);
        let low = ramp(9.0, 0.0, place[AboveWater])
            * ramp(600.0, 30.0, place[FromFreshWater].min(place[FromSea] + 100.0));
        let soak = 0.3 * low - 0.2 * ridge + 0.5 * moisture - 0.42 * (patch - 0.5) + 0.08 * fleck;
        place[Wetness] = (level * soak * ramp(0.1, 0.35, moisture)).clamp(0.0, 1.0);

        let terraces =
            self.ground.terraces.as_deref().filter(|_| self.ground.sea_level_m.is_some());
        let is_on_beach = terraces.is_some_and(|land| height_m <= land.beach_top_m());
        if terraces.is_some() && place[FromSea] > 0.0 {
            // The sand runs up to the first wall, however far that is, and never over it.
            if is_on_beach {
                place[FromSea] = place[FromSea].min(ON_BEACH_M[0]);
                (place[AboveWater], place[Wetness]) = (place[AboveWater].min(ON_BEACH_M[1]), 0.0);
            } else {
                place[FromSea] = place[FromSea].max(INLAND_M);
            }
        }

        // Woods keep to slopes, gullies and wet country, and leave the level ground to grass.
        let liking = 1.9 * (self.grove[at] - 0.5) + 0.6 * (ramp(0.03, 0.3, rugged) - 0.4)
            - 0.5 * bulge
            + 1.6 * (moisture - 0.55)
            + 5.0 * (self.woodland - 0.5);
        place[Grove] = 0.5 + 0.5 * squeeze(liking * 1.3);
        if let Some(settled) = &self.settled {
            let cleared;
            [place[City], place[Town], place[Village], place[Castle], place[Farmland], cleared] =
                settled.at(at);
            if is_on_beach {
                [place[City], place[Town], place[Village], place[Castle], place[Farmland]] =
                    [0.0; 5];
            }
            // Woods are felled back to a ragged edge, and the best of them last.
            let kept = 0.5 * fleck + 0.3 * place[Grove];
            place.cleared = ramp(0.0, 0.25, cleared - kept * 0.9);
            place[Grove] *= 1.0 - place.cleared;
        }

        let shares = |form: &Landform| {
            [form.dune, form.mesa, form.volcanic, form.lava, form.ice].map(|v| f32::from(v) / 255.0)
        };
        let forms = self.ground.landforms.as_ref();
        let [dune, mesa, volcanic, lava, ice] =
            forms.map_or([0.0; 5], |forms| self.from_ground.blend(forms, at, shares));
        (place[Sand], place[Mesa], place[Lava], place[Ice]) = (dune.max(sandy), mesa, lava, ice);
        // Plants climb a cone's gullies first, so its foot is no circle.
        let barren = 1.3 * (0.5 - self.grove[at]) + 0.5 * (fleck - 0.5) + 0.6 * bulge;
        place[Volcanic] = (volcanic * (1.0 + (1.0 - volcanic) * barren)).max(0.0);
    }

    /// Looks straight uphill for ground much steeper than here, from which stones could fall.
    fn under_cliff(&self, (x, z): (usize, usize), slope: f32) -> f32 {
        let rests = ramp(0.1, 0.3, slope) * ramp(0.85, 0.65, slope);
        if rests == 0.0 {
            return 0.0;
        }
        let uphill = rise(&self.height_m, &self.layout, (x, z), slope_reach(&self.layout));
        let steepest = [0.002, 0.0045, 0.008].map(|share| {
            let [east, south] = [0, 1].map(|axis| {
                let away_m = uphill[axis] / slope * share * self.side_m;
                // `round` is a slow call on processors without SSE4.
                (away_m / self.layout.spacing_m[axis] as f32 + 0.5_f32.copysign(away_m)) as isize
            });
            let (column, row) = (x as isize + east, z as isize + south);
            let is_higher = self.height_m.clamped(column, row) > self.height_m[(x, z)];
            if is_higher { self.slope.clamped(column, row) } else { 0.0 }
        });
        rests * ramp(0.6, 0.95, steepest.into_iter().fold(0.0, f32::max))
    }
}

/// Slopes are taken over about the same distance at any resolution from 1024 up.
fn slope_reach(layout: &Layout) -> usize {
    (layout.width.max(layout.height) / 700).max(1)
}

/// The angle of a rise over run, to a third of a degree.
#[inline]
fn degrees(slope: f32) -> f32 {
    let gentle = |slope: f32| slope * (45.0 + 15.64 * (1.0 - slope));
    if slope <= 1.0 { gentle(slope) } else { 90.0 - gentle(1.0 / slope) }
}

/// The broad measures, in the order that [`Survey::measure`] takes them.
fn broad(
    layout: &Layout,
    sources: &Sources,
    patch: &Grid<f32>,
    (globe, usual_border_m, border): (Globe, f32, f32),
) -> Grid<[f32; BROAD]> {
    let &Sources { ground, field, climate, waters, distances: (distances, fine), .. } = sources;
    let side_m = side_m(layout);
    let blur = |grid: &Grid<f32>, share: f32| blurred(grid, layout, side_m * share);
    let height_m = resampled(&ground.height_m, &ground.layout, layout);
    let top_m = climate::top_m(ground, layout);
    let shape = || {
        let country_m = blur(&top_m, 0.025);
        let relief_m = blur(&fill(layout, |x, z| (top_m[(x, z)] - country_m[(x, z)]).abs()), 0.025);
        (climate::ruggedness(&top_m, layout), country_m, relief_m, blur(&height_m, 0.005))
    };
    let air = || {
        [&climate.heat, &climate.moisture].map(|grid| {
            let grid = resampled(grid, &climate.layout, layout);
            (blur(&fill(layout, |x, z| length(rise(&grid, layout, (x, z), 2))), 0.01), grid)
        })
    };
    let water = || {
        let reaches =
            Reaches::new(layout, (&fine, distances), &height_m, ground.sea_level_m, waters);
        (blur(&fill(layout, |x, z| reaches.river[(x, z)][1]), 0.002), reaches)
    };
    let ((bed_level_m, reaches), (shape, air)) = rayon::join(water, || rayon::join(shape, air));
    let (rugged, country_m, relief_m, near_m) = shape;
    let [(heat_change, heat), (moisture_change, moisture)] = air;
    let from_field = Resampler::new(&field.layout, layout);

    fill(layout, |x, z| {
        let at = (x, z);
        let [hardness] = from_field.blend(&field.samples, at, |sample| {
            [(0.7 * f32::from(sample.rockiness) + 0.3 * f32::from(sample.roughness)) / 65535.0]
        });
        // A border is as many metres wide as was asked, however fast the climate changes there.
        let per_m = [heat_change[at], moisture_change[at], rugged[at] * globe.altitude_scale.abs()];
        let [heat_sharpness, moisture_sharpness, altitude_sharpness] =
            [0, 1, 2].map(|i| 1.0 / ((per_m[i] * usual_border_m).max(LEAST_CHANGES[i]) * border));
        [
            rugged[at],
            country_m[at],
            relief_m[at],
            near_m[at],
            hardness,
            patch[at],
            climate::sandiness(heat[at], moisture[at], rugged[at]),
            heat_sharpness,
            moisture_sharpness,
            altitude_sharpness,
            reaches.sea[at][0],
            reaches.lake[at][0],
            bed_level_m[at],
            reaches.mouth[at],
        ]
    })
}
