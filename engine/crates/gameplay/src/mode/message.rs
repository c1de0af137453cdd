//! What a match announces, and the queue in which that waits.

use std::collections::VecDeque;

use super::{GamePhase, GameState, Score, Side};
use crate::time::SLACK_S;

/// How many messages wait at most. Beyond that the oldest go.
pub(super) const MOST_MESSAGES: usize = 1024;

/// Which of the six messages one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MessageKind {
    /// The lobby opens.
    Lobby,
    /// The warm-up starts.
    WarmUp,
    /// A whole second of the warm-up is reached: 5, 4, 3, 2, 1.
    Countdown,
    /// A round starts.
    RoundStart,
    /// A round ends.
    RoundEnd,
    /// The match ends.
    End,
}

/// Something that a match announces.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameMessage<T = ()> {
    /// What has happened.
    pub kind: MessageKind,
    /// What there is to say of it.
    pub payload: Payload<T>,
}

/// What a message carries.
#[derive(Clone, Debug, PartialEq)]
pub enum Payload<T = ()> {
    /// How the match stood.
    Standard(Standing),
    /// What [`GameModeBuilder::payload`](super::GameModeBuilder::payload) put in its place.
    Custom(T),
}

/// How a match stood when a message was sent.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// The phase's name.
    pub phase: String,
    /// The round, counted from 1.
    pub round: u32,
    /// How many had joined.
    pub players: usize,
    /// What the phase had left to run: for a countdown, the whole seconds.
    pub time_left_s: Option<f64>,
    /// The scoreboard.
    pub scores: Vec<Score>,
    /// Who led: at the end, the winner.
    pub leader: Option<Side>,
}

pub(super) type Replacement<T> = Box<dyn FnMut(&GameState) -> T + Send + Sync>;

/// Words the messages, and keeps them until they are read.
pub(super) struct Herald<T> {
    pub names: [String; 5],
    pub replacements: Vec<(MessageKind, Replacement<T>)>,
    pub queue: VecDeque<GameMessage<T>>,
    /// The next second to call out.
    next_second: u32,
}

impl<T> Herald<T> {
    pub fn new() -> Self {
        let names = GamePhase::ALL.map(|phase| phase.name().to_owned());
        Self { names, replacements: Vec::new(), queue: VecDeque::new(), next_second: 0 }
    }

    pub fn announce_phase(&mut self, state: &mut GameState) {
        let kind = match state.phase {
            GamePhase::Lobby => MessageKind::Lobby,
            GamePhase::WarmUp => MessageKind::WarmUp,
            GamePhase::Round => MessageKind::RoundStart,
            GamePhase::RoundEnd => MessageKind::RoundEnd,
            GamePhase::End => MessageKind::End,
        };
        self.announce(kind, state);
        if state.phase == GamePhase::WarmUp {
            self.next_second = state.rules().countdown_s as u32;
            self.count_down(state);
        }
    }

    /// Calls out each whole second that the warm-up has reached, with the clock as it then stood.
    pub fn count_down(&mut self, state: &mut GameState) {
        let (spent_s, length_s) = (state.spent_s, state.rules().countdown_s);
        let last = ((length_s - spent_s - SLACK_S).ceil() as u32).max(1);
        if last > self.next_second || length_s.is_infinite() {
            return;
        }
        let first = self.next_second.min(last.saturating_add(MOST_MESSAGES as u32));
        for second in (last..=first).rev() {
            state.spent_s = length_s - f64::from(second);
            self.announce(MessageKind::Countdown, state);
        }
        (self.next_second, state.spent_s) = (last - 1, spent_s);
    }

    fn announce(&mut self, kind: MessageKind, state: &GameState) {
        let payload = match self.replacements.iter_mut().rfind(|(each, _)| *each == kind) {
            Some((_, replace)) => Payload::Custom(replace(state)),
            None => Payload::Standard(Standing {
                phase: self.names[state.phase as usize].clone(),
                round: state.round,
                players: state.players().len(),
                time_left_s: state.time_left_s(),
                scores: state.scores(),
                leader: state.leader(),
            }),
        };
        if self.queue.len() == MOST_MESSAGES {
            self.queue.pop_front();
        }
        self.queue.push_back(GameMessage { kind, payload });
    }
}
