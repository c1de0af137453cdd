//! A state machine with a context, events and timers.

mod builder;
mod state;
#[cfg(test)]
mod tests;

use std::fmt::{self, Debug};

pub use self::builder::{MachineBuilder, MachineError};
pub use self::state::{State, Transition};
use crate::time::counted;

/// The timed transitions that one tick takes at most, so that a vast tick ends.
const MOST_HOPS: u32 = 100_000;
/// The same for those with no time between them, so that a cycle of zero length ends sooner.
const MOST_INSTANT_HOPS: u32 = 256;

type Listener<S, C> = Box<dyn FnMut(&S, &S, &C) + Send + Sync>;

/// Names a listener, to remove it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ListenerId(u64);

/// A machine with states `S`, events `E` that carry a payload `P`, and a context `C` that its
/// hooks share.
///
/// A transition runs the old state's exit hooks, its own actions, the new state's enter hooks and
/// then the listeners. One that leads back to its own state does all of that too.
///
/// ```
/// # use landloom_gameplay::Machine;
/// let mut door = Machine::builder("shut", 0)
///     .state("shut", |state| {
///         state.on("push", "open").guard(|uses| *uses < 100).action(|uses| *uses += 1);
///     })
///     .state("open", |state| {
///         state.after(3.0, "shut");
///     })
///     .build()?;
/// assert!(door.send("push"));
/// door.tick(5.0);
/// assert!(door.is("shut"));
/// assert_eq!((*door.context(), door.time_in_state_s()), (1, 2.0));
/// # Ok::<(), landloom_gameplay::MachineError>(())
/// ```
pub struct Machine<S, E, C, P = ()> {
    states: Vec<State<S, E, C, P>>,
    current: usize,
    context: C,
    spent_s: f64,
    is_stopped: bool,
    listeners: Vec<(ListenerId, Listener<S, C>)>,
    listeners_made: u64,
}

impl<S: PartialEq + Debug, E, C> Machine<S, E, C> {
    /// Starts to declare a machine. For events with a payload, use [`MachineBuilder::new`].
    pub fn builder(initial: S, context: C) -> MachineBuilder<S, E, C> {
        MachineBuilder::new(initial, context)
    }
}

impl<S, E, C, P> Machine<S, E, C, P> {
    fn start(states: Vec<State<S, E, C, P>>, initial: usize, context: C) -> Self {
        let mut machine = Self {
            states,
            current: initial,
            context,
            spent_s: 0.0,
            is_stopped: false,
            listeners: Vec::new(),
            listeners_made: 0,
        };
        machine.enter(initial);
        machine
    }

    /// The state that it is in.
    pub fn state(&self) -> &S {
        &self.states[self.current].name
    }

    /// Whether it is in a state.
    pub fn is(&self, state: S) -> bool
    where
        S: PartialEq,
    {
        *self.state() == state
    }

    /// What the hooks share.
    pub fn context(&self) -> &C {
        &self.context
    }

    /// What the hooks share, to change it.
    pub fn context_mut(&mut self) -> &mut C {
        &mut self.context
    }

    /// How long it has been in this state.
    pub fn time_in_state_s(&self) -> f64 {
        self.spent_s
    }

    /// Whether it has reached a final state, or been stopped.
    pub fn is_done(&self) -> bool {
        self.is_stopped || self.states[self.current].is_final
    }

    /// Lets time pass. What is left over after a timed transition is spent in the next state.
    ///
    /// After 100,000 transitions in one tick, or 256 with no time between them, the rest of the
    /// tick is spent where the machine then stands.
    pub fn tick(&mut self, dt_s: f64) {
        let mut left_s = counted(dt_s);
        let (mut hops, mut instant_hops) = (0, 0);
        while !self.is_done() {
            if hops == MOST_HOPS || instant_hops == MOST_INSTANT_HOPS {
                return self.spend(left_s);
            }
            let state = &self.states[self.current];
            if let Some(candidate) = state.due(self.spent_s, &self.context) {
                self.go(|state, context| state.timed[candidate].1.take(context, &()));
                (hops, instant_hops) = (hops + 1, instant_hops + 1);
            } else if left_s > 0.0 {
                let slice_s = left_s.min(state.next_delay_s(self.spent_s) - self.spent_s);
                self.spend(slice_s);
                (left_s, instant_hops) = (left_s - slice_s, 0);
            } else {
                return;
            }
        }
    }

