//! A match, from its lobby to its end: a state machine, and teams.

mod builder;
mod message;
mod rules;
mod state;
#[cfg(test)]
mod tests;

use std::fmt::{self, Debug};
use std::ops::{Deref, DerefMut};

pub use self::builder::{GameModeBuilder, GameModeError};
use self::message::Herald;
pub use self::message::{GameMessage, MessageKind, Payload, Standing};
pub use self::rules::{GamePhase, GameRules, Scoring};
pub use self::state::{GameState, Score, Side};
use crate::Machine;

/// Runs a match: lobby, warm-up, then each round with its round end, and the end.
///
/// Players, teams, scores and the round are in the [`GameState`] to which it derefs.
///
/// ```
/// # use landloom_gameplay::*;
/// let mut game = GameMode::builder(GameRules::default())
///     .teams(Teams::new(["Red", "Blue"]))
///     .build()?;
/// game.join(PlayerId(1));
/// game.join(PlayerId(2));
/// game.tick(10.0);
/// game.add_point(PlayerId(2));
/// assert_eq!((game.phase(), game.time_left_s()), (GamePhase::Round, Some(55.0)));
/// assert_eq!(game.leader(), Some(Side::Team(TeamId(1))));
/// # Ok::<(), GameModeError>(())
/// ```
pub struct GameMode<T = ()> {
    machine: Machine<GamePhase, (), Context<T>>,
}

struct Context<T> {
    state: GameState,
    herald: Herald<T>,
}

impl GameMode {
    /// Starts to declare a mode. To replace payloads, use [`GameModeBuilder::new`].
    pub fn builder(rules: GameRules) -> GameModeBuilder {
        GameModeBuilder::new(rules)
    }
}

impl<T> GameMode<T> {
    /// Lets time pass, through as many phases as it covers.
    pub fn tick(&mut self, dt_s: f64) {
        self.machine.tick(dt_s);
    }

    /// The present phase's name.
    pub fn phase_name(&self) -> &str {
        &self.machine.context().herald.names[self.phase() as usize]
    }

    /// Takes the messages sent since the last call, oldest first. The latest 1,024 are kept.
    pub fn messages(&mut self) -> Vec<GameMessage<T>> {
        self.machine.context_mut().herald.queue.drain(..).collect()
    }
}

impl<T> Deref for GameMode<T> {
    type Target = GameState;

    fn deref(&self) -> &GameState {
        &self.machine.context().state
    }
}

impl<T> DerefMut for GameMode<T> {
    fn deref_mut(&mut self) -> &mut GameState {
        &mut self.machine.context_mut().state
    }
}

impl<T> Debug for GameMode<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("GameMode").field(&**self).finish()
    }
}
