//! What a pack stores of a scatter, beside its public fields.

use super::rules::Rules;
use super::{Clearing, Scatter};

#[doc(hidden)]
impl Scatter {
    /// The version of the placement that this program computes.
    pub const VERSION: u64 = super::VERSION;

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn clearings(&self) -> &[Clearing] {
        &self.clearings.all
    }
}
