//! A seeded rock: a ball cut by planes, with worn edges and a lumpy skin.

use glam::{IVec3, Vec3};
use landloom_base::scramble;

use super::cube::{Lattice, SIDES};
use crate::{Bounds, Displaced, Shape, Writer};

const CUTS: usize = 16;

/// How near the middle of the unit ball a cut comes, at the least and the most.
const CUT_DEPTHS: [f32; 2] = [0.5, 0.8];

/// The lumps' frequencies on the unit ball, and their heights at full roughness.
const OCTAVES: [(f32, f32); 3] = [(1.7, 0.16), (4.1, 0.07), (9.3, 0.03)];

/// A boulder about the origin. The same seed gives the same rock at every detail level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rock {
    size_m: Vec3,
    seed: u32,
    roughness: f32,
    wear: f32,
    is_faceted: bool,
}

impl Rock {
    /// A rock that measures about `size_m` along each axis.
    pub fn new(size_m: Vec3, seed: u32) -> Self {
        Self { size_m, seed, roughness: 0.4, wear: 0.2, is_faceted: false }
    }

    /// Sets how lumpy it is, from 0 to 1. It starts at 0.4.
    #[must_use]
    pub fn roughness(self, roughness: f32) -> Self {
        Self { roughness, ..self }
    }

    /// Sets how round its edges are, from 0 (freshly split) to 1 (a pebble). It starts at 0.2.
    #[must_use]
    pub fn wear(self, wear: f32) -> Self {
        Self { wear, ..self }
    }

    /// Makes it of flat facets, which suits slabs and spires and takes far fewer triangles.
    #[must_use]
    pub fn faceted(self) -> Self {
        Self { is_faceted: true, ..self }
    }

    /// Each cut's normal, over its distance from the middle. They lie on a shaken spiral.
    fn cuts(&self) -> [Vec3; CUTS] {
        std::array::from_fn(|cut| {
            let random = |k| signed(scramble(scramble(self.seed) ^ (4 * cut as u32 + k)));
            let y = 1.0 - (2 * cut + 1) as f32 / CUTS as f32;
            let golden_angle = 2.399_963;
            let (sine, cosine) = libm::sincosf(cut as f32 * golden_angle + self.seed as u8 as f32);
            let level = (1.0 - y * y).sqrt();
            let shake = 0.4 * Vec3::new(random(0), random(1), random(2));
            let depth = CUT_DEPTHS[0] + (CUT_DEPTHS[1] - CUT_DEPTHS[0]) * random(3).abs();
            (Vec3::new(level * cosine, y, level * sine) + shake).normalize() / depth
        })
    }
}

impl Shape for Rock {
    fn write(&self, writer: &mut Writer) {
        let mut share =
            |name, value| (0.0..=1.0).contains(&value) || writer.refuse(name, value, "from 0 to 1");
        if !(share("a rock's roughness", self.roughness)
            && share("a rock's wear", self.wear)
            && self.size_m.to_array().iter().all(|&side| writer.positive("a rock's size_m", side)))
        {
            return;
        }
        let (cuts, blend) = (self.cuts(), 0.02 + 0.5 * self.wear);
        let scale = |direction: Vec3| {
            // The nearest cut wins, by a maximum that is rounded where two are within `blend`.
            let nearness = cuts.iter().fold(1.0_f32, |most, cut| {
                let overlap = (blend - (most - cut.dot(direction)).abs()).max(0.0);
                most.max(cut.dot(direction)) + overlap * overlap / (4.0 * blend)
            });
            let lumps = OCTAVES.iter().zip(1..).map(|(&(frequency, height), octave)| {
                height * noise(direction * frequency, scramble(self.seed).wrapping_add(octave))
            });
            (1.0 + self.roughness * lumps.sum::<f32>()) / nearness
        };
        let probe = Lattice { cells: 8 };
        let nodes =
            SIDES.iter().flat_map(|&side| probe.places().map(move |at| probe.node(side, at)));
        let directions = nodes.map(|node| (node.as_vec3() - 0.5 * probe.cells as f32).normalize());
        let extent = Bounds::around(directions.map(|direction| direction * scale(direction)));
        let solid = Displaced::new(self.size_m / extent.size_m(), scale);
        if self.is_faceted { solid.faceted() } else { solid }.write(writer);
    }
}

/// From -1 to 1.
fn signed(hash: u32) -> f32 {
    hash as i32 as f32 / i32::MAX as f32
}

/// Value noise, from -1 to 1.
fn noise(at: Vec3, seed: u32) -> f32 {
    // The offset keeps the lattice's planes off the rock's axes.
    let at = at + Vec3::new(0.37, 0.61, 0.23);
    let (cell, within) = (at.floor().as_ivec3(), at - at.floor());
    let eased = within * within * (3.0 - 2.0 * within);
    let corners = (0..8).map(|bits| IVec3::new(bits & 1, (bits >> 1) & 1, bits >> 2));
    let values = corners.map(|corner| {
        let hash = (cell + corner).to_array().iter().fold(seed, |h, &k| scramble(h ^ k as u32));
        signed(hash) * (1.0 - (corner.as_vec3() - eased).abs()).element_product()
    });
    values.sum()
}
