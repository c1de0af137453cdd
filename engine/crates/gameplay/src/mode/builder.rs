//! Declaring a game mode, and composing its machine.

use super::message::Herald;
use super::{Context, GameMode, GamePhase, GameRules, GameState, MessageKind, Scoring};
use crate::{Machine, MachineError, State, Teams};

type Phase<T> = State<GamePhase, (), Context<T>>;
/// Adds one of the game's hooks to its phase.
type Fitting<T> = Box<dyn FnOnce(&mut Phase<T>)>;
type Condition = Box<dyn Fn(&GameState) -> bool + Send + Sync>;

/// Why a game mode cannot be built.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GameModeError {
    /// Two phases have this name.
    #[error("two phases are named `{0}`")]
    RepeatedName(String),
    /// Scoring is by teams, and there are none.
    #[error("scoring is by teams, but there are no teams")]
    NoTeams,
    /// A phase's length is negative or NaN.
    #[error(transparent)]
    Machine(#[from] MachineError),
}

/// A [`GameMode`] that is being declared. `T` is the type of the payloads that it replaces.
///
/// A phase's hooks run after its built-in behaviour, and never in place of it.
#[must_use]
pub struct GameModeBuilder<T = ()> {
    rules: GameRules,
    teams: Teams,
    herald: Herald<T>,
    hooks: Vec<(GamePhase, Fitting<T>)>,
    is_won: Option<Condition>,
}

impl<T: 'static> GameModeBuilder<T> {
    /// Starts a mode that replaces payloads. [`GameMode::builder`] starts one that does not.
    pub fn new(rules: GameRules) -> Self {
        let (teams, herald) = (Teams::default(), Herald::new());
        Self { rules, teams, herald, hooks: Vec::new(), is_won: None }
    }

    /// Plays in teams. Any members that they have are the first players.
    pub fn teams(self, teams: Teams) -> Self {
        Self { teams, ..self }
    }

    /// Ends the match after the first intermission at which this holds, in place of the count of
    /// rounds. A score limit still applies.
    pub fn win_condition(
        self,
        is_won: impl Fn(&GameState) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self { is_won: Some(Box::new(is_won)), ..self }
    }

    /// Gives a phase another name.
    pub fn rename(mut self, phase: GamePhase, name: impl Into<String>) -> Self {
        self.herald.names[phase as usize] = name.into();
        self
    }

    /// Replaces the payload of one kind of message.
    pub fn payload(
        mut self,
        kind: MessageKind,
        replace: impl FnMut(&GameState) -> T + Send + Sync + 'static,
    ) -> Self {
        self.herald.replacements.push((kind, Box::new(replace)));
        self
    }

    /// Runs whenever a phase is entered.
    pub fn on_enter(
        self,
        phase: GamePhase,
        mut hook: impl FnMut(&mut GameState) + Send + Sync + 'static,
    ) -> Self {
        self.fit(phase, |state| _ = state.on_enter(move |game| hook(&mut game.state)))
    }

    /// Runs whenever a phase is left.
    pub fn on_exit(
        self,
        phase: GamePhase,
        mut hook: impl FnMut(&mut GameState) + Send + Sync + 'static,
    ) -> Self {
        self.fit(phase, |state| _ = state.on_exit(move |game| hook(&mut game.state)))
    }

    /// Runs with the seconds of each tick that are spent in a phase.
    pub fn on_tick(
        self,
        phase: GamePhase,
        mut hook: impl FnMut(&mut GameState, f64) + Send + Sync + 'static,
    ) -> Self {
        self.fit(phase, |state| _ = state.on_tick(move |game, dt_s| hook(&mut game.state, dt_s)))
    }

    fn fit(mut self, phase: GamePhase, fit: impl FnOnce(&mut Phase<T>) + 'static) -> Self {
        self.hooks.push((phase, Box::new(fit)));
        self
    }

    /// Checks the declaration, and opens the lobby.
    pub fn build(self) -> Result<GameMode<T>, GameModeError> {
        let Self { rules, teams, herald, mut hooks, mut is_won } = self;
        let names = &herald.names;
        if let Some(twin) = (1..names.len()).find(|&each| names[..each].contains(&names[each])) {
            return Err(GameModeError::RepeatedName(names[twin].clone()));
        }
        if rules.scoring == Scoring::Teams && teams.is_empty() {
            return Err(GameModeError::NoTeams);
        }
        let context = Context { state: GameState::new(rules, teams), herald };
        let mut machine = Machine::builder(GamePhase::Lobby, context);
        for phase in GamePhase::ALL {
            machine = machine.state(phase, |state| {
                declare(state, phase, &rules, &mut is_won);
                hooks.extract_if(.., |(each, _)| *each == phase).for_each(|(_, fit)| fit(state));
            });
        }
        Ok(GameMode { machine: machine.build()? })
    }
}

/// A phase's built-in behaviour.
fn declare<T>(
    state: &mut Phase<T>,
    phase: GamePhase,
    rules: &GameRules,
    is_won: &mut Option<Condition>,
) {
    use GamePhase::{End, Lobby, Round, RoundEnd, WarmUp};
    state.on_enter(move |game| {
        game.state.enter(phase);
        game.herald.announce_phase(&mut game.state);
    });
    state.on_tick(|game, dt_s| game.state.spent_s += dt_s);
    match phase {
        Lobby => {
            state.after(0.0, WarmUp).guard(|game| game.state.has_enough_players());
        }
        WarmUp => {
            state.on_tick(|game, _| game.herald.count_down(&mut game.state));
            state.after(0.0, Lobby).guard(|game| !game.state.has_enough_players());
            state.after(rules.countdown_s, Round);
        }
        Round => {
            state.after(0.0, RoundEnd).guard(|game| game.state.is_round_over());
            state.after(rules.round_s, RoundEnd);
        }
        RoundEnd => {
            let rounds = rules.rounds;
            let is_won = is_won.take().unwrap_or(Box::new(move |state| state.round >= rounds));
            let is_over = move |state: &GameState| state.has_champion() || is_won(state);
            state.after(rules.intermission_s, End).guard(move |game| is_over(&game.state));
            state.after(rules.intermission_s, Round);
        }
        End => {
            state.make_final();
        }
    }
}
