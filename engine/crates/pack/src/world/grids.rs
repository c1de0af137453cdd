//! A grid as bytes that deflate well.
//!
//! After one byte that names the filter come bands of rows. A band has one plane for each byte of
//! a sample, so that like bytes lie together.

use bytemuck::Pod;
use landloom_base::{Grid, Layout};
use landloom_world::{FieldSample, Landform};

use crate::PackError;
use crate::archive::{Archive, reserved};
use crate::error::require;

/// A band stays in the cache from inflating to unfiltering.
const BAND_ROWS: usize = 64;

/// What is stored in place of each number.
#[derive(Clone, Copy, PartialEq)]
pub enum Filter {
    /// The number itself: for classes, and for what is mostly constant.
    Plain = 0,
    /// How far its bits lie from west + north - north-west, zigzagged: for what is smooth.
    Gradient = 1,
}

/// One number's bits.
pub trait Word: Pod + Default {
    fn widen(self) -> u32;
    fn narrow(bits: u32) -> Self;
}

/// One or more numbers of one width.
pub trait Sample: Pod + Send + Sync {
    type Word: Word;

    /// One spelling for equal values.
    fn canonical(self) -> Self {
        self
    }
}

macro_rules! words {
    ($($word:ty: $($sample:ty),+;)+) => {$(
        impl Word for $word {
            #[inline(always)]
            fn widen(self) -> u32 {
                self.into()
            }
            #[inline(always)]
            fn narrow(bits: u32) -> Self {
                bits as Self
            }
        }
        $(impl Sample for $sample {
            type Word = $word;
        })+
    )+};
}

words! {
    u8: u8, [u8; 3], [[u8; 2]; 4], Landform;
    u16: FieldSample;
    u32: u32;
}

impl Sample for f32 {
    type Word = u32;

    fn canonical(self) -> Self {
        if self.is_nan() { Self::from_bits(0x7fc0_0000) } else { self + 0.0 }
    }
}

pub fn encode<T: Sample>(grid: &Grid<T>, filter: Filter) -> Vec<u8> {
    let (width, word_bytes) = (grid.width(), size_of::<T::Word>());
    let (channels, unused_bits) = (size_of::<T>() / word_bytes, 32 - 8 * word_bytes as u32);
    let mut bytes = vec![0; 1 + grid.bytes()];
    bytes[0] = filter as u8;
    let mut above = vec![0_u32; width * channels];
    let (mut samples, mut stored) = (Vec::new(), vec![0_u32; width]);
    let bands = bytes[1..].chunks_mut(BAND_ROWS * width * size_of::<T>());
    for (band, cells) in bands.zip(grid.cells().chunks(BAND_ROWS * width)) {
        for (row, start) in cells.chunks(width).zip((0..).step_by(width)) {
            samples.clear();
            samples.extend(row.iter().map(|sample| sample.canonical()));
            let words: &[T::Word] = bytemuck::cast_slice(&samples);
            for (channel, above) in above.chunks_mut(width).enumerate() {
                let words = words.chunks_exact(channels).map(|sample| sample[channel].widen());
                let mut last_rise = 0_u32;
                for ((word, above), stored) in words.zip(above).zip(&mut stored) {
                    let rise = word.wrapping_sub(std::mem::replace(above, word));
                    let miss = rise.wrapping_sub(std::mem::replace(&mut last_rise, rise));
                    let miss = ((miss << unused_bits) as i32) >> unused_bits;
                    let zigzag = ((miss << 1) ^ (miss >> 31)) as u32;
                    *stored = if filter == Filter::Gradient { zigzag } else { word };
                }
                for byte in 0..word_bytes {
                    let plane = &mut band[(channel * word_bytes + byte) * cells.len() + start..];
                    for (out, stored) in plane.iter_mut().zip(&stored) {
                        *out = (stored >> (8 * byte)) as u8;
                    }
                }
            }
        }
    }
    bytes
}

pub fn read<T: Sample>(archive: &Archive, name: &str, on: &Layout) -> Result<Grid<T>, PackError> {
    let (width, height) = (on.width, on.height);
    let (found, wanted) = (archive.size(name)?, 1 + on.samples() as u64 * size_of::<T>() as u64);
    if found != wanted {
        let fault = if found < wanted { "truncated" } else { "oversized" };
        let reason = format!(
            "is {fault}: it has {found} bytes, and {width} x {height} samples take {wanted}"
        );
        return Err(PackError::entry(name, reason));
    }
    let mut cells: Vec<T> = reserved(name, on.samples())?;
    archive.stream(name, |content| {
        let mut filter = [0];
        content.fill(&mut filter)?;
        require(filter[0] <= Filter::Gradient as u8, name, "is damaged: its filter is unknown")?;
        let mut above = vec![0_u32; width * size_of::<T>() / size_of::<T::Word>()];
        let mut band = Vec::new();
        for first_row in (0..height).step_by(BAND_ROWS) {
            let samples = BAND_ROWS.min(height - first_row) * width;
            band.resize(samples * size_of::<T>(), 0);
            content.fill(&mut band)?;
            cells.resize(first_row * width + samples, T::zeroed());
            let above = (filter[0] == Filter::Gradient as u8).then_some(&mut above[..]);
            decode_band(&band, width, above, &mut cells[first_row * width..]);
        }
        Ok(())
    })?;
    Ok(Grid::from_vec(width, height, cells))
}

/// `above` is each channel's last row, if the filter is [`Filter::Gradient`].
fn decode_band<T: Sample>(band: &[u8], width: usize, mut above: Option<&mut [u32]>, out: &mut [T]) {
    let (samples, word_bytes) = (out.len(), size_of::<T::Word>());
    let channels = size_of::<T>() / word_bytes;
    let mut stored = vec![0_u32; width];
    for (row, start) in out.chunks_mut(width).zip((0..).step_by(width)) {
        let words: &mut [T::Word] = bytemuck::cast_slice_mut(row);
        for channel in 0..channels {
            stored.fill(0);
            for byte in 0..word_bytes {
                let plane = &band[(channel * word_bytes + byte) * samples + start..][..width];
                for (stored, &part) in stored.iter_mut().zip(plane) {
                    *stored |= u32::from(part) << (8 * byte);
                }
            }
            let mut values = &stored[..];
            if let Some(above) = &mut above {
                let (above, mut rise) = (&mut above[channel * width..][..width], 0_u32);
                for (above, zigzag) in above.iter_mut().zip(&stored) {
                    rise = rise.wrapping_add((zigzag >> 1) ^ (zigzag & 1).wrapping_neg());
                    *above = above.wrapping_add(rise);
                }
                values = above;
            }
            for (sample, &value) in words.chunks_exact_mut(channels).zip(values) {
                sample[channel] = T::Word::narrow(value);
            }
        }
    }
}
