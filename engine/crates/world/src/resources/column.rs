//! What a drill finds under a place, and what a hex cell holds.

use glam::{DVec2, Vec3Swizzles};

use super::site::Depths;
use super::{HexCell, Resource, Vein};
use crate::World;

/// A band of depth. Biomes and slopes move its limits from the usual ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Band {
    /// Topsoil, litter and roots.
    Topsoil,
    /// Clay, packed dirt and stones.
    Subsoil,
    /// Limestone, sandstone and shale.
    SoftRock,
    /// Granite, basalt and metamorphic rock.
    HardRock,
    /// Where rare ores and geothermal pockets lie.
    DeepStrata,
}

impl Band {
    /// From the highest down.
    pub const ALL: [Self; 5] =
        [Self::Topsoil, Self::Subsoil, Self::SoftRock, Self::HardRock, Self::DeepStrata];

    /// Its name in JSON, such as `soft_rock`.
    pub fn name(self) -> &'static str {
        ["topsoil", "subsoil", "soft_rock", "hard_rock", "deep_strata"][self as usize]
    }

    /// The depth of its top and of its bottom, under gentle temperate country.
    pub fn usual_depth_m(self) -> [f64; 2] {
        const LIMITS_M: [f64; 6] = [0.0, 1.0, 5.0, 30.0, 200.0, 400.0];
        [LIMITS_M[self as usize], LIMITS_M[self as usize + 1]]
    }
}

/// A layer of one material.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer<'a> {
    /// The band that it lies in.
    pub band: Band,
    /// The depth of its top.
    pub top_m: f64,
    /// The depth of its bottom.
    pub bottom_m: f64,
    /// What it is made of.
    pub material: &'a Resource,
    /// The material's density at this depth.
    pub density_kg_per_m3: f64,
    /// The material's rarity, from 0 to 1.
    pub rarity: f32,
}

/// Where a drill passes through a vein.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strike<'a> {
    /// The vein.
    pub vein: Vein<'a>,
    /// The depth at which the drill enters it.
    pub top_m: f64,
    /// The depth at which it leaves.
    pub bottom_m: f64,
    /// The best grade on the way, from 0 to the vein's richness.
    pub grade: f32,
}

/// Ground that holds water.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Aquifer<'a> {
    /// The sort of water.
    pub water: &'a Resource,
    /// The depth of its top.
    pub depth_m: f64,
    /// From there to its bottom.
    pub thickness_m: f64,
    /// How full it is, from 0 to 1.
    pub saturation: f32,
}

/// What lies under one place. Depths are from the ground, and each list runs downward.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Column<'a> {
    /// The cell that the place is in.
    pub cell: HexCell,
    /// The height of the ground.
    pub ground_m: f64,
    /// The depth of the water table.
    pub water_table_m: f64,
    /// They fill the column without a gap, and every band has at least one.
    pub layers: Vec<Layer<'a>>,
    /// The veins that run through the layers here.
    pub veins: Vec<Strike<'a>>,
    /// The water in the layers.
    pub aquifers: Vec<Aquifer<'a>>,
}

impl<'a> Column<'a> {
    /// The layer at a depth.
    pub fn layer_at(&self, depth_m: f64) -> Option<&Layer<'a>> {
        self.layers.iter().find(|layer| (layer.top_m..layer.bottom_m).contains(&depth_m))
    }

    /// How much of the column is this resource: a layer's thickness, a vein's times its grade,
    /// and an aquifer's times its saturation.
    pub fn amount_m(&self, name: &str) -> f64 {
        let layers = self.layers.iter().map(|it| (it.material, it.bottom_m - it.top_m, 1.0));
        let veins =
            self.veins.iter().map(|it| (it.vein.resource, it.bottom_m - it.top_m, it.grade));
        let waters = self.aquifers.iter().map(|it| (it.water, it.thickness_m, it.saturation));
        let named = layers.chain(veins).chain(waters).filter(|(kind, ..)| kind.name == name);
        named.fold(0.0, |sum_m, (_, thickness_m, share)| sum_m + thickness_m * f64::from(share))
    }
}

/// What one hex cell holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CellResources<'a> {
    /// The x and z of its centre.
    pub centre_m: DVec2,
    /// The layers and aquifers under its centre. They change gradually toward its neighbours'.
    pub column: Column<'a>,
    /// The veins whose centres lie in it, each with the band that holds that centre.
    pub veins: Vec<(Band, Vein<'a>)>,
}

impl World {
    /// The layers, veins and aquifers under a place, or under the nearest one on the world. There
    /// are none in a preview, or with resources off.
    pub fn column_at(&self, x_m: f64, z_m: f64) -> Option<Column<'_>> {
        let (mut column, depths) = (self.strata_at(x_m, z_m)?, Depths::of(self)?);
        let (place_m, ground_m) = (depths.on_world(DVec2::new(x_m, z_m)), column.ground_m);
        for vein in depths.veins_in([place_m; 2], &|_| true) {
            for ([top_m, bottom_m], grade) in vein.crossings(place_m.x, place_m.y) {
                let [top_m, bottom_m] = [top_m, bottom_m]
                    .map(|height_m| (ground_m - height_m).clamp(0.0, depths.resources.floor_m()));
                if bottom_m > top_m {
                    column.veins.push(Strike { vein: vein.clone(), top_m, bottom_m, grade });
                }
            }
        }
        column.veins.sort_by(|a, b| a.top_m.total_cmp(&b.top_m));
        Some(column)
    }

    /// The same without its veins, which take most of the time.
    pub fn strata_at(&self, x_m: f64, z_m: f64) -> Option<Column<'_>> {
        let depths = Depths::of(self).filter(|_| !x_m.is_nan() && !z_m.is_nan())?;
        let place_m = depths.on_world(DVec2::new(x_m, z_m));
        let (blend, ground_m) = (depths.blend(place_m), self.height_at(place_m.x, place_m.y));
        let layers = depths.layers(&blend, place_m, ground_m);
        let water_table_m = depths.water_table_m(&blend, place_m);
        let aquifers = depths.aquifers(&blend, place_m, water_table_m, &layers);
        let cell = HexCell::containing(place_m, depths.cell_m());
        Some(Column { cell, ground_m, water_table_m, layers, veins: Vec::new(), aquifers })
    }

    /// What a hex cell holds. [`Column::cell`] names the cell at a place.
    pub fn resources_in(&self, cell: HexCell) -> Option<CellResources<'_>> {
        let depths = Depths::of(self)?;
        let (cell_m, kinds) = (depths.cell_m(), &depths.resources.kinds);
        let centre_m = cell.centre_m(cell_m);
        let mut veins = depths.veins_of(cell, (0..kinds.len()).filter(|&it| kinds[it].is_vein()));
        let linings = depths.linings([centre_m - cell_m, centre_m + cell_m]).into_iter();
        veins.extend(linings.filter(|it| HexCell::containing(it.centre_m.xz(), cell_m) == cell));
        let banded = |vein: Vein<'_>| {
            let over = self.strata_at(vein.centre_m.x, vein.centre_m.z)?;
            Some(over.layer_at((over.ground_m - vein.centre_m.y).max(0.0))?.band)
        };
        let veins =
            veins.into_iter().map(|it| (banded(it.clone()).unwrap_or(Band::DeepStrata), it));
        let column = self.column_at(centre_m.x, centre_m.y)?;
        Some(CellResources { centre_m, column, veins: veins.collect() })
    }
}
