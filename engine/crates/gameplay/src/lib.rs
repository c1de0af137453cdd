//! Landloom's gameplay kit: small parts that need no GPU, and that a game composes as it likes.
//!
//! Each is driven by `tick(dt_s)` and is deterministic. A long tick carries its leftover time
//! forward, so it ends where many short ones do. A tick that is negative, infinite or NaN passes
//! no time.

mod buffs;
mod checkpoints;
mod destructibles;
mod from_recipe;
mod health;
mod machine;
mod mode;
mod pickups;
mod squash;
mod steering;
mod teams;
mod time;
mod zone;

pub use buffs::{Buff, Buffs};
pub use checkpoints::{Checkpoint, Checkpoints};
pub use destructibles::Destructibles;
pub use health::{Damage, Health};
pub use machine::{ListenerId, Machine, MachineBuilder, MachineError, State, Transition};
pub use mode::{
    GameMessage, GameMode, GameModeBuilder, GameModeError, GamePhase, GameRules, GameState,
    MessageKind, Payload, Score, Scoring, Side, Standing,
};
pub use pickups::{Pickup, Pickups};
pub use squash::{Squash, SquashAxis, SquashDriver};
pub use steering::{Route, Steering, Wander};
pub use teams::{PlayerId, Team, TeamId, Teams};
pub use zone::{ShrinkingZone, ZoneEffect};
