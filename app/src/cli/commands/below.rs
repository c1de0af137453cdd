//! What lies under a point, for `landloom query`.

use landloom_engine::Column;
use landloom_engine::internal::chart::Hollow;
use landloom_engine::recipe::{row_label, row_name};
use serde_json::{Value, json};

use super::short;
use crate::cli::output::table;
use crate::panels::underground;

/// Adds the column to a point's JSON. With no column, its lists are empty.
pub fn add_to(point: &mut Value, column: Option<&Column>, caves: &[Hollow]) {
    let layers = column.iter().flat_map(|column| &column.layers).map(|it| {
        json!({
            "band": it.band.name(),
            "top_m": it.top_m,
            "bottom_m": it.bottom_m,
            "material": it.material.name,
            "class": it.material.class.name(),
            "density_kg_per_m3": it.density_kg_per_m3.round(),
            "rarity": short(it.rarity),
        })
    });
    let veins = column.iter().flat_map(|column| &column.veins).map(|it| {
        json!({
            "id": it.vein.id.0,
            "resource": it.vein.resource.name,
            "class": it.vein.resource.class.name(),
            "centre": it.vein.centre_m.to_array(),
            "radius_m": it.vein.radius_m,
            "richness": short(it.vein.richness),
            "top_m": it.top_m,
            "bottom_m": it.bottom_m,
            "grade": short(it.grade),
        })
    });
    let aquifers = column.iter().flat_map(|column| &column.aquifers).map(|it| {
        json!({
            "water": it.water.name,
            "depth_m": it.depth_m,
            "thickness_m": it.thickness_m,
            "saturation": short(it.saturation),
        })
    });
    let caves = caves.iter().map(|Hollow { cave, depths_m: [top_m, bottom_m] }| {
        json!({
            "id": cave.id.0,
            "name": cave.name,
            "kind": row_name(underground::describe(cave.kind).1),
            "top_m": top_m.max(0.0),
            "bottom_m": bottom_m,
        })
    });
    point["caves"] = caves.collect();
    point["layers"] = layers.collect();
    point["veins"] = veins.collect();
    point["aquifers"] = aquifers.collect();
    point["water_table_m"] = column.map(|column| column.water_table_m).into();
    point["cell"] = json!(column.map(|column| [column.cell.q, column.cell.r]));
}

/// The column as a table, from the top down.
pub fn describe(column: &Column, caves: &[Hollow]) -> String {
    let layers = column
        .layers
        .iter()
        .map(|it| ([it.top_m, it.bottom_m], it.material, it.band.name().replace('_', " ")));
    let veins = column.veins.iter().map(|it| {
        ([it.top_m, it.bottom_m], it.vein.resource, format!("vein, grade {:.2}", it.grade))
    });
    let aquifers = column.aquifers.iter().map(|it| {
        let note = format!("aquifer, saturation {:.2}", it.saturation);
        ([it.depth_m, it.depth_m + it.thickness_m], it.water, note)
    });
    let found = layers.chain(veins).chain(aquifers).map(|it| (it.0, row_label(&it.1.name), it.2));
    let caves = caves.iter().map(|it| (it.depths_m, it.cave.name.clone(), "passage".to_owned()));
    let mut all: Vec<_> = found.chain(caves).collect();
    all.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
    let rows = all.into_iter().map(|([top_m, bottom_m], name, note)| {
        [format!("  {top_m:.2}"), format!("{bottom_m:.2}"), name, note]
    });
    table([["  TOP_M", "BOTTOM_M", "FOUND", "AS"].map(str::to_owned)].into_iter().chain(rows))
}
