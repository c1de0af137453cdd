//! TIFF and GeoTIFF. Only the strips or tiles that a crop touches are decoded.

use std::fs::File;
use std::io::{BufReader, ErrorKind};

use landloom_recipe::{ColourEncoding, Import};
use tiff::decoder::{ChunkType, Decoder, DecodingResult, Limits};
use tiff::tags::{CompressionMethod, Tag};
use tiff::{ColorType, TiffError};

use super::{Body, Canvas, Header, Stored, colour, geokeys};
use crate::Fault;

/// The most bytes that one stored byte expands to: LZW's longest string, for twelve bits.
const MOST_EXPANSION: u64 = 2731;
const CONVERT: &str = "convert it with `gdal_translate -b 1 -co COMPRESS=DEFLATE`";

/// How the image is cut into strips or tiles, and what each pixel holds.
struct Chunks {
    noun: &'static str,
    size: [usize; 2],
    across: usize,
    per_plane: usize,
    /// Zero for a chunk that a sparse file leaves out.
    stored_bytes: Vec<u64>,
    /// Whether each band has chunks of its own.
    planar: bool,
    bands: usize,
    alpha_band: Option<usize>,
    is_colour: bool,
    bits: u8,
}

pub(super) fn open(file: File, bytes: u64, import: &Import) -> Result<(Header, Body), Fault> {
    let mut tiff = Decoder::new(BufReader::new(file)).map_err(in_header)?;
    let (width, height) = tiff.dimensions().map_err(in_header)?;
    let size = [width as usize, height as usize];
    let chunks = Chunks::of(&mut tiff, size)?;
    chunks.check_against_file(&mut tiff, size, bytes)?;

    let sample_format = tiff.find_tag_unsigned_vec::<u16>(Tag::SampleFormat).map_err(in_header)?;
    let sample_format = sample_format.and_then(|formats| formats.first().copied()).unwrap_or(1);
    let stored = match (sample_format, chunks.bits) {
        (1, 8) if chunks.is_colour => Stored::Colours,
        (1, 8) => Stored::Unsigned { full: 255.0 },
        (1, 16) => Stored::Unsigned { full: 65535.0 },
        (1 | 2, _) => Stored::Heights,
        (3, 16..) => Stored::Floats,
        _ => return Err(Fault::Unsupported("its samples are neither integers nor floats".into())),
    };
    let predictor = tiff.find_tag_unsigned::<u16>(Tag::Predictor).map_err(in_header)?;
    if predictor == Some(3) && sample_format != 3 {
        return Err(Fault::damaged(
            "header",
            "it has the predictor for floats, but holds integers",
        ));
    }
    let mut header = Header::new(size, stored);
    geokeys::read(&mut tiff, &mut header);
    let heights_bands = chunks.bands - usize::from(chunks.alpha_band.is_some());
    if heights_bands > 1 && stored != Stored::Colours && import.encoding != ColourEncoding::Red {
        header.notices.push(format!("The file has {heights_bands} bands; the first was read."));
    }

    // A single strip may hold the whole image, and its size has been checked.
    let mut tiff = tiff.with_limits(Limits::unlimited());
    let packs = stored == Stored::Colours;
    Ok((header, Box::new(move |canvas| chunks.read(&mut tiff, packs, canvas))))
}

