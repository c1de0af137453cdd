//! A world's structures in the order that they are drawn, and in bundles that share a buffer.

use std::ops::Range;

use glam::{DVec3, Vec2, Vec3};
use landloom_base::scramble;
use landloom_buildings::{Fittings, fittings};
use landloom_world::{Structure, StructureKind};

use super::LEVELS;
use crate::uniforms;

/// At each level: the most structures in a bundle, and the longest side of its box.
const BUNDLES: [(u32, f64); LEVELS] = [(4, 60.0), (24, 150.0), (128, 500.0), (512, 2500.0)];
/// The side of a cell of the curve that orders structures.
const CURVE_CELL_M: f64 = 4.0;
/// The share of chimneys with a fire under them.
const SMOKING: f32 = 0.3;

uniforms::block! {
    /// Its twin is in `shaders/render/built/site.wgsl`.
    Site {
        whole_m: Vec3, radius_m: f32,
        rest_m: Vec3, dice: f32,
        hub_m: Vec3, spare: f32,
        across: Vec2, spare_end: Vec2,
    }
}

uniforms::block! {
    /// Its twin is in `shaders/render/built/sparks.wgsl`.
    Spark {
        position_m: Vec3, tag: u32,
    }
}

/// A spark's sort, as `sparks.wgsl` counts them.
#[derive(Clone, Copy)]
enum Sort {
    Chimney,
    Lantern,
    Hearth,
}

/// What a vertex or a spark says of itself: its site, and a byte.
pub fn tag(site: u32, byte: u32) -> u32 {
    site << 8 | byte
}

/// A structure, as culling needs it.
pub struct Standing {
    pub structure: Structure,
    /// The corners of a box round it.
    pub bounds_m: [DVec3; 2],
    /// From its origin to its furthest corner.
    pub radius_m: f64,
    /// Which bundle it is in at each level.
    pub bundles: [u32; LEVELS],
    /// Its smoking chimneys, among the sparks.
    pub chimneys: Range<u32>,
    pub has_sails: bool,
}

/// Neighbours whose meshes of one level are made, kept and dropped together.
pub struct Bundle {
    pub sites: Range<u32>,
    pub bounds_m: [DVec3; 2],
    /// The largest of its structures' radii.
    pub radius_m: f64,
}

impl Bundle {
    /// No structure in it counts as nearer than this.
    pub fn distance_m(&self, eye: DVec3) -> f64 {
        eye.distance(eye.clamp(self.bounds_m[0], self.bounds_m[1])) - self.radius_m
    }
}

#[derive(Default)]
pub struct Survey {
    /// Along Morton's curve, so that neighbours are mostly drawn by one call.
    pub standing: Vec<Standing>,
    pub sites: Vec<Site>,
    pub bundles: [Vec<Bundle>; LEVELS],
    /// The chimneys, and then the lights.
    pub sparks: Vec<Spark>,
    pub lights: Range<u32>,
    /// Where each lantern hangs.
    pub lanterns_m: Vec<DVec3>,
}

impl Survey {
    pub fn of(structures: &[Structure]) -> Self {
        let mut ordered: Vec<_> = structures.iter().filter(|it| is_sound(it)).collect();
        ordered.sort_by_cached_key(|it| place_on_curve(it.position_m));
        ordered.truncate(1 << 24);
        let (mut survey, mut lights) = (Self::default(), Vec::new());
        for structure in ordered {
            survey.add(structure, &fittings(structure), &mut lights);
        }
        let chimneys = survey.sparks.len() as u32;
        survey.lights = chimneys..chimneys + lights.len() as u32;
        survey.sparks.append(&mut lights);
        survey
    }