    /// Calls `listener` with the old state, the new state and the context, after each transition.
    pub fn listen(
        &mut self,
        listener: impl FnMut(&S, &S, &C) + Send + Sync + 'static,
    ) -> ListenerId {
        self.listeners_made += 1;
        let id = ListenerId(self.listeners_made);
        self.listeners.push((id, Box::new(listener)));
        id
    }

    /// Removes a listener, and says whether it was there.
    pub fn remove_listener(&mut self, id: ListenerId) -> bool {
        self.listeners.extract_if(.., |(each, _)| *each == id).count() > 0
    }

    /// Runs the exit hooks of the present state, and ends the machine. A second stop does nothing.
    pub fn stop(&mut self) {
        if !std::mem::replace(&mut self.is_stopped, true) {
            self.exit();
        }
    }

    fn spend(&mut self, slice_s: f64) {
        if slice_s > 0.0 {
            self.spent_s += slice_s;
            let hooks = &mut self.states[self.current].on_tick;
            hooks.iter_mut().for_each(|hook| hook(&mut self.context, slice_s));
        }
    }

    fn enter(&mut self, state: usize) {
        (self.current, self.spent_s) = (state, 0.0);
        self.states[state].on_enter.iter_mut().for_each(|hook| hook(&mut self.context));
    }

    fn exit(&mut self) {
        self.states[self.current].on_exit.iter_mut().for_each(|hook| hook(&mut self.context));
    }

    /// Takes a transition: `take` runs its actions and gives its target.
    fn go(&mut self, take: impl FnOnce(&mut State<S, E, C, P>, &mut C) -> usize) {
        let from = self.current;
        self.exit();
        let to = take(&mut self.states[from], &mut self.context);
        self.enter(to);
        for (_, listener) in &mut self.listeners {
            listener(&self.states[from].name, &self.states[to].name, &self.context);
        }
    }
}

impl<S, E: PartialEq, C, P> Machine<S, E, C, P> {
    /// Whether [`send`](Self::send) would take a transition now.
    pub fn can(&self, event: E) -> bool
    where
        P: Default,
    {
        self.can_with(event, &P::default())
    }

    /// Whether [`send_with`](Self::send_with) would take a transition now.
    pub fn can_with(&self, event: E, payload: &P) -> bool {
        self.answer(&event, payload).is_some()
    }

    /// Sends an event with the default payload, and says whether a transition was taken.
    pub fn send(&mut self, event: E) -> bool
    where
        P: Default,
    {
        self.send_with(event, P::default())
    }

    /// Sends an event, and says whether a transition was taken. An unknown event does nothing.
    pub fn send_with(&mut self, event: E, payload: P) -> bool {
        let Some(way) = self.answer(&event, &payload) else { return false };
        self.go(|state, context| state.events[way].1.take(context, &payload));
        true
    }

    fn answer(&self, event: &E, payload: &P) -> Option<usize> {
        if self.is_done() {
            return None;
        }
        (self.states[self.current].events.iter())
            .position(|(each, way)| each == event && way.passes(&self.context, payload))
    }
}

impl<S: Debug, E, C: Debug, P> Debug for Machine<S, E, C, P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (formatter.debug_struct("Machine"))
            .field("state", self.state())
            .field("time_in_state_s", &self.spent_s)
            .field("context", &self.context)
            .finish_non_exhaustive()
    }
}
