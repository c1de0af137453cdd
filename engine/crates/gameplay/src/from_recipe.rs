//! The parts of the kit, made from a recipe's `gameplay` section.

use glam::DVec3;
use landloom_recipe::{Gameplay, MatchRules, PickupKind, PickupSite, ScoreBy, ZoneSettings};
use landloom_shatter::BreakableId;
use landloom_world::World;

use crate::{
    Buff, Checkpoint, Checkpoints, Destructibles, GameRules, Health, Pickup, Pickups, Scoring,
    ShrinkingZone, Teams,
};

const TEAM_NAMES: [&str; 4] = ["Red", "Blue", "Gold", "Violet"];
const MOST_POWER_STACKS: u32 = 3;
/// Far more than a recipe allows, for settings that were changed in code.
const MOST_STAGES: u32 = 1000;

impl From<&MatchRules> for GameRules {
    /// Scoring by teams falls back to players if the rules have no teams.
    fn from(rules: &MatchRules) -> Self {
        Self {
            players_to_start: rules.players_to_start,
            countdown_s: rules.countdown_s,
            round_s: rules.round_s,
            intermission_s: rules.intermission_s,
            rounds: rules.rounds,
            scoring: match rules.scoring {
                ScoreBy::Teams if rules.teams > 0 => Scoring::Teams,
                ScoreBy::Players => Scoring::Players,
                ScoreBy::None => Scoring::None,
                _ => Scoring::Auto,
            },
            score_limit: (rules.score_limit > 0).then_some(rules.score_limit.into()),
        }
    }
}

impl From<&MatchRules> for Teams {
    /// Red, Blue, Gold and Violet, as many as the rules ask for.
    fn from(rules: &MatchRules) -> Self {
        let teams = Self::new(TEAM_NAMES.into_iter().take(rules.teams as usize));
        match GameRules::from(rules).score_limit {
            Some(points) => teams.with_score_limit(points),
            None => teams,
        }
    }
}

impl From<&MatchRules> for Health {
    fn from(rules: &MatchRules) -> Self {
        Self::new(rules.health).with_respawn(rules.respawn_s, rules.invulnerable_s)
    }
}

impl ShrinkingZone {
    /// A recipe's zone, if it is enabled. Each stage takes an equal part off the radius.
    ///
    /// `centre` and `radius_m` stand in for whichever of them the recipe leaves on auto.
    pub fn from_recipe(zone: &ZoneSettings, centre: DVec3, radius_m: f64) -> Option<Self> {
        let centre = zone.centre_m.map_or(centre, |[x, z]| DVec3::new(x, centre.y, z));
        let (radius_m, stages) = (zone.radius_m.unwrap_or(radius_m), zone.stages.min(MOST_STAGES));
        let open = Self::new(centre, radius_m);
        let staged = (1..=stages).fold(open, |staged, stage| {
            let lost = (1.0 - zone.final_share) * f64::from(stage) / f64::from(stages);
            staged.with_stage(zone.wait_s, zone.close_s, radius_m * (1.0 - lost))
        });
        zone.enabled.then(|| staged.with_damage(zone.damage_per_s).with_push(zone.push_m_per_s))
    }
}

impl Checkpoints {
    /// A recipe's course, on the ground or the water, to be run for ever.
    pub fn from_recipe(gameplay: &Gameplay, world: &World) -> Self {
        let sites = gameplay.checkpoints.iter();
        Self::new(sites.map(|(_, site)| Checkpoint::new(top(world, site.at_m), site.radius_m)))
    }
}

impl Pickups<PickupSite> {
    /// A recipe's pickups, on the ground or the water. Each one's item is its row.
    pub fn from_recipe(gameplay: &Gameplay, world: &World) -> Self {
        Self::new(gameplay.pickups.iter().map(|(_, site)| {
            Pickup::new(site.clone(), top(world, site.at_m)).with_respawn(site.respawn_s)
        }))
    }
}

impl Buff<PickupKind> {
    /// What a recipe's pickup gives, unless that is health. Read it as a factor, from a base of 1.
    ///
    /// | Kind | A factor on | A second one |
    /// |---|---|---|
    /// | Speed | Speed | Refreshes |
    /// | Power | Damage dealt | Stacks, up to three |
    /// | Shield | Damage taken | Refreshes |
    pub fn from_recipe(site: &PickupSite) -> Option<Self> {
        let share = site.amount_percent / 100.0;
        let buff = |name| Self::new(name, site.kind, site.duration_s);
        match site.kind {
            PickupKind::Speed => Some(buff("speed").multiplying(1.0 + share)),
            PickupKind::Power => Some(buff("power").adding(share).stacking(MOST_POWER_STACKS)),
            PickupKind::Shield => Some(buff("shield").multiplying((1.0 - share).max(0.0))),
            _ => None,
        }
    }
}

impl Destructibles {
    /// Gives a recipe's health and decal to each of its props that stands, by its row's name.
    ///
    /// This is for props that a game stands or counts itself. A `Runtime` has health of its own
    /// for those that it stands, which `Runtime::damage` takes.
    pub fn from_recipe<'a>(
        gameplay: &Gameplay,
        standing: impl IntoIterator<Item = (&'a str, BreakableId)>,
    ) -> Self {
        let mut destructibles = Self::new();
        for (row, prop) in standing {
            if let Some(site) = gameplay.destructibles.get(row) {
                destructibles.add(prop, Health::new(site.health), site.decal.as_deref());
            }
        }
        destructibles
    }
}

fn top(world: &World, [x_m, z_m]: [f64; 2]) -> DVec3 {
    DVec3::new(x_m, world.top_at(x_m, z_m), z_m)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Buffs;

    #[test]
    fn a_new_recipe_has_the_kits_own_defaults() {
        let rules = MatchRules::default();
        assert_eq!(GameRules::from(&rules), GameRules::default());
        assert_eq!(Teams::from(&rules), Teams::new(["Red", "Blue"]));
    }

    #[test]
    fn a_zones_stages_are_equal_and_end_at_its_final_share() {
        let mut settings = ZoneSettings::default();
        settings.centre_m = Some([3.0, 4.0]);
        let mut zone = ShrinkingZone::from_recipe(&settings, DVec3::ZERO, 80.0).unwrap();
        let radii_m = [(); 4].map(|()| (zone.radius_m(), zone.tick(17.0)).0);
        assert_eq!((radii_m, zone.centre()), ([80.0, 60.0, 40.0, 20.0], DVec3::new(3.0, 0.0, 4.0)));
        settings.enabled = false;
        assert_eq!(ShrinkingZone::from_recipe(&settings, DVec3::ZERO, 80.0), None);
    }

    #[test]
    fn two_pickups_of_a_kind_stack_only_as_power() {
        use PickupKind::*;
        let factors = [Health, Speed, Power, Shield].map(|kind| {
            let (mut site, mut buffs) = (PickupSite::default(), Buffs::new());
            site.kind = kind;
            (0..2).flat_map(|_| Buff::from_recipe(&site)).for_each(|buff| buffs.apply(buff));
            buffs.value(kind, 1.0)
        });
        assert_eq!(factors, [1.0, 1.5, 2.0, 0.5]);
    }
}
