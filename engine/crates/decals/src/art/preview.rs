//! A lit picture of a kind, from above, with no GPU. It follows `shaders/render/decals/shade.wgsl`.

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use landloom_base::Grid;
use landloom_recipe::{DecalBlend, DecalKind};

use super::{DecalImage, SIDE, linear_level, noise, srgb_byte, toward};

/// What a preview shows its decal on, and under.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Backdrop {
    /// The ground's linear colour.
    pub ground: Vec3,
    /// The unit vector to the sun: rightward, up the picture, and out of it.
    pub sun: Vec3,
    /// Multiplies the sun and the sky.
    pub daylight: Vec3,
}

impl Backdrop {
    fn light(&self, normal: Vec3) -> Vec3 {
        let sky = Vec3::new(0.2, 0.26, 0.36) * (0.5 + 0.5 * normal.z);
        self.daylight * (Vec3::new(1.35, 1.22, 1.02) * normal.dot(self.sun).max(0.0) + sky)
    }
}

impl DecalImage {
    /// The kind, as large as fits, in opaque sRGB.
    pub fn preview(
        &self,
        kind: &DecalKind,
        [width, height]: [usize; 2],
        backdrop: &Backdrop,
    ) -> Grid<[u8; 4]> {
        let (size, top) = (
            Vec2::new(width as f32, height as f32),
            toward(kind.rotation_degrees.unwrap_or(0.0) / 360.0),
        );
        let (right, shape) = (-top.perp(), Vec2::new(kind.aspect, 1.0));
        let sides_px = shape * 0.94 * (size / (right.abs() * shape.x + top.abs())).min_element();
        let taps = ((SIDE as f32 / sides_px.max_element()) as usize).clamp(1, 4);
        let light_at = |at_px: Vec2, ground: Vec3| {
            let uv = Vec2::new(at_px.dot(right), -at_px.dot(top)) / sides_px + 0.5;
            if uv.min_element() < 0.0 || uv.max_element() >= 1.0 {
                return ground * backdrop.light(Vec3::Z);
            }
            let place = ((uv.x * SIDE as f32) as usize, (uv.y * SIDE as f32) as usize);
            let ([red, green, blue, alpha], [x, y, glow, _]) =
                (self.colors[place], self.shapes[place]);
            let texel =
                Vec3::from([red, green, blue].map(linear_level)).extend(f32::from(alpha) / 255.0);
            let tilt = (right * (f32::from(x) - 128.0) + top * (f32::from(y) - 128.0)) / 127.0;
            let normal =
                (kind.relief * tilt).extend((1.0 - tilt.length_squared()).max(0.01).sqrt());
            shade(kind, texel, f32::from(glow) / 255.0, normal.normalize(), ground, backdrop)
        };
        Grid::from_fn(width, height, |x, y| {
            let corner = Vec2::new(x as f32, y as f32) - size / 2.0;
            let ground = backdrop.ground * (1.0 + 0.07 * noise::rough(corner * 7.0 / size.y, 1));
            let tap =
                |tap| (Vec2::new((tap % taps) as f32, (tap / taps) as f32) + 0.5) / taps as f32;
            let lights = (0..taps * taps)
                .map(|it| light_at((corner + tap(it)) * Vec2::new(1.0, -1.0), ground));
            let light = lights.sum::<Vec3>() / (taps * taps) as f32;
            // Bright light rolls off toward white.
            let light = light + 0.06 * (light.max_element() - 1.0).max(0.0);
            let shown =
                light.to_array().map(|level| srgb_byte(level / (1.0 + level * level).sqrt()));
            [shown[0], shown[1], shown[2], 255]
        })
    }
}

fn shade(
    kind: &DecalKind,
    texel: Vec4,
    glow: f32,
    normal: Vec3,
    ground: Vec3,
    backdrop: &Backdrop,
) -> Vec3 {
    let (paint, light) =
        (texel.xyz() * Vec3::from(kind.tint) * kind.opacity, backdrop.light(normal));
    let glowing = paint / texel.xyz().max_element().max(1e-5) * glow * glow * kind.glow;
    if kind.blend == DecalBlend::Additive {
        return ground * light + paint + glowing;
    }
    let (alpha, aligned) =
        (texel.w * kind.opacity, normal.dot((backdrop.sun + Vec3::Z).normalize()));
    let glint = 0.4 * kind.gloss * libm::powf(aligned.max(0.0), 12.0 + 90.0 * kind.gloss);
    (ground * (1.0 - alpha) + paint) * light + backdrop.daylight * alpha * glint + glowing
}
