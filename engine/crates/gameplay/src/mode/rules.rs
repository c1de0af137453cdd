//! The phases of a match, and the numbers that govern them.

/// A stage of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GamePhase {
    /// Waiting for players.
    Lobby,
    /// Counting down to the first round.
    WarmUp,
    /// Playing.
    Round,
    /// The intermission that follows each round.
    RoundEnd,
    /// The match is over.
    End,
}

impl GamePhase {
    /// All five, in order.
    pub const ALL: [Self; 5] = [Self::Lobby, Self::WarmUp, Self::Round, Self::RoundEnd, Self::End];

    /// What it is called unless it is renamed.
    pub fn name(self) -> &'static str {
        ["lobby", "warm-up", "round", "round end", "end"][self as usize]
    }
}

/// Who gets the points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scoring {
    /// Teams if there are any, else players.
    #[default]
    Auto,
    /// The team of the player who scores.
    Teams,
    /// The player who scores.
    Players,
    /// Nobody.
    None,
}

/// The numbers of a match.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameRules {
    /// The players needed to leave the lobby: 2 by default.
    pub players_to_start: u32,
    /// The length of the warm-up: 5 s by default.
    pub countdown_s: f64,
    /// The longest that a round lasts, which may be infinite: 60 s by default.
    pub round_s: f64,
    /// The pause after each round: 4 s by default.
    pub intermission_s: f64,
    /// The rounds of a match that has no win condition: 3 by default, and at least 1.
    pub rounds: u32,
    /// Who gets the points.
    pub scoring: Scoring,
    /// The points at which a team or a player ends the round and the match. If it is `None`, as
    /// by default, the teams' own limit applies to teams.
    pub score_limit: Option<i64>,
}

impl Default for GameRules {
    fn default() -> Self {
        Self {
            players_to_start: 2,
            countdown_s: 5.0,
            round_s: 60.0,
            intermission_s: 4.0,
            rounds: 3,
            scoring: Scoring::Auto,
            score_limit: None,
        }
    }
}
