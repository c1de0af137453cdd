//! What lies behind the houses: sheds, gardens and crofts.

use glam::DVec2;
use landloom_world::{PlotUse, StructureKind};

use crate::claims::Holder;
use crate::fences;
use crate::houses::HUT;
use crate::land::CLOSE_M;
use crate::lot::{Floor, Lot, OVERHANG_M};
use crate::shape::Quad;
use crate::site::{Site, dice, plot};

/// The lengths that a garden is tried at, longest first.
const LENGTHS_M: [f64; 5] = [19.0, 14.0, 10.0, 7.0, 4.5];
/// The path between a garden and whatever is round it.
const PATH_M: f64 = 0.35;
/// Gardens are fenced where it is less urban than this.
const FENCED_BELOW: f64 = 0.5;

pub fn add(site: &mut Site, houses: &[Lot]) {
    houses.iter().for_each(|house| add_shed(site, house));
    houses.iter().for_each(|house| add_garden(site, house));
}

/// A workshop or a shed across the back yard.
fn add_shed(site: &mut Site, house: &Lot) {
    let id = house.id.child("shed", 0);
    let mut dice = dice(id.child("design", 0));
    if dice.next_f64() < 0.45 * site.urbanity(house.middle_m) {
        let size_m = HUT.pick(&mut dice);
        let behind_m = (house.size_m.z + size_m.z) / 2.0 + dice.between(2.0, 5.0);
        let middle_m = house.middle_m - house.ahead * behind_m;
        Lot { id, kind: StructureKind::Hut, middle_m, size_m, floor: Floor::Ground, ..*house }
            .build(site);
    }
}

fn add_garden(site: &mut Site, house: &Lot) {
    let id = house.id.child("garden", 0);
    let (mut dice, urbanity) = (dice(id), site.urbanity(house.middle_m));
    let back_m = house.middle_m - house.ahead * (house.size_m.z / 2.0 + OVERHANG_M + PATH_M + 0.01);
    let longest_m = LENGTHS_M[0] * dice.between(0.7, 1.3) * (1.1 - 0.6 * urbanity);
    let wider_m = (1.0 - urbanity / FENCED_BELOW).max(0.0) * dice.between(3.0, 9.0);
    let widths_m = [house.size_m.x + wider_m, house.size_m.x - 2.0 * PATH_M];
    let lengths_m = LENGTHS_M.into_iter().filter(|&length_m| length_m <= longest_m);
    let found = lengths_m
        .flat_map(|length_m| widths_m.map(|width_m| DVec2::new(length_m, width_m)))
        .map(|size_m| {
            Quad::facing(back_m - house.ahead * size_m.x / 2.0, house.ahead.perp(), size_m)
        })
        .find(|quad| {
            site.claims.is_free(quad.grown(PATH_M), &[])
                && site.land.is_firm(*quad, CLOSE_M)
                && site.land.rise(quad.middle_m(), 5.0).length() < 1.2 * site.steepest_plot
        });
    let Some(quad) = found else { return };
    let is_grass = house.kind == StructureKind::Barn || dice.next_f64() < 0.25;
    let used_as = if is_grass { PlotUse::Pasture } else { PlotUse::Garden };
    site.claims.add(quad, Holder::Crop, None);
    site.add_plot(plot(id, used_as, quad, None));
    if urbanity < FENCED_BELOW && dice.next_f64() < 0.75 {
        // The second side is toward the house, and stays open.
        fences::enclose(site, id, quad, &[0, 2, 3]);
    }
}
