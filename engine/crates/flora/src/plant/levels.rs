//! What each detail level may spend.

use landloom_recipe::Leaf;

use super::Plant;

/// The limits of one level, before they are fitted to a plant.
struct Budget {
    /// The share of the species' sprays and strands that it keeps.
    share: f32,
    most_cards: u32,
    /// The cards' area, as a share of the finest level's. Coarse cards are painted more densely.
    area: f32,
    most_limbs: usize,
    /// How far wood may stray, as a share of the height.
    tolerance: f32,
}

const BUDGETS: [Budget; 3] = [
    Budget { share: 1.0, most_cards: 2000, area: 1.0, most_limbs: 210, tolerance: 0.002 },
    Budget { share: 0.32, most_cards: 400, area: 0.95, most_limbs: 34, tolerance: 0.009 },
    Budget { share: 0.1, most_cards: 112, area: 0.85, most_limbs: 8, tolerance: 0.028 },
];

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
    pub most_limbs: usize,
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
            let fewest = bearers * if species.leaf == Leaf::Needles { 1 } else { 2 };
            let cards = kept(species.sprays.count).min(budget.most_cards);
            let cards = cards.max(fewest.min(species.sprays.count));
            let growth = (budget.area * species.sprays.count as f32 / cards as f32).sqrt().max(1.0);
            let tolerance_m = budget.tolerance * plant.height_m;
            let shift_m = if has_cards { OUTLINE_SHIFT * finest_m * (growth - 1.0) } else { 0.0 };
            // A bush has little wood to show, and bare wood has the leaves' triangles to spend.
            let limbs = match species.leaf {
                Leaf::Leafless => 2.0,
                _ => (species.sprays.count as f32 / 800.0).clamp(0.4, 1.0),
            };
            Self {
                number,
                cards,
                card_m: finest_m * growth,
                strands: (species.strands.count as f32 * budget.share * [1.0, 1.2, 1.7][number])
                    .ceil() as u32,
                most_limbs: (budget.most_limbs as f32 * limbs) as usize,
                tolerance_m,
                error_m: shift_m.max(tolerance_m),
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
