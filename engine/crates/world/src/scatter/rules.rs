//! The rules of placement, with every name turned into an index. The generator fills them in.

use landloom_base::{Key, KeyBuilder};

use super::SizeLayer;

/// One number that describes a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The climate's heat.
    Heat,
    /// The climate's moisture.
    Moisture,
    /// The grid's rise over run.
    Slope,
    /// The same, a stone's roll uphill.
    SlopeAbove,
    /// Metres from the nearest water's edge; negative over water.
    FromWater,
    /// How closed the canopy is.
    Woods,
}

/// One soft end of a range.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// What is compared.
    pub measure: Measure,
    /// The value at which a place half fits.
    pub at: f32,
    /// One over the edge's width; negative at the upper end.
    pub steepness: f32,
}

/// Where one species stands, and how.
#[derive(Clone, Debug)]
pub struct Habitat {
    /// An index into the scatter's kinds.
    pub kind: u16,
    /// Picks its patches.
    pub seed: u32,
    /// Its conditions.
    pub edges: Vec<Edge>,
    /// The least and most water that it stands in.
    pub water_depth_m: [f32; 2],
    /// Whether it stands on frozen water.
    pub on_ice: bool,
    /// The size of its patches or stands.
    pub patch_m: f32,
    /// The share of the land that its patches leave empty.
    pub patchiness: f32,
    /// Its least and greatest scale.
    pub scale: [f32; 2],
    /// The radius of what touches the ground, at a scale of 1.
    pub radius_m: f32,
    /// 0 if it stands upright, and 1 if it lies on the slope.
    pub tilt: f32,
    /// The tangent of its greatest random lean.
    pub lean: f32,
}

/// A habitat within one sub-biome.
#[derive(Clone, Debug)]
pub struct Member {
    /// An index into [`Rules::habitats`].
    pub habitat: usize,
    /// How many stand on a square metre, at most.
    pub per_m2: f32,
    /// Its weight among the trees of a wood.
    pub share: f32,
    /// Whether it thins with the cover's foliage.
    pub follows_foliage: bool,
    /// For each of the cover's grounds, whether it stands there.
    pub grounds: Vec<bool>,
}

/// What stands in one sub-biome.
#[derive(Clone, Debug, Default)]
pub struct Community {
    /// The trees that share its woods.
    pub woods: Vec<Member>,
    /// Everything else, for each size layer.
    pub others: [Vec<Member>; 3],
    /// Multiplies the scale of its trees and bushes.
    pub size: f32,
}

/// All the rules.
#[derive(Clone, Debug)]
pub struct Rules {
    /// Picks the pattern.
    pub seed: u32,
    /// Every habitat.
    pub habitats: Vec<Habitat>,
    /// One for each of the cover's sub-biomes.
    pub communities: Vec<Community>,
    /// The share of the woods that glades take.
    pub glades: f32,
    /// Multiplies the trees that stand outside woods.
    pub lone_trees: f32,
}

/// The most that a community can put on a square metre, for passing over empty ground.
#[derive(Clone, Debug)]
pub(super) struct Ceiling {
    pub woods: f32,
    /// For each layer and ground: what follows the foliage, and what does not.
    pub others: [Vec<[f32; 2]>; 3],
}

impl Community {
    pub(super) fn ceiling(&self) -> Ceiling {
        let others = self.others.each_ref().map(|members| {
            let mut sums = vec![[0.0; 2]; members.first().map_or(0, |first| first.grounds.len())];
            for member in members {
                for (sum, _) in sums.iter_mut().zip(&member.grounds).filter(|(_, on)| **on) {
                    sum[usize::from(!member.follows_foliage)] += member.per_m2;
                }
            }
            sums
        });
        Ceiling { woods: self.woods.iter().map(|tree| tree.per_m2).fold(0.0, f32::max), others }
    }
}

impl Ceiling {
    #[inline]
    pub fn others_on(&self, layer: SizeLayer, shares: [[u8; 2]; 4], foliage: u8) -> f32 {
        let on = |[ground, share]: [u8; 2]| {
            let sums = self.others[layer as usize].get(usize::from(ground));
            sums.map_or(0.0, |[a, b]| (a * f32::from(foliage) / 255.0 + b) * f32::from(share))
        };
        (on(shares[0]) + on(shares[1]) + on(shares[2]) + on(shares[3])) / 255.0
    }
}

impl Rules {
    pub(super) fn key(&self) -> Key {
        let key = Key::builder("rules").number(self.seed.into());
        let mut key = key.floats(&[self.glades, self.lone_trees]);
        for h in &self.habitats {
            let edges = h.edges.iter().flat_map(|e| [e.measure as u8 as f32, e.at, e.steepness]);
            key = (key.number(h.kind.into()).number(h.seed.into()).number(h.on_ice.into()))
                .floats(&edges.collect::<Vec<_>>())
                .floats([h.water_depth_m, h.scale].as_flattened())
                .floats(&[h.patch_m, h.patchiness, h.radius_m, h.tilt, h.lean]);
        }
        let member = |key: KeyBuilder, m: &Member| {
            (key.number(m.habitat as u64).number(m.follows_foliage.into()))
                .floats(&[m.per_m2, m.share])
                .bytes(&m.grounds.iter().map(|&on| u8::from(on)).collect::<Vec<_>>())
        };
        for community in &self.communities {
            key = key.floats(&[community.size]);
            for members in community.others.iter().chain([&community.woods]) {
                key = members.iter().fold(key.number(members.len() as u64), member);
            }
        }
        key.finish()
    }
}
