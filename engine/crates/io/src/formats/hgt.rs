//! SRTM tiles: one degree square, named after their south-west corner.

use std::fs::File;
use std::path::{Path, PathBuf};

use landloom_recipe::{ByteOrder, RawSample};

use super::raw::Packing;
use super::{Body, Header, Placement, Stored, Unit};
use crate::Fault;

/// The length of a name such as `N34W119`.
const NAME_LENGTH: usize = 7;

pub(super) fn open(file: File, bytes: u64, path: &Path) -> Result<(Header, Body), Fault> {
    let Some(side) = [1201_usize, 3601].into_iter().find(|side| (side * side * 2) as u64 == bytes)
    else {
        let cause = "the file is truncated, or is no SRTM tile: those have 2884802 bytes (1201 x \
                     1201) or 25934402 (3601 x 3601)";
        return Err(Fault::damaged(format!("byte {bytes}"), cause));
    };
    let mut header = Header::new([side; 2], Stored::Heights);
    match corner_in_name(path) {
        Some((_, [west, south])) => {
            let north_west = [f64::from(west), f64::from(south + 1)];
            header.placement = Some(Placement {
                unit: Some(Unit::Degrees),
                epsg: Some(4326),
                ..Placement::new(north_west, [1.0 / (side - 1) as f64; 2])
            });
        }
        None => header.notices.push(
            "An SRTM tile's name gives its place, as in N34W119.hgt. This one's does not, so its \
             true width is unknown."
                .into(),
        ),
    }
    let packing = Packing { sample: RawSample::I16, order: ByteOrder::Big };
    Ok((header, Box::new(move |canvas| packing.read(file, side, canvas))))
}

/// The longitude and latitude of a tile's south-west corner, and where in its name they start.
pub(crate) fn corner_in_name(path: &Path) -> Option<(usize, [i32; 2])> {
    let name = path.file_name()?.to_str()?.to_ascii_uppercase();
    name.as_bytes().windows(NAME_LENGTH).enumerate().find_map(|(start, text)| {
        let number = |digits: &[u8]| {
            let add = |sum, d: &u8| d.is_ascii_digit().then(|| sum * 10 + i32::from(d - b'0'));
            digits.iter().try_fold(0, add)
        };
        let (latitude, longitude) = (number(&text[1..3])?, number(&text[4..])?);
        let south = match text[0] {
            b'N' if latitude < 90 => latitude,
            b'S' if latitude <= 90 => -latitude,
            _ => return None,
        };
        let west = match text[3] {
            b'E' if longitude < 180 => longitude,
            b'W' if longitude <= 180 => -longitude,
            _ => return None,
        };
        Some((start, [west, south]))
    })
}

/// The path of the tile with another corner, if it is named in the same way as this one.
pub(crate) fn sibling(path: &Path, [west, south]: [i32; 2]) -> Option<PathBuf> {
    let (start, _) = corner_in_name(path)?;
    let mut name = path.file_name()?.to_str()?.to_owned();
    let west = (west + 180).rem_euclid(360) - 180;
    let mut corner = format!(
        "{}{:02}{}{:03}",
        if south < 0 { 'S' } else { 'N' },
        south.abs(),
        if west < 0 { 'W' } else { 'E' },
        west.abs()
    );
    if name.as_bytes()[start].is_ascii_lowercase() {
        corner.make_ascii_lowercase();
    }
    name.replace_range(start..start + NAME_LENGTH, &corner);
    Some(path.with_file_name(name))
}
