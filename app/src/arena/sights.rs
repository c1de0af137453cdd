//! Picks out, for each bot in turn, the places that matter to it.

use glam::DVec3;
use landloom_engine::Runtime;
use landloom_engine::gameplay::{GamePhase, Health};
use landloom_engine::maths::ground_distance_m;
use landloom_engine::recipe::{PickupKind, PickupSite};

use super::bot::{Sights, THOUGHT_S};
use super::{Arena, STEP_S};

impl Arena {
    /// Bots think on different steps, which spreads the work and keeps them out of lockstep.
    pub(super) fn think(&mut self, runtime: &Runtime) {
        let steps_a_thought = (THOUGHT_S / STEP_S).round() as usize;
        let first = (self.steps % steps_a_thought as u64) as usize;
        for who in (first..self.fighters.len()).step_by(steps_a_thought) {
            if self.bots[who].is_some() && self.fighters[who].health.is_alive() {
                let sights = self.sights(who, runtime);
                if let Some(bot) = &mut self.bots[who] {
                    bot.think(&self.fighters[who], &sights);
                    self.fighters[who].doing = bot.mind().word();
                }
            }
        }
    }

    fn sights(&self, who: usize, runtime: &Runtime) -> Sights {
        let (me, is_round) = (&self.fighters[who], self.phase() == GamePhase::Round);
        let here = me.walker.position();
        let haven = match self.zone.as_ref() {
            Some(zone) => (zone.centre(), zone.radius_m()),
            None => (self.centre, f64::INFINITY),
        };
        let is_safe = |place: &DVec3| ground_distance_m(*place, haven.0) <= haven.1;
        let nearer = |a: &DVec3, b: &DVec3| {
            ground_distance_m(here, *a).total_cmp(&ground_distance_m(here, *b))
        };
        let opponents = (self.fighters.iter())
            .filter(|other| me.opposes(other) && !other.health.is_invulnerable());
        let pickups = (self.pickups.iter())
            .filter(|pickup| pickup.is_present() && is_of_use(&pickup.item, &me.health));
        let props = self.destructibles.iter().filter_map(|(id, _)| runtime.breakables.get(id));
        let props = props.map(|prop| (prop.position, prop.radius_m)).filter(|(at, _)| is_safe(at));
        let living = self.fighters.iter().filter(|other| other.health.is_alive());
        let is_over = matches!(self.phase(), GamePhase::RoundEnd | GamePhase::End);
        Sights {
            is_round,
            is_cheering: is_over && self.leader().is_some_and(|line| line.colour == me.colour),
            opponent: opponents.map(|other| other.walker.position()).min_by(nearer),
            pickup: pickups.map(|pickup| pickup.position).filter(is_safe).min_by(nearer),
            prop: props.min_by(|(a, _), (b, _)| nearer(a, b)),
            checkpoint: (self.next_checkpoint(who).map(|next| self.checkpoints()[next].position))
                .filter(is_safe),
            haven: if is_round && self.zone.is_some() { haven } else { self.roaming(is_round) },
            crowd: living.map(|other| other.walker.position()).collect(),
        }
    }

    /// Where bots keep to while no zone holds them: loosely, if there is a course to run.
    fn roaming(&self, is_round: bool) -> (DVec3, f64) {
        (self.centre, self.plan.radius_m * if is_round { 1.5 } else { 1.0 })
    }
}

/// Health is left lying by those who are whole.
pub(super) fn is_of_use(pickup: &PickupSite, health: &Health) -> bool {
    pickup.kind != PickupKind::Health || health.share() < 1.0
}
