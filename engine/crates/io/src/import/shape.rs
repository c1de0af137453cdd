//! How large imported ground is, across and up.

use landloom_base::Layout;
use landloom_recipe::Recipe;

use super::heights::Heights;
use super::samples::{Samples, check_size};
use super::{Fault, Findings, Window};
use crate::Format;
use crate::formats::rounded;

/// A file with no spacing gets the power of two that makes it about this wide.
const DEFAULT_SIZE_M: usize = 8192;
const WIDEST_DEFAULT_SPACING_M: usize = 128;
/// One second of arc, on the ground.
const ARC_SECOND_M: f64 = 30.0;
/// The renderer and the stages work in single precision, which has no use for more.
const FARTHEST_M: f64 = 1e8;

/// Everything about the ground but its samples. It is cheap to work out.
pub(super) struct Shape {
    /// A stored value, times the first and plus the second, is the world's height.
    pub to_metres: [f64; 2],
    pub source_spacing_m: f64,
    /// What true heights are multiplied by.
    pub lift: f64,
    pub findings: Findings,
}

impl Shape {
    pub fn of(samples: &Samples, recipe: &Recipe) -> Result<Self, Fault> {
        let (import, window) = (&recipe.import, samples.window);
        check_size(window, import)?;
        let mut notices = samples.notices.clone();
        let heights = Heights::of(samples, import, &mut notices)?;

        let known_m = (import.spacing_m.map(|spacing_m| [spacing_m; 2]))
            .or_else(|| Some(samples.placement.as_ref()?.spacing_m(window)));
        let mut spacing_m = known_m.unwrap_or([default_spacing_m(samples); 2]);
        spacing_m[1] = import.row_spacing_m.unwrap_or(spacing_m[1]);
        let own = Layout::new(window.width, window.height, spacing_m);
        let longer_m = own.size_m()[0].max(own.size_m()[1]);
        let zoom = if import.keep_size { 1.0 } else { recipe.world.size_m / longer_m };
        if known_m.is_none() && import.keep_size {
            notices.push(format!(
                "The file does not say how far apart its samples are, so they were put {} m apart, \
                 for a world {} m across. Set import.spacing_m to give the true distance.",
                rounded(spacing_m[0]),
                rounded(longer_m)
            ));
        }

        // Ground of a known size shrinks like a model. Otherwise the size is only being stated,
        // and heights that are known stay as they are.
        let heights_follow =
            import.height_range_m.is_none() && (known_m.is_some() || heights.is_guessed);
        let lift = if heights_follow { zoom } else { 1.0 };
        if (lift - 1.0).abs() > 1e-6 {
            notices.push(format!(
                "The ground was scaled by {} to fit world.size_m, and its heights with it, so that \
                 slopes stay true. import.exaggeration={} gives the full heights.",
                rounded(lift),
                rounded(1.0 / lift)
            ));
        }
        let lift = lift * f64::from(import.exaggeration);
        let to_metres =
            [heights.scale_m * lift, heights.offset_m * lift + f64::from(import.offset_m)];

        let zoomed = Layout::new(window.width, window.height, spacing_m.map(|m| m * zoom));
        let layout = match import.keep_resolution {
            true => zoomed,
            false => Layout::covering(zoomed.size_m(), recipe.world.resolution as usize),
        };
        let world_extremes_m =
            samples.extremes.map(|value| f64::from(value) * to_metres[0] + to_metres[1]);
        let top_m = world_extremes_m.map(f64::abs);
        if !top_m.iter().all(|&m| m < FARTHEST_M) {
            return Err(Fault::Setting(format!(
                "its heights reach {:e} m; set import.no_data, import.height_unit or \
                 import.height_range_m",
                top_m[0].max(top_m[1]) as f32
            )));
        }
        if !(layout.spacing_m.iter().all(|&m| m >= 1e-5)
            && layout.size_m().iter().all(|&m| m < FARTHEST_M))
        {
            let [across_m, down_m] = layout.spacing_m.map(|m| m as f32);
            return Err(Fault::Setting(format!(
                "its samples would lie {across_m:e} by {down_m:e} m apart; set import.spacing_m or \
                 import.map_unit"
            )));
        }

        let whole = Window::whole(samples.size);
        let findings = Findings {
            format: samples.format,
            size: samples.size,
            window,
            georeference: samples.placement.as_ref().and_then(|p| p.georeference(whole)),
            spacing_m,
            spacing_is_guessed: known_m.is_none(),
            height_range_m: heights.range_m,
            range_is_guessed: heights.is_guessed,
            extremes_m: samples.extremes.map(|value| heights.metres(value)),
            step_m: f64::from(samples.step) * heights.scale_m,
            encoding: samples.encoding,
            raw_sample: samples.raw.map(|(sample, _)| sample),
            byte_order: samples.raw.map(|(_, order)| order),
            voids: samples.voids.count(),
            layout,
            world_extremes_m,
            notices,
        };
        let source_spacing_m = zoomed.spacing_m[0].max(zoomed.spacing_m[1]);
        Ok(Self { to_metres, source_spacing_m, lift, findings })
    }
}

fn default_spacing_m(samples: &Samples) -> f64 {
    let cells = samples.size[0].max(samples.size[1]) - 1;
    if samples.format == Format::Hgt {
        return ARC_SECOND_M * 3600.0 / cells as f64;
    }
    let nearest = (DEFAULT_SIZE_M * 3 / 4 / cells).next_power_of_two();
    nearest.min(WIDEST_DEFAULT_SPACING_M) as f64
}
