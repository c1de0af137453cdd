//! The resources stage's output: rules, from which strata, veins and aquifers are made on demand.
//!
//! Nothing is kept between queries, so their order cannot matter. `docs/resources.md` gives the
//! rules.

mod aquifers;
mod column;
mod hex;
mod lining;
mod noise;
mod prospect;
pub mod rules;
mod site;
mod stored;
mod strata;
mod vein;

use landloom_base::Key;

pub use column::{Aquifer, Band, CellResources, Column, Layer, Strike};
pub use hex::HexCell;
pub use vein::Vein;

use rules::{Form, Rules};

/// What sort of thing a resource is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ResourceClass {
    /// Loose ground.
    Soil,
    /// Rock.
    Stone,
    /// Iron, copper and the like.
    CommonMetal,
    /// Silver, gold and the like.
    RareMetal,
    /// Salt, quartz and crystals.
    Mineral,
    /// What burns or escapes.
    Volatile,
    /// Water and ice.
    Water,
    /// What builders have left.
    Remains,
    /// What a game may switch on.
    Special,
}

impl ResourceClass {
    /// Every class.
    pub const ALL: &[Self] = &[
        Self::Soil,
        Self::Stone,
        Self::CommonMetal,
        Self::RareMetal,
        Self::Mineral,
        Self::Volatile,
        Self::Water,
        Self::Remains,
        Self::Special,
    ];

    /// Its name in JSON, such as `rare_metal`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Soil => "soil",
            Self::Stone => "stone",
            Self::CommonMetal => "common_metal",
            Self::RareMetal => "rare_metal",
            Self::Mineral => "mineral",
            Self::Volatile => "volatile",
            Self::Water => "water",
            Self::Remains => "remains",
            Self::Special => "special",
        }
    }
}

/// One thing that digging can find.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Resource {
    /// Its row in the recipe, such as `iron`.
    pub name: String,
    /// What sort of thing it is.
    pub class: ResourceClass,
    /// Its linear colour on maps.
    pub color: [f32; 3],
    /// Its density near the surface.
    pub density_kg_per_m3: f32,
    /// From 0, the commonest, to 1, never found.
    pub rarity: f32,
    rule: rules::Rule,
}

impl Resource {
    /// Gathers one row of the table.
    #[doc(hidden)]
    pub fn new(
        name: &str,
        class: ResourceClass,
        color: [f32; 3],
        [density_kg_per_m3, rarity]: [f32; 2],
        rule: rules::Rule,
    ) -> Self {
        Self { name: name.into(), class, color, density_kg_per_m3, rarity, rule }
    }

    /// Whether it lies in veins.
    pub fn is_vein(&self) -> bool {
        matches!(self.rule.form, Form::Lode | Form::Seam | Form::Pocket)
    }

    /// Whether it lies in aquifers.
    pub fn is_aquifer(&self) -> bool {
        matches!(self.rule.form, Form::Aquifer | Form::Channel)
    }

    /// Whether its aquifers are winding channels.
    pub fn is_channel(&self) -> bool {
        self.rule.form == Form::Channel
    }

    /// Whether it lies in layers.
    pub fn is_layer(&self) -> bool {
        self.rule.form == Form::Layer
    }
}

/// What lies below. It holds no strata or veins: [`World::column_at`](crate::World::column_at) and
/// the queries beside it make them.
#[derive(Debug)]
pub struct Resources {
    key: Key,
    kinds: Vec<Resource>,
    rules: Rules,
    /// For each band, the kinds that form its layers.
    bedded: [Vec<usize>; 5],
}

impl Resources {
    /// Gathers the stage's results. There must be a kind, and a weight for each in every biome.
    #[doc(hidden)]
    pub fn new(key: Key, kinds: Vec<Resource>, rules: Rules) -> Self {
        let bedded = Band::ALL.map(|band| {
            let ([top_m, bottom_m], all) = (band.usual_depth_m(), 0..kinds.len());
            let middle_m = (top_m + bottom_m) as f32 / 2.0;
            let spans = |[low_m, high_m]: [f32; 2]| (low_m..=high_m).contains(&middle_m);
            all.filter(|&kind| kinds[kind].is_layer() && spans(kinds[kind].rule.depth_m)).collect()
        });
        Self { key, kinds, rules, bedded }
    }

    /// Equal keys mean equal strata and veins, but for those that line caves.
    pub fn key(&self) -> Key {
        self.key
    }

    /// Every resource of the recipe, whether this world has it or not.
    pub fn kinds(&self) -> &[Resource] {
        &self.kinds
    }

    /// The resource of this name.
    pub fn kind(&self, name: &str) -> Option<&Resource> {
        self.kinds.iter().find(|kind| kind.name == name)
    }

    /// The depth at which the deep strata end.
    pub fn floor_m(&self) -> f64 {
        self.rules.floor_m.into()
    }
}
