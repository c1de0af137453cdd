//! The shape of the rivers' channels.
//!
//! Every segment within reach of a place has a say in the water's level there, the nearest by far
//! the most. Bed, banks and queries all use that one level, so a bank holds its water even on a
//! tight bend or at a confluence.

use glam::DVec2;
use landloom_base::Layout;

use super::buckets::nearest_on;
use super::{Buckets, River, RiverPoint, Waters, ease, mix};

/// Every river's points, and the segments between them by place.
#[derive(Debug)]
pub struct Channels {
    points: Vec<RiverPoint>,
    /// A segment's number is its first point's.
    pub buckets: Buckets,
    /// Samples further apart than this see no carving.
    coarsest_m: f32,
}

/// The channels round one place, taken together.
#[derive(Clone, Copy, Debug, Default)]
pub struct Section {
    pub level_m: f32,
    pub depth_m: f32,
    pub wet: f32,
    /// The distance from the middle, in half widths.
    pub across: f32,
    /// The distance from the channel's edge: negative inside.
    pub edge_m: f32,
    /// The distance from the water's edge, and the way away from the water's middle.
    pub waterline: Option<(f32, DVec2)>,
    width_m: f32,
    bank_m: f32,
    bank_run_m: f32,
    hold: f32,
    /// How much is left of ground that stands above the bank, and of ground that lies below it.
    kept: [f32; 2],
}

impl Section {
    /// Whether the place is between the water's edges.
    pub fn is_wet(&self) -> bool {
        self.across * self.across < self.wet
    }
}

/// A channel has faded out once samples are this share of its shaped ground's half width apart.
const FADED_AT: f32 = 1.1;

impl Channels {
    pub fn new(layout: &Layout, rivers: &[River]) -> Self {
        let (mut points, mut segments, mut coarsest_m) = (Vec::new(), Vec::new(), 0.0_f32);
        for river in rivers {
            for (pair, number) in river.points.windows(2).zip(points.len() as u32..) {
                let [a, b] = [0, 1].map(|end| pair[end].width_m / 2.0 + pair[end].reach_m);
                segments.push((number, [pair[0].place_m, pair[1].place_m], a.max(b).into()));
                coarsest_m = coarsest_m.max(FADED_AT * a.max(b));
            }
            points.extend(&river.points);
        }
        Self { points, buckets: Buckets::new(layout, segments.into_iter()), coarsest_m }
    }

    pub fn bytes(&self) -> usize {
        let Buckets { starts, items, .. } = &self.buckets;
        2 * size_of_val(self.points.as_slice()) + 4 * (starts.len() + items.len())
    }

    /// The section at a place, if any channel reaches it.
    pub fn at(&self, place_m: DVec2, footprint_m: f32) -> Option<Section> {
        let mut sum = Section { across: f32::MAX, edge_m: f32::MAX, ..Section::default() };
        sum.kept = [1.0; 2];
        let (mut total, mut level_m) = (0.0_f64, 0.0_f64);
        for &number in self.buckets.near(place_m) {
            let (a, b) = (&self.points[number as usize], &self.points[number as usize + 1]);
            let (share, offset_m) = nearest_on([a.place_m, b.place_m], place_m);
            let between = |of: fn(&RiverPoint) -> f32| mix(of(a), of(b), share as f32);
            let (half_m, reach_m) = (between(|p| p.width_m) / 2.0, between(|p| p.reach_m));
            let away_m = (offset_m.length_squared() as f32).sqrt();
            let edge_m = away_m - half_m;
            if edge_m >= reach_m {
                continue;
            }
            let (across, wet) = (away_m / half_m, between(|p| p.wet));
            let bank_run_m = between(RiverPoint::bank_run_m);
            let kept = [0.0, bank_run_m].map(|from_m| ease(from_m, reach_m, edge_m));
            let strength = 1.0 - ease(0.35, FADED_AT, footprint_m / (half_m + reach_m));
            sum.kept = [0, 1].map(|side| sum.kept[side].min(mix(1.0, kept[side], strength)));
            (sum.across, sum.edge_m) = (sum.across.min(across), sum.edge_m.min(edge_m));
            let waterline_m = away_m - half_m * wet.sqrt();
            if wet > 0.0 && sum.waterline.is_none_or(|(least_m, _)| waterline_m < least_m) {
                sum.waterline = Some((waterline_m, offset_m));
            }

            let nearness = 1.0 / (0.02 + across * across);
            let weight = (nearness * nearness) * (nearness * nearness) * (1.0 - edge_m / reach_m);
            total += f64::from(weight);
            level_m += f64::from(weight) * f64::from(between(|p| p.level_m));
            sum.depth_m += weight * between(|p| p.depth_m);
            sum.bank_m += weight * between(|p| p.bank_m);
            sum.hold += weight * between(|p| p.hold);
            sum.wet += weight * wet;
            sum.width_m += weight * 2.0 * half_m;
            sum.bank_run_m += weight * bank_run_m;
        }
        (total > 1e-30).then(|| {
            let Section { depth_m, bank_m, hold, wet, width_m, bank_run_m, .. } = &mut sum;
            for value in [depth_m, bank_m, hold, wet, width_m, bank_run_m] {
                *value /= total as f32;
            }
            Section { level_m: (level_m / total) as f32, ..sum }
        })
    }

