//! What a surface is made of.

use glam::Vec3;

/// A pattern that runs through a prop, so that its pieces carry on from each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Substance {
    /// The colour alone.
    Plain,
    /// Speckled and matt, as broken pottery is.
    Clay,
    /// Terracotta with painted bands, and a glaze of the accent colour that runs down from the top.
    Earthenware,
    /// Glazed all over, with friezes of the accent colour.
    Glazed,
    /// Grained along [`Coat::grain`].
    Wood,
    /// Hammered, with rivets and rust.
    Iron,
    /// Bedded and flecked, with lichen of the accent colour on top.
    Stone,
}

/// What one slot of a template is made of. Colours are linear, and the vertices' multiply them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Coat {
    /// Its pattern.
    pub substance: Substance,
    /// Its main colour.
    pub colour: Vec3,
    /// The colour of its glaze, friezes or lichen.
    pub accent_colour: Vec3,
    /// The height of the prop that the pattern is fitted to.
    pub size_m: f32,
    /// The way that wood's grain runs. Wood breaks into pieces that are long this way.
    pub grain: Vec3,
    /// The middle of a board or a hoop.
    #[doc(hidden)]
    pub middle_m: Vec3,
    /// How far along the grain from the middle a board is nailed, or 0.
    #[doc(hidden)]
    pub nailed_m: f32,
}

impl Coat {
    /// One colour, fitted to a prop a metre tall, with upright grain.
    pub fn new(substance: Substance, colour: Vec3) -> Self {
        let (accent_colour, grain, middle_m) = (colour, Vec3::Y, Vec3::ZERO);
        Self { substance, colour, accent_colour, size_m: 1.0, grain, middle_m, nailed_m: 0.0 }
    }
}
