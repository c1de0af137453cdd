//! One escape-time fractal, folded over the plane. The twin of `shaders/generate/layer.wgsl`.

use std::f64::consts::{LOG2_E, TAU};

use bytemuck::{Pod, Zeroable};
use landloom_recipe::sections::{Band, FractalSet, ReadOut};

use crate::maths::*;

/// Four waves fold the plane into the set. Their headings, in radians, and their frequencies share
/// no period, so the land never repeats.
const WAVES: [(f64, f64); 4] = [(0.0, 1.0), (1.1, 1.618), (1.57, 0.87), (2.5, 1.414)];
/// The first wave's turns across one band scale: about one range in each.
const TURNS_PER_SCALE: f64 = 0.35;

/// The warp's layers mostly stay within a third of their middle value. This makes that a whole push.
const WARP_GAIN: f32 = 3.0;

/// An orbit has escaped when its squared size passes 2^16. So far out, one more iteration changes
/// neither read-out, which keeps both continuous.
const ESCAPED: f32 = 65536.0;
/// The early iterations whose nearness to zero gives a set's interior its relief.
const RELIEF_ITERATIONS: u32 = 5;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Layer {
    /// Turns per landform along x and z, and the phase in turns.
    pub waves: [[f32; 4]; 4],
    /// A Julia set's constant, or the middle of a Mandelbrot or multibrot set.
    pub centre: [f32; 2],
    /// 1 if the constant comes from the position, and 0 for a Julia set.
    pub from_position: f32,
    pub power: u32,
    /// A fractional power would tear along its branch cut, so the next whole one is blended in.
    pub next_power_share: f32,
    pub iterations: u32,
    pub reads_count: u32,
    pub ridged: u32,
    /// Halvings of the read-out for each unit of distance, or each iteration.
    pub falloff: f32,
    pub exponent: f32,
    pub least: f32,
    /// How far the warp pushes this layer, in landforms.
    pub warp_reach: f32,
}

impl Layer {
    pub fn new(band: &Band, seed: u32, warp_strength: f32) -> Self {
        let random = |index: u32| f64::from(stream(seed, index) >> 8) / f64::from(1 << 24);
        let (heading, shear_heading) = (random(0) * TAU, random(1) * TAU);
        let (shear_x, shear_z) = (libm::cos(shear_heading), libm::sin(shear_heading));
        let waves = std::array::from_fn(|index| {
            let (turn, frequency) = WAVES[index];
            let turns = frequency * TURNS_PER_SCALE;
            let (x, z) = (libm::cos(heading + turn) * turns, libm::sin(heading + turn) * turns);
            let sheared = f64::from(band.skew) * (x * shear_x + z * shear_z);
            let (x, z) = (x - shear_z * sheared, z + shear_x * sheared);
            let slid = x * f64::from(band.offset[0]) + z * f64::from(band.offset[1]);
            let scale = f64::from(band.scale);
            [x / scale, z / scale, random(2 + index as u32) - slid, 0.0].map(|v| v as f32)
        });

        let (power, centre) = match band.set {
            FractalSet::Julia => (band.power, band.julia_constant),
            FractalSet::Mandelbrot => (2.0, [-0.6, 0.0]),
            _ => (band.power, [-0.2, 0.0]),
        };
        let reads_count = band.read_out == ReadOut::Iterations;
        Self {
            waves,
            centre,
            from_position: f32::from(band.set != FractalSet::Julia),
            power: power as u32,
            next_power_share: power.fract(),
            iterations: band.iterations,
            reads_count: reads_count.into(),
            ridged: band.ridged.into(),
            falloff: if reads_count { band.breadth * 1.5 } else { LOG2_E as f32 / band.breadth },
            exponent: band.exponent,
            least: band.floor,
            warp_reach: band.scale * warp_strength * WARP_GAIN,
        }
    }
}

