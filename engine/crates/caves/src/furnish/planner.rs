//! Finds places in a passage, and stands things there.

use std::f64::consts::TAU;

use glam::{DMat3, DVec2, DVec3, Vec3, Vec3Swizzles};
use landloom_base::maths::{Mulberry32, mulberry32};
use landloom_base::scramble;
use landloom_world::{Hollow, Passage, nearest_on};

use super::{Furnishing, LONGEST_RANGE_M, Light, Speck};
use crate::Stuff;
use crate::forms::{Form, VARIANTS};
use crate::prop::Prop;
use crate::shell::normal_at;

/// Nothing solid stands this near a middle line, nor hangs lower than the second over it.
pub const LANE_M: [f64; 2] = [0.55, 2.15];
pub const LANTERN: Vec3 = Vec3::new(1.0, 0.52, 0.18);

/// A point on the rock.
#[derive(Clone, Copy)]
pub struct Spot {
    pub point: DVec3,
    pub normal: DVec3,
    /// From the floor to the roof, on the middle line nearby.
    pub height_m: f64,
    /// How deep under water it is; negative or 0 if it is dry.
    pub sunk_m: f64,
}

/// A passage's cross-section.
#[derive(Clone, Copy)]
pub struct Station {
    /// How many of its spacing it is from the cave's first node.
    pub count: u32,
    pub floor: DVec3,
    /// Along the floor, and level across it: with up, they are right-handed as across, up, along.
    pub along: DVec3,
    pub across: DVec3,
    pub half_m: f64,
    pub height_m: f64,
}

impl Station {
    pub fn at(&self, across_m: f64, up_m: f64, along_m: f64) -> DVec3 {
        self.floor + self.across * across_m + DVec3::Y * up_m + self.along * along_m
    }
}

pub struct Planner<'a> {
    pub hollow: &'a Hollow,
    pub passage: &'a Passage,
    pub number: usize,
    pub luck: Mulberry32,
    pub done: Furnishing,
}

impl<'a> Planner<'a> {
    pub fn new(hollow: &'a Hollow, number: usize) -> Self {
        let passage = &hollow.passages[number];
        let luck =
            mulberry32(passage.nodes.iter().fold(hollow.seed, |seed, &it| scramble(seed ^ it)));
        Self { hollow, passage, number, luck, done: Furnishing::default() }
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.luck.between(low, high)
    }

    /// Between two sizes, and far more often near the first.
    pub fn mostly(&mut self, usual: f64, rare: f64) -> f64 {
        let share = self.luck.next_f64();
        usual + (rare - usual) * share * share * share
    }

    pub fn chance(&mut self, share: f64) -> bool {
        self.luck.next_f64() < share
    }

    /// A level unit vector.
    pub fn heading(&mut self) -> DVec3 {
        DVec2::from(libm::sincos(self.between(0.0, TAU))).extend(0.0).xzy()
    }

    /// Whether no passage leads on from its far end.
    pub fn is_dead_end(&self) -> bool {
        let meets = |other: &&Passage| other.nodes.contains(&self.passage.nodes[1]);
        self.hollow.passages.iter().filter(meets).count() == 1
    }

    pub fn station(&self, passage: &Passage, along_m: f64) -> Station {
        let node = passage.at(along_m);
        let along = (passage.ends[1].floor_m - passage.ends[0].floor_m).normalize();
        let across = DVec3::new(passage.axis.y, 0.0, -passage.axis.x);
        let (half_m, height_m) = (f64::from(node.width_m) / 2.0, f64::from(node.height_m));
        Station { count: 0, floor: node.floor_m, along, across, half_m, height_m }
    }

    /// The cross-section at the portal, with `along` level.
    pub fn portal(&self) -> Station {
        let (mouth, node) = (&self.hollow.mouth, self.hollow.mouth.portal);
        let (along, across) =
            (mouth.inward.extend(0.0).xzy(), -mouth.inward.perp().extend(0.0).xzy());
        let (half_m, height_m) = (f64::from(node.width_m) / 2.0, f64::from(node.height_m));
        Station { count: 0, floor: node.floor_m, along, across, half_m, height_m }
    }

    /// Cross-sections at an even spacing through the whole cave, from `first_m` behind the portal.
    pub fn stations(&self, first_m: f64, spacing_m: f64) -> Vec<Station> {
        let from_m = self.passage.walk_m[0] - self.hollow.mouth.portal_walk_m - first_m;
        let counts =
            [from_m, from_m + self.passage.length_m].map(|m| (m / spacing_m).ceil() as u32);
        let station = |count: u32| Station {
            count,
            ..self.station(self.passage, f64::from(count) * spacing_m - from_m)
        };
        (counts[0]..counts[1]).map(station).collect()
    }

