//! What a bot decides to do: a state machine over what it senses.

use landloom_engine::gameplay::{Machine, State};

/// A bot runs from a fight below this share of its health.
const FRAIL: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mind {
    Wandering,
    Racing,
    Fighting,
    Fleeing,
    Collecting,
    Smashing,
    Sheltering,
    Sidestepping,
}

impl Mind {
    pub fn word(self) -> &'static str {
        match self {
            Self::Wandering => "wandering",
            Self::Racing => "racing",
            Self::Fighting => "fighting",
            Self::Fleeing => "fleeing",
            Self::Collecting => "collecting",
            Self::Smashing => "smashing",
            Self::Sheltering => "sheltering",
            Self::Sidestepping => "sidestepping",
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Nudge {
    Struck,
    Stuck,
}

/// What a bot knows. A distance is infinite where there is no such thing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Senses {
    pub is_round: bool,
    pub health_share: f64,
    /// How near an opponent must come for it to pick a fight. Tempers differ.
    pub temper_m: f64,
    pub opponent_m: f64,
    pub pickup_m: f64,
    pub prop_m: f64,
    /// Whether its next checkpoint is worth going to.
    pub can_race: bool,
    /// How far outside the zone it is. Inside, this is negative.
    pub outside_m: f64,
}

impl Senses {
    fn is_frail(&self) -> bool {
        self.health_share < FRAIL
    }

    fn wants_fight(&self) -> bool {
        self.opponent_m < if self.can_race { self.temper_m } else { 30.0 } && !self.is_frail()
    }

    fn wants_pickup(&self) -> bool {
        self.pickup_m < if self.is_frail() { 20.0 } else { 6.0 }
    }
}

pub type Brain = Machine<Mind, Nudge, Senses>;
type Thought = State<Mind, Nudge, Senses>;

/// In each state, the ways out are in order of urgency.
pub fn brain() -> Brain {
    use Mind::*;
    let brain = Machine::builder(Wandering, Senses::default())
        .state(Wandering, |state| {
            state.on(Nudge::Struck, Fighting).guard(|senses| !senses.is_frail());
            state.after(0.0, Sheltering).guard(|senses| senses.is_round && senses.outside_m > 0.0);
            tempt(state, 0.3);
            state.after(0.3, Racing).guard(|senses| senses.is_round && senses.can_race);
        })
        .state(Racing, |state| {
            state.on(Nudge::Struck, Fighting).guard(|senses| !senses.is_frail());
            stay_alert(state);
            tempt(state, 1.2);
            state.after(0.0, Wandering).guard(|senses| !senses.can_race);
        })
        .state(Fighting, |state| {
            stay_alert(state);
            state.after(0.0, Fleeing).guard(Senses::is_frail);
            state.after(0.5, Wandering).guard(|s| s.opponent_m > 8.0 && !s.wants_fight());
            state.after(5.0, Racing).guard(|senses| senses.can_race);
        })
        .state(Fleeing, |state| {
            stay_alert(state);
            state.after(0.8, Collecting).guard(Senses::wants_pickup);
            state.after(2.5, Wandering);
        })
        .state(Collecting, |state| {
            stay_alert(state);
            state.after(0.0, Wandering).guard(|senses| !senses.wants_pickup());
            state.after(5.0, Racing);
        })
        .state(Smashing, |state| {
            state.on(Nudge::Struck, Fighting);
            stay_alert(state);
            state.after(0.0, Wandering).guard(|senses| senses.prop_m > 5.0);
            state.after(2.5, Racing);
        })
        .state(Sheltering, |state| {
            state.on(Nudge::Stuck, Sidestepping);
            state.after(0.0, Wandering).guard(|s| !s.is_round || s.outside_m < -1.5);
            state.after(4.0, Wandering);
        })
        .state(Sidestepping, |state| {
            state.after(0.7, Wandering);
        });
    brain.build().expect("every target is declared above")
}

/// What breaks off any errand.
fn stay_alert(state: &mut Thought) {
    state.on(Nudge::Stuck, Mind::Sidestepping);
    state.after(0.0, Mind::Wandering).guard(|senses| !senses.is_round);
    state.after(0.4, Mind::Sheltering).guard(|senses| senses.outside_m > 0.5);
}

/// What draws a bot aside, once it has kept to its course for a while.
fn tempt(state: &mut Thought, after_s: f64) {
    let mut lure = |mind, is_drawn: fn(&Senses) -> bool| {
        state.after(after_s, mind).guard(move |senses| senses.is_round && is_drawn(senses));
    };
    lure(Mind::Fleeing, |senses| senses.is_frail() && senses.opponent_m < 3.0);
    lure(Mind::Collecting, Senses::wants_pickup);
    lure(Mind::Fighting, Senses::wants_fight);
    lure(Mind::Smashing, |senses| senses.prop_m < 3.5);
}
