//! One row of the recipe's networks, in the terms that digging needs.

use landloom_base::maths::Mulberry32;
use landloom_recipe::{CaveBiome, CaveNetwork, UndergroundSettings};
use landloom_world::{CaveKind, PlaceId, Resource};

/// Counts are for a world this far across.
const USUAL_SIDE_M: f64 = 16_000.0;

pub struct Plan<'a> {
    pub row: &'a CaveNetwork,
    /// The parent of its caves' ids.
    pub id: PlaceId,
    pub kind: CaveKind,
    pub count: usize,
    pub length_m: f64,
    /// How far the sloping stretches fall in a metre, on the way in.
    pub fall: f64,
}

impl<'a> Plan<'a> {
    pub fn new(
        settings: &UndergroundSettings,
        row: &'a CaveNetwork,
        id: PlaceId,
        side_m: f64,
    ) -> Self {
        let kind = match row.biome {
            CaveBiome::LavaTubes => CaveKind::LavaTubes,
            CaveBiome::CrystalCaves => CaveKind::CrystalCaves,
            CaveBiome::SubterraneanRiver => CaveKind::SubterraneanRiver,
            CaveBiome::FungalGroves => CaveKind::FungalGroves,
            CaveBiome::MineShafts => CaveKind::MineShafts,
            CaveBiome::Sewers => CaveKind::Sewers,
            _ => CaveKind::Caverns,
        };
        let share = f64::from(settings.amount) * (side_m / USUAL_SIDE_M).sqrt().min(2.0);
        let share = if kind == CaveKind::Sewers { 1.0 } else { share };
        // A world a hair wider than usual gets no more.
        let count = (f64::from(row.count) * share - 0.01).ceil() as usize;
        let fall = libm::tan(f64::from(row.descent_degrees).to_radians());
        Self { row, id, kind, count, length_m: f64::from(row.length_m * settings.length), fall }
    }

    pub fn favours(&self, resource: &Resource) -> bool {
        self.row.resources.is_empty() || self.row.resources.contains(&resource.name)
    }

    /// Whether its passages run straight and meet squarely.
    pub fn is_square(&self) -> bool {
        self.row.winding < 0.05
    }

    /// The width and height of a passage, from the narrowest at 0 to the widest at 1.
    pub fn passage_m(&self, share: f64) -> [f64; 2] {
        [self.row.width_m, self.row.height_m]
            .map(|[a, b]| f64::from(a.min(b)) + f64::from((a - b).abs()) * share)
    }

    pub fn mouth_m(&self) -> [f64; 2] {
        let [width_m, height_m] = self.passage_m(0.5);
        [width_m.min(5.0), height_m.min(3.8)]
    }

    /// The width and height of a hall, which is never less than a passage.
    pub fn hall_m(&self, dice: &mut Mulberry32) -> [f64; 2] {
        let (share, [width_m, height_m]) = (dice.between(0.62, 1.0), self.passage_m(1.0));
        [
            (f64::from(self.row.hall_width_m) * share).max(width_m + 0.1),
            (f64::from(self.row.hall_height_m) * share * dice.between(0.85, 1.0)).max(height_m),
        ]
    }

    pub fn is_hall(&self, width_m: f32) -> bool {
        f64::from(width_m) > self.passage_m(1.0)[0] + 0.05
    }
}
