//! The field stage's output.

use landloom_base::{Grid, Key, Layout};

/// What the fractal field says of one place. Each value spans 0 to 1 as 0 to 65535.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct FieldSample {
    /// Raw height, clamped.
    pub height: u16,
    /// How fast the rock rises.
    pub uplift: u16,
    /// Base heat, before latitude and altitude.
    pub heat: u16,
    /// Base moisture, before rain shadow and nearness to water.
    pub moisture: u16,
    /// How uneven the ground is.
    pub roughness: u16,
    /// How readily bare rock shows.
    pub rockiness: u16,
    /// Falling ground below 0.2, flat ground up to 0.8, and rising ground above.
    pub trend: u16,
    /// The surreal style's share.
    pub surreal: u16,
}

/// The fractal field over the whole world, on a layout of its own.
#[derive(Debug)]
#[non_exhaustive]
pub struct Field {
    /// The key of the stage that made it.
    pub key: Key,
    /// Where the samples lie. It spans the same extent as the ground's layout.
    pub layout: Layout,
    /// The field at each sample.
    pub samples: Grid<FieldSample>,
}

impl Field {
    /// Gathers the stage's results.
    pub fn new(key: Key, layout: Layout, samples: Grid<FieldSample>) -> Self {
        Self { key, layout, samples }
    }
}