    /// Where a ray from the air meets the rock.
    pub fn cast(&self, origin: DVec3, direction: DVec3, most_m: f64) -> Option<Spot> {
        let (mut gone_m, mut air_m) = (0.0, self.hollow.air_m(origin));
        while air_m > 0.0 && gone_m < most_m {
            let step_m = (0.8 * air_m).clamp(0.08, 1.5);
            let next_m = self.hollow.air_m(origin + direction * (gone_m + step_m));
            if next_m <= 0.0 {
                let point = origin + direction * (gone_m + step_m * air_m / (air_m - next_m));
                let section = self.hollow.section_at(point).unwrap_or_default();
                let sunk_m = section.water_m.map_or(0.0, |level_m| level_m - point.y);
                let normal = normal_at(self.hollow, point, 0.2);
                return Some(Spot { point, normal, height_m: section.height_m, sunk_m });
            }
            (gone_m, air_m) = (gone_m + step_m, next_m);
        }
        None
    }

    /// The floor under or just over a point.
    pub fn floor_near(&self, point: DVec3) -> Option<Spot> {
        self.cast(point + DVec3::Y, DVec3::NEG_Y, 3.5).filter(|spot| spot.normal.y > 0.5)
    }

    /// The roof over a point of the floor.
    pub fn roof_over(&self, floor: DVec3) -> Option<Spot> {
        self.cast(floor + DVec3::Y * 0.6, DVec3::Y, 40.0).filter(|spot| spot.normal.y < -0.35)
    }

    /// Points of its floor behind the portal, spread evenly at this many to a square metre.
    pub fn floors(&mut self, per_m2: f64) -> Vec<Spot> {
        let (passage, hollow) = (self.passage, self.hollow);
        let half_m = f64::from(passage.ends[0].width_m.max(passage.ends[1].width_m)) / 2.0;
        let reach_m = half_m + hollow.relief_m(half_m);
        let tries =
            per_m2 * 2.0 * reach_m * (passage.length_m + 2.0 * reach_m) + self.luck.next_f64();
        let found = (0..tries as u32).filter_map(|_| {
            let along_m = self.between(-reach_m, passage.length_m + reach_m);
            let beyond_m = along_m - along_m.clamp(0.0, passage.length_m);
            let station = self.station(passage, along_m);
            let point = station.at(self.between(-reach_m, reach_m), 0.0, 0.0)
                + passage.axis.extend(0.0).xzy() * beyond_m;
            let section = hollow.section_at(point + DVec3::Y)?;
            let is_own =
                section.passage == self.number && section.walk_m > hollow.mouth.portal_walk_m + 2.0;
            is_own.then(|| self.floor_near(point.with_y(section.floor_m)))?
        });
        found.collect()
    }

    /// A point of a station's walls or roof, between two angles from level in degrees.
    pub fn wall(&mut self, station: &Station, degrees: [f64; 2]) -> Option<Spot> {
        let (up, out) = libm::sincos(self.between(degrees[0], degrees[1]).to_radians());
        let side = if self.chance(0.5) { out } else { -out };
        let way = station.across * side + DVec3::Y * up + station.along * self.between(-0.3, 0.3);
        let reach_m = station.half_m.max(station.height_m) + 3.0;
        self.cast(station.at(0.0, 1.2, 0.0), way.normalize(), reach_m)
    }

    /// The rock beside a spot, up to `spread_m` away.
    pub fn beside(&mut self, spot: &Spot, spread_m: f64) -> Option<Spot> {
        let way = (self.heading() + DVec3::Y * self.between(-1.0, 1.0)).reject_from(spot.normal);
        let aside_m = way.normalize_or_zero() * spread_m * self.between(0.06, 1.0).sqrt();
        self.cast(
            spot.point + aside_m + spot.normal * (0.3 + 0.4 * spread_m),
            -spot.normal,
            1.0 + spread_m,
        )
    }

    /// Whether a ball leaves every passage's lane free.
    pub fn is_clear(&self, middle: DVec3, radius_m: f64) -> bool {
        self.hollow.passages_at(middle.xz()).iter().all(|&number| {
            let passage = &self.hollow.passages[number as usize];
            let (share, away_m) = nearest_on(passage.ends.map(|end| end.floor_m.xz()), middle.xz());
            let up_m = middle.y - passage.at(share * passage.length_m).floor_m.y;
            away_m.length() >= LANE_M[0] + radius_m
                || !(-1.5 - radius_m..LANE_M[1] + radius_m).contains(&up_m)
        })
    }