impl Chunks {
    fn of(tiff: &mut Decoder<BufReader<File>>, [width, height]: [usize; 2]) -> Result<Self, Fault> {
        let colour = tiff.colortype().map_err(in_header)?;
        let extras = tiff.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples).map_err(in_header)?;
        let has_alpha = matches!(extras.as_deref(), Some([1 | 2]));
        let (bands, alpha_band) = match colour {
            ColorType::Gray(_) => (1, None),
            ColorType::Multiband { num_samples, .. } => {
                (usize::from(num_samples), (has_alpha && num_samples == 2).then_some(1))
            }
            ColorType::RGB(_) => (3, None),
            ColorType::RGBA(_) => (4, Some(3)),
            _ => return Err(Fault::Unsupported(format!("{colour:?} colours are not heights"))),
        };
        let bits = colour.bit_depth();
        let stored_bands =
            tiff.find_tag_unsigned::<usize>(Tag::SamplesPerPixel).map_err(in_header)?;
        if ![8, 16, 32, 64].contains(&bits) || stored_bands.unwrap_or(1) != bands {
            let cause = format!("its pixels ({colour:?}) cannot be read; {CONVERT}");
            return Err(Fault::Unsupported(cause));
        }
        let (noun, counts) = match tiff.get_chunk_type() {
            ChunkType::Strip => ("strip", Tag::StripByteCounts),
            ChunkType::Tile => ("tile", Tag::TileByteCounts),
        };
        let (chunk_width, chunk_height) = tiff.chunk_dimensions();
        let size = [chunk_width as usize, chunk_height as usize];
        let across = width.div_ceil(size[0]);
        let planar = tiff.find_tag_unsigned::<u16>(Tag::PlanarConfiguration).map_err(in_header)?;
        Ok(Self {
            noun,
            size,
            across,
            per_plane: across * height.div_ceil(size[1]),
            stored_bytes: tiff.get_tag_u64_vec(counts).map_err(in_header)?,
            planar: planar == Some(2),
            bands,
            alpha_band,
            is_colour: matches!(colour, ColorType::RGB(_) | ColorType::RGBA(_)),
            bits,
        })
    }

    /// Finds a truncated file, or a header that promises too much, without decoding anything.
    fn check_against_file(
        &self,
        tiff: &mut Decoder<BufReader<File>>,
        size: [usize; 2],
        bytes: u64,
    ) -> Result<(), Fault> {
        let code = tiff.find_tag_unsigned::<u16>(Tag::Compression).map_err(in_header)?.unwrap_or(1);
        let expansion = match CompressionMethod::from_u16_exhaustive(code) {
            CompressionMethod::None => 1,
            CompressionMethod::LZW
            | CompressionMethod::Deflate
            | CompressionMethod::OldDeflate
            | CompressionMethod::PackBits => MOST_EXPANSION,
            _ => {
                let name = match code {
                    6 | 7 => "JPEG".into(),
                    34887 => "LERC".into(),
                    34925 => "LZMA".into(),
                    50000 => "Zstandard".into(),
                    50001 => "WebP".into(),
                    _ => format!("method {code}"),
                };
                let cause =
                    format!("it is compressed with {name}, which cannot be read; {CONVERT}");
                return Err(Fault::Unsupported(cause));
            }
        };
        let is_tiled = tiff.get_chunk_type() == ChunkType::Tile;
        let offsets = if is_tiled { Tag::TileOffsets } else { Tag::StripOffsets };
        let offsets = tiff.get_tag_u64_vec(offsets).map_err(in_header)?;
        let pixel_bytes =
            u128::from(self.bits / 8) * if self.planar { 1 } else { self.bands as u128 };
        for (index, (offset, &stored)) in offsets.iter().zip(&self.stored_bytes).enumerate() {
            let end = offset.saturating_add(stored);
            if end > bytes {
                let cause =
                    format!("the file is truncated: it has {bytes} bytes, and this ends at {end}");
                return Err(Fault::damaged(self.place(index), cause));
            }
            let top = index % self.per_plane / self.across * self.size[1];
            let pixels = self.size[0] as u128 * self.size[1].min(size[1] - top) as u128;
            if stored > 0 && pixels * pixel_bytes > u128::from(stored) * u128::from(expansion) {
                return Err(Fault::too_short(size, bytes));
            }
        }
        if self.stored_bytes.iter().all(|&stored| stored == 0) {
            return Err(Fault::damaged("header", format!("every {} is empty", self.noun)));
        }
        Ok(())
    }

    fn place(&self, index: usize) -> String {
        let row = index % self.per_plane / self.across * self.size[1];
        format!("{} {} of {} (row {row})", self.noun, index + 1, self.stored_bytes.len())
    }

    fn read(
        &self,
        tiff: &mut Decoder<BufReader<File>>,
        packs_colours: bool,
        canvas: &mut Canvas,
    ) -> Result<(), Fault> {
        let (columns, rows) = (canvas.columns(), canvas.rows());
        let mut line = Vec::new();
        for down in rows.start / self.size[1]..rows.end.div_ceil(self.size[1]) {
            for across in columns.start / self.size[0]..columns.end.div_ceil(self.size[0]) {
                let index = down * self.across + across;
                let Some(planes) = self.decode(tiff, index, packs_colours)? else { continue };
                let (width, height) = tiff.chunk_data_dimensions(index as u32);
                let sample = |pixel: usize, band: usize| match self.planar {
                    true => number(&planes[band], pixel),
                    false => number(&planes[0], pixel * self.bands + band),
                };
                for row in 0..height as usize {
                    line.clear();
                    line.extend((row * width as usize..).take(width as usize).map(|pixel| {
                        if self.alpha_band.is_some_and(|alpha| sample(pixel, alpha) == 0.0) {
                            f32::NAN
                        } else if packs_colours {
                            colour::pack([0, 1, 2].map(|band| sample(pixel, band) as u8))
                        } else {
                            sample(pixel, 0)
                        }
                    }));
                    canvas.put(across * self.size[0], down * self.size[1] + row, &line);
                }
            }
        }
        Ok(())
    }

    /// The planes of one chunk that are needed, or nothing where a sparse file has a void.
    fn decode(
        &self,
        tiff: &mut Decoder<BufReader<File>>,
        index: usize,
        packs_colours: bool,
    ) -> Result<Option<Vec<DecodingResult>>, Fault> {
        let needs_all = self.planar && (packs_colours || self.alpha_band.is_some());
        (0..if needs_all { self.bands } else { 1 })
            .map(|plane| {
                let index = plane * self.per_plane + index;
                let is_stored = self.stored_bytes.get(index).is_some_and(|&stored| stored > 0);
                let chunk = is_stored.then(|| tiff.read_chunk(index as u32));
                chunk.transpose().map_err(|error| fault(self.place(index), error))
            })
            .collect()
    }
}

#[inline]
fn number(samples: &DecodingResult, index: usize) -> f32 {
    match samples {
        DecodingResult::U8(samples) => samples[index].into(),
        DecodingResult::U16(samples) => samples[index].into(),
        DecodingResult::U32(samples) => samples[index] as f32,
        DecodingResult::U64(samples) => samples[index] as f32,
        DecodingResult::I8(samples) => samples[index].into(),
        DecodingResult::I16(samples) => samples[index].into(),
        DecodingResult::I32(samples) => samples[index] as f32,
        DecodingResult::I64(samples) => samples[index] as f32,
        DecodingResult::F16(samples) => samples[index].to_f32(),
        DecodingResult::F32(samples) => samples[index],
        DecodingResult::F64(samples) => samples[index] as f32,
    }
}

fn in_header(error: TiffError) -> Fault {
    fault("header".into(), error)
}

fn fault(place: String, error: TiffError) -> Fault {
    match error {
        TiffError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            Fault::damaged(place, "the data ends too soon; the file is truncated or damaged")
        }
        TiffError::UnsupportedError(error) => {
            Fault::Unsupported(format!("this kind of TIFF cannot be read ({error}); {CONVERT}"))
        }
        error => Fault::damaged(place, format!("the file is damaged ({error})")),
    }
}
