//! Turns the world's instances, and a game's, into what the pool holds.

use glam::{DVec3, Quat, UVec2};
use landloom_base::scramble;
use landloom_world::World;

use super::Plant;
use super::blocks::Planted;
use super::reach::{ADDED, Plot};

/// One species of a stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Presence {
    /// Its place in the library.
    pub species: u16,
    /// Those of its smallest and its largest.
    pub scales: [f32; 2],
}

/// The plants of a stand.
#[derive(Default)]
pub struct Sown {
    pub plants: Vec<Planted>,
    pub present: Vec<Presence>,
}

const MOST_SCALE: f32 = 63.0;

struct Seedling {
    species: u16,
    model: u32,
    layer: u32,
    position: DVec3,
    rotation: Quat,
    scale: f32,
    rank: f32,
    random: u32,
    woods: f32,
}

impl Sown {
    /// `species` gives each of the scatter's kinds its place in the library, if it has one.
    pub fn of_plot(world: &World, plot: Plot, species: &[Option<u16>], variants: u32) -> Self {
        let (mut sown, ranks) = (Self::default(), plot.ranks());
        for tile in plot.tiles() {
            for instance in world.instances_in_tile(plot.size_layer(), tile, ranks.end) {
                let species = species.get(usize::from(instance.kind)).copied().flatten();
                if let Some(species) = species.filter(|_| instance.rank >= ranks.start) {
                    let seedling = Seedling {
                        species,
                        model: u32::from(species) * variants + instance.random % variants,
                        layer: plot.layer.into(),
                        position: instance.position,
                        rotation: instance.rotation(),
                        scale: instance.scale,
                        rank: instance.rank,
                        random: instance.random,
                        woods: instance.woods,
                    };
                    sown.add(world, seedling);
                }
            }
        }
        sown
    }

    /// Those of no known species, and those with a NaN in them, are left out.
    pub fn of_plants(world: &World, plants: &[Plant], names: &[String], variants: u32) -> Self {
        let mut sown = Self::default();
        for plant in plants.iter().filter(|plant| plant.is_sound()) {
            if let Some(species) = names.iter().position(|name| *name == plant.species) {
                let seedling = Seedling {
                    species: species as u16,
                    model: species as u32 * variants + plant.variant % variants,
                    layer: ADDED,
                    position: plant.position,
                    rotation: plant.tilt.normalize()
                        * Quat::from_rotation_y(plant.yaw_degrees.to_radians()),
                    scale: plant.scale,
                    rank: 0.0,
                    random: plant.variant,
                    woods: 0.0,
                };
                sown.add(world, seedling);
            }
        }
        sown
    }

    fn add(&mut self, world: &World, seedling: Seedling) {
        let Seedling { species, model, layer, position, rotation, rank, .. } = seedling;
        let scale = seedling.scale.min(MOST_SCALE);
        match self.present.iter_mut().find(|present| present.species == species) {
            Some(Presence { scales: [low, high], .. }) => {
                (*low, *high) = (low.min(scale), high.max(scale));
            }
            None => self.present.push(Presence { species, scales: [scale; 2] }),
        }
        let (x, z) = (position.x, position.z);
        let relief_m = world.height_at(x, z) - world.ground.spline_at(x, z);
        let woods = u32::from((seedling.woods * 255.0) as u8);
        let signed = |value: f32| u32::from((value.round() as i16).cast_unsigned());
        let [i, j, k, w] = rotation.to_array().map(|part| signed(part * 32767.0));
        self.plants.push(Planted {
            place_m: position.as_vec3(),
            measures: (scale * 1024.0).ceil() as u32 | signed(relief_m as f32 * 128.0) << 16,
            turn: UVec2::new(i | j << 16, k | w << 16),
            identity: model | layer << 14 | u32::from((rank * 65536.0) as u16) << 16,
            traits: scramble(seedling.random ^ 0x51ed) >> 8 | woods << 24,
        });
    }
}
