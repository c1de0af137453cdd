//! Rendered pictures.

use std::path::Path;

use super::ExportError;
use super::batch::Batch;

/// Writes RGBA pixels, top row first, as a PNG. A failure leaves an earlier file whole.
pub fn write_png(path: &Path, width: u32, height: u32, rgba: &[u8]) -> Result<(), ExportError> {
    let mut batch = Batch::default();
    batch.add(path, |file| {
        let mut encoder = png::Encoder::new(file, width, height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(rgba)?;
        Ok(writer.finish()?)
    })?;
    batch.commit().map(drop)
}
