//! What `shaders/render/particles/motes.wgsl` reads. Its twins document each field.

use glam::{DVec2, Vec2, Vec3};
use landloom_recipe::{ParticleKind, ParticleSite};
use landloom_sim::SceneState;

use super::sources::cell_m;
use crate::uniforms::block;

/// How many kinds can be in the air at once.
pub const MOST_KINDS: usize = 16;
/// The particles that one source can have.
pub const MOST_A_SOURCE: u32 = 128;

block! {
    /// One kind, in this frame.
    Mote {
        colour: Vec3, opacity: f32,
        second: Vec3, size_m: f32,
        drift: Vec2, span_m: f32, spread_m: f32,
        heights_m: Vec2, lives: f32, share: f32,
        lean_m: Vec2, wander_m: f32, reach_m: f32,
        shape: u32, count: f32, growth: f32, glow: f32,
    }
}

/// A place that gives off particles: one instance of the draw.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Source {
    pub place_m: Vec3,
    /// The share of its particles that the place allows.
    pub presence: f32,
    pub seed: u32,
    /// Its kind's place in the block.
    pub slot: u32,
}

impl Source {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Uint32x2],
    };
}

impl Mote {
    pub fn of(kind: &ParticleKind, state: &SceneState, share: f32, count: u32) -> Self {
        const SPAN_CELLS: f64 = 2.5;
        let (wind, drifts) = (&state.wind, kind.site == ParticleSite::Land);
        let span_m = SPAN_CELLS * cell_m(kind);
        let drift = wind.travel_m * f64::from(kind.carried) / span_m;
        Self {
            colour: kind.color.into(),
            opacity: kind.opacity,
            second: kind.second_color.into(),
            size_m: kind.size_m,
            drift: drift.rem_euclid(DVec2::ONE).as_vec2(),
            span_m: if drifts { span_m as f32 } else { 0.0 },
            spread_m: if drifts { 0.5 * cell_m(kind) as f32 } else { kind.spread_m },
            heights_m: Vec2::new(kind.start_height_m, kind.end_height_m),
            lives: (state.clock_s / f64::from(kind.life_s)).rem_euclid(256.0) as f32,
            share,
            // Without its gusts, which would swing the whole plume at once.
            lean_m: wind.direction * wind.base_m_per_s * kind.carried * kind.life_s,
            wander_m: kind.wander_m,
            reach_m: kind.reach_m,
            shape: kind.shape as u32,
            count: count as f32,
            growth: kind.growth,
            glow: kind.glow,
        }
    }

    /// No particle gets further from its source on level ground.
    pub fn range_m(&self) -> f32 {
        let height_m = self.heights_m.abs().max_element();
        let blown_m = if self.span_m > 0.0 { 0.5 * self.span_m } else { self.lean_m.length() };
        self.spread_m + blown_m + self.wander_m + height_m + self.size_m * self.growth.max(1.0)
    }
}

#[cfg(test)]
mod tests {
    use landloom_recipe::ParticleShape::{Leaf, Puff, Speck, Wisp};

    use super::*;

    #[test]
    fn the_shader_agrees_on_the_block_and_the_shapes() {
        let name = "render/particles/motes.wgsl";
        crate::uniforms::assert_twins(name, "Mote", Mote::FIELDS, size_of::<Mote>());
        let shader = include_str!("../../../../../shaders/render/particles/motes.wgsl");
        assert!(shader.contains(&format!("array<Mote, {MOST_KINDS}>")));
        for shape in [Leaf, Speck, Puff, Wisp] {
            let name = format!("{shape:?}").to_uppercase();
            assert!(shader.contains(&format!("{name} = {}u;", shape as u32)), "{name}");
        }
    }
}
