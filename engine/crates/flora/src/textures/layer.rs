//! The species' layers, in the array's order.

use landloom_recipe::{Bark, Leaf};

use super::{Painter, barks, conifers, ribbons, sprays, twigs};

macro_rules! layers {
    ($($name:ident: $painter:expr,)*) => {
        /// A layer of the array. A mass stands for many sprays, at the coarser levels.
        #[derive(Clone, Copy)]
        pub enum Layer { $($name,)* }

        pub const PAINTERS: &[Painter] = &[$($painter,)*];
    };
}

layers! {
    Furrowed: barks::furrowed,
    Plated: barks::plated,
    Smooth: barks::smooth,
    Papery: barks::papery,
    Ringed: barks::ringed,
    Spiny: barks::spiny,
    Weathered: barks::weathered,
    Oval: sprays::oval,
    Lobed: sprays::lobed,
    Palmate: sprays::palmate,
    Small: sprays::small,
    Narrow: sprays::narrow,
    Large: sprays::large,
    Feathery: sprays::feathery,
    BroadMass: sprays::broad_mass,
    FineMass: sprays::fine_mass,
    Tufts: conifers::tufts,
    TuftMass: conifers::tuft_mass,
    Needles: conifers::needles,
    NeedleMass: conifers::needle_mass,
    BareNeedles: conifers::bare,
    Twigs: twigs::spray,
    TwigMass: twigs::mass,
    Frond: ribbons::frond,
    Shoots: ribbons::shoots,
    BareShoots: ribbons::bare_shoots,
    Creepers: ribbons::creepers,
}

impl Layer {
    pub fn of_bark(bark: Bark) -> Self {
        match bark {
            Bark::Plated => Self::Plated,
            Bark::Smooth => Self::Smooth,
            Bark::Papery => Self::Papery,
            Bark::Ringed => Self::Ringed,
            Bark::Spiny => Self::Spiny,
            Bark::Weathered => Self::Weathered,
            _ => Self::Furrowed,
        }
    }

    /// A card's layer in leaf, and its layer when bare.
    pub fn of_leaf(leaf: Leaf, is_coarse: bool) -> [Self; 2] {
        let [spray, mass] = match leaf {
            Leaf::Lobed => [Self::Lobed, Self::BroadMass],
            Leaf::Palmate => [Self::Palmate, Self::BroadMass],
            Leaf::Large => [Self::Large, Self::BroadMass],
            Leaf::Small => [Self::Small, Self::FineMass],
            Leaf::Narrow => [Self::Narrow, Self::FineMass],
            Leaf::Feathery => [Self::Feathery, Self::FineMass],
            Leaf::Tufted => [Self::Tufts, Self::TuftMass],
            Leaf::Needles => [Self::Needles, Self::NeedleMass],
            Leaf::Frond => [Self::Frond; 2],
            Leaf::Twigs => [Self::Twigs, Self::TwigMass],
            _ => [Self::Oval, Self::BroadMass],
        };
        let bare = match leaf {
            Leaf::Needles => Self::BareNeedles,
            _ if is_coarse => Self::TwigMass,
            _ => Self::Twigs,
        };
        [if is_coarse { mass } else { spray }, bare]
    }
}
