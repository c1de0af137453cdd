//! The lines of keys and values that open an ESRI ASCII grid.

use std::collections::BTreeMap;

use super::{Header, Placement, Stored, ascii_number};
use crate::Fault;

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "xllcenter",
    "yllcorner",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];

pub(super) struct AsciiHeader {
    pub header: Header,
    /// The bytes and lines before the first sample.
    pub bytes: usize,
    pub lines: usize,
    pub has_decimal_comma: bool,
}

/// Whether a file that starts with these bytes is an ESRI ASCII grid.
pub(super) fn is_at(start: &[u8]) -> bool {
    let text: Vec<u8> =
        start.iter().filter(|&&byte| byte != 0).map(u8::to_ascii_lowercase).collect();
    [b"ncols", b"nrows"].iter().all(|key| text.windows(key.len()).any(|word| word == *key))
        && !text.contains(&b'(')
}

pub(super) fn parse(start: &[u8]) -> Result<AsciiHeader, Fault> {
    let mut entries = BTreeMap::new();
    let (mut bytes, mut lines, mut has_decimal_comma) = (0, 0, false);
    let line_end = if start.contains(&b'\n') { b'\n' } else { b'\r' };
    for line in start.split_inclusive(|&byte| byte == line_end) {
        let text = String::from_utf8_lossy(line);
        let is_padding = |c: char| c.is_whitespace() || "\u{feff}\",;=:".contains(c);
        let text = text.trim_matches(is_padding);
        let (key, value) = text.split_once(is_padding).unwrap_or((text, ""));
        let (key, value) = (key.to_lowercase(), value.trim_matches(is_padding));
        let fault = |cause| Fault::damaged(format!("line {}", lines + 1), cause);
        if let Some(key) = known_key(&key) {
            let number = ascii_number::parse::<f64>(value);
            let is_void_word = key == "nodata_value" && super::ascii::is_void_word(value);
            let number = (number.or(is_void_word.then_some(f64::NAN))).ok_or_else(|| {
                fault(format!("{key} should be a number, not `{}`", brief(value)))
            })?;
            if matches!(key, "ncols" | "nrows") && !(number.fract() == 0.0 && number >= 1.0) {
                return Err(fault(format!("{key} should be a whole number above 0, not {value}")));
            }
            if matches!(key, "cellsize" | "dx" | "dy") && !(number.is_finite() && number > 0.0) {
                return Err(fault(format!("{key} should be a number above 0, not {value}")));
            }
            if entries.insert(key, number).is_some_and(|first| first.total_cmp(&number).is_ne()) {
                return Err(fault(format!("{key} is given twice, with different values")));
            }
            has_decimal_comma |= value.matches(',').count() == 1 && !value.contains('.');
        } else if !entries.is_empty() && !text.is_empty() && !text.starts_with('#') {
            let is_sample = ascii_number::parse::<f64>(&key).is_some();
            if is_sample
                || super::ascii::is_void_word(&key)
                || !key.starts_with(char::is_alphabetic)
            {
                break;
            }
            // A misspelt NoData key, passed over, would turn voids into pits.
            if key != "byteorder" {
                let cause = format!("`{}` is not a key; they are {}", brief(&key), KEYS.join(", "));
                return Err(fault(cause));
            }
        }
        bytes += line.len();
        lines += 1;
    }

    let get = |key: &str| entries.get(key).copied();
    let missing = |key: &str| {
        let cause = format!("it has no {key} line, as an ESRI ASCII grid must");
        Fault::damaged("header", cause)
    };
    let count = |key| get(key).map(|count| count as usize).ok_or_else(|| missing(key));
    let size = [count("ncols")?, count("nrows")?];
    let mut header = Header::new(size, Stored::Heights);
    header.no_data = get("nodata_value").map(|value| value as f32);
    header.placement = match ["dx", "dy"].map(|key| get(key).or(get("cellsize"))) {
        [Some(dx), Some(dy)] => {
            let centre = |axis: &str, step: f64| {
                let corner = get(&format!("{axis}llcorner")).unwrap_or(0.0);
                get(&format!("{axis}llcenter")).unwrap_or(corner + step / 2.0)
            };
            let north = centre("y", dy) + (size[1] - 1) as f64 * dy;
            Some(Placement::new([centre("x", dx), north], [dx, dy]))
        }
        [None, None] => None,
        [None, _] => return Err(missing("dx")),
        [_, None] => return Err(missing("dy")),
    };
    Ok(AsciiHeader { header, bytes, lines, has_decimal_comma })
}

fn known_key(key: &str) -> Option<&'static str> {
    match key {
        "xllcentre" => Some("xllcenter"),
        "yllcentre" => Some("yllcenter"),
        "xdim" => Some("dx"),
        "ydim" => Some("dy"),
        "nodata" | "nodatavalue" | "no_data" | "no_data_value" => Some("nodata_value"),
        _ => KEYS.into_iter().find(|known| *known == key),
    }
}

/// Enough of a word to recognise it in a message.
pub(super) fn brief(word: &str) -> String {
    word.chars().take(24).flat_map(char::escape_debug).collect()
}
