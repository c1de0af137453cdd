//! The borders between the macro biomes that divide up the chart.

use landloom_engine::recipe::{Biomes, MacroBiome};

/// No drag makes a biome narrower than this, so that both of its edges stay within reach.
const LEAST_SPAN: f32 = 0.02;

/// The edges that lie on one line and touch. They move together, so the chart keeps no gap.
#[derive(Clone, Debug, PartialEq)]
pub struct Border {
    /// 0 if it lies at a heat, and 1 if at a moisture.
    pub axis: usize,
    /// That heat or moisture.
    pub at: f32,
    /// Its ends along the other axis.
    pub span: [f32; 2],
    /// Each edge's row, and whether it is the row's high end.
    edges: Vec<(usize, bool)>,
}

/// A row's heat and moisture, each with its low end first.
pub fn ranges(row: &MacroBiome) -> [[f32; 2]; 2] {
    [row.heat, row.moisture].map(|[a, b]| [a.min(b), a.max(b)])
}

impl Border {
    /// Every border within the chart.
    pub fn all(biomes: &Biomes) -> Vec<Self> {
        let mut borders: Vec<Self> = Vec::new();
        for (index, (_, row)) in biomes.macros.iter().enumerate().filter(|it| it.1.1.priority == 0)
        {
            for (axis, is_high) in [(0, false), (0, true), (1, false), (1, true)] {
                let (at, span) = (ranges(row)[axis][usize::from(is_high)], ranges(row)[1 - axis]);
                let mut border = Self { axis, at, span, edges: vec![(index, is_high)] };
                let overlaps = |other: &mut Self| {
                    (other.axis, other.at) == (axis, at)
                        && other.span[0] < span[1]
                        && span[0] < other.span[1]
                };
                for other in borders.extract_if(.., overlaps) {
                    let [low, high] = border.span;
                    border.span = [low.min(other.span[0]), high.max(other.span[1])];
                    border.edges.extend(other.edges);
                }
                borders.push(border);
            }
        }
        borders.retain(|border| 0.0 < border.at && border.at < 1.0);
        borders
    }

    /// A row on its low side and one on its high side, as far as it has them.
    pub fn sides(&self) -> impl Iterator<Item = usize> {
        let side = |is_high| self.edges.iter().filter(|it| it.1 == is_high).map(|it| it.0).min();
        [side(true), side(false)].into_iter().flatten()
    }

    /// Moves it as near to `wanted` as its biomes allow.
    pub fn move_to(&mut self, wanted: f32, biomes: &mut Biomes) {
        // At the chart's rim it could not be taken hold of again.
        let (mut low, mut high) = (0.01_f32, 0.99_f32);
        self.edges.retain(|&(row, _)| row < biomes.macros.len());
        for &(row, is_high) in &self.edges {
            match ranges(&biomes.macros[row])[self.axis] {
                [start, _] if is_high => low = low.max(start + LEAST_SPAN),
                [_, end] => high = high.min(end - LEAST_SPAN),
            }
        }
        if low > high {
            return;
        }
        self.at = (wanted.clamp(low, high) * 200.0).round() / 200.0;
        for &(row, is_high) in &self.edges {
            let name = biomes.macros.name(row).to_owned();
            let Some(row) = biomes.macros.get_mut(&name) else { continue };
            let mut moved = ranges(row);
            moved[self.axis][usize::from(is_high)] = self.at;
            [row.heat, row.moisture] = moved;
        }
    }
}

#[cfg(test)]
mod tests {
    use landloom_engine::internal::scramble;

    use super::*;

    #[test]
    fn however_borders_are_dragged_the_chart_has_no_gap_and_no_overlap() {
        let mut biomes = Biomes::default();
        for turn in 0..300 {
            let mut borders = Border::all(&biomes);
            let chosen = scramble(turn) as usize % borders.len();
            borders[chosen].move_to((scramble(turn + 999) % 140) as f32 / 100.0 - 0.2, &mut biomes);
            let tiles = biomes.macros.iter().filter(|(_, row)| row.priority == 0);
            let area =
                tiles.map(|(_, it)| (it.heat[1] - it.heat[0]) * (it.moisture[1] - it.moisture[0]));
            assert!((area.sum::<f32>() - 1.0).abs() < 1e-4, "turn {turn}");
            let mut probes = (0..400).map(|at| [at % 20, at / 20].map(|it| it as f32 / 19.0));
            assert!(probes.all(|[heat, moisture]| biomes.macro_at(heat, moisture).is_some()));
        }
        assert_ne!(biomes, Biomes::default());
    }
}
