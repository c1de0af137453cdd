//! Writes entries so that nothing of the machine or the moment gets into the bytes.

use std::io::{Cursor, Write};

use zip::result::ZipResult;
use zip::write::{SimpleFileOptions, ZipFileBuilder};
use zip::{CompressionMethod, PreparedZipFile, System, ZipWriter};

use crate::PackError;
use crate::manifest::{self, Listing, Manifest};

/// Higher levels take several times as long, for a few bytes in a hundred.
const LEVEL: i64 = 4;

/// A compressed entry.
pub struct Sealed {
    name: String,
    listing: Listing,
    file: PreparedZipFile,
}

impl Sealed {
    pub fn new(name: &str, content: &[u8]) -> Result<Self, PackError> {
        let options = SimpleFileOptions::DEFAULT.system(System::Unix);
        let options = match content {
            // PNG and JPEG are compressed already.
            [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => {
                options.compression_method(CompressionMethod::Stored)
            }
            _ => options
                .compression_method(CompressionMethod::Deflated)
                .compression_level(Some(LEVEL)),
        };
        let prepare = || -> ZipResult<_> {
            let mut builder = ZipFileBuilder::new(name, options)?;
            builder.write_all(content)?;
            builder.finish()
        };
        let file = prepare().map_err(|cause| unwritten(name, &cause))?;
        Ok(Self { name: name.to_owned(), listing: Listing::of(content), file })
    }
}

/// The manifest, and then the entries in order of name.
pub fn zip(digest: String, mut entries: Vec<Sealed>) -> Result<Vec<u8>, PackError> {
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    let listings = entries.iter().map(|entry| (entry.name.clone(), entry.listing.clone()));
    let manifest = Manifest::new(digest, listings.collect()).to_bytes();
    entries.insert(0, Sealed::new(manifest::NAME, &manifest)?);
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for Sealed { name, file, .. } in entries {
        writer.add_prepared_file(file).map_err(|cause| unwritten(&name, &cause))?;
    }
    Ok(writer.finish().map_err(|cause| unwritten(manifest::NAME, &cause))?.into_inner())
}

fn unwritten(name: &str, cause: &zip::result::ZipError) -> PackError {
    PackError::entry(name, format!("cannot be compressed: {cause}"))
}
