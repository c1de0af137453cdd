//! Breaks Landloom's props into shards, and throws them. It needs no GPU.
//!
//! ```
//! use glam::DVec3;
//! use landloom_shatter::{Breakables, Debris};
//!
//! let recipe = landloom_recipe::Recipe::default();
//! let (mut breakables, mut debris) = (Breakables::new(&recipe), Debris::new(&recipe));
//! let pot = breakables.place("pot", DVec3::ZERO, 0.0, 1.0).expect("it is built in");
//! breakables.smash(pot, DVec3::X, &mut debris);
//! while !debris.is_still() {
//!     debris.update(1.0 / 60.0, None);
//! }
//! ```

mod breakable;
mod breakables;
mod coat;
mod debris;
mod error;
mod fractured;
mod kind;
mod props;
mod solid;
mod template;

pub use breakable::{Breakable, BreakableHit, BreakableId};
pub use breakables::Breakables;
pub use coat::{Coat, Substance};
pub use debris::{Burst, Debris, Shard};
pub use error::ShatterError;
pub use fractured::Fractured;
pub use solid::Solid;
pub use template::Template;
