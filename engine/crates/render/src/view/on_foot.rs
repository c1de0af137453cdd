//! The views from on or near the ground. Each tries many sites and headings and keeps the best.

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_world::{RiverPoint, Settlement, SizeLayer, World};

use super::choice::{Critic, Rated, best, shortlist};
use super::outlook::{Outlook, nearest_sample};
use super::scenery::is_shaded_by;
use super::stance::{Stance, is_behind_a_hill};
use super::{EYE_M, lattice, side_light};
use crate::Camera;
use crate::land::profile::Profile;

const MOST_SITES: usize = 240;
/// The sites round which a camera paces, to seek a better foreground.
const SITES_PACED: usize = 18;
const PACE_M: f64 = 11.0;
/// How many paces it takes each way.
const PACES: i32 = 4;
const OVER_REEDS_M: f64 = 4.0;
/// About five meanders.
const RIVER_POINTS_SEEN: usize = 90;

pub fn vista(world: &World, aspect: f64) -> Option<Camera> {
    let profile = Profile::of(&world.ground);
    let above_m = EYE_M + f64::from(profile.size_m) / 75.0;
    let mut sites = dry_sites(world, 64);
    sort_by_height(world, &mut sites);
    let cameras = turning(world, sites.split_off(sites.len() * 2 / 3), above_m, -6.0);
    let rate = rater(world, aspect, |seen| {
        12.0 * seen.heights.min(0.07) + 2.0 * seen.water.min(0.08) - 2.0 * seen.near()
    });
    Critic::new(world, aspect).pick(cameras.map(|camera| (rate(&camera), camera)).collect())
}

pub fn ground(world: &World, aspect: f64) -> Option<Camera> {
    let sites = open_sites(world);
    let typical = typicality(world, &sites);
    let rate = rater(world, aspect, |seen| {
        3.0 * seen.heights.min(0.1).sqrt() + 6.0 * seen.heights.min(0.1)
            - 6.0 * (seen.water - 0.08).max(0.0)
    });
    let rated = turning(world, sites, EYE_M, -3.0).map(|camera| {
        let stance = Stance::of(world, &camera);
        (
            rate(&camera) + 0.35 * typical(&camera) + 0.8 * stance.sun - 3.0 * stance.unevenness,
            camera,
        )
    });
    let furnished =
        shortlist(rated.collect(), 5 * SITES_PACED).into_iter().map(|(merit, camera)| {
            let DVec3 { x, z, .. } = camera.position;
            let count = world.instances_near(SizeLayer::Large, x, z, 55.0).len() as f64;
            (merit + 0.9 * (count / 6.0).min(1.0) - (count / 50.0 - 0.5).max(0.0), camera)
        });

    // A few paces change the foreground, and leave the distance much as it is.
    let critic = Critic::new(world, aspect);
    let paced = shortlist(furnished.collect(), SITES_PACED).into_iter().flat_map(|(_, site)| {
        let things = critic.things(site.position, f64::from(PACES) * PACE_M);
        let places = paces().flat_map(|south_m| paces().map(move |east_m| [east_m, south_m]));
        let judged = places.filter_map(|[east_m, south_m]| {
            let [x, z] = [site.position.x + east_m, site.position.z + south_m];
            let position = DVec3::new(x, world.height_at(x, z) + EYE_M, z);
            let is_dry = world.ground.layout.contains([x, z]) && world.water_at(x, z).is_none();
            let camera = is_dry.then_some(Camera { position, ..site })?;
            let stance = Stance::of(world, &camera);
            let footing = 1.5 * stance.sun_among(&things) - 4.0 * stance.unevenness;
            Some((critic.merit(&things, &camera) + footing, camera))
        });
        shortlist(judged.collect(), 14)
    });
    let finalists = paced.map(|(merit, it)| {
        (merit + rate(&it) + 0.35 * typical(&it) + 0.8 * critic.foreground(&it), it)
    });
    best(finalists).map(|(_, camera)| camera)
}

/// Gentle, low, open ground in the sun. Each wish gives way where the world has little of it.
fn open_sites(world: &World) -> Vec<[f64; 2]> {
    let mut sites = dry_sites(world, 128);
    let mut keep = |good: f64, least_share: f64, fault: &dyn Fn([f64; 2]) -> f64| {
        let mut faulted: Vec<_> = sites.iter().map(|&site| (fault(site), site)).collect();
        let mut faults: Vec<_> = faulted.iter().map(|it| it.0).collect();
        faults.sort_by(f64::total_cmp);
        let most = faults.get((faults.len() as f64 * least_share) as usize).unwrap_or(&good);
        faulted.retain(|it| it.0 <= most.max(good));
        sites = faulted.into_iter().map(|it| it.1).collect();
    };
    keep(0.0, 0.05, &|[x, z]| is_tamed(world, DVec2::new(x, z)).into());
    keep(6.0, 0.05, &|[x, z]| world.ground.slope_degrees_at(x, z));
    // The gentle ground on a crest has no foreground.
    keep(f64::MIN, 0.85, &|[x, z]| world.ground.spline_at(x, z));
    keep(0.0, 0.1, &|[x, z]| {
        is_behind_a_hill(world, DVec3::new(x, world.ground.spline_at(x, z), z)).into()
    });
    // Woods and mires are dark underfoot.
    keep(0.25, 0.3, &|[x, z]| world.cover_at(x, z).map_or(0.0, |it| it.trees + it.obstacle).into());
    sites
}

