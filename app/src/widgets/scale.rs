//! How a number is placed on a slider, rounded, written and read.

/// The range, spacing and unit of a number.
#[derive(Clone, Copy, Debug)]
pub struct Scale<'a> {
    /// The least and greatest values allowed.
    pub limits: [f64; 2],
    /// The range that the slider spans. A number with none is only scrubbed and typed.
    pub slider: Option<[f64; 2]>,
    /// Whether equal distances on the slider are equal ratios.
    pub logarithmic: bool,
    /// Whether only whole numbers are allowed.
    pub whole: bool,
    /// The unit's symbol; empty if there is none.
    pub unit: &'a str,
}

impl Scale<'_> {
    /// Where a value lies along the slider: 0 at its left end and 1 at its right.
    pub fn fraction(&self, value: f64) -> Option<f64> {
        let [low, high] = self.slider?;
        Some(if self.by_ratio() {
            (value.max(low) / low).ln() / (high / low).ln()
        } else {
            (value - low) / (high - low)
        })
    }

    /// The value after a drag of `distance` slider widths from `start`.
    pub fn dragged(&self, start: f64, distance: f64) -> f64 {
        let value = match self.slider {
            Some([low, high]) => {
                let moved = if self.by_ratio() {
                    start.max(low) * (high / low).powf(distance)
                } else {
                    start + distance * (high - low)
                };
                // A typed value beyond the slider's end comes back gradually, not with a jump.
                moved.clamp(low.min(start), high.max(start))
            }
            None if self.whole => start + distance * 20.0,
            // A coordinate is no coarser for being far from the origin.
            None if self.limits[0] < 0.0 => start + distance * 100.0,
            None => start + distance * start.abs().max(100.0),
        };
        self.rounded(value)
    }

    /// The value one press of an arrow key away. `direction` is 1 or -1.
    pub fn nudged(&self, value: f64, direction: f64) -> f64 {
        match self.dragged(value, direction / 100.0) {
            same if self.whole && same == value => self.rounded(value + direction),
            moved => moved,
        }
    }

    /// The value as text, without its unit. Typed digits are never hidden.
    pub fn write(&self, value: f64) -> String {
        let least = (self.decimals(value) - 1).max(0) as usize;
        let close = |text: &String| {
            text.parse().is_ok_and(|shown: f64| (shown - value).abs() <= value.abs() * 2e-7)
        };
        let mut texts = (least..7).map(|decimals| format!("{value:.decimals$}"));
        texts.find(close).unwrap_or_else(|| format!("{value:.7}"))
    }

    /// Reads a typed number. A decimal comma, spaces and the unit are allowed, and so are
    /// kilometres in place of metres.
    pub fn read(&self, text: &str) -> Option<f64> {
        let text: String = text.split_whitespace().collect();
        let (text, factor) = match text.strip_suffix("km") {
            Some(number) if self.unit == "m" => (number, 1000.0),
            _ => (text.strip_suffix(self.unit).unwrap_or(&text), 1.0),
        };
        let in_threes = text.split(',').skip(1).all(|group| group.len() == 3);
        let groups_thousands = text.contains('.') || (self.whole && in_threes);
        let text = text.replace(',', if groups_thousands { "" } else { "." });
        let value = text.parse::<f64>().ok()? * factor;
        (value.is_finite() && (!self.whole || value.fract() == 0.0)).then_some(value)
    }

    fn by_ratio(&self) -> bool {
        self.logarithmic && self.slider.is_some_and(|[low, _]| low > 0.0)
    }

    /// Decimal places that give a few hundred steps along the slider; negative for tens and above.
    fn decimals(&self, value: f64) -> i32 {
        let span = match self.slider {
            Some(_) if self.by_ratio() => value.abs().max(1e-6) * 2.0,
            Some([low, high]) => high - low,
            None => 200.0,
        };
        let decimals = (200.0 / span).log10().ceil() as i32;
        if self.whole { decimals.min(0) } else { decimals }
    }

    /// The nearest value that a drag could give.
    pub fn rounded(&self, value: f64) -> f64 {
        let decimals = self.decimals(value);
        let power = 10f64.powi(decimals.abs());
        let tidy = match decimals {
            0.. => (value * power).round() / power,
            _ => (value / power).round() * power,
        };
        tidy.clamp(self.limits[0], self.limits[1]) + 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const METRES: Scale = Scale {
        limits: [250.0, 128_000.0],
        slider: Some([500.0, 32_000.0]),
        logarithmic: true,
        whole: false,
        unit: "m",
    };
    const SHARE: Scale = Scale {
        limits: [0.0, 4.0],
        slider: Some([0.0, 1.0]),
        logarithmic: false,
        unit: "",
        ..METRES
    };
    const COUNT: Scale = Scale { limits: [0.0, 9000.0], slider: None, whole: true, ..SHARE };

    #[test]
    fn typed_numbers_may_have_commas_spaces_and_units() {
        assert_eq!(SHARE.read("0,25"), Some(0.25));
        assert_eq!(METRES.read(" 16 000 m"), Some(16_000.0));
        assert_eq!(METRES.read("2,5 km"), Some(2500.0));
        assert_eq!(METRES.read("1,250.5"), Some(1250.5));
        assert_eq!(COUNT.read("2,048"), Some(2048.0));
    }

    #[test]
    fn what_is_no_finite_number_is_refused() {
        for text in ["", "NaN", "inf", "1e999", "tall", "1,2,3"] {
            assert_eq!(SHARE.read(text), None, "{text}");
        }
        assert_eq!(COUNT.read("2,5"), None);
    }

    #[test]
    fn a_logarithmic_drag_multiplies() {
        assert_eq!(METRES.dragged(1000.0, 0.5), 8000.0);
        assert!((METRES.fraction(4000.0).unwrap() - 0.5).abs() < 1e-12);
    }

    #[test]
    fn a_drag_stops_at_the_slider_but_respects_a_value_typed_beyond_it() {
        assert_eq!(SHARE.dragged(0.5, 3.0), 1.0);
        assert_eq!(SHARE.dragged(2.0, -0.25), 1.75);
    }

    #[test]
    fn an_arrow_key_always_moves_a_whole_number() {
        assert_eq!(COUNT.nudged(7.0, 1.0), 8.0);
        assert_eq!(COUNT.nudged(0.0, -1.0), 0.0);
    }

    #[test]
    fn written_numbers_keep_typed_digits_and_hide_rounding_noise() {
        assert_eq!(SHARE.write(f64::from(0.3f32)), "0.30");
        assert_eq!(SHARE.write(f64::from(0.2282f32)), "0.2282");
        assert_eq!(METRES.write(16_000.0), "16000");
    }
}
