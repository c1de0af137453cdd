//! What a display reads.

use std::collections::VecDeque;

use glam::DVec3;
use landloom_engine::gameplay::{
    Checkpoint, GamePhase, Health, Pickups, ShrinkingZone, Side, TeamId,
};
use landloom_engine::recipe::PickupSite;
use landloom_engine::shatter::BreakableId;

use super::{Arena, Event, Fighter, Totals, What, player_id};

/// A line of the scoreboard: a team's, or a fighter's.
#[derive(Clone, Debug, PartialEq)]
pub struct ScoreLine {
    pub name: String,
    /// As a fighter's colour.
    pub colour: usize,
    pub points: i64,
}

impl Arena {
    pub fn fighters(&self) -> &[Fighter] {
        &self.fighters
    }

    /// The fighter that `Controls` drive, who is the first.
    pub fn player(&self) -> Option<&Fighter> {
        self.fighters.first().filter(|_| self.bots[0].is_none())
    }

    pub fn team_name(&self, fighter: &Fighter) -> Option<&str> {
        Some(&self.mode.teams().get(TeamId(fighter.team?))?.name)
    }

    pub fn pickups(&self) -> &Pickups<PickupSite> {
        &self.pickups
    }

    pub fn checkpoints(&self) -> &[Checkpoint] {
        self.course.rings()
    }

    /// The index of the checkpoint that a fighter must pass next.
    pub fn next_checkpoint(&self, fighter: usize) -> Option<usize> {
        self.course.next(player_id(fighter))
    }

    pub fn zone(&self) -> Option<&ShrinkingZone> {
        self.zone.as_ref()
    }

    pub fn prop_health(&self, prop: BreakableId) -> Option<&Health> {
        self.destructibles.health(prop)
    }

    /// The middle of the match, on the ground.
    pub fn centre(&self) -> DVec3 {
        self.centre
    }

    /// How far the match reaches from its middle.
    pub fn radius_m(&self) -> f64 {
        self.plan.radius_m
    }

    pub fn phase(&self) -> GamePhase {
        self.mode.phase()
    }

    /// Every phase so far, in the order entered.
    pub fn phases(&self) -> &[GamePhase] {
        &self.log.phases
    }

    pub fn time_left_s(&self) -> Option<f64> {
        self.mode.time_left_s()
    }

    /// The latest round to start, from 1.
    pub fn round(&self) -> u32 {
        self.mode.round()
    }

    pub fn rounds(&self) -> u32 {
        self.mode.rules().rounds
    }

    /// The time since the lobby opened.
    pub fn time_s(&self) -> f64 {
        self.log.time_s
    }

    /// The best first.
    pub fn scores(&self) -> Vec<ScoreLine> {
        self.mode.scores().iter().filter_map(|score| self.line(score.side, score.points)).collect()
    }

    /// Who has won, once the match is over and unless it is drawn.
    pub fn winner(&self) -> Option<ScoreLine> {
        self.leader().filter(|_| self.phase() == GamePhase::End)
    }

    pub(super) fn leader(&self) -> Option<ScoreLine> {
        let side = self.mode.leader()?;
        self.line(side, self.mode.scores().iter().find(|score| score.side == side)?.points)
    }

    fn line(&self, side: Side, points: i64) -> Option<ScoreLine> {
        let (name, colour) = match side {
            Side::Team(team) => (&self.mode.teams().get(team)?.name, team.0),
            Side::Player(player) => {
                let fighter = self.fighters.get(player.0 as usize)?;
                (&fighter.name, fighter.colour)
            }
        };
        Some(ScoreLine { name: name.clone(), colour, points })
    }

    /// The latest events, oldest first.
    pub fn events(&self) -> &VecDeque<Event> {
        &self.log.latest
    }

    pub fn totals(&self) -> &Totals {
        &self.log.totals
    }

    /// An event, as a short sentence.
    pub fn describe(&self, event: &Event) -> String {
        let name = |who: &usize| &self.fighters[*who].name;
        match &event.what {
            What::Phase(GamePhase::Lobby) => "Waiting for players".into(),
            What::Phase(GamePhase::WarmUp) => "Get ready".into(),
            What::Phase(GamePhase::Round) => "The round starts".into(),
            What::Phase(GamePhase::RoundEnd) => "The round is over".into(),
            What::Phase(GamePhase::End) => match self.winner() {
                Some(winner) => format!("{} won", winner.name),
                None => "The match is over".into(),
            },
            What::Hit { by, target, damage } => {
                format!("{} hit {} for {damage:.0}", name(by), name(target))
            }
            What::Knockout { by: Some(by), target } => {
                format!("{} knocked out {}", name(by), name(target))
            }
            What::Knockout { by: None, target } => format!("{} fell to the zone", name(target)),
            What::Respawn { who } => format!("{} came back", name(who)),
            What::Pickup { who, kind } => {
                format!("{} picked up {}", name(who), format!("{kind:?}").to_lowercase())
            }
            What::Checkpoint { who, index } => {
                format!("{} passed checkpoint {}", name(who), index + 1)
            }
            What::Smash { who, prop } => {
                format!("{} smashed the {}", name(who), prop.replace('_', " "))
            }
        }
    }
}
