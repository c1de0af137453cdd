//! The world from above, as a printed map shows it. It is drawn on the CPU, and needs no adapter.

mod contours;
mod histogram;
mod rivers;

use glam::{DVec2, Vec2, Vec3};
use landloom_base::Grid;
use landloom_world::World;

pub use contours::round_step;
pub use histogram::Histogram;

pub use self::section::{Caption, Cut, Hollow, Section, hollows, resource_colour};
pub use crate::overlay::HEAT_CELSIUS;
use crate::{Legend, Overlay};

/// Bounds the time of one chart: zoomed out, each pixel averages up to 3 x 3 heights.
const MOST_HEIGHTS: usize = 1 << 21;
const MOST_OVERLAY_SIDE: usize = 2048;

const PAPER: Vec3 = Vec3::new(232.0, 228.0, 208.0);
const SHALLOWS: Vec3 = Vec3::new(104.0, 160.0, 180.0);
const DEPTHS: Vec3 = Vec3::new(42.0, 82.0, 116.0);
const RIVER: Vec3 = Vec3::new(44.0, 106.0, 170.0);
const DRY_BED: Vec3 = Vec3::new(168.0, 132.0, 88.0);
const INK: Vec3 = Vec3::new(62.0, 42.0, 26.0);
/// What shade multiplies a colour by: it is cool, as under the sky.
const SHADE: Vec3 = Vec3::new(0.36, 0.41, 0.52);

/// What to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sheet {
    /// The x and z of the north-west and south-east corners.
    pub bounds_m: [DVec2; 2],
    /// Pixels across and down.
    pub size: [usize; 2],
    /// The pixels in a line of the least width: 2 on a screen at 200%.
    pub line_px: f32,
    /// What colours the ground. With none, it has height tints, water and rivers.
    pub overlay: Overlay,
    /// Whether to draw contours.
    pub contours: bool,
}

/// A drawn map.
#[derive(Clone, Debug)]
pub struct Chart {
    /// Its sRGB pixels, north row first.
    pub pixels: Grid<[u8; 3]>,
    /// What its colours mean; none if the world lacks the overlay's stage, and is drawn grey.
    pub legend: Option<Legend>,
    /// The height between its contours, if it has them.
    pub contour_m: Option<f64>,
}

impl Sheet {
    /// Draws the map.
    pub fn draw(&self, world: &World) -> Chart {
        let plain = self.overlay == Overlay::None;
        let overlay = if plain { Overlay::Height } else { self.overlay };
        let soften = |colour: Vec3| if plain { colour.lerp(PAPER, 0.3) } else { colour };
        let world_m = DVec2::from(world.ground.layout.size_m());
        let side = (world_m / self.pixel_m()).max_element().ceil() as usize;
        let colours = overlay.image(world, (2 * side).min(MOST_OVERLAY_SIDE));
        let relief = if plain || overlay == Overlay::Height { 1.0 } else { 0.45 };
        let deep_m = f64::from(world.ground.max_m - world.ground.min_m) * 0.08 + 1.0;

        let opacity = match self.overlay {
            Overlay::None => 1.0,
            painted if painted.paints_water() && colours.is_some() => 0.0,
            _ => 0.8,
        };
        // Rivers are drawn as lines, which do not break up between pixels.
        let mut standing = world.clone();
        standing.waters = None;

        let heights_m = self.heights_m(world);
        let rivers = plain.then(|| rivers::coverage(world, self)).flatten();
        let contour_m = self.contours.then(|| contours::interval_m(world, self));
        let pixels = Grid::from_fn(self.size[0], self.size[1], |x, y| {
            let at_m = self.world_from_pixel(DVec2::new(x as f64, y as f64));
            let height_m = heights_m[(x + 1, y + 1)];
            let rise_m = Vec2::new(
                heights_m[(x + 2, y + 1)] - heights_m[(x, y + 1)],
                heights_m[(x + 1, y + 2)] - heights_m[(x + 1, y)],
            ) / 2.0;

            let base = colours
                .as_ref()
                .map_or(Vec3::splat(190.0), |all| between(all, at_m / world_m + 0.5));
            let mut colour = lit(soften(base), rise_m / self.pixel_m().as_vec2(), relief);
            if let Some(contour_m) = contour_m {
                let ink = contours::ink(height_m, rise_m.length() * self.line_px, contour_m as f32);
                colour = colour.lerp(INK, ink);
            }
            if let Some(rivers) = &rivers {
                colour = colour.lerp(DRY_BED, rivers[(x, y)].y).lerp(RIVER, rivers[(x, y)].x);
            }
            if let Some(level_m) = standing.water_at(at_m.x, at_m.y) {
                let depth_m = (level_m - f64::from(height_m)).max(0.0);
                let water = SHALLOWS.lerp(DEPTHS, (depth_m / deep_m).sqrt().min(1.0) as f32);
                let cover = (depth_m as f32 / rise_m.length().max(1e-9)).min(1.0);
                colour = colour.lerp(water, cover * opacity);
            }
            bytes(colour)
        });

        let mut legend = overlay.legend(world);
        for colour in legend.iter_mut().flat_map(|legend| &mut legend.colours) {
            *colour = bytes(soften(floats(*colour)));
        }
        Chart { pixels, legend, contour_m }
    }

