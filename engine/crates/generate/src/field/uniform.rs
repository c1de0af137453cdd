//! The recipe, as the field's kernels take it. The twin of `shaders/generate/field_uniform.wgsl`.

use std::f64::consts::TAU;

use bytemuck::{Pod, Zeroable};
use landloom_base::Layout;
use landloom_recipe::Recipe;
use landloom_recipe::sections::Edge;

use super::layer::Layer;
use crate::machine::Uniform;
use crate::maths::stream;

/// The field's independent noises, by their index in [`stream`].
pub mod streams {
    pub const BEND_X: u32 = 0;
    pub const BEND_Z: u32 = 1;
    pub const MASSIF: u32 = 2;
    pub const BAYS: u32 = 3;
    pub const COVES: u32 = 4;
    pub const ROCK: u32 = 5;
    pub const BASINS: u32 = 6;
    pub const RIDGES: u32 = 7;
    pub const STYLE_MASK: u32 = 8;
    pub const CRATERS: u32 = 9;
    pub const TREND: u32 = 10;
    pub const HEAT: u32 = 11;
    pub const MOISTURE: u32 = 13;
    pub const CLIMATE_MASK: u32 = 15;
    pub const ROUGHNESS: u32 = 16;
    pub const PRIMORDIAL: u32 = 17;
    pub const HEADING: u32 = 18;
    /// The five layers take one each.
    pub const FIRST_LAYER: u32 = 19;
    pub const STRAITS: u32 = 24;
}

/// A crater's depth over its radius.
const CRATER_DEPTH_RATIO: f64 = 0.3;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct FieldUniform {
    /// The warp's east and south layers, then the continental, regional and local bands.
    pub layers: [Layer; 5],
    pub size: [u32; 2],
    /// One over the cells along each side, doubled: the sides run from -1 to 1.
    pub side_per_cell: [f32; 2],
    /// Half the extent in metres, in landforms, and in half-sides of a square of equal area.
    pub half_m: [f32; 2],
    pub half_landforms: [f32; 2],
    pub half_square: [f32; 2],
    /// Which way the mountains lie from the plains.
    pub uphill: [f32; 2],
    pub zero: u32,
    pub seed: u32,
    pub has_sea: u32,
    /// The coast's farthest reach from the middle, where the border is at 1.
    pub shore: f32,
    pub bay_depth: f32,
    /// Where along `uphill` the plains end.
    pub mountain_front: f32,
    pub trend_frequency: f32,
    pub trend_strength: f32,
    pub ridges: f32,
    pub smoothness: f32,
    pub surreal_share: f32,
    pub mask_frequency: f32,
    pub terraces: f32,
    pub terrace_steepness: f32,
    pub craters: f32,
    pub crater_frequency: f32,
    /// The depth of a crater whose radius is one step of the craters' lattice, in peak heights.
    pub crater_depth: f32,
    pub sharpness: f32,
    pub climate_frequency: f32,
    pub heat: f32,
    pub moisture: f32,
    pub roughness: f32,
    pub rockiness: f32,
    /// 1, or 0 where a file has taken the fractal's place.
    pub fractal_share: f32,
    /// How many times the world's extent the grid spans.
    pub reach: f32,
    /// How far from a strait's middle its shores lie; negative where it has not opened.
    pub strait_width: f32,
    pub padding: [u32; 2],
}

impl Uniform for FieldUniform {
    const SHADER: &'static str = "generate/field.wgsl";

    fn size(&self) -> [usize; 2] {
        self.size.map(|side| side as usize)
    }
}

impl FieldUniform {
    /// The field of a recipe, sampled on `layout` stretched by `reach`. What only the traits need
    /// is left at zero.
    pub fn new(recipe: &Recipe, layout: &Layout, reach: f32) -> Self {
        let Recipe { world, fractal, warp, style, .. } = recipe;
        let seed = landloom_base::scramble(recipe.seed);
        let bands =
            [&warp.east, &warp.south, &fractal.continental, &fractal.regional, &fractal.local];
        let layers = std::array::from_fn(|index| {
            Layer::new(
                bands[index],
                stream(seed, streams::FIRST_LAYER + index as u32),
                warp.strength,
            )
        });

        let extent_m = world.extent_m();
        let landform_m = world.resolved_landform_size_m();
        let root_aspect = world.aspect.sqrt();
        let heading = f64::from(stream(seed, streams::HEADING)) / f64::from(u32::MAX) * TAU;
        let crater_step = style.surreal.crater_scale * 1.1;
        let crater_depth_m = f64::from(crater_step) * landform_m * CRATER_DEPTH_RATIO;
        let (sunk, joined) = (1.0 - world.land, 1.0 - world.islands);
        Self {
            layers,
            size: [layout.width as u32, layout.height as u32],
            side_per_cell: [layout.width, layout.height]
                .map(|side| 2.0 * reach / (side - 1) as f32),
            reach,
            half_m: extent_m.map(|side_m| (side_m / 2.0) as f32),
            half_landforms: extent_m.map(|side_m| (side_m / 2.0 / landform_m) as f32),
            half_square: [root_aspect as f32, (1.0 / root_aspect) as f32],
            uphill: [libm::cos(heading) as f32, libm::sin(heading) as f32],
            seed,
            has_sea: (world.edge == Edge::Sea).into(),
            shore: 0.99 - 0.06 * sunk - 1.1 * (sunk * sunk * sunk),
            strait_width: 0.08 - 0.5 * (joined * joined) * (joined * joined),
            bay_depth: 0.1 + 1.2 * world.coast_roughness,
            mountain_front: -1.65 + 2.8 * world.lowlands,
            trend_frequency: 1.0 / fractal.traits.trend_scale,
            trend_strength: fractal.traits.trend_strength * 0.6,
            ridges: style.earth.ridges,
            smoothness: style.earth.smoothness,
            surreal_share: style.surreal_share,
            mask_frequency: 1.0 / style.mask_scale,
            terraces: style.surreal.terraces,
            terrace_steepness: style.surreal.terrace_steepness,
            craters: style.surreal.craters,
            crater_frequency: 1.0 / crater_step,
            crater_depth: (crater_depth_m / world.resolved_peak_height_m().max(1.0)).min(1.0)
                as f32,
            sharpness: style.surreal.sharpness,
            ..Self::zeroed()
        }
    }

    /// Adds what only the traits need, which therefore never re-erodes the land.
    pub fn with_traits(self, recipe: &Recipe, is_fractal: bool) -> Self {
        let traits = &recipe.fractal.traits;
        Self {
            fractal_share: is_fractal.into(),
            climate_frequency: 1.0 / traits.climate_scale,
            heat: traits.heat,
            moisture: traits.moisture,
            roughness: traits.roughness,
            rockiness: traits.rockiness,
            ..self
        }
    }
}
