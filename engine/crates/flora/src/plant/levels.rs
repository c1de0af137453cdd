//! What each detail level may spend.

use landloom_recipe::Leaf;

use super::Plant;

/// The limits of one level, before they are fitted to a plant.
struct Budget {
    /// The share of the species' sprays that it keeps.
    share: f32,
    most_cards: u32,
    /// The cards' area, as a share of the finest level's. Coarse cards overlap more.
    area: f32,
    wood_triangles: u32,
    /// How far wood may stray, as a share of the height.
    tolerance: f32,
}

const BUDGETS: [Budget; 3] = [
    Budget { share: 1.0, most_cards: 2000, area: 1.0, wood_triangles: 2600, tolerance: 0.0045 },
    Budget { share: 0.34, most_cards: 400, area: 1.0, wood_triangles: 500, tolerance: 0.016 },
    Budget { share: 0.11, most_cards: 106, area: 1.1, wood_triangles: 96, tolerance: 0.04 },
];

/// A plant with this many sprays has the whole budget for wood, and a bush has less.
const TREE_SPRAYS: f32 = 800.0;

/// How far an outline of cards moves, as a share of how much longer they have become.
const OUTLINE_SHIFT: f32 = 0.2;

/// One detail level of one plant.
pub struct Level {
    /// 0 for the finest.
    pub number: usize,
    pub cards: u32,
    /// The length of a card.
    pub card_m: f32,
    pub strands: u32,
    pub wood_triangles: u32,
    /// Multiplies the sides of every limb.
    pub roundness: f32,
    pub tolerance_m: f32,
    /// The least error that it states.
    pub error_m: f32,
}

impl Level {
    pub fn all(plant: &Plant) -> [Self; 3] {
        let (species, bearers) = (plant.species, plant.skeleton.bearers().count() as u32);
        let finest_m = species.sprays.size * plant.height_m;
        let has_cards = !matches!(species.leaf, Leaf::Leafless | Leaf::Frond);
        std::array::from_fn(|number| {
            let budget = &BUDGETS[number];
            let kept = |count: u32| (count as f32 * budget.share).ceil() as u32;
            // No bough goes bare, and a clump needs two cards to be seen from every side.
            let fewest = if species.leaf == Leaf::Needles { bearers + 36 } else { 2 * bearers };
            let cards = kept(species.sprays.count).min(budget.most_cards);
            let cards = cards.max(fewest.min(species.sprays.count));
            let growth = (budget.area * species.sprays.count as f32 / cards as f32).sqrt();
            let tolerance_m = budget.tolerance * plant.height_m;
            let shift_m = if has_cards { OUTLINE_SHIFT * finest_m * (growth - 1.0) } else { 0.0 };
            // Each creeper shows on its own, but a curtain can do with fewer and wider strands.
            let strands = if species.strands.creepers { [1.0, 1.0, 0.5] } else { [1.0, 0.4, 0.19] };
            let size = (species.sprays.count as f32 / TREE_SPRAYS).min(1.0);
            let (wood, roundness) = match species.leaf {
                // Bare wood has the leaves' triangles to spend.
                Leaf::Leafless => ([1.2, 2.4, 2.8][number], 1.25),
                Leaf::Frond => (1.0, 1.0),
                // Evergreen sprays hide their boughs all year.
                Leaf::Needles if !species.deciduous => ([0.4, 0.0, 0.0][number], 1.0),
                _ => (size, size.sqrt()),
            };
            Self {
                number,
                cards,
                card_m: finest_m * growth,
                strands: (species.strands.count as f32 * strands[number]).ceil() as u32,
                wood_triangles: (budget.wood_triangles as f32 * wood) as u32,
                roundness,
                tolerance_m,
                error_m: shift_m,
            }
        })
    }
}

/// Deals `total` out in proportion to `weights`, with at least one each while they last.
pub fn deal(total: u32, weights: &[f32]) -> impl Iterator<Item = u32> {
    let each = u32::from(total as usize >= weights.len());
    let per_weight = (total - each * weights.len() as u32) as f32 / weights.iter().sum::<f32>();
    weights.iter().scan(0.5, move |owed, weight| {
        *owed += weight * per_weight;
        let count = *owed as u32;
        *owed -= count as f32;
        Some(each + count)
    })
}
