//! The one field that says where nothing may stand: water, river beds, and cleared ground.

use glam::DVec2;
use landloom_base::Layout;

use super::facet::Facet;
use super::rules::Habitat;
use crate::{Buckets, World, nearest_on};

/// Ground within this height of the water is too wet for what needs dry land.
const FREEBOARD_M: f32 = 0.12;
/// Clearings are indexed for instances up to this radius.
const WIDEST_M: f64 = 16.0;

/// A strip of ground with round ends that is kept bare, as for a road or a building's plot.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clearing {
    /// The x and z of the ends of its middle line. They are equal for a disc.
    pub ends_m: [DVec2; 2],
    /// How far it reaches from that line.
    pub radius_m: f64,
}

impl Clearing {
    /// The ground within `radius_m` of a line.
    pub fn new(from_m: DVec2, to_m: DVec2, radius_m: f64) -> Self {
        Self { ends_m: [from_m, to_m], radius_m }
    }
}

/// Clearings, by place.
#[derive(Debug, Default)]
pub struct Clearings {
    pub all: Vec<Clearing>,
    buckets: Option<Buckets>,
}

impl Clearings {
    pub fn new(layout: &Layout, all: Vec<Clearing>) -> Self {
        let reaches =
            (0..).zip(&all).map(|(n, strip)| (n, strip.ends_m, strip.radius_m + WIDEST_M));
        Self { buckets: Some(Buckets::new(layout, reaches)), all }
    }

    fn distance_m(&self, place_m: DVec2) -> f32 {
        let near = self.buckets.iter().flat_map(|buckets| buckets.near(place_m));
        near.map(|&number| &self.all[number as usize])
            .map(|strip| (nearest_on(strip.ends_m, place_m).1.length() - strip.radius_m) as f32)
            .fold(f32::MAX, f32::min)
    }
}

/// The field at one place.
#[derive(Clone, Copy)]
pub struct Exclusion {
    /// The level of the water that would cover low enough ground here; NaN if none would.
    pub level_m: f32,
    /// From the nearest water's edge; negative over water.
    pub from_water_m: f32,
    /// From the edge of a river's channel, wet or dry; negative in it.
    from_channel_m: f32,
    from_clearing_m: f32,
}

impl Exclusion {
    /// `facet` is the place's on the ground's layout.
    #[inline]
    pub fn at(world: &World, clearings: &Clearings, place_m: DVec2, facet: Facet) -> Self {
        // `max` passes over the NaN of a dry corner.
        let levels_m = world.drainage.iter().flat_map(|drainage| facet.corners(&drainage.water_m));
        let mut field = Self {
            level_m: levels_m.fold(f32::NAN, f32::max),
            from_water_m: f32::MAX,
            from_channel_m: f32::MAX,
            from_clearing_m: clearings.distance_m(place_m),
        };
        if let Some(underground) = &world.underground {
            let from_mouth_m = underground.clearance_m(place_m) as f32;
            field.from_clearing_m = field.from_clearing_m.min(from_mouth_m);
        }
        let Some(waters) = &world.waters else { return field };
        let section = waters.section_at(place_m);
        if let Some(section) = &section {
            field.from_channel_m = section.edge_m;
            if section.is_wet() {
                field.level_m = field.level_m.max(section.level_m);
            }
        }
        // The grid is too coarse for a stream, so the channel itself answers within its reach.
        let running_m = (section.and_then(|section| section.waterline))
            .map_or_else(|| facet.blend(&waters.distances.river_m), |(away_m, _)| away_m);
        field.from_water_m = running_m.min(facet.blend(&waters.distances.shore_m));
        field
    }

    /// Whether a river's banks may have reshaped the ground here.
    pub fn is_by_a_channel(&self) -> bool {
        self.from_channel_m < f32::MAX
    }

    /// Whether something of this radius may stand here, on ground at `height_m`.
    pub fn admits(&self, habitat: &Habitat, radius_m: f32, height_m: f32) -> bool {
        let is_dry = habitat.water_depth_m[1] <= 0.0 && !habitat.on_ice;
        self.from_clearing_m > radius_m
            && (!is_dry || self.from_channel_m > radius_m)
            && self.suits_depth(habitat, height_m, 0.0)
    }

    /// Whether the water's depth suits a habitat, on ground within `doubt_m` of `height_m`.
    #[inline]
    pub fn suits_depth(&self, habitat: &Habitat, height_m: f32, doubt_m: f32) -> bool {
        let ([least_m, most_m], depth_m) = (habitat.water_depth_m, self.level_m - height_m);
        if habitat.on_ice || depth_m.is_nan() {
            return least_m <= 0.0;
        }
        let most_m = if most_m > 0.0 { most_m } else { -FREEBOARD_M };
        depth_m <= most_m + doubt_m && (least_m <= 0.0 || depth_m >= least_m - doubt_m)
    }
}
