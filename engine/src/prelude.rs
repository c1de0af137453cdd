//! What most games need: `use landloom_engine::prelude::*;`

pub use glam::{DVec2, DVec3, IVec2, Quat, Vec3};
pub use landloom_decals::{DecalArt, DecalId, DecalKind, DecalOptions, Decals};
pub use landloom_gameplay::{
    Buff, Buffs, Checkpoint, Checkpoints, Damage, Destructibles, GameMessage, GameMode,
    GameModeBuilder, GamePhase, GameRules, GameState, Health, Machine, MachineBuilder, MessageKind,
    Payload, Pickup, Pickups, PlayerId, Route, Scoring, ShrinkingZone, Side, Squash, SquashAxis,
    SquashDriver, Steering, TeamId, Teams, Wander,
};
pub use landloom_physics::{Area, Colliders, Footprint, Obstacle, ProxyKind, SupportQuery};
pub use landloom_physics::{Walker, WalkerInput, WalkerOptions};
pub use landloom_recipe::WeatherKind;
pub use landloom_shatter::{BreakableId, Breakables, Burst, Debris};

#[cfg(feature = "render")]
pub use crate::{
    Camera, Gpu, Lamp, Material, Placement, Renderer, Scene, SceneHandle, Screen, View,
};
pub use crate::{GroundMaterials, Recipe, Runtime, Simulation, SizeLayer, WaterKind, World};
pub use crate::{RoadRank, Settlement, SettlementKind, StructureKind};
