//! What the parts of a cave are made of.

/// A material. `shaders/render/caves/stuffs.wgsl` paints each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[non_exhaustive]
pub enum Stuff {
    /// The walls, floor and roof of a cave that is not built.
    Wall,
    /// A sewer's walls, floor and roof.
    Brick,
    /// Loose stone, of the walls' own rock.
    Rock,
    /// Stalactites and stalagmites.
    Dripstone,
    /// Lava that has skinned over, and still glows in its cracks.
    Crust,
    /// Lava that has not.
    Lava,
    /// It glows from within.
    Crystal,
    /// A fungus's stem.
    Stem,
    /// The top of its cap.
    Cap,
    /// The glowing underside.
    Gills,
    /// Posts, sleepers and staves.
    Timber,
    /// Rails, bars and hoops.
    Iron,
    /// Dressed stone.
    Masonry,
    /// Broken rock with metal in it.
    Ore,
    /// A lantern's lit glass.
    Flame,
    /// The inside of a pipe.
    Darkness,
    /// The surface of a pool, a stream or a gutter.
    Water,
    /// The glow in the air round a light, or a point of light that stays where it is.
    Halo,
    /// A spore, an ember or a speck of dust, adrift.
    Mote,
}

impl Stuff {
    /// Each, by its number.
    pub const ALL: [Self; 19] = {
        use Stuff::*;
        [
            Wall, Brick, Rock, Dripstone, Crust, Lava, Crystal, Stem, Cap, Gills, Timber, Iron,
            Masonry, Ore, Flame, Darkness, Water, Halo, Mote,
        ]
    };
}
