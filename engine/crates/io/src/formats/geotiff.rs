//! TIFF and GeoTIFF. Only the strips or tiles that a crop touches are decoded.

use std::fs::File;
use std::io::{BufReader, ErrorKind, Read, Seek, SeekFrom};

use landloom_recipe::{ColourEncoding, Import};
use rayon::prelude::*;
use tiff::TiffError;
use tiff::decoder::{ChunkType, Decoder};
use tiff::tags::{ByteOrder, Tag};

use super::tiff_codec::{Codec, Compression, Number, Predictor};
use super::{Body, Canvas, Header, Stored, colour, geokeys};
use crate::Fault;

/// About how many pixels are decoded side by side.
const BATCH_PIXELS: usize = 1 << 22;
const CONVERT: &str = "convert it with `gdal_translate -b 1 -co COMPRESS=DEFLATE`";

const WHITE_IS_ZERO: usize = 0;
const RGB: usize = 2;
const PALETTE: usize = 3;
const MASK: usize = 4;
/// How many of a file's images, most of which are overviews, are searched for its mask.
const MOST_IMAGES: usize = 32;

type Tags = Decoder<BufReader<File>>;

/// How an image is cut into chunks, which are strips or tiles, and what each pixel holds.
struct Image {
    size: [usize; 2],
    noun: &'static str,
    chunk_size: [usize; 2],
    /// The offset and length of each chunk. A sparse file leaves out those that are all void.
    extents: Vec<(u64, u64)>,
    codec: Codec,
    bands: usize,
    alpha_band: Option<usize>,
    is_colour: bool,
    /// The value of black, in a picture that counts down from white.
    black: Option<f32>,
    /// Whether it has one bit to a pixel, which is 0 where another image has a void.
    is_mask: bool,
    mask: Option<Box<Image>>,
}

pub(super) fn open(file: File, bytes: u64, import: &Import) -> Result<(Header, Body), Fault> {
    let mut tags = Decoder::new(BufReader::new(file)).map_err(in_header)?;
    if number(&mut tags, Tag::PhotometricInterpretation, 1)? > PALETTE {
        let cause = "it is a picture in CMYK, YCbCr or Lab colours, and not a heightmap";
        return Err(Fault::Unsupported(cause.into()));
    }
    let mut image = Image::of(&mut tags)?;
    image.check_against_file(bytes)?;

    let stored = match (image.codec.number, image.codec.bytes) {
        _ if image.is_colour => Stored::Colours,
        (Number::Unsigned, 1) => Stored::Unsigned { full: 255.0 },
        (Number::Unsigned, 2) => Stored::Unsigned { full: 65535.0 },
        (Number::Float, _) => Stored::Floats,
        _ => Stored::Heights,
    };
    let mut header = Header::new(image.size, stored);
    geokeys::read(&mut tags, &mut header);
    // GIS programs take the stored value, whichever end is white.
    if let (Stored::Unsigned { full }, None) = (header.stored, &header.placement)
        && number(&mut tags, Tag::PhotometricInterpretation, 1)? == WHITE_IS_ZERO
    {
        image.black = Some(full);
    }
    let bands = image.bands - usize::from(image.alpha_band.is_some());
    if bands > 1 && !image.is_colour && import.encoding != ColourEncoding::Red {
        header.notices.push(format!("The file has {bands} bands; the first was read."));
    }
    match find_mask(&mut tags, image.size) {
        Some(mask) if mask.chunk_size == image.chunk_size => {
            mask.check_against_file(bytes)?;
            image.mask = Some(Box::new(mask));
        }
        Some(_) => header.notices.push(
            "The file's mask is cut up differently from its samples, and was not used. Set \
             import.no_data to the value of its voids."
                .into(),
        ),
        None => {}
    }
    Ok((header, Box::new(move |canvas| image.read(tags.inner(), canvas))))
}

/// Where a file has no NoData value, GDAL marks its voids in a later image of the same size.
fn find_mask(tags: &mut Tags, size: [usize; 2]) -> Option<Image> {
    for _ in 0..MOST_IMAGES {
        tags.next_image().ok()?;
        if let Some(mask) = Image::of(tags).ok().filter(|image| image.is_mask && image.size == size)
        {
            return Some(mask);
        }
    }
    None
}

fn number(tags: &mut Tags, tag: Tag, default: usize) -> Result<usize, Fault> {
    let numbers = tags.find_tag_unsigned_vec::<usize>(tag).map_err(in_header)?;
    Ok(numbers.and_then(|numbers| numbers.first().copied()).unwrap_or(default))
}