/// Whether a place is in a settlement, or on or beside a field or a road.
fn is_tamed(world: &World, place_m: DVec2) -> bool {
    const ROOM_M: f64 = 5.0;
    world.places.as_ref().is_some_and(|places| {
        let is_within = |it: &Settlement| {
            it.position_m.xz().distance(place_m)
                < f64::from(it.radius_m) + f64::from(PACES) * PACE_M
        };
        places.clearance_m(place_m) < ROOM_M || places.works().settlements.iter().any(is_within)
    })
}

/// From 0 to 1: how common among the sites the biome under a camera is.
fn typicality(world: &World, sites: &[[f64; 2]]) -> impl Fn(&Camera) -> f64 + use<> {
    let cover = world.cover.clone();
    let biome = move |place| {
        cover.as_ref().map_or(0, |it| usize::from(it.biome[nearest_sample(&it.layout, place)]))
    };
    let mut counts = [0.0_f64; 256];
    sites.iter().for_each(|&site| counts[biome(site)] += 1.0);
    let most = counts.into_iter().fold(1.0, f64::max);
    move |camera| (counts[biome([camera.position.x, camera.position.z])] / most).sqrt()
}

pub fn shore(world: &World, aspect: f64) -> Option<Camera> {
    const SIDE: u32 = 192;
    let profile = Profile::of(&world.ground);
    let is_river = |[x, z]: [f64; 2]| {
        world.waters.as_ref().is_some_and(|waters| waters.river_level_at(x, z).is_some())
    };
    let standing = |[x, z]: [f64; 2]| world.water_at(x, z).filter(|_| !is_river([x, z]));
    let points: Vec<_> = lattice(world, SIDE).map(|place| (place, standing(place))).collect();
    let banks = (points.chunks(SIDE as usize).flat_map(|row| row.windows(2)))
        .filter(|pair| pair[0].1.is_some() != pair[1].1.is_some())
        .map(|pair| pair[usize::from(pair[1].1.is_some())].0);
    // Each steps to just behind the waterline, and looks along it and a little out over the water.
    let above_m = (EYE_M + f64::from(profile.size_m) / 2000.0).max(OVER_REEDS_M);
    let stand = |[x, z]: [f64; 2]| {
        let shore = world.shore_at(x, z).filter(|shore| shore.inland != DVec2::ZERO)?;
        let DVec2 { x, y: z } =
            DVec2::new(x, z) + shore.inland * (0.5 * above_m - shore.distance_m);
        let eye = DVec3::new(x, world.top_at(x, z) + above_m, z);
        if world.ground.slope_degrees_at(x, z) > 20.0 {
            return None;
        }
        let out = Camera::looking_at(eye, eye - DVec3::new(shore.inland.x, 0.0, shore.inland.y));
        Some([-80.0, -60.0, 60.0, 80.0].map(|turn| Camera::new(eye, out.yaw_degrees + turn, -5.0)))
    };
    let banks: Vec<_> = banks.collect();
    let mut cameras: Vec<_> = banks
        .iter()
        .step_by(banks.len() / (3 * MOST_SITES) + 1)
        .copied()
        .filter_map(stand)
        .flatten()
        .collect();
    if cameras.is_empty() {
        cameras.extend(turning(world, banks, above_m, -1.0));
    }
    let rate =
        rater(world, aspect, |seen| 8.0 * seen.heights.min(0.08) - 2.5 * (seen.water - 0.35).abs());
    let rated: Vec<Rated> = cameras.into_iter().map(|camera| (rate(&camera), camera)).collect();

    // Each paces along its bank, and out over the water to get clear of the trees there.
    let critic = Critic::new(world, aspect);
    let paced = shortlist(rated, SITES_PACED).into_iter().flat_map(|(_, site)| {
        let things = critic.things(site.position, f64::from(PACES) * PACE_M);
        let DVec3 { x, z, .. } = site.position;
        let inland = world.shore_at(x, z).map_or(DVec2::ZERO, |shore| shore.inland);
        let ways = paces().flat_map(|along_m| {
            [0.0, 0.5, 1.0].map(|out| inland.perp() * along_m - inland * out * PACE_M)
        });
        let judged = ways.map(|way| {
            let [x, z] = [x + way.x, z + way.y];
            let camera =
                Camera { position: DVec3::new(x, world.top_at(x, z) + above_m, z), ..site };
            let bank = |on: f64| {
                let spot = camera.position + camera.forward() * on * above_m;
                let [x, z] = [spot.x + inland.x * above_m, spot.z + inland.y * above_m];
                DVec3::new(x, world.top_at(x, z) + 1.0, z)
            };
            let is_lit =
                |spot: &DVec3| !is_shaded_by(&things, *spot) && !is_behind_a_hill(world, *spot);
            let sun = [2.5, 3.5, 5.0].map(bank).into_iter().filter(is_lit).count() as f64 / 3.0;
            (critic.merit(&things, &camera) + 0.6 * sun - 0.003 * way.length(), camera)
        });
        shortlist(judged.collect(), 4)
    });
    best(paced.map(|(merit, camera)| (merit + rate(&camera), camera))).map(|(_, camera)| camera)
}

