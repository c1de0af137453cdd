//! The views from on or near the ground. Each tries many sites and headings and keeps the best.

use glam::{DVec2, DVec3};
use landloom_world::{RiverPoint, World};

use super::outlook::Outlook;
use super::panorama::{Panorama, REACH_M, foreground};
use super::{lattice, side_light};
use crate::Camera;
use crate::land::profile::Profile;

pub const EYE_M: f64 = 1.7;
const MOST_SITES: usize = 240;
/// The most that plants and rocks add to a picture's merit, by framing it and furnishing it.
const FRAMING: f64 = 0.7;
/// The paces by which a camera at eye height seeks a better foreground.
const PACE_M: f64 = 22.0;
/// Plants are looked at from no more places than this.
const MOST_PANORAMAS: usize = 49;
/// About five meanders.
const RIVER_POINTS_SEEN: usize = 90;

pub fn vista(world: &World, aspect: f64) -> Option<Camera> {
    let profile = Profile::of(&world.ground);
    let above_m = EYE_M + f64::from(profile.size_m) / 75.0;
    let mut sites = dry_sites(world);
    sort_by_height(world, &mut sites);
    let cameras = turning(world, sites.split_off(sites.len() * 2 / 3), above_m, -6.0);
    best(world, aspect, cameras, |seen| {
        12.0 * seen.heights.min(0.07) + 2.0 * seen.water.min(0.08) - 2.0 * seen.near()
    })
}

pub fn ground(world: &World, aspect: f64) -> Option<Camera> {
    let mut sites = dry_sites(world);
    let slope = |&[x, z]: &[f64; 2]| world.slope_degrees_at(x, z);
    sites.sort_by(|a, b| slope(a).total_cmp(&slope(b)));
    sites.truncate(sites.len().div_ceil(3));
    // The gentle ground on a crest has no foreground.
    sort_by_height(world, &mut sites);
    sites.truncate((sites.len() * 3).div_ceil(4));
    // Woods and mires are dark underfoot, so the more open half is kept.
    let gloom =
        |&[x, z]: &[f64; 2]| world.cover_at(x, z).map_or(0.0, |cover| cover.trees + cover.obstacle);
    if world.cover.is_some() {
        sites.sort_by(|a, b| gloom(a).total_cmp(&gloom(b)));
        sites.truncate(sites.len().div_ceil(2));
    }
    // Where the ground falls away, none of it is seen close up.
    let has_foreground = |camera: &Camera| {
        let ahead = camera.position + 12.0 * camera.forward();
        ahead.y - world.height_at(ahead.x, ahead.z) < 1.5 * EYE_M
    };
    let mut cameras: Vec<_> = turning(world, sites, EYE_M, -3.0).collect();
    if cameras.iter().any(has_foreground) {
        cameras.retain(has_foreground);
    }
    let after = |seen: &Outlook| 10.0 * seen.heights.min(0.1) - 6.0 * (seen.water - 0.08).max(0.0);
    let found = best(world, aspect, cameras.into_iter(), after)?;
    if world.scatter.is_none() {
        return Some(found);
    }
    // A few paces change the foreground, and leave the distance as it is.
    let paced = (0..49).filter_map(|index| {
        let [east_m, south_m] = [index % 7, index / 7].map(|pace| f64::from(pace - 3) * PACE_M);
        let [x, z] = [found.position.x + east_m, found.position.z + south_m];
        let position = DVec3::new(x, world.height_at(x, z) + EYE_M, z);
        let is_dry = world.ground.layout.contains([x, z]) && world.water_at(x, z).is_none();
        is_dry.then_some(Camera { position, ..found })
    });
    best(world, aspect, paced.filter(has_foreground), after).or(Some(found))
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
    let above_m = EYE_M + f64::from(profile.size_m) / 2000.0;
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
    best(world, aspect, cameras.into_iter(), |seen| {
        8.0 * seen.heights.min(0.08) - 2.5 * (seen.water - 0.35).abs()
    })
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
    best_among_plants(world, scored.collect())
}

fn dry_sites(world: &World) -> Vec<[f64; 2]> {
    lattice(world, 64).filter(|&[x, z]| world.water_at(x, z).is_none()).collect()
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

/// The camera with the best mix of depth, skyline, light and what this view is `after`.
fn best(
    world: &World,
    aspect: f64,
    cameras: impl Iterator<Item = Camera>,
    after: impl Fn(&Outlook) -> f64,
) -> Option<Camera> {
    let profile = Profile::of(&world.ground);
    let scored = cameras.map(|camera| {
        let seen = Outlook::from(world, &profile, &camera, aspect);
        (merit(&seen, &camera) + after(&seen), camera)
    });
    best_among_plants(world, scored.collect())
}

/// The best camera, once the trees and rocks that hide or frame each picture are counted.
fn best_among_plants(world: &World, mut scored: Vec<(f64, Camera)>) -> Option<Camera> {
    scored.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut seen, mut best) = (Vec::<(DVec3, Panorama)>::new(), None::<(f64, Camera)>);
    for (score, camera) in scored.into_iter().rev() {
        if best.is_some_and(|(most, _)| most >= score + FRAMING) {
            break;
        }
        let known = seen.iter().position(|(eye, _)| *eye == camera.position);
        if known.is_none() && seen.len() < MOST_PANORAMAS {
            seen.push((camera.position, Panorama::at(world, camera.position)));
        } else if known.is_none() {
            continue;
        }
        let (around, yaw) = (&seen[known.unwrap_or(seen.len() - 1)].1, camera.yaw_degrees);
        let hidden = around.mean(yaw, 20.0, |clear_m| (1.0 - clear_m / REACH_M).min(1.0).sqrt());
        let faults = 3.0 * around.crowding(yaw) + 2.0 * hidden + 0.4 * around.shade();
        let framing = around.framing(yaw, REACH_M) + around.framing(yaw, REACH_M / 3.0);
        let score = score + FRAMING * (framing + foreground(world, &camera)) / 3.0 - faults;
        if best.is_none_or(|(most, _)| score > most) {
            best = Some((score, camera));
        }
    }
    best.map(|(_, camera)| camera)
}

/// What makes any picture good.
fn merit(seen: &Outlook, camera: &Camera) -> f64 {
    let faults = 2.0 * seen.blocked + 0.6 * seen.empty + 2.5 * (seen.shaded - 0.2).max(0.0);
    seen.depth() + 3.0 * seen.skyline - faults + 0.7 * side_light(camera.yaw_degrees)
}
