//! The props' layers of the texture array.

mod cut_outs;
mod solids;

use crate::textures::{FIRST_PROP_LAYER, Painter};

macro_rules! layers {
    ($($name:ident: $painter:expr,)*) => {
        #[derive(Clone, Copy)]
        pub enum Layer { $($name,)* }

        /// The props' texture layers, from [`FIRST_PROP_LAYER`] on.
        pub const LAYERS: &[Painter] = &[$($painter,)*];
    };
}

layers! {
    Stone: solids::stone,
    Beds: solids::beds,
    Glass: solids::glass,
    Rings: solids::rings,
    Maze: solids::maze,
    Frond: cut_outs::frond,
    Blades: cut_outs::blades,
    Canes: cut_outs::canes,
    Sprigs: cut_outs::sprigs,
    Stalk: cut_outs::stalk,
    Plume: cut_outs::plume,
    Mace: cut_outs::mace,
    Daisy: cut_outs::daisy,
    Cup: cut_outs::cup,
    Florets: cut_outs::florets,
    Tangle: cut_outs::tangle,
    Lace: cut_outs::lace,
}

impl Layer {
    /// Its place in the whole array.
    pub fn number(self) -> u32 {
        FIRST_PROP_LAYER + self as u32
    }
}
