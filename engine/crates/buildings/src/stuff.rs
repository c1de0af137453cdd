//! The material slots.

use glam::Vec3;

/// What a face is made of. Its number is the slot of a mesh's group.
///
/// On a wall `u` is level and `v` runs up. On a roof `u` runs along the eaves and `v` up the slope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
#[non_exhaustive]
pub enum Stuff {
    /// Limed walls.
    Plaster,
    /// Beams and poles, whose grain runs along `v`.
    Timber,
    /// Boards 0.2 m wide, which run along `v`.
    Planks,
    /// Courses of logs 0.3 m high, which lie along `u`.
    Logs,
    /// Rough stones in mortar.
    Rubble,
    /// Cut stone.
    Ashlar,
    /// Fired brick.
    Brick,
    /// Mud plaster.
    Adobe,
    /// Clay tiles, in rows along `u`.
    Tile,
    /// Slates, in rows along `u`.
    Slate,
    /// Wooden shingles, in rows along `u`.
    Shingle,
    /// Straw and hay, which run along `v`.
    Thatch,
    /// Grass on a roof.
    Turf,
    /// Canes, which run along `v`.
    Cane,
    /// Paving.
    Cobble,
    /// Awnings, flags and boats' sails.
    Cloth,
    /// All that turns on a windmill.
    Sail,
    /// Metal, and dark openings.
    Iron,
    /// Ivy, flowers and fruit.
    Leaves,
    /// A window, whose UVs are zero at its middle.
    Glass,
    /// A lantern's panes.
    Flame,
}

impl Stuff {
    /// Every stuff, in the order of their slots.
    pub const ALL: [Self; 21] = [
        Self::Plaster,
        Self::Timber,
        Self::Planks,
        Self::Logs,
        Self::Rubble,
        Self::Ashlar,
        Self::Brick,
        Self::Adobe,
        Self::Tile,
        Self::Slate,
        Self::Shingle,
        Self::Thatch,
        Self::Turf,
        Self::Cane,
        Self::Cobble,
        Self::Cloth,
        Self::Sail,
        Self::Iron,
        Self::Leaves,
        Self::Glass,
        Self::Flame,
    ];

    /// The stuff of a group's slot.
    pub fn from_slot(slot: u32) -> Option<Self> {
        Self::ALL.get(slot as usize).copied()
    }

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plaster => "plaster",
            Self::Timber => "timber",
            Self::Planks => "planks",
            Self::Logs => "logs",
            Self::Rubble => "rubble",
            Self::Ashlar => "ashlar",
            Self::Brick => "brick",
            Self::Adobe => "adobe",
            Self::Tile => "tile",
            Self::Slate => "slate",
            Self::Shingle => "shingle",
            Self::Thatch => "thatch",
            Self::Turf => "turf",
            Self::Cane => "cane",
            Self::Cobble => "cobble",
            Self::Cloth => "cloth",
            Self::Sail => "sail",
            Self::Iron => "iron",
            Self::Leaves => "leaves",
            Self::Glass => "glass",
            Self::Flame => "flame",
        }
    }

    /// Its usual linear colour. A structure's vertices hold their own.
    pub fn albedo(self) -> Vec3 {
        crate::look::colour(self.name(), 0.0)
    }
}