pub fn river(world: &World, aspect: f64) -> Option<Camera> {
    let rivers = &world.waters.as_ref()?.rivers;
    // A dry bed is shown only where no river runs.
    let size = |point: &RiverPoint| point.discharge_m3_per_s.sqrt() * (point.wet + 1e-3);
    let largest = rivers.iter().flat_map(|river| &river.points).map(size).reduce(f32::max)?;
    let sites = rivers.iter().flat_map(|river| {
        let sites = (1..river.points.len()).filter(|&at| size(&river.points[at]) > 0.4 * largest);
        sites.map(|at| &river.points[..=at])
    });

    // Each camera hangs over the river and looks back up it, toward the hills that feed it.
    let position = |p: &RiverPoint| DVec3::new(p.place_m.x, p.level_m.into(), p.place_m.y);
    let profile = Profile::of(&world.ground);
    let scored = thinned(sites.collect()).map(|upstream| {
        let here = &upstream[upstream.len() - 1];
        let ahead = &upstream[upstream.len().saturating_sub(RIVER_POINTS_SEEN)..];
        let width_m = ahead.iter().map(|p| f64::from(p.width_m)).sum::<f64>() / ahead.len() as f64;
        let aim = ahead.iter().map(position).sum::<DVec3>() / ahead.len() as f64;
        let eye = position(here) + DVec3::Y * (EYE_M + 1.7 * width_m);
        let camera = Camera { pitch_degrees: -11.0, ..Camera::looking_at(eye, aim) };
        let in_view = |point: &&RiverPoint| {
            let point = position(point);
            let is_clear = |step| {
                let DVec3 { x, y, z } = eye.lerp(point, f64::from(step) / 6.0);
                y > world.ground.spline_at(x, z)
            };
            let size = DVec2::new(aspect, 1.0);
            camera.project(point, size).is_some_and(|at| at == at.clamp(DVec2::ZERO, size))
                && (1..6).all(is_clear)
        };
        let shown =
            ahead.iter().filter(|point| size(point) > 0.3 * size(here)).filter(in_view).count()
                as f64
                / RIVER_POINTS_SEEN as f64;
        let seen = Outlook::from(world, &profile, &camera, aspect);
        let river = 2.0 * shown + 0.6 * f64::from(size(here) / largest) - 2.0 * seen.water;
        (merit(&seen, &camera) + 6.0 * seen.heights.min(0.1) + river, camera)
    });
    Critic::new(world, aspect).pick(scored.collect())
}

fn paces() -> impl Iterator<Item = f64> {
    (-PACES..=PACES).map(|pace| f64::from(pace) * PACE_M)
}

fn dry_sites(world: &World, side: u32) -> Vec<[f64; 2]> {
    lattice(world, side).filter(|&[x, z]| world.water_at(x, z).is_none()).collect()
}

fn sort_by_height(world: &World, sites: &mut [[f64; 2]]) {
    let height_m = |&[x, z]: &[f64; 2]| world.height_at(x, z);
    sites.sort_by(|a, b| height_m(a).total_cmp(&height_m(b)));
}

fn thinned<T>(sites: Vec<T>) -> impl Iterator<Item = T> {
    let stride = sites.len().div_ceil(MOST_SITES).max(1);
    sites.into_iter().step_by(stride)
}

/// A full turn of cameras above each of a fair share of the sites.
fn turning(
    world: &World,
    sites: Vec<[f64; 2]>,
    above_m: f64,
    pitch_degrees: f64,
) -> impl Iterator<Item = Camera> {
    thinned(sites).flat_map(move |[x, z]| {
        let position = DVec3::new(x, world.top_at(x, z) + above_m, z);
        (0..12).map(move |turn| Camera::new(position, f64::from(turn) * 30.0, pitch_degrees))
    })
}

/// Rates a camera by the land alone: its depth, skyline and light, and what this view is `after`.
fn rater(world: &World, aspect: f64, after: impl Fn(&Outlook) -> f64) -> impl Fn(&Camera) -> f64 {
    let profile = Profile::of(&world.ground);
    move |camera| {
        let seen = Outlook::from(world, &profile, camera, aspect);
        merit(&seen, camera) + after(&seen)
    }
}

/// What makes any picture good.
fn merit(seen: &Outlook, camera: &Camera) -> f64 {
    let faults = 2.0 * seen.blocked + 0.6 * seen.empty + 2.5 * (seen.shaded - 0.2).max(0.0);
    seen.depth() + 3.0 * seen.skyline - faults + 0.7 * side_light(camera.yaw_degrees)
}
