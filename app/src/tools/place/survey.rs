//! What the ground and the rules make of the placed things: the zone's ring, and what is amiss.

use std::collections::HashSet;

use glam::DVec2;
use landloom_engine::physics::WalkerOptions;
use landloom_engine::recipe::{Gameplay, ScoreBy, row_label};
use landloom_engine::{Recipe, World};

use super::things::{Marker, Sort, Thing, markers};
use crate::arena::Plan;
use crate::session::{OutputKeys, output_keys};
use crate::widgets::quantity;

/// Over the knees. A ford is a fair place for anything.
const DEEP_M: f64 = 0.5;

/// Something that would spoil a match.
#[derive(Clone, Debug)]
pub struct Warning {
    pub about: Option<Thing>,
    pub text: String,
}

/// It is made again only when the match or the world changes.
#[derive(Default)]
pub struct Survey {
    /// The zone's centre and first radius, unless it is off or there is nothing to fit it to.
    pub zone: Option<(DVec2, f64)>,
    pub warnings: Vec<Warning>,
    doubted: HashSet<(Sort, usize)>,
    of: Option<(Gameplay, OutputKeys)>,
}

/// Why a place will not do.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    OffTheWorld,
    UnderWater,
    TooSteep,
}

impl Fault {
    pub fn words(self) -> &'static str {
        match self {
            Self::OffTheWorld => "off the edge of the world",
            Self::UnderWater => "under water",
            Self::TooSteep => "on ground too steep to stand on",
        }
    }
}

pub(super) fn fault_of_place(world: &World, sort: Sort, at_m: DVec2) -> Option<Fault> {
    let DVec2 { x, y: z } = at_m;
    if !world.ground.layout.contains([x, z]) {
        Some(Fault::OffTheWorld)
    } else if world.water_at(x, z).is_some_and(|level_m| level_m - world.height_at(x, z) > DEEP_M) {
        // A swimmer passes a checkpoint as well as a runner does.
        (sort != Sort::Checkpoint).then_some(Fault::UnderWater)
    } else {
        let steepest_degrees = WalkerOptions::default().slope_degrees;
        (world.slope_degrees_at(x, z) > steepest_degrees).then_some(Fault::TooSteep)
    }
}

impl Survey {
    pub(super) fn follow(&mut self, world: Option<&World>, recipe: &Recipe) {
        let Some(world) = world else { return *self = Self::default() };
        let of = Some((recipe.gameplay.clone(), output_keys(world)));
        if self.of != of {
            *self = Self { zone: zone(world, recipe), of, ..Self::default() };
            self.check_rules(&recipe.gameplay);
            self.check_spread(&recipe.gameplay);
            self.check_places(world, &recipe.gameplay);
        }
    }

    /// Whether there is a warning about this row.
    pub fn doubts(&self, marker: &Marker) -> bool {
        self.doubted.contains(&(marker.sort, marker.index))
    }

    fn warn(&mut self, text: String) {
        self.warnings.push(Warning { about: None, text });
    }

    fn doubt(&mut self, marker: &Marker, why: &str) {
        let text = format!("{} is {why}.", row_label(marker.name));
        self.warnings.push(Warning { about: Some(marker.thing()), text });
        self.doubted.insert((marker.sort, marker.index));
    }

    fn check_rules(&mut self, gameplay: &Gameplay) {
        let rules = &gameplay.rules;
        if rules.bots + 1 < rules.players_to_start {
            let (wanted, most) = (rules.players_to_start, rules.bots + 1);
            self.warn(format!(
                "The match waits for {wanted} fighters; you and the bots are {most}."
            ));
        }
        if rules.scoring == ScoreBy::Teams && rules.teams == 0 {
            self.warn("Scoring is by teams, and there are none.".into());
        }
        let serves = |team| gameplay.spawns.iter().any(|(_, it)| [0, team].contains(&it.team));
        for team in (1..=rules.teams).filter(|&team| !gameplay.spawns.is_empty() && !serves(team)) {
            self.warn(format!("Team {team} has no spawn."));
        }
    }

    /// From the air, it is easy to place things kilometres apart.
    fn check_spread(&mut self, gameplay: &Gameplay) {
        let places = || markers(gameplay).map(|marker| marker.at_m);
        let corners = places().reduce(DVec2::min).zip(places().reduce(DVec2::max));
        let across_m = corners.map_or(0.0, |(low, high)| (high - low).max_element());
        let run_m = WalkerOptions::default().run_m_per_s * gameplay.rules.round_s;
        if across_m > run_m {
            let [across, run] = [across_m, run_m].map(quantity::distance);
            self.warn(format!(
                "The match is {across} across, and a fighter runs {run} in a round."
            ));
        }
    }

    fn check_places(&mut self, world: &World, gameplay: &Gameplay) {
        if self.zone.is_some_and(|(centre_m, _)| !world.ground.layout.contains(centre_m.into())) {
            let text = format!("The zone's centre is {}.", Fault::OffTheWorld.words());
            self.warnings.push(Warning { about: Some(Thing::Zone), text });
        }
        for marker in markers(gameplay) {
            if let Some(fault) = fault_of_place(world, marker.sort, marker.at_m) {
                self.doubt(&marker, fault.words());
            } else if self
                .zone
                .is_some_and(|(at_m, radius_m)| marker.at_m.distance(at_m) > radius_m)
                && matches!(marker.sort, Sort::Spawn | Sort::Checkpoint)
            {
                self.doubt(&marker, "outside the zone");
            }
            if marker.sort == Sort::Spawn
                && let team = gameplay.spawns[marker.index].team
                && (1..team).contains(&gameplay.rules.teams)
            {
                self.doubt(&marker, &format!("for team {team}, which does not play"));
            }
        }
    }
}

fn zone(world: &World, recipe: &Recipe) -> Option<(DVec2, f64)> {
    let zone = Some(&recipe.gameplay.zone).filter(|zone| zone.enabled)?;
    match (zone.centre_m, zone.radius_m) {
        (Some(centre_m), Some(radius_m)) => Some((centre_m.into(), radius_m)),
        (None, None) if markers(&recipe.gameplay).next().is_none() => None,
        _ => {
            let fitted = Plan::new(world, recipe).gameplay.zone;
            Some((fitted.centre_m?.into(), fitted.radius_m?))
        }
    }
}