    /// The distance from the middle of the channel whose edge is nearest, and its half width.
    pub fn nearest(&self, place_m: DVec2) -> Option<(f32, f32)> {
        let measured = self.buckets.near(place_m).iter().map(|&number| {
            let (a, b) = (&self.points[number as usize], &self.points[number as usize + 1]);
            let (share, offset_m) = nearest_on([a.place_m, b.place_m], place_m);
            (offset_m.length() as f32, mix(a.width_m, b.width_m, share as f32) / 2.0)
        });
        measured.min_by(|a, b| (a.0 - a.1).total_cmp(&(b.0 - b.1)))
    }

    /// The velocity of the rivers' surface at a place, weighted as their level is. It is fastest
    /// in midstream, as drawn, and dies away in a lake or the sea.
    pub fn velocity_at(&self, place_m: DVec2) -> DVec2 {
        let (mut sum, mut total, mut least_squared) = (DVec2::ZERO, 1e-30, f64::MAX);
        for &number in self.buckets.near(place_m) {
            let (a, b) = (&self.points[number as usize], &self.points[number as usize + 1]);
            let (share, offset_m) = nearest_on([a.place_m, b.place_m], place_m);
            let between = |of: fn(&RiverPoint) -> f32| f64::from(mix(of(a), of(b), share as f32));
            let (half_m, reach_m) = (between(|p| p.width_m) / 2.0, between(|p| p.reach_m));
            let across_squared = offset_m.length_squared() / (half_m * half_m);
            let near = 1.0 - (offset_m.length() - half_m) / reach_m;
            if near > 0.0 && between(|p| p.wet) > 0.0 {
                let nearness = 1.0 / (0.02 + across_squared);
                let weight = (nearness * nearness) * (nearness * nearness) * near;
                let speed = between(|p| p.speed_m_per_s * p.hold);
                least_squared = least_squared.min(across_squared);
                sum += (b.place_m - a.place_m).normalize_or_zero() * (weight * speed);
                total += weight;
            }
        }
        sum / total * (1.0 - 0.6 * least_squared).max(0.0)
    }
}

impl Waters {
    /// Ground at `height_m`, with the rivers' channels cut into it and their banks built up, as
    /// samples `footprint_m` apart should see it.
    pub fn carve(&self, x_m: f64, z_m: f64, footprint_m: f64, height_m: f64) -> f64 {
        let footprint_m = footprint_m as f32;
        if !self.is_carved() || footprint_m >= self.channels.coarsest_m {
            return height_m;
        }
        let Some(section) = self.channels.at(DVec2::new(x_m, z_m), footprint_m) else {
            return height_m;
        };
        let Section { depth_m, wet, across, bank_m, .. } = section;
        // The bed fades before its valley does, or coarse samples would hit it as a row of pits.
        let sharp = 1.0 - ease(0.25, 0.8, footprint_m / section.width_m);
        let up = (section.edge_m / section.bank_run_m).clamp(0.0, 1.0);
        let shape_m = depth_m * ((across * across).min(1.0) - wet) + bank_m * up * (2.0 - up);
        let shaped_m = f64::from(section.level_m) + f64::from(mix(0.5 * bank_m, shape_m, sharp));
        let moved = if height_m > shaped_m {
            1.0 - section.kept[0]
        } else {
            (1.0 - section.kept[1]) * section.hold
        };
        let limit_m = f64::from(self.carve_limit_m);
        height_m + ((shaped_m - height_m) * f64::from(moved)).clamp(-limit_m, limit_m)
    }

    /// The distance from the middle of the nearest channel, wet or dry, and its half width.
    #[doc(hidden)]
    pub fn channel_near(&self, place_m: DVec2) -> Option<(f32, f32)> {
        self.channels.nearest(place_m)
    }

    pub(crate) fn section_at(&self, place_m: DVec2) -> Option<Section> {
        self.channels.at(place_m, 0.0)
    }

    /// The level of the river whose water's edges a place lies between.
    pub fn river_level_at(&self, x_m: f64, z_m: f64) -> Option<f32> {
        self.section_at(DVec2::new(x_m, z_m)).filter(Section::is_wet).map(|section| section.level_m)
    }
}
