//! How much of each place a settlement or its fields have taken.

use glam::{DVec2, Vec3Swizzles};
use landloom_base::{Grid, Layout};
use landloom_world::{Outline, PlotUse, SettlementKind, StructureKind, Works};

use crate::raster::{Resampler, at_most, ramp};

/// The map is no finer than this.
const FINEST_M: f64 = 6.0;
/// The distances from a building between which its settlement gives out.
const BUILT_UP_M: [f32; 2] = [2.0, 30.0];
/// The same from a field.
const FARMED_M: [f32; 2] = [6.0, 45.0];
/// The distances from either between which the woods come back.
const CLEARED_M: [f32; 2] = [20.0, 130.0];
/// A town wall is where its settlement is already giving out, so that no paving spreads beyond it.
const WALLED_M: [f32; 2] = [-12.0, 30.0];

const FARMLAND: usize = 4;
const CLEARED: usize = 5;

/// For each sample: city, town, village, castle, farmland, and how far the woods are cleared.
pub struct Settled {
    shares: Grid<[u8; 6]>,
    resampler: Resampler,
}

impl Settled {
    /// The map for a cover on `layout`, unless nobody lives there.
    pub fn of(works: &Works, layout: &Layout) -> Option<Self> {
        use StructureKind::*;
        works.settlements.first()?;
        let side = DVec2::from(layout.size_m()).max_element() / FINEST_M;
        let own = at_most(layout, (side as usize).max(16));
        let mut shares = Grid::from_vec(own.width, own.height, vec![[0; 6]; own.samples()]);
        let mut spread = |outline, layer, fade_m| spread(&mut shares, &own, outline, layer, fade_m);

        for settlement in &works.settlements {
            let layer = match settlement.kind {
                SettlementKind::City => 0,
                SettlementKind::Town => 1,
                SettlementKind::Castle => 3,
                _ => 2,
            };
            let heart_m = [settlement.position_m.xz(); 2];
            spread(
                Outline::Strip(heart_m, 0.25 * f64::from(settlement.radius_m)),
                layer,
                BUILT_UP_M,
            );
            let is_outlying =
                |kind| matches!(kind, Fence | Haystack | Lamp | Boat | Dock | Bridge | Ruin);
            for built in works.structures.iter().filter(|it| it.settlement == Some(settlement.id)) {
                if !is_outlying(built.kind) {
                    // A farm or a mill among the fields is no part of the town.
                    let away_m = built.position_m.xz().distance(heart_m[0]);
                    let is_within = away_m <= 1.3 * f64::from(settlement.radius_m);
                    let (layer, fade_m) = match built.kind {
                        Wall | Tower | Gatehouse => (layer, WALLED_M),
                        _ if is_within => (layer, BUILT_UP_M),
                        _ => (FARMLAND, FARMED_M),
                    };
                    spread(Outline::Quad(built.corners_m()), layer, fade_m);
                }
            }
        }
        for plot in &works.plots {
            use PlotUse::*;
            if matches!(plot.used_as, Grain | Greens | Ploughed | Pasture) {
                spread(Outline::Quad(plot.corners_m), FARMLAND, FARMED_M);
            }
        }
        Some(Self { shares, resampler: Resampler::new(&own, layout) })
    }

    /// The shares at a column and row of the cover, from 0 to 1.
    #[inline]
    pub fn at(&self, at: (usize, usize)) -> [f32; 6] {
        self.resampler.blend(&self.shares, at, |shares| shares.map(|it| f32::from(it) / 255.0))
    }
}

/// Raises one layer, and the clearing, round an outline.
fn spread(
    shares: &mut Grid<[u8; 6]>,
    layout: &Layout,
    outline: Outline,
    layer: usize,
    [whole_m, gone_m]: [f32; 2],
) {
    // On a coarse map, the nearest sample must still show a hamlet.
    let slack_m = (0.7 * DVec2::from(layout.spacing_m).max_element() - 12.0).max(0.0);
    let ([low_m, high_m], reach_m) = (outline.bounds_m(), f64::from(CLEARED_M[1]) + slack_m);
    let [low, high] =
        [low_m - reach_m, high_m + reach_m].map(|at| layout.grid_from_world(at.into()));
    let span =
        |axis: usize, count: usize| low[axis].ceil() as usize..count.min(high[axis] as usize + 1);
    for row in span(1, layout.height) {
        for column in span(0, layout.width) {
            let sample = &mut shares[(column, row)];
            let place_m = DVec2::from(layout.world_from_grid([column as f64, row as f64]));
            let away_m = (outline.distance_m(place_m) - slack_m) as f32;
            for (layer, share) in [
                (layer, ramp(gone_m, whole_m, away_m)),
                (CLEARED, ramp(CLEARED_M[1], CLEARED_M[0], away_m)),
            ] {
                sample[layer] = sample[layer].max((255.0 * share) as u8);
            }
        }
    }
}
