//! A layer that is being painted. Places run from 0 to 1, with `y` up, and colours are linear.

use glam::{Affine2, Vec2, Vec3, Vec4};

use crate::Textures;

pub const SIDE: usize = Textures::SIDE_PX as usize;

/// Only the colours' ratios matter: the finished layer is scaled to the one average brightness.
pub struct Canvas {
    /// Colour times alpha, and alpha.
    pub(super) texels: Vec<Vec4>,
    layer_from_place: Affine2,
}

impl Canvas {
    /// Nothing yet, for a cut-out. Leave its edges clear, since layers repeat.
    pub fn clear() -> Self {
        Self { texels: vec![Vec4::ZERO; SIDE * SIDE], layer_from_place: Affine2::IDENTITY }
    }

    /// Paints in a frame of the painter's own from now on.
    pub fn framed(self, layer_from_place: Affine2) -> Self {
        Self { layer_from_place, ..self }
    }

    /// An opaque layer with `colour` at each place.
    pub fn filled(colour: impl Fn(Vec2) -> Vec3) -> Self {
        let texel = |index| colour(centre(index % SIDE, index / SIDE)).extend(1.0);
        Self { texels: (0..SIDE * SIDE).map(texel).collect(), layer_from_place: Affine2::IDENTITY }
    }

    /// Paints a shape within the box from `low` to `high`. For a place, `shape` gives how far
    /// inside the outline it lies (negative outside), and its colour.
    pub fn shape(&mut self, low: Vec2, high: Vec2, shape: impl Fn(Vec2) -> (f32, Vec3)) {
        let (frame, place_from_layer) = (self.layer_from_place, self.layer_from_place.inverse());
        let middle = frame.transform_point2(low.midpoint(high));
        let half = frame.matrix2.abs() * (0.5 * (high - low));
        let (low, high) = (middle - half, middle + half);
        let texels_per_unit = SIDE as f32 * frame.matrix2.x_axis.length();
        let span = |low: f32, high: f32| {
            (low * SIDE as f32 - 1.0) as usize..((high * SIDE as f32 + 2.0) as usize).min(SIDE)
        };
        for y in span(low.y, high.y) {
            for x in span(low.x, high.x) {
                let (inside, colour) = shape(place_from_layer.transform_point2(centre(x, y)));
                let cover = (inside * texels_per_unit + 0.5).min(1.0);
                if cover > 0.0 {
                    let texel = &mut self.texels[y * SIDE + x];
                    *texel = texel.lerp(colour.extend(1.0), cover);
                }
            }
        }
    }

    /// A line with round ends, whose radius goes from the first of `radii` to the second.
    pub fn stroke(&mut self, from: Vec2, to: Vec2, radii: [f32; 2], colour: Vec3) {
        let (along, margin) = (to - from, radii[0].max(radii[1]));
        let per_length = along / along.length_squared().max(1e-12);
        self.shape(from.min(to) - margin, from.max(to) + margin, |place| {
            let share = (place - from).dot(per_length).clamp(0.0, 1.0);
            let radius = radii[0] + (radii[1] - radii[0]) * share;
            (radius - place.distance(from + along * share), colour)
        });
    }

    /// A leaf or a petal. `outline` gives its width, as a share of `width`, from the base at 0 to
    /// the tip at 1. It is paler towards the tip, and on one side of the midrib.
    pub fn leaf(
        &mut self,
        [base, tip]: [Vec2; 2],
        width: f32,
        outline: impl Fn(f32) -> f32,
        colour: Vec3,
    ) {
        let (along, length) = (tip - base).normalize_and_length();
        let margin = along.perp().abs() * 0.5 * width;
        self.shape(base.min(tip) - margin, base.max(tip) + margin, |place| {
            let (share, aside) = ((place - base).dot(along) / length, along.perp_dot(place - base));
            if !(0.0..=1.0).contains(&share) || aside.abs() > width {
                return (-1.0, colour);
            }
            let shade = (0.86 + 0.2 * share) * if aside > 0.0 { 1.04 } else { 0.96 };
            (0.5 * width * outline(share) - aside.abs(), colour * shade)
        });
    }
}

fn centre(x: usize, y: usize) -> Vec2 {
    (Vec2::new(x as f32, y as f32) + 0.5) / SIDE as f32
}
