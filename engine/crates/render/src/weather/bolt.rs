//! The shape of a bolt of lightning: a crooked trunk from cloud to ground, with forks that die out.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};
use landloom_base::scramble;

use crate::uniforms::block;

/// As in `bolt.wgsl`; the layout test holds them together.
pub const MOST_LIMBS: usize = 384;
/// The trunk is halved this many times, and each rank of forks once less.
const TRUNK_HALVINGS: u32 = 6;
/// How far a limb's middle strays, as a share of its length.
const CROOKEDNESS: f32 = 0.2;
/// How many forks leave the trunk, and each of those.
const FORKS: [u32; 2] = [5, 2];

block! {
    /// Its twin, which documents each field, is in `shaders/render/weather/bolt.wgsl`.
    Bolt {
        foot_m: Vec3, height_m: f32,
        ends: [Vec4; 2 * MOST_LIMBS],
    }
}

impl Bolt {
    /// The bolt of a seed, and how many limbs it has.
    pub fn grown(seed: u32, foot_m: Vec3, height_m: f32) -> (Self, u32) {
        let limbs = limbs(seed);
        let mut ends = [Vec4::ZERO; 2 * MOST_LIMBS];
        ends[..2 * limbs.len()].copy_from_slice(limbs.as_flattened());
        (Self { foot_m, height_m, ends }, limbs.len() as u32)
    }
}

/// Each limb's ends, in heights from the foot, with its strength at each. The trunk comes first.
fn limbs(seed: u32) -> Vec<[Vec4; 2]> {
    let mut growth = Growth { dice: seed, limbs: Vec::new() };
    let top = Vec3::Y + 0.25 * growth.sideways();
    growth.channel(top.extend(1.0), Vec4::W, 0);
    growth.limbs
}

struct Growth {
    dice: u32,
    limbs: Vec<[Vec4; 2]>,
}

impl Growth {
    /// From 0 to just under 1.
    fn share(&mut self) -> f32 {
        self.dice = scramble(self.dice.wrapping_add(0x9e37_79b9));
        (self.dice >> 8) as f32 / (1 << 24) as f32
    }

    fn sideways(&mut self) -> Vec3 {
        let heading = Vec2::from_angle(TAU * self.share());
        Vec3::new(heading.x, 0.0, heading.y)
    }

    fn channel(&mut self, start: Vec4, end: Vec4, rank: usize) {
        let first = self.limbs.len();
        self.crooked(start, end, TRUNK_HALVINGS - rank as u32);
        let count = self.limbs.len() - first;
        for _ in 0..FORKS.get(rank).copied().unwrap_or(0) {
            let at = first + (count as f32 * (0.1 + 0.55 * self.share())) as usize;
            let root = self.limbs[at][0];
            let reach = (root.y - end.y) * (0.35 + 0.4 * self.share());
            let heading = self.sideways() * (0.5 + 0.5 * self.share()) - Vec3::Y;
            let tip = root.truncate() + reach * heading;
            self.channel(root.with_w(root.w * 0.36), tip.extend(root.w * 0.03), rank + 1);
        }
    }

    fn crooked(&mut self, start: Vec4, end: Vec4, halvings: u32) {
        if halvings == 0 {
            return self.limbs.push([start, end]);
        }
        let stray = CROOKEDNESS * start.truncate().distance(end.truncate());
        let along = 0.35 + 0.3 * self.share();
        let middle = start.lerp(end, along) + (self.sideways() * stray * self.share()).extend(0.0);
        self.crooked(start, middle, halvings - 1);
        self.crooked(middle, end, halvings - 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::uniforms::assert_twins;

    #[test]
    fn the_block_is_laid_out_as_its_twin() {
        assert_twins("render/weather/bolt.wgsl", "Bolt", Bolt::FIELDS, size_of::<Bolt>());
    }

    #[test]
    fn a_bolt_is_one_tree_that_touches_the_ground_only_at_its_foot() {
        for seed in (0..20).chain([u32::MAX]) {
            let limbs = limbs(seed);
            assert!(limbs.len() <= MOST_LIMBS && limbs[0][0].y == 1.0);
            for (index, [start, _]) in limbs.iter().enumerate().skip(1) {
                let mut earlier = limbs[..index].iter().flatten();
                assert!(earlier.any(|end| end.truncate() == start.truncate()), "{seed} {index}");
            }
            let grounded: Vec<_> = limbs.iter().flatten().filter(|end| end.y <= 0.0).collect();
            assert_eq!(grounded, [&Vec4::W]);
            assert_ne!(limbs, super::limbs(seed ^ 1));
        }
    }
}
