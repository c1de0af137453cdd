//! How large the world's pack is, and how long it takes to write and to load.

use std::time::Instant;

use landloom_engine::pack::Pack;
use serde_json::json;

use super::Bench;
use crate::cli::error::CliError;

impl Bench<'_> {
    pub(super) fn pack(&mut self) -> Result<(), CliError> {
        let world = self.world()?;
        let folder = tempfile::tempdir().map_err(|cause| CliError::File {
            action: "write a pack in",
            path: std::env::temp_dir(),
            cause,
        })?;
        let (file, packing) = (folder.path().join("bench.loom"), self.source.packing()?);
        let start = Instant::now();
        let bytes = packing.pack(&world)?.0.save(&file)?;
        let write_ms = start.elapsed().as_secs_f64() * 1e3;
        drop(world);
        let load_ms = |_| {
            let start = Instant::now();
            Pack::open(&file).map(|_loaded| start.elapsed().as_secs_f64() * 1e3)
        };
        let samples_ms = (0..self.runs).map(load_ms).collect::<Result<_, _>>()?;
        let text = format!("{:9.2} MB", bytes as f64 / 1e6);
        self.add("pack_bytes", json!(bytes), "pack", text);
        self.add("pack_write_ms", json!(write_ms), "  written once", format!("{write_ms:9.2} ms"));
        self.add_median("pack_load_ms", "  loaded", samples_ms);
        Ok(())
    }
}
