//! Point and spot lights.

use bytemuck::Zeroable;
use glam::{DVec3, Vec3};

use super::material::sane_light;
use crate::sight::Sight;
use crate::uniforms;

pub const MOST_LAMPS: usize = 32;

/// A point or spot light. It throws no shadow. One that is not finite gives no light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    /// Where it is in the world, in metres.
    pub position: DVec3,
    /// The linear colour of a white surface that faces it from one metre; 1 is about white. It
    /// falls with the square of the distance.
    pub light: Vec3,
    /// Where its light has faded to nothing.
    pub range_m: f32,
    /// Where it points.
    pub direction: Vec3,
    /// The angle from `direction` within which it is at full strength.
    pub inner_degrees: f32,
    /// The angle from `direction` at which it ends. From 180 up it shines all round.
    pub outer_degrees: f32,
}

impl Lamp {
    /// A light that shines all round.
    pub fn point(position: DVec3, light: Vec3, range_m: f32) -> Self {
        Self::spot(position, light, range_m, Vec3::NEG_Y, 180.0)
    }

    /// A cone that ends `outer_degrees` from `direction`, and fades over the last third of that.
    pub fn spot(
        position: DVec3,
        light: Vec3,
        range_m: f32,
        direction: Vec3,
        outer_degrees: f32,
    ) -> Self {
        let inner_degrees = outer_degrees * 2.0 / 3.0;
        Self { position, light, range_m, direction, inner_degrees, outer_degrees }
    }

    /// `None` if it lights nothing in view.
    fn shining(&self, sight: &Sight) -> Option<LampShine> {
        let (light, range_m) = (sane_light(self.light), self.range_m.min(1e6));
        let offset_m = (self.position - sight.scene.camera.position).as_vec3();
        let reach = DVec3::splat(range_m.into());
        let shines = light != Vec3::ZERO && self.range_m > 1e-3 && offset_m.is_finite();
        if !shines || !sight.may_see(self.position - reach, self.position + reach) {
            return None;
        }
        let mut shine = LampShine {
            offset_m,
            light,
            range_m,
            direction: Vec3::ZERO,
            cone_gain: 0.0,
            cone_base: 1.0,
        };
        if self.outer_degrees < 180.0 {
            let cosine = |degrees: f32| degrees.max(0.0).to_radians().cos();
            let [inner, outer] =
                [self.inner_degrees.min(self.outer_degrees), self.outer_degrees].map(cosine);
            shine.direction = self.direction.try_normalize()?;
            shine.cone_gain = (inner - outer).max(1e-5).recip();
            shine.cone_base = -outer * shine.cone_gain;
        }
        (!self.outer_degrees.is_nan()).then_some(shine)
    }
}

uniforms::block! {
    /// Its twin, and the next one's, are in `shaders/render/objects/lamps.wgsl`.
    LampShine {
        offset_m: Vec3, range_m: f32,
        light: Vec3, cone_gain: f32,
        direction: Vec3, cone_base: f32,
    }
}

uniforms::block! {
    Lamps {
        count: u32, spare: Vec3,
        shines: [LampShine; MOST_LAMPS],
    }
}

impl Lamps {
    /// Those that light something in view.
    pub fn in_view<'a>(sight: &Sight, lamps: impl Iterator<Item = &'a Lamp>) -> Self {
        let mut block = Self::zeroed();
        for (slot, shine) in block.shines.iter_mut().zip(lamps.filter_map(|l| l.shining(sight))) {
            *slot = shine;
            block.count += 1;
        }
        block
    }
}
