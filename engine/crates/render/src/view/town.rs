//! The view of a settlement: from just over its roofs, along a street if one lies well.

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_buildings::fittings;
use landloom_world::{Settlement, Structure, StructureKind, Works, World};

use super::choice::{Rated, best, shortlist};
use super::outlook::Outlook;
use super::scenery::{Shapes, Thing};
use super::side_light;
use super::sketch::Sketch;
use super::stance::is_behind_a_hill;
use crate::Camera;
use crate::land::profile::Profile;

/// The largest few are tried, since the largest may lie in a hill's shadow.
const SETTLEMENTS_TRIED: usize = 4;
const HEADINGS: u32 = 36;
/// From a settlement's middle, in its radii.
const DISTANCES: [f64; 3] = [0.5, 0.7, 0.95];
const LEAST_DISTANCE_M: f64 = 55.0;
/// Above the ground, in the heights of its houses' eaves.
const HEIGHTS: [f64; 2] = [3.2, 4.2];
const LEAST_HEIGHT_M: f64 = 14.0;
const PITCH_DEGREES: f64 = -9.0;
const FINALISTS: usize = 10;

pub fn town(world: &World, aspect: f64) -> Option<Camera> {
    let works = world.places.as_ref()?.works();
    let (shapes, profile) = (Shapes::of(world), Profile::of(&world.ground));
    let mut towns: Vec<_> = works.settlements.iter().map(|it| Town::of(works, it)).collect();
    towns.retain(|town| !town.buildings.is_empty());
    towns.sort_by_key(|town| std::cmp::Reverse(town.buildings.len()));
    let most = towns.first()?.buildings.len() as f64;
    let finalists = towns.iter().take(SETTLEMENTS_TRIED).flat_map(|town| {
        let Settlement { position_m, radius_m, .. } = *town.settlement;
        let things = shapes.things(world, position_m, 1.2 * f64::from(radius_m), LEAST_DISTANCE_M);
        let is_shaded = is_behind_a_hill(world, position_m + DVec3::Y * town.eaves_m);
        let standing =
            1.5 * (town.buildings.len() as f64 / most).sqrt() - 2.0 * f64::from(is_shaded);
        let rate = |camera| (standing + town.merit(world, &things, &camera, aspect), camera);
        shortlist(town.cameras(world).map(rate).collect(), FINALISTS)
    });
    let with_backdrop = |(merit, camera): Rated| {
        let seen = Outlook::from(world, &profile, &camera, aspect);
        let faults = seen.blocked + 0.6 * seen.empty + seen.shaded;
        (merit + 8.0 * seen.heights.min(0.08) + 3.0 * seen.skyline - faults, camera)
    };
    best(finalists.map(with_backdrop)).map(|(_, camera)| camera)
}

struct Town<'a> {
    settlement: &'a Settlement,
    buildings: Vec<&'a Structure>,
    /// Their median height.
    eaves_m: f64,
    /// Points on its streets.
    streets_m: Vec<DVec3>,
    /// The tops of its landmarks.
    towers_m: Vec<DVec3>,
}

impl<'a> Town<'a> {
    fn of(works: &'a Works, settlement: &'a Settlement) -> Self {
        let is_within = |at: DVec3| {
            at.xz().distance(settlement.position_m.xz()) < 1.1 * f64::from(settlement.radius_m)
        };
        let is_building =
            |it: &&Structure| it.size_m.min_element() > 2.2 && is_within(it.position_m);
        let buildings: Vec<_> = works.structures.iter().filter(is_building).collect();
        let mut heights_m: Vec<_> = buildings.iter().map(|it| f64::from(it.size_m.y)).collect();
        heights_m.sort_by(f64::total_cmp);
        let points = works.roads.iter().flat_map(|road| &road.points).map(|it| it.position_m);
        let top_of =
            |it: &&Structure| it.position_m + DVec3::Y * f64::from(fittings(it).bounds.max_m.y);
        Self {
            settlement,
            towers_m: buildings.iter().filter(|it| is_landmark(it.kind)).map(top_of).collect(),
            buildings,
            eaves_m: heights_m.get(heights_m.len() / 2).copied().unwrap_or_default(),
            streets_m: points.filter(|&at| is_within(at)).collect(),
        }
    }

    /// Rings of cameras that look at its middle.
    fn cameras(&self, world: &World) -> impl Iterator<Item = Camera> {
        let Settlement { position_m, radius_m, .. } = *self.settlement;
        let headings = (0..HEADINGS).map(|turn| 360.0 * f64::from(turn) / f64::from(HEADINGS));
        let rings = DISTANCES.into_iter().flat_map(|radii| HEIGHTS.map(|eaves| (radii, eaves)));
        rings.flat_map(move |(radii, eaves)| {
            headings.clone().map(move |yaw_degrees| {
                let back_m = (radii * f64::from(radius_m)).max(LEAST_DISTANCE_M);
                let ahead = Camera::new(position_m, yaw_degrees, 0.0).forward();
                let eye = position_m - ahead * back_m;
                let floor_m = world.top_at(eye.x, eye.z).max(position_m.y);
                let eye = eye.with_y(floor_m + (eaves * self.eaves_m).max(LEAST_HEIGHT_M));
                Camera::new(eye, yaw_degrees, PITCH_DEGREES)
            })
        })
    }

    fn merit(&self, world: &World, things: &[Thing], camera: &Camera, aspect: f64) -> f64 {
        let (sketch, eye) = (Sketch::of(world, things, camera, aspect), camera.position);
        let size = DVec2::new(aspect, 1.0);
        let streets = self.streets_m.iter().filter_map(|&point| {
            let ahead_m = (point - eye).dot(camera.forward());
            (ahead_m < sketch.nearest_m(camera.project(point, size)? / size)?).then_some(ahead_m)
        });
        let streets: f64 = streets.map(|ahead_m| (60.0 / ahead_m).min(1.0).powi(2)).sum();
        // A tower is best a little off the middle, and near enough to stand against the distance.
        let towers = self.towers_m.iter().filter_map(|&top| {
            let share = camera.project(top, size)? / size;
            let ahead_m = (top - eye).dot(camera.forward());
            let placed = (1.0 - 2.0 * ((share.x - 0.5).abs() - 0.15).abs())
                * (150.0 / ahead_m).min(ahead_m / 90.0).min(1.0);
            let is_beheaded = share.y < 0.05;
            (0.0..1.0).contains(&share.x).then_some(if is_beheaded { -1.0 } else { placed })
        });
        let (worst, finest) =
            towers.fold((0.0, 0.0), |(low, high), it| (it.min(low), it.max(high)));
        let built = sketch.share_of(|index| things[index].is_built());
        3.0 * (built / 0.42).min(1.0)
            + 2.0 * (streets / 30.0).min(1.0)
            + 1.5 * (finest + worst)
            + 1.3 * side_light(camera.yaw_degrees)
            - 12.0 * (sketch.largest - 0.045).max(0.0)
            - 4.0 * sketch.covered(40.0)
            - 3.0 * sketch.crowding
    }
}

fn is_landmark(kind: StructureKind) -> bool {
    matches!(kind, StructureKind::Temple | StructureKind::Keep | StructureKind::Mill)
}
