//! Telling the kinds of file apart, by name and by content.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;

use super::ascii_header;
use crate::Fault;

/// The extensions of elevation files, in lower case.
pub const ELEVATION_EXTENSIONS: &[&str] = &[
    "tif", "tiff", "gtif", "geotiff", "asc", "hgt", "png", "raw", "r8", "r16", "r32", "f32", "exr",
];

/// Files that people mistake for elevation files: the first bytes, the name, and what to do.
const STRANGERS: &[(&[u8], &str, &str)] = &[
    (b"PK\x03\x04", "a ZIP archive", "unpack it first"),
    (b"\x1f\x8b\x08", "a gzip archive", "unpack it first"),
    (b"\xff\xd8\xff\xe0", "a JPEG picture", "export the heights as a 16-bit PNG or a GeoTIFF"),
    (b"\xff\xd8\xff\xe1", "a JPEG picture", "export the heights as a 16-bit PNG or a GeoTIFF"),
    (b"version https://git-lfs", "a Git LFS pointer", "fetch the file with `git lfs pull`"),
    (b"<!doctype html", "a web page", "the download probably failed or asked for a login"),
    (b"<html", "a web page", "the download probably failed or asked for a login"),
    (b"<?xml", "an XML document", "the download probably failed"),
    (b"%PDF-", "a PDF document", "it holds no heights"),
    (b"LASF", "a LAS point cloud", "make a raster of it first"),
    (b"EHFA_HEADER", "an ERDAS image", "convert it to GeoTIFF with gdal_translate"),
    (b"\x89HDF", "an HDF5 or NetCDF file", "convert it to GeoTIFF with gdal_translate"),
];

/// A kind of elevation file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// TIFF or BigTIFF, with or without a georeference.
    GeoTiff,
    /// An ESRI ASCII grid.
    Ascii,
    /// An SRTM tile.
    Hgt,
    /// A PNG image.
    Png,
    /// Samples with no header.
    Raw,
    /// An OpenEXR image.
    Exr,
}

/// Whether a path names an elevation file: by its extension, in any case, or else by its content.
pub fn is_elevation_file(path: &Path) -> bool {
    let by_content = || Format::by_content(&first_bytes(&mut File::open(path).ok()?).ok()?);
    Format::by_extension(path).is_some() || (path.is_file() && by_content().is_some())
}

impl Format {
    /// The format's name, as people know it.
    pub fn name(self) -> &'static str {
        match self {
            Self::GeoTiff => "TIFF",
            Self::Ascii => "ESRI ASCII",
            Self::Hgt => "SRTM",
            Self::Png => "PNG",
            Self::Raw => "raw",
            Self::Exr => "OpenEXR",
        }
    }

    fn extension(self) -> &'static str {
        match self {
            Self::GeoTiff => "tif",
            Self::Ascii => "asc",
            Self::Hgt => "hgt",
            Self::Png => "png",
            Self::Raw => "raw",
            Self::Exr => "exr",
        }
    }

    /// The format of a file, provided that its name and content do not disagree.
    pub(super) fn of(path: &Path, file: &mut File) -> Result<Self, Fault> {
        let start = first_bytes(file)?;
        if start.is_empty() {
            return Err(Fault::damaged("byte 0", "the file is empty"));
        }
        let starts_with = |magic: &[u8]| {
            start
                .trim_ascii_start()
                .get(..magic.len())
                .is_some_and(|s| s.eq_ignore_ascii_case(magic))
        };
        if let Some((_, name, advice)) = STRANGERS.iter().find(|(magic, ..)| starts_with(magic)) {
            return Err(Fault::Mislabelled(format!(
                "this is {name}, not an elevation file; {advice}"
            )));
        }
        match (Self::by_extension(path), Self::by_content(&start)) {
            (Some(named), Some(found)) if named != found => Err(Fault::Mislabelled(format!(
                "its extension says {}, but its content is {}; rename it to end in .{}",
                named.name(),
                found.name(),
                found.extension()
            ))),
            (_, Some(found)) => Ok(found),
            (Some(Self::Raw | Self::Hgt), None) if is_text(&start) => Err(Fault::Mislabelled(
                "its extension says binary samples, but its content is text".into(),
            )),
            (Some(named @ (Self::Raw | Self::Hgt | Self::Ascii)), None) => Ok(named),
            (Some(named), None) => Err(Fault::Mislabelled(format!(
                "byte 0: it does not start as {} files do; it is damaged, or another kind of file",
                named.name()
            ))),
            (None, None) => Err(Fault::Unsupported(
                "this is not a kind of elevation file that can be imported: GeoTIFF, ESRI ASCII, \
                 SRTM .hgt, PNG, .raw, .r16, .r32 or OpenEXR"
                    .into(),
            )),
        }
    }

    /// The format that a path's extension names, in any case.
    pub fn by_extension(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "tif" | "tiff" | "gtif" | "geotiff" => Self::GeoTiff,
            "asc" => Self::Ascii,
            "hgt" => Self::Hgt,
            "png" => Self::Png,
            "raw" | "r8" | "r16" | "r32" | "f32" => Self::Raw,
            "exr" => Self::Exr,
            _ => return None,
        })
    }

    fn by_content(start: &[u8]) -> Option<Self> {
        match start {
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(Self::GeoTiff),
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [0x76, 0x2f, 0x31, 0x01, ..] => Some(Self::Exr),
            _ => ascii_header::is_at(start).then_some(Self::Ascii),
        }
    }
}

fn first_bytes(file: &mut File) -> std::io::Result<Vec<u8>> {
    let mut start = Vec::new();
    file.by_ref().take(1024).read_to_end(&mut start)?;
    file.rewind()?;
    Ok(start)
}

/// Ground of middling height can be all printable bytes, but it has no spaces or line ends too.
fn is_text(start: &[u8]) -> bool {
    start.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace())
        && start.iter().any(u8::is_ascii_alphanumeric)
        && start.iter().any(u8::is_ascii_whitespace)
        && start.windows(2).any(|pair| pair[0].abs_diff(pair[1]) >= 16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_extension_is_recognised_in_any_case() {
        for extension in ELEVATION_EXTENSIONS {
            assert!(is_elevation_file(Path::new(&format!("山.{}", extension.to_uppercase()))));
        }
        assert!(!is_elevation_file(Path::new("world.ron")));
        assert!(!is_elevation_file(Path::new("highlands")));
    }
}
