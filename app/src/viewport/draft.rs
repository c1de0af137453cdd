//! How many pixels a software adapter can draw while anything moves.

use landloom_engine::Profiler;

use crate::platform::median_ms;

/// The fewest that still show the land, and the most that are worth waiting for.
const PIXELS: [f32; 2] = [32_500.0, 130_000.0];
/// Drafts quicker than the first grow, and those slower than the second shrink. The gap is wider
/// than one step, so that the size comes to rest.
const TIMES_MS: [f32; 2] = [50.0, 150.0];
/// So many drafts in a row are judged together, since the first also bakes.
const RUN: usize = 4;

/// The size of drafts, which follows how long they take.
pub struct DraftSize {
    pub pixels: f32,
    in_a_row: usize,
}

impl Default for DraftSize {
    fn default() -> Self {
        Self { pixels: PIXELS[1], in_a_row: 0 }
    }
}

impl DraftSize {
    /// Takes note of a frame that was drawn.
    pub fn note(&mut self, is_draft: bool, profiler: &Profiler) {
        // The newest frame's times have not arrived yet.
        let earlier = profiler.frames().rev().take(RUN - 1).filter_map(|frame| frame.gpu_ms());
        self.judge(is_draft, median_ms(earlier));
    }

    fn judge(&mut self, is_draft: bool, usual_ms: Option<f32>) {
        self.in_a_row = if is_draft { self.in_a_row + 1 } else { 0 };
        if self.in_a_row == RUN {
            let factor = match usual_ms {
                Some(ms) if ms < TIMES_MS[0] => 2.0,
                Some(ms) if ms > TIMES_MS[1] => 0.5,
                _ => 1.0,
            };
            *self =
                Self { pixels: (self.pixels * factor).clamp(PIXELS[0], PIXELS[1]), in_a_row: 0 };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drafts_shrink_until_they_keep_up_and_grow_back_on_a_quicker_scene() {
        let mut size = DraftSize::default();
        let mut after = |is_draft: bool, ms_a_megapixel: f32| {
            (0..40).for_each(|_| size.judge(is_draft, Some(size.pixels / 1e6 * ms_a_megapixel)));
            size.pixels
        };
        assert_eq!(after(false, 1e5), 130_000.0);
        assert_eq!(after(true, 2000.0), 65_000.0);
        assert_eq!(after(true, 1e5), 32_500.0);
        assert_eq!(after(true, 300.0), 130_000.0);
    }
}
