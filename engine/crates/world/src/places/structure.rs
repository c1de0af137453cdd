//! Whatever is built, as a kind and a box. Its mesh and its colliders are made from these alone.

use glam::{DQuat, DVec2, DVec3, Vec3};

use super::PlaceId;

/// What a structure is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum StructureKind {
    /// A cottage of one storey.
    #[default]
    Hut,
    /// A house of one or two storeys, standing free.
    House,
    /// A house of two to four storeys in a row, with blind sides.
    Townhouse,
    /// A barn or a warehouse.
    Barn,
    /// An inn or a town hall.
    Hall,
    /// A nave with a tower at its front.
    Temple,
    /// A windmill.
    Mill,
    /// A well.
    Well,
    /// A market stall.
    Stall,
    /// A lantern on a post.
    Lamp,
    /// A castle's main tower.
    Keep,
    /// A stretch of battlemented wall, along x. Its front is the outside.
    Wall,
    /// A round tower in a wall.
    Tower,
    /// A gate in a wall. The way through runs along z, and is 0.4 of its width.
    Gatehouse,
    /// A stretch of fence, along x.
    Fence,
    /// A haystack.
    Haystack,
    /// A jetty, running out along z.
    Dock,
    /// A moored boat, along z. Its floor is the water's level.
    Boat,
    /// A bridge, along x. Its floor is its deck, its size in y the deck's height above the water,
    /// and its size in z the width between the parapets.
    Bridge,
    /// Broken walls.
    Ruin,
}

impl StructureKind {
    /// Every kind, in the order of declaration.
    pub const ALL: [Self; 20] = [
        Self::Hut,
        Self::House,
        Self::Townhouse,
        Self::Barn,
        Self::Hall,
        Self::Temple,
        Self::Mill,
        Self::Well,
        Self::Stall,
        Self::Lamp,
        Self::Keep,
        Self::Wall,
        Self::Tower,
        Self::Gatehouse,
        Self::Fence,
        Self::Haystack,
        Self::Dock,
        Self::Boat,
        Self::Bridge,
        Self::Ruin,
    ];

    /// Its name in files and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hut => "hut",
            Self::House => "house",
            Self::Townhouse => "townhouse",
            Self::Barn => "barn",
            Self::Hall => "hall",
            Self::Temple => "temple",
            Self::Mill => "mill",
            Self::Well => "well",
            Self::Stall => "stall",
            Self::Lamp => "lamp",
            Self::Keep => "keep",
            Self::Wall => "wall",
            Self::Tower => "tower",
            Self::Gatehouse => "gatehouse",
            Self::Fence => "fence",
            Self::Haystack => "haystack",
            Self::Dock => "dock",
            Self::Boat => "boat",
            Self::Bridge => "bridge",
            Self::Ruin => "ruin",
        }
    }
}

/// The materials and the roofs that suit a climate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BuildingStyle {
    /// Timber frames and plaster, under tiles or thatch.
    #[default]
    Timbered,
    /// Stone under slate, in the mountains and on ash.
    Stone,
    /// Logs under steep shingles or turf, in the cold.
    Log,
    /// Mud brick with flat roofs, in dry land.
    Adobe,
    /// Cane under wide thatch, in the tropics.
    Cane,
}

impl BuildingStyle {
    /// Every style, in the order of declaration.
    pub const ALL: [Self; 5] = [Self::Timbered, Self::Stone, Self::Log, Self::Adobe, Self::Cane];

    /// Its name in files and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Timbered => "timbered",
            Self::Stone => "stone",
            Self::Log => "log",
            Self::Adobe => "adobe",
            Self::Cane => "cane",
        }
    }
}

/// A building, or anything else that is built.
///
/// In its own frame the origin is the middle of its floor, and its front faces +z.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Structure {
    /// Its id, which also seeds its details.
    pub id: PlaceId,
    /// What it is.
    pub kind: StructureKind,
    /// What it is built of.
    pub style: BuildingStyle,
    /// The middle of its floor.
    pub position_m: DVec3,
    /// The turn about y, anticlockwise from above. At 0 its front faces south.
    pub yaw_degrees: f32,
    /// Its walls' extent along its own x and z, and their height to the eaves or the wall walk.
    pub size_m: Vec3,
    /// How far its foundations, piers or piles go down from the floor: to below the lowest ground.
    pub footing_m: f32,
    /// For a wall, a fence or a bridge: how much higher the floor is at +x than at -x.
    pub rise_m: f32,
    /// The settlement that it belongs to.
    pub settlement: Option<PlaceId>,
}

impl Structure {
    /// The x and z of its own x axis and of its own z axis, in the world.
    pub fn axes(&self) -> [DVec2; 2] {
        let (sine, cosine) = libm::sincos(f64::from(self.yaw_degrees).to_radians());
        [DVec2::new(cosine, -sine), DVec2::new(sine, cosine)]
    }

    /// The turn from its own frame to the world's.
    pub fn rotation(&self) -> DQuat {
        let (sine, cosine) = libm::sincos(f64::from(self.yaw_degrees).to_radians() / 2.0);
        DQuat::from_xyzw(0.0, sine, 0.0, cosine)
    }

    /// Where a point of its own frame lies in the world.
    pub fn world_from_own(&self, point_m: Vec3) -> DVec3 {
        let ([across, ahead], point_m) = (self.axes(), point_m.as_dvec3());
        let offset_m = across * point_m.x + ahead * point_m.z;
        self.position_m + DVec3::new(offset_m.x, point_m.y, offset_m.y)
    }

    /// The x and z of its walls' corners, in turn.
    pub fn corners_m(&self) -> [DVec2; 4] {
        let [across, ahead] = self.axes();
        let (half_m, middle_m) = (self.size_m.as_dvec3() / 2.0, self.position_m);
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, z]| {
            DVec2::new(middle_m.x, middle_m.z) + across * (x * half_m.x) + ahead * (z * half_m.z)
        })
    }
}
