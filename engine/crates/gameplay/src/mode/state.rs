//! Who is playing, and how they stand.

use std::cmp::Reverse;

use super::{GamePhase, GameRules, Scoring};
use crate::{PlayerId, TeamId, Teams};

/// One who can have points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// A team.
    Team(TeamId),
    /// A player.
    Player(PlayerId),
}

/// A line of the scoreboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// Whose it is.
    pub side: Side,
    /// Their points, over the whole match.
    pub points: i64,
}

/// A match as its hooks see it. A [`GameMode`](super::GameMode) derefs to this.
///
/// Joining, scoring and ending a round change the phase at the next tick.
#[derive(Clone, Debug)]
pub struct GameState {
    rules: GameRules,
    teams: Teams,
    players: Vec<(PlayerId, i64)>,
    /// Who first reached the score limit.
    champion: Option<Side>,
    pub(super) phase: GamePhase,
    pub(super) spent_s: f64,
    pub(super) round: u32,
    is_round_cut_short: bool,
}

impl GameState {
    pub(super) fn new(mut rules: GameRules, teams: Teams) -> Self {
        if rules.scoring == Scoring::Auto {
            rules.scoring = if teams.is_empty() { Scoring::Players } else { Scoring::Teams };
        }
        if rules.scoring == Scoring::Teams {
            rules.score_limit = rules.score_limit.or(teams.score_limit());
        }
        let members = teams.iter().flat_map(|team| &team.members);
        Self {
            rules,
            players: members.map(|player| (*player, 0)).collect(),
            teams,
            champion: None,
            phase: GamePhase::Lobby,
            spent_s: 0.0,
            round: 0,
            is_round_cut_short: false,
        }
    }

    /// The rules, with [`Scoring::Auto`] settled.
    pub fn rules(&self) -> &GameRules {
        &self.rules
    }

    /// The phase that it is in.
    pub fn phase(&self) -> GamePhase {
        self.phase
    }

    /// How long the phase has to run. The lobby and the end have no clock.
    pub fn time_left_s(&self) -> Option<f64> {
        let length_s = match self.phase {
            GamePhase::WarmUp => self.rules.countdown_s,
            GamePhase::Round => self.rules.round_s,
            GamePhase::RoundEnd => self.rules.intermission_s,
            GamePhase::Lobby | GamePhase::End => return None,
        };
        Some((length_s - self.spent_s).max(0.0))
    }

    /// The latest round to start, counted from 1. Before the first it is 0.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// The teams.
    pub fn teams(&self) -> &Teams {
        &self.teams
    }

    /// The players, in the order in which they joined.
    pub fn players(&self) -> impl ExactSizeIterator<Item = PlayerId> {
        self.players.iter().map(|(player, _)| *player)
    }

    /// Adds a player, if they are new, and gives their team: the smallest, if there are any.
    pub fn join(&mut self, player: PlayerId) -> Option<TeamId> {
        if self.players().all(|each| each != player) {
            self.players.push((player, 0));
        }
        self.teams.assign(player)
    }

    /// Joins a player to a chosen team. If there is no such team it does nothing, and says so.
    pub fn join_team(&mut self, player: PlayerId, team: TeamId) -> bool {
        self.teams.assign_to(player, team) && self.join(player).is_some()
    }

    /// Takes a player and their own points out. With too few left, a warm-up returns to the lobby.
    pub fn leave(&mut self, player: PlayerId) {
        self.players.retain(|(each, _)| *each != player);
        self.teams.remove(player);
    }

    /// Adds a score of 1.
    pub fn add_point(&mut self, player: PlayerId) {
        self.add_score(player, 1);
    }

    /// Adds points to a player or to their team, as the rules say.
    ///
    /// It does nothing with scoring off, for a player who has not joined, or after the end.
    pub fn add_score(&mut self, player: PlayerId, points: i64) {
        let scored = match self.rules.scoring {
            _ if self.phase == GamePhase::End => None,
            Scoring::Teams => (self.teams.team_of(player))
                .and_then(|team| Some((Side::Team(team), self.teams.add_score(team, points)?))),
            Scoring::Players => {
                self.players.iter_mut().find(|(each, _)| *each == player).map(|(_, score)| {
                    *score = score.saturating_add(points);
                    (Side::Player(player), *score)
                })
            }
            Scoring::Auto | Scoring::None => None,
        };
        if let (Some((side, score)), Some(limit)) = (scored, self.rules.score_limit)
            && score >= limit
        {
            self.champion.get_or_insert(side);
        }
    }

    /// The scoreboard, from the highest down. With scoring off it is empty.
    pub fn scores(&self) -> Vec<Score> {
        let mut scores: Vec<_> = match self.rules.scoring {
            Scoring::Teams => (self.teams.iter())
                .map(|team| Score { side: Side::Team(team.id), points: team.score })
                .collect(),
            Scoring::Players => (self.players.iter())
                .map(|&(player, points)| Score { side: Side::Player(player), points })
                .collect(),
            Scoring::Auto | Scoring::None => Vec::new(),
        };
        scores.sort_by_key(|score| Reverse(score.points));
        scores
    }

    /// Who first reached the score limit, or else who has the most points. A tie has no leader.
    pub fn leader(&self) -> Option<Side> {
        self.champion.or_else(|| match self.scores()[..] {
            [first, second, ..] if first.points == second.points => None,
            [first, ..] => Some(first.side),
            [] => None,
        })
    }

    /// Ends the round before its time. Outside a round it does nothing.
    pub fn end_round(&mut self) {
        self.is_round_cut_short = true;
    }

    pub(super) fn enter(&mut self, phase: GamePhase) {
        (self.phase, self.spent_s, self.is_round_cut_short) = (phase, 0.0, false);
        self.round = self.round.saturating_add(u32::from(phase == GamePhase::Round));
    }

    pub(super) fn has_enough_players(&self) -> bool {
        self.players.len() >= self.rules.players_to_start as usize
    }

    pub(super) fn has_champion(&self) -> bool {
        self.champion.is_some()
    }

    pub(super) fn is_round_over(&self) -> bool {
        self.is_round_cut_short || self.has_champion()
    }
}
