//! Rivers, lakes and the distances to them.

use glam::DVec2;
use landloom_base::Layout;
use landloom_world::{Distances, Lake, River, RiverEnd, RiverPoint, Waters};

use super::entries::{Reader, Writer, check_index, together};
use super::grids::Filter::{Gradient, Plain};
use super::record::{Record, Taken, UNKNOWN_CHOICE, record, table};
use crate::PackError;
use crate::error::require;

pub const TABLE: &str = "world/waters/table";
const SHORE: &str = "world/waters/shore_m";
const SHORE_LEVEL: &str = "world/waters/shore_level_m";
const RIVER: &str = "world/waters/river_m";
const DRY_BED: &str = "world/waters/dry_bed_m";

record!(RiverPoint = RiverPoint::default() => place_m, level_m, width_m, depth_m, wet,
    discharge_m3_per_s, speed_m_per_s, bank_m, reach_m, hold);
record!(River = River::new(Vec::new(), None, RiverEnd::Sea) => points, source_lake, end);
record!(Lake = Lake::default() => level_m, depth_m, area_m2, deepest_m, outlet_m, outline_m);
table!(Table { carve_limit_m: f32, rivers: Vec<River>, lakes: Vec<Lake> });

impl Record for RiverEnd {
    fn put(&self, out: &mut Vec<u8>) {
        let (kind, index) = match *self {
            Self::Sea => (0, 0),
            Self::Lake(index) => (1, index),
            Self::River(index) => (2, index),
            Self::Edge => (3, 0),
            Self::Dry => (4, 0),
            _ => (u8::MAX, 0),
        };
        kind.put(out);
        index.put(out);
    }

    fn take(bytes: &mut &[u8]) -> Taken<Self> {
        let (kind, index) = (u8::take(bytes)?, usize::take(bytes)?);
        let ends = [Self::Sea, Self::Lake(index), Self::River(index), Self::Edge, Self::Dry];
        ends.get(usize::from(kind)).copied().ok_or(UNKNOWN_CHOICE)
    }
}

pub fn write<'a>(waters: &'a Waters, out: &mut Writer<'a>) {
    let (rivers, lakes) = (waters.rivers.clone(), waters.lakes.clone());
    out.table(TABLE, &Table { carve_limit_m: waters.carve_limit_m, rivers, lakes });
    out.grid(SHORE, &waters.distances.shore_m, Gradient);
    out.grid(SHORE_LEVEL, &waters.distances.shore_level_m, Plain);
    out.grid(RIVER, &waters.distances.river_m, Gradient);
    out.grid(DRY_BED, &waters.distances.dry_bed_m, Gradient);
}

pub fn read(reader: &Reader, table: Table, layout: &Layout) -> Result<Waters, PackError> {
    check(&table, layout)?;
    together! {
        shore_m = reader.floats(SHORE, layout),
        shore_level_m = reader.floats(SHORE_LEVEL, layout),
        river_m = reader.floats(RIVER, layout),
        dry_bed_m = reader.floats(DRY_BED, layout),
    }
    let distances = Distances::new([shore_m, shore_level_m, river_m, dry_bed_m]);
    let Table { carve_limit_m, rivers, lakes } = table;
    Ok(Waters::new(reader.key(TABLE), *layout, rivers, lakes, distances, carve_limit_m))
}

fn check(Table { carve_limit_m, rivers, lakes }: &Table, layout: &Layout) -> Result<(), PackError> {
    require(*carve_limit_m >= 0.0, TABLE, "gives a negative limit to carving")?;
    // A smoothed course may swing a little way past the edge.
    let size_m = DVec2::from(layout.size_m());
    let is_near = |place_m: DVec2| place_m.abs().cmple(size_m / 2.0 + size_m.max_element()).all();
    for (index, river) in rivers.iter().enumerate() {
        let fault = |what: &str| format!("gives river {index} {what}");
        require(river.points.len() >= 2, TABLE, &fault("fewer than two points"))?;
        let is_joined = river.source_lake.is_none_or(|lake| lake < lakes.len())
            && match river.end {
                RiverEnd::Lake(lake) => lake < lakes.len(),
                RiverEnd::River(other) => other < index,
                _ => true,
            };
        require(is_joined, TABLE, &fault("a lake or a river that is not there"))?;
        let is_sound = |p: &RiverPoint| {
            let is_length = |length_m: f32| (0.0..=1e7).contains(&length_m);
            is_near(p.place_m)
                && [p.width_m, p.reach_m].iter().all(|&it| it >= 1e-6 && is_length(it))
                && [p.depth_m, p.bank_m].into_iter().all(is_length)
                && [p.wet, p.hold].iter().all(|share| (0.0..=1.001).contains(share))
        };
        require(river.points.iter().all(is_sound), TABLE, &fault("an impossible place or shape"))?;
    }
    for (index, lake) in lakes.iter().enumerate() {
        let mut places = lake.outline_m.iter().chain([&lake.deepest_m, &lake.outlet_m]).copied();
        require(places.all(is_near), TABLE, &format!("puts lake {index} off the world"))?;
    }
    let segments = rivers.iter().flat_map(|river| river.points.windows(2)).map(|pair| {
        let [a, b] = [0, 1].map(|end| pair[end].width_m / 2.0 + pair[end].reach_m);
        ([pair[0].place_m, pair[1].place_m], a.max(b).into())
    });
    check_index(TABLE, layout, segments)
}
