//! The rules of the resources, and the caves' networks. Caves' shapes are made again from those.

use std::sync::Arc;

use glam::DVec3;
use landloom_world::{Cave, CaveKind, CaveNode, PlaceId, Resources, Underground, World};

use super::entries::{Reader, Writer};
use super::record::{choice, table};
use crate::PackError;
use crate::error::require;

const RESOURCES: &str = "world/resources/table";
const UNDERGROUND: &str = "world/underground/table";

/// Far more than any recipe gives. They bound the work of shaping the caves.
const MOST_CAVES: usize = 8192;
const MOST_PASSAGES: usize = 2048;
const MOST_PASSAGES_IN_ALL: usize = 400_000;
const LONGEST_M: f64 = 500.0;
const WIDEST_M: f32 = 80.0;

choice!(CaveKind => Caverns, LavaTubes, CrystalCaves, SubterraneanRiver, FungalGroves, MineShafts, Sewers);
table!(Node { floor_m: [f64; 3], width_m: f32, height_m: f32, water_depth_m: f32 });
table!(Network {
    id: [u32; 2],
    name: String,
    kind: CaveKind,
    nodes: Vec<Node>,
    passages: Vec<[u32; 2]>,
    resource: Option<String>,
});

pub fn write(world: &World, out: &mut Writer) {
    world.resources.iter().for_each(|resources| out.table(RESOURCES, &resources.to_bytes()));
    if let Some(underground) = &world.underground {
        out.table(UNDERGROUND, &Vec::from_iter(underground.caves().iter().map(Network::of)));
    }
}

/// Adds both stages to a world that has its finished surface, its cover and its climate.
pub fn read(reader: &Reader, world: &mut World) -> Result<(), PackError> {
    world.resources = reader.stage(RESOURCES, |bytes: Vec<u8>| {
        let fits = world.cover.is_some() && world.climate.is_some();
        require(fits, RESOURCES, "does not fit the pack's cover and climate")?;
        let resources = Resources::from_bytes(reader.key(RESOURCES), &bytes).map(Arc::new);
        resources.ok_or_else(|| PackError::entry(RESOURCES, "gives rules that no recipe can"))
    })?;
    world.underground = reader.stage(UNDERGROUND, |networks: Vec<Network>| {
        let caves: Vec<_> = networks.into_iter().map(Network::into_cave).collect();
        check(&caves, world)?;
        Ok(Arc::new(Underground::new(reader.key(UNDERGROUND), world, caves)))
    })?;
    Ok(())
}

fn check(caves: &[Cave], world: &World) -> Result<(), PackError> {
    let passages: usize = caves.iter().map(|cave| cave.passages.len()).sum();
    let is_small = caves.len() <= MOST_CAVES
        && passages <= MOST_PASSAGES_IN_ALL
        && caves.iter().all(|cave| cave.passages.len().max(cave.nodes.len()) <= MOST_PASSAGES);
    require(is_small, UNDERGROUND, "is oversized: it has too many passages")?;
    for (index, cave) in caves.iter().enumerate() {
        let fault = |what: &str| format!("gives cave {index} {what}");
        let is_possible =
            |CaveNode { floor_m, width_m, height_m, water_depth_m, .. }: &CaveNode| {
                world.ground.layout.contains([floor_m.x, floor_m.z])
                    && floor_m.y.abs() < 1e6
                    && [width_m, height_m].iter().all(|size_m| (0.5..=WIDEST_M).contains(*size_m))
                    && (0.0..=WIDEST_M).contains(water_depth_m)
            };
        require(cave.nodes.len() >= 2, UNDERGROUND, &fault("no entrance"))?;
        require(cave.nodes.iter().all(is_possible), UNDERGROUND, &fault("an impossible node"))?;
        let joins = |ends: &[u32; 2]| match ends.map(|end| cave.nodes.get(end as usize)) {
            [Some(a), Some(b)] => a.floor_m.distance(b.floor_m) <= LONGEST_M,
            _ => false,
        };
        require(cave.passages.iter().all(joins), UNDERGROUND, &fault("an impossible passage"))?;
    }
    Ok(())
}

impl Network {
    fn of(cave: &Cave) -> Self {
        let node = |&CaveNode { floor_m, width_m, height_m, water_depth_m, .. }: &CaveNode| Node {
            floor_m: floor_m.into(),
            width_m,
            height_m,
            water_depth_m,
        };
        Self {
            id: [cave.id.0 as u32, (cave.id.0 >> 32) as u32],
            name: cave.name.clone(),
            kind: cave.kind,
            nodes: cave.nodes.iter().map(node).collect(),
            passages: cave.passages.clone(),
            resource: cave.resource.clone(),
        }
    }

    fn into_cave(self) -> Cave {
        let node = |stored: Node| {
            let mut node = CaveNode::default();
            (node.floor_m, node.water_depth_m) =
                (DVec3::from(stored.floor_m), stored.water_depth_m);
            (node.width_m, node.height_m) = (stored.width_m, stored.height_m);
            node
        };
        let mut cave = Cave::default();
        cave.id = PlaceId(u64::from(self.id[1]) << 32 | u64::from(self.id[0]));
        (cave.name, cave.kind, cave.resource) = (self.name, self.kind, self.resource);
        (cave.nodes, cave.passages) = (self.nodes.into_iter().map(node).collect(), self.passages);
        cave
    }
}
