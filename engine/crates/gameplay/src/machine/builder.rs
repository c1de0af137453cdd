//! Declaring a machine, and checking the declaration.

use std::fmt::Debug;

use super::{Machine, State};

/// Why a machine cannot be built. States are named as `Debug` prints them.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MachineError {
    /// Nothing was declared.
    #[error("a state machine needs at least one state")]
    NoStates,
    /// The initial state was not declared.
    #[error("the initial state {0} is not declared")]
    UnknownInitial(String),
    /// A transition leads to a state that was not declared.
    #[error("state {from} leads to {target}, which is not declared")]
    #[non_exhaustive]
    UnknownTarget {
        /// The state that has the transition.
        from: String,
        /// Where it leads.
        target: String,
    },
    /// Two states are equal.
    #[error("state {0} is declared twice")]
    Repeated(String),
    /// A timed transition's delay is negative or NaN.
    #[error("state {state} waits {delay_s} s, but a delay must be 0 or more")]
    #[non_exhaustive]
    BadDelay {
        /// The state that has the transition.
        state: String,
        /// The delay.
        delay_s: f64,
    },
}

/// A [`Machine`] that is being declared.
#[must_use]
pub struct MachineBuilder<S, E, C, P = ()> {
    initial: S,
    context: C,
    states: Vec<State<S, E, C, P>>,
}

impl<S: PartialEq + Debug, E, C, P> MachineBuilder<S, E, C, P> {
    /// Starts a machine whose events carry a payload. [`Machine::builder`] starts one with none.
    pub fn new(initial: S, context: C) -> Self {
        Self { initial, context, states: Vec::new() }
    }

    /// Declares a state, with its hooks and transitions.
    pub fn state(mut self, name: S, declare: impl FnOnce(&mut State<S, E, C, P>)) -> Self {
        declare(self.states.push_mut(State::new(name)));
        self
    }

    /// Checks the declaration, and enters the initial state.
    pub fn build(mut self) -> Result<Machine<S, E, C, P>, MachineError> {
        if self.states.is_empty() {
            return Err(MachineError::NoStates);
        }
        let unknown = || MachineError::UnknownInitial(format!("{:?}", self.initial));
        let initial = self.find(&self.initial).ok_or_else(unknown)?;
        for index in 0..self.states.len() {
            let targets = self.check(index)?;
            let State { events, timed, .. } = &mut self.states[index];
            let slots = (events.iter_mut().map(|(_, way)| &mut way.index))
                .chain(timed.iter_mut().map(|(_, way)| &mut way.index));
            slots.zip(targets).for_each(|(slot, target)| *slot = target);
        }
        Ok(Machine::start(self.states, initial, self.context))
    }

    fn find(&self, name: &S) -> Option<usize> {
        self.states.iter().position(|state| state.name == *name)
    }

    /// Checks one state, and finds the targets of its events and then of its timed transitions.
    fn check(&self, index: usize) -> Result<Vec<usize>, MachineError> {
        let State { name, events, timed, .. } = &self.states[index];
        let title = || format!("{name:?}");
        if self.find(name) != Some(index) {
            return Err(MachineError::Repeated(title()));
        }
        let mut delays = timed.iter().map(|(delay_s, _)| *delay_s);
        if let Some(delay_s) = delays.find(|delay_s| delay_s.is_nan() || *delay_s < 0.0) {
            return Err(MachineError::BadDelay { state: title(), delay_s });
        }
        (events.iter().map(|(_, way)| &way.target))
            .chain(timed.iter().map(|(_, way)| &way.target))
            .map(|target| {
                self.find(target).ok_or_else(|| MachineError::UnknownTarget {
                    from: title(),
                    target: format!("{target:?}"),
                })
            })
            .collect()
    }
}
