//! What happens in a match.

use std::collections::VecDeque;

use landloom_engine::gameplay::GamePhase;
use landloom_engine::recipe::PickupKind;
use serde::Serialize;

const MOST_EVENTS: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// When it happened, on the match's clock.
    pub time_s: f64,
    pub what: What,
}

/// Fighters are named by their index.
#[derive(Clone, Debug, PartialEq)]
pub enum What {
    Phase(GamePhase),
    Hit {
        by: usize,
        target: usize,
        damage: f64,
    },
    /// `by` is `None` for the zone.
    Knockout {
        by: Option<usize>,
        target: usize,
    },
    Respawn {
        who: usize,
    },
    Pickup {
        who: usize,
        kind: PickupKind,
    },
    Checkpoint {
        who: usize,
        index: usize,
    },
    Smash {
        who: usize,
        prop: String,
    },
}

/// How often each thing has happened in the whole match.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Totals {
    pub hits: u64,
    pub knockouts: u64,
    pub respawns: u64,
    pub pickups: u64,
    pub checkpoints: u64,
    pub smashes: u64,
    /// Those hard enough to squash.
    pub landings: u64,
    /// The time spent outside the zone, by all fighters together.
    pub outside_zone_s: f64,
}

#[derive(Default)]
pub struct Log {
    pub time_s: f64,
    pub latest: VecDeque<Event>,
    pub phases: Vec<GamePhase>,
    pub totals: Totals,
}

impl Log {
    pub fn record(&mut self, what: What) {
        match what {
            What::Phase(phase) => self.phases.push(phase),
            What::Hit { .. } => self.totals.hits += 1,
            What::Knockout { .. } => self.totals.knockouts += 1,
            What::Respawn { .. } => self.totals.respawns += 1,
            What::Pickup { .. } => self.totals.pickups += 1,
            What::Checkpoint { .. } => self.totals.checkpoints += 1,
            What::Smash { .. } => self.totals.smashes += 1,
        }
        if self.latest.len() == MOST_EVENTS {
            self.latest.pop_front();
        }
        self.latest.push_back(Event { time_s: self.time_s, what });
    }
}
