//! A match: its rules, and what is placed on the map for it.
//!
//! Places are `[x, z]`, so that they stay on the ground when it changes.

use landloom_base::param::{Choice, Params};

use crate::Table;

/// Beyond the edge of the largest world.
const FARTHEST_M: f64 = 1e6;

/// A match's rules, and what is placed on the map for it.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Gameplay {
    /// How a match runs, and how it is won.
    #[params]
    pub rules: MatchRules,

    /// A ring that closes in stages during each round, and hurts those outside it.
    #[params]
    pub zone: ZoneSettings,

    /// Where fighters start.
    #[params(table, default = Table::open())]
    pub spawns: Table<SpawnPoint>,

    /// A course that scores points. It is run in the order of the rows.
    #[params(table, default = Table::open())]
    pub checkpoints: Table<CheckpointSite>,

    /// What fighters collect.
    #[params(table, default = Table::open())]
    pub pickups: Table<PickupSite>,

    /// Props that take damage and then shatter.
    #[params(table, default = Table::open())]
    pub destructibles: Table<DestructibleSite>,
}

/// Who gets the points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
#[non_exhaustive]
pub enum ScoreBy {
    /// Teams if there are any, and otherwise players.
    Auto,
    /// Each team.
    Teams,
    /// Each player.
    Players,
    /// No one: no score is kept.
    None,
}

/// How a match runs, and how it is won.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct MatchRules {
    /// How many fighters the computer plays.
    #[param(default = 6, range = 0..=32)]
    pub bots: u32,

    /// How many teams there are. With 0, it is everyone for themselves.
    #[param(default = 2, range = 0..=4)]
    pub teams: u32,

    /// How many rounds make a match.
    #[param(default = 3, range = 1..=99, slider = 1..=10)]
    pub rounds: u32,

    /// The longest that a round lasts.
    #[param(default = 60.0, range = 1.0..=3600.0, slider = 10.0..=300.0, label = "Round length")]
    pub round_s: f64,

    /// Who gets the points.
    #[param(default = ScoreBy::Auto)]
    pub scoring: ScoreBy,

    /// The score that ends the match at once. With 0, every round is played.
    #[param(default = 0, range = 0..=100_000, slider = 0..=100)]
    pub score_limit: u32,

    /// A fighter's full health.
    #[param(default = 100.0, range = 1.0..=100_000.0, slider = 10.0..=500.0)]
    pub health: f64,

    /// The health that one blow takes.
    #[param(default = 20.0, range = 0.0..=100_000.0, slider = 0.0..=100.0)]
    pub strike_damage: f64,

    /// How many fighters, bots included, it takes to leave the lobby.
    #[param(default = 2, range = 1..=64, slider = 1..=16, advanced)]
    pub players_to_start: u32,

    /// The warm-up before the first round.
    #[param(default = 5.0, range = 0.0..=600.0, slider = 0.0..=30.0, advanced)]
    pub countdown_s: f64,

    /// The pause after a round.
    #[param(default = 4.0, range = 0.0..=600.0, slider = 0.0..=30.0, advanced)]
    pub intermission_s: f64,

    /// How long a fighter who is knocked out stays away.
    #[param(default = 3.0, range = 0.0..=3600.0, slider = 0.0..=30.0, advanced)]
    pub respawn_s: f64,

    /// How long a fighter who has come back cannot be hurt.
    #[param(default = 2.0, range = 0.0..=600.0, slider = 0.0..=10.0, advanced)]
    pub invulnerable_s: f64,

    /// The points for passing a checkpoint.
    #[param(default = 1, range = 0..=1000, slider = 0..=10, advanced)]
    pub checkpoint_points: u32,

    /// The points for knocking out an opponent.
    #[param(default = 2, range = 0..=1000, slider = 0..=10, advanced)]
    pub knockout_points: u32,
}

