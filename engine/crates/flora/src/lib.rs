//! Grows plants and rocks from their species, without a GPU.
//!
//! ```
//! let flora = landloom_recipe::Flora::default();
//! let oak = landloom_flora::grow(&flora, "oak", 0)?;
//! for group in &oak.model.levels()[0].groups {
//!     let part = &oak.parts[group.slot as usize];
//!     let midwinter = part.at(0.0);
//!     assert_eq!(midwinter.share, if part.falls { 0.0 } else { 1.0 });
//! }
//! # Ok::<(), landloom_flora::GrowError>(())
//! ```

mod error;
mod plant;
mod props;
mod random;
mod season;
mod specimen;
#[cfg(test)]
mod tests;
mod textures;

use landloom_base::{Key, Params};
use landloom_recipe::Flora;

pub use error::GrowError;
pub use season::{Colours, Dress};
pub use specimen::{Bare, Part, Specimen};
pub use textures::{Textures, textures};

/// Everything that [`grow`] can make: the rows of `flora.species`, then those of `flora.props`.
/// A species hides a prop of the same name.
pub fn names(flora: &Flora) -> impl Iterator<Item = &str> {
    let props = flora.props.iter().map(|(name, _)| name);
    let props = props.filter(|name| flora.species.get(name).is_none());
    flora.species.iter().map(|(name, _)| name).chain(props)
}

/// Grows one variant of a species or a prop. The same row and variant always give the same model.
pub fn grow(flora: &Flora, name: &str, variant: u32) -> Result<Specimen, GrowError> {
    let seed = random::seed_of(name, variant);
    let invalid = |cause| GrowError::Parameter { name: name.to_owned(), cause: Box::new(cause) };
    let grown = if let Some(species) = flora.species.get(name) {
        species.validate().map_err(invalid)?;
        plant::grow(species, seed, variant)
    } else if let Some(prop) = flora.props.get(name) {
        prop.validate().map_err(invalid)?;
        props::grow(prop, seed, variant)
    } else {
        return Err(GrowError::Unknown(name.to_owned()));
    };
    grown.map_err(|cause| GrowError::Mesh { name: name.to_owned(), cause })
}

/// Changes whenever [`grow`] would give something else for `name`, so that an edit to one row
/// regrows only that row.
pub fn key(flora: &Flora, name: &str) -> Option<Key> {
    let species = flora.species.get(name).map(Params::key);
    species.or_else(|| flora.props.get(name).map(Params::key))
}
