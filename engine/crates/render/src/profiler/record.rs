//! One frame's times.

use std::fmt::Write;

/// A part of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Uploading new ground, and choosing and storing its tiles.
    Streaming,
    /// Maps and textures that outlast the frame.
    Baking,
    /// The atmosphere's tables, the sky and the clouds.
    Sky,
    /// The land's shadows and the cascades.
    Shadows,
    /// The ground.
    Ground,
    /// Decals.
    Decals,
    /// Structures, apart from their shadows.
    Places,
    /// Plants and rocks, apart from their shadows.
    Plants,
    /// A game's meshes and its own passes.
    Objects,
    /// The scene's copy, and the water.
    Water,
    /// Rain, snow and lightning.
    Weather,
    /// Bloom, the tone map and the grade.
    Post,
    /// Handing the frame to the driver.
    Submit,
}

const PHASES: usize = Phase::ALL.len();

impl Phase {
    /// Every phase, in the frame's order.
    pub const ALL: &[Self] = &[
        Self::Streaming,
        Self::Baking,
        Self::Sky,
        Self::Shadows,
        Self::Ground,
        Self::Decals,
        Self::Places,
        Self::Plants,
        Self::Objects,
        Self::Water,
        Self::Weather,
        Self::Post,
        Self::Submit,
    ];

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Streaming => "streaming",
            Self::Baking => "baking",
            Self::Sky => "sky",
            Self::Shadows => "shadows",
            Self::Ground => "ground",
            Self::Decals => "decals",
            Self::Places => "places",
            Self::Plants => "plants",
            Self::Objects => "objects",
            Self::Water => "water",
            Self::Weather => "weather",
            Self::Post => "post",
            Self::Submit => "submit",
        }
    }
}

/// What one frame took.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FrameProfile {
    /// Counts the renderer's frames from 1.
    pub number: u64,
    pub(super) cpu_ms: [f32; PHASES],
    pub(super) gpu_ms: Option<[f32; PHASES]>,
}

impl FrameProfile {
    pub(super) fn new(number: u64) -> Self {
        Self { number, cpu_ms: [0.0; PHASES], gpu_ms: None }
    }

    /// The time on the thread that drew it.
    pub fn cpu_ms(&self) -> f32 {
        self.cpu_ms.iter().sum()
    }

    /// The time of its passes. `None` if the adapter has no timestamps, or was too far behind.
    pub fn gpu_ms(&self) -> Option<f32> {
        self.gpu_ms.map(|phases| phases.iter().sum())
    }

    /// One phase's part of [`FrameProfile::cpu_ms`].
    pub fn cpu_ms_of(&self, phase: Phase) -> f32 {
        self.cpu_ms[phase as usize]
    }

    /// One phase's part of [`FrameProfile::gpu_ms`].
    pub fn gpu_ms_of(&self, phase: Phase) -> Option<f32> {
        self.gpu_ms.map(|phases| phases[phase as usize])
    }

    /// One line of JSON, without its line break: `frame`, `cpu_ms`, `gpu_ms`, and the last two
    /// again for each of the `phases`.
    pub fn to_json(&self) -> String {
        let times = |cpu_ms: f32, gpu_ms: Option<f32>| {
            let gpu_ms = gpu_ms.map_or("null".into(), |ms| format!("{ms:.3}"));
            format!(r#""cpu_ms":{cpu_ms:.3},"gpu_ms":{gpu_ms}"#)
        };
        let whole = times(self.cpu_ms(), self.gpu_ms());
        let mut line = format!(r#"{{"frame":{},{whole},"phases":{{"#, self.number);
        for (index, &phase) in Phase::ALL.iter().enumerate() {
            let comma = if index == 0 { "" } else { "," };
            let times = times(self.cpu_ms_of(phase), self.gpu_ms_of(phase));
            write!(line, r#"{comma}"{}":{{{times}}}"#, phase.name()).expect("a string has room");
        }
        line + "}}"
    }
}
