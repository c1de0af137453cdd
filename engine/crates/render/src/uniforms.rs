//! The blocks that Rust writes and `shaders/render/bindings.wgsl` reads.

use glam::{Mat4, Vec2, Vec3, Vec4};

/// Declares a block, and for the layout test the name and offset of each field.
macro_rules! block {
    ($(#[$doc:meta])* $name:ident { $($field:ident: $kind:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        pub struct $name { $(pub $field: $kind,)* }

        #[cfg(test)]
        impl $name {
            pub const FIELDS: &[(&str, usize)] = &[$((stringify!($field), std::mem::offset_of!($name, $field)),)*];
        }
    };
}
pub(crate) use block;

block! {
    /// The camera and the light. The WGSL twin documents each field.
    Frame {
        clip_from_offset: Mat4,
        camera: Vec3, pixel_radians: f32,
        right: Vec3, haze_per_m: f32,
        up: Vec3, clearance_m: f32,
        forward: Vec3, night: f32,
        sun: Vec3, shadow_step_growth: f32,
        key_direction: Vec3, overlay_shown: f32,
        key: Vec3, contour_m: f32,
        ambient: Vec3, sharpening: f32,
        zenith: Vec3, horizon_m: f32,
        horizon: Vec3, horizon_dip: f32,
        glow: Vec3, spare: f32,
        camera_cell: Vec2, camera_in_cell: Vec2,
        camera_wrapped: Vec3, spare_too: f32,
    }
}

block! {
    /// The world's measures. The WGSL twin documents each field.
    Land {
        cells: Vec2, spacing_m: Vec2,
        half_size_m: Vec2, shape_span_cells: Vec2,
        size_m: f32, base_m: f32, relief_m: f32, high_ground: f32,
        sea_level_m: f32, has_sea: f32, is_island: f32, has_drainage: f32,
        surround_m: f32, surround_reach_m: f32, shape_stride: f32,
        steep_slope: f32, shallows_m: f32, light_texel_m: f32,
    }
}

block! {
    /// The rings of tiles. Its twin is in `shaders/render/tiles.wgsl`.
    Rings {
        near_steps_a_cell: Vec2, near_range_m: f32, count: u32,
        mesh_share: f32, overlay: f32, spare: Vec2,
        colours: [Vec4; 6],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::look::block::{LookBlock, Paint};

    #[test]
    fn blocks_are_laid_out_as_naga_lays_out_their_twins() {
        let source = landloom_gpu::Shaders::embedded().load("render/terrain.wgsl").unwrap();
        let module = source.validate().unwrap();
        let blocks = [
            ("Paint", Paint::FIELDS, size_of::<Paint>()),
            ("Look", LookBlock::FIELDS, size_of::<LookBlock>()),
            ("Frame", Frame::FIELDS, size_of::<Frame>()),
            ("Land", Land::FIELDS, size_of::<Land>()),
            ("Rings", Rings::FIELDS, size_of::<Rings>()),
        ];
        for (name, fields, size) in blocks {
            let twin = module.types.iter().find(|(_, kind)| kind.name.as_deref() == Some(name));
            let naga::TypeInner::Struct { members, span } = &twin.unwrap().1.inner else {
                panic!("{name} is no struct");
            };
            let in_wgsl: Vec<_> =
                members.iter().map(|m| (m.name.as_deref().unwrap(), m.offset as usize)).collect();
            let in_rust: Vec<_> =
                fields.iter().copied().filter(|(name, _)| !name.starts_with("spare")).collect();
            assert_eq!((in_wgsl, *span as usize), (in_rust, size));
        }
    }
}