fn codec(tags: &mut Tags, bits: usize, interleaved: usize) -> Result<Codec, Fault> {
    let refuse = |what: &str| Err(Fault::Unsupported(format!("{what} cannot be read; {CONVERT}")));
    let compression = match number(tags, Tag::Compression, 1)? {
        1 => Compression::None,
        5 => Compression::Lzw,
        8 | 32946 => Compression::Deflate,
        32773 => Compression::PackBits,
        6 | 7 => return refuse("JPEG compression"),
        34887 => return refuse("LERC compression"),
        34925 => return refuse("LZMA compression"),
        50000 => return refuse("Zstandard compression"),
        code => return refuse(&format!("compression of type {code}")),
    };
    let predictor = match number(tags, Tag::Predictor, 1)? {
        // Only these two compressions have predictors; with others the tag is a leftover.
        _ if !matches!(compression, Compression::Lzw | Compression::Deflate) => Predictor::None,
        2 => Predictor::Horizontal,
        3 => Predictor::Float,
        _ => Predictor::None,
    };
    let number = match (number(tags, Tag::SampleFormat, 1)?, bits) {
        (1 | 4, 8 | 16 | 32 | 64) => Number::Unsigned,
        (2, 8 | 16 | 32 | 64) => Number::Signed,
        (3, 16 | 32 | 64) => Number::Float,
        (1..=4, _) => return refuse(&format!("{bits}-bit samples")),
        _ => return refuse("complex samples"),
    };
    let big_endian = tags.byte_order() == ByteOrder::BigEndian;
    Ok(Codec { compression, predictor, number, bytes: bits / 8, big_endian, interleaved })
}

impl Image {
    fn of(tags: &mut Tags) -> Result<Self, Fault> {
        let bands = number(tags, Tag::SamplesPerPixel, 1)?;
        let is_planar = number(tags, Tag::PlanarConfiguration, 1)? == 2;
        let interpretation = number(tags, Tag::PhotometricInterpretation, 1)?;
        let bits = number(tags, Tag::BitsPerSample, 1)?;
        let is_mask = (interpretation, bits, bands) == (MASK, 1, 1);
        // A mask is expanded as bytes, each of which holds eight pixels.
        let codec = codec(tags, if is_mask { 8 } else { bits }, if is_planar { 1 } else { bands })?;
        let colours = if interpretation == RGB { 3 } else { 1 };
        let has_alpha = bands > colours && matches!(number(tags, Tag::ExtraSamples, 0)?, 1 | 2);
        let (noun, offsets, lengths) = match tags.get_chunk_type() {
            ChunkType::Strip => ("strip", Tag::StripOffsets, Tag::StripByteCounts),
            ChunkType::Tile => ("tile", Tag::TileOffsets, Tag::TileByteCounts),
        };
        let [offsets, lengths] =
            [offsets, lengths].map(|tag| tags.get_tag_u64_vec(tag).map_err(in_header));
        let pair = |(across, down): (u32, u32)| [across as usize, down as usize];
        Ok(Self {
            size: pair(tags.dimensions().map_err(in_header)?),
            noun,
            chunk_size: pair(tags.chunk_dimensions()),
            extents: offsets?.into_iter().zip(lengths?).collect(),
            codec,
            bands,
            alpha_band: has_alpha.then_some(colours),
            is_colour: interpretation == RGB && bands >= 3 && codec.bytes == 1,
            black: None,
            is_mask,
            mask: None,
        })
    }

    fn chunks_across(&self) -> usize {
        self.size[0].div_ceil(self.chunk_size[0])
    }

    fn chunks_a_plane(&self) -> usize {
        self.chunks_across() * self.size[1].div_ceil(self.chunk_size[1])
    }

    /// A chunk's first column and row, and the number of its rows that lie within the image.
    fn span(&self, index: usize) -> ([usize; 2], usize) {
        let (index, across) = (index % self.chunks_a_plane(), self.chunks_across());
        let corner = [index % across * self.chunk_size[0], index / across * self.chunk_size[1]];
        (corner, self.chunk_size[1].min(self.size[1] - corner[1]))
    }

    fn row_bytes(&self) -> usize {
        if self.is_mask {
            return self.chunk_size[0].div_ceil(8);
        }
        self.chunk_size[0].saturating_mul(self.codec.interleaved * self.codec.bytes)
    }

    fn fault(&self, index: usize, cause: String) -> Fault {
        let ([_, row], _) = self.span(index);
        let place = format!("{} {} of {} (row {row})", self.noun, index + 1, self.extents.len());
        Fault::damaged(place, cause)
    }

    /// Finds a truncated file, or a header that promises too much, without decoding anything.
    fn check_against_file(&self, bytes: u64) -> Result<(), Fault> {
        for (index, &(offset, length)) in self.extents.iter().enumerate() {
            let end = offset.saturating_add(length);
            if end > bytes {
                let cause =
                    format!("the file is truncated: it has {bytes} bytes, and this ends at {end}");
                return Err(self.fault(index, cause));
            }
            let expanded = self.row_bytes().saturating_mul(self.span(index).1) as u64;
            if length > 0 && expanded > length.saturating_mul(self.codec.most_expansion()) {
                return Err(Fault::too_short(self.size, bytes));
            }
        }
        if self.extents.iter().all(|&(_, length)| length == 0) {
            return Err(Fault::damaged("header", format!("every {} is empty", self.noun)));
        }
        Ok(())
    }

