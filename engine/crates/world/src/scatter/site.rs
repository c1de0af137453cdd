//! What is known of the place where a slot lies, and how well a habitat fits it.

use glam::{DVec2, Vec2};

use super::chance::{ease, mix};
use super::exclusion::Exclusion;
use super::rules::{Habitat, Measure};
use super::sower::Sower;
use super::woods::Woods;
use crate::climate::bilinear;

/// How far a stone rolls from a cliff, unless the grid is coarser.
const ROLL_M: f64 = 28.0;

pub struct Site {
    pub place_m: DVec2,
    pub heat: f32,
    moisture: f32,
    /// The grid's height, and its rise over run.
    pub height_m: f32,
    pub slope: f32,
    slope_above: f32,
    pub woods: Woods,
    pub exclusion: Exclusion,
}

impl Site {
    pub fn survey(sower: &Sower, place_m: DVec2, trees: f32) -> Self {
        let (climate, ground) = (sower.climate, &sower.world.ground);
        let (height_m, rise) = ground.facet_at(place_m);
        let slope = (rise.x * rise.x + rise.y * rise.y).sqrt();
        let roll_m = ROLL_M.max(ground.layout.spacing_m[0]);
        let above = ground.facet_at(place_m + (rise / (slope + 1e-6)).as_dvec2() * roll_m).1;
        Self {
            place_m,
            heat: bilinear(&climate.layout, place_m.into(), |at| climate.heat[at]),
            moisture: bilinear(&climate.layout, place_m.into(), |at| climate.moisture[at]),
            height_m,
            slope,
            slope_above: (above.x * above.x + above.y * above.y).sqrt(),
            woods: Woods::at(&sower.scatter.rules, place_m, trees),
            exclusion: Exclusion::at(sower.world, &sower.scatter.clearings, place_m),
        }
    }

    /// From 0, well outside one of the habitat's ranges, through a half on its edge, to 1.
    #[inline]
    pub fn fit(&self, habitat: &Habitat) -> f32 {
        let mut fit = 1.0;
        for edge in &habitat.edges {
            let value = match edge.measure {
                Measure::Heat => self.heat,
                Measure::Moisture => self.moisture,
                Measure::Slope => self.slope,
                Measure::SlopeAbove => self.slope_above,
                Measure::FromWater => self.exclusion.from_water_m,
                Measure::Woods => self.woods.closure,
            };
            fit *= ease(-0.5, 0.5, (value - edge.at) * edge.steepness);
        }
        fit
    }
}

impl crate::Ground {
    /// The height between the four nearest samples, and its rise per metre along x and z.
    #[inline]
    fn facet_at(&self, place_m: DVec2) -> (f32, Vec2) {
        let [columns, rows] = self.spans(place_m.x, place_m.y);
        let [east, south] = [columns.fraction as f32, rows.fraction as f32];
        let [nw, ne, sw, se] = [(1, 1), (2, 1), (1, 2), (2, 2)]
            .map(|(column, row)| self.height_m[(columns.indices[column], rows.indices[row])]);
        let (north_m, south_m) = (mix(nw, ne, east), mix(sw, se, east));
        let rise = Vec2::new(mix(ne - nw, se - sw, south), south_m - north_m);
        (mix(north_m, south_m, south), rise / DVec2::from(self.layout.spacing_m).as_vec2())
    }
}
