//! What one state does, and the ways out of it.

use crate::time::SLACK_S;

type Hook<C> = Box<dyn FnMut(&mut C) + Send + Sync>;
type TickHook<C> = Box<dyn FnMut(&mut C, f64) + Send + Sync>;
type Guard<C, P> = Box<dyn Fn(&C, &P) -> bool + Send + Sync>;
type Action<C, P> = Box<dyn FnMut(&mut C, &P) + Send + Sync>;

/// One state, as [`MachineBuilder::state`](super::MachineBuilder::state) declares it.
///
/// Hooks of one kind run in the order in which they were added.
pub struct State<S, E, C, P = ()> {
    pub(super) name: S,
    pub(super) is_final: bool,
    pub(super) on_enter: Vec<Hook<C>>,
    pub(super) on_exit: Vec<Hook<C>>,
    pub(super) on_tick: Vec<TickHook<C>>,
    pub(super) events: Vec<(E, Transition<S, C, P>)>,
    pub(super) timed: Vec<(f64, Transition<S, C>)>,
}

impl<S, E, C, P> State<S, E, C, P> {
    pub(super) fn new(name: S) -> Self {
        Self {
            name,
            is_final: false,
            on_enter: Vec::new(),
            on_exit: Vec::new(),
            on_tick: Vec::new(),
            events: Vec::new(),
            timed: Vec::new(),
        }
    }

    /// Runs whenever the state is entered. The initial state is entered when the machine is built.
    pub fn on_enter(&mut self, hook: impl FnMut(&mut C) + Send + Sync + 'static) -> &mut Self {
        self.on_enter.push(Box::new(hook));
        self
    }

    /// Runs whenever the state is left, and when the machine is stopped in it.
    pub fn on_exit(&mut self, hook: impl FnMut(&mut C) + Send + Sync + 'static) -> &mut Self {
        self.on_exit.push(Box::new(hook));
        self
    }

    /// Runs with the seconds of each tick that are spent in this state.
    pub fn on_tick(&mut self, hook: impl FnMut(&mut C, f64) + Send + Sync + 'static) -> &mut Self {
        self.on_tick.push(Box::new(hook));
        self
    }

    /// Goes to `target` on an event. Of several for one event, the first whose guards pass wins.
    pub fn on(&mut self, event: E, target: S) -> &mut Transition<S, C, P> {
        &mut self.events.push_mut((event, Transition::to(target))).1
    }

    /// Goes to `target` after a time in this state.
    ///
    /// Of the candidates that are due, the first declared whose guards pass wins. One whose guards
    /// fail is tried again at every tick, so a delay of 0 means "as soon as the guards pass".
    pub fn after(&mut self, delay_s: f64, target: S) -> &mut Transition<S, C> {
        &mut self.timed.push_mut((delay_s, Transition::to(target))).1
    }

    /// Makes the state final: once it is entered, ticks and events do nothing.
    pub fn make_final(&mut self) -> &mut Self {
        self.is_final = true;
        self
    }

    /// The first timed candidate that is due and passes.
    pub(super) fn due(&self, spent_s: f64, context: &C) -> Option<usize> {
        (self.timed.iter())
            .position(|(delay_s, way)| *delay_s <= spent_s + SLACK_S && way.passes(context, &()))
    }

    /// The shortest delay that is still to come.
    pub(super) fn next_delay_s(&self, spent_s: f64) -> f64 {
        let delays = self.timed.iter().map(|(delay_s, _)| *delay_s);
        delays.filter(|delay_s| *delay_s > spent_s + SLACK_S).fold(f64::INFINITY, f64::min)
    }
}

/// A way out of a state. It is taken only if all of its guards pass.
pub struct Transition<S, C, P = ()> {
    pub(super) target: S,
    /// The target's place among the states, found when the machine is built.
    pub(super) index: usize,
    guards: Vec<Guard<C, P>>,
    actions: Vec<Action<C, P>>,
}

impl<S, C, P> Transition<S, C, P> {
    fn to(target: S) -> Self {
        Self { target, index: 0, guards: Vec::new(), actions: Vec::new() }
    }

    /// Adds a condition on the context.
    pub fn guard(&mut self, guard: impl Fn(&C) -> bool + Send + Sync + 'static) -> &mut Self {
        self.guard_with(move |context, _| guard(context))
    }

    /// Adds a condition on the context and the event's payload.
    pub fn guard_with(
        &mut self,
        guard: impl Fn(&C, &P) -> bool + Send + Sync + 'static,
    ) -> &mut Self {
        self.guards.push(Box::new(guard));
        self
    }

    /// Adds something to do between leaving the old state and entering the new.
    pub fn action(&mut self, mut action: impl FnMut(&mut C) + Send + Sync + 'static) -> &mut Self {
        self.action_with(move |context, _| action(context))
    }

    /// Adds an action that reads the event's payload.
    pub fn action_with(
        &mut self,
        action: impl FnMut(&mut C, &P) + Send + Sync + 'static,
    ) -> &mut Self {
        self.actions.push(Box::new(action));
        self
    }

    pub(super) fn passes(&self, context: &C, payload: &P) -> bool {
        self.guards.iter().all(|guard| guard(context, payload))
    }

    /// Runs the actions, and gives the target.
    pub(super) fn take(&mut self, context: &mut C, payload: &P) -> usize {
        self.actions.iter_mut().for_each(|action| action(context, payload));
        self.index
    }
}
