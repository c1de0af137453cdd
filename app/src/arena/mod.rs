//! The example match, which uses every part of the gameplay kit. It needs no egui and no GPU.
//!
//! Fighters score by passing checkpoints in order and by knocking each other out, while a zone
//! closes in. `docs/gameplay.md` has the rules.

mod bot;
mod brain;
mod combat;
mod event;
mod fighter;
mod plan;
mod round;
mod sights;
mod site;
mod status;
#[cfg(test)]
mod tests;

use glam::{DVec2, DVec3};
use landloom_engine::Runtime;
use landloom_engine::decals::DecalOptions;
use landloom_engine::gameplay::{
    Checkpoints, Destructibles, GameMode, GamePhase, GameRules, MessageKind, Pickups, PlayerId,
    ShrinkingZone,
};
use landloom_engine::maths::mulberry32;
use landloom_engine::physics::{Foot, ProxyKind};
use landloom_engine::recipe::PickupSite;
use landloom_engine::shatter::BreakableId;

use self::bot::Bot;
use self::event::Log;
pub use self::event::{Event, Totals, What};
pub use self::fighter::{Controls, Fighter};
pub use self::plan::Plan;
pub use self::status::ScoreLine;

/// The match moves in steps of this length, so it plays the same at any frame rate.
pub const STEP_S: f64 = 1.0 / 60.0;
/// A longer tick is cut to this, so that none takes more than moments to play.
const LONGEST_TICK_S: f64 = 600.0;
/// Room for a round's footprints, which would otherwise push out the marks of its fights.
const DECALS: usize = 1024;
const NAMES: &str = "Ada Bo Cyd Dara Eli Fen Gus Hana Ivo Juno Kit Lior Mae Nico Oda Pim \
                     Quin Rue Sol Tam Uma Vik Wren Xan Yara Zed Ash Bryn Cato Dell Enzo Faye";

/// A match on a [`Runtime`], which its caller ticks.
pub struct Arena {
    plan: Plan,
    centre: DVec3,
    mode: GameMode,
    fighters: Vec<Fighter>,
    /// One for each fighter, and `None` for the player.
    bots: Vec<Option<Bot>>,
    course: Checkpoints,
    pickups: Pickups<PickupSite>,
    zone: Option<ShrinkingZone>,
    destructibles: Destructibles,
    /// The props that it stood itself, because the recipe has none.
    own_props: Vec<BreakableId>,
    decals_before: usize,
    log: Log,
    steps: u64,
    /// Time that has passed, but is too little for a step.
    owed_s: f64,
}

impl Arena {
    /// Sets out the match of the runtime's recipe, with its bots in the lobby.
    pub fn new(runtime: &mut Runtime, with_player: bool) -> Self {
        let (world, recipe) = (runtime.world(), runtime.recipe());
        let plan = Plan::new(world, recipe);
        let (gameplay, DVec2 { x, y: z }) = (&plan.gameplay, plan.centre);
        let (centre, rules) = (DVec3::new(x, world.top_at(x, z), z), &gameplay.rules);
        let mode = GameMode::builder(GameRules::from(rules)).teams(rules.into()).build();
        let mut mode = mode.expect("a recipe's times are within their ranges");

        let mut seeds = mulberry32(recipe.seed);
        let bots = (NAMES.split_whitespace().take(rules.bots as usize))
            .map(|name| (name, Some(Bot::new(seeds.next_u32()))));
        let entrants = with_player.then_some(("You", None)).into_iter().chain(bots);
        let enter = |(index, (name, bot)): (usize, (&str, _))| {
            let team = mode.join(player_id(index)).map(|team| team.0);
            (Fighter::new(name.to_owned(), index, team, rules.into()), bot)
        };
        let (fighters, bots) = entrants.enumerate().map(enter).unzip();

        let mut arena = Self {
            centre,
            mode,
            fighters,
            bots,
            course: Checkpoints::from_recipe(gameplay, world),
            pickups: Pickups::from_recipe(gameplay, world),
            zone: ShrinkingZone::from_recipe(&gameplay.zone, centre, plan.radius_m),
            destructibles: Destructibles::new(),
            own_props: Vec::new(),
            decals_before: runtime.decals.capacity(),
            log: Log::default(),
            steps: 0,
            owed_s: 0.0,
            plan,
        };
        runtime.decals.set_capacity(arena.decals_before.max(DECALS));
        arena.set_field(runtime);
        arena.follow_mode(runtime);
        arena
    }

