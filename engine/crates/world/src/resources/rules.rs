//! The rules of what lies below, with every name turned into an index. The generator fills them in.

use crate::CaveKind;

/// The shape in which a resource lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Beds.
    Layer,
    /// Long, thin, steep veins.
    Lode,
    /// Wide, thin, level veins.
    Seam,
    /// Rounded veins.
    Pocket,
    /// A sheet of water.
    Aquifer,
    /// Winding channels of water.
    Channel,
}

/// Where one resource lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rule {
    /// Its shape.
    pub form: Form,
    /// Picks its beds, veins and districts.
    pub seed: u32,
    /// Its least and greatest depth; an aquifer's, from the water table.
    pub depth_m: [f32; 2],
    /// A vein's least and greatest radius.
    pub radius_m: [f32; 2],
    /// How well a layer of it holds water.
    pub porosity: f32,
    /// How much it favours height, heat and moisture, each from -1 to 1.
    pub leanings: [f32; 3],
}

/// What lies under one sub-biome.
#[derive(Clone, Debug, PartialEq)]
pub struct Province {
    /// Multiplies the depth of the soils.
    pub soil: f32,
    /// Multiplies the thickness of the soft rock.
    pub soft_rock: f32,
    /// The depth of the water table, far from water.
    pub water_table_m: f32,
    /// Multiplies how full aquifers are.
    pub saturation: f32,
    /// How common each resource is: 1 for the commonest, where nothing favours it.
    pub weights: Vec<f32>,
}

/// The caves whose halls are lined with veins, each with the name of its row.
pub const LINED: [(CaveKind, &str); 5] = [
    (CaveKind::Caverns, "caverns"),
    (CaveKind::LavaTubes, "lava_tubes"),
    (CaveKind::CrystalCaves, "crystal_caves"),
    (CaveKind::SubterraneanRiver, "subterranean_river"),
    (CaveKind::FungalGroves, "fungal_groves"),
];

/// All the rules.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    /// Picks the folds and the bands' depths.
    pub seed: u32,
    /// From one hex's centre to the next.
    pub cell_m: f32,
    /// The depth at which the deep strata end.
    pub floor_m: f32,
    /// How far beds rise and fall.
    pub folding_m: f32,
    /// How much veins keep to districts, from 0 to 1.
    pub clustering: f32,
    /// One for each of the cover's sub-biomes. There is at least one.
    pub provinces: Vec<Province>,
    /// For each of [`LINED`], each resource's weight among the veins round its halls.
    pub linings: [Vec<f32>; 5],
}