    pub fn put(&mut self, form: Form, origin: DVec3, axes_m: DMat3) -> &mut Prop {
        let variant = self.luck.next_u32() as usize % VARIANTS;
        let tint = Vec3::splat(self.between(0.78, 1.0) as f32);
        self.done.props.push_mut(Prop {
            form,
            variant,
            origin,
            axes_m,
            stuff: None,
            tint,
            is_solid: false,
        })
    }

    /// Stands a form along `up`, turned any way about that.
    pub fn stand(
        &mut self,
        form: Form,
        foot: DVec3,
        up: DVec3,
        radius_m: f64,
        height_m: f64,
    ) -> &mut Prop {
        let up = up.normalize_or(DVec3::Y);
        let x = self.heading().reject_from(up).normalize_or(up.any_orthonormal_vector());
        self.put(form, foot, DMat3::from_cols(x * radius_m, up * height_m, x.cross(up) * radius_m))
    }

    /// A square bar between two points. Its first thickness lies toward `side`.
    pub fn bar(
        &mut self,
        stuff: Stuff,
        [from, to]: [DVec3; 2],
        side: DVec3,
        thick_m: [f64; 2],
    ) -> &mut Prop {
        let way = (to - from).normalize_or(DVec3::Y);
        let x = side.reject_from(way).normalize_or(way.any_orthonormal_vector());
        let length_m = from.distance(to).max(0.01);
        let axes_m = DMat3::from_cols(x * thick_m[0], way * length_m, x.cross(way) * thick_m[1]);
        let prop = self.put(Form::Block, from.midpoint(to), axes_m);
        prop.stuff = Some(stuff);
        prop
    }

    /// A stone sunk into the floor, if it is too low to trip on or leaves the lanes free.
    pub fn stone(
        &mut self,
        form: Form,
        spot: &Spot,
        radius_m: f64,
        flatness: f64,
    ) -> Option<&mut Prop> {
        const TRIPS_M: f64 = 0.16;
        let (up, height_m) = (spot.normal + self.heading() * 0.25, radius_m * flatness);
        let is_solid = height_m > TRIPS_M;
        (!is_solid || self.is_clear(spot.point, 1.25 * radius_m)).then(|| {
            let prop = self.stand(
                form,
                spot.point + spot.normal * 0.25 * height_m,
                up,
                radius_m,
                height_m,
            );
            prop.is_solid = is_solid;
            prop
        })
    }

    /// `colour`'s brightest channel is its strength, which sets its range.
    pub fn light(&mut self, position: DVec3, colour: Vec3, flicker: f32) {
        let range_m = (7.5 * colour.max_element().sqrt()).min(LONGEST_RANGE_M as f32);
        self.done.lights.push(Light { position, colour, range_m, flicker });
    }

    pub fn halo(&mut self, position: DVec3, radius_m: f64, colour: Vec3) {
        let radius_m = radius_m as f32;
        self.done.specks.push(Speck {
            position,
            radius_m,
            colour,
            stuff: Stuff::Halo,
            rise_m: 0.0,
        });
    }

    /// Specks that drift from anywhere within `spread_m` of a point.
    pub fn motes(&mut self, count: u32, middle: DVec3, spread_m: f64, rise_m: f64, colour: Vec3) {
        for _ in 0..count {
            let out =
                self.heading() * self.luck.next_f64().sqrt() + DVec3::Y * self.between(-0.3, 0.3);
            let (radius_m, rise_m) =
                (self.between(0.015, 0.035) as f32, (rise_m * self.between(0.5, 1.0)) as f32);
            let position = middle + out * spread_m;
            self.done.specks.push(Speck { position, radius_m, colour, stuff: Stuff::Mote, rise_m });
        }
    }

    /// A lantern that hangs from a point, and shines from a little way toward `out`.
    pub fn lantern(&mut self, hook: DVec3, out: DVec3) {
        // A wide passage has brighter ones.
        let width_m = self.passage.ends[0].width_m.max(self.passage.ends[1].width_m);
        let strength = (1.6 + 0.3 * width_m).min(5.5);
        let flame = hook - DVec3::Y * 0.28;
        self.stand(Form::Lantern, hook, DVec3::Y, 1.0, 1.0).tint = LANTERN;
        self.light(flame + out * 0.2, LANTERN * strength, 0.14);
        self.halo(flame, 0.9, LANTERN * 0.3);
    }
}
