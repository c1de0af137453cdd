//! How closely proxies follow their sources.

use crate::error::{PhysicsError, check};

/// How closely proxies follow their sources. It has nothing to do with how the world is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProxyQuality {
    /// The longest step between a heightfield's samples: from 0.25 to 8, and 0.5 by default.
    pub ground_step_m: f64,
    /// The gap at which a model's hull is cut in two: from 0.02 to 2, and 0.1 by default.
    /// It is an aim, and [`Proxy::error`](crate::Proxy::error) is what was reached.
    pub solid_gap_m: f64,
}

impl ProxyQuality {
    /// A quality of the two lengths.
    pub fn new(ground_step_m: f64, solid_gap_m: f64) -> Self {
        Self { ground_step_m, solid_gap_m }
    }

    pub(crate) fn check(&self) -> Result<(), PhysicsError> {
        check("ground_step_m", self.ground_step_m, [0.25, 8.0])?;
        check("solid_gap_m", self.solid_gap_m, [0.02, 2.0])
    }
}

impl Default for ProxyQuality {
    fn default() -> Self {
        Self::new(0.5, 0.1)
    }
}
