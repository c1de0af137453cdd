//! Samples with no header.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use landloom_recipe::{ByteOrder, Import, RawSample};

use super::raw_guess::Probe;
use super::{Body, Canvas, Header, Stored};
use crate::Fault;

/// How each sample is stored. Neither field is `Auto`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Packing {
    pub sample: RawSample,
    pub order: ByteOrder,
}

impl Packing {
    pub fn bytes(self) -> usize {
        match self.sample {
            RawSample::U8 => 1,
            RawSample::F32 => 4,
            _ => 2,
        }
    }

    /// The sample at the start of `bytes`.
    #[inline]
    pub fn value(self, bytes: &[u8]) -> f32 {
        let add = |bits: u32, &byte: &u8| bits << 8 | u32::from(byte);
        let bytes = bytes[..self.bytes()].iter();
        let is_big = self.order == ByteOrder::Big;
        let bits = if is_big { bytes.fold(0, add) } else { bytes.rev().fold(0, add) };
        match self.sample {
            RawSample::F32 => f32::from_bits(bits),
            RawSample::I16 => (bits as i16).into(),
            _ => bits as f32,
        }
    }

    pub fn name(self) -> String {
        let order = if self.order == ByteOrder::Big { "big" } else { "little" };
        match self.sample {
            RawSample::U8 => "8-bit".into(),
            RawSample::I16 => format!("{order}-endian signed 16-bit"),
            RawSample::F32 => format!("{order}-endian 32-bit float"),
            _ => format!("{order}-endian 16-bit"),
        }
    }

    pub fn read(self, mut file: File, width: usize, canvas: &mut Canvas) -> Result<(), Fault> {
        let columns = canvas.columns();
        let mut bytes = vec![0; columns.len() * self.bytes()];
        let mut line = Vec::new();
        for row in canvas.rows() {
            file.seek(SeekFrom::Start(((row * width + columns.start) * self.bytes()) as u64))?;
            file.read_exact(&mut bytes)?;
            line.clear();
            line.extend(bytes.chunks_exact(self.bytes()).map(|sample| self.value(sample)));
            canvas.put(columns.start, row, &line);
        }
        Ok(())
    }
}

pub(super) fn open(
    mut file: File,
    bytes: u64,
    path: &Path,
    import: &Import,
) -> Result<(Header, Body), Fault> {
    use RawSample::{Auto, F32, I16, U8, U16};
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let samples = match (import.raw_sample, extension.as_str()) {
        (Auto, "r8") => vec![U8],
        (Auto, "r16") => vec![U16],
        (Auto, "r32" | "f32") => vec![F32],
        (Auto, _) => vec![U16, F32, U8],
        (sample, _) => vec![sample],
    };
    let orders = match import.byte_order {
        ByteOrder::Auto => vec![ByteOrder::Little, ByteOrder::Big],
        order => vec![order],
    };
    let packings: Vec<_> = (samples.iter())
        .flat_map(|&sample| orders.iter().map(move |&order| Packing { sample, order }))
        .collect();

    let mut notices = Vec::new();
    let (packing, size) = Probe::of(&mut file, bytes)?.choose(&packings, import, &mut notices)?;
    let stored = match packing.sample {
        U8 => Stored::Shades { full: 255.0 },
        I16 => Stored::Heights,
        F32 => Stored::Floats,
        _ => Stored::Shades { full: 65535.0 },
    };
    let raw = Some((packing.sample, packing.order));
    let header = Header { raw, notices, ..Header::new(size, stored) };
    Ok((header, Box::new(move |canvas| packing.read(file, size[0], canvas))))
}