    fn pixel_m(&self) -> DVec2 {
        (self.bounds_m[1] - self.bounds_m[0]) / DVec2::from(self.size.map(|side| side as f64))
    }

    /// Whole numbers are the centres of pixels.
    fn world_from_pixel(&self, pixel: DVec2) -> DVec2 {
        self.bounds_m[0] + (pixel + 0.5) * self.pixel_m()
    }

    fn pixel_from_world(&self, at_m: DVec2) -> DVec2 {
        (at_m - self.bounds_m[0]) / self.pixel_m() - 0.5
    }

    /// The mean height under each pixel, with a border of one for the slopes.
    fn heights_m(&self, world: &World) -> Grid<f32> {
        let [width, height] = self.size.map(|side| side + 2);
        let cells = (self.pixel_m() / DVec2::from(world.ground.layout.spacing_m)).max_element();
        let taps =
            (cells.round() as usize).min((MOST_HEIGHTS / (width * height)).isqrt()).clamp(1, 3);
        Grid::from_fn(width, height, |x, y| {
            let tap = |index: usize| {
                let within = DVec2::new((index % taps) as f64, (index / taps) as f64) + 0.5;
                let at_m = self
                    .world_from_pixel(DVec2::new(x as f64, y as f64) - 1.5 + within / taps as f64);
                world.surface_at(at_m.x, at_m.y, self.pixel_m().max_element())
            };
            ((0..taps * taps).map(tap).sum::<f64>() / (taps * taps) as f64) as f32
        })
    }
}

/// Lights a slope from the north-west, as maps do. Level ground keeps its colour.
fn lit(colour: Vec3, slope: Vec2, strength: f32) -> Vec3 {
    const SUN: Vec3 = Vec3::new(-0.5, std::f32::consts::FRAC_1_SQRT_2, -0.5);
    let light = Vec3::new(-slope.x, 1.0, -slope.y).normalize().dot(SUN) / SUN.y - 1.0;
    if light < 0.0 {
        colour * Vec3::ONE.lerp(SHADE, (-light * 1.2).min(1.0) * strength)
    } else {
        colour.lerp(Vec3::new(255.0, 250.0, 232.0), light * 0.8 * strength)
    }
}

/// The colour at a share of the way east and south.
fn between(image: &Grid<[u8; 3]>, share: DVec2) -> Vec3 {
    let last = DVec2::new((image.width() - 1) as f64, (image.height() - 1) as f64);
    let at = (share * last).clamp(DVec2::ZERO, last);
    let cell = at.floor().min(last - 1.0);
    let (x, y, within) = (cell.x as usize, cell.y as usize, (at - cell).as_vec2());
    let along = |y| floats(image[(x, y)]).lerp(floats(image[(x + 1, y)]), within.x);
    along(y).lerp(along(y + 1), within.y)
}

fn floats(colour: [u8; 3]) -> Vec3 {
    colour.map(f32::from).into()
}

fn bytes(colour: Vec3) -> [u8; 3] {
    colour.to_array().map(|channel| (channel + 0.5) as u8)
}

mod section;
#[cfg(test)]
mod tests;