    fn read(&self, file: &mut BufReader<File>, canvas: &mut Canvas) -> Result<(), Fault> {
        let [columns, rows] = [canvas.columns(), canvas.rows()];
        let [width, height] = self.chunk_size;
        let across = columns.start / width..columns.end.div_ceil(width);
        let wanted: Vec<_> = (rows.start / height..rows.end.div_ceil(height))
            .flat_map(|down| across.clone().map(move |across| down * self.chunks_across() + across))
            .filter(|&index| self.parts(index).all(|(image, index)| image.extents[index].1 > 0))
            .collect();
        for batch in wanted.chunks(BATCH_PIXELS.div_ceil(width.saturating_mul(height))) {
            let mut stored = Vec::new();
            for &index in batch {
                let parts = self.parts(index).map(|(image, index)| {
                    let (offset, length) = image.extents[index];
                    let mut bytes = vec![0; length as usize];
                    file.seek(SeekFrom::Start(offset))?;
                    file.read_exact(&mut bytes).map(|()| bytes)
                });
                stored.push((index, parts.collect::<Result<Vec<_>, _>>()?));
            }
            let decoded: Vec<_> =
                stored.into_par_iter().map(|(index, parts)| self.decode(index, parts)).collect();
            for (&index, values) in batch.iter().zip(decoded) {
                let ([left, top], _) = self.span(index);
                (top..)
                    .zip(values?.chunks(width))
                    .for_each(|(row, line)| canvas.put(left, row, line));
            }
        }
        Ok(())
    }

    /// The chunks that hold the needed bands of one chunk's pixels, and then their mask.
    fn parts(&self, index: usize) -> impl Iterator<Item = (&Self, usize)> {
        let last_band = self.alpha_band.unwrap_or(if self.is_colour { 2 } else { 0 });
        (0..=last_band / self.codec.interleaved)
            .map(move |plane| (self, plane * self.chunks_a_plane() + index))
            .chain(self.mask.as_deref().map(|mask| (mask, index)))
    }

    /// One value for each pixel of a chunk.
    fn decode(&self, index: usize, stored: Vec<Vec<u8>>) -> Result<Vec<f32>, Fault> {
        let (row_bytes, rows, interleaved) =
            (self.row_bytes(), self.span(index).1, self.codec.interleaved);
        let expand = |((image, index), stored): ((&Self, usize), _)| {
            let bytes = image.codec.expand(stored, image.row_bytes() * rows);
            bytes.map_err(|cause| self.fault(index, format!("the file is damaged ({cause})")))
        };
        let mut planes =
            self.parts(index).zip(stored).map(expand).collect::<Result<Vec<_>, _>>()?;
        let mask = self.mask.as_ref().and_then(|mask| Some((planes.pop()?, mask.row_bytes())));
        let is_masked = |row: usize, pixel: usize| {
            let byte = mask.as_ref().map(|(bits, row_bytes)| bits[row * row_bytes + pixel / 8]);
            byte.is_some_and(|byte| byte & (0x80 >> (pixel % 8)) == 0)
        };
        let (mut bits, mut lines) = (Vec::new(), vec![Vec::new(); planes.len()]);
        let mut values = Vec::with_capacity(self.chunk_size[0] * rows);
        for row in 0..rows {
            for (plane, line) in planes.iter_mut().zip(&mut lines) {
                self.codec.samples(&mut plane[row * row_bytes..][..row_bytes], &mut bits, line);
            }
            values.extend((0..self.chunk_size[0]).map(|pixel| {
                let band = |band: usize| match interleaved {
                    1 => lines[band][pixel],
                    _ => lines[0][pixel * interleaved + band],
                };
                if is_masked(row, pixel) || self.alpha_band.is_some_and(|alpha| band(alpha) == 0.0)
                {
                    f32::NAN
                } else if self.is_colour {
                    colour::pack([0, 1, 2].map(|index| band(index) as u8))
                } else {
                    self.black.map_or(band(0), |black| black - band(0))
                }
            }));
        }
        Ok(values)
    }
}

fn in_header(error: TiffError) -> Fault {
    match error {
        TiffError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            Fault::damaged("header", "it runs past the end of the file, which is truncated")
        }
        TiffError::UnsupportedError(error) => {
            Fault::Unsupported(format!("this kind of TIFF cannot be read ({error}); {CONVERT}"))
        }
        error => Fault::damaged("header", format!("the file is damaged ({error})")),
    }
}
