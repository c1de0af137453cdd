//! From the stored bytes of a TIFF strip or tile to its samples.
//!
//! The `tiff` crate reads the tags only. Its own decoder takes the padded edge tiles of some sound
//! LZW files to be truncated, and works on one thread.

use std::io::Read;

use exr::prelude::f16;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Compression {
    None,
    Lzw,
    Deflate,
    PackBits,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Predictor {
    None,
    /// Each sample is stored as its difference from the one before.
    Horizontal,
    /// Each row is split into planes of bytes, most significant first, which are then differenced.
    Float,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Number {
    Unsigned,
    Signed,
    Float,
}

#[derive(Clone, Copy)]
pub(super) struct Codec {
    pub compression: Compression,
    pub predictor: Predictor,
    pub number: Number,
    /// The bytes in a sample: 1, 2, 4 or 8.
    pub bytes: usize,
    pub big_endian: bool,
    /// The samples of each pixel that one strip or tile holds.
    pub interleaved: usize,
}

impl Codec {
    /// The most bytes that one stored byte can expand to.
    pub fn most_expansion(self) -> u64 {
        match self.compression {
            Compression::None => 1,
            Compression::Lzw => 2731,
            Compression::Deflate => 1032,
            Compression::PackBits => 64,
        }
    }

    /// The first `length` bytes of a strip or tile, or the reason that it has not so many.
    pub fn expand(self, mut stored: Vec<u8>, length: usize) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        match self.compression {
            Compression::None => std::mem::swap(&mut bytes, &mut stored),
            Compression::Lzw => lzw(&stored, length, &mut bytes)?,
            Compression::PackBits => pack_bits(&stored, length, &mut bytes),
            Compression::Deflate => {
                // Asking for a byte too many takes the reader on to the checksum.
                let mut reader =
                    flate2::bufread::ZlibDecoder::new(&stored[..]).take(length as u64 + 1);
                reader.read_to_end(&mut bytes).map_err(|error| error.to_string())?;
            }
        }
        if bytes.len() < length {
            return Err(format!("it holds {} bytes of samples, not {length}", bytes.len()));
        }
        bytes.truncate(length);
        Ok(bytes)
    }

    /// The samples of one expanded row. `bits` is scratch space.
    pub fn samples(self, row: &mut [u8], bits: &mut Vec<u64>, samples: &mut Vec<f32>) {
        let append = |bits: u64, byte: &u8| bits << 8 | u64::from(*byte);
        bits.clear();
        if self.predictor == Predictor::Float {
            for at in self.interleaved..row.len() {
                row[at] = row[at].wrapping_add(row[at - self.interleaved]);
            }
            bits.resize(row.len() / self.bytes, 0);
            for plane in row.chunks_exact(bits.len()) {
                bits.iter_mut().zip(plane).for_each(|(bits, byte)| *bits = append(*bits, byte));
            }
        } else if self.big_endian {
            bits.extend(row.chunks_exact(self.bytes).map(|bytes| bytes.iter().fold(0, append)));
        } else {
            bits.extend(row.chunks_exact(self.bytes).map(|bytes| bytes.iter().rfold(0, append)));
        }
        if self.predictor == Predictor::Horizontal {
            for at in self.interleaved..bits.len() {
                bits[at] = bits[at].wrapping_add(bits[at - self.interleaved]);
            }
        }
        let spare = 64 - 8 * self.bytes;
        samples.clear();
        samples.extend(bits.iter().map(|&bits| match (self.number, self.bytes) {
            (Number::Unsigned, _) => (bits << spare >> spare) as f32,
            (Number::Signed, _) => ((bits << spare) as i64 >> spare) as f32,
            (Number::Float, 2) => f16::from_bits(bits as u16).to_f32(),
            (Number::Float, 4) => f32::from_bits(bits as u32),
            (Number::Float, _) => f64::from_bits(bits) as f32,
        }));
    }
}

fn lzw(mut stored: &[u8], length: usize, bytes: &mut Vec<u8>) -> Result<(), String> {
    let mut decoder = weezl::decode::Decoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
    let mut block = vec![0; length.min(1 << 16) + 1];
    while bytes.len() < length {
        let step = decoder.decode_bytes(stored, &mut block);
        stored = &stored[step.consumed_in..];
        bytes.extend_from_slice(&block[..step.consumed_out]);
        match step.status {
            // Some writers leave out the end code, or pad after the last sample.
            Err(error) if bytes.len() < length => return Err(error.to_string()),
            _ if step.consumed_in + step.consumed_out == 0 => break,
            _ => {}
        }
    }
    Ok(())
}

fn pack_bits(stored: &[u8], length: usize, bytes: &mut Vec<u8>) {
    let mut stored = stored.iter().copied();
    while bytes.len() < length
        && let Some(count) = stored.next()
    {
        match usize::from(count) {
            count @ ..128 => bytes.extend(stored.by_ref().take(count + 1)),
            128 => {}
            count => bytes.extend(stored.next().into_iter().cycle().take(257 - count)),
        }
    }
}
