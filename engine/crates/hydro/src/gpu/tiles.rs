//! A flow tree cut into tiles, and the rounds of pointer jumping that cover it: `tiles.wgsl`.

use bytemuck::{Pod, Zeroable};
use landloom_gpu::compute::{Bindings, Kernel, Recorder};

const TILE: usize = 16;
const SLOTS_A_TILE: usize = 4 * (TILE - 1);

/// Room for the most that any shader keeps for a gate.
pub(super) type Gate = [u32; 8];

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct TreeParams {
    pub width: u32,
    pub height: u32,
    pub tiles_across: u32,
    pub gate_slots: u32,
    pub basin_slots: u32,
    pub round: u32,
    pub hops: u32,
    pub source: u32,
}

impl TreeParams {
    pub fn new([width, height]: [usize; 2]) -> Self {
        Self {
            width: width as u32,
            height: height as u32,
            tiles_across: width.div_ceil(TILE) as u32,
            gate_slots: (width.div_ceil(TILE) * height.div_ceil(TILE) * SLOTS_A_TILE) as u32,
            basin_slots: (1 + ((width - 1) / 2) * ((height - 1) / 2)) as u32,
            ..Self::zeroed()
        }
    }

    /// Rounds that between them cover a path of `links`.
    ///
    /// Only the longest possible path is known, and real ones are far shorter. So the first rounds,
    /// which do the real work, are small, and the last, which seldom finds any, is large.
    pub fn rounds(self, links: u32) -> Vec<Self> {
        const FIRST_HOPS: u32 = 16;
        const MOST_HOPS: u32 = 2048;
        let (mut rounds, mut left) = (Vec::new(), links);
        while left > 1 {
            let round = rounds.len() as u32;
            let hops = if left > MOST_HOPS { FIRST_HOPS << round } else { left };
            rounds.push(Self { round, hops, ..self });
            left = left.div_ceil(hops);
        }
        rounds
    }

    /// Records the jumps from gate to gate, and returns the parameters for what follows them.
    pub fn jump_gates(self, recorder: &mut Recorder, jump: &Kernel, bindings: &Bindings) -> Self {
        let rounds = self.rounds(self.gate_slots);
        for round in &rounds {
            recorder.dispatch(jump, self.gate_slots as usize, round, bindings);
        }
        Self { round: rounds.len() as u32, ..self }
    }
}

#[cfg(test)]
mod tests {
    use landloom_gpu::{Shaders, assert_layout};

    use super::*;

    #[test]
    fn parameters_and_tiles_match_the_shader() {
        let source = Shaders::embedded().load("hydro/tiles.wgsl").unwrap();
        assert_layout!(
            &source,
            TreeParams {
                width,
                height,
                tiles_across,
                gate_slots,
                basin_slots,
                round,
                hops,
                source
            }
        );
        assert!(source.text().contains(&format!("const TILE = {TILE}u;")));
    }

    #[test]
    fn a_few_rounds_cover_any_path() {
        for links in (1..=25).flat_map(|power| [1 << power, (1 << power) + 1]) {
            let rounds = TreeParams::new([2, 2]).rounds(links);
            let covered: u64 = rounds.iter().map(|round| u64::from(round.hops)).product();
            assert!(covered >= u64::from(links) && rounds.len() <= 4, "{links}: {rounds:?}");
        }
    }
}
