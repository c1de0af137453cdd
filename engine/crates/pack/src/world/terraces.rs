//! What terraced ground was cut from. Its borders and meshes are made again from that.

use std::sync::Arc;

use landloom_world::{Beach, Ground, TerracedLand};

use super::entries::{Reader, Writer};
use super::grids::Filter::Gradient;
use super::record::table;
use crate::PackError;
use crate::error::require;

const TABLE: &str = "world/terraces/table";
const SOURCE: &str = "world/terraces/source_m";

table!(Table { levels_m: Vec<f32>, beach: [f32; 3], anchor_spacing_m: f32 });

pub fn write<'a>(land: &'a TerracedLand, out: &mut Writer<'a>) {
    let (Beach { rise, wet, seabed_depth_m, .. }, levels_m) =
        (land.beach, land.levels_m().to_vec());
    let (beach, anchor_spacing_m) = ([rise, wet, seabed_depth_m], land.anchor_spacing_m);
    out.table(TABLE, &Table { levels_m, beach, anchor_spacing_m });
    out.grid(SOURCE, &land.source.height_m, Gradient);
}

pub fn read(reader: &Reader, ground: &Ground) -> Result<Option<Arc<TerracedLand>>, PackError> {
    reader.stage(TABLE, |Table { levels_m, beach: [rise, wet, depth_m], anchor_spacing_m }| {
        let source_m = reader.floats(SOURCE, &ground.layout)?;
        let mut source = Ground::new(reader.key(TABLE), ground.layout, source_m);
        source.sea_level_m = ground.sea_level_m;
        let land =
            TerracedLand::new(source, &levels_m, Beach::new(rise, wet, depth_m), anchor_spacing_m);
        require(
            land.levels_m() == levels_m,
            TABLE,
            "gives levels that do not rise from the shore",
        )?;
        Ok(Arc::new(land))
    })
}