/// The base-2 logarithm of the layer's value, so that a sum of layers is their product.
#[multiversion::multiversion(targets("x86_64+avx2"))]
#[inline(never)]
pub fn log_value(layer: &Layer, point: Point) -> Floats {
    let mut wave = [Floats::from(0.0); 4];
    for (wave, [x, z, phase, _]) in wave.iter_mut().zip(layer.waves) {
        *wave = sine(point.x * x + (point.z * z + phase));
    }
    let folded = Point { x: wave[0] * 0.85 + wave[1] * 0.45, z: wave[2] * 0.85 + wave[3] * 0.45 };

    let mut value = Floats::from(0.0);
    for next in 0..=u32::from(layer.next_power_share > 0.0) {
        let read = read_out(layer, folded, layer.power + next);
        value = if next == 0 { read } else { blend(value, read, layer.next_power_share) };
    }
    if layer.ridged != 0 {
        value = 1.0 - (value * 2.0 + -1.0).abs();
    }
    log_2(blend(layer.least, 1.0, value)) * layer.exponent
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
#[inline(never)]
fn read_out(layer: &Layer, folded: Point, power: u32) -> Floats {
    let (real, imaginary) = (
        folded.x * layer.from_position + layer.centre[0],
        folded.z * layer.from_position + layer.centre[1],
    );
    let (mut x, mut z) =
        if layer.from_position > 0.0 { (real, imaginary) } else { (folded.x, folded.z) };
    // The derivative's squared size. Adding a little each time keeps it from vanishing at a
    // critical point, where the distance estimate would dig a shaft.
    let mut growth = Floats::from(1.0);
    let growth_added = layer.from_position.max(0.02);
    let mut size = x * x + z * z;
    let (mut count, mut relief) = (Floats::from(1.0), Floats::from(0.0));

    for iteration in 0..layer.iterations {
        let bound = size.below(ESCAPED);
        if !bound.any() {
            break;
        }
        if iteration < RELIEF_ITERATIONS {
            let nearness = (1.0 - size).max(0.0);
            relief += nearness * nearness;
        }
        let (mut next_x, mut next_z) = (x, z);
        let mut next_growth = growth.min(1e20) * (power * power) as f32;
        for _ in 1..power {
            (next_x, next_z) = (next_x * x - next_z * z, next_x * z + next_z * x);
            next_growth = next_growth * size;
        }
        x = x.unless(bound, next_x + real);
        z = z.unless(bound, next_z + imaginary);
        growth = growth.unless(bound, next_growth + growth_added);
        count = count.unless(bound, count + 1.0);
        size = x * x + z * z;
    }

    let log_size = log_2(size.max(ESCAPED));
    let per_iteration = inverse(log_2(Floats::from(power as f32)));
    let smooth_count = count - (log_2(log_size) - 4.0) * per_iteration;
    // Falls to 0 where the iterations run out, so that the set's edge is no cliff.
    let depth = smooth_count * inverse(Floats::from((layer.iterations + 1) as f32));
    let outside = (1.0 - depth * depth).max(0.0);
    let value = if layer.reads_count != 0 {
        1.0 - outside * exp_2((3.0 - smooth_count).min(0.0) * layer.falloff)
    } else {
        const QUARTER_LN_2: f32 = 0.173_286_8;
        let distance = exp_2((log_size - log_2(growth)) * 0.5) * (log_size * QUARTER_LN_2);
        exp_2(-((distance * outside) * layer.falloff))
    };
    value * (relief * -0.1 + 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Halving a line toward its greater change ends on any tear that it crosses.
    #[test]
    fn every_kind_of_layer_is_continuous() {
        let sets = [FractalSet::Julia, FractalSet::Mandelbrot, FractalSet::Multibrot];
        for kind in 0..36_u32 {
            let mut band = Band::default();
            (band.set, band.power) =
                (sets[kind as usize % 3], [2.0, 2.5, 3.3][kind as usize / 3 % 3]);
            band.read_out = if kind / 9 % 2 == 0 { ReadOut::Distance } else { ReadOut::Iterations };
            (band.ridged, band.iterations) = (kind >= 18, 24 + 2 * kind);
            let layer = Layer::new(&band, kind, 0.0);
            let z = each!(Floats, |lane| lane as f32 * 0.37);
            let value = |x| exp_2(log_value(&layer, Point { x, z }));
            for start in -8..8 {
                let mut west = Floats::from(start as f32 * 0.1);
                let mut east = west + 0.1;
                for _ in 0..22 {
                    let middle = (west + east) * 0.5;
                    let [before, after] = [west, east].map(|x| (value(x) - value(middle)).abs());
                    let is_east = before.below(after);
                    (west, east) = (west.unless(is_east, middle), middle.unless(is_east, east));
                }
                let jump = (value(west) - value(east)).abs().0.into_iter().fold(0.0, f32::max);
                // An iteration count is so steep by the set that neighbouring floats differ a little.
                let most = if band.read_out == ReadOut::Iterations { 0.05 } else { 0.02 };
                assert!(jump < most, "{band:?} jumps by {jump}");
            }
        }
    }
}
