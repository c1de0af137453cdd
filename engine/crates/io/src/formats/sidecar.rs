//! The small files that GIS programs leave beside a raster: world files and `.prj`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::ascii::as_utf8;
use super::ascii_header::brief;
use super::{Header, Placement, Unit, ascii_number};

/// Every file that could add to the one at `path`.
pub(crate) fn paths(path: &Path) -> impl Iterator<Item = PathBuf> {
    world_files(path).into_iter().chain(in_both_cases(path, "prj"))
}

/// Adds the position and coordinate system that a file lacks, if they lie beside it.
pub(super) fn complete(path: &Path, header: &mut Header) {
    let mut pass_over = |path: &Path, why: &str| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        header.notices.push(format!("{name} lies beside the file but was not used: {why}."));
    };
    if header.placement.is_none()
        && let Some((path, text)) = first_readable(world_files(path))
    {
        match world_file(&text, header.size[1]) {
            Ok(placement) => header.placement = Some(placement),
            Err(why) => pass_over(&path, &why),
        }
    }
    if let Some(placement) = &mut header.placement
        && placement.unit.is_none()
        && placement.epsg.is_none()
        && let Some((path, text)) = first_readable(in_both_cases(path, "prj"))
    {
        (placement.unit, placement.epsg) = coordinate_system(&text);
        placement.radius_m = radius_m(&text);
        if placement.unit.is_none() {
            pass_over(&path, "it does not describe a coordinate system in well-known text");
        }
    }
}

/// `a.tif` has its world file in `a.tfw`, `a.tifw` or `a.wld`.
fn world_files(path: &Path) -> Vec<PathBuf> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let ends: String = extension.chars().take(1).chain(extension.chars().last()).collect();
    [format!("{ends}w"), format!("{extension}w"), "wld".into()]
        .iter()
        .flat_map(|extension| in_both_cases(path, extension))
        .collect()
}

fn in_both_cases(path: &Path, extension: &str) -> [PathBuf; 2] {
    [path.with_extension(extension), path.with_extension(extension.to_uppercase())]
}

fn first_readable(paths: impl IntoIterator<Item = PathBuf>) -> Option<(PathBuf, String)> {
    paths.into_iter().filter(|path| path.is_file()).find_map(|path| {
        let mut bytes = Vec::new();
        as_utf8(File::open(&path).ok()?).ok()?.take(1 << 16).read_to_end(&mut bytes).ok()?;
        Some((path, String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned()))
    })
}

fn world_file(text: &str, rows: usize) -> Result<Placement, String> {
    let number = |word: &str| {
        // Nobody groups the thousands in a world file, so a comma is a decimal one.
        ascii_number::parse(word).ok_or_else(|| format!("`{}` is not a number", brief(word)))
    };
    let words = text.split(|c: char| c <= ' ' || c.is_whitespace()).filter(|word| !word.is_empty());
    let numbers = words.map(number).collect::<Result<Vec<f64>, _>>()?;
    let &[a, d, b, e, x, y] = &numbers[..] else {
        return Err(format!("it has {} numbers, and a world file has 6", numbers.len()));
    };
    Ok(Placement::affine([x, y], [a, d], [b, e], rows))
}

/// The unit and EPSG code in well-known text, as either GDAL or ESRI writes it.
fn coordinate_system(text: &str) -> (Option<Unit>, Option<u32>) {
    let text: String = text
        .to_uppercase()
        .chars()
        .filter(|&c| c > ' ' && !c.is_whitespace() && !"_\"".contains(c))
        .collect();
    let horizontal = text.split("VERTCS[").next().unwrap_or_default();
    let name = horizontal.split(',').next().unwrap_or_default();
    let number_after = |key: &str| {
        let rest = horizontal.rsplit_once(key)?.1;
        Some(rest.split_once(',')?.1.split([',', ']']).next()?.to_owned())
    };
    // Only an authority that closes the whole text is that of the whole system.
    let code = ["AUTHORITY[EPSG", "ID[EPSG"].iter().find_map(|key| {
        let code = number_after(key)?;
        horizontal.ends_with(&format!("EPSG,{code}]]")).then(|| code.parse().ok())?
    });
    if name.starts_with("GEOG") {
        let is_wgs84 = name.contains("WGS1984") || name.contains("WGS84");
        (Some(Unit::Degrees), code.or(is_wgs84.then_some(4326)))
    } else if name.starts_with("PROJC") {
        let metres = number_after("UNIT[").and_then(|metres| metres.parse::<f64>().ok());
        let unit =
            Unit::Length { metres: metres.filter(|m| (1e-3..=1e4).contains(m)).unwrap_or(1.0) };
        (Some(unit), code.or_else(|| code_from_name(name)))
    } else {
        (None, None)
    }
}

/// The longer half-axis of the globe that well-known text names.
fn radius_m(text: &str) -> Option<f64> {
    let text = text.to_uppercase();
    let (_, globe) = text.split_once("SPHEROID[").or_else(|| text.split_once("ELLIPSOID["))?;
    globe.split_once("\",")?.1.split(',').next()?.trim().parse().ok()
}

/// ESRI gives no code, but its names for UTM zones and Web Mercator are regular.
fn code_from_name(name: &str) -> Option<u32> {
    if name.contains("WEBMERCATOR") || name.contains("PSEUDO-MERCATOR") {
        return Some(3857);
    }
    let (datum, zone) = name.split_once('[')?.1.split_once("UTMZONE")?;
    let (number, hemisphere) = zone.split_at_checked(zone.len().checked_sub(1)?)?;
    let number: u32 = number.parse().ok()?;
    let (first, zones) = match (datum.trim_end_matches('/'), hemisphere) {
        ("WGS1984" | "WGS84", "N") => (32600, 1..=60),
        ("WGS1984" | "WGS84", "S") => (32700, 1..=60),
        ("NAD1983" | "NAD83", "N") => (26900, 1..=23),
        ("ETRS1989" | "ETRS89", "N") => (25800, 28..=38),
        _ => return None,
    };
    zones.contains(&number).then(|| first + number)
}