/// A ring that closes in stages during each round.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct ZoneSettings {
    /// Whether there is a zone.
    #[param(default = true)]
    pub enabled: bool,

    /// Its centre, east and south of the world's. On auto, the middle of the match.
    #[param(range = -FARTHEST_M..=FARTHEST_M, placed)]
    pub centre_m: Option<[f64; 2]>,

    /// Its radius when a round starts. On auto, it takes in the whole match.
    #[param(range = 1.0..=FARTHEST_M, slider = 10.0..=2000.0, log, placed)]
    pub radius_m: Option<f64>,

    /// How many times it closes.
    #[param(default = 3, range = 1..=12)]
    pub stages: u32,

    /// Its last radius, as a share of its first.
    #[param(default = 0.25, range = 0.0..=1.0)]
    pub final_share: f64,

    /// How long it stands still before each stage.
    #[param(default = 10.0, range = 0.0..=3600.0, slider = 0.0..=60.0)]
    pub wait_s: f64,

    /// How long each stage takes to close.
    #[param(default = 7.0, range = 0.0..=3600.0, slider = 0.0..=60.0)]
    pub close_s: f64,

    /// The health that those outside lose each second.
    #[param(default = 10.0, range = 0.0..=100_000.0, slider = 0.0..=50.0)]
    #[param(label = "Damage", unit = "/s")]
    pub damage_per_s: f64,

    /// How fast those outside are pushed toward it.
    #[param(default = 1.5, range = 0.0..=50.0, slider = 0.0..=6.0)]
    pub push_m_per_s: f64,
}

/// Where a fighter starts.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct SpawnPoint {
    /// Its place, east and south of the world's centre.
    #[param(range = -FARTHEST_M..=FARTHEST_M, label = "Place")]
    pub at_m: [f64; 2],

    /// The way that a fighter faces there, as a camera's yaw.
    #[param(range = -360.0..=360.0, slider = 0.0..=360.0, label = "Facing")]
    pub yaw_degrees: f64,

    /// The team that starts there, from 1. With 0, anyone does.
    #[param(range = 0..=4)]
    pub team: u32,
}

/// A place on the course.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct CheckpointSite {
    /// Its place, east and south of the world's centre.
    #[param(range = -FARTHEST_M..=FARTHEST_M, label = "Place")]
    pub at_m: [f64; 2],

    /// How near a fighter must come.
    #[param(default = 3.0, range = 0.5..=1000.0, slider = 1.0..=30.0)]
    pub radius_m: f64,
}

/// What a pickup gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
#[non_exhaustive]
pub enum PickupKind {
    /// Restores health.
    Health,
    /// Adds speed for a while.
    Speed,
    /// Adds to the damage dealt for a while.
    Power,
    /// Stops some of the damage taken for a while.
    Shield,
}

/// Where something to collect lies.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct PickupSite {
    /// Its place, east and south of the world's centre.
    #[param(range = -FARTHEST_M..=FARTHEST_M, label = "Place")]
    pub at_m: [f64; 2],

    /// What it gives.
    #[param(default = PickupKind::Health)]
    pub kind: PickupKind,

    /// The share of full health restored, of speed or damage added, or of damage stopped.
    #[param(default = 50.0, range = 0.0..=400.0, slider = 0.0..=100.0)]
    pub amount_percent: f64,

    /// How long speed, power or a shield lasts.
    #[param(default = 8.0, range = 0.1..=3600.0, slider = 1.0..=60.0)]
    pub duration_s: f64,

    /// How long it takes to come back.
    #[param(default = 12.0, range = 0.1..=3600.0, slider = 1.0..=60.0)]
    pub respawn_s: f64,
}

/// Where a prop stands that takes damage and then shatters.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct DestructibleSite {
    /// Its place, east and south of the world's centre.
    #[param(range = -FARTHEST_M..=FARTHEST_M, label = "Place")]
    pub at_m: [f64; 2],

    /// How it is turned, as an instance's yaw.
    #[param(range = -360.0..=360.0, slider = 0.0..=360.0, label = "Turn")]
    pub yaw_degrees: f64,

    /// Multiplies the prop's size.
    #[param(default = 1.0, range = 0.1..=20.0, slider = 0.5..=4.0, unit = "×")]
    pub scale: f64,

    /// What it is.
    #[param(default = "crate", row_of = "shatter.props")]
    pub prop: String,

    /// The damage that it takes to shatter it.
    #[param(default = 40.0, range = 1.0..=100_000.0, slider = 1.0..=300.0)]
    pub health: f64,

    /// The mark that it leaves on the ground.
    #[param(default = Some("crack".into()), row_of = "decals.kinds", unset = "none")]
    pub decal: Option<String>,
}