    /// Lets time pass, with the player's controls held for all of it.
    pub fn tick(&mut self, dt_s: f64, runtime: &mut Runtime, controls: Controls) {
        if dt_s.is_finite() {
            self.owed_s += dt_s.clamp(0.0, LONGEST_TICK_S);
        }
        // The slack lets ticks that add up to a step reach it despite their rounding.
        while self.owed_s >= STEP_S - 1e-7 {
            self.owed_s -= STEP_S;
            self.step(runtime, controls);
        }
        let share = (self.owed_s / STEP_S).max(0.0);
        self.fighters.iter_mut().for_each(|fighter| fighter.shown_share = share);
    }

    /// Leaves the runtime as it was before the match.
    pub fn close(&mut self, runtime: &mut Runtime) {
        self.clear_field(runtime);
        runtime.decals.set_capacity(self.decals_before);
        runtime.tick(0.0);
    }

    fn step(&mut self, runtime: &mut Runtime, controls: Controls) {
        self.steps += 1;
        self.log.time_s = self.steps as f64 * STEP_S;
        self.think(runtime);
        let is_round = self.phase() == GamePhase::Round;
        if is_round {
            self.course.tick(STEP_S);
            self.pickups.tick(STEP_S);
            self.zone.iter_mut().for_each(|zone| zone.tick(STEP_S));
        }
        // Whoever moves first wins a tied race or duel, so each takes a turn at it.
        let count = self.fighters.len();
        let first = (self.steps / 7) as usize;
        for who in (0..count).map(|turn| (first + turn) % count) {
            let controls = self.bots[who].as_ref().map_or(controls, |bot| bot.controls);
            self.step_fighter(who, controls, is_round, runtime);
        }
        self.mode.tick(STEP_S);
        self.follow_mode(runtime);
    }

    fn step_fighter(
        &mut self,
        who: usize,
        controls: Controls,
        is_round: bool,
        runtime: &mut Runtime,
    ) {
        if self.fighters[who].health.tick(STEP_S) {
            self.spawn(who, runtime);
            self.log.record(What::Respawn { who });
        }
        let fighter = &mut self.fighters[who];
        let outcome = fighter.step(controls, &runtime.colliders);
        self.log.totals.landings += u64::from(outcome.has_landed);
        for step in fighter.walker.footfalls() {
            if step.on == ProxyKind::Ground && step.water_depth_m == 0.0 {
                let print = DecalOptions::new().rotation_degrees(step.heading_degrees);
                let print = print.mirrored(step.foot == Foot::Left);
                runtime.decals.add_with("footprint", step.position, step.normal, print);
            }
        }
        if is_round && fighter.health.is_alive() {
            if outcome.strike_lands {
                self.strike(who, runtime);
            }
            self.meet_field(who, runtime);
        }
    }

    /// Acts on what the game mode has announced.
    fn follow_mode(&mut self, runtime: &mut Runtime) {
        for message in self.mode.messages() {
            let phase = match message.kind {
                MessageKind::Lobby => GamePhase::Lobby,
                MessageKind::WarmUp => GamePhase::WarmUp,
                MessageKind::RoundStart => GamePhase::Round,
                MessageKind::RoundEnd => GamePhase::RoundEnd,
                MessageKind::End => GamePhase::End,
                _ => continue,
            };
            if phase == GamePhase::Round {
                self.set_field(runtime);
            }
            self.fighters.iter_mut().for_each(|fighter| fighter.walker.set_drift(DVec2::ZERO));
            self.log.record(What::Phase(phase));
        }
    }
}

fn player_id(fighter: usize) -> PlayerId {
    PlayerId(fighter as u32)
}
