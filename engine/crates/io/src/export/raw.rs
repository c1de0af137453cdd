//! The raw export: the world's grids as they are, for scripts and other tools.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use landloom_base::Layout;
use landloom_terraces::TerraceMesher;
use landloom_world::{Biome, Climate, Cover, Waters, World};
use serde_json::{Value, json};

use super::ExportError;
use super::batch::Batch;
use super::features::features;
use super::{instances, terraces, veins};

/// The grids that a partial world lacks.
const LATER_GRIDS: [&str; 5] = ["filled.r32", "flow.r32", "water.r32", "heat.r32", "moisture.r32"];

type Pick = fn(&Cover, (usize, usize)) -> u8;

/// The cover's grids, which a partial world lacks too.
const COVER_GRIDS: [(&str, Pick); 6] = [
    ("biome.u8", |cover, at| cover.biome[at]),
    ("ground.u8", |cover, at| cover.shares[at][0][0]),
    ("water_mask.u8", |cover, at| cover.water[at]),
    ("obstacle_mask.u8", |cover, at| cover.obstacle[at]),
    ("foliage.u8", |cover, at| cover.foliage[at]),
    ("trees.u8", |cover, at| cover.trees[at]),
];

/// Writes a world's grids, its trees and `world.json` into a folder, and returns their paths.
///
/// No file of an earlier export is replaced until all the new ones are safely on the disk.
pub fn export_raw(world: &World, folder: &Path) -> Result<Vec<PathBuf>, ExportError> {
    let layout = world.ground.layout;
    let mut batch = Batch::default();
    let mut add = |name: &str, sample: &dyn Fn(usize, usize) -> f32| {
        batch.add(&folder.join(name), |file| write_grid(file, layout, sample))
    };
    add("height.r32", &|x, z| world.ground.height_m[(x, z)])?;
    if let Some(drainage) = &world.drainage {
        add("filled.r32", &|x, z| drainage.filled_m[(x, z)])?;
        add("flow.r32", &|x, z| drainage.flow[(x, z)] as f32)?;
        add("water.r32", &|x, z| drainage.water_m[(x, z)].max(river_m(world, (x, z))))?;
    }
    let place_m = |x: usize, z: usize| layout.world_from_grid([x as f64, z as f64]);
    if let Some(climate) = &world.climate {
        let read = |at: fn(&Climate, f64, f64) -> f32| {
            move |x, z| {
                let [x_m, z_m] = place_m(x, z);
                at(climate, x_m, z_m)
            }
        };
        add("heat.r32", &read(Climate::heat_at))?;
        add("moisture.r32", &read(Climate::moisture_at))?;
    }
    if let Some(cover) = &world.cover {
        for (name, pick) in COVER_GRIDS {
            batch.add(&folder.join(name), |file| {
                (0..layout.height).try_for_each(|z| {
                    let places_m = (0..layout.width).map(|x| place_m(x, z));
                    let row = places_m.map(|[x_m, z_m]| pick(cover, cover.nearest(x_m, z_m)));
                    file.write_all(&row.collect::<Vec<u8>>())
                })
            })?;
        }
    }
    if let Some((land, mesher)) = world.ground.terraces.as_ref().zip(TerraceMesher::new(world)) {
        let data = terraces::data(land, &mesher);
        batch.add(&folder.join(terraces::MESH_FILE), |file| terraces::write_mesh(&mesher, file))?;
        batch.add(&folder.join(terraces::DATA_FILE), |file| writeln!(file, "{data}"))?;
    }
    if world.resources.is_some() {
        batch.add(&folder.join(veins::FILE), |file| veins::write(world, file))?;
    }
    batch.add(&folder.join("features.json"), |file| writeln!(file, "{}", features(world)))?;
    batch.add(&folder.join(instances::FILE), |file| instances::write(world, file))?;
    batch.add(&folder.join("world.json"), |file| writeln!(file, "{:#}", description(world)))?;
    let written = batch.commit()?;

    // A grid left from another world would be taken for this one's.
    let later = LATER_GRIDS.into_iter().chain(COVER_GRIDS.map(|(name, _)| name));
    for path in later
        .chain([terraces::MESH_FILE, terraces::DATA_FILE, veins::FILE])
        .map(|name| folder.join(name))
    {
        if !written.contains(&path) && path.is_file() {
            std::fs::remove_file(&path).map_err(ExportError::at(&path))?;
        }
    }
    Ok(written)
}

/// The surface of a river over a sample, or NaN. The grid has no channels, so the river is raised
/// onto it.
fn river_m(world: &World, sample: (usize, usize)) -> f32 {
    let layout = &world.ground.layout;
    let is_near =
        |waters: &Waters| f64::from(waters.distances.river_m[sample]) < layout.spacing_m[0];
    let is_dry = world.drainage.as_ref().is_some_and(|drainage| drainage.water_m[sample].is_nan());
    if !is_dry || !world.waters.as_deref().is_some_and(is_near) {
        return f32::NAN;
    }
    let [x_m, z_m] = layout.world_from_grid([sample.0 as f64, sample.1 as f64]);
    let ground_m = world.ground.height_m[sample];
    world.water_at(x_m, z_m).map_or(f32::NAN, |level_m| ground_m.max(level_m as f32))
}

fn write_grid(
    file: &mut dyn Write,
    layout: Layout,
    sample: &dyn Fn(usize, usize) -> f32,
) -> io::Result<()> {
    let mut row = vec![[0; 4]; layout.width];
    (0..layout.height).try_for_each(|z| {
        for (x, bytes) in row.iter_mut().enumerate() {
            *bytes = sample(x, z).to_le_bytes();
        }
        file.write_all(row.as_flattened())
    })
}

fn description(world: &World) -> Value {
    let (ground, cover) = (&world.ground, world.cover.as_deref());
    let describe = |biome: &Biome| {
        let [parent, name] = biome.titles();
        json!({ "macro": parent, "name": name, "row": biome.name })
    };
    let biomes: Vec<_> = cover.iter().flat_map(|cover| &cover.biomes).map(describe).collect();
    json!({
        "width": ground.layout.width,
        "height": ground.layout.height,
        "spacing_m": ground.layout.spacing_m,
        "sea_level_m": ground.sea_level_m,
        "min_m": ground.min_m,
        "max_m": ground.max_m,
        "biomes": biomes,
        "grounds": cover.map_or(&[][..], |cover| &cover.grounds),
        "instances_share": instances::share(world),
        "georeference": world.georeference.as_ref().map(|place| json!({
            "epsg": place.epsg,
            "degrees": place.degrees,
            "north_west": place.north_west,
            "south_east": place.south_east,
        })),
    })
}
