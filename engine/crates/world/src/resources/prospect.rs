//! Where veins lie. Each belongs to the cell that holds its centre, and reaches into others.

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_base::maths::mulberry32;

use super::hex::ROW;
use super::noise::{district, share, swell};
use super::site::Depths;
use super::{Band, HexCell, Resource, Vein};
use crate::scatter::chance::hash;
use crate::{PlaceId, World};

/// The veins under a square kilometre, at a weight of 1.
const PER_KM2: f64 = 44.0;
const MOST_IN_A_CELL: f64 = 256.0;
/// The size of a resource's districts, and of the tracts in which veins run one way.
const DISTRICT_M: f32 = 1500.0;
const GRAIN_M: f32 = 4000.0;

impl World {
    /// The veins of the `wanted` resources that may reach the rectangle between two corners, each
    /// an x and z. They are made a cell at a time as they are taken, so it may be of any size.
    pub fn veins_in<'a>(
        &'a self,
        corner_m: DVec2,
        opposite_m: DVec2,
        wanted: impl Fn(&Resource) -> bool,
    ) -> impl Iterator<Item = Vein<'a>> {
        let depths = Depths::of(self).filter(|_| !corner_m.is_nan() && !opposite_m.is_nan());
        let veins = depths.map(|depths| {
            let (low_m, high_m) = (corner_m.min(opposite_m), corner_m.max(opposite_m));
            depths.veins_in([depths.on_world(low_m), depths.on_world(high_m)], &wanted)
        });
        veins.into_iter().flatten()
    }
}

impl<'a> Depths<'a> {
    pub fn veins_in(
        self,
        [low_m, high_m]: [DVec2; 2],
        wanted: &dyn Fn(&Resource) -> bool,
    ) -> impl Iterator<Item = Vein<'a>> + use<'a> {
        let all = &self.resources.kinds;
        let kinds: Vec<_> =
            (0..all.len()).filter(|&k| all[k].is_vein() && wanted(&all[k])).collect();
        let radius_m = |kind: usize| f64::from(all[kind].rule.radius_m[1]);
        let corner_m = self.cell_m() * 0.5 / ROW;
        let reach_m = kinds.iter().map(|&kind| radius_m(kind)).fold(0.0, f64::max) + corner_m;
        let away_m = move |place_m: DVec2| place_m.distance(place_m.max(low_m).min(high_m));
        let mut linings = self.linings([low_m, high_m]);
        linings.retain(|vein| wanted(vein.resource));
        let cells = HexCell::centred_in(low_m - reach_m, high_m + reach_m, self.cell_m());
        let veins = cells.flat_map(move |cell| {
            let gap_m = away_m(cell.centre_m(self.cell_m())) - corner_m;
            let reaches = |kind: &usize| f64::from(all[*kind].rule.radius_m[1]) >= gap_m;
            self.veins_of(cell, kinds.iter().copied().filter(reaches))
        });
        veins.chain(linings).filter(move |vein| away_m(vein.centre_m.xz()) <= vein.radius_m)
    }

    /// The veins of some kinds whose centres lie in a cell, but for those that line caves.
    pub fn veins_of(self, cell: HexCell, kinds: impl Iterator<Item = usize>) -> Vec<Vein<'a>> {
        let (rules, cell_m) = (&self.resources.rules, self.cell_m());
        let (centre_m, area_km2) = (cell.centre_m(cell_m), cell_m * cell_m * ROW / 1e6);
        let (mut site, mut veins) = (None, Vec::new());
        for kind in kinds {
            let weight = site.get_or_insert_with(|| self.site(cell)).weight(self.resources, kind);
            if weight <= 0.0 {
                continue;
            }
            let seed = self.resources.kinds[kind].rule.seed;
            // The cube of an even spread has a mean of a quarter.
            let luck = district(seed, centre_m, DISTRICT_M);
            let favour = 1.0 + f64::from(rules.clustering) * (4.0 * luck * luck * luck - 1.0);
            let expected = (PER_KM2 * area_km2 * weight * favour).min(MOST_IN_A_CELL);
            let count = (expected + share(hash(seed, cell.q, cell.r))) as u64;
            let place = u64::from(cell.q as u32) << 32 | u64::from(cell.r as u32);
            veins.extend((0..count).map(|number| {
                let id = PlaceId(seed.into()).child("cell", place).child("vein", number);
                self.vein(id, kind, centre_m)
            }));
        }
        veins
    }

    fn vein(self, id: PlaceId, kind: usize, cell_centre_m: DVec2) -> Vein<'a> {
        let (resource, mut dice) = (&self.resources.kinds[kind], mulberry32(id.seed()));
        // A hexagon is three rhombuses.
        let rhombus = dice.next_u32() as usize % 3;
        let [a, b] = [rhombus, (rhombus + 1) % 3].map(|spoke| HexCell::SPOKES[spoke]);
        let place_m = cell_centre_m + (a * dice.next_f64() + b * dice.next_f64()) * self.cell_m();
        // Shallow ones and small ones are the commonest.
        let mut low_in = |[low, high]: [f32; 2]| {
            let luck = dice.next_f64();
            f64::from(low) + f64::from(high - low) * luck * luck.sqrt()
        };
        let deepest_m = self.resources.rules.floor_m;
        let depth_m = low_in(resource.rule.depth_m.map(|depth_m| depth_m.min(deepest_m)));
        let radius_m = low_in(resource.rule.radius_m);
        // Near the surface a seam follows the ground, as the beds do.
        let soft_m = Band::SoftRock.usual_depth_m()[1];
        let rise = self.rise(place_m) * (1.2 - 0.2 * depth_m / soft_m).clamp(0.4, 1.0);
        let centre_m = DVec3::new(place_m.x, self.ground_m(place_m) - depth_m, place_m.y);
        Vein::new(id, resource, (centre_m, radius_m), [self.grain(place_m), rise], &mut dice)
    }

    /// The way that the rock is cracked, which neighbouring veins share.
    pub fn grain(self, place_m: DVec2) -> DVec2 {
        let part = |lane: u32| swell(self.resources.rules.seed ^ lane, place_m, GRAIN_M) - 0.5;
        DVec2::new(part(7), part(8)).normalize_or(DVec2::X)
    }
}
