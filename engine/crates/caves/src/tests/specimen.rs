//! One network, laid out by hand, for the tests of this crate, the colliders and the renderer.

use std::sync::Arc;

use glam::DVec3;
use landloom_base::{Grid, Key, Layout};
use landloom_world::{Cave, CaveKind, CaveNode, Ground, PlaceId, Underground, World};

pub const KINDS: [CaveKind; 7] = [
    CaveKind::Caverns,
    CaveKind::LavaTubes,
    CaveKind::CrystalCaves,
    CaveKind::SubterraneanRiver,
    CaveKind::FungalGroves,
    CaveKind::MineShafts,
    CaveKind::Sewers,
];

/// It goes east down a steep entrance to a hall at node 3. From there one way climbs to a dead end
/// at node 7, and one falls to another at node 5.
pub fn cave(kind: CaveKind) -> Cave {
    let nodes = [
        ([0.0, 0.0, 0.0], 3.6, 3.0),
        ([16.0, -6.4, 1.0], 3.6, 3.0),
        ([26.0, -9.0, 7.0], 4.5, 3.6),
        ([40.0, -9.4, 6.0], 16.0, 8.0),
        ([52.0, -9.8, 4.0], 9.0, 6.0),
        ([62.0, -13.0, -4.0], 1.8, 2.2),
        ([41.0, -8.6, -7.0], 4.0, 3.4),
        ([44.0, -6.0, -16.0], 3.0, 2.6),
    ];
    let node = |(number, (floor_m, width_m, height_m)): (usize, ([f64; 3], f32, f32))| {
        let mut node = CaveNode::default();
        node.floor_m = DVec3::from(floor_m);
        (node.width_m, node.height_m) = match kind {
            CaveKind::MineShafts => (width_m.min(2.8), height_m.min(2.7)),
            CaveKind::Sewers => (width_m.min(3.6), height_m.min(3.0)),
            _ => (width_m, height_m),
        };
        let is_dry = matches!(kind, CaveKind::MineShafts | CaveKind::LavaTubes);
        node.water_depth_m = if (2..=4).contains(&number) && !is_dry { 0.6 } else { 0.0 };
        node
    };
    let mut cave = Cave::default();
    (cave.id, cave.kind) = (PlaceId(7).child("cave", kind as u64), kind);
    cave.nodes = nodes.into_iter().enumerate().map(node).collect();
    cave.passages = vec![[0, 1], [1, 2], [3, 2], [3, 4], [4, 5], [3, 6], [6, 7]];
    cave
}

/// A hillside that rises to the east and tilts to the south, or a plain over a sewer.
pub fn world_with(cave: Cave) -> World {
    let (layout, slope) =
        (Layout::new(101, 101, [4.0, 4.0]), f64::from(cave.kind != CaveKind::Sewers));
    let heights_m = Grid::from_fn(layout.width, layout.height, |column, row| {
        let [x_m, z_m] = layout.world_from_grid([column as f64, row as f64]);
        (slope * (0.25 * x_m + 0.1 * z_m)) as f32
    });
    let key = Key::builder("specimen").bytes(format!("{cave:?}").as_bytes()).finish();
    let mut world = World::new(Arc::new(Ground::new(key, layout, heights_m)));
    world.underground = Some(Arc::new(Underground::new(key, &world, vec![cave])));
    world
}
