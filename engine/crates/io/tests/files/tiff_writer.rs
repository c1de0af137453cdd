//! Writes the forms of TIFF that the `tiff` crate's encoder cannot: tiles, big-endian, predictor 3.

use landloom_base::Grid;
use tiff::encoder::compression::{CompressionAlgorithm, Deflate, Lzw, Packbits};

pub const UNSIGNED: u16 = 1;
pub const SIGNED: u16 = 2;
pub const FLOAT: u16 = 3;

#[derive(Clone, Debug)]
pub enum Entry {
    Shorts(Vec<u16>),
    Longs(Vec<u32>),
    Doubles(Vec<f64>),
    Text(&'static str),
}

#[derive(Clone, Debug)]
pub struct Tiff {
    pub big_endian: bool,
    pub big_tiff: bool,
    pub format: u16,
    pub bytes: usize,
    pub compression: u16,
    pub predictor: u16,
    pub tiled: bool,
    /// These replace the writer's own tags of the same number.
    pub tags: Vec<(u16, Entry)>,
}

impl Tiff {
    pub fn of(format: u16, bytes: usize) -> Self {
        let (big_endian, big_tiff, tiled) = (false, false, false);
        Self {
            big_endian,
            big_tiff,
            format,
            bytes,
            compression: 1,
            predictor: 1,
            tiled,
            tags: vec![],
        }
    }

    pub fn tag(mut self, number: u16, entry: Entry) -> Self {
        self.tags.push((number, entry));
        self
    }

    /// Places the outer corner of the first cell, and adds GeoTIFF keys.
    pub fn placed(self, [x, y]: [f64; 2], [dx, dy]: [f64; 2], keys: &[[u16; 2]]) -> Self {
        let keys = keys.iter().flat_map(|&[key, value]| [key, 0, 1, value]).collect::<Vec<_>>();
        self.tag(33550, Entry::Doubles(vec![dx, dy, 0.0]))
            .tag(33922, Entry::Doubles(vec![0.0, 0.0, 0.0, x, y, 0.0]))
            .tag(34735, Entry::Shorts([vec![1, 1, 0, keys.len() as u16 / 4], keys].concat()))
    }

    /// With 30 m cells in UTM zone 11 north.
    pub fn in_utm(self, corner: [f64; 2]) -> Self {
        self.placed(corner, [30.0; 2], &[[1024, 1], [3072, 32611]])
    }

    pub fn write(&self, grid: &Grid<f32>) -> Vec<u8> {
        let wide = if self.big_tiff { 8 } else { 4 };
        let mut file = if self.big_endian { b"MM".to_vec() } else { b"II".to_vec() };
        let version: &[u64] = if self.big_tiff { &[43, 8, 0] } else { &[42] };
        file.extend(version.iter().flat_map(|&word| self.number(word, 2)));
        let pointer = file.len();
        file.resize(pointer + wide, 0);

        let [across, down] = if self.tiled { [16, 16] } else { [grid.width(), 5] };
        let (mut offsets, mut counts) = (vec![], vec![]);
        for top in (0..grid.height()).step_by(down) {
            for left in (0..grid.width()).step_by(across) {
                let rows = if self.tiled { down } else { down.min(grid.height() - top) };
                let row =
                    |z| (left..left + across).map(move |x| grid.clamped(x as isize, z as isize));
                let chunk = self.compress((top..top + rows).map(|z| self.row(row(z))).collect());
                offsets.push(file.len() as u32);
                counts.push(chunk.len() as u32);
                file.extend(chunk);
            }
        }

        let short = |value| Entry::Shorts(vec![value]);
        let long = |value: usize| Entry::Longs(vec![value as u32]);
        let mut tags = std::collections::BTreeMap::from([
            (256, long(grid.width())),
            (257, long(grid.height())),
            (258, short(self.bytes as u16 * 8)),
            (259, short(self.compression)),
            (262, short(1)),
            (317, short(self.predictor)),
            (339, short(self.format)),
            (if self.tiled { 323 } else { 278 }, long(down)),
            (if self.tiled { 324 } else { 273 }, Entry::Longs(offsets)),
            (if self.tiled { 325 } else { 279 }, Entry::Longs(counts)),
        ]);
        tags.extend(self.tiled.then(|| (322, long(across))));
        tags.extend(self.tags.iter().cloned());

        let mut directory = self.number(tags.len() as u64, if self.big_tiff { 8 } else { 2 });
        for (tag, entry) in tags {
            let (kind, size, values): (u64, usize, Vec<u64>) = match entry {
                Entry::Text(text) => (2, 1, text.bytes().chain([0]).map(u64::from).collect()),
                Entry::Shorts(values) => (3, 2, values.into_iter().map(u64::from).collect()),
                Entry::Longs(values) => (4, 4, values.into_iter().map(u64::from).collect()),
                Entry::Doubles(values) => (12, 8, values.into_iter().map(f64::to_bits).collect()),
            };
            let mut data: Vec<u8> =
                values.iter().flat_map(|&value| self.number(value, size)).collect();
            if data.len() > wide {
                let offset = self.number(file.len() as u64, wide);
                file.extend(std::mem::replace(&mut data, offset));
            }
            data.resize(wide, 0);
            let count = self.number(values.len() as u64, wide);
            directory
                .extend([self.number(tag.into(), 2), self.number(kind, 2), count, data].concat());
        }
        let offset = self.number(file.len() as u64, wide);
        file[pointer..pointer + wide].copy_from_slice(&offset);
        [file, directory, vec![0; wide]].concat()
    }

    fn number(&self, bits: u64, bytes: usize) -> Vec<u8> {
        match self.big_endian {
            true => bits.to_be_bytes()[8 - bytes..].to_vec(),
            false => bits.to_le_bytes()[..bytes].to_vec(),
        }
    }

    fn row(&self, values: impl Iterator<Item = f32>) -> Vec<u8> {
        let bits: Vec<u64> = values
            .map(|value| match (self.format, self.bytes) {
                (FLOAT, 4) => value.to_bits().into(),
                (FLOAT, _) => f64::from(value).to_bits(),
                _ => value as i64 as u64,
            })
            .collect();
        let differences = |values: &[u64]| -> Vec<u64> {
            let before = std::iter::once(&0).chain(values);
            values.iter().zip(before).map(|(value, before)| value.wrapping_sub(*before)).collect()
        };
        let packed =
            |bits: &[u64]| bits.iter().flat_map(|&bits| self.number(bits, self.bytes)).collect();
        match self.predictor {
            2 => packed(&differences(&bits)),
            3 => {
                let plane = |byte: usize| bits.iter().map(move |bits| bits >> (8 * byte));
                let planes: Vec<u64> = (0..self.bytes).rev().flat_map(plane).collect();
                differences(&planes).into_iter().map(|byte| byte as u8).collect()
            }
            _ => packed(&bits),
        }
    }

    fn compress(&self, rows: Vec<Vec<u8>>) -> Vec<u8> {
        let mut packed = Vec::new();
        match self.compression {
            5 => Lzw.write_to(&mut packed, &rows.concat()),
            8 => Deflate::default().write_to(&mut packed, &rows.concat()),
            32773 => rows.iter().map(|row| Packbits.write_to(&mut packed, row)).sum(),
            _ => return rows.concat(),
        }
        .unwrap();
        packed
    }
}
