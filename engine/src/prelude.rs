//! What most games need: `use landloom_engine::prelude::*;`
pub use landloom_decals::{DecalId, DecalKind, DecalOptions, Decals};
pub use landloom_gameplay::{
    Buff, Buffs, Checkpoint, Checkpoints, Damage, Destructibles, GameMessage, GameMode,
    GameModeBuilder, GamePhase, GameRules, GameState, Health, Machine, MachineBuilder, MessageKind,
    Payload, Pickup, Pickups, PlayerId, Route, Scoring, ShrinkingZone, Side, Squash, SquashAxis,
    SquashDriver, Steering, TeamId, Teams, Wander,
};
pub use landloom_physics::{Area, Colliders, Footprint, Obstacle, ProxyKind, SupportQuery};
pub use landloom_physics::{Walker, WalkerInput, WalkerOptions};
pub use landloom_shatter::{BreakableId, Breakables, Burst, Debris};
pub use landloom_pack::{Pack, PackError};

pub use glam::{DVec2, DVec3, Quat, Vec3};

#[cfg(feature = "render")]
pub use crate::{Camera, Lamp, Material, Placement, Renderer, Scene, SceneHandle, Screen, View};
pub use crate::{Recipe, Runtime, Simulation, World};
pub use landloom_recipe::WeatherKind;

pub use crate::{GroundMaterials, SizeLayer, WaterKind};
