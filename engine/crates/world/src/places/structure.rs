//! Whatever is built, as a kind and a box. Its mesh and its colliders are made from these alone.

use glam::{DVec2, DVec3, Vec3};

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
    /// A stretch of battlemented wall, along x.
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
    /// A bridge, along x. Its floor is its deck.
    Bridge,
    /// Broken walls.
    Ruin,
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

    /// The x and z of its walls' corners, in turn.
    pub fn corners_m(&self) -> [DVec2; 4] {
        let [across, ahead] = self.axes();
        let (half_m, middle_m) = (self.size_m.as_dvec3() / 2.0, self.position_m);
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, z]| {
            DVec2::new(middle_m.x, middle_m.z) + across * (x * half_m.x) + ahead * (z * half_m.z)
        })
    }
}
