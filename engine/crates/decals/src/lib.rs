//! Marks on the ground of a Landloom world: scorches, splats, cracks, footprints and sigils.
//!
//! [`Decals`] keeps them and ages them, with no GPU. A renderer draws what it holds.
//!
//! ```
//! use glam::DVec3;
//! use landloom_decals::{DecalOptions, Decals};
//! use landloom_recipe::Recipe;
//!
//! let mut decals = Decals::new(&Recipe::default());
//! let scorch = decals.add("scorch", DVec3::new(4.0, 12.0, -7.0), DVec3::Y).unwrap();
//! let left_foot = DecalOptions::new().rotation_degrees(90.0).mirrored(true);
//! decals.add_with("footprint", DVec3::new(6.0, 12.0, -7.0), DVec3::Y, left_foot);
//! decals.update(1.0 / 60.0);
//! assert!(decals.remove(scorch));
//! assert_eq!(decals.len(), 1);
//! ```

#[doc(hidden)]
pub mod art;
mod decal;
mod kinds;
mod options;
mod ring;
#[cfg(test)]
mod tests;

pub use decal::{Decal, DecalId};
pub use landloom_recipe::{DecalArt, DecalBlend, DecalKind};
pub use options::DecalOptions;
pub use ring::Decals;
