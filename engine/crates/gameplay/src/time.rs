//! How every part of the kit reads time and amounts.

/// Sixty ticks of a sixtieth of a second fall a rounding short of one second, and must reach it.
pub(crate) const SLACK_S: f64 = 1e-9;

/// A tick or an amount as it counts: one that is negative, infinite or NaN is nothing.
pub(crate) fn counted(amount: f64) -> f64 {
    if amount.is_finite() { amount.max(0.0) } else { 0.0 }
}

/// Runs a timer down. Once it has run out, this gives the time that the tick had left over.
pub(crate) fn run_down(left_s: &mut f64, dt_s: f64) -> Option<f64> {
    let over_s = dt_s - *left_s;
    if over_s >= -SLACK_S {
        *left_s = 0.0;
        Some(over_s.max(0.0))
    } else {
        *left_s = -over_s;
        None
    }
}
