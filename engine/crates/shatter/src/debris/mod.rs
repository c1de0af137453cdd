//! Shards in flight, at rest and fading.

mod burst;
mod shard;

use std::collections::VecDeque;

use glam::DVec3;
use landloom_base::Params;
use landloom_base::maths::{Mulberry32, mulberry32};
use landloom_recipe::{Recipe, Shatter};
use landloom_world::World;

pub use self::burst::Burst;
pub use self::shard::Shard;
pub(crate) use self::shard::turn_by;
use crate::Template;
use crate::template::stamp;

/// All the shards of a scene. The same calls give the same shards on any machine.
#[derive(Clone, Debug)]
pub struct Debris {
    /// The oldest first.
    shards: VecDeque<Shard>,
    settings: Shatter,
    random: Mulberry32,
    revision: u64,
}

impl Debris {
    /// No shards yet, under a recipe's options, constants and seed.
    pub fn new(recipe: &Recipe) -> Self {
        let (settings, shards) = (Shatter::default(), VecDeque::new());
        let mut debris = Self { shards, random: mulberry32(settings.seed), settings, revision: 0 };
        debris.set_recipe(recipe);
        debris
    }

    /// Follows a recipe, with the shards that there are. Values out of range are passed over.
    pub fn set_recipe(&mut self, recipe: &Recipe) {
        if self.settings == recipe.shatter {
            return;
        }
        let old_seed = self.settings.seed;
        // The kinds of prop are not read here. They are kept so that an equal recipe is seen to be.
        self.settings.props = recipe.shatter.props.clone();
        for param in Shatter::schema().params() {
            if let Some(value) = recipe.shatter.get(&param.path) {
                _ = self.settings.set(&param.path, value);
            }
        }
        if self.settings.seed != old_seed {
            self.reseed(self.settings.seed);
        }
        self.make_room(0);
    }

    /// The most time that one [`Debris::update`] covers.
    pub fn longest_step_s(&self) -> f64 {
        self.settings.constants.longest_step_s
    }

    /// Starts the random numbers again: after equal seeds, equal bursts throw equal shards.
    pub fn reseed(&mut self, seed: u32) {
        self.random = mulberry32(seed);
    }

    /// The recipe's options for a burst.
    pub fn options(&self) -> Burst {
        Burst::of(&self.settings)
    }

    /// Throws copies of the templates in turn, and says how many. The oldest shards make way.
    ///
    /// With no templates, or a number that is not finite, nothing happens.
    pub fn burst(&mut self, position: DVec3, templates: &[Template], options: &Burst) -> usize {
        self.burst_over(position.y, position, templates, options)
    }

    /// `foot_m` is the floor where there is no other.
    pub(crate) fn burst_over(
        &mut self,
        foot_m: f64,
        position: DVec3,
        templates: &[Template],
        options: &Burst,
    ) -> usize {
        if templates.is_empty() || !position.is_finite() || !options.is_sound() {
            return 0;
        }
        let constants = self.settings.constants;
        let count = options.count.min(constants.most_shards) as usize;
        self.make_room(count);
        for template in templates.iter().cycle().take(count) {
            let shard = options.throw(template, position, foot_m, &constants, &mut self.random);
            self.shards.push_back(shard);
        }
        count
    }

    /// Moves time on. Shards land on the world's ground, if there is one under them.
    ///
    /// A step is cut to the recipe's longest, and one that is not above zero does nothing.
    pub fn update(&mut self, dt_s: f64, world: Option<&World>) {
        if dt_s.is_nan() || dt_s <= 0.0 {
            return;
        }
        let (constants, mut has_changed) = (&self.settings.constants, false);
        let dt_s = dt_s.min(constants.longest_step_s);
        self.shards.retain_mut(|shard| {
            let before = (shard.position, shard.rotation, shard.opacity);
            shard.step(dt_s, constants, world);
            has_changed |= before != (shard.position, shard.rotation, shard.opacity);
            shard.opacity > 0.0
        });
        if has_changed {
            self.revision = stamp();
        }
    }

    /// Removes every shard.
    pub fn clear(&mut self) {
        self.shards.clear();
        self.revision = stamp();
    }

    /// Whether [`Debris::update`] has nothing to do, as when the last shard has gone.
    pub fn is_still(&self) -> bool {
        self.shards.is_empty()
    }

    /// How many shards there are.
    pub fn len(&self) -> usize {
        self.shards.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.shards.is_empty()
    }

    /// The shards, the oldest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Shard> + Clone {
        self.shards.iter()
    }

    /// Equal revisions mean that the shards look the same.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    fn make_room(&mut self, count: usize) {
        let most = self.settings.constants.most_shards as usize;
        self.shards.drain(..(self.shards.len() + count).saturating_sub(most));
        self.revision = stamp();
    }
}