    fn add(&mut self, structure: &Structure, fittings: &Fittings, lights: &mut Vec<Spark>) {
        let index = self.standing.len() as u32;
        let (low_m, high_m) =
            (fittings.bounds.min_m.min(Vec3::ZERO), fittings.bounds.max_m.max(Vec3::ZERO));
        let corner = |bits: u8| {
            let is_high = glam::BVec3::from([1, 2, 4].map(|bit| bits & bit != 0));
            structure.world_from_own(Vec3::select(is_high, high_m, low_m))
        };
        let bounds_m =
            (0..8).map(corner).fold([DVec3::MAX, DVec3::MIN], |all, it| joined(all, [it; 2]));
        let radius_m = low_m.abs().max(high_m).length();

        let throw = |number: u32| {
            (scramble(structure.id.seed().wrapping_add(number)) >> 8) as f32 / (1 << 24) as f32
        };
        let spark =
            |position_m: Vec3, sort: Sort| Spark { position_m, tag: tag(index, sort as u32) };
        let first_chimney = self.sparks.len() as u32;
        let smoking =
            (1..).zip(&fittings.chimneys_m).filter(|&(number, _)| throw(number) < SMOKING);
        self.sparks.extend(smoking.map(|(_, &top_m)| spark(top_m, Sort::Chimney)));
        lights.extend(fittings.lights_m.iter().map(|&at_m| spark(at_m, Sort::Lantern)));
        if is_lived_in(structure.kind) {
            lights.push(spark(Vec3::Y * 0.6 * structure.size_m.y, Sort::Hearth));
        }
        self.lanterns_m
            .extend(fittings.lights_m.iter().map(|&at_m| structure.world_from_own(at_m)));

        let whole_m = structure.position_m.floor();
        self.sites.push(Site {
            whole_m: whole_m.as_vec3(),
            radius_m,
            rest_m: (structure.position_m - whole_m).as_vec3(),
            dice: throw(0),
            hub_m: fittings.hub_m.unwrap_or_default(),
            across: structure.axes()[0].as_vec2(),
            ..bytemuck::Zeroable::zeroed()
        });
        let bundles = std::array::from_fn(|level| self.bundle(level, bounds_m, radius_m.into()));
        self.standing.push(Standing {
            structure: structure.clone(),
            bounds_m,
            radius_m: radius_m.into(),
            bundles,
            chimneys: first_chimney..self.sparks.len() as u32,
            has_sails: fittings.hub_m.is_some(),
        });
    }

    /// Puts the next structure in a level's last bundle, or in a new one.
    fn bundle(&mut self, level: usize, bounds_m: [DVec3; 2], radius_m: f64) -> u32 {
        let ((most, longest_m), bundles) = (BUNDLES[level], &mut self.bundles[level]);
        let index = self.standing.len() as u32;
        let has_room = |bundle: &&mut Bundle| {
            let [low_m, high_m] = joined(bundle.bounds_m, bounds_m);
            index - bundle.sites.start < most && (high_m - low_m).max_element() < longest_m
        };
        match bundles.last_mut().filter(has_room) {
            Some(bundle) => {
                bundle.sites.end += 1;
                bundle.bounds_m = joined(bundle.bounds_m, bounds_m);
                bundle.radius_m = bundle.radius_m.max(radius_m);
            }
            None => bundles.push(Bundle { sites: index..index + 1, bounds_m, radius_m }),
        }
        bundles.len() as u32 - 1
    }
}

/// A game can put anything in a structure's fields.
fn is_sound(structure: &Structure) -> bool {
    let Structure { size_m, yaw_degrees, footing_m, rise_m, .. } = *structure;
    structure.position_m.abs().cmplt(DVec3::splat(1e7)).all()
        && (size_m + yaw_degrees + footing_m + rise_m).is_finite()
}

fn is_lived_in(kind: StructureKind) -> bool {
    use StructureKind::*;
    matches!(kind, Hut | House | Townhouse | Hall | Temple | Keep | Mill)
}

fn joined([low, high]: [DVec3; 2], [other_low, other_high]: [DVec3; 2]) -> [DVec3; 2] {
    [low.min(other_low), high.max(other_high)]
}

fn place_on_curve(position_m: DVec3) -> u64 {
    let spread = |metres: f64| {
        let cell = (metres / CURVE_CELL_M + f64::from(1 << 23)) as u64;
        (0..24).fold(0, |bits, bit| bits | (cell >> bit & 1) << (2 * bit))
    };
    spread(position_m.x) | spread(position_m.z) << 1
}
