//! The plants and rocks round an eye, as the distance to the nearest in each direction.

use glam::{DVec3, Vec3Swizzles};
use landloom_world::{InstanceClass, SizeLayer, World};

use crate::Camera;

const SECTORS: usize = 72;
const SECTOR_DEGREES: f64 = 360.0 / SECTORS as f64;
/// Nothing further off than this is looked at.
pub const REACH_M: f64 = 90.0;
/// Bushes and boulders matter only this near.
const UNDERGROWTH_M: f64 = 22.0;

/// An upright cylinder that stands for a plant or a rock.
pub struct Obstacle {
    base: DVec3,
    radius_m: f64,
    height_m: f64,
    kind: u16,
}

impl Obstacle {
    /// Those of one layer, round a place.
    pub fn near(world: &World, layer: SizeLayer, place: DVec3, reach_m: f64) -> Vec<Self> {
        let Some(scatter) = &world.scatter else { return Vec::new() };
        let found = world.instances_near(layer, place.x, place.z, reach_m).into_iter();
        let sized = found.map(|instance| {
            // Views do not move when a species is reshaped, so these are typical sizes.
            let [radius_m, height_m] = match scatter.kinds[usize::from(instance.kind)].class {
                InstanceClass::Tree => [3.0, 18.0],
                InstanceClass::LargeRock => [2.5, 4.0],
                _ => [1.0, 2.0],
            }
            .map(|size_m| size_m * f64::from(instance.scale));
            Self { base: instance.position, radius_m, height_m, kind: instance.kind }
        });
        sized.collect()
    }
}

/// From 0 to 1: how well flowers, ferns and tufts furnish the ground just before a camera.
pub fn foreground(world: &World, camera: &Camera) -> f64 {
    let (ahead, Some(scatter)) = (camera.position + 9.0 * camera.forward(), &world.scatter) else {
        return 0.0;
    };
    let found = world.instances_near(SizeLayer::Small, ahead.x, ahead.z, 5.0);
    let kinds = found.iter().map(|it| &scatter.kinds[usize::from(it.kind)]);
    (kinds.filter(|kind| kind.class == InstanceClass::SmallPlant).count() as f64 / 40.0).min(1.0)
}

pub struct Panorama {
    /// For each heading, the way to the side of the nearest obstacle, and its kind.
    sectors: [(f64, Option<u16>); SECTORS],
    /// For each heading, how many stand there, hidden or not.
    counts: [u32; SECTORS],
}

impl Panorama {
    pub fn at(world: &World, eye: DVec3) -> Self {
        let mut obstacles = Obstacle::near(world, SizeLayer::Large, eye, REACH_M);
        obstacles.extend(Obstacle::near(world, SizeLayer::Medium, eye, UNDERGROWTH_M));
        Self::among(&obstacles, eye)
    }

    pub fn among(obstacles: &[Obstacle], eye: DVec3) -> Self {
        let (mut sectors, mut counts) = ([(REACH_M, None); SECTORS], [0; SECTORS]);
        for obstacle in obstacles {
            let away_m = obstacle.base.xz().distance(eye.xz());
            let is_overlooked = obstacle.base.y + obstacle.height_m < eye.y - 0.1 * away_m;
            if away_m > REACH_M || is_overlooked {
                continue;
            }
            let middle = Camera::looking_at(eye, obstacle.base).yaw_degrees / SECTOR_DEGREES;
            let half = (obstacle.radius_m / away_m).min(1.0).asin().to_degrees() / SECTOR_DEGREES;
            counts[(middle.round() as i32).rem_euclid(SECTORS as i32) as usize] += 1;
            for sector in (middle - half).round() as i32..=(middle + half).round() as i32 {
                let nearest = &mut sectors[sector.rem_euclid(SECTORS as i32) as usize];
                if away_m - obstacle.radius_m < nearest.0 {
                    *nearest = (away_m - obstacle.radius_m, Some(obstacle.kind));
                }
            }
        }
        Self { sectors, counts }
    }

    /// The mean of `of(clear metres)` over the headings within `half_degrees` of one.
    pub fn mean(&self, yaw_degrees: f64, half_degrees: f64, of: impl Fn(f64) -> f64) -> f64 {
        let arc = self.arc(yaw_degrees, half_degrees);
        arc.clone().map(|(clear_m, _)| of(clear_m)).sum::<f64>() / arc.count() as f64
    }

    /// How many things stand within 25 degrees of a heading.
    pub fn count(&self, yaw_degrees: f64) -> u32 {
        let middle = (yaw_degrees / SECTOR_DEGREES).round() as i32;
        (middle - 5..=middle + 5)
            .map(|at| self.counts[at.rem_euclid(SECTORS as i32) as usize])
            .sum()
    }

    /// How many kinds of thing are seen in a picture.
    pub fn kinds(&self, yaw_degrees: f64) -> usize {
        let mut kinds: Vec<_> = self.arc(yaw_degrees, 35.0).filter_map(|(_, kind)| kind).collect();
        kinds.sort_unstable();
        kinds.dedup();
        kinds.len()
    }

    /// From 0 to 2: how far the eye is inside something, or has it in its face.
    pub fn crowding(&self, yaw_degrees: f64) -> f64 {
        let least = |half| self.arc(yaw_degrees, half).map(|s| s.0).fold(REACH_M, f64::min);
        (1.0 - least(180.0)).clamp(0.0, 1.0) + (1.0 - least(30.0) / 7.0).clamp(0.0, 1.0)
    }

    /// From 0 to 1: how well things stand to the sides of a picture, within `reach_m`.
    pub fn framing(&self, yaw_degrees: f64, reach_m: f64) -> f64 {
        let framed = |turn: f64| {
            let near = |clear_m: f64| (2.0 - 2.0 * clear_m / reach_m).clamp(0.0, 1.0);
            (2.0 * self.mean(yaw_degrees + turn, 10.0, near)).min(1.0)
        };
        let [left, right] = [-30.0, 30.0].map(framed);
        0.7 * left.max(right) + 0.3 * left.min(right)
    }

    /// From 0 to 1: how much of the usual sun they keep off the ground here.
    pub fn shade(&self) -> f64 {
        let sun_degrees = Camera::looking_at(DVec3::ZERO, super::usual_sun()).yaw_degrees;
        self.mean(sun_degrees, 15.0, |clear_m| (1.0 - clear_m / 60.0).max(0.0))
    }

    fn arc(
        &self,
        yaw_degrees: f64,
        half_degrees: f64,
    ) -> impl Iterator<Item = (f64, Option<u16>)> + Clone {
        let [middle, half] =
            [yaw_degrees, half_degrees].map(|d| (d / SECTOR_DEGREES).round() as i32);
        (middle - half..=middle + half)
            .map(|at| self.sectors[at.rem_euclid(SECTORS as i32) as usize])
    }
}
